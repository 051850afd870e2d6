#pragma once

#include "core/mesh/skeleton.h"

namespace meristem {

/// A fan palm's blade: folded segments that are joined near the hub and part towards their tips. Angles are
/// in degrees. Each segment takes the whole length of the texture, with its fold on the midrib.
struct PleatedFan {
    /// The middle segment follows its heading.
    StemSample hub;
    int segments = 1;
    float spread = 180;
    /// Raises the rim into a funnel.
    float lift = 0;
    /// The share of a segment's length that is free.
    float split = 0;
    /// How steeply each segment is folded.
    float pleat = 0;
    /// How far the free tips bend backwards.
    float droop = 0;

    /// `hub.radius` is the length of the middle segment.
    void addTo(Mesh& mesh) const;
};

} // namespace meristem
