#pragma once

#include <glm/glm.hpp>

namespace meristem {

/// A rectangle on an image, in widths of that image and from its top left corner.
struct TurnedBox {
    glm::dvec2 centre{0};
    glm::dvec2 size{0};
    /// In degrees, clockwise from upright.
    double turn = 0;

    bool operator==(const TurnedBox&) const = default;
};

} // namespace meristem
