#pragma once

// The files in this folder follow J. Weber and J. Penn, "Creation and Rendering of Realistic Trees" (1995).
// Where Arbaro departs from the paper they follow Arbaro, since species are tuned to what it draws.

#include <glm/glm.hpp>

namespace meristem::weber_penn {

/// An upright solid of revolution about a tree's crown.
struct Envelope {
    glm::vec3 foot{0};
    float height = 1;
    /// These three are shares of the height. `width` is the radius at the widest.
    float bare = 0;
    float width = 0.5F;
    float peak = 0.5F;
    float lowerPower = 0.5F;
    float upperPower = 0.5F;

    /// As a share of `width`. `depth` runs from 0 at the top of the crown to 1 at its bottom.
    [[nodiscard]] float radiusAt(float depth) const;
    [[nodiscard]] bool holds(glm::vec3 point) const;
};

/// The paper's shapes in the order of their numbers, then the one that it gives the higher levels.
enum class Outline {
    Conical,
    Spherical,
    Hemispherical,
    Cylindrical,
    TaperedCylindrical,
    Flame,
    InverseConical,
    TendFlame,
    Envelope,
    Receding
};

/// The outline's width at a depth, as Envelope::radiusAt() takes it. It can fall below zero outside the
/// crown.
float widthOf(Outline outline, float depth, const Envelope& envelope);

/// How a stem's radius runs from its base to its tip.
struct Girth {
    float length;
    float radius;
    /// 0 is a cylinder, 1 a cone, 2 a cylinder with a round end, and 3 a string of beads.
    float taper;
    /// How much its foot narrows. One that widens is the mesher's work.
    float pinch;
    float swell;

    [[nodiscard]] float radiusAt(float distance) const;
    /// For the last of samples that are `stride` apart. A round end that they miss is left to the cap.
    [[nodiscard]] float radiusAtEnd(float distance, float stride) const;
    /// How many even steps along the stem would show its beads and its foot.
    [[nodiscard]] float stepsNeeded() const;
};

} // namespace meristem::weber_penn
