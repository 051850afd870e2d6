#pragma once

#include "core/growth/weber_penn/forking.h"
#include "core/math/rotation.h"

#include <algorithm>

namespace meristem::weber_penn {

/// How many children a stem bears, and where.
struct Brood {
    double count;
    /// The share of the stem that has none.
    float bare;
    /// How much of the first joint lies within the parent.
    float buried;
    /// Each fork bears as many as the stem that it leaves, where otherwise they share.
    bool multiplies;
    /// From -0.5 to 0.5: how the first fraction is rounded.
    double carry;

    /// Calls `visit(joint's place, children, where along the joint they start)` for every joint.
    template <typename Visit>
    void spreadOver(const Forking& forking, const Visit& visit) const {
        const double perJoint = count / forking.jointsInRow / (1.0 - bare);
        double left = carry;
        for (std::size_t i = 0; i < forking.joints.size(); ++i) {
            const Forking::Joint& joint = forking.joints[i];
            const double start = std::clamp(double{bare} * forking.jointsInRow - joint.index, 0.0, 1.0);
            const double children =
                roundCarrying(perJoint * (1 - start) * (multiplies ? 1 : joint.share), left);
            visit(i, static_cast<std::size_t>(children),
                  std::max(static_cast<float>(start), joint.index == 0 ? buried : 0));
        }
    }
};

/// Deals out the sides of a stem that its children stand on.
class Turning {
public:
    explicit Turning(bool alternates) : m_alternates(alternates) {}

    /// `turn` is the step of a spiral, or how far to either side alternate children stand.
    float next(float turn) {
        m_side = -m_side;
        m_azimuth = withinOneTurn(m_azimuth + turn);
        return m_alternates ? m_side * turn : m_azimuth;
    }

    /// A fork starts on the far side, so that its children do not run into those of the stem that it leaves.
    [[nodiscard]] Turning forFork() const {
        Turning fork(m_alternates);
        fork.m_azimuth = m_azimuth + 180;
        return fork;
    }

private:
    bool m_alternates;
    float m_side = 1;
    float m_azimuth = 0;
};

/// Turns a leaf's face away from the upright through the origin, and then tips it, by a share of the way.
glm::quat facingOutward(const glm::quat& frame, glm::vec3 position, float share);

} // namespace meristem::weber_penn
