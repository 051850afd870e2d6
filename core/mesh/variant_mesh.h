#pragma once

#include "core/mesh/build_geometry.h"

namespace meristem {

/// The mesh with its UVs moved onto the variant, and widened about its midrib to the variant's proportion.
Mesh wearing(Mesh mesh, const TextureVariant& variant);

} // namespace meristem
