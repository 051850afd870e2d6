#pragma once

#include "core/growth/buds/history.h"

#include <span>

namespace meristem::buds {

/// The pipe model: each internode adds one pipe, which runs down to the foot.
struct Pipes {
    /// Of one pipe.
    float radius = 0.004F;
    float exponent = 2;
    /// The share of a fallen branch's pipes that stays in the wood.
    float memory = 1;
};

/// An age, as the year that is under way and how much of it has passed.
struct Moment {
    explicit Moment(double age)
        : year(static_cast<int>(std::ceil(age))), share(static_cast<float>(age - (year - 1))) {}

    /// Fades from what held at the end of last year to what will at the end of this.
    template <typename Holds>
    [[nodiscard]] float blend(const Holds& holds) const {
        return (holds(year - 1) ? 1 - share : 0) + (holds(year) ? share : 0);
    }

    /// How much of its length an internode has. Those of one shoot grow one after another.
    [[nodiscard]] float grown(const Internode& node) const {
        return node.born < year
                   ? 1
                   : glm::clamp(share * static_cast<float>(node.of) - static_cast<float>(node.place), 0.F,
                                1.F);
    }

    /// From 1 down to 0 over the year in which it falls.
    [[nodiscard]] float standing(const Internode& node) const {
        return node.fell > year ? 1 : node.fell == year ? 1 - share : 0;
    }

    int year;
    float share;
};

/// What stands of a history at one moment.
struct Form {
    /// The base of a limb, or the top of one of its internodes.
    struct Node {
        glm::vec3 position;
        float radius;
        /// The one below it. A base has the one above.
        std::uint32_t internode;
    };

    /// An axis. It comes after the one that it grows on.
    struct Limb {
        std::uint32_t axis;
        std::uint32_t parent;
        /// The parent's internodes below it.
        std::uint32_t fork;
        std::uint32_t firstNode;
        /// There is one more node.
        std::uint32_t internodes;
    };

    Form(const Model& model, const History& history, Moment moment, const Pipes& pipes);

    [[nodiscard]] std::span<const Node> nodesOf(const Limb& limb) const {
        return {&nodes[limb.firstNode], std::size_t{limb.internodes} + 1};
    }

    std::vector<Limb> limbs;
    std::vector<Node> nodes;
    /// For each axis, its place in `limbs`, or none.
    std::vector<std::uint32_t> limbOf;
    /// Those that have grown so far, fallen or not.
    std::size_t internodesGrown = 0;
};

} // namespace meristem::buds
