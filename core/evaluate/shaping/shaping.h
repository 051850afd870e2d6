#pragma once

#include "core/evaluate/grow.h"
#include "core/evaluate/shaping/anchors.h"

namespace meristem {

/// Deforms what has grown below each anchor, the innermost first. `settings` holds each node's. `spaces` gets
/// where the shapers worked.
std::vector<Problem> applyShapers(Skeleton& skeleton, Anchors anchors, std::span<const Settings> settings,
                                  Budget& budget, const std::stop_token& stop,
                                  std::vector<ShapedSpace>& spaces);

} // namespace meristem
