#pragma once

#include "core/mesh/skeleton.h"

namespace meristem {

/// What is to be left of a skeleton.
struct Remains {
    Remains() = default;
    /// All of it.
    explicit Remains(const Skeleton& skeleton)
        : ofStem(skeleton.stems.size(), 1.F), ofOrgan(skeleton.organs.size(), true) {}

    [[nodiscard]] bool holds(Attachment place) const {
        return place.stem == noStem || (ofStem[place.stem] > 0 && place.along <= ofStem[place.stem]);
    }

    /// Also takes away all that grows on what is gone.
    void spread(const Skeleton& skeleton);

    /// How far along each stem now ends. At 0 it is gone.
    std::vector<float> ofStem;
    std::vector<bool> ofOrgan;
};

/// The skeleton with only what remains, and its new ends closed. `remains` must have been spread, and any
/// pieces separated.
Skeleton trimmed(const Skeleton& skeleton, const Remains& remains);

} // namespace meristem
