#include "core/mesh/wood/triangulation.h"

#include "core/mesh/wood/band.h"

#include <algorithm>

namespace meristem::wood {

void Triangulation::reset(std::size_t points) {
    m_points.resize(points);
    m_homes.assign(points, none);
    m_triangles.clear();
    m_topRing = none;
}

void Triangulation::addBand(Ring low, Ring high) {
    for (const Ring ring : {low, high})
        for (std::uint32_t i = 0, step = 0xFFFFFFFFU / ring.sides; i < ring.sides; ++i)
            m_points[ring.first + i] = {i * step, ring.along};
    const bool restsOnBand = m_topRing == low.first;
    const auto first = static_cast<Index>(m_triangles.size());
    const Index last = first + low.sides + high.sides - 1;
    m_open.resize(high.sides);
    m_triangles.resize(last + std::size_t{1});
    Edge behind = none;
    forEachTriangleOfBand(low.sides, high.sides, [&](std::uint32_t i, std::uint32_t k, bool onLow) {
        const Index own = first + i + k;
        const Edge ahead = 4 * (own == last ? first : own + 1) + 2;
        const auto point = [](const Ring& ring, std::uint32_t corner) {
            return ring.first + (corner == ring.sides ? 0 : corner);
        };
        if (onLow) {
            const Edge below = restsOnBand ? m_top[i] : none;
            m_triangles[own] = {{point(low, i), point(low, i + 1), point(high, k)},
                                {below, ahead, behind},
                                low.sides == high.sides};
            setTwin(below, 4 * own);
            m_homes[point(low, i)] = own;
        } else {
            m_triangles[own] = {{point(low, i), point(high, k + 1), point(high, k)}, {ahead, none, behind}};
            m_open[k] = 4 * own + 1;
            m_homes[point(high, k)] = own;
        }
        behind = 4 * own + (onLow ? 1 : 0);
    });
    setTwin(4 * first + 2, behind);
    m_top.swap(m_open);
    m_topRing = high.first;
}

bool Triangulation::canFlip(Edge edge) const {
    const Index start = startOf(edge);
    const glm::i64vec2 end = offset(start, startOf(after(edge)));
    const glm::i64vec2 left = offset(start, startOf(before(edge)));
    const glm::i64vec2 right = offset(start, startOf(before(twinOf(edge))));
    return std::abs(left.x - right.x) <= widestEdge && crossOf(right, left) > 0 &&
           crossOf(left - end, right - end) > 0;
}

inline void Triangulation::set(Index triangle, std::array<Index, 3> corners, std::array<Edge, 3> twins) {
    m_triangles[triangle] = {corners, twins, false, true};
    for (const Index corner : corners)
        m_homes[corner] = triangle;
}

/// Afterwards both triangles start at the corner that faced the edge.
void Triangulation::flip(Edge edge) {
    const Edge twin = twinOf(edge);
    const Index own = edge / 4;
    const Index other = twin / 4;
    const Index a = startOf(edge);
    const Index b = startOf(twin);
    const Index c = startOf(before(edge));
    const Index d = startOf(before(twin));
    const Edge cb = twinOf(after(edge));
    const Edge ac = twinOf(before(edge));
    const Edge da = twinOf(after(twin));
    const Edge bd = twinOf(before(twin));
    set(own, {c, a, d}, {ac, da, 4 * other});
    set(other, {c, d, b}, {4 * own + 2, bd, cb});
    setTwin(ac, 4 * own);
    setTwin(da, 4 * own + 1);
    setTwin(bd, 4 * other + 1);
    setTwin(cb, 4 * other + 2);
}

float Triangulation::improve(const std::function<float(Index, Index, Index)>& quality, float enough) {
    m_open.clear();
    for (Index i = 0; i < m_triangles.size(); ++i)
        if (Triangle& triangle = m_triangles[i]; triangle.changed && !triangle.removed) {
            triangle.quality = std::apply(quality, triangle.corners);
            if (triangle.quality < enough)
                m_open.push_back(i);
        }
    float lowest = enough;
    // Each flip raises the lower of two qualities, so this ends.
    while (!m_open.empty()) {
        const Index triangle = m_open.back();
        m_open.pop_back();
        const float own = m_triangles[triangle].quality;
        Edge best = none;
        glm::vec2 flipped(0);
        float gain = 0.01F;
        for (Edge edge = 4 * triangle; edge < 4 * triangle + 3 && own < enough; ++edge) {
            const Edge twin = twinOf(edge);
            if (twin == none || !canFlip(edge))
                continue;
            const Triangle& other = m_triangles[twin / 4];
            const float lower =
                std::min(own, other.changed ? other.quality : std::apply(quality, other.corners));
            const Index near = startOf(before(edge));
            const Index far = startOf(before(twin));
            const float first = quality(near, startOf(edge), far);
            if (!(first - lower > gain))
                continue;
            const float second = quality(near, far, startOf(twin));
            if (second - lower > gain) {
                gain = std::min(first, second) - lower;
                best = edge;
                flipped = {first, second};
            }
        }
        if (best == none) {
            lowest = std::min(lowest, own);
            continue;
        }
        const Index other = twinOf(best) / 4;
        flip(best);
        m_triangles[triangle].quality = flipped.x;
        m_triangles[other].quality = flipped.y;
        m_open.push_back(triangle);
        m_open.push_back(other);
    }
    return lowest;
}

} // namespace meristem::wood
