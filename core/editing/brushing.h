#pragma once

#include "core/document/hand_edits.h"
#include "core/evaluate/budget.h"
#include "core/mesh/skeleton.h"

namespace meristem {

struct BrushedStem {
    std::uint32_t stem;
    Brush brush;
    EditId edit;
};

struct Brushed {
    std::vector<std::uint32_t> thinnedOut;
    /// The node whose foliage did not all fit the budget.
    std::optional<NodeIndex> overBudget;
};

/// Adds foliage as copies of what a stem, or its nearest relative, already bears. A flower or a compound leaf
/// is copied, or thinned out, whole.
Brushed brushFoliage(Skeleton& skeleton, std::span<const PartName> organNames,
                     std::span<const BrushedStem> stems, Budget budget);

} // namespace meristem
