#include "core/mesh/stem_mesher.h"
#include "tests/support/bark_checks.h"
#include "tests/support/plant_builder.h"

#include <benchmark/benchmark.h>
#include <tbb/task_arena.h>

namespace meristem {
namespace {

/// The bench tree's wood, with about 11,000 stems that all ask to be welded.
Document weldedTree(const std::vector<std::string>& settings) {
    PlantBuilder tree("bench-tree");
    for (const std::string node : {"trunk", "limbs", "branches", "twigs"})
        tree.set(node + ".weld=true").set(node + ".weld_from=0").set(node + ".adaptive=true");
    tree.set("twigs.children=0").set("branches.children=10");
    for (const std::string& setting : settings)
        tree.set(setting);
    return tree.document;
}

/// Counted on the finished mesh: each junction makes one closed surface of two.
std::size_t junctionsOf(const Document& document) {
    const Plant plant = Pipeline().run(document, {}, Baking::Draft).value();
    const Closure closure = closureOf(barkOf(plant));
    return closure.badEdges > 0 ? 0 : plant.total().stems - closure.shells;
}

/// From the skeleton to finished meshes with normals and UVs, on one thread.
void weld(benchmark::State& state, const Document& document, std::optional<std::size_t>* junctions) {
    if (!*junctions)
        *junctions = junctionsOf(document);
    const Skeleton skeleton = grow(document).skeleton;
    const std::vector<bool> all(skeleton.sections.size() + skeleton.paints.size(), true);
    double triangles = 0;
    tbb::task_arena(1).execute([&] {
        while (state.KeepRunning())
            for (const Mesh& mesh : meshStems(skeleton, all, {}))
                triangles += static_cast<double>(mesh.triangleCount());
    });
    state.counters["triangles"] = {triangles, benchmark::Counter::kAvgIterations};
    state.counters["rate"] = {triangles, benchmark::Counter::kIsRate};
    state.counters["stems"] = static_cast<double>(skeleton.stems.size());
    state.counters["junctions"] = static_cast<double>(junctions->value_or(0));
}

} // namespace
} // namespace meristem

int main(int argc, char** argv) {
    struct Case {
        const char* name;
        std::vector<std::string> settings;
        std::optional<std::size_t> junctions;
    };
    Case cases[] = {{"mesh all welded", {"plant.wood_detail=4.64"}},
                    {"mesh all welded, coarser", {"plant.wood_detail=4.07"}}};
    for (auto& [name, settings, junctions] : cases)
        benchmark::RegisterBenchmark(name, meristem::weld, meristem::weldedTree(settings), &junctions)
            ->Unit(benchmark::kMillisecond);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
