#pragma once

#include "core/evaluate/budget.h"
#include "core/evaluate/settings.h"

#include <stop_token>

namespace meristem {

/// Spreads death through the grown wood, and lets it sag. `settings` has an entry for each node.
void settleWood(Skeleton& skeleton, std::span<const Settings> settings, const std::stop_token& stop);

/// Adds roots and stubs to the settled wood, and gives each node its WoodSurface. If the wood does not fit
/// the budget, it stays plain and the node to blame is returned.
std::optional<NodeIndex> finishWood(Skeleton& skeleton, std::span<const Settings> settings, Budget& budget,
                                    const std::stop_token& stop);

} // namespace meristem
