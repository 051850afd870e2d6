#pragma once

#include "core/mesh/skeleton.h"

namespace meristem {

/// A rigid motion that takes what hung at one place to another.
struct Carriage {
    Carriage() = default;

    Carriage(const StemSample& before, const StemSample& after)
        : turn(unitFrame(after.frame * glm::conjugate(before.frame))), from(before.position),
          to(after.position) {}

    /// From a place on stiff wood to that place on the bent wood. Only the samples of `stiff` are read.
    Carriage(const Skeleton& stiff, const Skeleton& bent, Attachment place)
        : Carriage(stiff.sampleAt(bent.stems[place.stem], place.along),
                   bent.sampleAt(bent.stems[place.stem], place.along)) {}

    [[nodiscard]] glm::vec3 operator()(glm::vec3 point) const { return to + turn * (point - from); }
    [[nodiscard]] StemSample operator()(const StemSample& sample) const {
        return {turn * sample.frame, (*this)(sample.position), sample.radius};
    }
    [[nodiscard]] Placement operator()(const Placement& placement) const {
        return {turn * placement.rotation, (*this)(placement.position), placement.scale};
    }

    /// This motion, and then the next.
    [[nodiscard]] Carriage then(const Carriage& next) const {
        Carriage both = *this;
        both.turn = unitFrame(next.turn * turn);
        both.to = next(to);
        return both;
    }

    glm::quat turn = noTurn;
    glm::vec3 from{0};
    glm::vec3 to{0};
};

} // namespace meristem
