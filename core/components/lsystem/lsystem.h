#pragma once

#include "core/evaluate/component.h"
#include "core/lsystem/grammar.h"
#include "core/turtle/setup.h"

namespace meristem {

enum class NotationChoice { Automatic, Meristem, Cpfg, Houdini };

/// A small bush, with an L wherever a leaf would suit it.
inline constexpr std::string_view starterRules =
    "angle: 32\n"
    "steps: 6\n"
    "axiom: F(0.25)A(0.32)\n"
    "\n"
    "A(s) -> "
    "F(s/2)[&(60)L]/(137.5)F(s/2)[&A(s*0.72)]/(137.5)[&(60)L]F(s/4)[&A(s*0.62)]/(137.5)&(8)A(s*0.82)\n";

class LSystemType : public Component {
public:
    LSystemType();

    Group rulesGroup = group("Rules");
    Key<Text> rules = text(std::string(starterRules), {.key = "rules", .help = "The axiom and the rules."});
    Key<NotationChoice> notation = choice(
        NotationChoice::Automatic, {"automatic", "meristem", "cpfg", "houdini"},
        {.key = "notation", .help = "How the rules are written. Automatic recognises it from the text."});
    Key<Number> steps = number(-1, {.key = "steps",
                                    .help = "How many times the rules apply. A fraction grows smoothly. "
                                            "Below zero, as often as the text says.",
                                    .slider = {-1, 20},
                                    .hard = {-1, 100000}});
    Key<CurveSet> functions = curveSet({.key = "functions",
                                        .help = "Drawn curves that the rules call by name.",
                                        .slider = {0, 1},
                                        .hard = {-1000, 1000}});
    Key<Files> files = fileSet(
        {.key = "files",
         .help = "The view, surface, contour, function and colour files that came with a cpfg model."});
    Key<Number> mutation = number(
        0, {.key = "mutation",
            .help = "The chance that a module which a rule has just made turns another way, or is left out.",
            .slider = {0, 0.2},
            .hard = {0, 1}});

    Group turtleGroup = group("Turtle");
    Key<Number> angle =
        number(0, {.key = "angle",
                   .help = "The turn that +, & and / make. At zero, as the text or the view file says.",
                   .slider = {0, 120},
                   .hard = {-360, 360},
                   .unit = Unit::Degrees});
    Key<Number> stepLength =
        number(0, {.key = "step_length",
                   .help = "How far an F with no length goes. At zero, as the text says.",
                   .slider = {0, 2},
                   .hard = {0, 10000}});
    Key<Number> scale =
        number(1, {.key = "scale",
                   .help = "The length of one turtle unit. What is linked keeps its own size.",
                   .slider = {0.001, 2},
                   .hard = {0.000001, 10000},
                   .unit = Unit::Metres});
    Key<Number> angleJitter =
        number(0, {.key = "angle_jitter",
                   .help = "The most that is added to each turn, or taken from it, at random.",
                   .slider = {0, 30},
                   .hard = {0, 180},
                   .unit = Unit::Degrees});
    Key<Number> lengthJitter = number(0, {.key = "length_jitter",
                                          .help = "The same for each move, as a share of its length.",
                                          .slider = {0, 0.8},
                                          .hard = {0, 1}});
    Key<Number> tropism = number(0, {.key = "tropism",
                                     .help = "Bends each move upward. Below zero, branches hang.",
                                     .slider = {-0.5, 0.5},
                                     .hard = {-1, 1}});

    Group thicknessGroup = group("Thickness");
    Key<turtle::Thickness> thickness = choice(
        turtle::Thickness::Automatic, {"automatic", "rules", "age", "da_vinci"},
        {.key = "thickness",
         .help = "Automatic follows the rules, or da Vinci's rule if they branch and give no widths."});
    Key<Number> width = number(1, {.key = "width",
                                   .help = "Makes every stem thicker or thinner.",
                                   .slider = {0.1, 4},
                                   .hard = {0.001, 1000},
                                   .unit = Unit::Times});
    Key<Number> pipeExponent = number(
        2.3, {.key = "pipe_exponent",
              .help = "Of da Vinci's rule. At 2 a fork keeps its area, and above that twigs are stouter.",
              .slider = {1.5, 4},
              .hard = {1, 10},
              .when = is(thickness, turtle::Thickness::Automatic, turtle::Thickness::DaVinci)});
    Key<Number> widthFactor =
        number(0.7, {.key = "width_factor",
                     .help = "What a ! with no number multiplies the width by, except in cpfg.",
                     .slider = {0.3, 1},
                     .hard = {0.01, 100},
                     .unit = Unit::Times});

    Group houdiniGroup = group("Houdini's commands");
    Condition mayBeHoudini = is(notation, NotationChoice::Automatic, NotationChoice::Houdini);
    Key<Number> lengthFactor =
        number(0.5, {.key = "length_factor",
                     .help = "What \" multiplies the step length by, and _ divides it by.",
                     .slider = {0.3, 1},
                     .hard = {0.01, 100},
                     .unit = Unit::Times,
                     .when = mayBeHoudini});
    Key<Number> angleFactor = number(0.7, {.key = "angle_factor",
                                           .help = "What ; multiplies the angle by, and @ divides it by.",
                                           .slider = {0.3, 1.5},
                                           .hard = {0.01, 100},
                                           .unit = Unit::Times,
                                           .when = mayBeHoudini});
    Key<Number> gravity = number(0, {.key = "gravity",
                                     .help = "How far a T bends a level branch down.",
                                     .slider = {-30, 30},
                                     .hard = {-57, 57},
                                     .unit = Unit::Degrees,
                                     .when = mayBeHoudini});

    Group meshGroup = group("Mesh");
    Key<bool> weld = toggle(
        false, {.key = "weld",
                .help = "Joins the stems into one closed surface, as fine as the Plant's wood detail."});
    Key<Number> weldFrom = uniform(number(0.01, {.key = "weld_from",
                                                 .help = "Stems with a smaller radius are simply inserted.",
                                                 .slider = {0, 0.2},
                                                 .hard = {0, 1000},
                                                 .unit = Unit::Metres,
                                                 .when = is(weld, true)}));
    Key<Number> sides = integer(8, {.key = "sides",
                                    .help = "Faces around the thickest stems. Thinner ones have fewer.",
                                    .slider = {3, 32},
                                    .hard = {3, turtle::mostSides},
                                    .when = is(weld, false)});
    Key<Number> textureSize = number(0.5, {.key = "texture_size",
                                           .help = "The width of one repeat of the texture on a stem.",
                                           .slider = {0.05, 2},
                                           .hard = {0.001, 1000},
                                           .unit = Unit::Metres});

    Group materialGroup = group("Materials");
    Key<MaterialRef> stemMaterial =
        material({.key = "material", .help = "The material that covers the stems."});
    Key<MaterialRef> surfaceMaterial =
        material({.key = "surface_material",
                  .help = "For polygons, spheres and surfaces. Without it, they are leaf green."});
    Key<bool> fileColours =
        toggle(true, {.key = "file_colours",
                      .help = "Takes the colours of a cpfg model's colour file instead of those two."});
    /// For the colour indices from 1.
    std::array<Key<MaterialRef>, 4> colourMaterials{colourMaterial(1), colourMaterial(2), colourMaterial(3),
                                                    colourMaterial(4)};

    [[nodiscard]] Notation notationOf(const Node& node) const;
    /// With the node's functions and files. An error's place holds the key, the line and the column.
    [[nodiscard]] Result<Grammar> grammarOf(const Node& node) const;
    /// The steps that the node takes, before any spread, curve or formula.
    [[nodiscard]] double stepsOf(const Node& node, const Grammar& grammar) const;

    struct Derived {
        Word word;
        Alphabet alphabet;
    };

    /// The word, before homomorphism, of the first instance that grows or, if none does, of one on the
    /// ground.
    [[nodiscard]] Result<Derived> wordOf(const Document& document, const Node& node,
                                         std::optional<double> stepCount,
                                         const std::stop_token& stop = {}) const;

    [[nodiscard]] std::vector<std::string> socketSymbols(const Node& node) const override;
    [[nodiscard]] std::optional<StarterMaterial> starterMaterial() const override;
    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override;

private:
    Key<MaterialRef> colourMaterial(int index);
};

const LSystemType& lsystemType();

inline bool isLSystem(const Node& node) {
    return node.type == &lsystemType();
}

} // namespace meristem
