#pragma once

#include "core/components/branch/branch.h"

namespace meristem {

/// The paint of a Branch's dead shoots, which is also what marks them as dead.
PaintIndex deadPaint(const Branch& type, const Settings& settings, NodeIndex node, Skeleton& skeleton);

/// The paint of the bare wood where a Branch's stems have broken.
PaintIndex breakPaint(const Branch& type, NodeIndex node, Skeleton& skeleton);

/// Kills all that grows on dead shoots: stems weather, and organs go.
void spreadDeath(const Branch& type, std::span<const Settings> settings, Skeleton& skeleton);

} // namespace meristem
