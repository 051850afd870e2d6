#include "core/editing/holds.h"

#include "core/math/hash.h"
#include "core/mesh/pieces.h"

#include <algorithm>

namespace meristem {

Placement holdAt(const Skeleton& skeleton, Attachment place, float plantScale) {
    if (place.stem == noStem)
        return {noTurn, glm::vec3(0), plantScale};
    const Stem& stem = skeleton.stems[place.stem];
    const StemSample sample = skeleton.sampleAt(stem, place.along);
    return {sample.frame, sample.position, stem.scale};
}

std::vector<PartName> organNames(const Skeleton& skeleton) {
    std::vector<PartName> names;
    if (std::ranges::none_of(skeleton.stems, [](const Stem& stem) { return stem.polyline; }))
        return names;
    std::vector<std::uint32_t> counts(skeleton.stems.size());
    names.reserve(skeleton.organs.size());
    for (const Organ& organ : skeleton.organs) {
        const Stem* stem = organ.parent.stem == noStem ? nullptr : &skeleton.stems[organ.parent.stem];
        names.push_back(PartName{stem && stem->node == skeleton.prototypes[organ.prototype].node
                                     ? hashPair(static_cast<std::uint64_t>(stem->name()),
                                                std::uint64_t{7} << 40 | counts[organ.parent.stem]++)
                                     : organ.id});
    }
    return names;
}

glm::vec3 pivotAmong(const Skeleton& skeleton, std::span<const std::uint32_t> organs, PartName name) {
    glm::dvec3 sum(0);
    for (const std::uint32_t index : organs) {
        const Organ& organ = skeleton.organs[index];
        if (PartName{organ.id} == name)
            return baseOf(skeleton, organ);
        sum += baseOf(skeleton, organ);
    }
    return sum / std::max(static_cast<double>(organs.size()), 1.0);
}

} // namespace meristem
