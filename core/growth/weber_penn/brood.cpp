#include "core/growth/weber_penn/brood.h"

#include <cmath>

namespace meristem::weber_penn {

glm::quat facingOutward(const glm::quat& frame, glm::vec3 position, float share) {
    const glm::vec3 face = faceOf(frame);
    const float outward =
        withinOneTurn((std::atan2(position.x, position.z) - std::atan2(face.x, face.z)) / radiansPerDegree);
    const float tilt = std::acos(glm::clamp(face.y, -1.F, 1.F)) / radiansPerDegree;
    return pitched(rolled(noTurn, share * outward) * frame, share * tilt);
}

} // namespace meristem::weber_penn
