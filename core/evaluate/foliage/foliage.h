#pragma once

#include "core/evaluate/component.h"
#include "core/evaluate/foliage/season.h"

namespace meristem {

/// How a node's organs answer to the crown, to each other and to the year. Zero switches each number off.
struct FoliageHabit {
    float hang = 0;
    float faceOutward = 0;
    float avoidance = 0;
    float shadeThinning = 0;
    float sizeVariation = 0;
    float colourVariation = 0;
    OrganYear year;
};

/// One generation's organs, posed and at full size, before anything grows on them.
struct Foliage {
    std::span<Organ> organs;
    std::span<Tint> tints;
    /// The mesh of any one of them.
    const Mesh& shape;
};

/// Turns, sizes and tints the organs. Returns what each one's size was multiplied by, which is zero for one
/// that is not there, or nothing if the habit is switched off.
Buffer<float> applyHabit(const FoliageHabit& habit, const Foliage& foliage, const Growth& growth);

} // namespace meristem
