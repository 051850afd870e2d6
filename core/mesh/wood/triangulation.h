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

/// A triangulation of bands of a cylinder, which holes are cut into. Coordinates are integers, so that its
/// tests are exact and the angle wraps by itself.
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

    /// Cuts a hole with an anticlockwise outline, which lies close to the point `near`. `aspect` is the
    /// length of a step along over that of a step around. If it cannot be done no triangle changes, though
    /// the points still take the next indices.
    bool cutOut(std::span<const Point> outline, Index near, double aspect);

    /// Flips edges of the changed triangles whose `quality` is below `enough`, where that raises it. Returns
    /// a quality that none is left below.
    float improve(const std::function<float(Index, Index, Index)>& quality, float enough);

    [[nodiscard]] std::span<const Triangle> triangles() const { return m_triangles; }

private:
    // The next and the previous side of a triangle, from tables of two bits for each side.
    static Edge after(Edge edge) { return (edge & ~3U) | (0b00'10'01U >> 2 * (edge % 4) & 3); }
    static Edge before(Edge edge) { return (edge & ~3U) | (0b01'00'10U >> 2 * (edge % 4) & 3); }
    static std::int64_t crossOf(glm::i64vec2 a, glm::i64vec2 b) { return a.x * b.y - a.y * b.x; }
    /// An edge of half a turn could go round either way.
    static constexpr std::uint32_t widestEdge = 0x7C000000;

    [[nodiscard]] Index startOf(Edge edge) const { return m_triangles[edge / 4].corners[edge % 4]; }
    [[nodiscard]] Edge twinOf(Edge edge) const { return m_triangles[edge / 4].twins[edge % 4]; }
    void setTwin(Edge of, Edge twin) {
        if (of != none)
            m_triangles[of / 4].twins[of % 4] = twin;
    }
    void join(Edge a, Edge b) {
        setTwin(a, b);
        setTwin(b, a);
    }
    [[nodiscard]] glm::i64vec2 offset(Index from, Index to) const {
        return {static_cast<std::int32_t>(m_points[to].around - m_points[from].around),
                m_points[to].along - m_points[from].along};
    }
    /// Above zero if `point` lies to the left of the line.
    [[nodiscard]] std::int64_t sideOf(Index from, Index to, Index point) const {
        return crossOf(offset(from, to), offset(from, point));
    }

    [[nodiscard]] bool canFlip(Edge edge) const;
    void set(Index triangle, std::array<Index, 3> corners, std::array<Edge, 3> twins);
    void flip(Edge edge);

    // The steps of cutOut.
    [[nodiscard]] Index locate(Index point, Index near) const;
    void findCorners(Index first);
    bool surround(Index host);
    Edge follow(Index from, Index to, Edge edge);
    Edge fan(Index centre, Edge edge, Edge last);
    Edge fill(std::size_t first, std::size_t last);
    Edge add(Index a, Index b, Index c);
    void addSpokes(Edge in, Edge out);
    void replace(Index host, Index firstNew);

    std::vector<Point> m_points;
    /// For each point, one of its triangles.
    std::vector<Index> m_homes;
    Buffer<Triangle> m_triangles;
    /// The edges of the top ring so far, which starts at m_topRing.
    std::vector<Edge> m_top;
    Index m_topRing = none;
    /// The edges or triangles that a step has yet to visit.
    std::vector<std::uint32_t> m_open;

    // The rest describes the hole at hand.
    double m_aspect = 1;
    /// The corners of its convex hull, with the first again at the end.
    std::vector<Index> m_corners;
    /// A side of a polygon that is to be filled.
    struct Side {
        Index start;
        /// The edge that lay there, if any, and the one that does now.
        Edge old;
        Edge made;
    };
    std::vector<Side> m_polygon;
    /// Where the new triangles meet those that stay.
    std::vector<Side> m_border;
    /// The edges between the hole and its border that have no twin yet.
    Edge m_firstSpoke = none;
    Edge m_lastSpoke = none;
    /// No new triangle is turned over or too wide.
    bool m_sound = true;
};

} // namespace meristem::wood
