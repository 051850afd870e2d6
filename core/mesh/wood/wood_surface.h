#pragma once

#include "core/mesh/skeleton.h"

namespace meristem {

/// How one node's stems are welded, shaped and divided. Sizes are shares of a stem's radius, unless they say
/// otherwise.
struct WoodSurface {
    /// Its stems are closed, and grow out of their parents' surface.
    bool weld = false;
    /// In metres. A stem with a smaller radius is inserted.
    float weldFrom = 0;
    float collar = 0.5F;
    /// Without it, each stem keeps its own sides and segments.
    bool adaptive = false;
    float detail = 1;

    float flare = 0;
    float flareHeight = 3;
    int buttresses = 0;
    float buttressDepth = 0;
    bool hasRoots = false;

    float gnarl = 0;
    float displacement = 0;
    int knots = 0;
    /// Covers the splinters of broken stems.
    PaintIndex breakPaint = 0;

    [[nodiscard]] bool hasFoot() const { return flare > 0 || buttresses > 0; }
    [[nodiscard]] bool hasRelief() const { return hasFoot() || gnarl > 0 || displacement > 0 || knots > 0; }
};

/// Null for plain tubes.
inline const WoodSurface* surfaceOf(const Skeleton& skeleton, std::size_t node) {
    return node < skeleton.surfaces.size() ? skeleton.surfaces[node].get() : nullptr;
}

} // namespace meristem
