#include "core/texture/polyline.h"

#include "core/math/curve.h"

#include <numeric>

namespace meristem {

glm::vec2 pointOn(const Polyline& line, float share) {
    const float place = glm::clamp(share, 0.F, 1.F) * static_cast<float>(line.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), line.size() - 2);
    return glm::mix(line[before], line[before + 1], place - static_cast<float>(before));
}

std::vector<float> distancesAlong(const Polyline& line) {
    std::vector<float> distances{0};
    for (std::size_t i = 1; i < line.size(); ++i)
        distances.push_back(distances.back() + glm::distance(line[i - 1], line[i]));
    return distances;
}

Polyline inEvenSteps(const Polyline& line) {
    const std::vector<float> distances = distancesAlong(line);
    return traced(flankSteps, [&](float share) {
        const float wanted = share * distances.back();
        const auto after =
            std::lower_bound(distances.begin() + 1, distances.end() - 1, wanted) - distances.begin();
        return glm::mix(line[after], line[after - 1],
                        (distances[after] - wanted) /
                            std::max(distances[after] - distances[after - 1], 1e-9F));
    });
}

Polyline smoothLine(std::vector<glm::dvec2> points, float width) {
    // A profile rounds off the ends that lie on its axis, and a leaf's tip is sharp.
    for (glm::dvec2& point : points)
        point.x = point.x * width + 1;
    Polyline line;
    for (const glm::dvec2 point : Profile{std::move(points)}.trace(200))
        line.emplace_back(std::max(point.x - 1, 0.0), point.y);
    return inEvenSteps(line);
}

Polyline rounded(const Polyline& line, int reach) {
    Polyline result = line;
    for (int i = 0; i < std::ssize(line); ++i) {
        const int span = std::min({reach, i, static_cast<int>(line.size()) - 1 - i});
        result[i] = std::accumulate(line.begin() + i - span, line.begin() + i + span + 1, glm::vec2(0)) /
                    static_cast<float>(2 * span + 1);
    }
    return result;
}

Polyline arc(glm::vec2 from, glm::vec2 pull, glm::vec2 to, int steps) {
    return traced(steps,
                  [&](float t) { return glm::mix(glm::mix(from, pull, t), glm::mix(pull, to, t), t); });
}

} // namespace meristem
