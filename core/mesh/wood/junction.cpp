#include "core/mesh/wood/junction.h"

namespace meristem::wood {
namespace {

/// How far around its parent a footprint may reach each way, in radians.
constexpr float widestReach = 1.4F;

float crossOf(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Where a line along a limb comes out of its parent.
struct Crossing {
    float alongLimb;
    Hull::Bearing bearing;
};

/// Newton's method, for a line that runs out of its parent at about `steepness`, the sine of their angle.
template <typename BearingAt>
std::optional<Crossing> homeIn(const BearingAt& bearingAt, float guess, float steepness, float tolerance,
                               float furthest) {
    for (int round = 0; round < 3 && steepness > 0.3F && guess > 0 && guess < furthest; ++round) {
        const Hull::Bearing bearing = bearingAt(guess);
        if (std::abs(bearing.gap) < tolerance)
            return Crossing{guess, bearing};
        guess -= bearing.gap / steepness;
    }
    return std::nullopt;
}

/// Slower, but sure. Marches from `start` until the gap changes its sign, and then closes in. A line that is
/// never inside crosses at the limb's base.
template <typename BearingAt>
std::optional<Crossing> findCrossing(const BearingAt& bearingAt, float start, float step, float furthest) {
    Crossing inside{start, bearingAt(start)};
    Crossing outside = inside;
    for (; inside.bearing.gap >= 0; step *= 1.5F) {
        if (inside.alongLimb == 0)
            return inside;
        outside = inside;
        inside.alongLimb = std::max(inside.alongLimb - step, 0.F);
        inside.bearing = bearingAt(inside.alongLimb);
    }
    for (; outside.bearing.gap < 0; step *= 1.5F) {
        if (outside.alongLimb >= furthest)
            return std::nullopt;
        inside = outside;
        outside.alongLimb = std::min(outside.alongLimb + step, furthest);
        outside.bearing = bearingAt(outside.alongLimb);
    }
    Crossing found = outside;
    for (int round = 0; round < 4 && std::abs(found.bearing.gap) > step / 200; ++round) {
        found.alongLimb = glm::mix(inside.alongLimb, outside.alongLimb,
                                   inside.bearing.gap / (inside.bearing.gap - outside.bearing.gap));
        found.bearing = bearingAt(found.alongLimb);
        (found.bearing.gap < 0 ? inside : outside) = found;
    }
    return found;
}

/// Whether some edge of one outline has all of the other beyond it. `shift` takes the other to the first.
bool isBeyond(const Footprint& own, const Footprint& other, glm::vec2 shift, float margin) {
    const glm::vec2 scale(own.girth / other.girth, 1);
    glm::vec2 before = own.outline.back();
    for (const glm::vec2 point : own.outline) {
        const glm::vec2 outward = glm::normalize(glm::vec2(point.y - before.y, before.x - point.x));
        before = point;
        float edge = 0;
        for (const glm::vec2 corner : own.outline)
            edge = std::max(edge, glm::dot(corner, outward));
        if (std::ranges::all_of(other.outline, [&](glm::vec2 corner) {
                return glm::dot(corner * scale + shift, outward) > edge + margin;
            }))
            return true;
    }
    return false;
}

bool areApart(const Footprint& a, const Footprint& b) {
    const float margin = 0.04F * std::min(a.high.x - a.low.x, b.high.x - b.low.x);
    const float along = b.centre.along - a.centre.along;
    if (along + b.low.y > a.high.y + margin || along + b.high.y < a.low.y - margin)
        return true;
    const float around = turnsApart(b.centre.around, a.centre.around);
    if (around * a.girth + b.low.x * a.girth / b.girth > a.high.x + margin ||
        around * a.girth + b.high.x * a.girth / b.girth < a.low.x - margin)
        return true;
    return isBeyond(a, b, {around * a.girth, along}, margin) ||
           isBeyond(b, a, {-around * b.girth, -along}, margin);
}

/// Seen from its centre, a sound outline goes round once and never back.
bool isSound(const Footprint& footprint) {
    glm::vec2 before = footprint.outline.back();
    int rounds = 0;
    for (const glm::vec2 point : footprint.outline) {
        if (!(crossOf(before, point) > 1e-3F * glm::dot(point, point)))
            return false;
        rounds += before.y < 0 && point.y >= 0 ? 1 : 0;
        before = point;
    }
    return rounds == 1;
}

/// The curve where two cylinders meet, stretched to pass through the two crossings that were found. Unlike
/// the true curve, it stays smooth where the two surfaces only graze each other.
void drawFootprint(const Hull& limb, const Exit& exit, float collar, float size, Footprint& footprint) {
    const Ring& ring = limb.rings[limb.firstClear];
    const Station station = stationAt(limb.rings, (exit.alongLimb.x + exit.alongLimb.y) / 2);
    const glm::vec3 aside =
        unitOr(exit.aside - station.heading * glm::dot(exit.aside, station.heading), station.x);
    const glm::vec3 up = glm::cross(station.heading, aside);
    const glm::vec2 asideOf(glm::dot(station.x, aside), glm::dot(station.z(), aside) * limb.squash);
    const glm::vec2 upOf =
        glm::normalize(glm::vec2(glm::dot(station.x, up), glm::dot(station.z(), up) * limb.squash));

    const float parentRadius = exit.parentRadius;
    const float halfLength = (exit.alongParent.y - exit.alongParent.x) / 2;
    const float widest = std::min(station.radius / parentRadius, 0.95F);
    const float deepest = 1 - std::sqrt(1 - widest * widest);
    const float rise = glm::dot(station.heading, exit.forward);
    const float lag =
        glm::clamp(parentRadius * rise / std::sqrt(std::max(1 - rise * rise, 0.01F)),
                   -0.5F * halfLength / (deepest + 1e-6F), 0.5F * halfLength / (deepest + 1e-6F));
    const float sideCollar = collar * std::min(exit.collar.x, exit.collar.y);
    const float narrowing = std::min(1.F, widestReach / (std::asin(widest) + sideCollar / parentRadius));

    footprint.centre = {exit.spot.around, exit.alongParent.x + halfLength};
    footprint.girth = fullTurn * parentRadius;
    footprint.low = footprint.high = glm::vec2(0);
    footprint.outline.clear();
    footprint.waist.clear();
    for (const auto [sin, cos] : circleOf(ring.sides)) {
        const glm::vec2 direction(glm::dot(asideOf, {sin, cos}), glm::dot(upOf, {sin, cos}));
        const float out = widest * direction.x;
        const glm::vec2 waist =
            size * glm::vec2(narrowing * parentRadius * std::asin(out),
                             halfLength * direction.y - lag * (1 - std::sqrt(1 - out * out)));
        const glm::vec2 point = waist + direction * glm::vec2(narrowing * sideCollar,
                                                              collar * exit.collar[direction.y > 0 ? 1 : 0]);
        footprint.waist.push_back(waist);
        footprint.outline.push_back(point);
        footprint.low = glm::min(footprint.low, point);
        footprint.high = glm::max(footprint.high, point);
    }
}

} // namespace

void seatOn(const Hull& parent, float base, float slack, Path& path) {
    std::size_t ring = spanAt(parent.rings, base).first;
    const glm::vec3 offset = parent.bearingOf(path[0].centre, ring).offset;
    if (glm::length(offset) > slack)
        return;
    for (Station& station : path)
        station.centre -= offset * (1 - std::max(station.along, 0.F) / path.back().along);
}

std::optional<Exit> findExit(const Hull& parent, const Path& path, float base, float collar) {
    std::size_t ring = spanAt(parent.rings, base).first;
    const Hull::Bearing start = parent.bearingOf(path[0].centre, ring);
    const float around = glm::length(start.offset) - start.gap;
    const float furthest = std::min(0.85F * path.back().along, 14 * around);
    // Floats cannot hold a collar that is much smaller than this.
    const float finest = 1e-4F * std::max(glm::length(path[0].centre), parent.rings.back().along);
    if (start.gap > -0.2F * around || path[0].radius > 1.3F * around || path[0].radius < finest)
        return std::nullopt;
    const float tolerance = path[0].radius / 25;
    const float cosine = glm::dot(path[0].heading, parent.rings[ring].heading);
    const float steepness = std::sqrt(std::max(1 - cosine * cosine, 1e-4F));
    const auto onAxis = [&](float along) {
        const auto [below, t] = spanAt(path, along);
        return parent.bearingOf(glm::mix(path[below].centre, path[below + 1].centre, t), ring);
    };
    auto centre = homeIn(onAxis, around / steepness, steepness, tolerance, furthest);
    if (!centre)
        centre = findCrossing(onAxis, std::min(around, furthest), around / 2, furthest);
    if (!centre)
        return std::nullopt;

    const Station host = stationAt(parent.rings, centre->bearing.along);
    const Station limb = stationAt(path, centre->alongLimb);
    Exit exit{{parent.aroundOf(host, centre->bearing.offset), centre->bearing.along},
              glm::length(centre->bearing.offset),
              host.heading,
              unitOr(glm::cross(host.heading, centre->bearing.offset), host.x)};
    const float rise = glm::dot(limb.heading, host.heading);
    for (int side = 0; side < 2; ++side) {
        const float sign = side == 0 ? -1 : 1;
        const auto onSide = [&](float along) {
            const auto [below, t] = spanAt(path, along);
            const Station& low = path[below];
            const Station& high = path[below + 1];
            const glm::vec3 up =
                unitOr(glm::cross(glm::mix(low.heading, high.heading, t), exit.aside), host.heading);
            return parent.bearingOf(glm::mix(low.centre, high.centre, t) +
                                        up * (sign * glm::mix(low.radius, high.radius, t)),
                                    ring);
        };
        auto crossing = homeIn(onSide, centre->alongLimb + sign * limb.radius * rise / steepness, steepness,
                               tolerance, furthest);
        if (!crossing)
            crossing = findCrossing(onSide, centre->alongLimb, limb.radius, furthest);
        if (!crossing)
            return std::nullopt;
        exit.alongParent[side] = crossing->bearing.along;
        exit.alongLimb[side] = crossing->alongLimb;
        // A narrow crotch fills with wood for longer.
        exit.collar[side] = limb.radius * (0.15F + collar) * (1 + 0.7F * std::max(sign * rise, 0.F));
        exit.fullness[side] =
            sign * rise < 0 ? 0.5F * std::min(limb.radius / exit.parentRadius, 1.F) + 0.1F : 0;
    }
    const glm::vec2 ends = exit.alongLimb + 1.4F * exit.collar;
    exit.clear = std::max(ends.x, ends.y) + 0.4F * limb.radius;
    if (!(exit.alongParent.y - exit.alongParent.x > limb.radius / 2) ||
        exit.clear > 0.999F * path.back().along - 0.3F * limb.radius)
        return std::nullopt;
    return exit;
}

bool placeFootprint(const Hull& parent, const Hull& limb, const Exit& exit, std::span<const Footprint> taken,
                    const std::function<bool()>& accept, Footprint& footprint) {
    struct Try {
        float collar;
        float size;
        /// How far it may slide out of the way, in the limb's radii.
        float slide;
    };
    constexpr Try tries[] = {{1, 1, 0},        {0.6F, 1, 0.35F},   {1.4F, 1, 0},
                             {1, 0.8F, 0.35F}, {0.3F, 0.9F, 0.5F}, {0.25F, 0.75F, 0.75F}};
    const float radius = limb.rings[limb.firstClear].radius;
    for (const auto [collar, size, slide] : tries) {
        drawFootprint(limb, exit, collar, size, footprint);
        if (!isSound(footprint))
            continue;
        const float margin = 0.05F * (footprint.high.y - footprint.low.y);
        float lowest = parent.rings[parent.firstClear].along + margin - footprint.low.y;
        if (footprint.centre.along < lowest && !parent.floor.empty()) {
            lowest = 0;
            for (const glm::vec2 point : footprint.outline)
                lowest = std::max(lowest, parent.floorAt(footprint.spotOf(point).around) + margin - point.y);
        }
        const float highest = parent.rings.back().along - margin - footprint.high.y;
        const Spot home = footprint.centre;
        glm::vec2 slid(0);
        for (int step = 0; step < 4 && lowest < highest; ++step) {
            slid.y = std::clamp(home.along + slid.y, lowest, highest) - home.along;
            if (glm::length(slid) > slide * radius)
                break;
            footprint.centre = {home.around + slid.x / footprint.girth, home.along + slid.y};
            const auto other = std::ranges::find_if_not(
                taken, [&](const Footprint& each) { return areApart(footprint, each); });
            if (other == taken.end() && accept())
                return true;
            if (other == taken.end() || slide == 0)
                break;
            const glm::vec3 away(turnsApart(footprint.centre.around, other->centre.around) * footprint.girth,
                                 footprint.centre.along - other->centre.along, 0);
            slid += glm::vec2(unitOr(away, {0, 1, 0})) * (0.33F * slide * radius);
        }
    }
    return false;
}

} // namespace meristem::wood
