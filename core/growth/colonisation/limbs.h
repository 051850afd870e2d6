#pragma once

#include "core/growth/colonisation/tree.h"
#include "core/mesh/skeleton.h"

#include <functional>
#include <stop_token>

namespace meristem::colonisation {

struct Wood {
    /// Of the thickest trunk, when it is fully grown.
    float radius = 0.05F;
    /// Of the pipe model: a stem's radius to this power is the sum of its branches'.
    float exponent = 2;
    /// The distance between samples to aim for.
    float stride = 0.1F;
    /// How far a stem bows, as a share of its length, and at most in metres.
    float bow = 0;
    float widestBow = 0;
    /// The share of the longest way from a root that has grown.
    float grown = 1;
    /// Drops what leads to no point of the last wave.
    bool shed = false;
    /// The id that a stem of this name grows by.
    std::function<std::uint64_t(std::uint64_t)> reseeded;
};

/// A run of joints from a root or a fork to a tip. At each fork it takes the thicker way.
struct Limb {
    std::uint64_t id;
    std::uint32_t root;
    /// Names a limb, which comes before it, or noStem.
    Attachment parent;
    std::uint32_t firstSample;
    std::uint16_t joints;
    float length;
    /// The way out of the shape at its tip.
    glm::vec3 outward;
};

struct Limbs {
    std::vector<Limb> limbs;
    /// Evenly spaced along each limb.
    std::vector<StemSample> samples;
};

/// `frames` are the roots' own.
Limbs limbsOf(Tree tree, std::span<const glm::quat> frames, const Wood& wood, const std::stop_token& stop);

} // namespace meristem::colonisation
