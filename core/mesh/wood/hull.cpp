#include "core/mesh/wood/hull.h"

#include "core/mesh/lanes.h"

namespace meristem::wood {
namespace {

/// In one load. Each of a ring's vectors is followed by a float, which fills the spare lane.
Lanes lanesAt(const glm::vec3& vector) {
    return Lanes::load_unaligned(reinterpret_cast<const float*>(&vector));
}

struct RingAxes {
    RingAxes(const Ring& ring, float squashed)
        : centre(lanesAt(ring.centre)), x(lanesAt(ring.x)), heading(lanesAt(ring.heading)),
          z(lanesAt(ring.zAxis)), radius(ring.radius), squash(squashed), unsquash(1 / squashed) {}

    [[nodiscard]] Lanes position(SinCos direction, Hull::Corner corner) const {
        return centre + (x * direction.sin + z * (direction.cos * squash)) * (radius * corner.height);
    }

    /// The normal along X, the heading and Z. Its length is about 1 or more.
    [[nodiscard]] glm::vec3 localFacing(SinCos direction, Hull::Corner corner) const {
        return {direction.sin - corner.slope.x * direction.cos, -corner.slope.y,
                (direction.cos + corner.slope.x * direction.sin) * unsquash};
    }

    [[nodiscard]] Lanes facing(glm::vec3 local) const {
        return x * local.x + heading * local.y + z * local.z;
    }

    Lanes centre;
    Lanes x;
    Lanes heading;
    Lanes z;
    float radius;
    float squash;
    float unsquash;
};

Hull::Corner mixed(const Hull::Corner& a, const Hull::Corner& b, float t) {
    return {glm::mix(a.height, b.height, t), glm::mix(a.slope, b.slope, t)};
}

} // namespace

std::span<const SinCos> circleOf(int sides) {
    static const std::vector<SinCos> all = [] {
        std::vector<SinCos> circles;
        for (int count = 1; count <= mostSides; ++count)
            for (int i = 0; i <= count; ++i)
                circles.push_back(sinCos(360 * static_cast<float>(i % count) / static_cast<float>(count)));
        return circles;
    }();
    return std::span(all).subspan(static_cast<std::size_t>(sides + 2) * (sides - 1) / 2, sides);
}

Hull::Corner Hull::cornerAt(std::size_t ring, float around) const {
    const Ring& own = rings[ring];
    if (corners.empty())
        return {1, {0, own.slope}};
    const float place = (around < 0 ? around + 1 : around) * static_cast<float>(own.sides);
    const int side = std::min(static_cast<int>(place), own.sides - 1);
    return mixed(corners[own.firstCorner + side],
                 corners[own.firstCorner + (side + 1 < own.sides ? side + 1 : 0)],
                 place - static_cast<float>(side));
}

namespace {

/// Where the normal is not needed, it is left out.
template <bool shaded>
[[gnu::flatten]] Lanes interpolate(const Hull& hull, Spot spot, Vertex* vertex) {
    const auto [below, t] = spanAt(hull.rings, spot.along);
    const float around = spot.around < 0 ? spot.around + 1 : spot.around > 1 ? spot.around - 1 : spot.around;
    Lanes position(0.F);
    Lanes normal(0.F);
    const auto add = [&](std::size_t index, float weight) {
        const Ring& ring = hull.rings[index];
        const float place = around * static_cast<float>(ring.sides);
        const int side = std::clamp(static_cast<int>(place), 0, ring.sides - 1);
        const float past = place - static_cast<float>(side);
        const SinCos* circle = ring.circle + side;
        const SinCos direction{glm::mix(circle[0].sin, circle[1].sin, past),
                               glm::mix(circle[0].cos, circle[1].cos, past)};
        const RingAxes axes(ring, hull.squash);
        const Hull::Corner corner = hull.cornerAt(index, around);
        position += axes.position(direction, corner) * weight;
        if constexpr (shaded)
            normal += axes.facing(axes.localFacing(direction, corner)) * weight;
    };
    add(below, 1 - t);
    add(below + 1, t);
    if constexpr (!shaded)
        return position;
    const Ring& low = hull.rings[below];
    const Ring& high = hull.rings[below + 1];
    normal = toLanes(unitOr(fromLanes(normal), low.x));
    writeVertex(*vertex, position, normal,
                hull.barkWay *
                    glm::vec2(hull.uShift + (around - 0.5F) * glm::mix(low.repeats, high.repeats, t),
                              glm::mix(low.v, high.v, t)));
    return position;
}

} // namespace

void Hull::writeVertexAt(Spot spot, Vertex& vertex) const {
    interpolate<true>(*this, spot, &vertex);
}

glm::vec3 Hull::positionAt(Spot spot) const {
    return fromLanes(interpolate<false>(*this, spot, nullptr));
}

float Hull::floorAt(float around) const {
    if (floor.empty())
        return rings[firstClear].along;
    const auto side = static_cast<std::size_t>(glm::fract(around) * static_cast<float>(floor.size()));
    return std::max(floor[side % floor.size()], floor[(side + 1) % floor.size()]);
}

float Hull::repeatsAt(float along) const {
    const auto [below, t] = spanAt(rings, along);
    return glm::mix(rings[below].repeats, rings[below + 1].repeats, t);
}

void Hull::writeRing(std::size_t ring, Vertex* vertices) const {
    const Ring& own = rings[ring];
    const std::span<const SinCos> circle(own.circle, static_cast<std::size_t>(own.sides));
    const float step = own.repeats / static_cast<float>(own.sides);
    const auto uvOf = [&](std::size_t i) {
        return barkWay * glm::vec2(static_cast<float>(i) * step + (uShift - own.repeats / 2), own.v);
    };
    const RingAxes axes(own, squash);
    if (corners.empty() && squash == 1) {
        const float outward = 1 / std::sqrt(1 + own.slope * own.slope);
        const Lanes forward = axes.heading * (-own.slope * outward);
        for (std::size_t i = 0; i < circle.size(); ++i) {
            const Lanes out = axes.x * circle[i].sin + axes.z * circle[i].cos;
            writeVertex(vertices[i], axes.centre + out * axes.radius, forward + out * outward, uvOf(i));
        }
    } else {
        for (std::size_t i = 0; i < circle.size(); ++i) {
            const Corner corner = corners.empty() ? cornerAt(ring, 0) : corners[own.firstCorner + i];
            writeVertex(vertices[i], axes.position(circle[i], corner),
                        axes.facing(glm::normalize(axes.localFacing(circle[i], corner))), uvOf(i));
        }
    }
    vertices[own.sides] = {vertices[0].position, vertices[0].normal, uvOf(circle.size())};
}

std::size_t Hull::bandTriangles() const {
    std::size_t count = 0;
    for (std::size_t i = 1; i < rings.size(); ++i)
        count += static_cast<std::size_t>(rings[i - 1].sides + rings[i].sides);
    return count;
}

float Hull::aroundOf(const Station& station, glm::vec3 offset) const {
    return std::atan2(glm::dot(offset, station.x), glm::dot(offset, station.z()) / squash) / fullTurn;
}

Hull::Bearing Hull::bearingOf(glm::vec3 point, std::size_t& ring) const {
    const auto heightOver = [&](std::size_t i) {
        return glm::dot(point - rings[i].centre, rings[i].heading);
    };
    while (ring > 0 && heightOver(ring) < 0)
        --ring;
    while (ring + 2 < rings.size() && heightOver(ring + 1) > 0)
        ++ring;
    const Ring& low = rings[ring];
    const Ring& high = rings[ring + 1];
    const float over = heightOver(ring);
    const float place = over / std::max(over - heightOver(ring + 1), 1e-3F * (high.along - low.along));
    const float t = glm::clamp(place, 0.F, 1.F);
    const glm::vec3 offset = point - glm::mix(low.centre, high.centre, place);
    float radius = glm::mix(low.radius, high.radius, t);
    if (!corners.empty() || squash != 1) {
        const float around = aroundOf(t < 0.5F ? low : high, offset);
        const SinCos direction = sinCos(360 * around);
        radius *= glm::mix(cornerAt(ring, around).height, cornerAt(ring + 1, around).height, t) *
                  glm::length(glm::vec2(direction.sin, direction.cos * squash));
    }
    return {glm::mix(low.along, high.along, place), offset, glm::length(offset) - radius};
}

} // namespace meristem::wood
