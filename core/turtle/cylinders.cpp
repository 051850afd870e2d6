// Generalised cylinders. Round ones become stems, and those with a contour become sheets.

#include "core/math/even_samples.h"
#include "core/turtle/pen.h"

#include <utility>

namespace meristem::turtle {
namespace {

/// A control point takes the memory of about this many triangles.
constexpr std::size_t trianglesPerStation = 6;

template <typename T>
T hermite(T from, T leaving, T to, T arriving, double t) {
    const glm::dvec4 weights = cubicWeights(Patch::Basis::Bezier, t);
    return from * weights[0] + (from + leaving / 3.0) * weights[1] + (to - arriving / 3.0) * weights[2] +
           to * weights[3];
}

glm::dvec3 unitOr(glm::dvec3 vector, glm::dvec3 otherwise) {
    return glm::length(vector) > 1e-12 ? glm::normalize(vector) : otherwise;
}

glm::vec3 pointOn(const Contour* contour, float around) {
    if (!contour) {
        const SinCos angle = sinCos(360 * around);
        return {angle.sin, 0, -angle.cos};
    }
    return sampleEvenly(*contour, around);
}

} // namespace

void Pen::addStation(State& state, int rings, const Lineage& lineage) {
    if (!reach(state.position, state.width))
        return;
    Station station{state.position, state.frame, radiusOf(state), state.cylinder, colourOf(state)};
    // A contour cannot wait for the unit of widths, and a line of so many pixels has none.
    if (m_setup.view->widthsInPixels)
        station.style.contour = nullptr;
    else if (station.style.contour)
        station.radius = std::abs(station.radius);
    linkStation(state, station, rings, lineage);
}

void Pen::linkStation(State& state, Station station, int rings, const Lineage& lineage) {
    if (!pay(0, trianglesPerStation))
        return;
    station.previous = state.station;
    // The last four control points, newest first.
    std::array<const Station*, 4> last{&station};
    std::size_t count = 1;
    for (; count < last.size() && last[count - 1]->previous != noStation; ++count)
        last[count] = &m_stations[last[count - 1]->previous];

    const bool isBasis = state.spline == Spline::Basis || state.spline == Spline::ClosedBasis;
    if (count < (isBasis ? 4 : 2)) {
        m_strokes.attach(state.grip);
        station.grip = {state.grip.stem, state.grip.sample, state.grip.touches && !isBasis, false,
                        std::exchange(state.grip.branch, PartName::None)};
    } else if (isBasis) {
        const auto onCurve = [&](std::size_t middle) {
            Station point = *last[middle];
            const glm::dvec3 before = last[middle + 1]->position;
            const glm::dvec3 after = last[middle - 1]->position;
            point.position = (before + 4.0 * point.position + after) / 6.0;
            point.frame = point.frame.aimed(unitOr(after - before, point.frame.heading()));
            return std::pair(point, (after - before) / 2.0);
        };
        auto [from, leaving] = onCurve(2);
        const auto [to, arriving] = onCurve(1);
        from.grip = last[1]->grip;
        from.rim = last[1]->rim;
        drawSpan(state, {from, to, leaving, arriving}, station, rings, lineage);
    } else {
        const Station& from = *last[1];
        if (!m_setup.view->twists)
            station.frame = from.frame.aimed(station.frame.heading());
        const Station to = station;
        const double length = glm::distance(from.position, to.position);
        drawSpan(state,
                 {from, to, from.frame.heading() * (length * from.style.tangentLengths[1]),
                  to.frame.heading() * (length * to.style.tangentLengths[0])},
                 station, rings, lineage);
    }
    if (station.grip.leads && !state.grip.leads)
        state.grip = {station.grip.stem, station.grip.sample, !isBasis, false};
    state.station = static_cast<std::uint32_t>(m_stations.size());
    m_stations.push_back(station);
}

void Pen::drawSpan(const State& state, const Span& span, Station& end, int rings, const Lineage& lineage) {
    const Station& from = span.from;
    const Station& to = span.to;
    end.grip = from.grip;
    const double length = glm::distance(from.position, to.position);
    if (length < 1e-5 * std::abs(state.scale))
        return;

    // The radius is a plane curve of its own: x is the place on the axis, and y the radius there.
    const bool isSwept = from.style.contour || to.style.contour;
    const float sign = std::signbit(to.radius) && !isSwept ? -1 : 1;
    const glm::dvec2 last(1, std::abs(to.radius));
    const glm::dvec2 first(0, std::signbit(from.radius) == std::signbit(to.radius) ? std::abs(from.radius)
                                                                                   : last.y);
    const auto radiusTangent = [&](glm::dvec2 given) {
        return given == glm::dvec2(0) ? last - first
                                      : given * glm::dvec2(1, to.style.scalesRadiusTangents ? length : 1);
    };
    const glm::dvec2 leaving = radiusTangent(from.style.radiusTangents[1]);
    const glm::dvec2 arriving = radiusTangent(to.style.radiusTangents[0]);
    const auto axisAt = [&](double t) {
        return hermite(from.position, span.leaving, to.position, span.arriving, t);
    };

    const int sides = sidesOf(state, 12);
    if (isSwept && !pay(0, std::size_t{2} * sides * rings))
        return;
    const bool sharesRim = from.rim.sides == sides && from.rim.colour == from.colour;
    end.rim = from.rim;
    glm::dvec3 before = from.position;
    auto radiusBefore = static_cast<float>(first.y);
    for (int ring = isSwept && !sharesRim ? 0 : 1; ring <= rings; ++ring) {
        const glm::dvec2 profile = hermite(first, leaving, last, arriving, static_cast<double>(ring) / rings);
        const double t = profile.x;
        const auto radius = static_cast<float>(std::abs(profile.y));
        const glm::dvec3 centre = axisAt(t);
        if (!reach(centre, radius) || !pay(0, 0))
            return;
        if (!isSwept) {
            m_strokes.add(end.grip, {before, centre, sign * radiusBefore, sign * radius, from.frame, lineage,
                                     from.colour, state.sides, false});
            m_drawing.work += 16;
            before = centre;
            radiusBefore = radius;
            continue;
        }
        const glm::dvec3 heading = unitOr(axisAt(t + 1e-4) - axisAt(t - 1e-4), from.frame.heading());
        const auto share = static_cast<float>(glm::clamp(t, 0.0, 1.0));
        const glm::quat frame = blendFrames(from.frame.aimed(heading).q, to.frame.aimed(heading).q, share);
        Mesh& mesh = startPiece(from.colour, end.grip, centre);
        const unsigned below = end.rim.firstVertex;
        const auto rim = static_cast<unsigned>(mesh.vertices.size());
        const float v =
            ring == 0 ? 0 : mesh.vertices[below].uv.y + static_cast<float>(glm::distance(before, centre));
        for (int side = 0; side <= sides; ++side) {
            const float around = static_cast<float>(side) / static_cast<float>(sides);
            const glm::vec3 point =
                glm::mix(pointOn(from.style.contour, around), pointOn(to.style.contour, around), share);
            mesh.vertices.push_back(
                {glm::vec3(centre) + frame * (point * radius), faceOf(frame), {around, v}});
        }
        for (unsigned side = 0; ring > 0 && side < static_cast<unsigned>(sides); ++side)
            addFace(mesh, side + glm::uvec4(below + 1, below, rim, rim + 1));
        end.rim = {rim, sides, from.colour};
        before = centre;
    }
    if (isSwept)
        end.grip.touches = end.grip.leads = false;
    else
        end.rim = {};
}

void Pen::endCylinder(State& state, const Lineage& lineage) {
    if (state.spline == Spline::ClosedHermite || state.spline == Spline::ClosedBasis) {
        std::vector<std::uint32_t> stations;
        for (std::uint32_t i = state.station; i != noStation && pay(0, 1); i = m_stations[i].previous)
            stations.push_back(i);
        const std::size_t again = state.spline == Spline::ClosedBasis ? 3 : 1;
        for (std::size_t i = 0; i < again && i < stations.size(); ++i)
            linkStation(state, m_stations[stations[stations.size() - 1 - i]], state.rings, lineage);
    }
    state.spline = Spline::None;
    state.movesAddStations = false;
    state.station = noStation;
}

} // namespace meristem::turtle
