#pragma once

#include "core/trace/tracer.h"

namespace meristem {

/// A point of a mesh: its triangle, with the halves of the quads counted first, and the shares of that
/// triangle's second and third corners.
struct MeshPoint {
    std::size_t triangle;
    glm::vec2 shares;
};

glm::uvec3 cornersOf(const Mesh& mesh, std::size_t triangle);

bool isCutAway(const Mesh& mesh, const Texture& colourMap, MeshPoint point);

Surface surfaceAt(const Mesh& mesh, const SceneMaterial& material, const Placement& placement,
                  MeshPoint point, const Ray& ray);

} // namespace meristem
