#pragma once

#include "core/growth/weber_penn/forking.h"
#include "core/growth/weber_penn/outline.h"
#include "core/math/hash.h"
#include "core/mesh/skeleton.h"

namespace meristem::weber_penn {

/// Angles are in degrees, and those of bends are for the whole stem.
struct Bending {
    float curve;
    /// If not zero, it takes the second half of the stem, and `curve` the first.
    float curveBack;
    float crookedness;
    /// At 1, a level stem ends about upright.
    float rise;
    float forkAngle;
    float forkVariation;
    /// The first forks spread evenly around the stem.
    bool hasBaseForks;
};

/// One straight joint. Its place is measured from the stem's base in joints, since no angle depends on size.
struct Step {
    glm::quat frame;
    glm::vec3 end;
    /// The bend at each joint that makes up for the forks below.
    float recovery;
};

inline std::uint64_t limbId(std::uint64_t stem, const Forking::Limb& limb) {
    return limb.start == 0 ? stem : hashPair(stem, limb.slot);
}

/// Fills `steps` with one for each of Forking::joints.
void traceCourse(const Forking& forking, const Bending& bending, const glm::quat& frame, std::uint64_t id,
                 Random random, std::vector<Step>& steps);

/// Cuts a stem back, bit by bit, until all its joints end within the envelope. Zero if nothing is left.
float prunedLength(const Forking& forking, std::span<const Step> steps, glm::vec3 base, float length,
                   const Envelope& envelope);

/// How a course becomes samples.
struct Sampling {
    glm::vec3 base;
    float stride;
    int samplesPerJoint;
    /// The slant of a helix that winds once about each joint, in degrees.
    float coil;
    Girth girth;

    [[nodiscard]] std::size_t firstSampleOf(const Forking& forking, std::size_t limb) const {
        return std::size_t{forking.limbs[limb].jointsBefore} * samplesPerJoint + limb;
    }
};

/// Writes smooth curves through the ends of the joints, limb after limb.
void sampleCourse(const Forking& forking, std::span<const Step> steps, const Sampling& sampling,
                  std::span<StemSample> samples);

} // namespace meristem::weber_penn
