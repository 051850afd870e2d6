#include "core/components/leaf.h"

#include "core/components/catalogue.h"
#include "core/components/organ.h"
#include "core/mesh/blade.h"
#include "core/mesh/grid_mesh.h"

namespace meristem {
namespace {

enum class LeafForm { Blade, Card };
enum class Mapping { Flat, Stretched };

std::vector<NamedShape> outlines() {
    return {{"Ovate", Curve{{{0, 0, 5.5}, {0.35, 1}, {0.72, 0.62}, {1, 0}}}},
            {"Elliptic", Curve{{{0, 0, 4.5}, {0.5, 1}, {1, 0, -4.5}}}},
            {"Lanceolate", Curve{{{0, 0.1}, {0.28, 1}, {1, 0, -1.9}}}},
            {"Spatulate", Curve{{{0, 0.12}, {0.4, 0.45}, {0.8, 1}, {1, 0.2, -9}}}},
            {"Strap", Curve{{{0, 0.7}, {0.2, 1}, {0.75, 0.8}, {1, 0}}}},
            {"Lobed", Curve{{{0, 0},
                             {0.18, 0.5},
                             {0.3, 0.25},
                             {0.44, 0.85},
                             {0.56, 0.4},
                             {0.7, 1},
                             {0.82, 0.45},
                             {0.9, 0.55},
                             {1, 0}}}}};
}

class Leaf : public OrganType {
public:
    Leaf()
        : OrganType({.key = "leaf",
                     .help = "A leaf or a petal: a modelled blade, or a card for a cut-out texture.",
                     .icon = "suit-spade-fill"}) {}

    [[nodiscard]] std::optional<StarterMaterial> starterMaterial() const override {
        return StarterMaterial{"foliage",
                               {{"pattern", "leaf"},
                                {"colour", "#4c7a2b"},
                                {"roughness", "0.5"},
                                {"translucency", "0.35"},
                                {"teeth", "30"},
                                {"two_sided", "true"}}};
    }

    [[nodiscard]] bool isCard(const Node& node) const { return node[form] == LeafForm::Card; }

private:
    Group bladeGroup = group("Blade");
    Key<LeafForm> form = choice(
        LeafForm::Blade, {"blade", "card"},
        {.key = "form",
         .help = "A blade is modelled to its outline. A card is a rectangle that its texture cuts out."});
    Key<Number> length = number(0.12, {.key = "length",
                                       .help = "The length of the blade, without its stalk.",
                                       .slider = {0.01, 1},
                                       .hard = {0.0001, 100},
                                       .unit = Unit::Metres});
    Key<Number> width = number(0.55, {.key = "width",
                                      .help = "The width, as a share of the length.",
                                      .slider = {0.02, 1.5},
                                      .hard = {0.001, 20},
                                      .unit = Unit::Times});
    Key<Curve> outline = curve(outlines(), {.key = "outline",
                                            .help = "The width of the blade, from its base to its tip.",
                                            .slider = {0, 1},
                                            .hard = {0, 10},
                                            .when = is(form, LeafForm::Blade)});
    Key<Number> fold = number(15, {.key = "fold",
                                   .help = "Raises both halves along the midrib. Below zero, they hang.",
                                   .slider = {-60, 80},
                                   .hard = {-89, 89},
                                   .unit = Unit::Degrees});
    Key<Number> curl = number(25, {.key = "curl",
                                   .help = "How far the tip bends backwards. Below zero, it curls inward.",
                                   .slider = {-180, 180},
                                   .hard = {-1080, 1080},
                                   .unit = Unit::Degrees});
    Key<Number> tipCurl =
        number(0, {.key = "tip_curl",
                   .help = "Bends the last two fifths further, as a rose's outer petals turn back.",
                   .slider = {-180, 180},
                   .hard = {-1080, 1080},
                   .unit = Unit::Degrees});
    Key<Number> twist = number(0, {.key = "twist",
                                   .help = "How far the tip is turned about the midrib.",
                                   .slider = {-180, 180},
                                   .hard = {-3600, 3600},
                                   .unit = Unit::Degrees});

    Key<Number> cup = number(0, {.key = "cup",
                                 .help = "Curves both halves up into a spoon. Below zero, it makes a dome.",
                                 .slider = {-90, 120},
                                 .hard = {-180, 180},
                                 .unit = Unit::Degrees});
    Key<Number> thickness =
        number(0, {.key = "thickness",
                   .help = "Makes it fleshy and closed, as a share of its width. Zero for a sheet.",
                   .slider = {0, 1},
                   .hard = {0, 4},
                   .unit = Unit::Times,
                   .when = is(form, LeafForm::Blade)});

    Group marginGroup = group("Margin");
    Key<Number> edgeRoll = number(0, {.key = "edge_roll",
                                      .help = "Rolls the edges backwards. Below zero, they roll inward.",
                                      .slider = {-270, 270},
                                      .hard = {-720, 720},
                                      .unit = Unit::Degrees,
                                      .when = is(form, LeafForm::Blade)});
    Key<Number> ruffle = number(0, {.key = "ruffle",
                                    .help = "The height of waves in the edges, as a share of the width.",
                                    .slider = {0, 0.3},
                                    .hard = {0, 2},
                                    .unit = Unit::Times,
                                    .when = is(form, LeafForm::Blade)});
    Key<Number> ruffles = number(3, {.key = "ruffles",
                                     .help = "The waves along each edge.",
                                     .slider = {0.5, 12},
                                     .hard = {0, 40},
                                     .when = is(form, LeafForm::Blade)});
    Key<Number> teeth = uniform(integer(0, {.key = "teeth",
                                            .help = "The teeth or spines on each edge.",
                                            .slider = {0, 40},
                                            .hard = {0, 100},
                                            .when = is(form, LeafForm::Blade)}));
    Key<Number> toothSize = uniform(number(0.06, {.key = "tooth_size",
                                                  .help = "How far they stand out, as a share of the width.",
                                                  .slider = {0, 0.5},
                                                  .hard = {0, 5},
                                                  .unit = Unit::Times,
                                                  .when = is(form, LeafForm::Blade)}));
    Key<Number> toothWidth =
        uniform(number(1, {.key = "tooth_width",
                           .help = "From narrow spines with gaps between them to 1 for a saw's edge.",
                           .slider = {0.15, 1},
                           .hard = {0.15, 1},
                           .when = is(form, LeafForm::Blade)}));

    Group stalkGroup = group("Stalk");
    Key<Number> stalk =
        number(0, {.key = "stalk",
                   .help = "The length of the stalk, as a share of the blade's. Zero for none.",
                   .slider = {0, 1.5},
                   .hard = {0, 20},
                   .unit = Unit::Times});
    Key<Number> stalkWidth = number(0.025, {.key = "stalk_width",
                                            .help = "Its thickness, as a share of the blade's length.",
                                            .slider = {0.005, 0.1},
                                            .hard = {0.001, 1},
                                            .unit = Unit::Times});

    PlacementKeys placement = declarePlacement(0.4);

    Group meshGroup = group("Mesh");
    Key<Number> segments =
        uniform(integer(6, {.key = "segments",
                            .help = "Rows of quads along the blade. Ruffles and teeth add what they need.",
                            .slider = {2, 32},
                            .hard = {2, 256},
                            .when = is(form, LeafForm::Blade)}));
    Key<Number> sides = uniform(integer(1, {.key = "sides",
                                            .help = "Columns of quads in each half of the blade.",
                                            .slider = {1, 6},
                                            .hard = {1, 32},
                                            .when = is(form, LeafForm::Blade)}));
    Key<Number> cardSegments =
        uniform(integer(1, {.key = "card_segments",
                            .help = "Rows of quads along the card. A fold doubles them.",
                            .slider = {1, 8},
                            .hard = {1, 256},
                            .when = is(form, LeafForm::Card)}));
    Key<Mapping> mapping =
        choice(Mapping::Flat, {"flat", "stretched"},
               {.key = "mapping",
                .help = "The outline cuts a flat texture. A stretched one follows it, so that streaks meet "
                        "at the tip and an edge colour lines the margin.",
                .when = is(form, LeafForm::Blade)});
    Key<MaterialRef> surface = material();

    [[nodiscard]] Keys keys() const override {
        return {
            length,
            {width, fold, curl, twist, stalk, stalkWidth, tipCurl, cup, thickness, edgeRoll, ruffle, ruffles},
            placement};
    }

    void addStalk(Mesh& mesh, const OrganShape& shape) const {
        constexpr int stalkSides = 3;
        addGrid(mesh, stalkSides, 1, [&](int column, int row) {
            const SinCos around = sinCos(360.0 * column / stalkSides + 180);
            const glm::vec3 outward(around.sin, 0, around.cos);
            const auto top = static_cast<float>(row);
            // It takes its colour from the foot of the midrib, where a leaf's picture is opaque.
            return Vertex{outward * (shape[stalkWidth] * (0.6F - 0.2F * top)) +
                              glm::vec3(0, top * (shape[stalk] + 0.01F), 0),
                          outward,
                          {0.5F + 0.002F * (static_cast<float>(column) - 1.5F), 0.01F + 0.02F * top}};
        });
    }

    [[nodiscard]] Result<OrganModel> model(const Settings& settings, const OrganShape& shape) const override {
        Blade blade{.foot = shape[stalk],
                    .width = shape[width],
                    .fold = shape[fold],
                    .curl = shape[curl],
                    .tipCurl = shape[tipCurl],
                    .twist = shape[twist],
                    .cup = shape[cup],
                    .rows = shape.whole(cardSegments)};
        if (settings[form] == LeafForm::Blade) {
            blade.outline = &settings[outline];
            blade.thickness = shape[thickness];
            blade.edgeRoll = shape[edgeRoll];
            blade.ruffle = shape[ruffle];
            blade.ruffles = shape[ruffles];
            blade.teeth = shape.whole(teeth);
            blade.toothSize = shape[toothSize];
            blade.toothWidth = shape[toothWidth];
            blade.stretchesTexture = settings[mapping] == Mapping::Stretched;
            blade.rows = shape.whole(segments);
            blade.columns = shape.whole(sides);
        }
        OrganModel leaf{blade.mesh(), blade.midrib(1).position, blade.width};
        if (shape[stalk] > 0)
            addStalk(leaf.mesh, shape);
        return leaf;
    }
};

} // namespace

bool isCard(const Node& node) {
    const auto* leaf = dynamic_cast<const Leaf*>(node.type);
    return leaf && leaf->isCard(node);
}

const Component& leafType() {
    static const Leaf type;
    return type;
}

} // namespace meristem
