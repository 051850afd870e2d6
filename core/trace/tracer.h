#pragma once

#include "core/mesh/scene.h"

#include <optional>
#include <stop_token>

namespace meristem {

struct Ray {
    glm::vec3 origin;
    /// Of unit length.
    glm::vec3 direction;
    float reach = std::numeric_limits<float>::infinity();
};

/// What a ray has met. Both normals face the ray.
struct Surface {
    glm::vec3 position;
    glm::vec3 faceNormal;
    /// Smooth, and bent by the normal map.
    glm::vec3 normal;
    /// Linear.
    glm::vec3 colour;
    float roughness;
    float translucency;
    float distance;
};

/// Casts rays at a scene, through the holes in its cut-outs, from any number of threads.
class Tracer {
public:
    /// Once `stop` is requested, it may see nothing.
    explicit Tracer(const Scene& scene, const std::stop_token& stop = {});
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer();

    [[nodiscard]] std::optional<Surface> trace(const Ray& ray) const;
    [[nodiscard]] bool isBlocked(const Ray& ray) const;

    /// A ray from just clear of a surface, on the side that it leaves by.
    [[nodiscard]] Ray leaving(glm::vec3 position, glm::vec3 faceNormal, glm::vec3 direction) const {
        return {position + faceNormal * std::copysign(m_clearance, glm::dot(faceNormal, direction)),
                direction};
    }

private:
    struct Index;

    std::unique_ptr<Index> m_index;
    float m_clearance;
};

} // namespace meristem
