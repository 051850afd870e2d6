#include "core/growth/weber_penn/course.h"

#include <cmath>

namespace meristem::weber_penn {
namespace {

/// The angle from straight up.
float declinationOf(const glm::quat& frame) {
    return std::acos(glm::clamp(headingOf(frame).y, -1.F, 1.F)) / radiansPerDegree;
}

/// The random values of one joint.
struct Luck {
    enum Purpose { ForkAngle, ForkTurn, ForkSide, CrookAngle, CrookSide };

    [[nodiscard]] float operator()(Purpose purpose) const {
        return random.signedUnit(hashPair(limb, index << 8 | purpose));
    }

    Random random;
    std::uint64_t limb;
    std::uint64_t index;
};

/// How far a fork swings about the vertical.
float divergence(const Forking::Joint& below, int ordinal, const Bending& bending, float declination,
                 const Luck& luck) {
    if (bending.hasBaseForks && below.index == 0)
        return 360.F * static_cast<float>(ordinal) / static_cast<float>(below.forks + 1) +
               bending.forkVariation * luck(Luck::ForkTurn);
    const float share = (luck(Luck::ForkTurn) + 1) / 2;
    return std::copysign(20 + 0.75F * (30 + std::abs(declination - 90)) * share * share,
                         luck(Luck::ForkSide));
}

glm::quat risen(const glm::quat& frame, float share) {
    const glm::vec3 heading = headingOf(frame);
    const glm::vec3 axis(-heading.z, 0, heading.x);
    const float sine = glm::length(axis);
    if (sine < 1e-6F)
        return frame;
    const SinCos half = halfAngle(share * declinationOf(frame) * sine);
    return glm::quat(half.cos, axis * (half.sin / sine)) * frame;
}

float curveAt(const Bending& bending, int index, int joints) {
    if (bending.curveBack == 0)
        return bending.curve;
    return 2 * (index < (joints + 1) / 2 ? bending.curve : bending.curveBack);
}

StemSample coiled(StemSample sample, float turn, const Sampling& sampling) {
    const SinCos slant = sinCos(sampling.coil);
    const SinCos around = sinCos(360 * turn);
    const float radius = sampling.stride * slant.sin / slant.cos / (2 * std::numbers::pi_v<float>);
    sample.position += sample.frame * glm::vec3(1 - around.cos, 0, around.sin) * radius;
    sample.frame = swung(sample.frame, 180 + 360 * turn, sampling.coil);
    return sample;
}

} // namespace

void traceCourse(const Forking& forking, const Bending& bending, const glm::quat& frame, std::uint64_t id,
                 Random random, std::vector<Step>& steps) {
    const int joints = forking.jointsInRow;
    const float perJoint = 1 / static_cast<float>(joints);
    steps.assign(1, {frame, headingOf(frame), 0});
    for (const Forking::Joint& joint : std::span(forking.joints).subspan(1)) {
        const Forking::Limb& limb = forking.limbs[joint.limb];
        const Luck luck{random, limbId(id, limb), joint.index};
        Step step = steps[joint.previous];
        if (const Forking::Joint& below = forking.joints[joint.previous]; below.forks > 0) {
            const float declination = declinationOf(step.frame);
            const float angle = std::max(
                bending.forkAngle + bending.forkVariation * luck(Luck::ForkAngle) - declination, 0.F);
            // The limb that goes on is not tipped over, but bends back all the same.
            step.recovery -= angle / static_cast<float>(joints - joint.index);
            if (forking.startsFork(joint))
                step.frame = rolled(noTurn, divergence(below, limb.ordinal, bending, declination, luck)) *
                             pitched(step.frame, angle);
        }
        step.frame = pitched(step.frame, curveAt(bending, joint.index, joints) * perJoint + step.recovery);
        if (bending.crookedness > 0)
            step.frame = swung(step.frame, 180 * luck(Luck::CrookSide),
                               bending.crookedness * perJoint * luck(Luck::CrookAngle));
        step.frame = unitFrame(bending.rise == 0 ? step.frame : risen(step.frame, bending.rise * perJoint));
        step.end += headingOf(step.frame);
        steps.push_back(step);
    }
}

float prunedLength(const Forking& forking, std::span<const Step> steps, glm::vec3 base, float length,
                   const Envelope& envelope) {
    const float leastCut = length / 15;
    while (length > 0.001F * envelope.height) {
        const float stride = length / static_cast<float>(forking.jointsInRow);
        const auto outside = std::ranges::find_if(
            steps, [&](const Step& step) { return !envelope.holds(base + step.end * stride); });
        if (outside == steps.end())
            break;
        const float inside = stride * static_cast<float>(forking.joints[outside - steps.begin()].index);
        length = std::min(std::max(inside, length / 2), length - leastCut);
    }
    return std::max(length, 0.F);
}

void sampleCourse(const Forking& forking, std::span<const Step> steps, const Sampling& sampling,
                  std::span<StemSample> samples) {
    const int fine = sampling.samplesPerJoint;
    const auto samplesOf = [&](const Forking::Joint& joint) {
        const std::size_t inLimb = joint.index - forking.limbs[joint.limb].start;
        return samples.subspan(sampling.firstSampleOf(forking, joint.limb) + inLimb * fine, fine + 1);
    };
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Forking::Joint& joint = forking.joints[i];
        const std::span<StemSample> own = samplesOf(joint);
        if (i == 0 || forking.startsFork(joint))
            own[0] = {steps[i].frame,
                      sampling.base + (i == 0 ? glm::vec3(0) : steps[joint.previous].end * sampling.stride)};
        else
            own[0].frame = blendFrames(own[0].frame, steps[i].frame, 0.5F);
        own[fine] = {steps[i].frame, sampling.base + steps[i].end * sampling.stride};
    }
    for (const Forking::Joint& joint : forking.joints) {
        const std::span<StemSample> own = samplesOf(joint);
        const StemSample from = own[0];
        const StemSample to = own[fine];
        const bool isLast = joint.index + 1 == forking.jointsInRow;
        for (int i = 0; i < fine + (isLast ? 1 : 0); ++i) {
            const float t = static_cast<float>(i) / static_cast<float>(fine);
            const float distance = (static_cast<float>(joint.index) + t) * sampling.stride;
            if (i % fine != 0)
                own[i] = between(from, to, t, sampling.stride);
            if (sampling.coil != 0)
                own[i] = coiled(own[i], t, sampling);
            own[i].radius = std::max(
                i == fine ? sampling.girth.radiusAtEnd(distance, sampling.stride / static_cast<float>(fine))
                          : sampling.girth.radiusAt(distance),
                thinnestRadius);
        }
    }
}

} // namespace meristem::weber_penn
