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

enum class Side { Inside, Outside, Unknown };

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
    /// Where a whole ball is sure to lie.
    [[nodiscard]] Side sideOf(Joints joints, glm::vec3 centre, float radius) const;

    struct Reading {
        Corners values;
        /// The joint whose own surface is nearest to the first corner.
        std::uint32_t nearest;
    };
    [[nodiscard]] Reading around(Joints joints, glm::vec3 centre, float half) const;

    [[nodiscard]] std::uint32_t stemOf(std::uint32_t joint) const { return m_joints[joint].stem; }
    /// Where a point lies in the texture of a stem, given a joint of that stem near it.
    [[nodiscard]] glm::vec2 uvBy(std::uint32_t joint, glm::vec3 point) const;
    [[nodiscard]] float repeatsAround(std::uint32_t joint) const { return m_repeats[stemOf(joint)]; }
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
        /// How deep it dips between its two spheres, as a share of their radius.
        float neck;
        std::uint32_t stem;

        [[nodiscard]] float shareAt(glm::vec3 point) const {
            return glm::clamp(glm::dot(point - start, axis) * perSquaredLength, 0.F, 1.F);
        }
        [[nodiscard]] glm::vec3 offsetOf(glm::vec3 point) const {
            return point - start - axis * shareAt(point);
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
