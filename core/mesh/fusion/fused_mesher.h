#pragma once

#include "core/mesh/skeleton.h"

#include <stop_token>

namespace meristem {

/// Fills the meshes of those `wanted` groups whose nodes have a Fusion. Each is closed: where the texture has
/// a seam, both sides have the same bits for their positions.
void meshFused(const Skeleton& skeleton, const std::vector<bool>& wanted, std::vector<Mesh>& meshes,
               const std::stop_token& stop);

/// Takes from `triangles` what meshFused is expected to make. If they run out, it gives the node to blame.
std::optional<NodeIndex> payForFused(const Skeleton& skeleton, std::size_t& triangles);

} // namespace meristem
