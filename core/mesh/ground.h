#pragma once

#include "core/mesh/mesh.h"

namespace meristem {

/// Whether what lies below the ground is only roots and feet, which pictures bury, and not a plant that hangs
/// there.
inline bool isRootedInGround(const Bounds& bounds) {
    return bounds.min.y >= -0.15F * bounds.size().y && bounds.max.y > 1e-3F * glm::length(bounds.size());
}

} // namespace meristem
