#pragma once

#include "core/evaluate/component.h"

namespace meristem {

enum class Thickness { Taper, DaVinci };
enum class GrowthHabit { Monopodial, Dichasium, Monochasium };
enum class Arrangement { Spiral, Distichous, Decussate, Whorled };
enum class Crown { Even, Conical, Dome, Round, Flame, Vase };

/// At each socket a Branch grows a *shoot*: one stem or, where it forks or relays, a little tree of stems.
class Branch : public Component {
public:
    Branch();

    Group shapeGroup = group("Shape");
    Key<Number> length = number(2, {.key = "length",
                                    .help = "From base to tip, before its parent scales it.",
                                    .slider = {0.05, 25},
                                    .hard = {0.0001, 10000},
                                    .unit = Unit::Metres});
    Key<Number> radius = number(
        0.04,
        {.key = "radius",
         .help = "The radius that the taper multiplies. A parent that follows da Vinci's rule overrides it.",
         .slider = {0.001, 1.5},
         .hard = {0.0001, 1000},
         .unit = Unit::Metres});
    Key<Curve> taper = curve(
        {{"Straight", Curve::line(1, 0.12)},
         {"Even", Curve::level(1)},
         {"Full", Curve{{{0, 1}, {0.6, 0.75}, {1, 0.12}}}},
         {"Flared", Curve{{{0, 1.5}, {0.05, 1.08}, {0.15, 0.92}, {1, 0.12}}}},
         {"Bottle", Curve{{{0, 0.9}, {0.3, 1.25}, {0.8, 0.45}, {1, 0.25}}}}},
        {.key = "taper", .help = "The radius, from base to tip.", .slider = {0, 1.5}, .hard = {0, 100}});
    Key<Number> curvature =
        number(0, {.key = "curvature",
                   .help = "The whole bend from base to tip. Above zero, away from the parent's tip.",
                   .slider = {-180, 180},
                   .hard = {-3600, 3600},
                   .unit = Unit::Degrees});
    Key<Number> crookedness = number(10, {.key = "crookedness",
                                          .help = "How far it wanders from its course.",
                                          .slider = {0, 60},
                                          .hard = {0, 180},
                                          .unit = Unit::Degrees});
    Key<Number> crooks = number(4, {.key = "crooks",
                                    .help = "How many times it changes its mind along its length.",
                                    .slider = {1, 24},
                                    .hard = {0, 1000}});
    Key<Number> twist =
        number(0, {.key = "twist",
                   .help = "The whole turn about its own axis. With curvature, it makes a helix.",
                   .slider = {-360, 360},
                   .hard = {-36000, 36000},
                   .unit = Unit::Degrees});
    Key<Number> lean = number(0, {.key = "lean",
                                  .help = "Tilts it at its base.",
                                  .slider = {-90, 90},
                                  .hard = {-180, 180},
                                  .unit = Unit::Degrees});
    Key<Number> roll = number(0, {.key = "roll",
                                  .help = "Turns it, with its lean and its children, about its base.",
                                  .slider = {-180, 180},
                                  .hard = {-360, 360},
                                  .unit = Unit::Degrees});
    Key<Number> joints =
        integer(12, {.key = "joints",
                     .help = "The places where it can bend. Unlike the mesh's segments, they shape it.",
                     .slider = {1, 64},
                     .hard = {1, 2000}});

    Group childrenGroup = group("Children");
    Key<Number> children = integer(10, {.key = "children",
                                        .help = "The sockets from base to tip, where 'each' links grow.",
                                        .slider = {0, 120},
                                        .hard = {0, 100000}});
    Key<Arrangement> arrangement = choice(
        Arrangement::Spiral, {"spiral", "distichous", "decussate", "whorled"},
        {.key = "arrangement",
         .help = "In a spiral, in two ranks, in crossing pairs, or in whorls that alternate on the gaps."});
    Key<Number> divergence = number(goldenAngle, {.key = "divergence",
                                                  .help = "The turn from one child to the next.",
                                                  .slider = {0, 180},
                                                  .hard = {-360, 360},
                                                  .unit = Unit::Degrees,
                                                  .step = 0.001,
                                                  .when = is(arrangement, Arrangement::Spiral)});
    Key<Number> whorl = integer(5, {.key = "whorl",
                                    .help = "The children in each whorl.",
                                    .slider = {2, 12},
                                    .hard = {1, 200},
                                    .when = is(arrangement, Arrangement::Whorled)});
    Key<Number> start = number(0.25, {.key = "start",
                                      .help = "Where the first child stands: 0 is the base, 1 the tip.",
                                      .slider = {0, 1},
                                      .hard = {0, 1}});
    Key<Number> end = number(
        0.97, {.key = "end", .help = "Where the last child stands.", .slider = {0, 1}, .hard = {0, 1}});
    Key<Curve> density = curve({{"Even", Curve::level(1)},
                                {"Towards the tip", Curve::line(0.3, 1.7)},
                                {"Towards the base", Curve::line(1.7, 0.3)},
                                {"In the middle", Curve{{{0, 0.3}, {0.5, 1.6}, {1, 0.3}}}}},
                               {.key = "density",
                                .help = "How closely the children stand, from start to end.",
                                .slider = {0, 2},
                                .hard = {0, 100}});
    Key<Number> childAngle = number(
        {50, 8}, {.key = "child_angle",
                  .help = "The angle between each child and this stem. Its curve runs from start to end.",
                  .slider = {0, 150},
                  .hard = {-180, 180},
                  .unit = Unit::Degrees});
    Key<Number> childSize =
        number(1, {.key = "child_size",
                   .help = "Scales each child and all that it carries. Its curve runs from start to end.",
                   .slider = {0, 2},
                   .hard = {0, 100},
                   .unit = Unit::Times});
    Key<Number> childTurn = number({0, 10}, {.key = "child_turn",
                                             .help = "Moves each child around the stem.",
                                             .slider = {-180, 180},
                                             .hard = {-3600, 3600},
                                             .unit = Unit::Degrees});
    Key<Number> scatter =
        number(0, {.key = "scatter",
                   .help = "Slides each child at random, by up to this share of the spacing.",
                   .slider = {0, 1},
                   .hard = {0, 10}});

    Group crownGroup = group("Crown");
    Key<Crown> crown =
        choice(Crown::Even, {"even", "conical", "dome", "round", "flame", "vase"},
               {.key = "crown", .help = "Sizes the children so that together they take this shape."});
    Key<Number> loss = number(
        0,
        {.key = "loss",
         .help = "The share of the children, from the base up, that it has shed. The rest stay as they are.",
         .slider = {0, 1},
         .hard = {0, 1}});
    Key<Number> gaps = number(
        0,
        {.key = "gaps", .help = "The chance that any child is missing.", .slider = {0, 1}, .hard = {0, 1}});

    Group tropismGroup = group("Tropism");
    Key<Number> gravitropism = number(0, {.key = "gravitropism",
                                          .help = "Bends it upward or, below zero, lets it hang.",
                                          .slider = {-4, 4},
                                          .hard = {-50, 50}});
    Key<Curve> gravityAlong = curve({{"Even", Curve::level(1)},
                                     {"At the tip", Curve{{{0, 0}, {0.5, 0.4}, {1, 2}}}},
                                     {"Sag, then rise", Curve{{{0, -1}, {0.45, -0.6}, {1, 2}}}}},
                                    {.key = "gravity_along",
                                     .help = "Multiplies gravitropism, from base to tip.",
                                     .slider = {-2, 2},
                                     .hard = {-100, 100}});
    Key<Number> phototropism = number(0.3, {.key = "phototropism",
                                            .help = "Bends it towards the plant's light.",
                                            .slider = {-2, 4},
                                            .hard = {-50, 50}});
    Key<Number> outward = number(0, {.key = "outward",
                                     .help = "Bends it away from the plant's axis, out of the crown's shade.",
                                     .slider = {-2, 4},
                                     .hard = {-50, 50}});

    Group sagGroup = group("Sag");
    Key<Number> sag = uniform(number(
        0, {.key = "sag",
            .help = "How much it bends under the wood that it carries. Thin, long and level stems bend most.",
            .slider = {0, 3},
            .hard = {0, 1000}}));
    Key<Number> weight =
        uniform(number(0, {.key = "weight",
                           .help = "A load in kilograms on each metre, for its foliage, fruit or snow. It "
                                   "also bends the stems that carry it, if they sag.",
                           .slider = {0, 2},
                           .hard = {0, 10000}}));
    Key<Number> tipLift = uniform(number(0, {.key = "tip_lift",
                                             .help = "How far the outer half turns up again.",
                                             .slider = {0, 90},
                                             .hard = {0, 360},
                                             .unit = Unit::Degrees}));

    Group forkGroup = group("Forks and growth");
    Key<Number> forks = integer(0, {.key = "forks",
                                    .help = "How many times it splits in two on the way to each tip.",
                                    .slider = {0, 5},
                                    .hard = {0, 12}});
    Key<Number> forkStart = number(0.4, {.key = "fork_start",
                                         .help = "Where it first splits: 0 is the base, 1 the tip.",
                                         .slider = {0.02, 0.95},
                                         .hard = {0.01, 0.99}});
    Key<Number> forkAngle = number({45, 10}, {.key = "fork_angle",
                                              .help = "The angle between the two shoots of a fork.",
                                              .slider = {0, 120},
                                              .hard = {0, 180},
                                              .unit = Unit::Degrees});
    Key<Number> forkBalance = number(
        0.6,
        {.key = "fork_balance",
         .help = "The leading shoot's share of the wood. The larger it is, the straighter that shoot runs.",
         .slider = {0.5, 0.95},
         .hard = {0.5, 0.99}});
    Key<GrowthHabit> habit = choice(GrowthHabit::Monopodial, {"monopodial", "dichasium", "monochasium"},
                                    {.key = "growth",
                                     .help = "Monopodial: one apex grows on. Otherwise it ends in a tip, and "
                                             "two side shoots, or one, take over."});
    Key<Number> relays = integer(3, {.key = "relays",
                                     .help = "How many times side shoots take over.",
                                     .slider = {1, 8},
                                     .hard = {0, 40},
                                     .when = is(habit, GrowthHabit::Dichasium, GrowthHabit::Monochasium)});
    Key<Number> relayAngle = number(30, {.key = "relay_angle",
                                         .help = "The angle at which they leave.",
                                         .slider = {0, 90},
                                         .hard = {0, 150},
                                         .unit = Unit::Degrees,
                                         .when = parameters()[relays.index].when});
    Key<Number> relayTurn =
        number(180, {.key = "relay_turn",
                     .help = "The turn from one side shoot to the next: 180° zigzags, 0° coils.",
                     .slider = {0, 180},
                     .hard = {-360, 360},
                     .unit = Unit::Degrees,
                     .when = is(habit, GrowthHabit::Monochasium)});

    Group thicknessGroup = group("Thickness");
    Key<Thickness> thickness = choice(Thickness::Taper, {"taper", "da_vinci"},
                                      {.key = "thickness",
                                       .help = "By da Vinci's rule it hands part of its wood to each child "
                                               "stem, and thins by as much, on top of its taper."});
    Key<Number> exponent = number(
        2, {.key = "exponent",
            .help =
                "The e in d^e = d1^e + d2^e, for that rule and for forks. Higher makes the children thicker.",
            .slider = {1.5, 3.5},
            .hard = {1, 8}});
    Key<bool> withinParent =
        toggle(true, {.key = "within_parent", .help = "Keeps it no thicker than the stem that it grows on."});

    Group sectionGroup = group("Cross-section");
    Key<Curve> section = curve({{"Round", Curve::level(1)},
                                {"Fluted", Curve{{{0, 1.1, 0}, {0.5, 0.88}, {1, 1.1, 0}}}},
                                {"Ridged", Curve{{{0, 1.2}, {0.5, 0.7}, {1, 1.2}}, false}}},
                               {.key = "section",
                                .help = "The radius around the stem, over one rib.",
                                .slider = {0.05, 1.5},
                                .hard = {0.05, 10}});
    Key<Number> ribs = integer(5, {.key = "ribs",
                                   .help = "How many times the section repeats around the stem.",
                                   .slider = {1, 24},
                                   .hard = {1, 128}});
    Key<Number> flatness = number(0, {.key = "flatness",
                                      .help = "Squashes the cross-section towards a ribbon.",
                                      .slider = {0, 0.95},
                                      .hard = {0, 0.99}});

    Group footGroup = group("Foot and roots");
    Key<Number> flare =
        uniform(number(0, {.key = "flare",
                           .help = "How much it widens at its base, as a share of its radius.",
                           .slider = {0, 1.5},
                           .hard = {0, 10}}));
    Key<Number> flareHeight =
        uniform(number(3, {.key = "flare_height",
                           .help = "How far up the flare and the buttresses reach, in radii.",
                           .slider = {1, 10},
                           .hard = {0.5, 100},
                           .unit = Unit::Times}));
    Key<Number> buttresses =
        uniform(integer(0, {.key = "buttresses",
                            .help = "The ridges around its base. Each can run out into a root.",
                            .slider = {0, 10},
                            .hard = {0, 24}}));
    Key<Number> buttressDepth =
        uniform(number(0.45, {.key = "buttress_depth",
                              .help = "How far they stand out, as a share of its radius.",
                              .slider = {0, 2},
                              .hard = {0, 10}}));
    Key<Number> rootLength =
        uniform(number(0, {.key = "root_length",
                           .help = "How far a root runs over the ground from each buttress of a trunk.",
                           .slider = {0, 6},
                           .hard = {0, 1000},
                           .unit = Unit::Metres}));
    Key<Number> rootSize = uniform(number(0.4, {.key = "root_size",
                                                .help = "A root's radius, as a share of the trunk's.",
                                                .slider = {0.1, 0.7},
                                                .hard = {0.01, 1}}));
    Key<Number> rootRise = uniform(number(0.5, {.key = "root_rise",
                                                .help = "How much of each root shows above the ground.",
                                                .slider = {0, 1},
                                                .hard = {0, 5}}));

    Group reliefGroup = group("Relief");
    Key<Number> gnarl = uniform(number(0, {.key = "gnarl",
                                           .help = "Broad lumps and sinews that wind along old wood.",
                                           .slider = {0, 1},
                                           .hard = {0, 2}}));
    Key<Number> displacement =
        uniform(number(0, {.key = "displacement",
                           .help = "Ridges along the grain. They show once the detail is high enough.",
                           .slider = {0, 1},
                           .hard = {0, 2}}));
    Key<Number> knots =
        uniform(integer(0, {.key = "knots",
                            .help = "The swellings on each shoot where lost branches have healed over.",
                            .slider = {0, 16},
                            .hard = {0, 100}}));

    Group damageGroup = group("Dead and broken wood");
    Key<Number> dead = number(0, {.key = "dead",
                                  .help = "The chance that a shoot is dead, with all that it carries, and "
                                          "bears no foliage. A curve can keep that to the lowest ones.",
                                  .slider = {0, 1},
                                  .hard = {0, 1}});
    Key<Number> weathering = uniform(number(0.6, {.key = "weathering",
                                                  .help = "How far dead wood has faded to grey.",
                                                  .slider = {0, 1},
                                                  .hard = {0, 1}}));
    Key<Number> breakage = number(0, {.key = "breakage",
                                      .help = "The chance that a shoot has snapped. Dead shoots snap first.",
                                      .slider = {0, 1},
                                      .hard = {0, 1}});
    Key<Number> breakAt = number({0.35, 0.2}, {.key = "break_at",
                                               .help = "Where it snaps: 0 is the base, 1 the tip.",
                                               .slider = {0.02, 0.95},
                                               .hard = {0.01, 0.99}});
    Key<Number> stubs = uniform(
        integer(0, {.key = "stubs",
                    .help = "The splintered stubs of shed branches on each shoot, below its first fork.",
                    .slider = {0, 24},
                    .hard = {0, 1000}}));
    Key<Number> stubStart =
        uniform(number(0.15, {.key = "stub_start",
                              .help = "Where the stubs start: 0 is the base, 1 the first fork or the tip.",
                              .slider = {0, 1},
                              .hard = {0, 1}}));
    Key<Number> stubEnd = uniform(
        number(0.6, {.key = "stub_end", .help = "Where the stubs end.", .slider = {0, 1}, .hard = {0, 1}}));
    Key<Number> stubSize = uniform(number(0.22, {.key = "stub_size",
                                                 .help = "A stub's radius, as a share of the stem's.",
                                                 .slider = {0.05, 0.6},
                                                 .hard = {0.01, 0.8}}));
    Key<Number> stubLength =
        uniform(number(2, {.key = "stub_length",
                           .help = "How far a stub stands out of its collar, in its own radii.",
                           .slider = {0, 15},
                           .hard = {0, 100},
                           .unit = Unit::Times}));

    Group meshGroup = group("Mesh");
    Key<bool> weld = toggle(
        false, {.key = "weld",
                .help = "Grows it out of its parent as one closed surface. The parent must weld too."});
    Key<Number> weldFrom = uniform(
        number(0.02, {.key = "weld_from",
                      .help = "Stems with a smaller radius are simply inserted, which takes fewer triangles.",
                      .slider = {0, 0.2},
                      .hard = {0, 1000},
                      .unit = Unit::Metres,
                      .when = is(weld, true)}));
    Key<Number> collar = uniform(number(0.5, {.key = "collar",
                                              .help = "How widely it swells into its parent.",
                                              .slider = {0, 1.5},
                                              .hard = {0, 3},
                                              .when = is(weld, true)}));
    Key<bool> adaptive =
        toggle(false, {.key = "adaptive",
                       .help = "Chooses sides and segments by each stem's radius, bends and relief."});
    Key<Number> detail =
        uniform(number(1, {.key = "detail",
                           .help = "Multiplies the Plant's wood detail, for this node alone.",
                           .slider = {0.3, 3},
                           .hard = {0.1, 4},
                           .unit = Unit::Times,
                           .when = is(adaptive, true)}));
    Key<Number> segments = integer(12, {.key = "segments",
                                        .help = "Rings of quads from base to tip. They move nothing.",
                                        .slider = {1, 64},
                                        .hard = {1, 2000},
                                        .when = is(adaptive, false)});
    Key<Number> sides = integer(7, {.key = "sides",
                                    .help = "Quads around the stem. They move nothing.",
                                    .slider = {3, 48},
                                    .hard = {3, 256},
                                    .when = is(adaptive, false)});
    Key<bool> cap = toggle(true, {.key = "cap", .help = "Closes the tip.", .when = is(weld, false)});
    Key<Number> textureSize =
        number(0.6, {.key = "texture_size",
                     .help = "The width of bark that one repeat of the texture should cover.",
                     .slider = {0.05, 3},
                     .hard = {0.001, 1000},
                     .unit = Unit::Metres});
    Key<MaterialRef> surface = material();
    Key<MaterialRef> deadSurface = material(
        {.key = "dead_material", .help = "For dead and broken wood. Without it, the main material is used."});

    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override;
    [[nodiscard]] std::optional<StarterMaterial> starterMaterial() const override;
};

} // namespace meristem
