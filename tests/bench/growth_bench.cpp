#include "core/components/bud_growth/bud_growth.h"
#include "core/mesh/flatten.h"
#include "tests/support/plant_builder.h"

#include <benchmark/benchmark.h>
#include <tbb/task_arena.h>

namespace meristem {
namespace {

/// From the document to one complete mesh, with a new seed and fresh memory each time.
void documentToMesh(benchmark::State& state, const char* preset, const std::vector<std::string>& settings) {
    PlantBuilder plant(preset);
    for (const std::string& setting : settings)
        plant.set(setting);
    Pipeline pipeline;
    std::size_t triangles = 0;
    tbb::task_arena(static_cast<int>(state.range(0))).execute([&] {
        // The first run also paints the textures.
        pipeline.run(plant.document, {}, Baking::Draft);
        while (state.KeepRunning()) {
            ++plant.document.seed;
            triangles +=
                flatten(*pipeline.run(plant.document, {}, Baking::Draft)->scene.geometry).triangleCount();
        }
    });
    state.counters["triangles"] = {static_cast<double>(triangles), benchmark::Counter::kAvgIterations};
}

std::vector<std::string> endlessCoral(int spheres) {
    return {"coral.surface=tubes", "coral.sides=3", "coral.smallest=0.002", "coral.steps=5000",
            fmt::format("coral.most_spheres={}", spheres)};
}

/// From the document to the skeleton of one tree. A new seed each time keeps the checkpoints out of it.
void budsToSkeleton(benchmark::State& state, const std::vector<std::string>& settings) {
    static std::uint32_t seed = 0;
    PlantBuilder plant;
    plant.add(budGrowthType(), "tree", settings).on("plant", LinkKind::Tip);
    double internodes = 0;
    tbb::task_arena(static_cast<int>(state.range(0))).execute([&] {
        while (state.KeepRunning()) {
            plant.document.seed = ++seed;
            for (const Stem& stem : grow(plant.document).skeleton.stems)
                internodes += stem.joints;
        }
    });
    state.counters["internodes"] = {internodes, benchmark::Counter::kAvgIterations};
}

} // namespace
} // namespace meristem

int main(int argc, char** argv) {
    const std::tuple<const char*, const char*, std::vector<std::string>> cases[] = {
        {"bench-tree", "bench-tree", {}},
        {"bench-tree, ten times", "bench-tree", {"trunk.children=400"}},
        {"bench-tree, da Vinci",
         "bench-tree",
         {"trunk.thickness=da_vinci", "limbs.thickness=da_vinci", "branches.thickness=da_vinci"}},
        {"coral", "coral", {}},
        {"coral, ten times the triangles", "coral", {"coral.detail=2.53", "coral.most_triangles=4000000"}},
        {"spheres, 10000", "coral", meristem::endlessCoral(10'000)},
        {"spheres, 100000", "coral", meristem::endlessCoral(100'000)},
        {"oak", "oak", {}},
        {"pine", "pine", {}},
        {"topiary", "topiary", {}},
        {"hedge", "hedge", {}},
        {"hedge, ten times", "hedge", {"hedge.points=48000"}},
        {"hedge, volume", "hedge", {"hedge.fill=volume"}},
        {"hedge, volume, ten times", "hedge", {"hedge.fill=volume", "hedge.points=48000"}},
        {"sunflower", "sunflower", {}},
        {"vogel-disc, 10000", "vogel-disc", {"head.count=10000"}}};
    for (const auto& [name, preset, settings] : cases)
        benchmark::RegisterBenchmark(name, meristem::documentToMesh, preset, settings)
            ->ArgName("threads")
            ->Arg(1)
            ->Arg(2)
            ->Unit(benchmark::kMillisecond)
            ->UseRealTime();
    const std::pair<const char*, std::vector<std::string>> trees[] = {
        {"buds, sparse", {"age=24", "shoot_by_size=[[0,1]]", "shade=1.65"}},
        {"buds, ten times as dense", {"age=24", "shoot_by_size=[[0,1]]", "shade=0.15"}},
        {"buds, 55 years", {"age=55", "shoot_by_size=[[0,1]]"}}};
    for (const auto& [name, settings] : trees)
        benchmark::RegisterBenchmark(name, meristem::budsToSkeleton, settings)
            ->ArgName("threads")
            ->Arg(1)
            ->Arg(2)
            ->Unit(benchmark::kMillisecond)
            ->MeasureProcessCPUTime()
            ->UseRealTime();
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
