#pragma once

#include "core/base/ids.h"
#include "core/mesh/mesh.h"

namespace meristem {

/// Where a shaper works at one socket, as it measured that before it acted.
struct ShapedSpace {
    NodeId shaper = NodeId::None;
    /// From the shaper's space, where its size is 1, to the plant's before the overall scale.
    Placement placement;
    /// In the shaper's space.
    Bounds box;
};

} // namespace meristem
