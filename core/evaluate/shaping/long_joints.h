#pragma once

#include "core/evaluate/budget.h"
#include "core/mesh/skeleton.h"

namespace meristem {

/// Divides every joint alike, so that what grows on the stem keeps its place. Its samples move to the end.
void divideJoints(Skeleton& skeleton, Stem& stem, int parts);

/// Gives a polyline enough joints to curve under a shaper of this size, if the budget has room for them.
void divideLongJoints(Skeleton& skeleton, Stem& stem, float size, Budget& budget);

} // namespace meristem
