#include "core/mesh/wood/wood_mesher.h"

#include "core/base/parallel.h"
#include "core/mesh/wood/collar.h"
#include "core/mesh/wood/ends.h"
#include "core/mesh/wood/limb_mesher.h"

#include <utility>

namespace meristem {
namespace {

using namespace wood;
using Groups = std::map<std::size_t, Mesh>;

/// For each side of a limb: its collar, the opening in its parent, the ring that ends the collar, and its
/// tip.
constexpr std::size_t junctionTriangles = 2 * mostCollarRows + 2 + 4 + mostEndTriangles;

void join(std::vector<Groups>& pieces, std::vector<Mesh>& meshes) {
    std::vector<glm::u64vec3> sizes(meshes.size(), glm::u64vec3(0));
    for (const Groups& groups : pieces)
        for (const auto& [group, mesh] : groups)
            sizes[group] += glm::u64vec3(mesh.vertices.size(), mesh.quads.size(), mesh.triangles.size());
    tbb::parallel_for(std::size_t{0}, meshes.size(), [&](std::size_t group) {
        if (sizes[group][0] == 0)
            return;
        meshes[group].vertices.reserve(sizes[group][0]);
        meshes[group].quads.reserve(sizes[group][1]);
        meshes[group].triangles.reserve(sizes[group][2]);
        for (Groups& groups : pieces)
            if (const auto found = groups.find(group); found != groups.end())
                appendMesh(std::exchange(found->second, {}), meshes[group]);
    });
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
        if (!surface)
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
    std::vector<Graft> wave;
    wave.reserve(limbs.free().size());
    for (const std::uint32_t limb : limbs.free())
        wave.push_back({limb});
    std::vector<Groups> pieces;
    // In waves, since a limb starts from the opening that its parent has made.
    while (!wave.empty() && !stop.stop_requested()) {
        const std::size_t blockSize = std::clamp<std::size_t>(wave.size() / 16, 1, 128);
        const std::size_t done = pieces.size();
        std::vector<std::vector<Graft>> waiting((wave.size() + blockSize - 1) / blockSize);
        pieces.resize(done + waiting.size());
        forEachBlock(wave.size(), blockSize, stop, [&](std::size_t first, std::size_t last) {
            LimbMesher mesher(limbs);
            for (std::size_t i = first; i < last && !stop.stop_requested(); ++i)
                mesher.mesh(std::move(wave[i]), waiting[first / blockSize], pieces[done + first / blockSize]);
        });
        wave.clear();
        for (std::vector<Graft>& grafts : waiting)
            std::ranges::move(grafts, std::back_inserter(wave));
    }
    if (!stop.stop_requested())
        join(pieces, meshes);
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
