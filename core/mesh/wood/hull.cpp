#include "core/mesh/wood/hull.h"

#include "core/mesh/wood/hull_sampler.h"

namespace meristem::wood {
namespace {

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

float Hull::floorAt(float around) const {
    if (floor.empty())
        return rings[firstClear].along;
    const auto side = static_cast<std::size_t>(glm::fract(around) * static_cast<float>(floor.size()));
    return std::max(floor[side % floor.size()], floor[(side + 1) % floor.size()]);
}

void Hull::writeRing(std::size_t ring, Vertex* vertices) const {
    const Ring& own = rings[ring];
    const std::span<const SinCos> circle(own.circle, static_cast<std::size_t>(own.sides));
    const float step = own.repeats / static_cast<float>(own.sides);
    const auto uvOf = [&](std::size_t i) {
        return barkWay * glm::vec2(static_cast<float>(i) * step + (uShift - own.repeats / 2), own.v);
    };
    const RingAxes axes(own, squash);
    if (isRound()) {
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
    if (!isRound()) {
        const float around = aroundOf(t < 0.5F ? low : high, offset);
        const SinCos direction = sinCos(360 * around);
        radius *= glm::mix(cornerAt(ring, around).height, cornerAt(ring + 1, around).height, t) *
                  glm::length(glm::vec2(direction.sin, direction.cos * squash));
    }
    return {glm::mix(low.along, high.along, place), offset, glm::length(offset) - radius};
}

} // namespace meristem::wood
