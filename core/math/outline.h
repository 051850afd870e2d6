#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace meristem {

/// The convex hull, anticlockwise. It has fewer than three corners if the points lie on a line.
std::vector<glm::vec2> convexHull(std::vector<glm::vec2> points);

/// A convex polygon around a hull, with at most `corners` corners (four or more) and little more area.
std::vector<glm::vec2> enclosingPolygon(std::vector<glm::vec2> hull, std::size_t corners);

} // namespace meristem
