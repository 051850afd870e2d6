#include "core/evaluate/obstacles/course.h"

#include "core/math/direction.h"

#include <bit>

namespace meristem {
namespace {

using Behaviour = Obstacle::Behaviour;

constexpr glm::vec3 down{0, -1, 0};
/// The sines of the slopes at which a stem backs off from a surface, and a climber makes for one.
constexpr float retreat = 0.3F;
constexpr float steepestApproach = 0.85F;

/// A step must leave a surface at a slope of at least this sine.
struct Limit {
    glm::vec3 normal;
    float rise;
};

float cosineOf(float sine) {
    return std::sqrt(std::max(1 - sine * sine, 0.F));
}

/// The sine of the slope at which an arc of this curvature comes in, to level out after `gap`.
float landingSlope(float curvature, float gap) {
    return cosineOf(1 - glm::clamp(curvature * gap, 0.F, 1.F));
}

/// Turns a unit vector towards another, by about `radians` at most.
glm::vec3 turnedBy(glm::vec3 direction, glm::vec3 goal, float radians, glm::vec3 otherwise) {
    if (glm::distance(direction, goal) <= radians)
        return goal;
    return unitOr(direction + alongSurface(goal, direction, otherwise) * radians, direction);
}

class Walk {
public:
    Walk(const Skeleton& grown, const Stem& stem, const Barriers& barriers, const Outset& outset)
        : m_grown(grown), m_stem(stem), m_own(grown.samplesOf(stem)), m_outset(outset),
          m_turn(outset.carriage ? outset.carriage->turn : noTurn),
          m_place(outset.carriage ? (*outset.carriage)(m_own[0].position) : m_own[0].position) {
        m_course.held = outset.held;
        m_course.heldFrom = outset.held ? 0 : 2;
        m_course.movedFrom = outset.carriage ? 0 : 2;
        float length = 0;
        for (std::size_t i = 1; i < m_own.size(); ++i) {
            const float joint = glm::distance(m_own[i - 1].position, m_own[i].position);
            length += joint;
            m_longestJoint = std::max(m_longestJoint, joint);
            m_thickest = std::max({m_thickest, m_own[i - 1].radius, m_own[i].radius});
        }
        m_left = m_length = std::max(length, stem.length);
        const bool isRoot = stem.outgrowth && !stem.broken;
        for (const Barrier* barrier : barriers) {
            if (behaviourOf(*barrier) == Behaviour::Bend)
                m_recovery = std::max(m_recovery, 2 * arcOf(*barrier, m_thickest));
            if (!(isRoot && barrier->isGround()) &&
                (barrier->nearest(m_place, m_length + senseOf(*barrier, m_thickest)) || startsIn(*barrier)))
                m_near.push_back({barrier, startsIn(*barrier), soilOver(*barrier)});
        }
    }

    Course run() {
        if (m_near.empty() && !m_outset.carriage && !m_course.held)
            return m_course;
        const int parts = m_near.empty() && !m_course.held ? 1 : partsPerJoint();
        const int steps = m_stem.joints * parts;
        m_finest = m_near.empty() ? 0 : m_longestJoint / static_cast<float>(parts);
        StemSample from = m_own[0];
        layFlat();
        m_path.reserve(steps + 1);
        m_path.push_back({m_turn * from.frame, m_place, from.radius});
        for (int step = 1; step <= steps; ++step) {
            m_share = static_cast<float>(step - 1) / static_cast<float>(steps);
            const float next = static_cast<float>(step) / static_cast<float>(steps);
            const StemSample to = step % parts == 0 ? m_own[step / parts] : m_grown.sampleAt(m_stem, next);
            advance(from, to);
            if (std::ranges::any_of(m_near, &Neighbour::holdsIt))
                m_course.buriedUntil = step == steps ? 2 : next;
            m_path.push_back({m_turn * to.frame, m_place, to.radius});
            from = to;
        }
        if (m_course.movedFrom <= 1)
            keepSamples(parts);
        return std::move(m_course);
    }

private:
    struct Neighbour {
        const Barrier* barrier;
        /// The stem started inside, and runs on freely until it is out.
        bool inside;
        /// As much, for this length.
        float soil;
        std::optional<Nearness> near;

        [[nodiscard]] bool holdsIt() const { return inside || soil > 0; }
    };

    [[nodiscard]] Behaviour behaviourOf(const Barrier& barrier) const {
        return m_outset.stiff ? Behaviour::Stop : barrier.behaviour;
    }

    /// The radius of the bend with which wood turns from a barrier.
    static float arcOf(const Barrier& barrier, float radius) { return barrier.softness + 4 * radius; }

    [[nodiscard]] float clearanceOf(const Barrier& barrier, float radius) const {
        return std::max(1.05F * radius + barrier.margin, m_finest / 4);
    }

    /// From how far a barrier has any effect.
    [[nodiscard]] float senseOf(const Barrier& barrier, float radius) const {
        return clearanceOf(barrier, radius) + std::max(arcOf(barrier, radius), barrier.reach);
    }

    [[nodiscard]] bool startsIn(const Barrier& barrier) const {
        // A foot that lies in the very bottom of a pot is in the pot.
        const bool isFoot = m_stem.parent.stem == noStem && !barrier.isGround();
        const glm::vec3 start = m_place + headingOf(m_own[0].frame) * (isFoot ? m_own[0].radius : 0);
        // So is one just inside its wall, which would otherwise be pushed out through the bottom.
        return m_outset.mayBeBuried &&
               (barrier.contains(start, m_own[0].radius / 4) ||
                (isFoot && barrier.contains(m_place - down * m_own[0].radius, m_own[0].radius / 1000)));
    }

    /// An open mesh has no inside, so a plant's foot under a sheet of terrain is found by looking up.
    [[nodiscard]] float soilOver(const Barrier& barrier) const {
        constexpr float deepest = 0.5F;
        const glm::vec3 heading = headingOf(m_own[0].frame);
        if (!barrier.isMesh() || m_stem.parent.stem != noStem || heading.y <= 0)
            return 0;
        const auto hit = barrier.firstHit({m_place, heading, std::min(deepest, m_length / 4)});
        if (!hit || hit->normal.y > -0.7F)
            return 0;
        const bool isSolid = barrier.contains(m_place + heading * (1.001F * hit->distance + 1e-4F), 0);
        return isSolid ? 0 : hit->distance + m_own[0].radius;
    }

    [[nodiscard]] int partsPerJoint() const {
        const float wanted = glm::clamp(1.5F * m_thickest, m_length / 100, m_length / 12);
        const unsigned parts = std::bit_ceil(static_cast<unsigned>(std::min(m_longestJoint / wanted, 256.F)));
        const unsigned most = std::min(std::numeric_limits<std::uint16_t>::max() / m_stem.joints,
                                       std::max(512 / m_stem.joints, 16));
        return static_cast<int>(std::min(parts, std::bit_floor(most)));
    }

    void noteMove() { m_course.movedFrom = std::min(m_course.movedFrom, m_share); }

    /// Looks around, and returns the nearest barrier that a climber can reach.
    const Neighbour* sense(float radius, float stride) {
        const Neighbour* support = nullptr;
        for (Neighbour& each : m_near) {
            const Barrier& barrier = *each.barrier;
            each.inside = each.inside && (m_share == 0 || barrier.contains(m_place, 0));
            each.near =
                each.holdsIt() ? std::nullopt : barrier.nearest(m_place, senseOf(barrier, radius) + stride);
            // A foot on the bottom edge of a wall is beside the wall, and not under it.
            if (each.near && m_share == 0 && m_stem.parent.stem == noStem &&
                each.near->distance < radius / 100 && each.near->normal.y < -0.5F)
                each.near = barrier.nearest(m_place - down * radius, senseOf(barrier, radius) + stride);
            if (each.near && behaviourOf(barrier) == Behaviour::Climb &&
                each.near->distance <= 2 * clearanceOf(barrier, radius) + barrier.reach &&
                (!support || each.near->distance < support->near->distance))
                support = &each;
        }
        return support;
    }

    /// Swings a climber's side shoot about its parent until it lies on the surface, which keeps its angle.
    void layFlat() {
        if (!m_outset.held || !m_outset.parentHeading)
            return;
        const Neighbour* support = sense(m_own[0].radius, 0);
        if (!support || !support->near)
            return;
        const glm::vec3 axis = *m_outset.parentHeading;
        const glm::vec3 heading = m_turn * headingOf(m_own[0].frame);
        const glm::vec3 out = unitOr(heading - axis * glm::dot(heading, axis), glm::vec3(0));
        const glm::vec3 side = glm::cross(axis, support->near->normal);
        if (glm::length(side) < 0.3F || std::abs(glm::dot(heading, axis)) > 0.999F)
            return;
        m_turn = turnedTowards(m_turn, out, glm::normalize(side) * std::copysign(1.F, glm::dot(side, out)),
                               std::min(2 * support->barrier->cling, 1.F));
        noteMove();
    }

    [[nodiscard]] glm::vec3 sloped(glm::vec3 direction, Limit limit) const {
        return alongSurface(direction, limit.normal, m_aside) * cosineOf(limit.rise) +
               limit.normal * limit.rise;
    }

    /// In a hollow corner, the direction that carries a climber's course on over the next surface.
    [[nodiscard]] std::optional<glm::vec3> roundCorner(glm::vec3 direction, glm::vec3 normal,
                                                       float ahead) const {
        const glm::vec3 flat = alongSurface(direction, normal, m_aside);
        for (const Neighbour& each : m_near)
            if (each.near && each.near->distance < ahead && behaviourOf(*each.barrier) == Behaviour::Climb)
                if (const auto hit = each.barrier->firstHit({m_place, flat, ahead});
                    hit && glm::dot(hit->normal, normal) < 0.8F)
                    return turnedTowards(noTurn, normal, hit->normal, 1) * flat;
        return std::nullopt;
    }

    /// Makes for the surface in an arc that levels out on it, and sinks where it has no hold.
    glm::vec3 climbed(glm::vec3 direction, const Neighbour* support, float radius, float stride) {
        float loose = 1;
        if (support && support->near) {
            const Barrier& barrier = *support->barrier;
            const float clearance = clearanceOf(barrier, radius);
            const float gap = std::max(support->near->distance - clearance, 0.F);
            const float tightest = std::max(clearance, stride / 2);
            if (!m_corner && gap < 2 * tightest)
                m_corner = roundCorner(direction, support->near->normal, 3 * clearance + 1.5F * stride);
            if (const std::optional<glm::vec3> goal = m_corner) {
                direction = turnedBy(direction, *goal, stride / (1.5F * clearance), m_aside);
                // It lets go of the old surface until it has turned.
                if (++m_stepsInCorner > 5 || (direction == *goal && m_stepsInCorner > 1)) {
                    m_corner.reset();
                    m_stepsInCorner = 0;
                }
                return direction;
            }
            const float grip = barrier.cling * barrier.cling;
            const float curvature = grip / (tightest + (m_course.held ? 0 : grip * gap));
            const float slope = std::min({landingSlope(curvature / 2, gap), gap / stride, steepestApproach});
            direction = turnedBy(direction, sloped(direction, {support->near->normal, -slope}),
                                 curvature * stride, -support->near->normal);
            loose = glm::smoothstep(2 * tightest, 8 * tightest, gap) * (1 - grip);
            if (gap < 2 * tightest) {
                m_course.held = &barrier;
                m_course.heldFrom = std::min(m_course.heldFrom, m_share);
            }
        }
        if (!m_course.held)
            return direction;
        return turnedBy(direction, down, loose * m_course.held->hang * stride / (0.04F + 15 * radius),
                        m_aside);
    }

    /// `direction` is the one that the stem would go on in.
    void findLimits(glm::vec3 direction, float radius, float stride, bool softly) {
        m_limits.clear();
        for (const Neighbour& each : m_near) {
            if (!each.near || behaviourOf(*each.barrier) == Behaviour::Stop)
                continue;
            const float gap = each.near->distance - clearanceOf(*each.barrier, radius);
            float slope = std::max(gap / stride, -retreat);
            if (softly && gap > 0 && gap < m_left + m_outset.beyond) {
                const float closing = glm::clamp(-glm::dot(direction, each.near->normal), 0.F, 1.F);
                const float curvature =
                    std::max(1 / arcOf(*each.barrier, radius), (1 - cosineOf(closing)) / gap);
                slope = std::min(slope, landingSlope(curvature, gap - closing * stride / 2));
            }
            if (slope < 1)
                m_limits.push_back({each.near->normal, -slope});
        }
    }

    /// The nearest direction within all limits, if one is found.
    [[nodiscard]] std::optional<glm::vec3> limited(glm::vec3 direction) const {
        for (int round = 0; round < 24; ++round) {
            // Head on, a slope's sine hardly tells a gentle turn from none.
            const float slack = round == 0 ? 1e-6F : 1e-3F;
            const auto broken = std::ranges::find_if(m_limits, [&](Limit limit) {
                return glm::dot(direction, limit.normal) < limit.rise - slack;
            });
            if (broken == m_limits.end())
                return direction;
            // In a corner each side hands it back to the other, so it is eased along the crease.
            if (const glm::vec3 crease = glm::cross(m_limits.front().normal, m_limits.back().normal);
                round > 3)
                direction = unitOr(direction + unitOr(crease, m_aside) *
                                                   std::copysign(0.3F, glm::dot(crease, direction)),
                                   direction);
            direction = sloped(direction, *broken);
        }
        return std::nullopt;
    }

    struct Trespass {
        const Barrier* barrier;
        Limit limit;
    };

    /// The first barrier that a step would pass through or come too near to.
    [[nodiscard]] std::optional<Trespass> trespass(glm::vec3 direction, float radius, float stride) const {
        for (const Neighbour& each : m_near) {
            const Barrier& barrier = *each.barrier;
            const float clearance = clearanceOf(barrier, radius);
            if (!each.near || each.near->distance > clearance + stride)
                continue;
            if (const auto hit = barrier.firstHit({m_place, direction, stride}); hit && hit->distance > 0)
                return Trespass{&barrier, {hit->normal, 0}};
            const float least = std::min(each.near->distance - 0.01F * stride, 0.97F * clearance);
            if (const auto near = barrier.nearest(m_place + direction * stride, clearance);
                near && near->distance < least)
                return Trespass{&barrier,
                                {near->normal, std::min(glm::dot(direction, near->normal) +
                                                            (clearance - near->distance) / stride,
                                                        retreat)}};
        }
        return std::nullopt;
    }

    /// Empty if there is no way on. Only the nearest face of a mesh is known beforehand, and others are met.
    std::optional<glm::vec3> wayOn(glm::vec3 ahead, glm::vec3 wish, float radius, float stride) {
        for (const bool softly : {true, false}) {
            findLimits(ahead, radius, stride, softly);
            for (int met = 0; met < 4; ++met) {
                const std::optional<glm::vec3> way = limited(wish);
                if (!way)
                    break;
                const std::optional<Trespass> fault = trespass(*way, radius, stride);
                if (!fault)
                    return way;
                if (behaviourOf(*fault->barrier) == Behaviour::Stop)
                    return std::nullopt;
                m_limits.push_back(fault->limit);
            }
        }
        return std::nullopt;
    }

    void advance(const StemSample& from, const StemSample& to) {
        const glm::vec3 joint = to.position - from.position;
        const float stride = glm::length(joint);
        if (stride > 1e-5F * m_length && m_course.kept == 1) {
            const float radius = std::max(from.radius, to.radius);
            const glm::vec3 ahead = m_turn * joint / stride;
            m_aside = m_turn * faceOf(from.frame);
            const Neighbour* support = sense(radius, stride);
            glm::vec3 wish = ahead;
            if (support || m_course.held)
                wish = climbed(ahead, support, radius, stride);
            else if (m_recovery > 0 && m_course.movedFrom <= 1)
                wish = unitOr(glm::mix(ahead, joint / stride, stride / (stride + m_recovery)), ahead);
            const std::optional<glm::vec3> way = wayOn(ahead, wish, radius, stride);
            if (!way) {
                m_course.kept = m_share;
            } else if (*way != ahead) {
                // In two halves, since the shortest turn is not defined for a reversal.
                const glm::vec3 halfway = unitOr(ahead + *way, m_aside);
                m_turn = turnedTowards(turnedTowards(m_turn, ahead, halfway, 1), halfway, *way, 1);
                noteMove();
            }
            for (Neighbour& each : m_near) {
                each.soil -= stride;
                if (each.near && each.near->distance < radius + m_length / 8 &&
                    glm::dot(ahead, each.near->normal) < 0.7F)
                    m_course.grazes = true;
            }
        }
        m_place = m_course.movedFrom <= 1 ? m_place + m_turn * joint : to.position;
        m_left -= stride;
    }

    /// Whether straight joints of this many steps stay true to the path.
    [[nodiscard]] bool fits(std::size_t steps) const {
        for (std::size_t i = 0; i + 1 < m_path.size(); ++i) {
            const std::size_t first = i - i % steps;
            const glm::vec3 chord = glm::mix(m_path[first].position, m_path[first + steps].position,
                                             static_cast<float>(i - first) / static_cast<float>(steps));
            const float error = glm::distance(chord, m_path[i].position);
            if (error <= 0.4F * m_path[i].radius)
                continue;
            if (error > m_length / (m_course.held ? 100.F : 300.F))
                return false;
            const Ray toChord{m_path[i].position, (chord - m_path[i].position) / error, error};
            for (const Neighbour& each : m_near)
                if (each.barrier->nearest(chord, 0.6F * m_path[i].radius) || each.barrier->firstHit(toChord))
                    return false;
        }
        return true;
    }

    void keepSamples(int parts) {
        auto steps = static_cast<std::size_t>(parts);
        while (steps > 1 && !fits(steps))
            steps /= 2;
        std::vector<StemSample>& samples = m_course.samples;
        for (std::size_t i = 0; i < m_path.size(); i += steps)
            samples.push_back(m_path[i]);
        const std::size_t joints = samples.size() - 1;
        const auto firstMoved = static_cast<std::size_t>(m_course.movedFrom * static_cast<float>(joints));
        m_course.movedFrom = std::max(static_cast<float>(firstMoved) - 1, 0.F) / static_cast<float>(joints);
        // A fork stays flush with its parent, and a foot flat on the ground.
        const bool keepsBase =
            m_stem.continuesParent ||
            (m_stem.parent.stem == noStem &&
             glm::dot(headingOf(samples[0].frame), samples[1].position - samples[0].position) > 0);
        const auto jointAfter = [&](std::size_t i) {
            return i < joints ? unitOr(samples[i + 1].position - samples[i].position, glm::vec3(0))
                              : glm::vec3(0);
        };
        for (std::size_t i = m_stem.polyline ? 0 : firstMoved; i <= joints; ++i) {
            const glm::vec3 heading = headingOf(samples[i].frame);
            const bool isSet = !m_stem.polyline && (m_near.empty() || (i == 0 && keepsBase));
            const glm::vec3 between = jointAfter(i) + (i > 0 ? jointAfter(i - 1) : glm::vec3(0));
            samples[i].frame =
                turnedTowards(samples[i].frame, heading, isSet ? heading : unitOr(between, heading), 1);
        }
    }

    const Skeleton& m_grown;
    const Stem& m_stem;
    std::span<const StemSample> m_own;
    const Outset& m_outset;
    std::vector<Neighbour> m_near;
    float m_length = 0;
    float m_longestJoint = 0;
    float m_thickest = 0;
    /// The longest step.
    float m_finest = 0;
    /// The length over which a stem that was turned aside finds its own direction again.
    float m_recovery = 0;

    // The step at hand.
    /// From the stem as it grew to the stem as it now goes.
    glm::quat m_turn;
    glm::vec3 m_place;
    /// The way to turn when all are as good.
    glm::vec3 m_aside{1, 0, 0};
    float m_share = 0;
    float m_left = 0;
    std::vector<Limit> m_limits;
    /// Where a climber will head once it is round the corner that it is in.
    std::optional<glm::vec3> m_corner;
    int m_stepsInCorner = 0;

    std::vector<StemSample> m_path;
    Course m_course;
};

} // namespace

Course steer(const Skeleton& grown, const Stem& stem, const Barriers& barriers, const Outset& outset) {
    return Walk(grown, stem, barriers, outset).run();
}

glm::vec3 alongSurface(glm::vec3 direction, glm::vec3 normal, glm::vec3 otherwise) {
    for (const glm::vec3 each : {direction, otherwise, glm::vec3(1, 0, 0)})
        if (const glm::vec3 flat = each - normal * glm::dot(each, normal); glm::dot(flat, flat) > 1e-6F)
            return glm::normalize(flat);
    return {0, 0, 1};
}

} // namespace meristem
