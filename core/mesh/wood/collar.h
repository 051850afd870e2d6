#pragma once

#include "core/mesh/wood/junction.h"

namespace meristem::wood {

/// The most rows of a collar, beyond the rings that it replaces.
inline constexpr std::size_t mostCollarRows = 7;

/// Makes the rows of vertices from a footprint up to the limb's first clear ring, which is not among them.
/// Each has one more vertex than that ring has sides. False if they would fold over. Sets the footprint's rim
/// and the limb's floor, and shifts the limb's bark to run on from its parent's.
bool buildCollar(const Hull& parent, Hull& limb, const Exit& exit, Footprint& footprint,
                 Buffer<Vertex>& vertices);

} // namespace meristem::wood
