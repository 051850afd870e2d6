#pragma once

#include "core/mesh/wood/wood_surface.h"

#include <array>

namespace meristem::fusion {

/// Its cells are cubes, and its points have whole coordinates from 0 up.
struct Grid {
    glm::vec3 origin;
    float cell;

    /// In cells. A thinner stem could slip between the points, so it is made this thick.
    static constexpr float leastRadius = 0.95F;
};

/// At the corners of a cube. Bits 0, 1 and 2 of an index say which lie towards +X, +Y and +Z.
using Corners = std::array<float, 8>;

/// Some of a field's joints, in rising order.
using Joints = std::span<const std::uint32_t>;

/// About the distance to the smooth union of some stems: below zero inside. All lengths are in cells.
/// Its value at a point has the same bits for any list of joints that holds those near it.
class Field {
public:
    /// `stems` are in rising order.
    Field(const Skeleton& skeleton, std::span<const std::uint32_t> stems, const Fusion& fusion, float cell);

    [[nodiscard]] const Grid& grid() const { return m_grid; }
    /// The surface lies between 0 and this on every axis.
    [[nodiscard]] float extent() const { return m_extent; }
    [[nodiscard]] std::size_t jointCount() const { return m_joints.size(); }

    /// Those of `among` that count within a ball.
    [[nodiscard]] std::vector<std::uint32_t> within(Joints among, glm::vec3 centre, float radius) const;
    /// False if the ball is sure to lie all inside or all outside.
    [[nodiscard]] bool mayCross(Joints joints, glm::vec3 centre, float radius) const;
    [[nodiscard]] Corners around(Joints joints, glm::vec3 centre, float half) const;

    /// The stem whose own surface is nearest.
    [[nodiscard]] std::uint32_t ownerAt(Joints joints, glm::vec3 point) const;
    /// Where a point lies in a stem's texture.
    [[nodiscard]] glm::vec2 uvOn(std::uint32_t stem, Joints joints, glm::vec3 point) const;
    [[nodiscard]] float repeatsAround(std::uint32_t stem) const { return m_repeats[stem]; }
    [[nodiscard]] FusedMapping mapping() const { return m_fusion.mapping; }

private:
    /// From one sphere of a stem to the next.
    struct Joint {
        glm::vec3 start;
        float radius;
        glm::vec3 axis;
        /// The second radius, less the first.
        float swell;
        float perSquaredLength;
        /// It has no effect further than this from its axis.
        float range;
        std::uint32_t stem;

        [[nodiscard]] float shareAt(glm::vec3 point) const {
            return glm::clamp(glm::dot(point - start, axis) * perSquaredLength, 0.F, 1.F);
        }
        [[nodiscard]] glm::vec3 offsetOf(glm::vec3 point) const { return point - start - axis * shareAt(point); }
        [[nodiscard]] bool reaches(glm::vec3 centre, float ball) const {
            const glm::vec3 offset = offsetOf(centre);
            return glm::dot(offset, offset) <= (range + ball) * (range + ball);
        }
    };

    /// How the texture lies at a joint's two ends.
    struct Wrap {
        std::array<glm::quat, 2> frames;
        glm::vec2 v;
    };

    void addStem(const Skeleton& skeleton, const Stem& stem, float vAtBase);

    Fusion m_fusion;
    Grid m_grid;
    float m_extent;
    /// Nothing lies below it.
    float m_floor = -1e6F;
    std::vector<Joint> m_joints;
    std::vector<Wrap> m_wraps;
    std::vector<float> m_repeats;
};

} // namespace meristem::fusion
