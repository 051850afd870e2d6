#pragma once

#include "core/components/organ.h"

namespace meristem {

enum class CardResolution { Small, Medium, Large, Huge };

/// Stands between a stem and its twigs, and either hands the sockets on or puts pictures of the twigs there.
class CardType : public OrganType {
public:
    CardType()
        : OrganType({.key = "card",
                     .help = "Bakes all that grows on it to textured cards, which stand in for it at a few "
                             "triangles each.",
                     .icon = "image-fill",
                     .title = "Twig card"}) {}

    Group cardGroup = group("Card");
    Key<bool> baked =
        toggle(true, {.key = "baked", .help = "On, it shows cards. Off, the twigs are modelled."});
    Key<Number> size = number(1, {.key = "size",
                                  .help = "Scales the twig, and so its card.",
                                  .slider = {0.2, 3},
                                  .hard = {0.0001, 10000},
                                  .unit = Unit::Times});
    Key<Number> variants =
        uniform(integer(2, {.key = "variants",
                            .help = "How many different twigs are baked. They share one texture.",
                            .slider = {1, 9},
                            .hard = {1, 16},
                            .when = is(baked, true)}));
    Key<Number> planes = uniform(
        integer(2, {.key = "planes",
                    .help = "Two or three cross each other, so that a twig looks full from every side.",
                    .slider = {1, 3},
                    .hard = {1, 3},
                    .when = is(baked, true)}));
    Key<Number> corners = uniform(integer(
        6,
        {.key = "corners",
         .help = "The corners of the outline that it is cut to. More fit tighter, and cost a triangle each.",
         .slider = {4, 12},
         .hard = {4, 32},
         .when = is(baked, true)}));
    Key<Number> dome =
        uniform(number(0.25, {.key = "dome",
                              .help = "Lets the card's edges hang, so that it does not look flat.",
                              .slider = {0, 1},
                              .hard = {-1, 1},
                              .when = is(baked, true)}));
    Key<CardResolution> resolution =
        choice(CardResolution::Medium, {"512", "1024", "2048", "4096"},
               {.key = "resolution", .help = "The side of the texture, in pixels.", .when = is(baked, true)});
    PlacementKeys placement = declarePlacement(0);

    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override;

private:
    [[nodiscard]] Keys keys() const override { return {size, {}, placement}; }
    /// Its models come from the bake, and not from a shape.
    [[nodiscard]] Result<OrganModel> model(const Settings&, const OrganShape&) const override {
        return OrganModel{};
    }
};

const CardType& cardType();

inline bool isCard(const Node& node) {
    return node.type == &cardType();
}
inline bool isBakedCard(const Node& node) {
    return isCard(node) && node[cardType().baked];
}

} // namespace meristem
