#pragma once

#include "core/mesh/skeleton.h"

namespace meristem {

/// A conifer's shoot of length 1, heading along Y and facing Z. Angles are in degrees. V rises towards the
/// tips of shoots and of needles, so a material's tip colour shows as new growth.
struct NeedleShoot {
    /// It has no length, and its needles fill a cone.
    bool isTuft = false;
    float width = 0;
    float curl = 0;
    /// The share that is bare.
    float start = 0;
    int sideShoots = 0;
    float sideLength = 0;
    float sideAngle = 0;
    int needles = 1;
    float needleLength = 1;
    /// A share of their length.
    float needleWidth = 0;
    float needleAngle = 0;
    float needleCurl = 0;
    float flatness = 0;
    float disorder = 0;
    /// Along each needle.
    int segments = 1;

    [[nodiscard]] StemSample tip() const;
    [[nodiscard]] Mesh mesh() const;
};

} // namespace meristem
