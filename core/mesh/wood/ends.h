#pragma once

#include "core/mesh/wood/hull.h"

namespace meristem::wood {

// Each closes a ring whose vertices lie in `mesh` from `first` on.

void closeBase(const Ring& ring, std::uint32_t first, const Stem& stem, Mesh& mesh);
void closeTip(const Ring& ring, std::uint32_t first, Mesh& mesh);
void closeInPoint(const Ring& ring, std::uint32_t first, glm::vec3 point, Mesh& mesh);
/// Tears the ring, and adds the bare wood within it to `splinters`.
void breakOff(const Hull& hull, std::uint32_t first, const Stem& stem, Mesh& mesh, Mesh& splinters);

/// The most triangles that any of them adds for each side.
inline constexpr std::size_t mostEndTriangles = 3;

} // namespace meristem::wood
