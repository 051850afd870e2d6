#include "ui/viewport/surface_probe.h"

#include <QLineF>

#include <algorithm>
#include <limits>

namespace meristem {
namespace {

constexpr float nowhere = std::numeric_limits<float>::infinity();

/// In lengths of `direction`.
float distanceTo(const Mesh& mesh, glm::vec3 origin, glm::vec3 direction) {
    float nearest = nowhere;
    const auto test = [&](std::uint32_t first, std::uint32_t second, std::uint32_t third) {
        const glm::vec3 corner = mesh.vertices[first].position;
        const glm::vec3 side = mesh.vertices[second].position - corner;
        const glm::vec3 other = mesh.vertices[third].position - corner;
        const glm::vec3 across = glm::cross(direction, other);
        const float area = glm::dot(side, across);
        const float u = glm::dot(origin - corner, across) / area;
        if (!(u >= 0 && u <= 1))
            return;
        const glm::vec3 lift = glm::cross(origin - corner, side);
        const float v = glm::dot(direction, lift) / area;
        if (const float distance = glm::dot(other, lift) / area; v >= 0 && u + v <= 1 && distance > 0)
            nearest = std::min(nearest, distance);
    };
    for (const glm::uvec4& quad : mesh.quads) {
        test(quad.x, quad.y, quad.z);
        test(quad.x, quad.z, quad.w);
    }
    for (const glm::uvec3& triangle : mesh.triangles)
        test(triangle.x, triangle.y, triangle.z);
    return nearest;
}

} // namespace

float distanceTo(const ScenePart& part, const PickRay& ray) {
    if (part.instances.empty())
        return distanceTo(*part.mesh, ray.origin, ray.direction);
    float radius = 0;
    for (const Vertex& vertex : part.mesh->vertices)
        radius = std::max(radius, glm::length(vertex.position));
    float nearest = nowhere;
    for (const auto& [rotation, position, scale] : part.instances) {
        if (glm::length(glm::cross(position - ray.origin, ray.direction)) > radius * scale)
            continue;
        const glm::quat back = glm::conjugate(rotation);
        nearest = std::min(nearest, distanceTo(*part.mesh, back * (ray.origin - position) / scale,
                                               back * ray.direction / scale));
    }
    return nearest;
}

std::optional<glm::vec3> surfaceNear(const PreparedGeometry& geometry, const Lens& lens, QPointF position,
                                     double pixels) {
    const PickRay ray = lens.rayAt(position);
    float distance = nowhere;
    for (const ScenePart& part : geometry.source->parts)
        distance = std::min(distance, distanceTo(part, ray));
    if (distance < nowhere)
        return ray.at(distance);

    std::optional<glm::vec3> nearest;
    for (const glm::vec3& point : geometry.surface) {
        const std::optional<QPointF> seen = lens.project(point);
        if (const double apart = seen ? QLineF(*seen, position).length() : pixels; apart < pixels) {
            pixels = apart;
            nearest = point;
        }
    }
    return nearest;
}

} // namespace meristem
