#include "core/turtle/strokes.h"

#include "core/math/hash.h"
#include "core/turtle/thickness.h"

namespace meristem::turtle {
namespace {

/// The cosine of the sharpest turn that is mitred. Past it, the mitre would be a long spike.
constexpr float sharpestMitre = -0.8F;
constexpr std::uint16_t mostJoints = std::numeric_limits<std::uint16_t>::max();

/// Whether floats can tell the ends of so short a joint apart.
bool isVisible(double length, glm::dvec3 position) {
    return length > 2e-6 * glm::length(position) + 1e-12;
}

glm::quat aimed(const glm::quat& frame, glm::vec3 direction) {
    const glm::vec3 heading = headingOf(frame);
    if (glm::dot(heading, direction) > -0.99F)
        return turnedTowards(frame, heading, direction, 1);
    return turnedTowards(yawed(frame, 180), -heading, direction, 1);
}

glm::vec3 directionAfter(const StemSample* sample) {
    const glm::vec3 way = sample[1].position - sample[0].position;
    const float length = glm::length(way);
    return length > 0 ? way / length : glm::vec3(0, 1, 0);
}

/// The frame that halves the turn from one joint to the next, without rolling.
glm::quat halfway(const glm::quat& frame, glm::vec3 arriving, glm::vec3 leaving) {
    const glm::vec3 sum = arriving + leaving;
    const glm::quat straight = aimed(frame, arriving);
    return glm::length(sum) > 0.1F ? aimed(straight, glm::normalize(sum)) : straight;
}

} // namespace

PartName branchName(std::uint64_t bracket, const Setup& setup) {
    return PartName{hashPair(bracket, setup.id)};
}

void Strokes::add(Grip& grip, const Stroke& stroke) {
    const double length = glm::distance(stroke.from, stroke.to);
    if (!isVisible(length, stroke.to))
        return;
    ++m_strokes;
    const glm::dvec3 direction = (stroke.to - stroke.from) / length;
    if (!grip.leads || grip.sample != m_runs[grip.stem].joints) {
        m_branches = m_branches || grip.touches;
        start(grip, stroke, false);
    } else {
        Run& run = m_runs[grip.stem];
        Knot& last = m_knots[run.lastKnot];
        const double cosine = glm::dot(direction, run.direction);
        const bool keepsWidth = last.radius == stroke.startRadius;
        if (cosine < sharpestMitre || stroke.sides != run.sides) {
            start(grip, stroke, false);
        } else if (stroke.colour != run.colour || run.joints >= mostJoints - 1) {
            start(grip, stroke, true);
        } else if (stroke.merges && run.mayLengthen && keepsWidth && cosine > 1 - 1e-12) {
            last.position = stroke.to;
            last.birth = std::min(last.birth, stroke.lineage.birth);
            run.growth = std::max(run.growth, stroke.lineage.growth);
            return;
        }
        changeRadius(grip, stroke, direction, length);
    }
    Run& run = m_runs[grip.stem];
    run.direction = direction;
    run.growth = std::max(run.growth, stroke.lineage.growth);
    run.mayLengthen = stroke.merges;
    run.endIsHeld = false;
    addKnot(grip, {stroke.to, stroke.endRadius, stroke.lineage.birth, grip.stem});
}

void Strokes::addKnot(Grip& grip, const Knot& knot) {
    Run& run = m_runs[grip.stem];
    run.lastKnot = static_cast<std::uint32_t>(m_knots.size());
    grip.sample = ++run.joints;
    m_knots.push_back(knot);
}

void Strokes::changeRadius(Grip& grip, const Stroke& stroke, glm::dvec3 direction, double length) {
    const Run& run = m_runs[grip.stem];
    if (run.joints == 0) {
        if (run.continuesParent)
            m_knots[m_runs[run.parent.stem].lastKnot].radius = stroke.startRadius;
        return;
    }
    float& radius = m_knots[run.lastKnot].radius;
    const auto [thinner, thicker] = std::minmax({std::abs(radius), std::abs(stroke.startRadius)});
    const bool isStep = m_setup.view->tapered ? thicker > 2 * thinner : thicker > thinner;
    const double shoulder = std::min(length / 4, radius > 0 ? double{thicker - thinner} : length);
    if (isStep && std::signbit(radius) == std::signbit(stroke.startRadius) &&
        isVisible(shoulder, stroke.from))
        addKnot(grip,
                {stroke.from + shoulder * direction, stroke.startRadius, stroke.lineage.birth, grip.stem});
    else
        radius = stroke.startRadius;
}

/// Unlike a stem's id, its name does not depend on which module draws it first.
PartName Strokes::nameNext(const Grip& grip) {
    constexpr std::uint64_t slots = std::uint64_t{6} << 40;
    if (grip.branch != PartName::None)
        return grip.branch;
    if (grip.stem == noStem)
        return PartName{m_trunks++ == 0 ? m_setup.id : hashPair(m_setup.id, slots | m_trunks)};
    Run& parent = m_runs[grip.stem];
    return PartName{hashPair(static_cast<std::uint64_t>(parent.name), slots | 1U << 31 | parent.followers++)};
}

void Strokes::start(Grip& grip, const Stroke& stroke, bool continues) {
    attach(grip);
    m_runs.push_back({.id = hashPair(stroke.lineage.id, m_setup.id),
                      .name = nameNext(grip),
                      .frame = glm::quat(stroke.frame.q),
                      .parent = grip,
                      .growth = continues ? m_runs[grip.stem].growth : 0,
                      .sides = stroke.sides,
                      .colour = stroke.colour,
                      .continuesParent = continues});
    grip = {static_cast<std::uint32_t>(m_runs.size() - 1), 0, true, true};
    m_knots.push_back({stroke.from, stroke.startRadius, stroke.lineage.birth, grip.stem});
}

void Strokes::taper(const Grip& grip, float radius) {
    if (!grip.leads || m_runs[grip.stem].endIsHeld)
        return;
    Run& run = m_runs[grip.stem];
    run.mayLengthen = run.mayLengthen && m_knots[run.lastKnot].radius == radius;
    m_knots[run.lastKnot].radius = radius;
}

Attachment Strokes::attach(const Grip& grip) {
    if (grip.stem != noStem && m_runs[grip.stem].joints == grip.sample) {
        m_runs[grip.stem].mayLengthen = false;
        m_runs[grip.stem].endIsHeld = true;
    }
    return {grip.stem, static_cast<float>(grip.sample)};
}

void Strokes::resolve(Attachment& attachment, const Drawing& drawing) {
    if (attachment.stem != noStem)
        attachment.along /= static_cast<float>(drawing.stems[attachment.stem].joints);
}

float Strokes::finish(Drawing& drawing, float size) const {
    const Buffer<float> births = layOut(drawing);
    const float unit = thicken(drawing, m_setup, {births, size, m_strokes, m_branches});
    for (std::size_t i = 0; i < m_runs.size(); ++i)
        for (StemSample& sample :
             std::span(drawing.samples).subspan(drawing.stems[i].firstSample, m_runs[i].joints + 1U))
            sample.radius *= m_runs[i].growth * m_setup.thickening;
    orient(drawing);
    chooseSides(drawing);
    closeEnds(drawing, births);
    return unit * m_setup.thickening;
}

Buffer<float> Strokes::layOut(Drawing& drawing) const {
    drawing.stems.reserve(m_runs.size());
    Buffer<std::uint32_t> next;
    next.reserve(m_runs.size());
    std::uint32_t first = 0;
    for (const Run& run : m_runs) {
        drawing.stems.push_back({.id = run.id,
                                 .parent = {run.parent.stem, static_cast<float>(run.parent.sample)},
                                 .firstSample = first,
                                 .joints = run.joints,
                                 .scale = 1,
                                 .segments = run.joints,
                                 .continuesParent = run.continuesParent,
                                 .polyline = true,
                                 .paint = run.colour,
                                 .alias = run.name});
        resolve(drawing.stems.back().parent, drawing);
        next.push_back(first);
        first += run.joints + 1U;
    }
    drawing.samples.resize(m_knots.size());
    Buffer<float> births(m_knots.size());
    for (const Knot& knot : m_knots) {
        const std::uint32_t place = next[knot.run]++;
        Stem& stem = drawing.stems[knot.run];
        drawing.samples[place] = {noTurn, knot.position, knot.radius};
        births[place] = knot.birth;
        if (place > stem.firstSample)
            stem.length += glm::distance(drawing.samples[place - 1].position, knot.position);
    }
    return births;
}

void Strokes::orient(Drawing& drawing) const {
    for (std::size_t i = 0; i < m_runs.size(); ++i) {
        const Stem& stem = drawing.stems[i];
        StemSample* const samples = &drawing.samples[stem.firstSample];
        glm::vec3 arriving = directionAfter(samples);
        samples[0].frame = aimed(m_runs[i].frame, arriving);
        if (stem.continuesParent) {
            StemSample& joint = drawing.samples[sampleUnder(drawing, stem.parent)];
            joint.frame = halfway(joint.frame, headingOf(joint.frame), arriving);
            samples[0] = joint;
        }
        for (std::size_t k = 1; k <= stem.joints; ++k) {
            const glm::vec3 leaving = k < stem.joints ? directionAfter(samples + k) : arriving;
            samples[k].frame = halfway(samples[k - 1].frame, arriving, leaving);
            arriving = leaving;
        }
    }
}

void Strokes::chooseSides(Drawing& drawing) const {
    const auto radiusOf = [&](const Stem& stem) {
        return std::ranges::max(std::span(drawing.samples).subspan(stem.firstSample, stem.joints + 1U), {},
                                &StemSample::radius)
            .radius;
    };
    float thickest = std::numeric_limits<float>::min();
    for (const Stem& stem : drawing.stems)
        thickest = std::max(thickest, radiusOf(stem));
    for (std::size_t i = 0; i < m_runs.size(); ++i) {
        Stem& stem = drawing.stems[i];
        const float share = std::sqrt(std::min(1.F, 1.5F * radiusOf(stem) / thickest));
        const auto fewer =
            static_cast<std::uint16_t>(std::max(3.F, std::round(static_cast<float>(m_setup.sides) * share)));
        stem.section = {0, 1,
                        stem.continuesParent  ? drawing.stems[stem.parent.stem].section.sides
                        : m_runs[i].sides > 0 ? m_runs[i].sides
                                              : fewer};
    }
}

void Strokes::closeEnds(Drawing& drawing, std::span<const float> births) const {
    std::vector<bool> isTip(m_runs.size(), true);
    for (std::size_t i = 0; i < m_runs.size(); ++i) {
        Stem& stem = drawing.stems[i];
        StemSample& base = drawing.samples[stem.firstSample];
        StemSample& end = drawing.samples[stem.firstSample + stem.joints];
        const bool touches = m_runs[i].parent.touches;
        const bool atParentsEnd = touches && stem.parent.along == 1;
        const bool isHidden = touches && !atParentsEnd &&
                              base.radius <= drawing.samples[sampleUnder(drawing, stem.parent)].radius;
        stem.capped = true;
        stem.cappedAtBase = !stem.continuesParent && !isHidden;
        if (atParentsEnd)
            isTip[stem.parent.stem] = false;
        if (stem.continuesParent)
            drawing.stems[stem.parent.stem].capped = false;

        // A loop that lies flat comes round to its first frame, and its last corner is mitred as well.
        const glm::vec3 arriving = headingOf(end.frame);
        const glm::vec3 leaving = headingOf(base.frame);
        if (!stem.continuesParent && stem.joints > 2 && base.radius == end.radius &&
            glm::distance(base.position, end.position) < base.radius / 100 &&
            glm::dot(arriving, leaving) >= sharpestMitre &&
            glm::dot(faceOf(aimed(end.frame, leaving)), faceOf(base.frame)) > 0.999F) {
            base.frame = halfway(end.frame, arriving, leaving);
            end = base;
            stem.capped = stem.cappedAtBase = false;
        }
    }
    for (std::uint32_t i = 0; m_setup.wantsTips && i < m_runs.size(); ++i) {
        const std::uint32_t last = drawing.stems[i].firstSample + drawing.stems[i].joints;
        const StemSample& end = drawing.samples[last];
        if (isTip[i])
            drawing.tips.push_back({{end.frame, end.position, m_runs[i].growth},
                                    hashPair(m_runs[i].id, 1),
                                    {i, 1},
                                    end.radius,
                                    0,
                                    births[last]});
    }
}

} // namespace meristem::turtle
