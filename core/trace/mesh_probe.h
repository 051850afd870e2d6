#pragma once

#include "core/trace/tracer.h"

#include <span>

namespace meristem {

/// How a point lies to a surface.
struct Nearness {
    float distance;
    /// Of unit length, and away from the surface.
    glm::vec3 normal;
};

/// Measures distances to triangles, from any number of threads. They may be open, doubled, of no area or
/// wound either way.
class MeshProbe {
public:
    /// Once `stop` is requested, it may find nothing.
    MeshProbe(std::span<const std::shared_ptr<const Mesh>> meshes, const std::stop_token& stop);
    MeshProbe(const MeshProbe&) = delete;
    MeshProbe& operator=(const MeshProbe&) = delete;
    ~MeshProbe();

    /// The distance is never negative.
    [[nodiscard]] std::optional<Nearness> nearest(glm::vec3 point, float within) const;
    /// The distance is along the ray, and the normal faces it.
    [[nodiscard]] std::optional<Nearness> firstHit(const Ray& ray) const;
    /// Whether nearly every way out passes an odd number of surfaces. So a hole or a missing floor does no
    /// harm, and a sheet has no inside.
    [[nodiscard]] bool encloses(glm::vec3 point) const;
    /// More generous: it is also true in a tube, and where parts overlap or a sealed hollow lies.
    [[nodiscard]] bool surrounds(glm::vec3 point) const;

private:
    struct Index;

    /// How many surfaces lie on one of six ways out from a point.
    [[nodiscard]] int surfacesOnWay(glm::vec3 point, int way) const;

    std::unique_ptr<Index> m_index;
};

} // namespace meristem
