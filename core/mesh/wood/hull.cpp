#include "core/mesh/wood/hull.h"

#include "core/mesh/lanes.h"

namespace meristem::wood {
namespace {

/// The directions of the corners of a ring.
std::span<const SinCos> circleOf(int sides) {
    static const std::vector<SinCos> all = [] {
        std::vector<SinCos> circles;
        for (int count = 1; count <= mostSides; ++count)
            for (int i = 0; i < count; ++i)
                circles.push_back(sinCos(360 * static_cast<float>(i) / static_cast<float>(count)));
        return circles;
    }();
    return std::span(all).subspan(static_cast<std::size_t>(sides) * (sides - 1) / 2, sides);
}

Vertex vertexOn(const Station& station, SinCos direction, Hull::Corner corner, float squash, glm::vec2 uv) {
    const glm::vec3 z = station.z();
    const glm::vec2 facing(direction.sin - corner.slope.x * direction.cos,
                           direction.cos + corner.slope.x * direction.sin);
    return {station.centre +
                (station.x * direction.sin + z * (direction.cos * squash)) * (station.radius * corner.height),
            glm::normalize(station.x * facing.x + z * (facing.y / squash) - station.heading * corner.slope.y),
            uv};
}

Hull::Corner mixed(const Hull::Corner& a, const Hull::Corner& b, float t) {
    return {glm::mix(a.height, b.height, t), glm::mix(a.slope, b.slope, t)};
}

} // namespace

Hull::Corner Hull::cornerAt(std::size_t ring, float around) const {
    const Ring& own = rings[ring];
    if (corners.empty())
        return {1, {0, own.slope}};
    const float place = glm::fract(around) * static_cast<float>(own.sides);
    const int side = std::min(static_cast<int>(place), own.sides - 1);
    return mixed(corners[own.firstCorner + side], corners[own.firstCorner + (side + 1 < own.sides ? side + 1 : 0)],
                 place - static_cast<float>(side));
}

Vertex Hull::vertexAt(Spot spot) const {
    const auto [below, t] = spanAt(rings, spot.along);
    const Ring& low = rings[below];
    const Ring& high = rings[below + 1];
    return vertexOn(wood::mixed(low, high, t), sinCos(360 * spot.around),
                    mixed(cornerAt(below, spot.around), cornerAt(below + 1, spot.around), t), squash,
                    barkWay * glm::vec2(uShift + (spot.around - 0.5F) * glm::mix(low.repeats, high.repeats, t), glm::mix(low.v, high.v, t)));
}

float Hull::repeatsAt(float along) const {
    const auto [below, t] = spanAt(rings, along);
    return glm::mix(rings[below].repeats, rings[below + 1].repeats, t);
}

void Hull::writeRing(std::size_t ring, Vertex* vertices) const {
    const Ring& own = rings[ring];
    const std::span<const SinCos> circle = circleOf(own.sides);
    const float step = own.repeats / static_cast<float>(own.sides);
    const auto uvOf = [&](std::size_t i) {
        return barkWay * glm::vec2(static_cast<float>(i) * step + (uShift - own.repeats / 2), own.v);
    };
    if (corners.empty() && squash == 1) {
        const float outward = 1 / std::sqrt(1 + own.slope * own.slope);
        const Lanes x = toLanes(own.x);
        const Lanes z = toLanes(own.z());
        const Lanes centre = toLanes(own.centre);
        const Lanes forward = toLanes(own.heading * (-own.slope * outward));
        for (std::size_t i = 0; i < circle.size(); ++i) {
            const Lanes out = x * circle[i].sin + z * circle[i].cos;
            writeVertex(vertices[i], centre + out * own.radius, forward + out * outward, uvOf(i));
        }
    } else {
        for (std::size_t i = 0; i < circle.size(); ++i)
            vertices[i] = vertexOn(own, circle[i], corners.empty() ? cornerAt(ring, 0) : corners[own.firstCorner + i],
                                   squash, uvOf(i));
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
    const auto heightOver = [&](std::size_t i) { return glm::dot(point - rings[i].centre, rings[i].heading); };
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
