#include "core/mesh/wood/limbs.h"

#include <numeric>

namespace meristem::wood {
namespace {

/// Each graft is tested against the others on its limb, so their number is bounded.
constexpr std::uint32_t mostGrafts = 2000;

/// How well a stem carries its parent on. Zero if it cannot.
float fitAsSuccessor(const Skeleton& skeleton, const Stem& stem) {
    if (stem.continuesParent)
        return 2;
    const Stem& parent = skeleton.stems[stem.parent.stem];
    const WoodSurface& surface = *skeleton.surfaces[stem.node];
    const StemSample& end = skeleton.samplesOf(parent).back();
    const StemSample& base = skeleton.samplesOf(stem).front();
    const float share = std::min(base.radius, end.radius) / std::max(base.radius, end.radius);
    const float straightness = glm::dot(headingOf(end.frame), headingOf(base.frame));
    const bool fits = surface.weld && base.radius >= surface.weldFrom && !parent.broken && share > 0.2F &&
                      straightness > 0.3F && stem.section.flatness == parent.section.flatness &&
                      glm::distance(base.position, end.position) < end.radius / 2;
    return fits ? share * straightness : 0;
}

} // namespace

float baseTolerance(const Skeleton& skeleton) {
    Bounds bounds;
    float thickest = thinnestRadius;
    for (const Stem& stem : skeleton.stems) {
        const auto samples = skeleton.samplesOf(stem);
        bounds.include(samples.front().position);
        bounds.include(samples.back().position);
        thickest = std::max({thickest, samples.front().radius, stem.length / 20});
    }
    const glm::vec3 size = bounds.size();
    return 0.0009F * std::max({size.x, size.y, size.z, 6 * thickest});
}

Limbs::Limbs(const Skeleton& skeleton, const std::vector<bool>& wanted)
    : m_skeleton(skeleton), m_next(skeleton.stems.size(), noStem), m_starts(skeleton.stems.size()),
      m_graftStarts(skeleton.stems.size() + 2) {
    const float tolerance = baseTolerance(skeleton);
    for (const auto& surface : skeleton.surfaces)
        m_tolerances.push_back(surface ? tolerance / (surface->detail * surface->detail) : 0);
    for (const Curve& outline : skeleton.sections)
        m_sections.emplace_back(outline.points.empty() ? Curve::level(1) : outline);
    std::vector<bool> meshed(skeleton.stems.size());
    for (std::uint32_t i = 0; i < meshed.size(); ++i)
        meshed[i] = hasLimbs(skeleton, stem(i).node) && wanted[skeleton.groupOf(stem(i))];
    chooseSuccessors(meshed);
    listGrafts(meshed);
}

void Limbs::chooseSuccessors(const std::vector<bool>& meshed) {
    for (std::uint32_t i = 0; i < meshed.size(); ++i) {
        const auto [parent, along] = stem(i).parent;
        if (!meshed[i] || parent == noStem || !meshed[parent] || along < 0.999F)
            continue;
        const float best = m_next[parent] == noStem ? 0 : fitAsSuccessor(m_skeleton, stem(m_next[parent]));
        if (fitAsSuccessor(m_skeleton, stem(i)) > best)
            m_next[parent] = i;
    }
}

void Limbs::listGrafts(const std::vector<bool>& meshed) {
    const auto radiusOf = [&](std::uint32_t index) { return m_skeleton.samplesOf(stem(index))[0].radius; };
    std::vector<std::uint32_t> limbOf(meshed.size());
    std::vector<std::uint32_t> asking;
    for (std::uint32_t i = 0; i < meshed.size(); ++i) {
        if (!meshed[i])
            continue;
        const std::uint32_t parent = stem(i).parent.stem;
        const bool onWood = parent != noStem && meshed[parent];
        limbOf[i] = i;
        if (onWood && m_next[parent] == i) {
            limbOf[i] = limbOf[parent];
            m_starts[i] = distanceTo({parent, 1});
        } else if (onWood && surface(i).weld && radiusOf(i) >= surface(i).weldFrom &&
                   m_graftStarts[limbOf[parent] + 2] < mostGrafts) {
            ++m_graftStarts[limbOf[parent] + 2];
            asking.push_back(i);
        } else {
            m_free.push_back(i);
        }
    }
    std::partial_sum(m_graftStarts.begin(), m_graftStarts.end(), m_graftStarts.begin());
    m_grafts.resize(asking.size());
    for (const std::uint32_t graft : asking)
        m_grafts[m_graftStarts[limbOf[stem(graft).parent.stem] + 1]++] = graft;
    for (std::size_t limb = 0; limb < meshed.size(); ++limb)
        std::ranges::sort(m_grafts.begin() + m_graftStarts[limb], m_grafts.begin() + m_graftStarts[limb + 1],
                          {}, [&](std::uint32_t graft) { return std::pair(-radiusOf(graft), graft); });
}

} // namespace meristem::wood
