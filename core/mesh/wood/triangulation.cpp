#include "core/mesh/wood/triangulation.h"

#include "core/mesh/wood/band.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace meristem::wood {
namespace {

/// An edge of half a turn could go round either way.
constexpr std::uint32_t widestEdge = 0x7C000000;

std::int64_t crossOf(glm::i64vec2 a, glm::i64vec2 b) {
    return a.x * b.y - a.y * b.x;
}

using Edge = Triangulation::Edge;

// The next and the previous side of a triangle, from tables of two bits for each side.
Edge after(Edge edge) {
    return (edge & ~3U) | (0b00'10'01U >> 2 * (edge % 4) & 3);
}

Edge before(Edge edge) {
    return (edge & ~3U) | (0b01'00'10U >> 2 * (edge % 4) & 3);
}

} // namespace

struct Triangulation::Kite {
    glm::i64vec2 end;
    glm::i64vec2 left;
    glm::i64vec2 right;

    [[nodiscard]] bool canFlip(std::uint32_t widest) const {
        return std::abs(left.x - right.x) <= std::max<std::int64_t>(widest, std::abs(end.x)) &&
               std::min(crossOf(right, left), crossOf(left - end, right - end)) > 0;
    }

    [[nodiscard]] bool isDelaunay(double aspect) const {
        const auto term = [&](glm::i64vec2 point, glm::i64vec2 a, glm::i64vec2 b) {
            return (static_cast<double>(point.x * point.x) +
                    aspect * aspect * static_cast<double>(point.y * point.y)) *
                   static_cast<double>(crossOf(a, b));
        };
        return term(end, left, right) + term(left, right, end) + term(right, end, left) >= 0;
    }
};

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
            pointBack(below, 4 * own);
            m_homes[point(low, i)] = 4 * own;
        } else {
            m_triangles[own] = {{point(low, i), point(high, k + 1), point(high, k)}, {ahead, none, behind}};
            m_open[k] = 4 * own + 1;
            m_homes[point(high, k)] = 4 * own + 2;
        }
        behind = 4 * own + (onLow ? 1 : 0);
    });
    pointBack(4 * first + 2, behind);
    m_top.swap(m_open);
    m_topRing = high.first;
}

inline glm::i64vec2 Triangulation::offset(Index from, Index to) const {
    return {static_cast<std::int32_t>(m_points[to].around - m_points[from].around),
            m_points[to].along - m_points[from].along};
}

inline std::int64_t Triangulation::sideOf(Index from, Index to, Index point) const {
    return crossOf(offset(from, to), offset(from, point));
}

/// The first of the edges that start at a point to pass a test, or none.
template <typename Test>
Edge Triangulation::findAround(Index point, const Test& test) const {
    const Edge home = m_homes[point];
    if (home == none)
        return none;
    for (Edge edge = home; edge != none;) {
        if (test(edge))
            return edge;
        edge = twinOf(before(edge));
        if (edge == home)
            return none;
    }
    // At a border the way round is blocked, and the rest lies the other way.
    for (Edge twin = twinOf(home); twin != none; twin = twinOf(after(twin)))
        if (test(after(twin)))
            return after(twin);
    return none;
}

Edge Triangulation::findEdge(Index from, Index to) const {
    return findAround(from, [&](Edge edge) { return startOf(after(edge)) == to; });
}

inline Triangulation::Kite Triangulation::kiteAt(Edge edge) const {
    const Index start = startOf(edge);
    const Edge twin = twinOf(edge);
    return {offset(start, startOf(twin)), offset(start, startOf(before(edge))),
            offset(start, startOf(before(twin)))};
}

inline void Triangulation::pointBack(Edge from, Edge to) {
    if (from != none)
        m_triangles[from / 4].twins[from % 4] = to;
}

inline void Triangulation::set(Index triangle, std::array<Index, 3> corners, std::array<Edge, 3> twins) {
    m_triangles[triangle] = {corners, twins, false, true};
    for (Edge side = 0; side < 3; ++side)
        m_homes[corners[side]] = 4 * triangle + side;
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
    pointBack(ac, 4 * own);
    pointBack(da, 4 * own + 1);
    pointBack(bd, 4 * other + 1);
    pointBack(cb, 4 * other + 2);
}

/// The triangle that holds a point strictly within it. A point on an edge is moved off it by a hair.
Triangulation::Index Triangulation::locate(Index point, Index near) {
    Edge entry = m_homes[near];
    for (std::size_t step = 0; step < m_triangles.size() + 16 && entry != none; ++step) {
        const Triangle& triangle = m_triangles[entry / 4];
        const glm::i64vec2 b = offset(triangle.corners[0], triangle.corners[1]);
        const glm::i64vec2 c = offset(triangle.corners[0], triangle.corners[2]);
        const std::array sides{crossOf(b, offset(triangle.corners[0], point)),
                               crossOf(c - b, offset(triangle.corners[1], point)),
                               crossOf(-c, offset(triangle.corners[2], point))};
        if (std::min(sides[0], std::min(sides[1], sides[2])) > 0)
            return entry / 4;
        const unsigned beyond = (sides[0] < 0 ? 1 : 0) | (sides[1] < 0 ? 2 : 0) | (sides[2] < 0 ? 4 : 0);
        // Starting at another edge each time keeps the walk from circling.
        const std::size_t first = step < 8 ? 0 : (step + step / 7) % 3;
        if (beyond == 0)
            m_points[point] = {m_points[point].around + 3, m_points[point].along + 1};
        else
            entry = triangle.twins[(first + std::countr_zero((beyond | beyond << 3) >> first)) % 3];
    }
    return none;
}

[[gnu::flatten]] bool Triangulation::insert(Point place, Index near, double aspect, std::uint32_t widest) {
    const auto point = static_cast<Index>(m_points.size());
    m_points.push_back(place);
    m_homes.push_back(none);
    const Index host = locate(point, near);
    if (host == none)
        return false;
    const Triangle old = m_triangles[host];
    const auto added = static_cast<Index>(m_triangles.size());
    m_triangles.emplace_back();
    m_triangles.emplace_back();
    const std::array<Index, 3> parts{host, added, added + 1};
    m_open.clear();
    for (int i = 0; i < 3; ++i) {
        set(parts[i], {point, old.corners[i], old.corners[(i + 1) % 3]},
            {4 * parts[(i + 2) % 3] + 2, old.twins[i], 4 * parts[(i + 1) % 3]});
        pointBack(old.twins[i], 4 * parts[i] + 1);
        m_open.push_back(parts[i]);
    }
    while (!m_open.empty()) {
        const Edge edge = 4 * m_open.back() + 1;
        const Edge twin = twinOf(edge);
        if (twin != none)
            if (const Kite kite = kiteAt(edge);
                !kite.isDelaunay(aspect) && kite.canFlip(std::min(widest, widestEdge))) {
                flip(edge);
                m_open.push_back(twin / 4);
                continue;
            }
        m_open.pop_back();
    }
    return true;
}

bool Triangulation::connect(Index from, Index to) {
    if (findEdge(from, to) != none)
        return true;
    const Edge fan = findAround(from, [&](Edge edge) {
        return sideOf(from, to, startOf(after(edge))) < 0 && sideOf(from, to, startOf(before(edge))) > 0;
    });
    if (fan == none)
        return false;
    // Each edge that is in the way runs from the right of the line to its left.
    m_crossing.clear();
    for (Edge edge = after(fan);;) {
        const Edge twin = twinOf(edge);
        if (twin == none || m_crossing.size() > m_triangles.size())
            return false;
        m_crossing.emplace_back(startOf(edge), startOf(twin));
        if (startOf(before(twin)) == to)
            break;
        edge = sideOf(from, to, startOf(before(twin))) > 0 ? after(twin) : before(twin);
    }
    const std::size_t mostTries = 16 + 4 * m_crossing.size() * m_crossing.size();
    for (std::size_t i = 0; i < m_crossing.size() && i < mostTries; ++i) {
        const auto [right, left] = m_crossing[i];
        const Edge edge = findEdge(right, left);
        if (edge == none)
            return false;
        const Index near = startOf(before(edge));
        const Index far = startOf(before(twinOf(edge)));
        if (!kiteAt(edge).canFlip(widestEdge)) {
            m_crossing.emplace_back(right, left);
            continue;
        }
        flip(edge);
        const std::int64_t nearSide = sideOf(from, to, near);
        const std::int64_t farSide = sideOf(from, to, far);
        if ((nearSide < 0 && farSide > 0) || (nearSide > 0 && farSide < 0))
            m_crossing.emplace_back(near, far);
    }
    return findEdge(from, to) != none;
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
            if (twin == none || m_triangles[twin / 4].removed || !kiteAt(edge).canFlip(widestEdge))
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
            if (second - lower > gain && findEdge(near, far) == none && findEdge(far, near) == none) {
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

bool Triangulation::cutOut(Index first, Index count, Index firstInserted) {
    const auto isOwn = [&](Index point) { return point - first < count; };
    const auto following = [&](Index point) { return point + 1 == first + count ? first : point + 1; };
    const Edge start = findEdge(first, first + 1);
    if (start == none || m_triangles[start / 4].removed)
        return false;
    m_open.assign(1, start / 4);
    m_triangles[start / 4].removed = true;
    Index rimEdges = 0;
    bool leaks = false;
    for (std::size_t i = 0; i < m_open.size() && !leaks; ++i)
        for (Edge edge = 4 * m_open[i]; edge < 4 * m_open[i] + 3 && !leaks; ++edge) {
            const Edge twin = twinOf(edge);
            const Index point = startOf(edge);
            leaks = twin == none || (point >= firstInserted && !isOwn(point));
            if (!leaks && isOwn(point) && startOf(twin) == following(point))
                ++rimEdges;
            else if (!leaks && !std::exchange(m_triangles[twin / 4].removed, true))
                m_open.push_back(twin / 4);
        }
    if (!leaks && rimEdges == count)
        return true;
    for (const Index triangle : m_open)
        m_triangles[triangle].removed = false;
    return false;
}

} // namespace meristem::wood
