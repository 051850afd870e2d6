#include "core/evaluate/shaping/long_joints.h"

#include <utility>

namespace meristem {
namespace {

constexpr int jointsPerSize = 12;

} // namespace

void divideJoints(Skeleton& skeleton, Stem& stem, int parts) {
    Buffer<StemSample>& samples = skeleton.samples;
    const std::size_t old = std::exchange(stem.firstSample, static_cast<std::uint32_t>(samples.size()));
    samples.push_back(StemSample(samples[old]));
    for (std::size_t joint = 0; joint < stem.joints; ++joint) {
        const StemSample from = samples[old + joint];
        const StemSample to = samples[old + joint + 1];
        const glm::quat frame =
            from.position == to.position
                ? from.frame
                : turnedTowards(from.frame, headingOf(from.frame),
                                glm::normalize(glm::dvec3(to.position - from.position)), 1);
        for (int part = 1; part < parts; ++part) {
            const float t = static_cast<float>(part) / static_cast<float>(parts);
            samples.push_back(stem.polyline ? StemSample{frame, glm::mix(from.position, to.position, t),
                                                         glm::mix(from.radius, to.radius, t)}
                                            : between(from, to, t, stem.stride()));
        }
        samples.push_back(to);
    }
    stem.joints = static_cast<std::uint16_t>(stem.joints * parts);
    stem.segments = std::max(stem.segments, stem.joints);
}

void divideLongJoints(Skeleton& skeleton, Stem& stem, float size, Budget& budget) {
    const float wanted = stem.stride() * jointsPerSize / size;
    const int parts = std::min(static_cast<int>(std::min<float>(wanted + 0.5F, jointsPerSize)),
                               std::numeric_limits<std::uint16_t>::max() / stem.joints);
    if (!stem.polyline || parts < 2)
        return;
    const std::size_t joints = std::size_t{stem.joints} * (parts - 1);
    if (Budget left = budget; left.spend({0, 2 * joints * stem.section.sides, joints}) == 1) {
        budget = left;
        divideJoints(skeleton, stem, parts);
    }
}

} // namespace meristem
