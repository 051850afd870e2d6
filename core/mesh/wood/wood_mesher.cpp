#include "core/mesh/wood/wood_mesher.h"

#include "core/base/parallel.h"
#include "core/mesh/wood/collar.h"
#include "core/mesh/wood/ends.h"
#include "core/mesh/wood/limb_mesher.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/task_arena.h>

namespace meristem {
namespace {

using namespace wood;
using Groups = std::map<std::size_t, Mesh>;

/// For each side of a limb: its collar, the opening in its parent, the ring that ends the collar, and its
/// tip.
constexpr std::size_t junctionTriangles = 2 * mostCollarRows + 2 + 4 + mostEndTriangles;

/// One thread's tools, and all that it has meshed. Few large buffers cost less than many small ones.
struct Worker {
    explicit Worker(const Limbs& limbs) : mesher(limbs) {}

    LimbMesher mesher;
    Groups groups;
};

/// What one block of limbs has added to a worker's mesh.
struct Batch {
    std::size_t group;
    Mesh* mesh;
    MeshSize start;
    MeshSize end;
};

std::vector<Batch> meshBlock(std::span<Graft> limbs, Worker& worker, std::vector<Graft>& waiting,
                             const std::stop_token& stop) {
    std::map<std::size_t, MeshSize> before;
    for (const auto& [group, mesh] : worker.groups)
        before[group] = sizeOf(mesh);
    for (const Graft& limb : limbs)
        if (!stop.stop_requested())
            worker.mesher.mesh(limb, waiting, worker.groups);
    std::vector<Batch> batches;
    for (auto& [group, mesh] : worker.groups)
        if (sizeOf(mesh) != before[group])
            batches.push_back({group, &mesh, before[group], sizeOf(mesh)});
    return batches;
}

/// A buffer copies all that it holds to grow. So this makes room at once for more batches like one that is
/// done.
void expectMore(const Batch& batch, std::size_t count) {
    const auto reserve = [&](auto& buffer, std::size_t start) {
        const std::size_t expected = buffer.size() + (buffer.size() - start) * count;
        if (expected > buffer.capacity())
            buffer.reserve(expected + expected / 2);
    };
    reserve(batch.mesh->vertices, batch.start.vertices);
    reserve(batch.mesh->quads, batch.start.quads);
    reserve(batch.mesh->triangles, batch.start.triangles);
}

/// In the order of the blocks, so that it does not matter which thread took which.
void join(std::span<const Batch> batches, Mesh& joined) {
    MeshSize total;
    bool inPlace = true;
    for (const auto& [group, mesh, start, end] : batches) {
        inPlace = inPlace && mesh == batches[0].mesh && start == total;
        total = {total.vertices + end.vertices - start.vertices, total.quads + end.quads - start.quads,
                 total.triangles + end.triangles - start.triangles};
    }
    if (inPlace) {
        joined = std::move(*batches[0].mesh);
        return;
    }
    joined.vertices.reserve(total.vertices);
    joined.quads.reserve(total.quads);
    joined.triangles.reserve(total.triangles);
    for (const Batch& batch : batches)
        appendMesh(*batch.mesh, batch.start, batch.end, joined);
}

/// A bound that takes no planning. It is far too high, but most plants fit even so.
std::size_t roughBound(const Skeleton& skeleton) {
    const float tolerance = baseTolerance(skeleton);
    std::vector<bool> ribbed;
    for (const Curve& section : skeleton.sections)
        ribbed.push_back(!section.points.empty() && !CurveSampler(section).isLevel());
    std::size_t bound = 0;
    for (const Stem& stem : skeleton.stems) {
        const WoodSurface* surface = surfaceOf(skeleton, stem.node);
        if (!hasLimbs(skeleton, stem.node))
            continue;
        const float radius = std::ranges::max(skeleton.samplesOf(stem), {}, &StemSample::radius).radius;
        // A stem that carries another on starts with that one's sides, which are counted twice for it.
        const int sides = 3 + Relief::mostSidesOf(stem, *surface, ribbed[stem.node], radius,
                                                  tolerance / (surface->detail * surface->detail));
        const auto stations =
            static_cast<std::size_t>(mostStationsPerJoint(*surface)) * std::max(stem.joints, stem.segments);
        bound += static_cast<std::size_t>(sides) * (3 * stations + junctionTriangles);
    }
    return bound;
}

} // namespace

void meshWood(const Skeleton& skeleton, const std::vector<bool>& wanted, std::vector<Mesh>& meshes,
              const std::stop_token& stop) {
    const Limbs limbs(skeleton, wanted);
    tbb::enumerable_thread_specific<Worker> workers(std::cref(limbs));
    std::vector<std::vector<Batch>> ofGroup(meshes.size());
    std::vector<std::vector<Graft>> wave(1);
    wave[0].reserve(limbs.free().size());
    for (const std::uint32_t limb : limbs.free())
        wave[0].push_back({limb});
    const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    // In waves, since a limb starts from the opening that its parent has made.
    while (!wave.empty() && !stop.stop_requested()) {
        std::vector<std::span<Graft>> blocks;
        for (std::vector<Graft>& grafts : wave) {
            const std::size_t size = std::clamp<std::size_t>(grafts.size() * wave.size() / 16, 1, 128);
            for (std::size_t first = 0; first < grafts.size(); first += size)
                blocks.push_back(std::span(grafts).subspan(first, std::min(size, grafts.size() - first)));
        }
        std::vector<std::vector<Graft>> waiting(blocks.size());
        std::vector<std::vector<Batch>> batches(blocks.size());
        forEachBlock(blocks.size(), 1, stop, [&](std::size_t block, std::size_t) {
            batches[block] = meshBlock(blocks[block], workers.local(), waiting[block], stop);
            for (const Batch& batch : batches[block])
                expectMore(batch, std::min<std::size_t>((blocks.size() - 1 - block) / threads, 40));
        });
        for (const std::vector<Batch>& ofBlock : batches)
            for (const Batch& batch : ofBlock)
                ofGroup[batch.group].push_back(batch);
        wave = std::move(waiting);
    }
    forEachBlock(meshes.size(), 1, stop, [&](std::size_t group, std::size_t) {
        if (!ofGroup[group].empty())
            join(ofGroup[group], meshes[group]);
    });
}

std::optional<NodeIndex> woodExceeds(const Skeleton& skeleton, std::size_t triangles,
                                     const std::stop_token& stop) {
    if (roughBound(skeleton) <= triangles)
        return std::nullopt;
    const Limbs limbs(skeleton, std::vector<bool>(skeleton.sections.size() + skeleton.paints.size(), true));
    std::vector<std::uint32_t> open(limbs.free().begin(), limbs.free().end());
    std::vector<std::size_t> spent(skeleton.sections.size());
    std::size_t total = 0;
    Path path;
    Hull hull;
    for (std::size_t i = 0; i < open.size() && !stop.stop_requested(); ++i) {
        const std::uint32_t limb = open[i];
        const Relief relief(limbs, limb);
        tracePath(limbs, limb, relief, path);
        chooseRings(limbs, limb, relief, path, 0, hull);
        const auto sides = static_cast<std::size_t>(std::ranges::max(hull.rings, {}, &Ring::sides).sides);
        const std::size_t ends =
            i < limbs.free().size() ? sides * (1 + mostEndTriangles) : (sides + 1) * junctionTriangles;
        spent[limbs.stem(limb).node] += hull.bandTriangles() + ends;
        if ((total += hull.bandTriangles() + ends) > triangles)
            return static_cast<NodeIndex>(std::ranges::max_element(spent) - spent.begin());
        open.insert(open.end(), limbs.grafts(limb).begin(), limbs.grafts(limb).end());
    }
    return std::nullopt;
}

} // namespace meristem
