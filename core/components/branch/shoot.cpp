#include "core/components/branch/shoot.h"

#include "core/components/branch/dead_wood.h"

#include <utility>

namespace meristem {
namespace {

/// Smooth noise in two channels from -1 to 1, for places that never go back.
class Wander {
public:
    Wander(std::uint64_t salt, float place)
        : m_salt(salt), m_cell(static_cast<int>(place)), m_low(corner(m_cell)), m_high(corner(m_cell + 1)) {}

    glm::vec2 at(float place) {
        if (const int cell = static_cast<int>(place); cell != m_cell) {
            m_low = cell == m_cell + 1 ? m_high : corner(cell);
            m_high = corner(cell + 1);
            m_cell = cell;
        }
        const float t = place - static_cast<float>(m_cell);
        return glm::mix(m_low, m_high, t * t * (3 - 2 * t));
    }

private:
    [[nodiscard]] glm::vec2 corner(int cell) const {
        const std::uint64_t hash = hashPair(m_salt, static_cast<std::uint64_t>(cell));
        return {signedFromHash(hash), signedFromHash(hash << 24)};
    }

    std::uint64_t m_salt;
    int m_cell;
    glm::vec2 m_low;
    glm::vec2 m_high;
};

/// A turn, not yet of unit length, that takes `heading` towards `pull` by up to atan(|pull|), and so never
/// past.
glm::quat turnTowards(glm::vec3 heading, glm::vec3 pull) {
    const glm::vec3 aim = heading + pull;
    return {std::max(glm::length(aim) + glm::dot(heading, aim), 1e-6F), glm::cross(heading, aim)};
}

std::uint16_t sharedAmong(int total, int stems, int fewest) {
    return static_cast<std::uint16_t>(std::max((total + stems - 1) / stems, fewest));
}

} // namespace

class ShootGrower::Shoot {
public:
    Shoot(const ShootGrower& grower, const Socket& socket, const ShootPlan& plan, ShootOutput output)
        : m_grower(grower), m_type(grower.m_type), m_settings(grower.m_settings),
          m_skeleton(grower.m_growth.skeleton), m_socket(socket), m_plan(plan), m_output(output),
          m_exponent(number(m_type.exponent)) {}

    void grow() {
        float radius = number(m_type.radius) * m_socket.scale;
        if (m_settings[m_type.withinParent])
            radius = std::min(radius, m_socket.parentRadius * (m_socket.clearance > 0 ? 0.9F : 1) /
                                          std::max(m_settings[m_type.taper](0), 1.F));
        glm::quat frame = m_socket.frame;
        if (!m_settings[m_type.roll].isZero())
            frame = rolled(frame, number(m_type.roll));
        if (!m_settings[m_type.lean].isZero())
            frame = pitched(frame, number(m_type.lean));
        growFrom({.id = m_socket.id,
                  .parent = m_socket.parent,
                  .base = {frame, m_socket.position},
                  .length = number(m_type.length) * m_socket.scale,
                  .radius = radius});
    }

private:
    /// A stem that is about to grow. Its length and radius are those of a whole shoot, of which it covers a
    /// part.
    struct Bud {
        std::uint64_t id;
        Attachment parent;
        StemSample base;
        float length;
        float radius;
        /// How many forks and relays lie below it.
        int order = 0;
        float from = 0;
        /// How it leaves its parent's course.
        float azimuth = 0;
        float angle = 0;
    };

    [[nodiscard]] float number(Key<Number> key) const { return m_settings[key](m_socket); }

    [[nodiscard]] float endOf(const Bud& bud) const {
        const int left = m_plan.forks + m_plan.relays - bud.order;
        if (left == 0)
            return m_plan.broken ? number(m_type.breakAt) : 1;
        const bool forks = bud.order < m_plan.forks;
        if (forks && bud.order == 0)
            return number(m_type.forkStart);
        const float jitter = forks ? 0.3F * m_grower.m_forkRandom.signedUnit(bud.id) : 0;
        return bud.from + (1 - bud.from) * (1 + jitter) / static_cast<float>(left + 1);
    }

    void growFrom(const Bud& bud) {
        const float to = endOf(bud);
        const bool isEnd = bud.order == m_plan.forks + m_plan.relays;
        const std::uint32_t index = m_output.stem++;
        m_skeleton.stems[index] = {
            .id = bud.id,
            .parent = bud.parent,
            .firstSample = m_output.sample,
            .joints = m_plan.joints,
            .node = m_grower.m_growth.node,
            .length = std::max(bud.length * (to - bud.from), thinnestRadius),
            .scale = m_socket.scale,
            .textureSize = number(m_type.textureSize),
            .pipeExponent = m_settings[m_type.thickness] == Thickness::DaVinci ? m_exponent : 0,
            .section = {number(m_type.flatness),
                        static_cast<std::uint16_t>(m_settings[m_type.ribs].whole(m_socket)), m_plan.sides},
            .segments = m_plan.segments,
            .continuesParent = bud.order > 0,
            .capped = isEnd && m_settings[m_type.cap],
            .broken = m_plan.broken,
            .paint = m_plan.dead ? m_grower.m_deadPaint : PaintIndex{0}};
        if (m_output.stretch)
            *m_output.stretch++ = {m_output.shoot, bud.from, to};
        trace(bud, to, m_skeleton.stems[index].length);
        const StemSample& end = m_skeleton.samples[m_output.sample - 1];

        Socket apex = m_socket;
        apex.id = bud.id;
        apex.parent = {index, 1};
        if (m_output.tip && bud.order >= m_plan.forks && !m_plan.broken) {
            *m_output.tip = tipSocket(apex, end.frame, end.position);
            m_output.tip++->parentRadius = end.radius;
        }
        if (!isEnd)
            divide({bud.id, apex.parent, end, bud.length, bud.radius, bud.order + 1, to, bud.azimuth}, apex);
    }

    /// Grows the stems that carry on from the end of another.
    void divide(const Bud& next, const Socket& apex) {
        const auto growSuccessor = [&](std::uint64_t slot, float azimuth, float angle, float wood,
                                       float length) {
            Bud bud = next;
            bud.id = m_grower.m_growth.environment.reseeded(hashPair(next.id, std::uint64_t{2} << 40 | slot));
            bud.azimuth = azimuth;
            bud.angle = angle;
            bud.radius *= std::pow(wood, 1 / m_exponent);
            bud.length *= length;
            growFrom(bud);
        };
        if (next.order <= m_plan.forks) {
            const float angle = m_settings[m_type.forkAngle](apex);
            const float lead = m_settings[m_type.forkBalance](apex);
            const float turn = m_grower.m_forkRandom.signedUnit(hashPair(next.id, 0));
            const float azimuth = next.order == 1 ? 180 * turn : next.azimuth + 90 + 30 * turn;
            growSuccessor(0, azimuth, angle * (1 - lead), lead, 1);
            growSuccessor(1, azimuth + 180, angle * lead, 1 - lead, std::sqrt(std::sqrt((1 - lead) / lead)));
        } else if (const float angle = m_settings[m_type.relayAngle](apex);
                   m_settings[m_type.habit] == GrowthHabit::Dichasium) {
            growSuccessor(0, next.azimuth + 90, angle, 0.5F, 1);
            growSuccessor(1, next.azimuth + 270, angle, 0.5F, 1);
        } else {
            growSuccessor(0, next.azimuth + m_settings[m_type.relayTurn](apex), angle, 1, 1);
        }
    }

    /// Writes a stem's samples.
    [[gnu::flatten]] void trace(const Bud& bud, float to, float length) {
        const CurveSampler& taper = m_settings[m_type.taper];
        const CurveSampler& gravityAlong = m_settings[m_type.gravityAlong];
        const float step = (to - bud.from) / static_cast<float>(m_plan.joints);
        const float stride = length / static_cast<float>(m_plan.joints);
        const glm::quat curl =
            rolled(pitched(noTurn, number(m_type.curvature) * step), number(m_type.twist) * step);
        const float crook = number(m_type.crookedness) * radiansPerDegree / 2;
        const float crooks = number(m_type.crooks);
        const float gravity = number(m_type.gravitropism) * step;
        const float outward = number(m_type.outward) * step;
        const glm::vec3 light =
            m_grower.m_growth.environment.towardsLight * (number(m_type.phototropism) * step);
        const auto radiusAt = [&](float along) {
            return std::max(bud.radius * taper(along), thinnestRadius);
        };

        // Turning by the change of the noise, not by the noise, keeps the stem near its course.
        Wander wander(hashPair(bud.id, m_grower.m_crookRandom.salt), bud.from * crooks);
        glm::vec2 drift = bud.order == 0 ? glm::vec2(0) : wander.at(bud.from * crooks);

        StemSample* samples = &m_skeleton.samples[m_output.sample];
        m_output.sample += m_plan.joints + 1;
        glm::quat frame = bud.base.frame;
        glm::vec3 position = bud.base.position;
        glm::vec3 heading = headingOf(frame);
        samples[0] = {frame, position, bud.order == 0 ? radiusAt(0) : bud.base.radius};
        if (bud.order > 0)
            frame = swung(frame, bud.azimuth, bud.angle);

        for (int joint = 1; joint <= m_plan.joints; ++joint) {
            const float along = bud.from + step * static_cast<float>(joint);
            const glm::vec2 change = wander.at(along * crooks) - drift;
            drift += change;
            const glm::quat kink(1, crook * change.x, 0, crook * change.y);
            glm::vec3 pull = light + glm::vec3(0, gravity * gravityAlong(along - step / 2), 0);
            if (outward != 0) {
                const glm::vec3 away(position.x, 0, position.z);
                pull += away * (outward / (glm::length(away) + stride));
            }
            frame = unitFrame(turnTowards(heading, pull) * (frame * (curl * kink)));
            const glm::vec3 before = std::exchange(heading, headingOf(frame));
            position += (before + heading) * (stride / 2);
            samples[joint].frame = frame;
            samples[joint].position = position;
            samples[joint].radius = radiusAt(along);
        }
        // A stem that continues another narrows from that one's radius over a few widths, and not in a step.
        const float narrowing = bud.order == 0 ? 0 : std::min(4 * bud.base.radius, length);
        for (int joint = 1; joint < m_plan.joints && stride * static_cast<float>(joint) < narrowing;
             ++joint) {
            const float left = 1 - stride * static_cast<float>(joint) / narrowing;
            samples[joint].radius += std::max(bud.base.radius - radiusAt(bud.from), 0.F) * left * left;
        }
    }

    const ShootGrower& m_grower;
    const Branch& m_type;
    const Settings& m_settings;
    Skeleton& m_skeleton;
    const Socket& m_socket;
    const ShootPlan& m_plan;
    ShootOutput m_output;
    float m_exponent;
};

ShootGrower::ShootGrower(const Branch& type, const Growth& growth)
    : m_type(type), m_settings(growth.settings), m_growth(growth),
      m_crookRandom(m_settings.random("crook noise")), m_forkRandom(m_settings.random("fork noise")),
      m_fateRandom(m_settings.random("fate")),
      m_deadPaint(m_settings[type.dead].isZero()
                      ? PaintIndex{0}
                      : deadPaint(type, m_settings, growth.node, growth.skeleton)) {}

ShootPlan ShootGrower::plan(const Socket& socket) const {
    const GrowthHabit habit = m_settings[m_type.habit];
    // One draw decides both, so that the shoots that die are the first to snap.
    const float fate = m_growth.drawn ? 1 : m_fateRandom.unit(socket.id);
    const bool broken = fate < m_settings[m_type.breakage](socket);
    const int forks = broken ? 0 : m_settings[m_type.forks].whole(socket);
    const int relays =
        broken || habit == GrowthHabit::Monopodial ? 0 : m_settings[m_type.relays].whole(socket);
    const int inRow = forks + relays + 1;
    const int fewest = inRow > 1 ? 2 : 1;
    ShootPlan plan{forks,
                   relays,
                   sharedAmong(m_settings[m_type.joints].whole(socket), inRow, fewest),
                   sharedAmong(m_settings[m_type.segments].whole(socket), inRow, fewest),
                   static_cast<std::uint16_t>(m_settings[m_type.sides].whole(socket)),
                   1,
                   1,
                   0,
                   fate < m_settings[m_type.dead](socket),
                   broken};
    if (m_settings[m_type.adaptive]) {
        // The least that it can take. finishWood pays for the rest.
        plan.segments = 1;
        plan.sides = 3;
    }
    // Past this many, no budget holds the shoot, and the counts stop before they overflow.
    constexpr std::size_t plenty = std::size_t{1} << 32;
    for (int order = 1; order < inRow && plan.stems < plenty; ++order) {
        plan.tips += order > forks ? plan.ends : 0;
        plan.ends *= order <= forks || habit == GrowthHabit::Dichasium ? 2 : 1;
        plan.stems += plan.ends;
    }
    plan.tips += broken ? 0 : plan.ends;
    return plan;
}

Budget::Cost ShootGrower::cost(const ShootPlan& plan) const {
    return {plan.stems,
            plan.sides * (plan.stems * 2 * plan.segments + (m_settings[m_type.cap] ? plan.ends : 0)),
            plan.stems * plan.joints};
}

void ShootGrower::grow(const Socket& socket, const ShootPlan& plan, ShootOutput output) const {
    Shoot(*this, socket, plan, output).grow();
}

} // namespace meristem
