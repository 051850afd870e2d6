#include "core/trace/camera.h"

#include "core/math/direction.h"
#include "core/mesh/scene_points.h"

#include <algorithm>

namespace meristem {

glm::mat3 Camera::axes() const {
    const glm::vec3 back = glm::normalize(eye - target);
    const glm::vec3 level(back.z, 0, -back.x);
    const glm::vec3 right = glm::length(level) > 1e-6F ? glm::normalize(level) : glm::vec3(1, 0, 0);
    return {right, glm::cross(back, right), back};
}

Camera frame(const SceneGeometry& geometry, const Framing& framing, float aspect) {
    Camera camera{glm::normalize(directionOf(framing.azimuth, framing.elevation))};
    camera.orthographic = framing.orthographic;
    if (geometry.bounds.empty())
        return {camera.eye * 4.F + glm::vec3(0, 1, 0), {0, 1, 0}};
    constexpr float filled = 0.9F;
    constexpr std::size_t enoughPoints = 500'000;
    const glm::mat3 axes = camera.axes();
    const glm::vec2 slope =
        glm::vec2(aspect, 1) * (filled * std::tan(camera.fieldOfView * radiansPerDegree / 2));
    // Each side of the view's pyramid is pushed in until it touches the plant.
    glm::vec2 high(-std::numeric_limits<float>::infinity());
    glm::vec2 low = high;
    forEachPoint(
        geometry,
        [&](glm::vec3 point) {
            const glm::vec3 seen = point * axes;
            const glm::vec2 widening = framing.orthographic ? glm::vec2(0) : slope * seen.z;
            high = glm::max(high, widening + glm::vec2(seen));
            low = glm::max(low, widening - glm::vec2(seen));
        },
        (geometry.vertexCount() / enoughPoints) | 1);
    const glm::vec2 backs = (high + low) / (2.F * slope);
    const float middle = glm::dot((geometry.bounds.min + geometry.bounds.max) / 2.F, axes[2]);
    const float distance =
        framing.orthographic
            ? std::max({backs.x, backs.y, 1e-3F})
            : std::max({backs.x - middle, backs.y - middle, glm::length(geometry.bounds.size()) / 2});
    camera.target = framing.target.value_or(axes * glm::vec3((high - low) / 2.F, middle));
    camera.eye = camera.target + axes[2] * (distance / framing.zoom);
    return camera;
}

} // namespace meristem
