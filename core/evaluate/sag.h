#pragma once

#include "core/mesh/skeleton.h"

namespace meristem {

/// How one node's stems yield to their load.
struct Sag {
    /// At 1, a limb gives about as much as it would over years. At 0 it is rigid.
    float give = 0;
    /// In kilograms for each metre of stem, on top of its wood.
    float weight = 0;
    /// How far the end of a level shoot turns up, in degrees.
    float tipLift = 0;
};

/// Bends each stem like a beam under all that it carries. Organs weigh nothing, and move with their wood.
void applySag(Skeleton& skeleton, std::span<const Sag> ofNode);

} // namespace meristem
