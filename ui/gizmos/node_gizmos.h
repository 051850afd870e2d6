#pragma once

#include "core/evaluate/shaping/shaped_space.h"
#include "ui/gizmos/handles.h"
#include "ui/viewport/photo_card.h"

#include <set>

namespace meristem {

/// `space` is in the world, with the plant's scale. `selected` holds points of a lattice.
Gizmo shaperGizmo(const Lens& lens, const Node& shaper, const ShapedSpace& space,
                  const std::set<int>& selected);

Gizmo photoGizmo(const Lens& lens, const Node& root, const PhotoCard& card);

Gizmo obstacleGizmo(const Lens& lens, const Document& document, const Node& obstacle);
/// With the plant's scale.
Placement placementInWorld(const Document& document, const Node& obstacle);

} // namespace meristem
