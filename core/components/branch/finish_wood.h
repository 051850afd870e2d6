#pragma once

#include "core/evaluate/budget.h"
#include "core/evaluate/settings.h"

#include <stop_token>

namespace meristem {

/// The passes over the grown wood: death, sag, roots and stubs, and each node's WoodSurface. `settings` has
/// an entry for each node. If the wood does not fit the budget, it stays plain and the node to blame is
/// returned.
std::optional<NodeIndex> finishWood(Skeleton& skeleton, std::span<const Settings> settings, Budget& budget,
                                    const std::stop_token& stop);

} // namespace meristem
