#pragma once

#include "core/document/node_type.h"
#include "core/texture/recipes.h"

namespace meristem {

/// The barks are in the order of BarkKind. The four after them are simple forms of others.
enum class Pattern {
    None,
    Leaf,
    Petal,
    Needles,
    FurrowedBark,
    PlatedBark,
    SmoothBark,
    BirchBark,
    FibrousBark,
    RingedBark,
    Bark,
    Veins,
    Leaves,
    Streaks,
    Brick
};

inline bool hasBarkSliders(Pattern pattern) {
    return (pattern >= Pattern::FurrowedBark && pattern <= Pattern::RingedBark) || pattern == Pattern::Brick;
}

enum class Resolution { Low, Medium, High, Highest };
enum class CutOut { OnCards, Always, Never };

class MaterialType : public NodeType {
public:
    MaterialType()
        : NodeType({.key = "material",
                    .help = "How a surface looks. Any number of components can share one.",
                    .role = Role::Material,
                    .icon = "palette-fill"}) {}

    Group surfaceGroup = group("Surface");
    Key<Colour> baseColour = colour(
        {{160, 160, 160}},
        {.key = "colour", .help = "The colour of the surface and of its pattern. A colour map replaces it."});
    Key<Number> roughness = number(
        0.7,
        {.key = "roughness", .help = "From 0 for glossy to 1 for matte.", .slider = {0, 1}, .hard = {0, 1}});
    Key<bool> twoSided = toggle(
        false, {.key = "two_sided", .help = "Shows the back of each face too, as leaves and petals need."});

    Key<Number> translucency = share(
        0, "translucency", "How much of the light from behind passes through. About 0.35 for a leaf.", {});

    Group patternGroup = group("Generated texture");
    Key<Pattern> pattern =
        choice(Pattern::None,
               {"none", "leaf", "petal", "needles", "furrowed_bark", "plated_bark", "smooth_bark",
                "birch_bark", "fibrous_bark", "ringed_bark", "bark", "veins", "leaves", "streaks", "brick"},
               {.key = "pattern",
                .help = "Leaf, petal and the six barks have sliders of their own. Bark, veins, leaves and "
                        "streaks are simpler forms of them. Needles are a cut-out for cards. Brick takes the "
                        "sliders of bark, with mortar for furrows."});
    const Condition anyPattern{pattern.index, ~is(pattern, Pattern::None).values};
    const Condition anyBark =
        is(pattern, Pattern::FurrowedBark, Pattern::PlatedBark, Pattern::SmoothBark, Pattern::BirchBark,
           Pattern::FibrousBark, Pattern::RingedBark, Pattern::Brick);
    const Condition aLeaf = is(pattern, Pattern::Leaf);
    const Condition aPetal = is(pattern, Pattern::Petal);
    const Condition anOutline = is(pattern, Pattern::Leaf, Pattern::Petal);
    Key<Number> contrast = share(0.5, "contrast", "How strongly the pattern shows.", anyPattern);
    Key<Number> relief = number(1, {.key = "relief",
                                    .help = "How deep its normal map is.",
                                    .slider = {0, 2},
                                    .hard = {0, 10},
                                    .unit = Unit::Times,
                                    .when = anyPattern});
    Key<Number> seed = integer(0, {.key = "pattern_seed",
                                   .help = "Another of the same kind.",
                                   .slider = {0, 30},
                                   .hard = {0, 999},
                                   .when = anyPattern});
    Key<Resolution> resolution =
        choice(Resolution::Medium, {"low", "medium", "high", "highest"},
               {.key = "resolution",
                .help = "256, 512, 1024 or 2048 pixels high. Each takes four times as long as the last.",
                .when = anyPattern});
    Key<Number> variants =
        integer(1, {.key = "variants",
                    .help = "Different leaves or petals that share the texture. Each organ is dealt one.",
                    .slider = {1, 6},
                    .hard = {1, 8},
                    .when = anOutline});
    Key<CutOut> cutOut = choice(CutOut::OnCards, {"on_cards", "always", "never"},
                                {.key = "cut_out",
                                 .help = "Where the texture has an outline of its own. Elsewhere it covers "
                                         "the whole surface, as a modelled blade needs.",
                                 .when = anOutline});
    Key<Number> leaves = integer(1, {.key = "leaves",
                                     .help = "The leaves on one card: a single one, or a sprig.",
                                     .slider = {1, 15},
                                     .hard = {1, 40},
                                     .when = is(pattern, Pattern::Leaves, Pattern::Leaf)});
    Key<Number> lobes = integer(0, {.key = "lobes",
                                    .help = "The lobes on each side of a leaf.",
                                    .slider = {0, 8},
                                    .hard = {0, 30},
                                    .when = is(pattern, Pattern::Leaves)});

    Group leafGroup = group("Leaf");
    Key<LeafShape> leafShape =
        choice(LeafShape::Ovate,
               {"ovate", "elliptic", "lanceolate", "cordate", "deltoid", "lobed", "palmate", "strap"},
               {.key = "leaf_shape",
                .help = "Like an apple's, a cherry's, a willow's, a lime's, a birch's, an oak's, a maple's "
                        "or a grass's.",
                .when = aLeaf});
    const Condition anyLobes = is(leafShape, LeafShape::Lobed, LeafShape::Palmate);
    const Condition noLobes{leafShape.index, ~anyLobes.values};
    Key<Number> breadth = number(1, {.key = "breadth",
                                     .help = "Widens the shape, or spreads a palmate leaf's fingers.",
                                     .slider = {0.5, 1.6},
                                     .hard = {0.3, 3},
                                     .unit = Unit::Times,
                                     .when = aLeaf});
    Key<Number> sideLobes = integer(4, {.key = "side_lobes",
                                        .help = "The lobes on each side.",
                                        .slider = {1, 9},
                                        .hard = {1, 30},
                                        .when = is(leafShape, LeafShape::Lobed)});
    Key<Number> fingers = integer(5, {.key = "fingers",
                                      .help = "The lobes that spread from the stalk.",
                                      .slider = {3, 9},
                                      .hard = {2, 13},
                                      .when = is(leafShape, LeafShape::Palmate)});
    Key<Number> lobeDepth = share(0.5, "lobe_depth", "How deep the gaps between lobes are.", anyLobes);
    Key<Number> lobePoints =
        share(0, "lobe_points", "Sharpens round lobes, or gives fingers points on their sides.", anyLobes);
    Key<Number> teeth = integer(0, {.key = "teeth",
                                    .help = "The teeth on each edge.",
                                    .slider = {0, 60},
                                    .hard = {0, 100},
                                    .when = aLeaf});
    Key<Number> toothSize = share(0.4, "tooth_size", "How far they stand out.", aLeaf);
    Key<Number> stalk = number(0.2, {.key = "stalk",
                                     .help = "The length of a cut-out's stalk, as a share of the blade's.",
                                     .slider = {0, 0.8},
                                     .hard = {0, 2},
                                     .unit = Unit::Times,
                                     .when = aLeaf});
    Key<Number> veins = integer(7, {.key = "veins",
                                    .help = "The main veins on each side.",
                                    .slider = {2, 20},
                                    .hard = {1, 40},
                                    .when = noLobes});
    Key<Number> veinArch =
        share(0.4, "vein_arch",
              "From veins that run straight into the teeth to ones that curve towards the tip.", noLobes);
    Key<bool> parallelVeins = toggle(
        false, {.key = "parallel_veins",
                .help = "Veins run from base to tip, as in bamboos, palms and lilies. A strap's always do.",
                .when = aLeaf});
    Key<Colour> veinColour =
        shade({{150, 160, 84}}, "vein_colour", "The colour of the veins and the stalk.", aLeaf);
    Key<Number> veinTint = share(
        0.2, "vein_tint", "How much of it they take. With none, they are a paler shade of the blade.", aLeaf);
    Key<Number> mottling = share(0.4, "mottling", "Clouds of yellower and darker colour.", aLeaf);
    Key<Number> blemishes = share(0, "blemishes", "Dead spots and a scorched margin.", aLeaf);
    Key<Colour> blemishColour = shade({{112, 82, 46}}, "blemish_colour", "Their colour.", aLeaf);

    Group petalGroup = group("Petal");
    Key<PetalShape> petalShape =
        choice(PetalShape::Round, {"round", "pointed", "notched", "fringed"},
               {.key = "petal_shape",
                .help = "The outline of a cut-out: like a rose's, a lily's, a cherry's or a pink's.",
                .when = aPetal});
    Key<Number> streaks = share(0, "streaks", "Lines of another colour that fan out from the base.", aPetal);
    Key<Colour> streakColour = shade({{160, 40, 96}}, "streak_colour", "Their colour.", aPetal);
    Key<Number> spots = share(0, "spots", "How densely it is spotted.", aPetal);
    Key<Number> spotSize = share(0.4, "spot_size", "From freckles to blotches.", aPetal);
    Key<Colour> spotColour = shade({{92, 28, 36}}, "spot_colour", "Their colour.", aPetal);
    Key<Number> markingReach = number(0.7, {.key = "marking_reach",
                                            .help = "How far up the petal streaks and spots go.",
                                            .slider = {0.1, 2},
                                            .hard = {0, 10},
                                            .when = aPetal});

    Group barkGroup = group("Bark");
    Key<Number> density = number(1, {.key = "density",
                                     .help = "More and smaller ridges, plates or rings in a tile. With a "
                                             "larger texture size on the Branch, it repeats less often.",
                                     .slider = {0.4, 3},
                                     .hard = {0.15, 6},
                                     .unit = Unit::Times,
                                     .when = anyBark});
    Key<Number> weathering = share(0.5, "weathering", "Cracks, flakes, wrinkles and scars.", anyBark);
    Key<Colour> furrowColour =
        shade({{54, 42, 34}}, "furrow_colour", "The colour of furrows, scars and lenticels.", anyBark);
    Key<Number> lichen = share(0, "lichen", "Crusts on the ridges.", anyBark);
    Key<Colour> lichenColour = shade({{158, 168, 142}}, "lichen_colour", "Their colour.", anyBark);
    Key<Number> moss = share(0, "moss", "Cushions that start in the furrows.", anyBark);
    Key<Colour> mossColour = shade({{76, 88, 42}}, "moss_colour", "Their colour.", anyBark);

    Group blendGroup = group("Colour blend");
    Key<bool> blend = toggle(
        false,
        {.key = "blend",
         .help = "Fades into other colours at the base, the tip and the edges of a leaf or another organ."});
    struct BlushKeys {
        Key<Colour> colour;
        Key<Number> reach;
    };
    BlushKeys baseBlush = declareBlush("base", {{226, 226, 150}}, 0.35, "at the base");
    BlushKeys tipBlush = declareBlush("tip", {{170, 50, 80}}, 0.3, "at the tip");
    BlushKeys edgeBlush =
        declareBlush("edge", {{235, 225, 170}}, 0, "along both edges, for a leaf with stretched mapping");

    Group mapGroup = group("Your images");
    Key<ImageFile> colourMap = image(
        {.key = "colour_map",
         .help = "An image to use instead of the colour and the pattern. Its alpha cuts the surface out."});
    Key<ImageFile> normalMap =
        image({.key = "normal_map",
               .help = "A tangent-space normal map, with green pointing up (the OpenGL convention)."});
    Key<ImageFile> opacityMap =
        image({.key = "opacity_map",
               .help = "Cuts the surface out where it is black, in place of the colour's alpha."});
    Key<ImageFile> roughnessMap = image(
        {.key = "roughness_map", .help = "Replaces the roughness: black is glossy and white is matte."});
    Key<ImageFile> translucencyMap =
        image({.key = "translucency_map",
               .help = "Multiplies the translucency: no light passes where it is black."});

    Group variantGroup = group("Cards");
    Key<Picks> picks = pickSet(
        {.key = "picks",
         .help = "Leaves picked from a colour map that is a scanned sheet. Each organ is dealt one."});
    Key<bool> trueShape =
        toggle(true, {.key = "true_shape",
                      .help = "A card takes its width from the picked or generated leaf or petal that it "
                              "wears. Otherwise that is stretched to the Leaf's width."});

private:
    Key<Number> share(double initial, std::string key, std::string help, std::optional<Condition> when) {
        return number(
            initial,
            {.key = std::move(key), .help = std::move(help), .slider = {0, 1}, .hard = {0, 1}, .when = when});
    }

    Key<Colour> shade(Colour initial, std::string key, std::string help, Condition when) {
        return colour(initial, {.key = std::move(key), .help = std::move(help), .when = when});
    }

    BlushKeys declareBlush(const std::string& name, Colour initial, double reach, const std::string& where) {
        return {
            colour(initial,
                   {.key = name + "_colour", .help = "The colour " + where + ".", .when = is(blend, true)}),
            number(reach, {.key = name + "_reach",
                           .help = "How far that colour spreads. Zero for none of it.",
                           .slider = {0, 1},
                           .hard = {0, 2},
                           .when = is(blend, true)})};
    }
};

inline const MaterialType& materialType() {
    static const MaterialType type;
    return type;
}

} // namespace meristem
