#include "core/mesh/wood/ends.h"

#include "core/math/hash.h"

namespace meristem::wood {
namespace {

/// A flat triangle with vertices of its own. Its texture runs along `grain` as far as it can.
void addFacet(std::array<glm::vec3, 3> corners, glm::vec3 grain, float tile, Mesh& mesh) {
    const glm::vec3 edge = unitOr(corners[1] - corners[0], grain);
    const glm::vec3 normal = unitOr(glm::cross(edge, unitOr(corners[2] - corners[0], grain)), grain);
    const glm::vec3 across = glm::cross(grain, normal);
    const glm::vec3 u = glm::dot(across, across) > 0.01F ? glm::normalize(across) : edge;
    const glm::vec3 v = glm::cross(normal, u);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const glm::vec3 corner : corners)
        mesh.vertices.push_back({corner, normal, glm::vec2(glm::dot(corner, u), glm::dot(corner, v)) / tile});
    mesh.triangles.emplace_back(first, first + 1, first + 2);
}

/// Joins a ring to one point on its axis. Each side has its own vertex there, and so keeps its bark
/// undistorted. `roundness` is how far the normal at the point turns from the ring's to the axis, and is
/// below zero at a base.
void addCone(const Ring& ring, std::uint32_t first, glm::vec3 apex, float roundness, Mesh& mesh) {
    const float way = std::copysign(1.F, roundness);
    for (std::uint32_t i = first; i < first + static_cast<std::uint32_t>(ring.sides); ++i) {
        const Vertex left = mesh.vertices[i];
        const Vertex right = mesh.vertices[i + 1];
        const float width = std::max(glm::distance(left.position, right.position), 1e-12F);
        const float length = glm::distance(apex, (left.position + right.position) / 2.F);
        const float rise = way * (right.uv.x - left.uv.x) * std::min(length / width, 1000.F);
        const auto point = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back(
            {apex,
             unitOr(glm::mix(left.normal + right.normal, ring.heading * way, std::abs(roundness)),
                    ring.heading),
             (left.uv + right.uv) / 2.F + glm::vec2(0, rise)});
        mesh.triangles.push_back(way > 0 ? glm::uvec3(i, i + 1, point) : glm::uvec3(i + 1, i, point));
    }
}

} // namespace

void closeBase(const Ring& ring, std::uint32_t first, const Stem& stem, Mesh& mesh) {
    // The stems of a whorl start at one point, which their ends must not share.
    const float depth = ring.radius * (0.4F + 0.2F * Random{3}.unit(stem.id));
    if (stem.parent.stem != noStem && ring.slope > -0.3F)
        return addCone(ring, first, ring.centre - ring.heading * depth, -1, mesh);
    for (std::uint32_t i = first; i < first + static_cast<std::uint32_t>(ring.sides); ++i)
        addFacet({mesh.vertices[i + 1].position, mesh.vertices[i].position,
                  ring.centre - ring.heading * (depth / 20)},
                 ring.heading, stem.textureSize, mesh);
}

void closeTip(const Ring& ring, std::uint32_t first, Mesh& mesh) {
    addCone(ring, first, ring.centre + ring.heading * (0.6F * ring.radius), 1, mesh);
}

void closeInPoint(const Ring& ring, std::uint32_t first, glm::vec3 point, Mesh& mesh) {
    addCone(ring, first, point, 0, mesh);
}

void breakOff(const Hull& hull, std::uint32_t first, const Stem& stem, Mesh& mesh, Mesh& splinters) {
    const Ring& ring = hull.rings.back();
    const Ring& before = hull.rings.end()[-2];
    const auto sides = static_cast<std::size_t>(ring.sides);
    const Random random{hashPair(stem.id, 0xD000)};
    const float torn = 360 * random.unit(0);
    std::array<glm::vec3, mostSides + 1> inner;
    for (std::size_t i = 0; i <= sides; ++i) {
        const std::size_t side = i % sides;
        // Wood snaps on one side, and tears out in long fibres on the other.
        const float slant =
            0.5F + 0.5F * sinCos(torn + 360 * static_cast<float>(side) / static_cast<float>(sides)).cos;
        const auto spike = [&](std::uint64_t salt) {
            const float luck = random.unit(salt + 2 * side);
            return ring.radius * (0.6F * slant * slant + (0.35F + 0.9F * slant) * luck * luck);
        };
        Vertex& vertex = mesh.vertices[first + i];
        inner[i] = glm::mix(ring.centre, vertex.position, 0.45F + 0.3F * random.unit(1000 + side)) +
                   ring.heading * (1.2F * spike(2));
        const float rise = 0.8F * spike(1);
        vertex.position += ring.heading * rise;
        vertex.uv.y += hull.barkWay * rise * (ring.v - before.v) / (ring.along - before.along);
    }
    const float tile = std::min(stem.textureSize, fullTurn * ring.radius);
    for (std::size_t i = 0; i < sides; ++i) {
        const glm::vec3 here = mesh.vertices[first + i].position;
        const glm::vec3 next = mesh.vertices[first + i + 1].position;
        addFacet({here, next, inner[i + 1]}, ring.heading, tile, splinters);
        addFacet({here, inner[i + 1], inner[i]}, ring.heading, tile, splinters);
        addFacet({inner[i], inner[i + 1], ring.centre + ring.heading * (0.1F * ring.radius)}, ring.heading,
                 tile, splinters);
    }
}

} // namespace meristem::wood
