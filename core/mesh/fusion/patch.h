#pragma once

#include "core/mesh/fusion/field.h"

#include <stop_token>

namespace meristem::fusion {

/// The cells along each side of a block.
inline constexpr int blockSize = 14;
/// A block needs the joints within this distance of its middle.
inline constexpr float blockRadius = 1.74F * (blockSize / 2.F + 2.5F);

/// The part of the surface that lies in one block, in the plant's space.
struct Patch {
    std::vector<Vertex> vertices;
    /// For each vertex, whether another block may have it too.
    std::vector<bool> shared;
    std::vector<glm::uvec4> quads;
};

/// `corner` is the block's lowest point.
Patch patchOf(const Field& field, Joints joints, glm::ivec3 corner, const std::stop_token& stop);

} // namespace meristem::fusion
