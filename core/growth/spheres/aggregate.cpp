#include "core/growth/spheres/aggregate.h"

#include "core/base/parallel.h"
#include "core/math/direction.h"
#include "core/math/hash.h"

#include <cmath>
#include <map>
#include <optional>

namespace meristem::spheres {
namespace {

constexpr std::uint64_t sphereSlots = std::uint64_t{11} << 40;
constexpr std::uint64_t whimSlots = std::uint64_t{12} << 40;
/// Less of a step would leave faces with no area.
constexpr float leastShare = 0.02F;
/// Times the first radius.
constexpr float largestSwelling = 20;
/// The share of what a fork takes from a shoot that each sphere pays.
constexpr float repayment = 0.4F;

/// A logarithm to base 2, within 0.005, that is the same on every machine.
float octavesOf(float value) {
    int exponent = 0;
    const float rest = 2 * std::frexp(value, &exponent) - 1;
    return static_cast<float>(exponent - 1) + rest * (1.346F - 0.346F * rest);
}

struct Tip {
    std::uint64_t id;
    /// None until it has budded.
    std::uint32_t shoot = none;
    std::uint32_t parent = none;
    std::uint32_t origin = 0;
    std::uint32_t order = 0;
    std::uint32_t index = 0;
    glm::quat frame;
    Sphere sphere;
    /// What the radius will come to, once its forks are paid for.
    float dueRadius;
    /// The branches that it has left, and how far it has come towards the next.
    std::uint32_t branches = 0;
    float urge = 0;
    float azimuth = 0;
};

struct Outcome {
    bool budded = false;
    Sphere last;
    Tip next;
    float charge = 0;
    /// If the new sphere will revive.
    std::optional<Tip> branch;
    std::uint32_t delay = 0;
};

class Aggregator {
public:
    Aggregator(const Seed& seed, const Rules& rules, std::stop_token stop)
        : m_seed(seed), m_rules(rules), m_stop(std::move(stop)), m_random{seed.salt}, m_tree(seed.smallest),
          m_octaves(std::max(octavesOf(seed.radius / seed.smallest), 1e-3F)) {}

    std::vector<Shoot> run() {
        m_tips.push_back(sprout(m_seed.id, m_seed.frame, {glm::vec3(0), m_seed.radius}));
        for (; !m_stop.stop_requested() && m_spheres < m_seed.mostSpheres; ++m_step) {
            const float share = std::min(m_seed.steps - static_cast<float>(m_step), 1.F);
            if (auto woken = m_dormant.extract(m_step))
                m_tips.insert(m_tips.end(), woken.mapped().begin(), woken.mapped().end());
            if (share < leastShare || (m_tips.empty() && m_dormant.empty()))
                break;
            step(share);
        }
        return std::move(m_shoots);
    }

private:
    [[nodiscard]] Tip sprout(std::uint64_t id, const glm::quat& frame, Sphere sphere) const {
        return {.id = id,
                .frame = frame,
                .sphere = sphere,
                .dueRadius = sphere.radius,
                .azimuth = 360 * m_random.unit(id)};
    }

    /// Every tip sees only the spheres of earlier steps, so their order does not matter.
    void step(float share) {
        putNeighboursTogether();
        m_outcomes.resize(m_tips.size());

        forEachBlock(m_tips.size(), 64, m_stop, [&](std::size_t first, std::size_t last) {
            std::vector<PointCharge> scratch;
            for (std::size_t i = first; i < last; ++i)
                m_outcomes[i] = bud(m_tips[i], scratch);
        });
        m_tips.clear();
        for (Outcome& outcome : m_outcomes) {
            if (m_spheres == m_seed.mostSpheres || m_stop.stop_requested())
                return;
            if (outcome.budded)
                settle(outcome, share);
        }
    }

    /// Sorts the tips along a Z curve, since neighbours read and write the same cells of the tree.
    void putNeighboursTogether() {
        float extent = m_seed.radius;
        for (const Tip& tip : m_tips)
            extent = std::max(extent, glm::length(tip.sphere.position));
        std::vector<std::uint64_t> keys;
        keys.reserve(m_tips.size());
        for (const Tip& tip : m_tips) {
            const glm::uvec3 cell((tip.sphere.position / extent + 1.F) * 127.F);
            std::uint64_t key = 0;
            for (int bit = 7; bit >= 0; --bit)
                key = key << 3 | (cell.x >> bit & 1) << 2 | (cell.y >> bit & 1) << 1 | (cell.z >> bit & 1);
            keys.push_back(key << 32 | keys.size());
        }
        std::ranges::sort(keys);
        Buffer<Tip> sorted;
        sorted.reserve(keys.size());
        for (const std::uint64_t key : keys)
            sorted.push_back(m_tips[key & none]);
        m_tips = std::move(sorted);
    }

    [[nodiscard]] Place placeOf(const Tip& tip) const {
        const auto [position, radius] = tip.sphere;
        return {.shoot = tip.id,
                .sphere = hashPair(tip.id, sphereSlots | tip.index),
                .index = tip.index,
                .step = m_step,
                .order = tip.order,
                .progress = glm::clamp(octavesOf(m_seed.radius / radius) / m_octaves, 0.F, 1.F),
                .radius = radius,
                .position = position};
    }

    /// It changes smoothly along the shoot.
    [[nodiscard]] glm::vec3 whimOf(const Tip& tip) const {
        constexpr std::uint32_t period = 3;
        const auto at = [&](std::uint32_t knot) {
            const std::uint64_t bits = hashPair(tip.id ^ m_seed.salt, whimSlots | knot);
            return glm::vec3(signedFromHash(bits), signedFromHash(bits << 20), signedFromHash(bits << 40));
        };
        return glm::mix(at(tip.index / period), at(tip.index / period + 1),
                        static_cast<float>(tip.index % period) / period);
    }

    /// A shoot always touches its parent and its branches, so those do not count.
    [[nodiscard]] bool isBlocked(const Tip& tip, float spacing) const {
        const glm::vec3 heading = headingOf(tip.frame);
        return m_tree.touches(tip.sphere.position, tip.sphere.radius, spacing,
                              [&](const ChargeTree::Ball& ball) {
                                  const glm::vec3 way = ball.centre.position - tip.sphere.position;
                                  return ball.shoot != tip.shoot && ball.shoot != tip.parent &&
                                         glm::dot(way, heading) > 0.3F * glm::length(way) &&
                                         (tip.shoot == none || m_shoots[ball.shoot].parent != tip.shoot);
                              });
    }

    [[nodiscard]] Outcome bud(const Tip& tip, std::vector<PointCharge>& scratch) const {
        const Budding rule = m_rules.budding(placeOf(tip));
        const auto [position, radius] = tip.sphere;
        const Bud own{position, headingOf(tip.frame), radius, rule.shift * radius, whimOf(tip) * rule.wander};
        const Energy energy(own, rule.agent, m_seed.surroundings, m_tree, scratch);
        const glm::vec3 direction = energy.lowest();

        Outcome outcome{.last = tip.sphere, .next = tip, .charge = rule.agent.charge * own.stride};
        Tip& next = outcome.next;
        next.frame = turnedTowards(tip.frame, own.heading, direction, 1);
        next.dueRadius = std::min(tip.dueRadius * (1 - rule.shrink), largestSwelling * m_seed.radius);
        next.sphere = {position + direction * own.stride,
                       glm::mix(radius * (1 - rule.shrink), next.dueRadius, repayment)};
        ++next.index;
        // The first shoot is never stopped, so that there is always something to see.
        outcome.budded = tip.order == 0 || rule.spacing == 0 || !isBlocked(next, rule.spacing);

        const std::uint64_t name = hashPair(tip.id, tip.branches);
        const float gap = 1 + rule.irregularity * m_random.signedUnit(hashPair(name, 1));
        next.urge += rule.branching;
        if (outcome.budded && rule.branching > 0 && next.urge >= gap) {
            next.urge -= gap;
            markForRevival(outcome, name, energy, rule.agent);
        }
        return outcome;
    }

    void markForRevival(Outcome& outcome, std::uint64_t name, const Energy& energy,
                        const Agent& agent) const {
        Tip& tip = outcome.next;
        Place place = placeOf(tip);
        place.sphere = name;
        const Revival rule = m_rules.revival(place);
        ++tip.branches;
        tip.azimuth = withinOneTurn(static_cast<double>(tip.azimuth) + rule.divergence);
        const float radius = tip.dueRadius * rule.size;
        if (radius <= m_seed.smallest)
            return;

        // The branch leaves on its own side of the shoot, unless much more room lies elsewhere.
        const glm::vec3 heading = headingOf(tip.frame);
        const auto across = [&](glm::vec3 vector) { return vector - heading * glm::dot(vector, heading); };
        const glm::vec3 due = faceOf(rolled(tip.frame, tip.azimuth));
        const glm::vec3 wish = due + across(energy.descent(heading)) / (1 + agent.stiffness);
        const glm::vec3 inPlane = glm::cross(heading, m_seed.surroundings.planeNormal);
        const glm::vec3 side =
            unitOr(glm::mix(wish, inPlane * std::copysign(1.F, glm::dot(wish, inPlane)), agent.hold), due);
        const auto turned = [&](float degrees) {
            const SinCos turn = halfAngle(degrees);
            return unitFrame(glm::quat(turn.cos, glm::cross(heading, side) * turn.sin) * tip.frame);
        };

        Tip& branch = outcome.branch.emplace(
            sprout(m_rules.idOf(name), turned(rule.angle), {tip.sphere.position, radius}));
        branch.origin = tip.index;
        branch.order = tip.order + 1;
        outcome.delay = rule.delay;
        tip.frame = turned(-rule.forkBend);
        tip.dueRadius *= 1 - rule.forkShrink;
    }

    void settle(Outcome& outcome, float share) {
        Tip& tip = outcome.next;
        const Sphere last = outcome.last;
        if (tip.shoot == none) {
            tip.shoot = static_cast<std::uint32_t>(m_shoots.size());
            m_shoots.push_back({tip.id, tip.parent, tip.origin, tip.order, {last}});
        }
        Shoot& shoot = m_shoots[tip.shoot];
        const auto [position, radius] = tip.sphere;
        shoot.spheres.push_back(
            {glm::mix(last.position, position, share), glm::mix(last.radius, radius, share)});
        shoot.lastShare = share;
        m_tree.add({{position, outcome.charge}, radius, tip.shoot});
        ++m_spheres;
        if (radius > m_seed.smallest)
            m_tips.push_back(tip);
        if (outcome.branch) {
            outcome.branch->parent = tip.shoot;
            m_dormant[m_step + 1 + outcome.delay].push_back(*outcome.branch);
        }
    }

    const Seed& m_seed;
    const Rules& m_rules;
    std::stop_token m_stop;
    Random m_random;
    ChargeTree m_tree;
    float m_octaves;
    std::uint32_t m_step = 0;
    std::size_t m_spheres = 0;
    Buffer<Tip> m_tips;
    Buffer<Outcome> m_outcomes;
    /// By the step that they revive at.
    std::map<std::uint32_t, std::vector<Tip>> m_dormant;
    std::vector<Shoot> m_shoots;
};

} // namespace

std::vector<Shoot> aggregate(const Seed& seed, const Rules& rules, const std::stop_token& stop) {
    return Aggregator(seed, rules, stop).run();
}

} // namespace meristem::spheres
