#pragma once

#include "core/mesh/mesh.h"

#include <span>

namespace meristem::wood {

/// 2 / (stretch + 1 / stretch), which is 0.8 for a stretch of 2, from two sides of a triangle in space and in
/// the bark.
inline float evennessOf(glm::vec3 first, glm::vec3 second, glm::vec2 p, glm::vec2 q) {
    const glm::vec3 alongU = first * q.y - second * p.y;
    const glm::vec3 alongV = second * p.x - first * q.x;
    return 2 * glm::length(glm::cross(first, second)) * std::abs(p.x * q.y - p.y * q.x) /
           (glm::dot(alongU, alongU) + glm::dot(alongV, alongV) + std::numeric_limits<float>::min());
}

/// Two vertices at one place, on either side of a texture seam.
struct Seam {
    std::uint32_t original;
    std::uint32_t copy;
};

/// Moves the UVs in and around the faces whose bark is stretched, until little of it is. The rest stays, and
/// the two sides of a seam move together. Where it moves, repeats much larger than `textureSize` shrink.
void relaxBark(Mesh& mesh, std::span<const Seam> seams, float textureSize);

} // namespace meristem::wood
