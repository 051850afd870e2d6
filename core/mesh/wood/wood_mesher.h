#pragma once

#include "core/mesh/skeleton.h"

#include <stop_token>

namespace meristem {

/// Fills the meshes of those `wanted` groups whose nodes have a WoodSurface. The meshes of welded stems share
/// the positions and normals of their borders, bit for bit.
void meshWood(const Skeleton& skeleton, const std::vector<bool>& wanted, std::vector<Mesh>& meshes,
              const std::stop_token& stop);

/// If meshWood might make more than `triangles`, the node that it would spend the most on.
std::optional<NodeIndex> woodExceeds(const Skeleton& skeleton, std::size_t triangles,
                                     const std::stop_token& stop);

} // namespace meristem
