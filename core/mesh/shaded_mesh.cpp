#include "core/mesh/shaded_mesh.h"

#include "core/base/parallel.h"
#include "core/mesh/flatten.h"

namespace meristem {
namespace {

/// The vertices in a row that share one baked value.
std::size_t verticesPerValue(const ScenePart& part) {
    return part.instances.empty() ? 1 : part.mesh->vertices.size();
}

} // namespace

BakedValues bakedFor(const Scene& scene, const ScenePart& part) {
    const auto index = static_cast<std::size_t>(&part - scene.geometry->parts.data());
    if (!scene.shading || index >= scene.shading->parts.size())
        return {};
    const PartShading& baked = scene.shading->parts[index];
    const std::size_t count = part.instances.empty() ? part.mesh->vertices.size() : part.instances.size();
    BakedValues values{.crownBlend = baked.crownBlend};
    if (baked.openness.size() == count)
        values.openness = baked.openness;
    if (baked.outward.size() == count && baked.crownBlend > 0)
        values.outward = baked.outward;
    return values;
}

glm::vec3 blendedNormal(glm::vec3 normal, glm::vec3 outward, float blend) {
    // The change of side is eased, or a leaf that curves through it would show a seam.
    const float side = glm::clamp(8 * glm::dot(normal, outward), -1.F, 1.F) * blend;
    return glm::normalize(normal * (1 - std::abs(side)) + outward * side);
}

Mesh flattenShaded(const Scene& scene, std::span<const ScenePart* const> parts, const std::stop_token& stop) {
    Mesh flat = flatten(parts, stop);
    Vertex* vertices = flat.vertices.data();
    for (const ScenePart* part : parts) {
        const BakedValues baked = bakedFor(scene, *part);
        const std::size_t run = verticesPerValue(*part);
        forEachBlock(baked.outward.size(), 4096, stop, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i)
                for (Vertex& vertex : std::span(vertices + i * run, run))
                    vertex.normal = blendedNormal(vertex.normal, baked.outward[i], baked.crownBlend);
        });
        vertices += part->vertexCount();
    }
    return flat;
}

Buffer<std::uint8_t> flatOpenness(const Scene& scene, std::span<const ScenePart* const> parts) {
    Buffer<std::uint8_t> flat;
    for (const ScenePart* part : parts) {
        const std::span<const std::uint8_t> openness = bakedFor(scene, *part).openness;
        const std::size_t run = verticesPerValue(*part);
        const std::size_t first = flat.size();
        flat.resize(first + part->vertexCount(), 255);
        for (std::size_t i = 0; i < openness.size(); ++i)
            std::fill_n(flat.data() + first + i * run, run, openness[i]);
    }
    return flat;
}

} // namespace meristem
