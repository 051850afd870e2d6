#pragma once

// Growth by the aggregation of spheres, after Richling. At each step the sphere at every tip buds the next
// and dies. Some dead spheres revive, as the tips of new shoots.

#include "core/growth/spheres/energy.h"

#include <glm/gtc/quaternion.hpp>

#include <stop_token>

namespace meristem::spheres {

/// What a rule knows of a sphere.
struct Place {
    std::uint64_t shoot;
    std::uint64_t sphere;
    /// On its shoot, from 0.
    std::uint32_t index;
    std::uint32_t step;
    /// 0 on the first shoot, 1 on its branches, and so on.
    std::uint32_t order;
    /// How far the radius has shrunk, in even ratios: 0 is the first sphere's, and 1 the smallest.
    float progress;
    float radius;
    glm::vec3 position;
};

struct Budding {
    Agent agent;
    /// The stride, in radii.
    float shift = 1;
    /// The share of the radius that the next sphere lacks.
    float shrink = 0;
    /// The share of the spheres that revive.
    float branching = 0;
    /// From 0, for even gaps between those, to 1.
    float irregularity = 0;
    float wander = 0;
    /// A tip stops at a sphere ahead that it would touch, were both this many times as large.
    float spacing = 0;
};

/// Angles are in degrees.
struct Revival {
    /// The steps that the sphere lies dead.
    std::uint32_t delay = 0;
    /// The branch's radius, as a share of the sphere's.
    float size = 1;
    float angle = 45;
    /// Around the shoot, from the branch before.
    float divergence = 0;
    /// The share of its radius that the shoot loses past the branch, and how far it turns away.
    float forkShrink = 0;
    float forkBend = 0;
};

/// Called from several threads.
class Rules {
public:
    virtual ~Rules() = default;
    [[nodiscard]] virtual Budding budding(const Place& place) const = 0;
    /// The place names the branch as its sphere.
    [[nodiscard]] virtual Revival revival(const Place& place) const = 0;
    /// The id that a branch of this name grows by.
    [[nodiscard]] virtual std::uint64_t idOf(std::uint64_t name) const { return name; }
};

struct Seed {
    std::uint64_t id = 0;
    std::uint64_t salt = 0;
    glm::quat frame{1, 0, 0, 0};
    float radius = 1;
    /// A tip ends at this radius.
    float smallest = 0.1F;
    /// With a fraction, the last spheres have come only that far out of their parents.
    float steps = 0;
    std::size_t mostSpheres = 0;
    Surroundings surroundings;
};

struct Sphere {
    glm::vec3 position;
    float radius;
};

struct Shoot {
    std::uint64_t id;
    /// An earlier shoot, or none.
    std::uint32_t parent;
    /// Which of the parent's spheres revived.
    std::uint32_t origin;
    std::uint32_t order;
    /// At least two. The first lies where the revived one does.
    std::vector<Sphere> spheres;
    /// How far the last one has come out, from 0 to 1.
    float lastShare = 1;
};

/// More steps only add spheres. The result is unusable once `stop` is requested.
std::vector<Shoot> aggregate(const Seed& seed, const Rules& rules, const std::stop_token& stop = {});

} // namespace meristem::spheres
