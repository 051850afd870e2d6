#pragma once

#include "core/mesh/skeleton.h"
#include "core/turtle/pose.h"
#include "core/turtle/setup.h"

namespace meristem::turtle {

/// The last point of a stem that the turtle has passed.
struct Grip {
    std::uint32_t stem = noStem;
    std::uint16_t sample = 0;
    /// The turtle still stands there.
    bool touches = false;
    /// It has opened no branch since, so its next line carries the stem on.
    bool leads = false;
    /// What the next stem is called, if it is the first in its brackets.
    PartName branch = PartName::None;
};

/// How a generalised cylinder runs through its control points. The values are those of cpfg's {(n).
enum class Spline : std::uint8_t { None, Hermite, ClosedHermite, Basis, ClosedBasis };

inline constexpr std::uint32_t noStation = std::numeric_limits<std::uint32_t>::max();

/// The settings of generalised cylinders. Of each pair, the first arrives at a point and the second leaves
/// it.
struct CylinderStyle {
    glm::vec2 tangentLengths{1.2F};
    /// Along the axis and outward. Zero for an even change of radius.
    std::array<glm::vec2, 2> radiusTangents{};
    bool scalesRadiusTangents = false;
    /// Null for a circle.
    const Contour* contour = nullptr;
};

/// What [ saves and ] restores.
struct State {
    glm::dvec3 position{0};
    Frame frame;
    /// As it was after the last line. cpfg's tropisms take their roll from it.
    Frame lastFrame;
    double step = 1;
    double angle = 0;
    Turn turn;
    double scale = 1;
    float width = 1;
    /// No rule has stated a width yet, so `width` multiplies one that is chosen at the end.
    bool widthIsRelative = false;
    ColourIndex colour = 0;
    /// Zero unless the rules have set it.
    std::uint16_t sides = 0;
    float elasticity = 0;
    std::array<float, mostTropisms> elasticities{};
    Grip grip;

    CylinderStyle cylinder;
    Spline spline = Spline::None;
    /// F and f add control points, as they do after {(n).
    bool movesAddStations = false;
    std::uint16_t rings = 4;
    /// The cylinder's last control point.
    std::uint32_t station = noStation;
};

} // namespace meristem::turtle
