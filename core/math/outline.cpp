#include "core/math/outline.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace meristem {
namespace {

double cross(glm::dvec2 a, glm::dvec2 b) {
    return a.x * b.y - a.y * b.x;
}

} // namespace

std::vector<glm::vec2> convexHull(std::vector<glm::vec2> points) {
    std::ranges::sort(points, {}, [](glm::vec2 point) { return std::pair(point.x, point.y); });
    // A corner that turns less than this would leave a sliver of a triangle.
    constexpr double leastTurn = 1e-3;
    std::vector<glm::vec2> hull;
    for (int half = 0; half < 2 && !points.empty(); ++half, std::ranges::reverse(points)) {
        const std::size_t start = hull.size();
        for (const glm::vec2 point : points) {
            for (; hull.size() >= start + 2; hull.pop_back()) {
                const glm::dvec2 arriving = hull.back() - hull[hull.size() - 2];
                const glm::dvec2 leaving = point - hull.back();
                if (cross(arriving, leaving) > leastTurn * std::max(glm::dot(arriving, leaving), 0.0))
                    break;
            }
            hull.push_back(point);
        }
        hull.pop_back();
    }
    return hull;
}

std::vector<glm::vec2> enclosingPolygon(std::vector<glm::vec2> hull, std::size_t corners) {
    // An edge goes when its two neighbours are drawn on until they meet. The cheapest goes first.
    while (hull.size() > corners) {
        const auto corner = [&](std::size_t i) { return glm::dvec2(hull[i % hull.size()]); };
        double leastArea = std::numeric_limits<double>::infinity();
        std::size_t cheapest = 0;
        glm::dvec2 meeting(0);
        for (std::size_t i = 0; i < hull.size(); ++i) {
            const glm::dvec2 before = corner(i + 1) - corner(i);
            const glm::dvec2 edge = corner(i + 2) - corner(i + 1);
            const glm::dvec2 after = corner(i + 3) - corner(i + 2);
            if (cross(before, after) <= 0)
                continue;
            const glm::dvec2 further = before * (cross(edge, after) / cross(before, after));
            if (const double area = cross(further, edge); area < leastArea) {
                leastArea = area;
                cheapest = i;
                meeting = corner(i + 1) + further;
            }
        }
        hull[(cheapest + 1) % hull.size()] = meeting;
        hull.erase(hull.begin() + static_cast<std::ptrdiff_t>((cheapest + 2) % hull.size()));
    }
    return hull;
}

} // namespace meristem
