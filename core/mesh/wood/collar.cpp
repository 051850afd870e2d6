#include "core/mesh/wood/collar.h"

#include "core/mesh/wood/hull_sampler.h"

namespace meristem::wood {
namespace {

/// Rows of a tube, each with its first vertex again at its end.
struct Rows {
    std::span<Vertex> vertices;
    std::size_t sides;

    [[nodiscard]] std::size_t count() const { return vertices.size() / (sides + 1); }
    [[nodiscard]] Vertex& at(std::size_t row, std::size_t side) const {
        return vertices[row * (sides + 1) + side];
    }
};

/// One side of a collar.
struct Side {
    /// Where the limb would meet its parent without it.
    glm::vec3 waist;
    /// From 0 at the end of the footprint that is towards the parent's base, to 1 at the other.
    float share;
    glm::vec3 heading;
    /// How far along the limb the waist lies, and the collar ends.
    float meeting;
    float end;
};

void measure(Side& side, HullSampler& surface, const Hull& limb, const Exit& exit) {
    const float guess = glm::mix(exit.alongLimb.x, exit.alongLimb.y, side.share);
    const auto [centre, heading] = surface.axisAt(guess);
    side.heading = heading;
    side.meeting = guess + glm::dot(side.waist - centre, heading);
    const float latest = std::max(exit.clear - 0.3F * limb.rings[limb.firstClear].radius, exit.clear / 2);
    side.end = std::min(
        std::max(side.meeting + 1.4F * glm::mix(exit.collar.x, exit.collar.y, side.share), 0.F), latest);
}

/// Rounds the corner between the parent and the limb, on the side with this index.
void curve(const Side& side, std::size_t index, glm::vec3 top, const Exit& exit, std::size_t curved,
           Rows rows) {
    const glm::vec3 rim = rows.at(0, index).position;
    const glm::vec3 corner = glm::mix(
        (side.waist + top - side.heading * std::max(side.end - side.meeting, 0.F)) / 2.F, (rim + top) / 2.F,
        glm::mix(exit.fullness.x, exit.fullness.y, std::min(std::max(side.share, 0.F), 1.F)));
    for (std::size_t row = 1; row < curved; ++row) {
        const float t = static_cast<float>(row) / static_cast<float>(curved);
        rows.at(row, index).position = glm::mix(glm::mix(rim, corner, t), glm::mix(corner, top, t), t);
    }
}

/// Takes the normals of the curved rows from the surface around them.
void shade(Rows rows, std::size_t curved) {
    for (std::size_t row = 1; row < curved; ++row) {
        for (std::size_t side = 0; side < rows.sides; ++side) {
            const glm::vec3 around =
                rows.at(row, side + 1).position - rows.at(row, side > 0 ? side - 1 : rows.sides - 1).position;
            const glm::vec3 up = rows.at(row + 1, side).position - rows.at(row, side).position;
            const glm::vec3 down = rows.at(row, side).position - rows.at(row - 1, side).position;
            const float ratio = std::sqrt(glm::dot(up, up) / std::max(glm::dot(down, down), 1e-30F));
            rows.at(row, side).normal = unitOr(glm::cross(around, up + down * ratio), {0, 1, 0});
        }
        rows.at(row, rows.sides).normal = rows.at(row, 0).normal;
    }
}

bool folds(Rows rows) {
    // Counting takes no branches, and few collars fold.
    int folded = 0;
    for (std::size_t row = 0; row + 1 < rows.count(); ++row) {
        const Vertex* low = &rows.at(row, 0);
        const Vertex* high = &rows.at(row + 1, 0);
        for (std::size_t side = 0; side < rows.sides; ++side)
            folded += (facesOut(low[side], low[side + 1], high[side + 1]) ? 0 : 1) +
                      (facesOut(low[side], high[side + 1], high[side]) ? 0 : 1);
    }
    return folded > 0;
}

/// Carries the limb's bark down over the curved rows, by the distance over the surface.
void layBark(const Hull& limb, Rows rows, std::size_t curved) {
    const Ring& ring = limb.rings[limb.firstClear];
    const float perMetre = (ring.v - limb.rings[0].v) / (ring.along - limb.rings[0].along);
    for (std::size_t row = curved; row-- > 0;) {
        // The rows widen towards the parent, and their texels grow both ways.
        const float scale = perMetre * (0.8F + 0.2F * static_cast<float>(row) / static_cast<float>(curved));
        for (std::size_t side = 0; side <= rows.sides; ++side) {
            const Vertex& above = rows.at(row + 1, side);
            rows.at(row, side).uv =
                above.uv - glm::vec2(0, scale * glm::distance(above.position, rows.at(row, side).position));
        }
    }
}

/// Makes the two barks agree where the grain runs from the parent into the limb. From there the join follows
/// the grain, which hides it, up to the crotch.
void matchBark(const Hull& parent, const Exit& exit, const Footprint& footprint, Hull& limb,
               std::span<Vertex> rows) {
    const float way = glm::dot(limb.rings[limb.firstClear].heading, exit.forward) < -0.05F ? -1 : 1;
    const auto heel = static_cast<std::size_t>(
        std::ranges::min_element(footprint.outline, {},
                                 [&](glm::vec2 point) { return way * point.y + std::abs(point.x); }) -
        footprint.outline.begin());
    limb.barkWay = way * parent.barkWay;
    const glm::vec2 shift = glm::fract(limb.barkWay * footprint.rim[heel].uv - rows[heel].uv);
    limb.uShift = shift.x;
    for (Ring& ring : limb.rings)
        ring.v += shift.y;
    for (Vertex& vertex : rows)
        vertex.uv = limb.barkWay * (vertex.uv + shift);
}

} // namespace

[[gnu::flatten]] bool buildCollar(const Hull& parent, Hull& limb, const Exit& exit, Footprint& footprint,
                                  Buffer<Vertex>& vertices) {
    const std::size_t sides = footprint.outline.size();
    HullSampler parentSurface(parent);
    HullSampler surface(limb);
    footprint.rim.resize(sides);
    for (std::size_t side = 0; side < sides; ++side) {
        const Spot spot = footprint.spotOf(footprint.outline[side]);
        parentSurface.writeVertexAt({glm::fract(spot.around), spot.along}, footprint.rim[side]);
    }
    const std::size_t curved = std::clamp<std::size_t>(sides / 5 + 1, 2, mostCollarRows - 1);
    const float earliest = std::min(exit.alongLimb.x + exit.collar.x, exit.alongLimb.y + exit.collar.y);
    limb.slantedRows = (sides > 6 ? 1 : 0) + static_cast<std::size_t>(std::ranges::count_if(
                                                 std::span(limb.rings).first(limb.firstClear),
                                                 [&](const Ring& ring) { return ring.along > earliest; }));
    limb.floor.resize(limb.slantedRows > 0 ? sides : 0);

    // The clear ring stands at the end until the rows are done.
    vertices.assign((curved + limb.slantedRows + 1) * (sides + 1), Vertex{});
    const Rows rows{vertices, sides};
    limb.writeRing(limb.firstClear, &rows.at(rows.count() - 1, 0));
    // Each step waits long for the one before, so short loops run faster than one long one.
    std::array<Side, mostSides> shapes;
    for (std::size_t side = 0; side < sides; ++side) {
        rows.at(0, side) = footprint.rim[side];
        shapes[side].waist = parentSurface.positionAt(footprint.spotOf(footprint.waist[side]));
        shapes[side].share = footprint.waist[side].y / (exit.alongParent.y - exit.alongParent.x) + 0.5F;
    }
    for (Side& side : std::span(shapes).first(sides))
        measure(side, surface, limb, exit);
    for (std::size_t side = 0; side < sides; ++side) {
        const float around = static_cast<float>(side) / static_cast<float>(sides);
        if (limb.slantedRows > 0)
            limb.floor[side] = shapes[side].end;
        for (std::size_t row = 0; row < limb.slantedRows; ++row)
            surface.writeVertexAt({around, limb.alongSlantedRow(row, side)}, rows.at(curved + row, side));
        const glm::vec3 top = limb.slantedRows > 0 ? rows.at(curved, side).position
                                                   : surface.positionAt({around, shapes[side].end});
        curve(shapes[side], side, top, exit, curved, rows);
    }
    for (std::size_t row = 0; row + 1 < rows.count(); ++row) {
        rows.at(row, sides) = rows.at(row, 0);
        rows.at(row, sides).uv.x += limb.rings[limb.firstClear].repeats;
    }
    shade(rows, curved);
    if (folds(rows))
        return false;
    layBark(limb, rows, curved);
    vertices.resize(vertices.size() - (sides + 1));
    matchBark(parent, exit, footprint, limb, vertices);
    return true;
}

} // namespace meristem::wood
