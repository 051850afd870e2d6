#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <limits>
#include <vector>

namespace meristem::colonisation {

inline constexpr std::uint32_t noJoint = std::numeric_limits<std::uint32_t>::max();

/// Three values from -1 to 1.
glm::vec3 signedVector(std::uint64_t luck);

/// The end of one step of growth.
struct Joint {
    std::uint64_t id = 0;
    glm::vec3 position{0};
    /// The way that it grew. For one that ends on the surface, the normal there.
    glm::vec3 heading{0, 1, 0};
    std::uint32_t parent = noJoint;
    /// The length of wood back to the root.
    float path = 0;
    /// How many have grown from it so far.
    std::uint32_t shoots = 0;
    bool onTrunk = false;
    /// Nothing more grows from it.
    bool closed = false;
    /// It has reached one of the last points.
    bool arrived = false;
};

/// The roots come first, in their order, and every joint after its parent.
using Tree = std::vector<Joint>;

/// What passes through each joint.
struct Flow {
    /// The tips that it feeds. Zero if it is shed.
    std::vector<std::uint32_t> tips;
    /// The child that carries its stem on, or noJoint.
    std::vector<std::uint32_t> leader;
};

/// With `shed`, only what has arrived counts as a tip.
Flow flowOf(const Tree& tree, bool shed);

/// Halves each step that is longer than `longest`. New ids need a `salt` that no other call uses.
Tree divided(const Tree& tree, float longest, std::uint64_t salt);

/// Rounds the corners of each stem. Roots and tips stay where they are.
void smooth(Tree& tree, const Flow& flow);

} // namespace meristem::colonisation
