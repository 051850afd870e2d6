#include "core/mesh/fusion/fused_mesher.h"

#include "core/base/parallel.h"
#include "core/math/hash.h"
#include "core/mesh/fusion/patch.h"
#include "core/mesh/shading.h"

#include <map>
#include <numeric>
#include <unordered_map>

namespace meristem {
namespace {

using namespace fusion;

/// At a detail of 1, in the radius of the thin stems.
constexpr float cellsPerRadius = 1.5F;
/// Along a side of the grid. Floats keep a hundredth of a cell up to here.
constexpr float mostCells = 60'000;

/// The stems of one node that has a Fusion.
class Body {
public:
    Body(const Skeleton& skeleton, const WoodSurface& surface, const Fusion& fusion)
        : m_skeleton(skeleton), m_detail(surface.detail), m_fusion(fusion) {}

    void add(std::uint32_t index) {
        const Stem& stem = m_skeleton.stems[index];
        m_groups[m_skeleton.groupOf(stem)].push_back(index);
        const auto samples = m_skeleton.samplesOf(stem);
        for (std::size_t i = 0; i < samples.size(); ++i) {
            // A round end has the area of a tube that is as long as its radius.
            const float length = i == 0 ? samples[0].radius + samples.back().radius
                                        : glm::distance(samples[i - 1].position, samples[i].position);
            m_tubes.push_back({samples[i].radius, length});
            m_bounds.include(
                {samples[i].position - samples[i].radius, samples[i].position + samples[i].radius});
        }
    }

    /// Fine enough for all but the thinnest tenth of the surface, if the limit on triangles allows.
    [[nodiscard]] float chooseCell() {
        std::ranges::sort(m_tubes);
        double left = area(0) / 10;
        const auto thin =
            std::ranges::find_if(m_tubes, [&](const Tube& tube) { return (left -= tube.area(0)) <= 0; });
        const float farthest = glm::length(glm::max(-m_bounds.min, m_bounds.max));
        float cell = std::max(thin->radius / (cellsPerRadius * m_detail), farthest / mostCells);
        while (expectedTriangles(cell) > m_fusion.mostTriangles)
            cell *= std::max(1.02F, std::sqrt(static_cast<float>(expectedTriangles(cell)) /
                                              static_cast<float>(m_fusion.mostTriangles)));
        return cell;
    }

    /// A surface cuts 1.5 edges of the grid for each square of its area, over all its slopes.
    [[nodiscard]] std::size_t expectedTriangles(float cell) const {
        return static_cast<std::size_t>(3 * area(Grid::leastRadius * cell) / cell / cell);
    }

    [[nodiscard]] const Fusion& fusion() const { return m_fusion; }
    [[nodiscard]] const std::map<std::size_t, std::vector<std::uint32_t>>& groups() const { return m_groups; }

private:
    struct Tube {
        float radius;
        float length;

        [[nodiscard]] double area(float least) const {
            return 2 * std::numbers::pi * std::max(radius, least) * length;
        }
        auto operator<=>(const Tube&) const = default;
    };

    [[nodiscard]] double area(float leastRadius) const {
        return std::accumulate(m_tubes.begin(), m_tubes.end(), 0.0,
                               [&](double sum, const Tube& tube) { return sum + tube.area(leastRadius); });
    }

    const Skeleton& m_skeleton;
    float m_detail;
    Fusion m_fusion;
    std::map<std::size_t, std::vector<std::uint32_t>> m_groups;
    std::vector<Tube> m_tubes;
    Bounds m_bounds;
};

std::map<NodeIndex, Body> bodiesOf(const Skeleton& skeleton) {
    std::map<NodeIndex, Body> bodies;
    if (std::ranges::none_of(skeleton.surfaces,
                             [](const auto& surface) { return surface && surface->fusion; }))
        return bodies;
    for (std::uint32_t i = 0; i < skeleton.stems.size(); ++i)
        if (const WoodSurface* surface = surfaceOf(skeleton, skeleton.stems[i].node);
            surface && surface->fusion)
            bodies.try_emplace(skeleton.stems[i].node, skeleton, *surface, *surface->fusion)
                .first->second.add(i);
    return bodies;
}

/// Halves a cube until it is one block, and leaves out the parts that the surface does not reach.
std::vector<Patch> patchesIn(const Field& field, Joints among, glm::ivec3 corner, int size,
                             const std::stop_token& stop) {
    const glm::vec3 middle = glm::vec3(corner) + static_cast<float>(size) / 2;
    const float radius = blockRadius + 0.87F * static_cast<float>(size - blockSize);
    const std::vector<std::uint32_t> joints = field.within(among, middle, radius);
    if (field.sideOf(joints, middle, radius) != Side::Unknown)
        return {};
    std::vector<Patch> patches;
    if (size == blockSize) {
        patches.push_back(patchOf(field, joints, corner, stop));
        return patches;
    }
    std::array<std::vector<Patch>, 8> parts;
    forEachBlock(parts.size(), 1, stop, [&](std::size_t i, std::size_t) {
        parts[i] = patchesIn(field, joints, corner + glm::ivec3(i & 1, i >> 1 & 1, i >> 2) * (size / 2),
                             size / 2, stop);
    });
    for (std::vector<Patch>& part : parts)
        std::ranges::move(part, std::back_inserter(patches));
    return patches;
}

Mesh join(std::vector<Patch> patches, const std::stop_token& stop) {
    Mesh mesh;
    std::size_t vertices = 0;
    std::size_t quads = 0;
    for (const Patch& patch : patches) {
        vertices += patch.vertices.size();
        quads += patch.quads.size();
    }
    mesh.vertices.reserve(vertices);
    mesh.quads.reserve(quads);
    std::unordered_map<std::uint64_t, std::uint32_t> known(vertices / 3);
    std::vector<std::uint32_t> places;
    for (std::size_t next = 0; next < patches.size() && !stop.stop_requested(); ++next) {
        const Patch patch = std::move(patches[next]);
        places.clear();
        for (const Vertex& vertex : patch.vertices) {
            const auto fresh = static_cast<std::uint32_t>(mesh.vertices.size());
            places.push_back(patch.shared[places.size()]
                                 ? known.try_emplace(XXH3_64bits(&vertex, sizeof vertex), fresh).first->second
                                 : fresh);
            if (places.back() == fresh)
                mesh.vertices.push_back(vertex);
        }
        for (const glm::uvec4 quad : patch.quads)
            mesh.quads.push_back({places[quad[0]], places[quad[1]], places[quad[2]], places[quad[3]]});
    }
    return mesh;
}

Mesh meshOf(const Field& field, const std::stop_token& stop) {
    int size = blockSize;
    while (static_cast<float>(size) < field.extent())
        size *= 2;
    std::vector<std::uint32_t> joints(field.jointCount());
    std::iota(joints.begin(), joints.end(), 0);
    Mesh mesh = join(patchesIn(field, joints, glm::ivec3(0), size, stop), stop);
    if (!stop.stop_requested())
        mendFaces(mesh);
    return mesh;
}

} // namespace

void meshFused(const Skeleton& skeleton, const std::vector<bool>& wanted, std::vector<Mesh>& meshes,
               const std::stop_token& stop) {
    constexpr int mostTries = 6;
    for (auto& [node, body] : bodiesOf(skeleton)) {
        float cell = body.chooseCell();
        for (int tries = 0; tries < mostTries && !stop.stop_requested(); ++tries) {
            std::size_t triangles = 0;
            for (const auto& [group, stems] : body.groups())
                if (wanted[group]) {
                    meshes[group] = meshOf(Field(skeleton, stems, body.fusion(), cell), stop);
                    triangles += meshes[group].triangleCount();
                }
            if (triangles <= body.fusion().mostTriangles)
                break;
            cell *= 1.05F * static_cast<float>(triangles) / static_cast<float>(body.fusion().mostTriangles);
        }
    }
}

std::optional<NodeIndex> payForFused(const Skeleton& skeleton, std::size_t& triangles) {
    for (auto& [node, body] : bodiesOf(skeleton)) {
        const std::size_t expected = body.expectedTriangles(body.chooseCell());
        const std::size_t cost = std::min(expected + expected / 4, body.fusion().mostTriangles);
        if (cost > triangles)
            return node;
        triangles -= cost;
    }
    return std::nullopt;
}

} // namespace meristem
