#pragma once

// Bud fates after de Reffye et al., "Plant models faithful to botanical structure and development" (1988),
// and competition for light after Palubicki et al., "Self-organizing tree models for image synthesis" (2009).

#include "core/math/curve.h"
#include "core/math/rotation.h"

#include <cstdint>
#include <map>

namespace meristem::buds {

/// The branch order at the right end of a curve over order. The trunk's is 0.
inline constexpr int highestOrder = 5;

/// A value that three curves multiply: over a bud's age, its size and its order.
struct Trait {
    float value = 0;
    Curve byAge = Curve::level(1);
    Curve bySize = Curve::level(1);
    Curve byOrder = Curve::level(1);

    bool operator==(const Trait&) const = default;
};

enum class Arrangement { Spiral, Distichous, Decussate, Whorled };

struct Seed {
    std::uint64_t id = 0;
    glm::quat frame = noTurn;
    glm::vec3 position{0};
    float scale = 1;
    /// The years that it waits.
    int delay = 0;

    bool operator==(const Seed&) const = default;
};

/// Neighbours that are only their shade: a canopy around a clearing, which rises with the tallest plant.
struct Stand {
    float radius = 3;
    /// As a share of that plant's.
    float height = 1;
    /// The degrees of the clearing's edge that it takes up, around `side`.
    float arc = 360;
    glm::vec3 side{1, 0, 0};

    bool operator==(const Stand&) const = default;
};

/// Upright, and without ends.
struct Wall {
    /// From the origin towards it.
    glm::vec3 side{1, 0, 0};
    float distance = 2;
    float height = 10;

    bool operator==(const Wall&) const = default;
};

/// Lengths are measured from a plant's foot, before its scale.
struct Pruning {
    int year = 10;
    /// Zero for once.
    int interval = 0;
    float height = 3;
    float radius = 100;
    /// The trunk is cleared up to here.
    float lift = 0;
    /// The buds that wake below each cut.
    int sprouts = 3;

    bool operator==(const Pruning&) const = default;
};

/// All that decides how plants grow. Their age is not part of it, so a later state extends an earlier one.
struct Model {
    std::vector<Seed> seeds;
    std::uint64_t salt = 0;
    /// The ids that some axes grow by, in place of their own.
    std::map<std::uint64_t, std::uint64_t> reseeded;
    /// No chance stops a seed's own apex.
    bool sureLeader = false;

    /// The right ends of the curves: years since a bud was formed, and metres of wood between it and the
    /// foot.
    float ageSpan = 40;
    float sizeSpan = 20;

    /// Yearly chances, tried in this order.
    Trait death;
    Trait flowering;
    Trait sleep;
    /// The chance of each side bud on a new internode.
    Trait branching{1};
    /// The years for which a side bud can wait to grow.
    int budLife = 3;

    float internode = 0.25F;
    /// The most internodes that a bud grows in a year. Its curves also slow weaker buds.
    Trait shoot{3};
    /// The internodes that a bud's own light pays for under the open sky.
    float vigour = 2;
    /// How far the main axis's share lies above a half. Its age is the plant's, and its size is the fork's.
    Trait control;
    float acrotony = 0;

    /// The area that a bud's leaves cover, in squares of an internode.
    float shade = 1;
    float shedding = 0;
    float phototropism = 0;
    glm::vec3 towardsLight{0, 1, 0};

    Arrangement arrangement = Arrangement::Spiral;
    int whorl = 5;
    float angle = 50;
    float flatness = 0;
    float gravitropism = 0;
    /// The slopes that the weakest and the strongest side shoots seek, in degrees.
    float weakRise = 0;
    float strongRise = 60;
    float crookedness = 0;
    /// Shoots do not descend below this height.
    float floor = 0;

    std::optional<Stand> stand;
    std::optional<Wall> wall;
    std::optional<Pruning> pruning;

    bool operator==(const Model&) const = default;

    /// The side buds at a node that has any.
    [[nodiscard]] int budsPerNode() const {
        return arrangement == Arrangement::Whorled ? whorl : arrangement == Arrangement::Decussate ? 2 : 1;
    }

    /// Where one of them stands around its axis, in degrees.
    [[nodiscard]] float azimuthOf(std::uint32_t node, int member) const {
        const double perMember = 360.0 / budsPerNode();
        const double perNode = arrangement == Arrangement::Spiral || arrangement == Arrangement::Whorled
                                   ? goldenAngle
                                   : perMember / 2;
        return withinOneTurn(90 + node * perNode + member * perMember);
    }
};

} // namespace meristem::buds
