#include "core/mesh/wood/triangulation.h"

#include "core/mesh/wood/band.h"

#include <algorithm>

namespace meristem::wood {
namespace {

/// An edge of half a turn could go round either way.
constexpr std::uint32_t widestEdge = 0x7C000000;

std::int64_t crossOf(glm::i64vec2 a, glm::i64vec2 b) {
    return a.x * b.y - a.y * b.x;
}

} // namespace

void Triangulation::reset(std::size_t points) {
    m_points.resize(points);
    m_homes.assign(points, none);
    m_triangles.clear();
    m_topRing = none;
}

void Triangulation::addBand(Ring low, Ring high) {
    for (const Ring& ring : {low, high})
        for (std::uint32_t i = 0; i < ring.sides; ++i)
            m_points[ring.first + i] = {i * (0xFFFFFFFFU / ring.sides), ring.along};
    const bool restsOnBand = m_topRing == low.first;
    const auto first = static_cast<Index>(m_triangles.size());
    const Index last = first + low.sides + high.sides - 1;
    m_open.resize(high.sides);
    m_triangles.resize(last + std::size_t{1});
    forEachTriangleOfBand(low.sides, high.sides, [&](std::uint32_t i, std::uint32_t k, bool onLow) {
        const Index own = first + i + k;
        const Index before = own == first ? last : own - 1;
        const Index after = own == last ? first : own + 1;
        const auto point = [](const Ring& ring, std::uint32_t corner) {
            return ring.first + (corner == ring.sides ? 0 : corner);
        };
        if (onLow) {
            m_triangles[own] = {{point(low, i), point(low, i + 1), point(high, k)},
                                {restsOnBand ? m_top[i] : none, after, before},
                                low.sides == high.sides};
            if (restsOnBand)
                m_triangles[m_top[i]].neighbours[1] = own;
            m_homes[point(low, i)] = own;
        } else {
            m_triangles[own] = {{point(low, i), point(high, k + 1), point(high, k)}, {after, none, before}};
            m_open[k] = own;
            m_homes[point(high, k)] = own;
        }
    });
    m_top.swap(m_open);
    m_topRing = high.first;
}

inline Triangulation::Edge Triangulation::edgeFrom(Index triangle, Index point) const {
    const std::array<Index, 3>& corners = m_triangles[triangle].corners;
    return {triangle, (corners[1] == point ? 1 : 0) + (corners[2] == point ? 2 : 0)};
}

inline glm::i64vec2 Triangulation::offset(Index from, Index to) const {
    return {static_cast<std::int32_t>(m_points[to].around - m_points[from].around),
            m_points[to].along - m_points[from].along};
}

inline std::int64_t Triangulation::sideOf(Index from, Index to, Index point) const {
    return crossOf(offset(from, to), offset(from, point));
}

/// The first of the edges that start at a point to pass a test.
template <typename Test>
std::optional<Triangulation::Edge> Triangulation::findAround(Index point, const Test& test) const {
    // At a border the way round is blocked, and the rest lies the other way.
    for (const int way : {2, 0}) {
        Index triangle = m_homes[point];
        while (triangle != none) {
            const Edge edge = edgeFrom(triangle, point);
            if (test(edge))
                return edge;
            triangle = across(edge, way);
            if (triangle == m_homes[point])
                return std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<Triangulation::Edge> Triangulation::findEdge(Index from, Index to) const {
    return findAround(from, [&](Edge edge) { return cornerOf(edge, 1) == to; });
}

inline void Triangulation::set(Index triangle, std::array<Index, 3> corners,
                               std::array<Index, 3> neighbours) {
    m_triangles[triangle] = {corners, neighbours, false, true};
    for (const Index corner : corners)
        m_homes[corner] = triangle;
}

/// Afterwards both triangles start at the corner that faced the edge.
void Triangulation::flip(Edge edge) {
    const Edge twin = twinOf(edge);
    const Index a = cornerOf(edge, 0);
    const Index b = cornerOf(edge, 1);
    const Index c = cornerOf(edge, 2);
    const Index d = cornerOf(twin, 2);
    const Index bc = across(edge, 1);
    const Index ca = across(edge, 2);
    const Index ad = across(twin, 1);
    const Index db = across(twin, 2);
    if (ad != none)
        m_triangles[ad].neighbours[edgeFrom(ad, d).side] = edge.triangle;
    if (bc != none)
        m_triangles[bc].neighbours[edgeFrom(bc, c).side] = twin.triangle;
    set(edge.triangle, {c, a, d}, {ca, ad, twin.triangle});
    set(twin.triangle, {c, d, b}, {edge.triangle, db, bc});
}

bool Triangulation::canFlip(Edge edge, std::uint32_t widest) const {
    const Index a = cornerOf(edge, 0);
    const glm::i64vec2 b = offset(a, cornerOf(edge, 1));
    const glm::i64vec2 c = offset(a, cornerOf(edge, 2));
    const glm::i64vec2 d = offset(a, cornerOf(twinOf(edge), 2));
    return std::abs(c.x - d.x) <= std::max<std::int64_t>(widest, std::abs(b.x)) && crossOf(d, c) > 0 &&
           crossOf(c - b, d - b) > 0;
}

bool Triangulation::isDelaunay(Edge edge, double aspect) const {
    const auto lifted = [&](Index point) {
        const glm::dvec2 place = glm::dvec2(offset(cornerOf(edge, 0), point)) * glm::dvec2(1, aspect);
        return glm::dvec3(place, glm::dot(place, place));
    };
    return glm::dot(glm::cross(lifted(cornerOf(edge, 1)), lifted(cornerOf(edge, 2))),
                    lifted(cornerOf(twinOf(edge), 2))) >= 0;
}

/// The triangle that holds a point strictly within it. A point on an edge is moved off it by a hair.
Triangulation::Index Triangulation::locate(Index point, Index near) {
    Index triangle = m_homes[near];
    for (std::size_t step = 0; step < m_triangles.size() + 16 && triangle != none; ++step) {
        Index next = triangle;
        bool onEdge = false;
        // Starting at another edge each time keeps the walk from circling.
        for (int i = 0; i < 3 && next == triangle; ++i) {
            const Edge edge{triangle, wrapped[(step < 8 ? 0 : (step + step / 7) % 3) + i]};
            const std::int64_t side = sideOf(cornerOf(edge, 0), cornerOf(edge, 1), point);
            onEdge = onEdge || side == 0;
            if (side < 0)
                next = across(edge);
        }
        if (next == triangle && !onEdge)
            return triangle;
        if (next == triangle)
            m_points[point] = {m_points[point].around + 3, m_points[point].along + 1};
        triangle = next;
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
    m_triangles.push_back(old);
    m_triangles.push_back(old);
    const std::array<Index, 3> parts{host, added, added + 1};
    for (int i = 0; i < 3; ++i) {
        const Index end = old.corners[(i + 1) % 3];
        set(parts[i], {point, old.corners[i], end},
            {parts[(i + 2) % 3], old.neighbours[i], parts[(i + 1) % 3]});
        if (const Index outer = old.neighbours[i]; outer != none)
            m_triangles[outer].neighbours[edgeFrom(outer, end).side] = parts[i];
    }
    m_open.assign(parts.begin(), parts.end());
    while (!m_open.empty()) {
        const Edge edge{m_open.back(), 1};
        const Index outer = across(edge);
        if (outer != none && !isDelaunay(edge, aspect) && canFlip(edge, std::min(widest, widestEdge))) {
            flip(edge);
            m_open.push_back(outer);
        } else {
            m_open.pop_back();
        }
    }
    return true;
}

bool Triangulation::connect(Index from, Index to) {
    if (findEdge(from, to))
        return true;
    const auto fan = findAround(from, [&](Edge edge) {
        return sideOf(from, to, cornerOf(edge, 1)) < 0 && sideOf(from, to, cornerOf(edge, 2)) > 0;
    });
    if (!fan)
        return false;
    // Each edge that is in the way runs from the right of the line to its left.
    m_crossing.clear();
    for (Edge edge{fan->triangle, (fan->side + 1) % 3};;) {
        if (across(edge) == none || m_crossing.size() > m_triangles.size())
            return false;
        m_crossing.emplace_back(cornerOf(edge, 0), cornerOf(edge, 1));
        const Edge twin = twinOf(edge);
        if (cornerOf(twin, 2) == to)
            break;
        edge = {twin.triangle, (twin.side + (sideOf(from, to, cornerOf(twin, 2)) > 0 ? 1 : 2)) % 3};
    }
    const std::size_t mostTries = 16 + 4 * m_crossing.size() * m_crossing.size();
    for (std::size_t i = 0; i < m_crossing.size() && i < mostTries; ++i) {
        const auto [right, left] = m_crossing[i];
        const std::optional<Edge> edge = findEdge(right, left);
        if (!edge)
            return false;
        const Index near = cornerOf(*edge, 2);
        const Index far = cornerOf(twinOf(*edge), 2);
        if (!canFlip(*edge, widestEdge)) {
            m_crossing.emplace_back(right, left);
            continue;
        }
        flip(*edge);
        const std::int64_t nearSide = sideOf(from, to, near);
        const std::int64_t farSide = sideOf(from, to, far);
        if ((nearSide < 0 && farSide > 0) || (nearSide > 0 && farSide < 0))
            m_crossing.emplace_back(near, far);
    }
    return findEdge(from, to).has_value();
}

float Triangulation::improve(const std::function<float(Index, Index, Index)>& quality, float enough) {
    m_open.clear();
    for (Index i = 0; i < m_triangles.size(); ++i)
        if (m_triangles[i].changed && !m_triangles[i].removed)
            m_open.push_back(i);
    float lowest = enough;
    // Each flip raises the lower of two qualities, so this ends.
    while (!m_open.empty()) {
        const Index triangle = m_open.back();
        m_open.pop_back();
        const float own = std::apply(quality, m_triangles[triangle].corners);
        std::optional<Edge> best;
        float gain = 0.01F;
        for (int side = 0; side < 3 && own < enough; ++side) {
            const Edge edge{triangle, side};
            if (across(edge) == none || m_triangles[across(edge)].removed || !canFlip(edge, widestEdge))
                continue;
            const Index facing = cornerOf(twinOf(edge), 2);
            const float rise = std::min(quality(cornerOf(edge, 2), cornerOf(edge, 0), facing),
                                        quality(cornerOf(edge, 2), facing, cornerOf(edge, 1))) -
                               std::min(own, std::apply(quality, m_triangles[across(edge)].corners));
            if (rise > gain && !findEdge(cornerOf(edge, 2), facing) && !findEdge(facing, cornerOf(edge, 2))) {
                gain = rise;
                best = edge;
            }
        }
        if (best) {
            m_open.insert(m_open.end(), {triangle, across(*best)});
            flip(*best);
        } else {
            lowest = std::min(lowest, own);
        }
    }
    return lowest;
}

bool Triangulation::cutOut(Index first, Index count, Index firstInserted) {
    const auto isOwn = [&](Index point) { return point - first < count; };
    const auto following = [&](Index point) { return first + (point - first + 1) % count; };
    const auto isRim = [&](Edge edge) {
        return isOwn(cornerOf(edge, 0)) && cornerOf(edge, 1) == following(cornerOf(edge, 0));
    };
    const std::optional<Edge> start = findEdge(first, first + 1);
    if (!start)
        return false;
    m_open.assign(1, start->triangle);
    m_inside.resize(m_triangles.size());
    m_inside[start->triangle] = true;
    Index rimEdges = 0;
    bool leaks = false;
    for (std::size_t i = 0; i < m_open.size() && !leaks; ++i)
        for (int side = 0; side < 3 && !leaks; ++side) {
            const Edge edge{m_open[i], side};
            const Index next = across(edge);
            leaks = next == none || (cornerOf(edge, 0) >= firstInserted && !isOwn(cornerOf(edge, 0)));
            if (isRim(edge)) {
                ++rimEdges;
            } else if (!leaks && !m_inside[next]) {
                m_inside[next] = true;
                m_open.push_back(next);
            }
        }
    const bool isClosed = !leaks && rimEdges == count;
    for (const Index triangle : m_open) {
        m_inside[triangle] = false;
        m_triangles[triangle].removed = m_triangles[triangle].removed || isClosed;
    }
    return isClosed;
}

} // namespace meristem::wood
