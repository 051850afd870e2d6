#pragma once

#include "core/components/branch/branch.h"

namespace meristem {

/// Adds the surface roots and the stubs that a Branch's settings ask for to one of its stems. They bear
/// nothing and take no wood, so they reshape nothing. False if they do not fit the budget.
bool addOutgrowths(const Branch& type, const Settings& settings, std::uint32_t stem, Skeleton& skeleton,
                   Budget& budget);

} // namespace meristem
