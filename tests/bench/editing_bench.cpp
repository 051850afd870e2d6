#include "tests/support/sculptor.h"

#include <benchmark/benchmark.h>
#include <tbb/task_arena.h>

namespace meristem {
namespace {

template <typename Step>
void measure(benchmark::State& state, const Step& step) {
    tbb::task_arena(static_cast<int>(state.range(0))).execute([&] {
        Sculptor hand(PlantBuilder("bench-tree"));
        const Sculptor start(hand.builder);
        for (float count = 0; state.KeepRunning(); ++count)
            step(hand, start, sinCos(count * 37));
    });
}

void regrow(benchmark::State& state) {
    measure(state, [](Sculptor& hand, const Sculptor&, SinCos) {
        ++hand.builder.document.seed;
        hand.regrow();
    });
}

/// From a new plant, so with all that has to be set up.
void pick(benchmark::State& state) {
    measure(state, [](const Sculptor& hand, const Sculptor&, SinCos side) {
        const glm::vec3 eye(30 * side.sin, 8, 30 * side.cos);
        benchmark::DoNotOptimize(
            PlantParts(hand.plant)
                .pick({eye, glm::normalize(glm::vec3(side.cos, 9 + 3 * side.sin, 0) - eye), 0, 0.003F}));
    });
}

/// From the pointer's new place to the new scene.
void bend(benchmark::State& state, std::uint32_t stem) {
    measure(state, [stem](Sculptor& hand, const Sculptor& start, SinCos side) {
        const Grab grab = start.grab({Part::Kind::Stem, stem}, 0.8F);
        HandEdit edit = gesture::drag(start.parts(), grab, grab.point + glm::vec3(side.sin, 0, side.cos));
        edit.id = EditId{1};
        hand.builder.document = must(putEdit(hand.builder.document, edit));
        hand.regrow();
    });
}

} // namespace
} // namespace meristem

int main(int argc, char** argv) {
    for (auto* each : {benchmark::RegisterBenchmark("regrow", meristem::regrow),
                       benchmark::RegisterBenchmark("pick", meristem::pick),
                       benchmark::RegisterBenchmark("bend a limb", meristem::bend, 5),
                       benchmark::RegisterBenchmark("bend the trunk", meristem::bend, 0)})
        each->ArgName("threads")->Arg(1)->Arg(2)->Unit(benchmark::kMillisecond)->UseRealTime();
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
