#include "tests/support/plant_builder.h"

#include <benchmark/benchmark.h>

namespace meristem {
namespace {

/// One step of a drag on a plant whose bakes were finished.
void edit(benchmark::State& state, const char* preset, const std::string& key, double value, Baking baking) {
    PlantBuilder plant(preset);
    Pipeline pipeline;
    pipeline.run(plant.document);
    for (int step = 1; state.KeepRunning(); ++step)
        pipeline.run(plant.set(fmt::format("{}={}", key, value * (1 + 0.005 * (step % 10)))).document, {},
                     baking);
}

} // namespace
} // namespace meristem

int main(int argc, char** argv) {
    using meristem::Baking;
    const std::tuple<const char*, const char*, double> cases[] = {{"oak", "trunk.length", 13},
                                                                  {"oak", "leaves.length", 0.13},
                                                                  {"pine", "trunk.length", 17},
                                                                  {"pine", "needles.length", 0.3}};
    for (const auto& [preset, key, value] : cases)
        for (const auto& [name, baking] : {std::pair("draft", Baking::Draft), {"final", Baking::Final}})
            benchmark::RegisterBenchmark(fmt::format("{}, {}, {}", preset, key, name).c_str(), meristem::edit,
                                         preset, key, value, baking)
                ->Unit(benchmark::kMillisecond)
                ->MeasureProcessCPUTime()
                ->UseRealTime();
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
