#pragma once

#include "core/growth/colonisation/shape.h"
#include "core/growth/colonisation/tree.h"

namespace meristem::colonisation {

struct Root {
    std::uint64_t id;
    glm::vec3 position;
    glm::vec3 heading;
};

struct Habit {
    std::size_t points = 1000;
    /// As a share of the points' spacing.
    float step = 0.5F;
    /// The share of the way through the shape that a trunk keeps straight on.
    float leader = 0.2F;
    /// In degrees. A point that lies further to the side than this is left to a side shoot.
    float branchAngle = 55;
    float crookedness = 0;
    /// Added to each step's direction.
    glm::vec3 tropism{0};
};

/// Grows all the roots into one shape, where they compete for its points. Time and memory grow with the
/// number of points. Once `stop` is requested, the result is of no use.
Tree colonise(const Shape& shape, std::span<const Root> roots, const Habit& habit, std::uint64_t seed,
              const std::stop_token& stop);

} // namespace meristem::colonisation
