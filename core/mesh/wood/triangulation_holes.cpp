// Cuts a hole in one walk round its convex hull. The triangles that the walk crosses go, and the room between
// what stays and the hole is filled as in Anglada, "An improved incremental algorithm for constructing
// restricted Delaunay triangulations" (1997).

#include "core/mesh/wood/triangulation.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace meristem::wood {

/// The triangle that holds a point strictly within it, or none.
Triangulation::Index Triangulation::locate(Index point, Index near) const {
    // A bit for each edge that the point is not within.
    const auto edgesBeyond = [&](const Triangle& triangle) {
        // All from one corner, or a point half a turn away could seem to lie on both sides.
        const glm::i64vec2 b = offset(triangle.corners[0], triangle.corners[1]);
        const glm::i64vec2 c = offset(triangle.corners[0], triangle.corners[2]);
        const glm::i64vec2 p = offset(triangle.corners[0], point);
        return (crossOf(b, p) <= 0 ? 1U : 0) | (crossOf(c - b, p - b) <= 0 ? 2U : 0) |
               (crossOf(p, c) <= 0 ? 4U : 0);
    };
    Index triangle = m_homes[near];
    for (int step = 0; step < 64 && triangle != none && !m_triangles[triangle].removed; ++step) {
        const unsigned beyond = edgesBeyond(m_triangles[triangle]);
        if (beyond == 0)
            return triangle;
        const Edge twin = twinOf(4 * triangle + std::countr_zero(beyond));
        triangle = twin == none ? none : twin / 4;
    }
    // Another hole was in the way.
    for (auto i = static_cast<Index>(m_triangles.size()); i-- > 0;)
        if (!m_triangles[i].removed && edgesBeyond(m_triangles[i]) == 0)
            return i;
    return none;
}

/// Graham's scan, over the points from `first` on.
void Triangulation::findCorners(Index first) {
    const auto end = static_cast<Index>(m_points.size());
    auto point = static_cast<Index>(
        std::ranges::min_element(m_points.begin() + first, m_points.end(), {}, &Point::along) -
        m_points.begin());
    m_corners.clear();
    for (Index i = first; i <= end; ++i, point = point + 1 == end ? first : point + 1) {
        while (m_corners.size() > 1 && sideOf(m_corners.end()[-2], m_corners.back(), point) < 0)
            m_corners.pop_back();
        m_corners.push_back(point);
    }
}

/// Returns the edge from `a` to `b`.
inline Triangulation::Edge Triangulation::add(Index a, Index b, Index c) {
    const glm::i64vec2 first = offset(a, b);
    const glm::i64vec2 second = offset(a, c);
    const std::int64_t width =
        std::max(std::abs(first.x - second.x), std::max(std::abs(first.x), std::abs(second.x)));
    m_sound = m_sound && crossOf(first, second) > 0 && width <= widestEdge;
    m_triangles.emplace_back() = {{a, b, c}, {none, none, none}, false, true};
    return 4 * static_cast<Edge>(m_triangles.size() - 1);
}

/// Joins the next part of the filling, which lies between these two edges, to the part before it.
inline void Triangulation::addSpokes(Edge in, Edge out) {
    if (m_firstSpoke == none)
        m_firstSpoke = in;
    join(in, std::exchange(m_lastSpoke, out));
}

/// Fills m_polygon between two of its corners, and returns the edge from the last to the first.
Triangulation::Edge Triangulation::fill(std::size_t first, std::size_t last) {
    const Index from = m_polygon[first].start;
    const Index to = m_polygon[last].start;
    // The corner that sees the two under the widest angle, which has the least cotangent.
    std::size_t apex = first + 1;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = first + 1; i < last && last > first + 2; ++i) {
        const glm::i64vec2 a = offset(m_polygon[i].start, to);
        const glm::i64vec2 b = offset(m_polygon[i].start, from);
        const double cotangent =
            (static_cast<double>(a.x * b.x) + m_aspect * m_aspect * static_cast<double>(a.y * b.y)) /
            static_cast<double>(std::max<std::int64_t>(crossOf(a, b), 1));
        if (cotangent < least && crossOf(a, b) > 0) {
            least = cotangent;
            apex = i;
        }
    }
    const Edge edge = add(from, m_polygon[apex].start, to);
    const auto close = [&](Edge side, std::size_t start, std::size_t end) {
        if (end == start + 1)
            m_polygon[start].made = side;
        else
            join(side, fill(start, end));
    };
    close(edge, first, apex);
    close(edge + 1, apex, last);
    return edge + 2;
}

/// Joins a point to the edges of its triangle from `edge` up to `last`, and returns that.
inline Triangulation::Edge Triangulation::fan(Index centre, Edge edge, Edge last) {
    for (; edge != last; edge = after(edge)) {
        const Edge made = add(centre, startOf(edge), startOf(after(edge)));
        addSpokes(made, made + 2);
        m_border.push_back({startOf(edge), edge, made + 1});
    }
    return edge;
}

/// Walks one side of the hull, and lists in m_polygon what lies to the right of it. `edge` is in the triangle
/// that holds `from`, and starts where the border has got to. Returns the same for `to`, or none.
Triangulation::Edge Triangulation::follow(Index from, Index to, Edge edge) {
    const auto sideAt = [&](Edge own) { return sideOf(from, to, startOf(own)); };
    const auto isPast = [&](Edge own) { return sideOf(startOf(own), startOf(after(own)), to) <= 0; };
    const Edge base = edge / 4 * 4;
    const std::array sides{sideAt(base), sideAt(base + 1), sideAt(base + 2)};
    // The line leaves through the edge that runs from its right to its left.
    Edge exit = base + (sides[1] < 0 && sides[2] >= 0 ? 1 : 0) + (sides[2] < 0 && sides[0] >= 0 ? 2 : 0);
    if (m_firstSpoke == none)
        edge = exit;
    bool leaves = isPast(exit);
    const bool stopsShort = !leaves && edge != exit && sides[before(exit) % 4] < sides[exit % 4];
    edge = fan(from, edge, stopsShort ? before(exit) : exit);
    m_polygon.assign(1, {from, none, none});
    for (std::size_t step = 0; leaves; ++step, leaves = isPast(exit)) {
        if (twinOf(exit) == none || step > m_triangles.size())
            return none;
        exit = edge = after(twinOf(exit));
        if (sideAt(after(edge)) >= 0)
            continue;
        exit = after(edge);
        // The last triangle's edge is left to the fan from `to`.
        if (isPast(exit))
            m_polygon.push_back({startOf(edge), edge, none});
    }
    m_polygon.push_back({startOf(edge), none, none});
    m_polygon.push_back({to, none, none});
    return edge;
}

/// Adds the triangles between the hole and those that will stay. The hull starts within `host`.
[[gnu::flatten]] bool Triangulation::surround(Index host) {
    const auto first = static_cast<Index>(m_homes.size());
    const auto previous = [&](Index point) {
        return (point == first ? static_cast<Index>(m_points.size()) : point) - 1;
    };
    m_sound = true;
    m_firstSpoke = m_lastSpoke = none;
    m_border.clear();
    Edge start = none;
    Edge edge = 4 * host;
    for (std::size_t i = 0; i + 1 < m_corners.size() && m_sound; ++i) {
        const Index from = m_corners[i];
        const Index to = m_corners[i + 1];
        edge = follow(from, to, edge);
        if (edge == none)
            return false;
        for (Edge own = 4 * host; i == 0 && own < 4 * host + 3; ++own)
            start = startOf(own) == m_polygon[1].start ? own : start;
        const Edge rim = fill(0, m_polygon.size() - 1);
        addSpokes(m_polygon[0].made, m_polygon.end()[-2].made);
        for (std::size_t k = 1; k + 2 < m_polygon.size(); ++k)
            m_border.push_back(m_polygon[k]);
        if (previous(to) == from)
            continue;
        // The outline is hollow here.
        m_polygon.assign(1, {to, none, none});
        while (m_polygon.back().start != from)
            m_polygon.push_back({previous(m_polygon.back().start), none, none});
        join(rim, fill(0, m_polygon.size() - 1));
    }
    if (!m_sound || edge / 4 != host)
        return false;
    fan(m_corners[0], edge, start);
    join(m_firstSpoke, m_lastSpoke);
    return m_sound;
}

/// Puts the triangles from `firstNew` on in the place of all within the border, which `host` is one of.
void Triangulation::replace(Index host, Index firstNew) {
    for (const Side& side : m_border) {
        join(side.made, twinOf(side.old));
        setTwin(side.old, none);
    }
    for (Index i = firstNew; i < m_triangles.size(); ++i)
        for (const Index corner : m_triangles[i].corners)
            m_homes[corner] = i;
    m_open.assign(1, host);
    m_triangles[host].removed = true;
    for (std::size_t i = 0; i < m_open.size(); ++i)
        for (const Edge twin : m_triangles[m_open[i]].twins)
            if (twin != none && !std::exchange(m_triangles[twin / 4].removed, true))
                m_open.push_back(twin / 4);
}

bool Triangulation::cutOut(std::span<const Point> outline, Index near, double aspect) {
    const auto first = static_cast<Index>(m_points.size());
    const auto firstNew = static_cast<Index>(m_triangles.size());
    m_aspect = aspect;
    m_points.insert(m_points.end(), outline.begin(), outline.end());
    findCorners(first);
    for (int attempt = 0; attempt < 3; ++attempt) {
        const Index host = locate(m_corners[0], near);
        if (host != none && surround(host)) {
            m_homes.resize(m_points.size());
            replace(host, firstNew);
            return true;
        }
        // A point may have lain right on an edge.
        m_triangles.resize(firstNew);
        for (Point& point : std::span(m_points).subspan(first))
            point = {point.around + 3, point.along + 1};
    }
    m_homes.resize(m_points.size());
    return false;
}

} // namespace meristem::wood
