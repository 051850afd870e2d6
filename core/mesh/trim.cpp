#include "core/mesh/trim.h"

#include <cmath>

namespace meristem {
namespace {

/// The whole joints of a polyline that are kept, and the share of the next one.
std::pair<int, float> keptJoints(const Stem& stem, float kept) {
    // A sliver of a joint would have no direction.
    constexpr float least = 0.02F;
    const float place = kept * static_cast<float>(stem.joints);
    const int whole = std::max(static_cast<int>(std::ceil(place - least)) - 1, 0);
    return {whole, glm::clamp(place - static_cast<float>(whole), least, 1.F)};
}

float alongShortened(const Stem& stem, float kept, float along) {
    if (kept >= 1 || !stem.polyline)
        return std::min(along / kept, 1.F);
    const auto [whole, rest] = keptJoints(stem, kept);
    const float place = along * static_cast<float>(stem.joints);
    const float past = std::max(place - static_cast<float>(whole), 0.F);
    return (place - past + std::min(past / rest, 1.F)) / static_cast<float>(whole + 1);
}

void shorten(const Skeleton& skeleton, Stem& stem, float kept, Buffer<StemSample>& samples) {
    const Stem whole = stem;
    stem.capped = true;
    stem.broken = false;
    if (!stem.polyline) {
        const auto share = [&](int count) {
            return static_cast<std::uint16_t>(
                std::max(static_cast<int>(std::ceil(kept * static_cast<float>(count))), 1));
        };
        stem.joints = share(whole.joints);
        stem.segments = share(whole.segments);
        stem.length *= kept;
        for (int i = 0; i <= stem.joints; ++i)
            samples.push_back(
                skeleton.sampleAt(whole, kept * static_cast<float>(i) / static_cast<float>(stem.joints)));
        return;
    }
    const auto [joints, rest] = keptJoints(whole, kept);
    const std::span<const StemSample> own = skeleton.samplesOf(whole).first(joints + 2);
    stem.segments = stem.joints = static_cast<std::uint16_t>(joints + 1);
    samples.insert(samples.end(), own.begin(), own.end() - 1);
    const StemSample& from = own[joints];
    const glm::vec3 way = own.back().position - from.position;
    const float stride = glm::length(way);
    samples.push_back(
        {stride > 0 ? turnedTowards(from.frame, headingOf(from.frame), way / stride, 1) : from.frame,
         from.position + way * rest, glm::mix(from.radius, own.back().radius, rest)});
    stem.length = stride * rest;
    for (int i = 0; i < joints; ++i)
        stem.length += glm::distance(own[i].position, own[i + 1].position);
}

} // namespace

void Remains::spread(const Skeleton& skeleton) {
    for (std::size_t i = 0; i < ofStem.size(); ++i)
        if (!holds(skeleton.stems[i].parent))
            ofStem[i] = 0;
    for (std::size_t i = 0; i < ofOrgan.size(); ++i)
        if (!holds(skeleton.organs[i].parent))
            ofOrgan[i] = false;
}

Skeleton trimmed(const Skeleton& skeleton, const Remains& remains) {
    Skeleton left{.prototypes = skeleton.prototypes,
                  .sections = skeleton.sections,
                  .surfaces = skeleton.surfaces,
                  .paints = skeleton.paints,
                  .clusters = skeleton.clusters};
    left.stems.reserve(skeleton.stems.size());
    left.samples.reserve(skeleton.samples.size());
    left.organs.reserve(skeleton.organs.size());
    std::vector<std::uint32_t> places(skeleton.stems.size(), noStem);
    const auto reattach = [&](Attachment& place) {
        if (place.stem == noStem)
            return;
        if (const float kept = remains.ofStem[place.stem]; kept < 1)
            place.along = alongShortened(skeleton.stems[place.stem], kept, place.along);
        place.stem = places[place.stem];
    };
    std::vector<bool> goesOn(skeleton.stems.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        Stem stem = skeleton.stems[i];
        if (remains.ofStem[i] <= 0)
            continue;
        if (stem.continuesParent)
            goesOn[stem.parent.stem] = true;
        const auto first = static_cast<std::uint32_t>(left.samples.size());
        if (const auto samples = skeleton.samplesOf(stem); remains.ofStem[i] >= 1)
            left.samples.insert(left.samples.end(), samples.begin(), samples.end());
        else
            shorten(skeleton, stem, remains.ofStem[i], left.samples);
        stem.firstSample = first;
        reattach(stem.parent);
        places[i] = static_cast<std::uint32_t>(left.stems.size());
        left.stems.push_back(stem);
    }
    for (std::size_t i = 0; i < places.size(); ++i)
        if (const Attachment end = skeleton.stems[i].parent; places[i] == noStem && end.stem != noStem &&
                                                             end.along >= 1 && !goesOn[end.stem] &&
                                                             places[end.stem] != noStem)
            left.stems[places[end.stem]].capped = true;
    for (std::size_t i = 0; i < skeleton.organs.size(); ++i)
        if (remains.ofOrgan[i])
            reattach(left.organs.emplace_back(skeleton.organs[i]).parent);
        else
            --left.prototypes[skeleton.organs[i].prototype].organs;
    return left;
}

} // namespace meristem
