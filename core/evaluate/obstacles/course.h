#pragma once

#include "core/evaluate/obstacles/barrier.h"
#include "core/mesh/carriage.h"

namespace meristem {

/// How a stem sets out.
struct Outset {
    /// Empty where its parent has not moved.
    std::optional<Carriage> carriage;
    /// Of its parent, where that now lies.
    std::optional<glm::vec3> parentHeading;
    /// The longest way that its offspring go on past its tip.
    float beyond = 0;
    /// The climbed barrier that its parent has had hold of.
    const Barrier* held = nullptr;
    /// Its parent lies inside a barrier here, or has not been kept out of them.
    bool mayBeBuried = true;
    /// It stops at every barrier, whatever their behaviour.
    bool stiff = false;
};

/// A stem's way among barriers. Shares run from 0 at its base to 1 at its tip.
struct Course {
    /// Empty if it keeps its own. Each joint may be divided, all alike, so that what grows on it keeps its
    /// place.
    std::vector<StemSample> samples;
    /// Before this share, nothing has moved.
    float movedFrom = 2;
    /// The share at which it has to end.
    float kept = 1;
    /// Up to this share it lies inside a barrier that it started in. Above 1 if it never gets out.
    float buriedUntil = 0;
    /// It passes so close that its mesh needs a ring at every sample.
    bool grazes = false;
    const Barrier* held = nullptr;
    float heldFrom = 2;
};

/// Walks along a stem of `grown` in short steps, and turns each only as far as the barriers ask. Its length
/// is kept, and it ends early where there is no way on.
Course steer(const Skeleton& grown, const Stem& stem, const Barriers& barriers, const Outset& outset);

/// A unit vector's part along a surface, made a unit. `otherwise` chooses where it has none.
glm::vec3 alongSurface(glm::vec3 direction, glm::vec3 normal, glm::vec3 otherwise);

} // namespace meristem
