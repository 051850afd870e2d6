#pragma once

#include "core/growth/spheres/charge_tree.h"

#include <span>

namespace meristem::spheres {

struct PlacedCharge {
    glm::vec3 position;
    /// Above zero it pushes a positive tip away.
    float strength;
    /// It acts most strongly at about this distance.
    float range;
};

/// What acts on every tip. Places are measured from the first sphere.
struct Surroundings {
    float groundLevel = 0;
    float groundCharge = 0;
    /// No sphere sinks into it.
    bool solidGround = false;
    std::vector<PlacedCharge> charges;
    /// Of the planes that tips may be held to.
    glm::vec3 planeNormal{0, 0, 1};
};

/// How one tip answers to them.
struct Agent {
    float charge = 1;
    float repulsion = 1;
    /// In the tip's radii. Repulsion has faded to nothing there.
    float reach = 20;
    float gravity = 0;
    float stiffness = 3;
    /// The share of its slope out of the plane that it loses with each sphere.
    float hold = 0;
};

/// A sphere that is about to bud.
struct Bud {
    glm::vec3 position;
    glm::vec3 heading;
    float radius;
    /// The distance to the next sphere.
    float stride;
    /// A random pull.
    glm::vec3 whim{0};
};

/// The energy of a bud's next sphere, as a function of the direction to it. It has no unit, so a plant grows
/// alike at any size. A sphere's charge is its tip's, times its stride.
class Energy {
public:
    /// Keeps `scratch` in use.
    Energy(const Bud& bud, const Agent& agent, const Surroundings& surroundings, const ChargeTree& tree,
           std::vector<PointCharge>& scratch);

    /// The unit vector with the least energy, among those that the plane and the ground allow.
    [[nodiscard]] glm::vec3 lowest() const;
    /// The way that the energy falls, at a direction.
    [[nodiscard]] glm::vec3 descent(glm::vec3 direction) const;
    /// Flattens a vector towards the plane, as far as the tip is held.
    [[nodiscard]] glm::vec3 held(glm::vec3 vector) const;

private:
    [[nodiscard]] glm::vec3 pushOf(std::span<const PointCharge> charges, glm::vec3 place) const;
    [[nodiscard]] glm::vec3 aboveGround(glm::vec3 direction) const;

    const Bud& m_bud;
    const Agent& m_agent;
    const Surroundings& m_surroundings;
    /// All the forces that hardly change within one stride.
    glm::vec3 m_steady;
    std::span<const PointCharge> m_near;
};

} // namespace meristem::spheres
