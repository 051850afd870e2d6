#pragma once

// How edits find organs, and what their offsets are measured in.

#include "core/mesh/skeleton.h"

namespace meristem {

/// The frame, the place and the unit of length where something hangs. On the ground, they are the plant's.
Placement holdAt(const Skeleton& skeleton, Attachment place, float plantScale);

/// For each organ. What a turtle draws has no lasting id, and so is counted along its stem. Empty if every
/// organ goes by its id.
std::vector<PartName> organNames(const Skeleton& skeleton);

/// `names` may end before the organs do.
inline PartName organName(const Skeleton& skeleton, std::span<const PartName> names, std::size_t organ) {
    return organ < names.size() ? names[organ] : PartName{skeleton.organs[organ].id};
}

/// Calls `visit` with a cluster, and then with each one around it.
template <typename Visit>
void forEachAround(const Skeleton& skeleton, ClusterIndex cluster, const Visit& visit) {
    for (; cluster != 0; cluster = skeleton.clusters[cluster - 1].outer)
        visit(cluster);
}

/// What organs turn about: the base of the one that has this name and so bears the rest, or else the middle
/// of their bases.
glm::vec3 pivotAmong(const Skeleton& skeleton, std::span<const std::uint32_t> organs, PartName name);

} // namespace meristem
