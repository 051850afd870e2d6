#pragma once

#include "core/mesh/scene.h"

#include <optional>

namespace meristem {

/// It never rolls.
struct Camera {
    glm::vec3 eye{0, 0, 1};
    glm::vec3 target{0};
    /// From the picture's bottom to its top, in degrees.
    float fieldOfView = 32;
    /// Its rays are parallel, and it sees as much at any depth as it otherwise would at the target.
    bool orthographic = false;

    /// Right, up and backwards.
    [[nodiscard]] glm::mat3 axes() const;
};

/// Angles are in degrees.
struct Framing {
    /// From +Z towards +X.
    float azimuth = 0;
    /// Above the horizon.
    float elevation = 6;
    /// At 1, the plant fills the picture.
    float zoom = 1;
    /// Stands in for the middle of the plant.
    std::optional<glm::vec3> target;
    bool orthographic = false;
};

/// `aspect` is the picture's width over its height.
Camera frame(const SceneGeometry& geometry, const Framing& framing, float aspect);

} // namespace meristem
