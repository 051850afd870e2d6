#pragma once

#include "core/mesh/mesh.h"

#include <span>

namespace meristem::wood {

/// Moves the UVs of rows of a tube until little of its bark is stretched. Each row has its first vertex again
/// at its end, and the last row stays. `perMetre` is the scale to stay near.
void relaxBark(std::span<Vertex> rows, std::size_t sides, float perMetre);

} // namespace meristem::wood
