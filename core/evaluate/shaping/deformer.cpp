#include "core/evaluate/shaping/deformer.h"

#include "core/math/direction.h"

#include <utility>

namespace meristem {
namespace {

/// Turns a unit vector towards `pull`: never past it, and not at all if it points straight away.
glm::vec3 bentTowards(glm::vec3 direction, glm::vec3 pull) {
    const float along = glm::dot(direction, pull);
    return unitOr(direction * (1 + std::max(along, 0.F) - along) + pull, direction);
}

glm::quat aimedAlong(const glm::quat& frame, glm::vec3 heading) {
    const glm::vec3 old = headingOf(frame);
    const glm::vec3 wanted = unitOr(heading, old);
    // The shortest turn is not defined for a heading that has been reversed.
    return glm::dot(old, wanted) < -0.999F ? turnedTowards(pitched(frame, 180), -old, wanted, 1)
                                           : turnedTowards(frame, old, wanted, 1);
}

glm::quat aimedAlong(const glm::quat& frame, glm::vec3 heading, glm::vec3 face) {
    const glm::quat aimed = aimedAlong(frame, heading);
    const glm::vec3 y = headingOf(aimed);
    const glm::vec3 x = glm::cross(y, unitOr(face, faceOf(aimed)));
    if (glm::length(x) < 1e-3F)
        return aimed;
    return unitFrame(glm::quat_cast(glm::mat3(glm::normalize(x), y, glm::cross(glm::normalize(x), y))));
}

} // namespace

Hold Hold::onStem(const StemSample& before, const StemSample& after, glm::vec3 base) {
    Hold hold{before.position, after.position, unitFrame(after.frame * glm::conjugate(before.frame)),
              before.radius, after.radius / before.radius};
    if (glm::distance(base, before.position) <= 1.05F * before.radius) {
        hold.to += hold.turn * (base - hold.from) * hold.thickening;
        hold.from = base;
    }
    return hold;
}

/// Where each place near one hold goes. It is continuous, so whatever touches there goes on touching.
class Deformer::Mapping {
public:
    Mapping(const Deformer& deformer, const Hold& hold)
        : m_deformer(deformer), m_hold(hold),
          m_shift(deformer.pulls() ? glm::vec3(0) : hold.to - hold.from - deformer.moveAt(hold.from)),
          m_pliancy(deformer.pulls() ? deformer.pliancy(hold.radius) * deformer.m_effect.organShare : 0) {}

    glm::vec3 operator()(glm::vec3 point) const {
        if (point == m_hold.from)
            return m_hold.to;
        return m_deformer.pulls() ? pulled(point) : point + m_deformer.moveAt(point) + m_shift;
    }

private:
    /// The line from the hold to the point bends as a stem would.
    [[nodiscard]] glm::vec3 pulled(glm::vec3 point) const {
        constexpr int steps = 5;
        const float stride = glm::distance(point, m_hold.from) / steps;
        glm::vec3 direction = unitOr(m_hold.turn * (point - m_hold.from), {0, 1, 0});
        glm::vec3 travelled(0);
        for (int step = 0; step < steps; ++step) {
            const glm::vec3 pull = m_deformer.fieldAt(m_hold.to + travelled) * (m_pliancy * stride);
            const glm::vec3 before = std::exchange(direction, bentTowards(direction, pull));
            travelled += unitOr(before + direction, direction) * stride;
        }
        return m_hold.to + travelled;
    }

    const Deformer& m_deformer;
    const Hold& m_hold;
    glm::vec3 m_shift;
    float m_pliancy;
};

Deformer::Deformer(Shaper::Effect effect, const Placement& space, glm::vec3 foot, float thickestRadius,
                   std::atomic<bool>& failed)
    : m_effect(std::move(effect)), m_space(space), m_foot(foot), m_thickestRadius(thickestRadius),
      m_failed(&failed) {
    if (!pulls())
        m_moveAtFoot = fieldAt(foot) * size();
}

glm::vec3 Deformer::fieldAt(glm::vec3 point) const {
    constexpr float farthest = 1e6F;
    constexpr float strongest = 100;
    const glm::vec3 place = glm::conjugate(m_space.rotation) * (point - m_space.position) / size();
    const glm::vec3 value = m_effect.field(glm::clamp(place, -farthest, farthest));
    if (std::isfinite(value.x + value.y + value.z))
        return m_space.rotation * glm::clamp(value, -strongest, strongest);
    m_failed->store(true, std::memory_order_relaxed);
    return glm::vec3(0);
}

/// The foot is held back, and the hold lets go gently enough to tear nothing.
glm::vec3 Deformer::moveAt(glm::vec3 point) const {
    const float letGo = std::max(size() / 2, 4 * glm::length(m_moveAtFoot));
    return fieldAt(point) * size() -
           m_moveAtFoot * (1 - glm::smoothstep(0.F, letGo, glm::distance(point, m_foot)));
}

float Deformer::pliancy(float radius) const {
    constexpr float mostThinness = 200;
    const float thinness = radius > 0 ? glm::clamp(m_thickestRadius / radius, 1.F, mostThinness) : 1;
    // The power is blended from square roots, which every machine rounds alike.
    const float root = std::sqrt(thinness);
    const std::array powers{1.F, std::sqrt(root), root, root * std::sqrt(root), thinness};
    const float place = m_effect.suppleness * 4;
    const int below = std::min(static_cast<int>(place), 3);
    return glm::mix(powers[below], powers[below + 1], place - static_cast<float>(below)) / size();
}

void Deformer::shapeStem(Stem& stem, std::span<StemSample> samples, const Hold& hold) const {
    if (pulls())
        pullStem(samples, hold);
    else
        moveStem(stem, samples, hold);
}

void Deformer::pullStem(std::span<StemSample> samples, const Hold& hold) const {
    const StemSample base = samples[0];
    const Placement start = base.position == hold.from
                                ? Placement{hold.turn * base.frame, hold.to, 1}
                                : place({base.frame, base.position, 1}, size() / 100, hold);
    glm::quat turn = unitFrame(start.rotation * glm::conjugate(base.frame));
    samples[0] = {unitFrame(start.rotation), start.position, base.radius};
    glm::vec3 before = base.position;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        StemSample& sample = samples[i];
        const glm::vec3 joint = sample.position - std::exchange(before, sample.position);
        const glm::vec3 direction = unitOr(turn * joint, headingOf(samples[i - 1].frame));
        const float give = pliancy((samples[i - 1].radius + sample.radius) / 2) * glm::length(joint);
        const glm::vec3 bent = bentTowards(direction, fieldAt(samples[i - 1].position) * give);
        sample.position = samples[i - 1].position + turnedTowards(turn, direction, bent, 0.5F) * joint;
        turn = turnedTowards(turn, direction, bent, 1);
        sample.frame = unitFrame(turn * sample.frame);
    }
}

void Deformer::moveStem(Stem& stem, std::span<StemSample> samples, const Hold& hold) const {
    const Mapping map(*this, hold);
    // Headings are taken over a joint's length, so that they agree with the joints on either side.
    const float step = std::max(stem.stride() / 2, size() / 2000);
    const StemSample base = samples[0];
    glm::vec3 previous = base.position;
    float lengthBefore = 0;
    float lengthAfter = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const StemSample old = samples[i];
        StemSample& sample = samples[i];
        const glm::mat3 axes = glm::mat3_cast(old.frame);
        const float aside = std::max(old.radius, size() / 500);
        sample.position = map(old.position);
        const glm::vec3 face = (map(old.position + axes[2] * aside) - sample.position) / aside;
        sample.frame = aimedAlong(
            old.frame, map(old.position + axes[1] * step) - map(old.position - axes[1] * step), face);
        if (m_effect.scalesThickness) {
            const glm::vec3 side = (map(old.position + axes[0] * aside) - sample.position) / aside;
            const float area = std::abs(glm::dot(glm::cross(face, side), headingOf(sample.frame)));
            sample.radius = std::max(old.radius * glm::clamp(std::sqrt(area), 0.05F, 20.F), thinnestRadius);
        }
        lengthBefore += glm::distance(std::exchange(previous, old.position), old.position);
        lengthAfter += i > 0 ? glm::distance(samples[i - 1].position, sample.position) : 0;
    }
    if (stem.continuesParent)
        samples[0] = {unitFrame(hold.turn * base.frame), samples[0].position, base.radius * hold.thickening};
    if (lengthBefore > 0)
        stem.length = std::max(stem.length * lengthAfter / lengthBefore, thinnestRadius);
}

Placement Deformer::place(const Placement& placement, float length, const Hold& hold) const {
    const Mapping map(*this, hold);
    const float step = std::max(length, size() / 2000);
    const glm::vec3 base = map(placement.position);
    const glm::vec3 heading = map(placement.position + headingOf(placement.rotation) * step) - base;
    return {pulls() ? aimedAlong(hold.turn * placement.rotation, heading)
                    : aimedAlong(placement.rotation, heading,
                                 map(placement.position + faceOf(placement.rotation) * (step / 4)) - base),
            base, placement.scale};
}

void Deformer::bend(std::span<Vertex> vertices, const Placement& before, const Placement& after, float length,
                    const Hold& hold) const {
    const Mapping map(*this, hold);
    const glm::quat back = glm::conjugate(after.rotation);
    const float step = length / 100;
    for (Vertex& vertex : vertices) {
        const glm::vec3 old = before.position + before.rotation * (vertex.position * before.scale);
        const glm::vec3 normal = before.rotation * vertex.normal;
        const glm::vec3 across = glm::normalize(
            glm::cross(normal, std::abs(normal.x) < 0.7F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0)));
        const glm::vec3 position = map(old);
        const glm::vec3 turned = glm::cross((map(old + across * step) - position) / step,
                                            (map(old + glm::cross(normal, across) * step) - position) / step);
        vertex.position = back * (position - after.position) / after.scale;
        vertex.normal = unitOr(back * turned, vertex.normal);
    }
}

} // namespace meristem
