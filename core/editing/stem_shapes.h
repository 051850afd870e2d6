#pragma once

// Each of these reshapes one stem and leaves its base where it is. Saved edits depend on their results.

#include "core/mesh/skeleton.h"

#include <functional>

namespace meristem {

inline std::span<StemSample> samplesToChange(Skeleton& skeleton, const Stem& stem) {
    return {skeleton.samples.data() + stem.firstSample, std::size_t{stem.joints} + 1};
}

/// Of the parent, where a stem that has one grows on it.
inline float parentRadiusOf(const Skeleton& skeleton, const Stem& stem) {
    return skeleton.sampleAt(skeleton.stems[stem.parent.stem], stem.parent.along).radius;
}

/// What a side stem's radius is multiplied by once its parent's has gone from `before` to `now`. It thins
/// only as far as it must to stay within.
inline float thinningToFit(float radius, float before, float now) {
    return std::min(std::max(now / before, 0.9F * now / radius), 1.F);
}

/// Curves the stem between `from` and `along`, without stretching it, so that the latter nears `target`.
/// Its first `rooted` metres stay too, up to half of the way.
void bendStem(Skeleton& skeleton, Stem& stem, float rooted, float from, float along, glm::vec3 target);

/// For a stem that continues its parent, whose first ring must stay flush with that.
void turnFromParent(Skeleton& skeleton, Stem& stem, const glm::quat& turn);

void lengthenStem(Skeleton& skeleton, Stem& stem, float factor);

/// `factorAt` takes a share of its length. Its base stays flush with, or within, its parent.
void thickenStem(Skeleton& skeleton, Stem& stem, const std::function<float(float)>& factorAt);

/// Lays the stem along a course, which takes a share of its length. It gets at least `joints` joints.
void layStem(Skeleton& skeleton, Stem& stem, const std::function<glm::vec3(float)>& course, int joints);

} // namespace meristem
