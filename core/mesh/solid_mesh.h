#pragma once

#include "core/mesh/mesh.h"

namespace meristem {

enum class Solid { Box, Sphere, Cone, Cylinder, Disc };

/// It fills a cube of side 1 that stands on the origin. Only a sphere has `segments`, from pole to pole.
Mesh solidMesh(Solid solid, int sides, int segments);

} // namespace meristem
