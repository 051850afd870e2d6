#include "core/mesh/pleated_fan.h"

#include "core/math/hash.h"
#include "core/mesh/blade.h"
#include "core/mesh/grid_mesh.h"
#include "core/mesh/shading.h"

namespace meristem {
namespace {

/// The outermost segments are shorter by this share.
constexpr float sideShortening = 0.3F;

/// The frame of the rib that lies `place` segments from the fan's right edge, and its length as the radius.
StemSample ribAt(const PleatedFan& fan, float place) {
    const float across = 2 * place / static_cast<float>(fan.segments) - 1;
    return {pitched(yawed(fan.hub.frame, across * fan.spread / 2), -fan.lift), fan.hub.position,
            fan.hub.radius * (1 - sideShortening * across * across)};
}

/// `side` is -1 for the half on the left, and 1 for that on the right.
void addHalf(Mesh& mesh, const PleatedFan& fan, int segment, int side) {
    const float middle = static_cast<float>(segment) + 0.5F;
    const StemSample rib = ribAt(fan, middle);
    const StemSample edge = ribAt(fan, middle - 0.5F * static_cast<float>(side));
    const float joined = 1 - fan.split;
    const SinCos fold = sinCos(fan.pleat);
    // Neighbours share their edges up to here, so the fold sinks and the edges stay.
    const glm::vec3 edgeEnd = headingOf(edge.frame) * (edge.radius * joined);
    const float halfWidth = joined * rib.radius * glm::distance(headingOf(edge.frame), headingOf(rib.frame));
    const glm::vec3 ribEnd =
        headingOf(rib.frame) * (rib.radius * joined) - faceOf(rib.frame) * (halfWidth * fold.sin / fold.cos);
    const glm::vec3 toEdge = glm::conjugate(rib.frame) * (edgeEnd - ribEnd);

    const float chance = signedFromHash(hashPair(static_cast<std::uint64_t>(segment), 0));
    const Blade tip{.curl = 0.25F * fan.droop, .tipCurl = 0.75F * fan.droop * (1 + 0.7F * chance)};
    const int freeRows = fan.split == 0 ? 0 : 1 + std::min(static_cast<int>(std::abs(fan.droop) / 15), 4);
    addGrid(mesh, 1, 1 + freeRows, [&](int column, int row) {
        const float outward = (column == 1) == (side > 0) ? 1 : 0;
        if (row == 0)
            return Vertex{rib.position, faceOf(rib.frame), {0.5F, 0.03F}};
        const float free = static_cast<float>(row - 1) / static_cast<float>(std::max(freeRows, 1));
        const StemSample at = tip.midrib(free);
        const float breadth = outward * (1 - free) * (1 + 0.3F * free);
        return Vertex{
            rib.position + ribEnd +
                rib.frame * (at.position * (rib.radius * fan.split) + at.frame * toEdge * breadth),
            faceOf(rib.frame),
            {0.5F + 0.1F * static_cast<float>(side) * breadth, 0.03F + 0.92F * (joined + fan.split * free)}};
    });
}

} // namespace

void PleatedFan::addTo(Mesh& mesh) const {
    Mesh blade;
    for (int segment = 0; segment < segments; ++segment)
        for (const int side : {-1, 1})
            addHalf(blade, *this, segment, side);
    smoothNormals(blade);
    mendFaces(blade);
    const auto first = static_cast<unsigned>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), blade.vertices.begin(), blade.vertices.end());
    for (const glm::uvec4& quad : blade.quads)
        mesh.quads.push_back(quad + first);
    for (const glm::uvec3& triangle : blade.triangles)
        mesh.triangles.push_back(triangle + first);
}

} // namespace meristem
