#pragma once

#include "core/document/hand_edits.h"

#include <algorithm>

namespace meristem {

/// A line of at least two points, which is read by the share of its length.
class Course {
public:
    explicit Course(std::vector<StrokePoint> points) : m_points(std::move(points)), m_distances{0} {
        for (std::size_t i = 1; i < m_points.size(); ++i)
            m_distances.push_back(m_distances.back() +
                                  glm::distance(m_points[i - 1].position, m_points[i].position));
    }

    [[nodiscard]] float length() const { return m_distances.back(); }
    [[nodiscard]] std::size_t points() const { return m_points.size(); }

    [[nodiscard]] StrokePoint at(float share) const {
        const float distance = share * length();
        const auto next = static_cast<std::size_t>(
            std::lower_bound(m_distances.begin() + 1, m_distances.end() - 1, distance) - m_distances.begin());
        const float t = glm::clamp((distance - m_distances[next - 1]) /
                                       std::max(m_distances[next] - m_distances[next - 1], 1e-20F),
                                   0.F, 1.F);
        return {glm::mix(m_points[next - 1].position, m_points[next].position, t),
                glm::mix(m_points[next - 1].thickness, m_points[next].thickness, t)};
    }

    [[nodiscard]] std::vector<StrokePoint> evenPoints(std::size_t count) const {
        std::vector<StrokePoint> even(count);
        for (std::size_t i = 0; i < count; ++i)
            even[i] = at(static_cast<float>(i) / static_cast<float>(count - 1));
        return even;
    }

private:
    std::vector<StrokePoint> m_points;
    std::vector<float> m_distances;
};

} // namespace meristem
