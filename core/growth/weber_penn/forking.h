#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace meristem::weber_penn {

/// Where a stem divides, and where its forks divide in turn. It says nothing of angles or sizes.
struct Forking {
    /// The stem itself, which comes first, or a fork. Each runs on to the stem's full length.
    struct Limb {
        /// Stays the same when other forks come and go.
        std::uint64_t slot;
        std::uint32_t parent;
        /// Of all earlier limbs together.
        std::uint32_t jointsBefore;
        /// The index of its first joint.
        std::uint16_t start;
        /// From 1, among the forks that leave one place.
        std::uint16_t ordinal;
    };

    struct Joint {
        /// The one below it. The very first has none.
        std::uint32_t previous;
        std::uint32_t limb;
        /// Counted from the base of the stem.
        std::uint16_t index;
        /// The forks that leave at its end.
        std::uint16_t forks;
        /// Limbs that run side by side share their children out.
        float share;
    };

    int jointsInRow = 0;
    std::vector<Limb> limbs;
    /// A fork's joints come right after the joint that it leaves.
    std::vector<Joint> joints;

    [[nodiscard]] bool startsFork(const Joint& joint) const {
        return joint.limb > 0 && joint.index == limbs[joint.limb].start;
    }
};

struct ForkRule {
    int joints;
    double forksPerJoint;
    /// If not zero, the forks at the end of the first joint.
    int baseForks;
};

/// How the first few hundred stems of a level fork, in order. Fractions of a fork add up from joint to joint
/// and from stem to stem, which soon settles into a cycle, so later stems can be dealt these too. Empty if
/// one stem would have more than `mostJoints`.
std::vector<Forking> forkingsOf(const ForkRule& rule, std::size_t mostJoints);

/// Rounds `amount` with what earlier roundings left over, and leaves the rest in `carry`.
inline double roundCarrying(double amount, double& carry) {
    const double whole = std::trunc(amount + carry + 0.5);
    carry -= whole - amount;
    return whole;
}

} // namespace meristem::weber_penn
