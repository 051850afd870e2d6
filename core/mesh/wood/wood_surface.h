#pragma once

#include "core/mesh/skeleton.h"

namespace meristem {

/// Around and along each stem in repeats, or with V rising from 0 at the base to 1 at every tip.
enum class FusedMapping { Tiled, BaseToTip };

/// Stems that melt into one surface: the smooth union of a sphere at each of their samples.
struct Fusion {
    /// The width of the fillet where two stems meet, as a share of the thinner one's radius.
    float blend = 0;
    /// From 0, where the spheres are swept along the stem, to 1, where each one shows.
    float beads = 0;
    /// The surface gets coarser to stay within this.
    std::size_t mostTriangles = 0;
    /// It is cut off flat where it stands on the ground.
    bool flatFoot = false;
    FusedMapping mapping = FusedMapping::Tiled;
};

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
    /// With it, only `detail` counts of the above.
    std::optional<Fusion> fusion;

    [[nodiscard]] bool hasFoot() const { return flare > 0 || buttresses > 0; }
    [[nodiscard]] bool hasRelief() const { return hasFoot() || gnarl > 0 || displacement > 0 || knots > 0; }
};

/// Null for plain tubes.
inline const WoodSurface* surfaceOf(const Skeleton& skeleton, std::size_t node) {
    return node < skeleton.surfaces.size() ? skeleton.surfaces[node].get() : nullptr;
}

/// Whether a node's stems are meshed as limbs, and neither as plain tubes nor fused.
inline bool hasLimbs(const Skeleton& skeleton, std::size_t node) {
    const WoodSurface* surface = surfaceOf(skeleton, node);
    return surface && !surface->fusion;
}

} // namespace meristem
