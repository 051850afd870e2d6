#pragma once

#include <glm/glm.hpp>

namespace meristem {

/// A ray through one pixel. What lies within its reach counts as touched, so that thin twigs can be picked.
struct PickRay {
    glm::vec3 origin{0};
    /// Of unit length.
    glm::vec3 direction{0, 0, -1};
    /// In metres, at the origin and for each metre from there.
    float radius = 0;
    float spread = 0;

    [[nodiscard]] glm::vec3 at(float distance) const { return origin + direction * distance; }
    [[nodiscard]] float reachAt(float distance) const { return radius + spread * distance; }
};

} // namespace meristem
