#include "core/editing/carrier.h"

#include "core/base/parallel.h"
#include "core/editing/stem_shapes.h"
#include "core/mesh/pieces.h"

#include <algorithm>
#include <utility>

namespace meristem {

const Carrier::Motion* Carrier::motionOf(Attachment place) const {
    const std::size_t index = std::size_t{place.stem} - m_firstStem;
    return index < m_motions.size() ? &m_motions[index] : nullptr;
}

std::optional<Carriage> Carrier::at(Attachment place) const {
    const Motion* motion = motionOf(place);
    if (!motion || motion->before == noStem)
        return motion ? motion->rigid : std::nullopt;
    const Carriage bending(m_before.sampleAt(m_before.stems[motion->before], place.along),
                           m_skeleton.sampleAt(m_skeleton.stems[place.stem], place.along));
    return motion->rigid ? motion->rigid->then(bending) : bending;
}

void Carrier::followParent(std::uint32_t stem) {
    Stem& own = m_skeleton.stems[stem];
    const bool isRoot = own.outgrowth && !own.broken && !m_skeleton.stems[own.parent.stem].outgrowth;
    std::optional<Carriage> motion = at({own.parent.stem, isRoot ? 0 : own.parent.along});
    if (!motion)
        return;
    // Roots go where their trunk's foot goes, and stay level with the ground.
    if (isRoot) {
        const Stem& trunk = m_skeleton.stems[own.parent.stem];
        const glm::vec3 foot = m_skeleton.samples[trunk.firstSample].position;
        const glm::quat level(motion->turn.w + std::copysign(1e-6F, motion->turn.w), 0, motion->turn.y, 0);
        motion = Carriage({noTurn, motion->from + glm::conjugate(motion->turn) * (foot - motion->to), 0},
                          {level, foot, 0});
        if (const std::uint32_t before = motionOf(own.parent)->before; before != noStem)
            own.parent.along = std::min(own.parent.along * m_before.stems[before].length / trunk.length, 1.F);
    }
    move(stem, *motion);
}

void Carrier::followParentsWidth(std::uint32_t stem) {
    const Stem& own = m_skeleton.stems[stem];
    const Motion* parent = motionOf(own.parent);
    if (!parent || parent->before == noStem)
        return;
    const float radius = m_skeleton.samples[own.firstSample].radius;
    const float before = m_before.sampleAt(m_before.stems[parent->before], own.parent.along).radius;
    const float now = parentRadiusOf(m_skeleton, own);
    // A stem of another node can carry one on too, as a neck does its stalk.
    const bool goesOn = own.continuesParent || (own.parent.along > 0.999F && radius > 0.7F * before);
    const float factor = goesOn || own.outgrowth ? now / before : thinningToFit(radius, before, now);
    if (std::abs(factor - 1) > 1e-3F)
        for (StemSample& sample : samplesToChange(m_skeleton, deform(stem)))
            sample.radius = std::max(sample.radius * factor, thinnestRadius);
}

[[gnu::flatten]] void Carrier::move(std::uint32_t stem, const Carriage& motion) {
    for (StemSample& sample : samplesToChange(m_skeleton, m_skeleton.stems[stem]))
        sample = motion(sample);
    if (Motion& own = m_motions[stem - m_firstStem]; own.before == noStem)
        own.rigid = own.rigid ? own.rigid->then(motion) : motion;
}

Stem& Carrier::deform(std::uint32_t stem) {
    Stem& own = m_skeleton.stems[stem];
    if (Motion& motion = m_motions[stem - m_firstStem]; motion.before == noStem) {
        motion.before = static_cast<std::uint32_t>(m_before.stems.size());
        m_before.stems.emplace_back(own).firstSample = static_cast<std::uint32_t>(m_before.samples.size());
        std::ranges::copy(m_skeleton.samplesOf(own), std::back_inserter(m_before.samples));
    }
    return own;
}

void Carrier::followBending(Organ& organ, const Stem& unbent) const {
    const StemSample before = m_before.sampleAt(unbent, organ.parent.along);
    const StemSample after = m_skeleton.sampleAt(m_skeleton.stems[organ.parent.stem], organ.parent.along);
    // A leaf that sits on the bark stays on it as the stem swells.
    const glm::vec3 out = organ.placement.position - before.position;
    if (organ.cluster == 0 && !m_skeleton.prototypes[organ.prototype].pieceOf &&
        glm::length(out) < 2 * before.radius)
        organ.placement.position += out * (after.radius / before.radius - 1);
    organ.placement = Carriage(before, after)(organ.placement);
}

/// Organs come in runs on one stem, which share a matrix.
[[gnu::flatten]] void Carrier::carry(std::span<Organ> organs) const {
    const Motion* last = nullptr;
    glm::mat3 turn(1);
    for (Organ& organ : organs) {
        const Motion* motion = motionOf(organ.parent);
        if (!motion || !m_skeleton.prototypes[organ.prototype].pieces.empty())
            continue;
        if (const std::optional<Carriage>& rigid = motion->rigid) {
            if (std::exchange(last, motion) != motion)
                turn = glm::mat3_cast(rigid->turn);
            organ.placement.position = rigid->to + turn * (organ.placement.position - rigid->from);
            organ.placement.rotation = rigid->turn * organ.placement.rotation;
        }
        if (motion->before != noStem)
            followBending(organ, m_before.stems[motion->before]);
    }
}

void Carrier::carryOrgans(std::size_t firstOrgan, std::size_t firstPrototype, const std::stop_token& stop) {
    const std::span<Organ> organs = std::span(m_skeleton.organs).subspan(firstOrgan);
    forEachBlock(organs.size(), 8192, stop,
                 [&](std::size_t first, std::size_t last) { carry(organs.subspan(first, last - first)); });
    carryPieces(std::span(m_skeleton.prototypes).subspan(firstPrototype),
                [this](Attachment place) { return at(place); });
}

} // namespace meristem
