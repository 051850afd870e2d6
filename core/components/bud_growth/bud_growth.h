#pragma once

#include "core/components/starter.h"
#include "core/growth/buds/model.h"
#include "core/mesh/wood/wood_surface.h"

namespace meristem {

/// Grows a whole woody plant at each socket, year by year. All the plants of a generation share one light.
class BudGrowth : public Component {
public:
    static constexpr std::string_view leafSymbol = "leaves";
    static constexpr std::string_view flowerSymbol = "flowers";

    struct TraitKeys {
        Key<Number> value;
        Key<Curve> byAge;
        Key<Curve> bySize;
        Key<Curve> byOrder;
    };

    BudGrowth();

    Group growthGroup = group("Growth");
    Key<Number> age =
        plain("age", 22, {0, 80}, {0, 500}, "In years. A fraction grows part of the next year.");
    Key<Number> delay =
        integer(0, {.key = "delay",
                    .help = "The years that a plant waits. A spread gives a stand mixed ages.",
                    .slider = {0, 40},
                    .hard = {0, 500}});
    Key<Number> internode = plain("internode", 0.2, {0.02, 0.6}, {0.001, 100},
                                  "From one bud to the next on a strong shoot.", Unit::Metres);
    Key<Number> vigour = plain("vigour", 3.5, {1, 8}, {0, 100},
                               "The internodes that a bud in full light can pay for. Below one, it waits.");
    Key<Number> ageSpan = plain("age_span", 40, {5, 100}, {1, 1000},
                                "The age, in years, at the right end of the curves by age.");
    Key<Number> sizeSpan =
        plain("size_span", 10, {1, 40}, {0.01, 10000},
              "The length of wood from the foot at the right end of the curves by size.", Unit::Metres);
    TraitKeys shoot =
        trait(plain("shoot", 3, {1, 8}, {1, 24}, "The most internodes that a bud grows in a year."),
              {.bySize = Curve{{{0, 1}, {0.4, 0.85}, {1, 0.25}}},
               .byOrder = Curve{{{0, 1}, {0.2, 0.85}, {1, 0.75}}}});

    Group lightGroup = group("Light");
    Key<Number> shade = plain("shade", 1.2, {0, 6}, {0, 100},
                              "How much shade each bud's leaves cast. More makes a sparser crown.");
    Key<Number> shedding = plain("shedding", 0.15, {0, 0.5}, {0, 10},
                                 "A branch falls if it gathers less light than this for its size.");
    Key<Number> phototropism =
        plain("phototropism", 0.6, {0, 2}, {-10, 10}, "Turns shoots out of the shade and towards the light.");
    TraitKeys control =
        trait(plain("apical_control", 0.07, {-0.2, 0.5}, {-1, 1},
                    "Favours each axis over its side branches: high for a spire, low for a "
                    "bush. Its age is the plant's."),
              {.byAge = Curve{{{0, 1.6}, {0.3, 1}, {0.7, 0.2}}}, .byOrder = Curve{{{0, 1}, {0.2, 0.4}}}});

    Group shapeGroup = group("Shoots");
    Key<buds::Arrangement> arrangement =
        choice(buds::Arrangement::Spiral, {"spiral", "distichous", "decussate", "whorled"},
               {.key = "arrangement",
                .help = "Buds stand in a spiral, in two ranks, in crossing pairs, or in one whorl a year."});
    Key<Number> whorl = count("whorl", 5, {2, 8}, {1, 24}, "The buds in each whorl.",
                              is(arrangement, buds::Arrangement::Whorled));
    Key<Number> angle =
        plain("branch_angle", 46, {10, 100}, {1, 170}, "Between a side shoot and its parent.", Unit::Degrees);
    Key<Number> flatness =
        plain("sprays", 0.5, {0, 1}, {0, 1}, "Lays the side shoots of level branches flat.");
    Key<Number> acrotony =
        plain("acrotony", 0.6, {0, 1}, {0, 1}, "Weakens the side buds at the base of each year's shoot.");
    Key<Number> gravitropism = plain("gravitropism", 0.15, {0, 1}, {0, 10},
                                     "How firmly the trunk seeks the vertical, and side shoots their rise.");
    Key<Number> weakRise =
        plain("weak_rise", 5, {-90, 90}, {-90, 90},
              "The slope that weak side shoots seek. Below zero they hang.", Unit::Degrees);
    Key<Number> strongRise = plain("strong_rise", 65, {-90, 90}, {-90, 90},
                                   "The slope that strong side shoots seek.", Unit::Degrees);
    Key<Number> crookedness =
        plain("crookedness", 13, {0, 40}, {0, 90}, "How far each internode strays.", Unit::Degrees);
    Key<Number> clearance = plain("clearance", 1.2, {0, 4}, {0, 1000},
                                  "Shoots stop descending this far above the ground.", Unit::Metres);

    Group branchingGroup = group("Side buds");
    TraitKeys branching =
        trait(chance("branching", 0.9, "The chance that a new node has each of its side buds."),
              {.bySize = Curve{{{0.06, 0}, {0.13, 1}}}});
    Key<Number> budLife =
        count("bud_life", 3, {1, 10}, {1, 500}, "The years that a side bud can wait to grow.");

    Group sleepGroup = group("Sleep");
    TraitKeys sleep = trait(chance("sleep", 0.15, "The chance that a bud rests for a year."),
                            {.byOrder = Curve{{{0, 0}, {0.4, 1}}}});

    Group deathGroup = group("Death");
    TraitKeys death = trait(chance("death", 0.02, "The chance that a bud dies in a year."),
                            {.byOrder = Curve{{{0, 0}, {0.2, 0.3}, {0.6, 1}}}});

    Group floweringGroup = group("Flowering");
    TraitKeys flowering = trait(
        chance("flowering", 0.05, "The chance that a bud ends in a flower, where 'flowers' links grow."),
        {.bySize = Curve{{{0.1, 0}, {0.4, 1}}}, .byOrder = Curve{{{0.2, 0}, {0.5, 1}}}});

    Group surroundingsGroup = group("Neighbours");
    Key<bool> stand =
        toggle(false, {.key = "stand", .help = "Shades it with unseen trees that grow as it does."});
    Key<Number> standRadius = plain("stand_radius", 2.5, {0.5, 15}, {0.01, 10000},
                                    "Of the clearing that they leave.", Unit::Metres, is(stand, true));
    Key<Number> standHeight = plain("stand_height", 1, {0.3, 1.3}, {0, 10},
                                    "Their height, as a share of its own.", Unit::Times, is(stand, true));
    Key<Number> standArc =
        plain("stand_arc", 360, {0, 360}, {0, 360},
              "How far they reach around it: 180° is the edge of a wood.", Unit::Degrees, is(stand, true));
    Key<Number> standDirection = direction("stand_direction", "The middle of that arc", is(stand, true));
    Key<bool> wall =
        toggle(false, {.key = "wall", .help = "An unseen wall that shades it and turns its shoots."});
    Key<Number> wallDistance = plain("wall_distance", 1.5, {0.2, 15}, {0.001, 10000},
                                     "From the plant's origin.", Unit::Metres, is(wall, true));
    Key<Number> wallHeight =
        plain("wall_height", 15, {1, 40}, {0, 10000}, "Above the ground.", Unit::Metres, is(wall, true));
    Key<Number> wallDirection = direction("wall_direction", "Where it stands", is(wall, true));

    Group pruningGroup = group("Pruning");
    Key<bool> prune =
        toggle(false, {.key = "prune", .help = "Cuts it back at one age. It grows on from there."});
    Key<Number> pruneAge =
        count("prune_age", 10, {1, 60}, {1, 500}, "The age at the first cut.", is(prune, true));
    Key<Number> pruneEvery = count("prune_every", 0, {0, 15}, {0, 500},
                                   "The years from one cut to the next, or 0 for one cut.", is(prune, true));
    Key<Number> pruneHeight = plain("prune_height", 2.5, {0.2, 30}, {0, 10000},
                                    "All above this height is cut.", Unit::Metres, is(prune, true));
    Key<Number> pruneRadius = plain("prune_radius", 15, {0.2, 15}, {0, 10000},
                                    "All farther out than this is cut.", Unit::Metres, is(prune, true));
    Key<Number> pruneLift = plain("prune_lift", 0, {0, 10}, {0, 10000},
                                  "The trunk is cleared up to this height.", Unit::Metres, is(prune, true));
    Key<Number> sprouts =
        count("sprouts", 3, {0, 8}, {0, 12}, "The buds that wake below each cut.", is(prune, true));

    Group leavesGroup = group("Leaves");
    Key<Number> leaves =
        count("leaves", 4, {1, 6}, {0, 50}, "The places for 'leaves' links on each internode.");
    Key<Number> leafYears = count("leaf_years", 3, {1, 8}, {1, 500},
                                  "The years that wood bears leaves. A living tip always does.");
    Key<Number> childAngle = number({55, 12}, {.key = "child_angle",
                                               .help = "Between a leaf or a side flower and its shoot.",
                                               .slider = {0, 150},
                                               .hard = {-180, 180},
                                               .unit = Unit::Degrees});
    Key<Number> childSize = number(1, {.key = "child_size",
                                       .help = "Scales all that grows on it.",
                                       .slider = {0, 2},
                                       .hard = {0, 100},
                                       .unit = Unit::Times});

    Group woodGroup = group("Wood");
    Key<Number> radius = plain("twig_radius", 0.003, {0.0005, 0.02}, {0.0001, 10},
                               "Of a last internode. All other wood follows from it.", Unit::Metres);
    Key<Number> exponent = plain("exponent", 2.3, {1.8, 3.5}, {1.5, 8},
                                 "The e in d^e = d1^e + d2^e. Lower makes the trunk thicker.");
    Key<Number> heartwood =
        plain("heartwood", 0.6, {0, 1}, {0, 1},
              "How much of the thickness that a fallen branch gave the wood below stays.");
    Key<Number> flare = plain("flare", 0.4, {0, 1.5}, {0, 10}, "How much the trunk widens at its foot.");
    Key<Number> buttresses = count("buttresses", 5, {0, 10}, {0, 24}, "The ridges around that foot.");
    Key<Number> gnarl = plain("gnarl", 0.2, {0, 1}, {0, 2}, "Lumps and sinews on old wood.");

    Group meshGroup = group("Mesh");
    Key<bool> weld = toggle(true, {.key = "weld", .help = "Joins its limbs into one surface."});
    Key<Number> weldFrom = plain("weld_from", 0.025, {0, 0.2}, {0, 1000},
                                 "Thinner limbs are simply inserted.", Unit::Metres, is(weld, true));
    Key<Number> detail =
        plain("detail", 1, {0.3, 3}, {0.1, 4}, "How many sides and rings its wood gets.", Unit::Times);
    Key<Number> textureSize = plain("texture_size", 0.4, {0.05, 3}, {0.001, 1000},
                                    "The width of one repeat of the bark.", Unit::Metres);
    Key<MaterialRef> surface = material();

    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override;
    [[nodiscard]] std::vector<std::string> socketSymbols(const Node& node) const override;
    [[nodiscard]] std::optional<StarterMaterial> starterMaterial() const override;
    [[nodiscard]] WoodSurface woodOf(const Node& node) const;

private:
    /// One value for all the plants, with no spread, curve or formula.
    Key<Number> plain(std::string key, double initial, Range slider, Range hard, std::string help,
                      Unit unit = Unit::None, std::optional<Condition> when = {});
    Key<Number> count(std::string key, int initial, Range slider, Range hard, std::string help,
                      std::optional<Condition> when = {});
    Key<Number> chance(std::string key, double initial, std::string help);
    Key<Number> direction(std::string key, const std::string& help, Condition when);
    /// Declares the three curves that multiply a number.
    TraitKeys trait(Key<Number> value, const buds::Trait& initial = {});

    [[nodiscard]] buds::Model modelOf(const Growth& growth, std::span<const Socket> sockets) const;
};

const BudGrowth& budGrowthType();

/// For a Bud growth, and for what grows on one.
std::optional<Starter> budGrowthStarter(const NodeType* type, const Site& site);

} // namespace meristem
