#pragma once

#include "core/components/starter.h"
#include "core/mesh/wood/wood_surface.h"

namespace meristem {

class SpheresType : public Component {
public:
    SpheresType();

    enum class Plane { Free, Upright, Level };
    enum class Charges { None, One, Two, Three, Four };
    enum class Surface { Tubes, Welded, Union };

    struct ChargeKeys {
        Key<Number> strength;
        std::array<Key<Number>, 3> position;
        Key<Number> range;
    };

    Group growthGroup = group("Growth");
    Key<Number> steps = number(120, {.key = "steps",
                                     .help = "How far it has grown. Each living tip buds one sphere a step.",
                                     .slider = {0, 300},
                                     .hard = {0, 5000}});
    Key<Number> radius = size(0.03, "radius", "The first sphere's. All else grows in proportion.", 0.5);
    Key<Number> smallest = number(0.2, {.key = "smallest",
                                        .help = "A tip ends once it has shrunk to this share of the radius.",
                                        .slider = {0.02, 0.9},
                                        .hard = {0.002, 0.99},
                                        .unit = Unit::Times});
    Key<Number> shrink = number(0.015, {.key = "shrink",
                                        .help = "How much smaller each sphere is than the last. Below zero, "
                                                "they swell.",
                                        .slider = {0, 0.08},
                                        .hard = {-0.5, 0.5}});
    Key<Number> shift = number(1, {.key = "shift",
                                   .help = "The distance from one sphere to the next, in radii.",
                                   .slider = {0.4, 4},
                                   .hard = {0.2, 50},
                                   .unit = Unit::Times});
    Key<Number> taper = number(0, {.key = "taper",
                                   .help = "The spheres over which each stem narrows towards its tip.",
                                   .slider = {0, 40},
                                   .hard = {0, 5000}});
    Key<Number> mostSpheres = uniform(integer(50'000, {.key = "most_spheres",
                                                       .help = "Growth stops at this many, at each socket.",
                                                       .slider = {100, 200'000},
                                                       .hard = {1, 1'000'000}}));

    Group branchGroup = group("Branching");
    Key<Number> branching = number(0.17, {.key = "branching",
                                          .help = "The share of the dead spheres that revive as branches.",
                                          .slider = {0, 0.5},
                                          .hard = {0, 1}});
    Key<Number> irregularity = share(0.5, "irregularity", "How uneven the gaps between branches are.");
    Key<Number> delay = integer(0, {.key = "delay",
                                    .help = "The steps that a sphere lies dead before it revives.",
                                    .slider = {0, 40},
                                    .hard = {0, 5000}});
    Key<Number> branchSize = number(0.8, {.key = "branch_size",
                                          .help = "A branch's radius, as a share of the revived sphere's.",
                                          .slider = {0.2, 1},
                                          .hard = {0, 1},
                                          .unit = Unit::Times});
    Key<Number> branchAngle = angle(50, "branch_angle", "The angle at which a branch leaves its stem.");
    Key<Number> divergence =
        angle(137.5, "divergence", "The turn around the stem from one branch to the next.");
    Key<Number> forkShrink = number(0.1, {.key = "fork_shrink",
                                          .help = "The share of its radius that a stem loses past a branch.",
                                          .slider = {0, 0.4},
                                          .hard = {0, 0.9}});
    Key<Number> forkBend = angle(15, "fork_bend", "How far a stem turns away from each of its branches.");
    Key<Number> spacing = number(1.3, {.key = "spacing",
                                       .help = "A tip stops short of other stems: 1 is at a touch, and 2 at "
                                               "twice that distance. At 0, stems grow into each other.",
                                       .slider = {0, 8},
                                       .hard = {0, 50},
                                       .unit = Unit::Times});

    Group tipGroup = group("Tips");
    Key<Number> charge = force(1, "charge", "Each tip's own, which its spheres keep. Like charges repel.", 2);
    Key<Number> gravity = force(-0.15, "gravity", "Each tip's own pull downward. Below zero, it rises.", 1);
    Key<Number> stiffness = number(3, {.key = "stiffness",
                                       .help = "How firmly a tip keeps its heading against all forces.",
                                       .slider = {0.5, 12},
                                       .hard = {0.1, 1000}});
    Key<Number> wander = number(0.5, {.key = "wander",
                                      .help = "A random pull, which makes stems crooked.",
                                      .slider = {0, 3},
                                      .hard = {0, 100}});
    Key<Plane> plane = choice(Plane::Free, {"free", "upright", "level"},
                              {.key = "plane",
                               .help = "Tips roam in 3D, or are held to a plane: upright as in a sea fan, or "
                                       "level as in a lichen. It turns with the socket."});
    Key<Number> hold = share(1, "hold", "How firmly each tip is held to the plane.",
                             is(plane, Plane::Upright, Plane::Level));

    Group fieldGroup = group("Field");
    Key<Number> repulsion =
        force(0.6, "repulsion", "How strongly the spheres push the tips. Below zero, stems bunch.", 3);
    Key<Number> reach = number(25, {.key = "reach",
                                    .help = "How far a tip feels other spheres, in its own radii.",
                                    .slider = {2, 100},
                                    .hard = {1, 10000},
                                    .unit = Unit::Times});
    Key<Number> groundCharge =
        force(1, "ground_charge", "Pushes tips up, most strongly near the ground. Below zero, it pulls.", 10);
    Key<bool> solidGround =
        toggle(true, {.key = "solid_ground", .help = "Tips creep along the ground, and do not go into it."});
    Key<Charges> charges =
        choice(Charges::None, {"none", "one", "two", "three", "four"},
               {.key = "charges", .help = "Points in the plant's space that push or pull the tips."});
    std::array<ChargeKeys, 4> placed{declareCharge(1, {0.5, 0.5, 0}), declareCharge(2, {-0.5, 0.5, 0}),
                                     declareCharge(3, {0, 0.5, 0.5}), declareCharge(4, {0, 0.5, -0.5})};

    Group childGroup = group("Children");
    Key<Number> children = number(
        0.6, {.key = "children", .help = "The sockets for each sphere.", .slider = {0, 4}, .hard = {0, 100}});
    Key<Number> childReach = number(8, {.key = "child_reach",
                                        .help = "The spheres at the end of each stem that have sockets.",
                                        .slider = {1, 60},
                                        .hard = {0, 5000}});
    Key<Number> childAngle = angle(60, "child_angle", "The angle between each child and its stem.");
    Key<Number> childSize = number(1, {.key = "child_size",
                                       .help = "Scales each child, at the tips too.",
                                       .slider = {0, 2},
                                       .hard = {0, 100},
                                       .unit = Unit::Times});

    Group meshGroup = group("Mesh");
    Key<Surface> surface = choice(
        Surface::Tubes, {"tubes", "welded", "union"},
        {.key = "surface",
         .help = "Plain tubes, welded wood, or the smooth union of the spheres, which suits stout forms."});
    const Condition united = is(surface, Surface::Union);
    Key<Number> sides = integer(10, {.key = "sides",
                                     .help = "Faces around the thickest stems. Thinner ones have fewer.",
                                     .slider = {3, 32},
                                     .hard = {3, 128},
                                     .when = is(surface, Surface::Tubes)});
    Key<Number> weldFrom = uniform(number(0.01, {.key = "weld_from",
                                                 .help = "Stems with a smaller radius are simply inserted.",
                                                 .slider = {0, 0.2},
                                                 .hard = {0, 1000},
                                                 .unit = Unit::Metres,
                                                 .when = is(surface, Surface::Welded)}));
    Key<Number> flare = uniform(share(0, "flare", "Widens the foot.", is(surface, Surface::Welded)));
    Key<Number> blend = uniform(number(0.8, {.key = "blend",
                                             .help = "How far stems melt into each other, in radii.",
                                             .slider = {0, 3},
                                             .hard = {0, 6},
                                             .unit = Unit::Times,
                                             .when = united}));
    Key<Number> beads = uniform(
        share(0, "beads", "From smooth stems to strings of spheres, if the shift is above 1.", united));
    Key<Number> detail = uniform(number(1, {.key = "detail",
                                            .help = "Twice as much gives faces of half the width.",
                                            .slider = {0.5, 3},
                                            .hard = {0.1, 20},
                                            .unit = Unit::Times,
                                            .when = is(surface, Surface::Welded, Surface::Union)}));
    Key<Number> mostTriangles =
        uniform(integer(1'000'000, {.key = "most_triangles",
                                    .help = "The union gets coarser to stay within this, and its thinnest "
                                            "stems get stouter.",
                                    .slider = {10'000, 4'000'000},
                                    .hard = {1000, 20'000'000},
                                    .when = united}));
    Key<FusedMapping> mapping =
        choice(FusedMapping::Tiled, {"tiled", "base_to_tip"},
               {.key = "mapping",
                .help = "The texture repeats along the stems, or runs once from the base to every tip, as a "
                        "material's colour blend needs.",
                .when = united});
    Key<Number> textureSize = size(0.1, "texture_size", "The width of one repeat of the texture.", 2);
    Key<MaterialRef> skin = material();

    /// Empty for plain tubes.
    [[nodiscard]] std::optional<WoodSurface> woodOf(const Node& node) const;
    [[nodiscard]] std::optional<StarterMaterial> starterMaterial() const override;
    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override;

private:
    Key<Number> size(double initial, std::string key, std::string help, double most);
    Key<Number> share(double initial, std::string key, std::string help, std::optional<Condition> when = {});
    Key<Number> angle(double initial, std::string key, std::string help);
    Key<Number> force(double initial, std::string key, std::string help, double most,
                      std::optional<Condition> when = {});
    ChargeKeys declareCharge(int ordinal, glm::dvec3 position);
};

const SpheresType& spheresType();

/// For a Spheres node, and for what grows on one.
std::optional<Starter> spheresStarter(const NodeType* type, const Site& site);

} // namespace meristem
