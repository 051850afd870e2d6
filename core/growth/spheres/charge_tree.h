#pragma once

// J. Barnes and P. Hut's method: from far enough away, a cell of an octree acts as one charge.

#include <glm/glm.hpp>

#include <cstdint>
#include <limits>
#include <vector>

namespace meristem::spheres {

inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

struct PointCharge {
    glm::vec3 position;
    float charge;
};

/// The spheres that have grown so far. Any number of threads may read it between additions.
class ChargeTree {
public:
    struct Ball {
        PointCharge centre;
        float radius;
        std::uint32_t shoot;
    };

    /// No cell gets smaller than `grain`.
    explicit ChargeTree(float grain);

    void add(const Ball& ball);

    /// Lists charges that stand for all the spheres within `range` of a place, finely nearby and coarsely far
    /// away.
    void gather(glm::vec3 place, float range, std::vector<PointCharge>& charges) const;

    /// Whether `counts(ball)` holds for a sphere that this one would touch, were both `swell` times as large.
    template <typename Test>
    [[nodiscard]] bool touches(glm::vec3 place, float radius, float swell, const Test& counts) const {
        return touchesIn(m_cells[0], place, radius, swell, counts);
    }

private:
    struct Cell {
        glm::vec3 middle;
        float half;
        PointCharge sum{};
        /// The sum of the charges without their signs.
        float weight = 0;
        float largest = 0;
        /// The first of eight, or none for a leaf.
        std::uint32_t children = none;
        /// A leaf's balls are a chain.
        std::uint32_t firstBall = none;
        std::uint32_t count = 0;

        [[nodiscard]] float squaredGapTo(glm::vec3 place) const {
            const glm::vec3 gap = glm::max(glm::abs(place - middle) - half, 0.F);
            return glm::dot(gap, gap);
        }
    };

    struct Link {
        Ball ball;
        std::uint32_t next;
    };

    void widenTo(glm::vec3 place);
    void addChildren(std::uint32_t cell);
    void insert(std::uint32_t cell, std::uint32_t link);
    void gatherIn(const Cell& cell, glm::vec3 place, float range, std::vector<PointCharge>& charges) const;

    template <typename Test>
    [[nodiscard]] bool touchesIn(const Cell& cell, glm::vec3 place, float radius, float swell,
                                 const Test& counts) const {
        const auto within = [&](float other) { return swell * swell * (radius + other) * (radius + other); };
        if (cell.count == 0 || cell.squaredGapTo(place) >= within(cell.largest))
            return false;
        for (std::uint32_t i = 0; cell.children != none && i < 8; ++i)
            if (touchesIn(m_cells[cell.children + i], place, radius, swell, counts))
                return true;
        for (std::uint32_t i = cell.firstBall; i != none; i = m_links[i].next) {
            const Ball& ball = m_links[i].ball;
            const glm::vec3 way = ball.centre.position - place;
            if (glm::dot(way, way) < within(ball.radius) && counts(ball))
                return true;
        }
        return false;
    }

    float m_grain;
    /// The first is the root.
    std::vector<Cell> m_cells;
    std::vector<Link> m_links;
};

} // namespace meristem::spheres
