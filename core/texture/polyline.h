#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace meristem {

using Polyline = std::vector<glm::vec2>;

/// Enough for a margin with a hundred teeth.
inline constexpr int flankSteps = 720;

template <typename PointAt>
Polyline traced(int steps, const PointAt& pointAt) {
    Polyline line;
    for (int step = 0; step <= steps; ++step)
        line.push_back(pointAt(static_cast<float>(step) / static_cast<float>(steps)));
    return line;
}

/// `share` counts points, and not length.
glm::vec2 pointOn(const Polyline& line, float share);
std::vector<float> distancesAlong(const Polyline& line);

/// These two give `flankSteps` steps of one length. The second multiplies x by `width`, and keeps it from
/// going below zero.
Polyline inEvenSteps(const Polyline& line);
Polyline smoothLine(std::vector<glm::dvec2> points, float width);

/// Averages each point with `reach` neighbours on either side. The ends stay.
Polyline rounded(const Polyline& line, int reach);

/// A quadratic Bézier curve.
Polyline arc(glm::vec2 from, glm::vec2 pull, glm::vec2 to, int steps = 16);

} // namespace meristem
