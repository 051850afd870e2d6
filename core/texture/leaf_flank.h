#pragma once

#include "core/texture/leaf_figure.h"
#include "core/texture/noise.h"

namespace meristem {

/// The margin and the veins on one side of a midrib that runs from the origin to (0, 1), with x outward.
/// `envelope` is the margin before it has lobes or teeth.
LeafFigure drawFlank(const LeafRecipe& leaf, Polyline envelope, Dice& dice);

} // namespace meristem
