#pragma once

#include "core/math/rotation.h"

namespace meristem {

/// `azimuth` runs from +Z towards +X, and `elevation` up from the horizon. Both are in degrees.
inline glm::vec3 directionOf(float azimuth, float elevation) {
    const SinCos up = sinCos(elevation);
    const SinCos around = sinCos(azimuth);
    return {up.cos * around.sin, up.sin, up.cos * around.cos};
}

/// The two are unit vectors at a right angle.
inline glm::quat frameOf(glm::vec3 heading, glm::vec3 face) {
    return glm::quat_cast(glm::mat3(glm::cross(heading, face), heading, face));
}

inline glm::vec3 unitOr(glm::vec3 vector, glm::vec3 otherwise) {
    const float length = glm::length(vector);
    return length > 1e-15F && length < 1e15F ? vector / length : otherwise;
}

} // namespace meristem
