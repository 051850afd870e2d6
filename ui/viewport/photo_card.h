#pragma once

#include "ui/viewport/mip_chain.h"

#include <array>
#include <memory>

namespace meristem {

/// A photograph that stands in the scene, and that all else is drawn over.
struct PhotoCard {
    std::shared_ptr<const MipChain> image;
    /// Its bottom left corner, and the sides that start there.
    glm::vec3 corner;
    glm::vec3 across;
    glm::vec3 up;
    float opacity = 1;

    [[nodiscard]] glm::vec3 normal() const { return glm::normalize(glm::cross(across, up)); }
    [[nodiscard]] std::array<glm::vec3, 4> corners() const {
        return {corner, corner + across, corner + across + up, corner + up};
    }

    bool operator==(const PhotoCard&) const = default;
};

} // namespace meristem
