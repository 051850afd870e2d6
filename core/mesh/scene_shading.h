#pragma once

#include "core/mesh/scene.h"

namespace meristem {

/// What is baked for one part. An array is empty, or has a value for each instance, or for each vertex of a
/// part that has no instances.
struct PartShading {
    /// The share of the sky's light that arrives, from 0 to 255, and linear.
    Buffer<std::uint8_t> openness;
    /// The normal of the crown as a whole, of unit length.
    Buffer<glm::vec3> outward;
    /// How far normals blend towards `outward`, from 0 to 1.
    float crownBlend = 0;
};

struct SceneShading {
    /// In the order of SceneGeometry::parts.
    std::vector<PartShading> parts;
};

} // namespace meristem
