#pragma once

#include "core/mesh/lanes.h"
#include "core/mesh/wood/hull.h"

namespace meristem::wood {

/// In one load. Each of a ring's vectors is followed by a float, which fills the spare lane.
inline Lanes lanesAt(const glm::vec3& vector) {
    return Lanes::load_unaligned(reinterpret_cast<const float*>(&vector));
}

struct RingAxes {
    RingAxes() = default;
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

/// Finds points on a hull's flat faces. It keeps to one band for as long as the points do.
class HullSampler {
public:
    explicit HullSampler(const Hull& hull) : m_hull(hull), m_isRound(hull.isRound()) {}

    [[nodiscard]] glm::vec3 positionAt(Spot spot) { return fromLanes(sample(spot).position); }

    /// With the smooth normal.
    void writeVertexAt(Spot spot, Vertex& vertex) {
        const auto [position, facing, around, t] = sample(spot);
        const glm::vec3 squares = fromLanes(facing * facing);
        const float squared = squares.x + squares.y + squares.z;
        const glm::vec2 uv(m_hull.uShift + (around - 0.5F) * glm::mix(m_low[0].repeats, m_low[1].repeats, t),
                           glm::mix(m_low[0].v, m_low[1].v, t));
        writeVertex(vertex, position, hasDirection(squared) ? facing * (1 / std::sqrt(squared)) : m_axes[0].x,
                    m_hull.barkWay * uv);
    }

    [[nodiscard]] float repeatsAt(float along) {
        const float t = seek(along);
        return glm::mix(m_low[0].repeats, m_low[1].repeats, t);
    }

    struct Axis {
        glm::vec3 centre;
        glm::vec3 heading;
    };
    [[nodiscard]] Axis axisAt(float along) {
        const float t = seek(along);
        return {glm::mix(m_low[0].centre, m_low[1].centre, t),
                glm::mix(m_low[0].heading, m_low[1].heading, t)};
    }

private:
    /// Moves to the band at a place, and returns how far up it that lies.
    float seek(float along) {
        if (!m_low || along < m_low[0].along || along > m_low[1].along) {
            m_band = spanAt(m_hull.rings, along).first;
            m_low = &m_hull.rings[m_band];
            m_axes = {RingAxes(m_low[0], m_hull.squash), RingAxes(m_low[1], m_hull.squash)};
            m_perMetre = 1 / (m_low[1].along - m_low[0].along);
        }
        return std::min(std::max((along - m_low->along) * m_perMetre, 0.F), 1.F);
    }

    static SinCos directionOn(const Ring& ring, float around) {
        const float place = around * static_cast<float>(ring.sides);
        const int side = std::clamp(static_cast<int>(place), 0, ring.sides - 1);
        const float past = place - static_cast<float>(side);
        const SinCos* circle = ring.circle + side;
        return {circle[0].sin + (circle[1].sin - circle[0].sin) * past,
                circle[0].cos + (circle[1].cos - circle[0].cos) * past};
    }

    struct Sample {
        Lanes position;
        Lanes facing;
        float around;
        float t;
    };

    Sample sample(Spot spot) {
        const float t = seek(spot.along);
        const float around = spot.around + (spot.around < 0 ? 1.F : 0.F) - (spot.around > 1 ? 1.F : 0.F);
        std::array<Lanes, 2> positions;
        std::array<Lanes, 2> facings;
        SinCos direction = directionOn(m_low[0], around);
        for (std::size_t i = 0; i < 2; ++i) {
            const RingAxes& axes = m_axes[i];
            if (m_low[i].sides != m_low[0].sides)
                direction = directionOn(m_low[i], around);
            if (m_isRound) {
                const Lanes out = axes.x * direction.sin + axes.z * direction.cos;
                positions[i] = axes.centre + out * axes.radius;
                facings[i] = out - axes.heading * m_low[i].slope;
            } else {
                const Hull::Corner corner = m_hull.cornerAt(m_band + i, around);
                positions[i] = axes.position(direction, corner);
                facings[i] = axes.facing(axes.localFacing(direction, corner));
            }
        }
        return {positions[0] + (positions[1] - positions[0]) * t, facings[0] + (facings[1] - facings[0]) * t,
                around, t};
    }

    const Hull& m_hull;
    bool m_isRound;
    std::size_t m_band = 0;
    /// The ring below the band. The one above follows it.
    const Ring* m_low = nullptr;
    std::array<RingAxes, 2> m_axes;
    float m_perMetre = 0;
};

} // namespace meristem::wood
