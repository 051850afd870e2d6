#pragma once

// J. Barnes and P. Hut's method: from far enough away, a cell of an octree acts as one charge.

#include "core/base/buffer.h"

#include <glm/glm.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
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
        /// A leaf's newest.
        std::uint32_t bucket = none;
        std::uint32_t count = 0;

        [[nodiscard]] float squaredGapTo(glm::vec3 place) const {
            const glm::vec3 gap = glm::max(glm::abs(place - middle) - half, 0.F);
            return glm::dot(gap, gap);
        }

        /// A bit for each child that may lie within a distance.
        [[nodiscard]] unsigned octantsNear(glm::vec3 place, float distance) const {
            const auto sides = [&](float way, unsigned lower) {
                return (way < distance ? lower : 0) | (-way < distance ? lower ^ 0xffU : 0);
            };
            return sides(place.x - middle.x, 0x55) & sides(place.y - middle.y, 0x33) &
                   sides(place.z - middle.z, 0x0f);
        }
    };

    static constexpr std::uint32_t ballsInBucket = 8;

    /// Only a leaf that is too small to be split has more than one.
    struct Bucket {
        std::array<Ball, ballsInBucket> balls;
        std::uint32_t count;
        std::uint32_t older;

        [[nodiscard]] std::span<const Ball> used() const { return {balls.data(), count}; }
    };

    void widenTo(glm::vec3 place);
    void addChildren(std::uint32_t cell);
    void insert(std::uint32_t cell, const Ball& ball);
    void gatherIn(const Cell& cell, glm::vec3 place, float range, std::vector<PointCharge>& charges) const;

    template <typename Test>
    [[nodiscard]] bool touchesIn(const Cell& cell, glm::vec3 place, float radius, float swell,
                                 const Test& counts) const {
        const auto within = [&](float other) { return swell * swell * (radius + other) * (radius + other); };
        if (cell.count == 0 || cell.squaredGapTo(place) >= within(cell.largest))
            return false;
        for (unsigned left = cell.children == none ? 0
                                                   : cell.octantsNear(place, swell * (radius + cell.largest));
             left != 0; left &= left - 1)
            if (touchesIn(m_cells[cell.children + std::countr_zero(left)], place, radius, swell, counts))
                return true;
        for (std::uint32_t i = cell.bucket; i != none; i = m_buckets[i].older)
            for (const Ball& ball : m_buckets[i].used())
                if (const glm::vec3 way = ball.centre.position - place;
                    glm::dot(way, way) < within(ball.radius) && counts(ball))
                    return true;
        return false;
    }

    float m_grain;
    /// The first is the root.
    Buffer<Cell> m_cells;
    Buffer<Bucket> m_buckets;
    /// One that a split has emptied.
    std::uint32_t m_spare = none;
};

} // namespace meristem::spheres
