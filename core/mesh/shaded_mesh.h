#pragma once

#include "core/mesh/scene_shading.h"

#include <span>
#include <stop_token>

namespace meristem {

/// What is baked for one of a scene's parts. An array that does not fit the part is left empty.
struct BakedValues {
    std::span<const std::uint8_t> openness;
    std::span<const glm::vec3> outward;
    float crownBlend = 0;
};

BakedValues bakedFor(const Scene& scene, const ScenePart& part);

/// Renderers reverse the normal on a leaf's back. So a leaf that faces into the crown gets the crown's normal
/// reversed, and is right when seen from outside. mesh.vert does the same.
glm::vec3 blendedNormal(glm::vec3 normal, glm::vec3 outward, float blend);

/// As flatten(), with the normals blended towards the crown's.
Mesh flattenShaded(const Scene& scene, std::span<const ScenePart* const> parts,
                   const std::stop_token& stop = {});

/// For each vertex of the flattened parts. Where nothing is baked, it is 255.
Buffer<std::uint8_t> flatOpenness(const Scene& scene, std::span<const ScenePart* const> parts);

} // namespace meristem
