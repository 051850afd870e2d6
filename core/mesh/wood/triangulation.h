#pragma once

#include "core/base/buffer.h"

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace meristem::wood {

/// A constrained triangulation of bands of a cylinder, after Lawson (1977) and Sloan (1993). Coordinates are
/// integers, so that its tests are exact and the angle wraps by itself. Every step leaves it whole: one that
/// cannot be done says so, and changes only which diagonals there are.
class Triangulation {
public:
    using Index = std::uint32_t;
    /// One side of a triangle: four times its index, plus the corner that the side starts at.
    using Edge = std::uint32_t;
    static constexpr Index none = ~Index{0};

    struct Point {
        /// A whole turn is 2^32.
        std::uint32_t around;
        /// From 0 to 2^29.
        std::int32_t along;
    };

    struct Triangle {
        /// Anticlockwise.
        std::array<Index, 3> corners;
        /// The same edges, seen from the neighbours.
        std::array<Edge, 3> twins;
        /// It and the next one are still the two halves of a quad, if that one is not `changed`.
        bool startsQuad;
        bool changed;
        bool removed;
        /// Set by improve, if it is `changed`.
        float quality;
    };

    /// The points from `first` on, evenly spaced.
    struct Ring {
        Index first;
        std::uint32_t sides;
        std::int32_t along;
    };

    void reset(std::size_t points);
    /// Bands are added from the base up, and before anything else.
    void addBand(Ring low, Ring high);
    /// The caller keeps the move small enough to fold no triangle.
    void move(Index point, Point place) { m_points[point] = place; }

    /// Adds a point, looking for its triangle from the point `near`. `aspect` is the length of a step along
    /// over that of a step around, and no edge is made that is wider than `widest`. False if the point is
    /// left out, though it still takes the next index.
    bool insert(Point place, Index near, double aspect, std::uint32_t widest);
    /// Makes an edge between two inserted points.
    bool connect(Index from, Index to);
    /// Removes what lies within the loop of `count` connected points from `first`. Points from
    /// `firstInserted` on must not lie in it.
    bool cutOut(Index first, Index count, Index firstInserted);

    /// Flips edges of the changed triangles whose `quality` is below `enough`, where that raises it. Returns
    /// a quality that none is left below.
    float improve(const std::function<float(Index, Index, Index)>& quality, float enough);

    [[nodiscard]] std::span<const Triangle> triangles() const { return m_triangles; }

private:
    [[nodiscard]] Index startOf(Edge edge) const { return m_triangles[edge / 4].corners[edge % 4]; }
    [[nodiscard]] Edge twinOf(Edge edge) const { return m_triangles[edge / 4].twins[edge % 4]; }
    [[nodiscard]] glm::i64vec2 offset(Index from, Index to) const;
    /// Above zero if `point` lies to the left of the line.
    [[nodiscard]] std::int64_t sideOf(Index from, Index to, Index point) const;

    template <typename Test>
    [[nodiscard]] Edge findAround(Index point, const Test& test) const;
    [[nodiscard]] Edge findEdge(Index from, Index to) const;
    [[nodiscard]] Index locate(Index point, Index near);
    /// The two triangles at an edge, seen from its start.
    struct Kite;
    [[nodiscard]] Kite kiteAt(Edge edge) const;
    void set(Index triangle, std::array<Index, 3> corners, std::array<Edge, 3> twins);
    void pointBack(Edge from, Edge to);
    void flip(Edge edge);

    std::vector<Point> m_points;
    /// For each point, one of the edges that start at it.
    std::vector<Edge> m_homes;
    Buffer<Triangle> m_triangles;
    /// The edges of the top ring so far, which starts at m_topRing.
    std::vector<Edge> m_top;
    Index m_topRing = none;
    std::vector<Index> m_open;
    std::vector<std::pair<Index, Index>> m_crossing;
};

} // namespace meristem::wood
