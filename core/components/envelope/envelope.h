#pragma once

#include "core/components/starter.h"
#include "core/growth/colonisation/shape.h"
#include "core/mesh/wood/wood_surface.h"

namespace meristem {

/// Branches that grow into a shape that the artist gives.
class Envelope : public Component {
public:
    enum class Shape { Silhouette, Sphere, Box, Cylinder, Cone, Mesh };
    enum class Fit { Within, Stretch, File };
    using Fill = colonisation::Fill;

    Envelope();

    Group shapeGroup = group("Shape");
    Key<Shape> shape = choice(Shape::Silhouette, {"silhouette", "sphere", "box", "cylinder", "cone", "mesh"},
                              {.key = "shape", .help = "What the branches grow into."});
    Key<Profile> outline = profile(silhouettes(), {.key = "profile",
                                                   .help = "The silhouette, which is stretched to the size "
                                                           "below. A loop beside the axis makes a ring.",
                                                   .when = is(shape, Shape::Silhouette)});
    Key<MeshFile> file = meshFile({.key = "file",
                                   .help = "An FBX, OBJ, glTF or GLB file. It may be open, or made of parts "
                                           "that overlap.",
                                   .when = is(shape, Shape::Mesh)});
    Key<Fit> fit = choice(Fit::Within, {"within", "stretch", "file"},
                          {.key = "fit",
                           .help = "The mesh keeps its proportions within the size below, is stretched to "
                                   "it, or keeps its file's size and origin.",
                           .when = is(shape, Shape::Mesh)});
    Key<Number> width = side("width", 3, "Its size along X.");
    Key<Number> height = side("height", 2.8, "Its size along Y.");
    Key<Number> depth = side("depth", 3, "Its size along Z.");
    Key<Number> rounding = uniform(number(0.2, {.key = "rounding",
                                                .help = "Rounds the box's edges.",
                                                .slider = {0, 1},
                                                .hard = {0, 1},
                                                .when = is(shape, Shape::Box)}));
    Key<Number> taper = uniform(number(0, {.key = "taper",
                                           .help = "Draws the sides in towards the top, as a hedge is cut.",
                                           .slider = {0, 1},
                                           .hard = {0, 1},
                                           .when = is(shape, Shape::Box)}));
    Key<Number> tiers = uniform(integer(
        1, {.key = "tiers",
            .help = "Stacks copies of the shape.",
            .slider = {1, 6},
            .hard = {1, 12},
            .when = is(shape, Shape::Silhouette, Shape::Sphere, Shape::Box, Shape::Cylinder, Shape::Cone)}));
    Key<Number> tierSize = uniform(number(0.75, {.key = "tier_size",
                                                 .help = "Each tier's size, as a share of the one below.",
                                                 .slider = {0.3, 1.2},
                                                 .hard = {0.1, 1.5},
                                                 .unit = Unit::Times,
                                                 .when = parameters()[tiers.index].when}));
    Key<Number> tierGap = uniform(number(0.15, {.key = "tier_gap",
                                                .help = "The gap above a tier, as a share of its height. "
                                                        "Below zero, they merge.",
                                                .slider = {-0.6, 1},
                                                .hard = {-0.9, 3},
                                                .when = parameters()[tiers.index].when}));

    Group placeGroup = group("Place");
    Key<Number> lift = offset("lift", 1.2, "How far its base lies above the socket: the bare trunk.");
    Key<Number> shiftX = offset("shift_x", 0, "Moves it along X.");
    Key<Number> shiftZ = offset("shift_z", 0, "Moves it along Z.");
    Key<Number> tilt = angle("tilt", "Tips it about its middle. Use -90 for an OBJ with Z up.");
    Key<Number> turn = angle("turn", "Then turns it about the upright.");
    Key<bool> shared = toggle(false, {.key = "shared",
                                      .help = "All its sockets compete for one shape, which is placed from "
                                              "the plant's foot. Otherwise each has its own."});
    Key<Number> trunks = uniform(integer(1, {.key = "trunks",
                                             .help = "A row of trunks along the width, as in a hedge.",
                                             .slider = {1, 20},
                                             .hard = {1, 1000},
                                             .when = is(shared, false)}));

    Group growthGroup = group("Growth");
    Key<Fill> fill = choice(Fill::Volume, {"volume", "surface"},
                            {.key = "fill",
                             .help = "Twigs fill the shape, or all end on its surface as if clipped. A sheet "
                                     "has only a surface."});
    Key<bool> underside = toggle(true, {.key = "underside",
                                        .help = "Twigs also end on what faces the ground.",
                                        .when = is(fill, Fill::Surface)});
    Key<Number> points =
        integer(4000, {.key = "points",
                       .help = "The points that draw the branches. Each makes at most one twig.",
                       .slider = {50, 20000},
                       .hard = {1, 500'000}});
    Key<Number> grown = number(1, {.key = "grown",
                                   .help = "How far it has grown, from nothing to the whole shape.",
                                   .slider = {0, 1},
                                   .hard = {0, 1}});
    Key<Number> leader = number(0.25, {.key = "leader",
                                       .help = "How far through the shape the trunk runs before it divides.",
                                       .slider = {0, 1},
                                       .hard = {0, 1}});
    Key<Number> branchAngle =
        number(58, {.key = "branch_angle",
                    .help = "Narrow for a fan of long limbs, wide for short side shoots.",
                    .slider = {30, 90},
                    .hard = {30, 90},
                    .unit = Unit::Degrees});
    Key<Number> crookedness = number(0.5, {.key = "crookedness",
                                           .help = "How far stems stray on their way.",
                                           .slider = {0, 1.5},
                                           .hard = {0, 3}});
    Key<Number> gravitropism = number(0, {.key = "gravitropism",
                                          .help = "Limbs rise and then arch over. Below zero, they dip and "
                                                  "then sweep up.",
                                          .slider = {-1, 1},
                                          .hard = {-2, 2}});
    Key<Number> step = number(0.5, {.key = "step",
                                    .help = "A step of growth, as a share of the spacing of the points.",
                                    .slider = {0.25, 1},
                                    .hard = {0.2, 2},
                                    .unit = Unit::Times});

    Group childrenGroup = group("Children");
    Key<Number> children = uniform(integer(7, {.key = "children",
                                               .help = "The sockets on each stem's leafy end.",
                                               .slider = {0, 30},
                                               .hard = {0, 500}}));
    Key<Number> leafy = uniform(number(1.2, {.key = "leafy_length",
                                             .help = "The length of that end, as a share of the spacing of "
                                                     "the points. A shorter stem has fewer sockets.",
                                             .slider = {0.2, 5},
                                             .hard = {0.01, 100},
                                             .unit = Unit::Times}));
    Key<Number> childAngle = number({55, 12}, {.key = "child_angle",
                                               .help = "The angle between each child and its twig.",
                                               .slider = {0, 120},
                                               .hard = {-180, 180},
                                               .unit = Unit::Degrees});
    Key<Number> clipped = number(0.6, {.key = "clipped",
                                       .help = "Lays the children into the surface, facing out.",
                                       .slider = {0, 1},
                                       .hard = {0, 1},
                                       .when = is(fill, Fill::Surface)});
    Key<Number> childSize = number(1, {.key = "child_size",
                                       .help = "Scales each child. Its curve runs towards the twig's tip.",
                                       .slider = {0, 2},
                                       .hard = {0, 100},
                                       .unit = Unit::Times});

    Group woodGroup = group("Wood");
    Key<Number> radius = number(0.09, {.key = "radius",
                                       .help = "Of the thickest trunk. The rest follows by the pipe model.",
                                       .slider = {0.005, 0.6},
                                       .hard = {0.0001, 100},
                                       .unit = Unit::Metres});
    Key<Number> exponent = number(2.4, {.key = "exponent",
                                        .help = "At 2, a stem's cross-section is the sum of its branches'. "
                                                "Higher makes thicker twigs.",
                                        .slider = {1.6, 3.5},
                                        .hard = {1, 6}});
    Key<Number> flare = uniform(number(0, {.key = "flare",
                                           .help = "Widens each stem's foot by this share of its radius.",
                                           .slider = {0, 1.5},
                                           .hard = {0, 10}}));
    Key<bool> weld =
        toggle(true, {.key = "weld", .help = "Joins the thicker limbs into one closed surface."});
    Key<Number> weldFrom = uniform(number(0.015, {.key = "weld_from",
                                                  .help = "The least radius that is welded.",
                                                  .slider = {0, 0.2},
                                                  .hard = {0, 1000},
                                                  .unit = Unit::Metres,
                                                  .when = is(weld, true)}));
    Key<Number> textureSize = side("texture_size", 0.3, "The width of bark under one repeat of the texture.");
    Key<MaterialRef> surface = material();

    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override;
    [[nodiscard]] std::optional<StarterMaterial> starterMaterial() const override;
    [[nodiscard]] WoodSurface woodOf(const Node& node) const;

private:
    static std::vector<NamedShape> silhouettes();
    Key<Number> side(std::string key, double initial, std::string help);
    Key<Number> offset(std::string key, double initial, std::string help);
    Key<Number> angle(std::string key, std::string help);
};

const Envelope& envelopeType();

/// The node's shape, as it stands at a socket.
Result<colonisation::Form> envelopeForm(const Node& node, const std::stop_token& stop);

/// A slim shape around a limb that stands on the origin.
colonisation::Form spindleForm(float length, const std::stop_token& stop);

/// Empty for any other type.
std::optional<Starter> envelopeStarter(const NodeType* type, const Site& site);

/// The length of a leaf that would close the gaps between its twigs.
double envelopeRoom(const Node& node);

} // namespace meristem
