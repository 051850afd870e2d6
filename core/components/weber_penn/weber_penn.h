#pragma once

#include "core/evaluate/component.h"
#include "core/growth/weber_penn/outline.h"
#include "core/mesh/wood/wood_surface.h"

namespace meristem {

/// One level of a tree in Weber and Penn's model.
class WeberPenn : public Component {
public:
    enum class Sizing { FromLength, FromParent };
    enum class Bearing { Stems, Leaves, Fan };
    enum class Thinning { Never, WhenShort, TowardsTip };
    enum class Order { Spiral, Alternate };
    enum class Enclosure { Inherited, Outline, Pruning };

    WeberPenn();

    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override;
    [[nodiscard]] std::optional<StarterMaterial> starterMaterial() const override;
    /// Empty for plain tubes.
    [[nodiscard]] std::optional<WoodSurface> woodOf(const Node& node) const;

    Group shapeGroup = group("Shape");
    Key<Number> length = number(2, {.key = "length",
                                    .help = "Its length, where its parent gives it full size.",
                                    .slider = {0.02, 30},
                                    .hard = {1e-6, 1e5},
                                    .unit = Unit::Metres});
    Key<Number> size = times("size", 1, {0.2, 3}, {0.01, 1e4},
                             "Scales it, its envelope and all on it. A clump shares one random size.");
    Key<Number> joints =
        uniform(integer(6, {.key = "joints",
                            .help = "The lengths that it is built of. It bends and forks between them.",
                            .slider = {1, 24},
                            .hard = {1, 1000}}));
    Key<Number> curvature =
        angle("curve", 0, {-180, 180}, "How far it bends from base to tip, away from its parent's tip.");
    Key<Number> curveBack =
        angle("curve_back", 0, {-180, 180},
              "If not zero, the bend of the outer half. Curve then takes the inner half.");
    Key<Number> crookedness =
        number(40, {.key = "crookedness",
                    .help = "The most that the random bends at its joints can add up to.",
                    .slider = {0, 480},
                    .hard = {0, 1e5},
                    .unit = Unit::Degrees});
    Key<Number> coil = number(0, {.key = "coil",
                                  .help = "Winds it into a helix of this slant, with one turn to a joint.",
                                  .slider = {0, 80},
                                  .hard = {0, 89},
                                  .unit = Unit::Degrees});
    Key<Number> rise = times("rise", 0, {-4, 4}, {-1000, 1000},
                             "Turns it upward: at 1, a level stem ends about upright. Below zero, it weeps.");

    Group thicknessGroup = group("Thickness");
    Key<Sizing> thickness = choice(
        Sizing::FromParent, {"from_length", "from_parent"},
        {.key = "thickness", .help = "What sets its radius. With no stem for a parent, its length does."});
    Key<Number> stoutness = times("stoutness", 0.018, {0.002, 0.08}, {1e-6, 100},
                                  "Its radius as a share of its length, where no parent sets it.");
    Key<Number> thinning =
        times("thinning", 1.3, {0, 3}, {-20, 20},
              "At 1, a stem half as long as its parent is half as thick. Higher is thinner.",
              is(thickness, Sizing::FromParent));
    Key<Number> taper = number(
        1, {.key = "taper",
            .help = "0 is a cylinder, 1 a cone, 2 a cylinder with a round end, and 3 a string of beads.",
            .slider = {0, 3},
            .hard = {0, 3}});
    Key<Number> swell = times("swell", 1, {0.2, 3}, {1e-6, 1000}, "Thickens it alone, and not its children.");
    Key<Number> flare = uniform(times("flare", 0, {-1, 3}, {-1, 10},
                                      "Widens its foot: at 1, to twice the radius. Below zero, it narrows."));
    Key<Number> flareHeight =
        uniform(times("flare_height", 5, {1, 10}, {0.5, 100}, "How many radii high a widened foot is."));
    Key<Number> lobes = uniform(integer(
        0, {.key = "lobes", .help = "The ridges that run along it.", .slider = {0, 12}, .hard = {0, 128}}));
    Key<Number> lobeDepth =
        uniform(times("lobe_depth", 0.08, {0, 0.4}, {0, 0.95}, "Their height, as a share of the radius."));
    Key<Number> gnarl = uniform(times("gnarl", 0, {0, 1}, {0, 2}, "Makes its surface lumpy."));

    Group forkGroup = group("Forks");
    Key<Number> forks =
        uniform(number(0, {.key = "forks",
                           .help = "The forks at each joint: 0.25 is one at every fourth. Forks fork again.",
                           .slider = {0, 1},
                           .hard = {0, 1000}}));
    Key<Number> baseForks =
        uniform(integer(0, {.key = "base_forks",
                            .help = "The forks at the first joint, which spread evenly around it.",
                            .slider = {0, 6},
                            .hard = {0, 1000}}));
    Key<Number> forkAngle =
        angle("fork_angle", 25, {0, 90}, "How far from upright a fork leans, at the least.");
    Key<Number> forkVariation =
        angle("fork_variation", 5, {0, 45}, "How much that differs from fork to fork.");

    Group childGroup = group("Children");
    Key<Bearing> bears = choice(
        Bearing::Stems, {"stems", "leaves", "fan"},
        {.key = "bears",
         .help =
             "Forks share out their stems, but each has its own leaves, along it or in a fan at its tip."});
    Key<Number> children = number(20, {.key = "children",
                                       .help = "The most sockets on one stem.",
                                       .slider = {0, 150},
                                       .hard = {0, 1e6},
                                       .step = 1});
    Key<Thinning> fewer = choice(
        Thinning::Never, {"never", "when_short", "towards_tip"},
        {.key = "fewer",
         .help =
             "Which stems bear fewer: those that the crown keeps short, or those near their parent's tip.",
         .when = is(bears, Bearing::Stems)});
    Key<weber_penn::Outline> leafiness = outline(
        "leafiness", weber_penn::Outline::TaperedCylindrical,
        "Which stems bear the most. The wide part of the shape stands for those near their parent's tip.",
        is(bears, Bearing::Leaves, Bearing::Fan));
    Key<Number> bare = times("bare", 0, {0, 0.95}, {0, 1}, "The share of its length that bears nothing.",
                             is(bears, Bearing::Stems, Bearing::Leaves));
    Key<Number> spacing =
        times("spacing", 1, {0, 1}, {0, 1},
              "At 1 the children are evenly spread. At 0 they gather in whorls at the joints.",
              is(bears, Bearing::Stems, Bearing::Leaves));
    Key<Order> arrangement = choice(Order::Spiral, {"spiral", "alternate"},
                                    {.key = "arrangement",
                                     .help = "Children wind around it, or stand left and right in turn.",
                                     .when = is(bears, Bearing::Stems, Bearing::Leaves)});
    Key<Number> childTurn =
        angle("child_turn", 140, {0, 180},
              "The turn from one child to the next, or how far from the underside alternate ones stand.",
              is(bears, Bearing::Stems, Bearing::Leaves));
    Key<Number> childAngle = angle("child_angle", 50, {0, 180}, "The angle between a child and the stem.");
    Key<Number> angleFall =
        angle("angle_fall", 0, {0, 90}, "How much wider that angle is at the base, and narrower at the tip.",
              is(bears, Bearing::Stems, Bearing::Leaves));
    Key<Number> fanAngle =
        angle("fan_angle", 160, {0, 360}, "How wide the fan opens.", is(bears, Bearing::Fan));
    Key<Number> fanScatter =
        angle("fan_scatter", 10, {0, 180}, "Unevenness in the fan, shared among its leaves.",
              is(bears, Bearing::Fan));
    Key<Number> faceOutward =
        times("face_outward", 0.3, {0, 1}, {0, 1}, "How far leaves turn their upper sides out of the crown.",
              is(bears, Bearing::Leaves, Bearing::Fan));
    Key<Number> childOffset =
        number(0, {.key = "child_offset",
                   .help = "Moves each leaf out along its own length, or back below zero.",
                   .slider = {-0.2, 0.2},
                   .hard = {-1e4, 1e4},
                   .unit = Unit::Metres,
                   .when = is(bears, Bearing::Leaves, Bearing::Fan)});

    Group crownGroup = group("Crown");
    Key<weber_penn::Outline> crown =
        outline("crown", weber_penn::Outline::Receding,
                "The outline that the lengths of its children follow.", is(bears, Bearing::Stems));
    Key<Number> crownHeight =
        times("crown_height", 1, {0.5, 2}, {1e-4, 1e4},
              "The height that the crown and the envelope are measured by, as a share of its length.");
    Key<Number> childSize = times("child_size", 1, {0, 2}, {0, 1e4}, "Scales each child, without moving it.");
    Key<Number> vigour =
        times("vigour", 1, {0, 2}, {0, 1e4},
              "Scales its children too, but a spread is the same for all those on one stem.");

    Group envelopeGroup = group("Envelope");
    Key<Enclosure> envelope = choice(Enclosure::Inherited, {"inherited", "outline", "pruning"},
                                     {.key = "envelope",
                                      .help = "An outline of your own for the crown. Pruning also cuts back "
                                              "to it all the levels that grow on this one."});
    Key<Number> envelopeWidth =
        times("envelope_width", 0.5, {0.05, 1}, {0, 100}, "Its greatest radius, as a share of its height.",
              is(envelope, Enclosure::Pruning));
    Key<Number> envelopePeak =
        times("envelope_peak", 0.5, {0, 1}, {0, 1}, "How high up the crown it is widest.",
              is(envelope, Enclosure::Outline, Enclosure::Pruning));
    Key<Number> lowerCurve =
        times("lower_curve", 0.5, {0, 3}, {0, 100},
              "Its side below that: 0 is upright, 0.5 round, 1 straight and more is hollow.",
              is(envelope, Enclosure::Outline, Enclosure::Pruning));
    Key<Number> upperCurve = times("upper_curve", 0.5, {0, 3}, {0, 100}, "The same, above the widest part.",
                                   is(envelope, Enclosure::Outline, Enclosure::Pruning));
    Key<Number> healing =
        times("healing", 1, {0, 1}, {0, 1},
              "At 1, a cut stem tapers to its new end. At 0 it is a stub, with children of full size.",
              is(envelope, Enclosure::Pruning));

    Group clumpGroup = group("Clump");
    Key<Number> clump = integer(1, {.key = "clump",
                                    .help = "The stems that grow from each socket.",
                                    .slider = {1, 60},
                                    .hard = {0, 1e6}});
    Key<Number> clumpRadius = number(0, {.key = "clump_radius",
                                         .help = "How far from the socket they may stand.",
                                         .slider = {0, 1},
                                         .hard = {0, 1000},
                                         .unit = Unit::Metres});
    Key<Number> lean = angle("lean", 0, {-90, 90}, "How far each leans over.");
    Key<Order> clumpOrder =
        choice(Order::Spiral, {"spiral", "alternate"},
               {.key = "clump_arrangement", .help = "They lean all around, or left and right in turn."});
    Key<Number> clumpTurn =
        angle("clump_turn", 137.5, {0, 180},
              "The turn from one to the next, or how far to the side alternate ones lean.");

    Group meshGroup = group("Mesh");
    Key<bool> weld =
        toggle(false, {.key = "weld", .help = "Joins it to a parent that also welds, as one surface."});
    Key<Number> weldFrom = uniform(number(0.02, {.key = "weld_from",
                                                 .help = "The least radius of a stem that is welded.",
                                                 .slider = {0, 0.2},
                                                 .hard = {0, 1000},
                                                 .unit = Unit::Metres,
                                                 .when = is(weld, true)}));
    Key<bool> adaptive = toggle(
        false, {.key = "adaptive", .help = "Gives each stem the sides and rings that its shape needs."});
    Key<Number> detail =
        uniform(times("detail", 1, {0.3, 3}, {0.1, 4}, "How finely it does that.", is(adaptive, true)));
    Key<Number> rings = integer(1, {.key = "rings",
                                    .help = "Rings of quads to a joint. Beads and coils add what they need.",
                                    .slider = {1, 8},
                                    .hard = {1, 48},
                                    .when = is(adaptive, false)});
    Key<Number> sides = integer(6, {.key = "sides",
                                    .help = "Quads around it. They move nothing.",
                                    .slider = {3, 48},
                                    .hard = {3, 256},
                                    .when = is(adaptive, false)});
    Key<Number> textureSize = number(0.6, {.key = "texture_size",
                                           .help = "How wide one repeat of the bark is.",
                                           .slider = {0.05, 3},
                                           .hard = {0.001, 1000},
                                           .unit = Unit::Metres});
    Key<MaterialRef> surface = material();

private:
    Key<Number> angle(std::string key, double initial, Range slider, std::string help,
                      std::optional<Condition> when = {});
    Key<Number> times(std::string key, double initial, Range slider, Range hard, std::string help,
                      std::optional<Condition> when = {});
    Key<weber_penn::Outline> outline(std::string key, weber_penn::Outline initial, std::string help,
                                     Condition when);
};

const WeberPenn& weberPennType();

} // namespace meristem
