#include "core/mesh/stem_mesher.h"
#include "core/mesh/wood/limbs.h"
#include "tests/support/plant_builder.h"

#include <benchmark/benchmark.h>
#include <tbb/task_arena.h>

namespace meristem {
namespace {

enum class Stage { Mesh, GrowAndMesh };

/// The bench tree's wood, with every stem welded unless the settings say otherwise.
Document weldedTree(const std::vector<std::string>& settings) {
    PlantBuilder tree("bench-tree");
    for (const std::string node : {"trunk", "limbs", "branches", "twigs"})
        tree.set(node + ".weld=true").set(node + ".weld_from=0").set(node + ".adaptive=true");
    tree.set("twigs.children=0");
    for (const std::string& setting : settings)
        tree.set(setting);
    return tree.document;
}

/// To finished meshes with normals and UVs, on one thread.
void weld(benchmark::State& state, Stage stage, const std::vector<std::string>& settings) {
    const Document document = weldedTree(settings);
    Skeleton skeleton = grow(document).skeleton;
    const std::vector<bool> all(skeleton.sections.size() + skeleton.paints.size(), true);
    double triangles = 0;
    tbb::task_arena(1).execute([&] {
        while (state.KeepRunning()) {
            if (stage == Stage::GrowAndMesh)
                skeleton = grow(document).skeleton;
            for (const Mesh& mesh : meshStems(skeleton, all, {}))
                triangles += static_cast<double>(mesh.triangleCount());
        }
    });
    state.counters["triangles"] = {triangles, benchmark::Counter::kAvgIterations};
    state.counters["rate"] = {triangles, benchmark::Counter::kIsRate};
    state.counters["junctions"] =
        static_cast<double>(skeleton.stems.size() - wood::Limbs(skeleton, all).free().size());
}

} // namespace
} // namespace meristem

int main(int argc, char** argv) {
    using meristem::Stage;
    const std::pair<std::string, std::vector<std::string>> trees[] = {
        {"close-up, twigs inserted", {"branches.children=8", "plant.wood_detail=6", "twigs.weld_from=1"}},
        {"close-up, all welded", {"branches.children=4", "plant.wood_detail=6"}},
        {"coarse, all welded", {}}};
    for (const auto& [name, settings] : trees)
        for (const auto& [prefix, stage] :
             {std::pair("mesh ", Stage::Mesh), {"grow and mesh ", Stage::GrowAndMesh}})
            benchmark::RegisterBenchmark((prefix + name).c_str(), meristem::weld, stage, settings)
                ->Unit(benchmark::kMillisecond)
                ->UseRealTime();
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
