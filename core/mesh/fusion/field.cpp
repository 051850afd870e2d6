#include "core/mesh/fusion/field.h"

#include "core/base/vectorised.h"

#include <cmath>

namespace meristem::fusion {
namespace {

constexpr float farAway = 1e6F;
constexpr float turn = 2 * std::numbers::pi_v<float>;
/// How far from a stem its distance is still known, beyond its fillets.
constexpr float band = 2.5F;
/// The deepest that the neck between two beads gets, as a share of their radius.
constexpr float deepestNeck = 0.6F;

/// The lesser of two values, rounded off where they differ by less than `width`.
inline float smoothMin(float a, float b, float width) {
    const float overlap = std::max(width - std::abs(a - b), 0.F);
    return std::min(a, b) - overlap * overlap / (4 * width);
}

float rangeOf(float radius, const Fusion& fusion) {
    return radius * (1 + 1.5F * fusion.blend) + band;
}

} // namespace

Field::Field(const Skeleton& skeleton, std::span<const std::uint32_t> stems, const Fusion& fusion, float cell)
    : m_fusion(fusion) {
    Bounds bounds;
    float lowest = 0;
    for (const std::uint32_t stem : stems)
        for (const StemSample& sample : skeleton.samplesOf(skeleton.stems[stem])) {
            const float range = cell * (rangeOf(sample.radius / cell + Grid::leastRadius, fusion) + 2);
            bounds.include({sample.position - range, sample.position + range});
            lowest = std::min(lowest, sample.position.y);
        }
    // The grid stays in place while the plant grows, with the ground between two layers of points.
    m_grid = {(glm::floor(bounds.min / cell) - 0.5F) * cell, cell};
    const glm::vec3 size = (bounds.max - m_grid.origin) / cell;
    m_extent = std::max({size.x, size.y, size.z});
    if (fusion.flatFoot && lowest > -cell / 100)
        m_floor = -m_grid.origin.y / cell;

    std::vector<std::size_t> firstJoints;
    for (const std::uint32_t index : stems) {
        const Stem& stem = skeleton.stems[index];
        float vAtBase = 0;
        if (const auto parent = std::ranges::lower_bound(stems, stem.parent.stem);
            parent != stems.end() && *parent == stem.parent.stem) {
            const auto [below, t] = skeleton.stems[*parent].locate(stem.parent.along);
            const glm::vec2 v =
                m_wraps[firstJoints[parent - stems.begin()] + below - skeleton.stems[*parent].firstSample].v;
            vAtBase = glm::mix(v[0], v[1], t);
        }
        firstJoints.push_back(m_joints.size());
        addStem(skeleton, stem, vAtBase);
    }
}

void Field::addStem(const Skeleton& skeleton, const Stem& stem, float vAtBase) {
    const std::span<const StemSample> samples = skeleton.samplesOf(stem);
    const auto radiusOf = [&](std::size_t i) { return std::max(samples[i].radius / m_grid.cell, Grid::leastRadius); };
    const float repeats =
        std::max(1.F, std::round(turn * radiusOf(samples.size() / 3) * m_grid.cell / stem.textureSize));
    const std::size_t first = m_joints.size();
    float v = 0;
    for (std::size_t i = 0; i + 1 < samples.size(); ++i) {
        const glm::vec3 axis = (samples[i + 1].position - samples[i].position) / m_grid.cell;
        m_joints.push_back({.start = (samples[i].position - m_grid.origin) / m_grid.cell,
                            .radius = radiusOf(i),
                            .axis = axis,
                            .swell = radiusOf(i + 1) - radiusOf(i),
                            .perSquaredLength = 1 / std::max(glm::dot(axis, axis), 1e-8F),
                            .range = rangeOf(std::max(radiusOf(i), radiusOf(i + 1)), m_fusion),
                            .stem = static_cast<std::uint32_t>(m_repeats.size())});
        // Texels stay square as the stem narrows.
        const float rise = glm::length(axis) * repeats / (turn * (radiusOf(i) + radiusOf(i + 1)) / 2);
        m_wraps.push_back({{samples[i].frame, samples[i + 1].frame}, {v, v + rise}});
        v += rise;
    }
    m_repeats.push_back(repeats);
    if (m_fusion.mapping == FusedMapping::BaseToTip)
        for (Wrap& wrap : std::span(m_wraps).subspan(first)) {
            // A branch sets out slowly, so that it matches its parent where it leaves the surface.
            const glm::vec2 share = wrap.v / std::max(v, 1e-9F);
            wrap.v = vAtBase + (1 - vAtBase) * share * glm::mix(glm::vec2(1), share, vAtBase);
        }
}

std::vector<std::uint32_t> Field::within(Joints among, glm::vec3 centre, float radius) const {
    std::vector<std::uint32_t> found;
    for (const std::uint32_t index : among)
        if (m_joints[index].reaches(centre, radius))
            found.push_back(index);
    return found;
}

bool Field::mayCross(Joints joints, glm::vec3 centre, float radius) const {
    const bool meetsFloor = centre.y - radius < m_floor + 1;
    float nearest = farAway;
    float fillets = 0;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const Joint& joint = m_joints[joints[i]];
        const float distance = glm::length(joint.offsetOf(centre));
        const float thinnest = joint.radius + std::min(joint.swell, 0.F);
        if (!meetsFloor && distance + radius + 1 < thinnest * (1 - deepestNeck * m_fusion.beads))
            return false;
        nearest = std::min(nearest, distance - joint.radius - std::max(joint.swell, 0.F));
        if (i > 0 && m_joints[joints[i - 1]].stem != joint.stem)
            fillets += joint.range / 4;
    }
    return nearest - fillets <= radius && centre.y + radius >= m_floor;
}

MERISTEM_VECTORISED Corners Field::around(Joints joints, glm::vec3 centre, float half) const {
    constexpr Corners signX{-1, 1, -1, 1, -1, 1, -1, 1};
    constexpr Corners signY{-1, -1, 1, 1, -1, -1, 1, 1};
    constexpr Corners signZ{-1, -1, -1, -1, 1, 1, 1, 1};
    // Within one stem the nearest joint counts, so that nothing bulges. Whole stems are blended.
    Corners all;
    Corners own;
    all.fill(farAway);
    own.fill(farAway);
    Corners allRadius{};
    Corners ownRadius{};
    const float blend = m_fusion.blend;
    const float beads = m_fusion.beads;
    std::uint32_t stem = noStem;
    for (std::size_t next = 0; next <= joints.size(); ++next) {
        const bool isEnd = next == joints.size();
        const Joint& joint = m_joints[isEnd ? 0 : joints[next]];
        if (!isEnd && !joint.reaches(centre, 2 * half))
            continue;
        if (stem != noStem && (isEnd || joint.stem != stem))
            for (std::size_t i = 0; i < 8; ++i) {
                const float width = blend * std::min(allRadius[i], ownRadius[i]) + 1e-3F;
                const float share = std::min(std::max(0.5F + (all[i] - own[i]) / (2 * width), 0.F), 1.F);
                const float blended = smoothMin(all[i], own[i], width);
                const float radius = allRadius[i] * (1 - share) + ownRadius[i] * share;
                allRadius[i] = own[i] < farAway ? radius : allRadius[i];
                all[i] = own[i] < farAway ? blended : all[i];
                own[i] = farAway;
            }
        if (isEnd)
            break;
        stem = joint.stem;
        const Joint copy = joint;
        // Two spheres meet in a neck as deep as this, as a share of their radius.
        const float neck =
            beads * std::min(1 / (6 * copy.perSquaredLength * copy.radius * copy.radius), deepestNeck);
        for (std::size_t i = 0; i < 8; ++i) {
            const float x = (centre.x + half * signX[i]) - copy.start.x;
            const float y = (centre.y + half * signY[i]) - copy.start.y;
            const float z = (centre.z + half * signZ[i]) - copy.start.z;
            const float t = std::min(
                std::max((x * copy.axis.x + y * copy.axis.y + z * copy.axis.z) * copy.perSquaredLength, 0.F), 1.F);
            const float dx = x - copy.axis.x * t;
            const float dy = y - copy.axis.y * t;
            const float dz = z - copy.axis.z * t;
            const float distance = std::sqrt(dx * dx + dy * dy + dz * dz);
            const float middle = 4 * t * (1 - t);
            const float radius = copy.radius + copy.swell * t;
            const float value = distance - std::max(radius * (1 - neck * middle * middle), Grid::leastRadius);
            const float counted = distance < copy.range ? value : farAway;
            ownRadius[i] = counted < own[i] ? radius : ownRadius[i];
            own[i] = std::min(own[i], counted);
        }
    }
    const float floor = m_floor;
    for (std::size_t i = 0; i < 8; ++i)
        all[i] = -smoothMin(-all[i], centre.y + half * signY[i] - floor, 1);
    return all;
}

std::uint32_t Field::ownerAt(Joints joints, glm::vec3 point) const {
    const Joint& nearest = m_joints[std::ranges::min(joints, {}, [&](std::uint32_t index) {
        const Joint& joint = m_joints[index];
        return glm::length(joint.offsetOf(point)) - joint.radius - joint.swell * joint.shareAt(point);
    })];
    return nearest.stem;
}

glm::vec2 Field::uvOn(std::uint32_t stem, Joints joints, glm::vec3 point) const {
    const auto own =
        std::ranges::equal_range(joints, stem, {}, [&](std::uint32_t index) { return m_joints[index].stem; });
    const std::uint32_t index = std::ranges::min(own, {}, [&](std::uint32_t each) {
        const glm::vec3 offset = m_joints[each].offsetOf(point);
        return glm::dot(offset, offset);
    });
    const Wrap& wrap = m_wraps[index];
    const float t = m_joints[index].shareAt(point);
    const glm::vec3 local = glm::conjugate(blendFrames(wrap.frames[0], wrap.frames[1], t)) *
                            m_joints[index].offsetOf(point);
    const float perRadian = m_repeats[stem] / turn;
    const float u = (std::atan2(local.x, local.z) + turn / 2) * perRadian;
    const float v = glm::mix(wrap.v[0], wrap.v[1], t);
    // The two edges of the texture must not bleed into each other.
    if (m_fusion.mapping == FusedMapping::BaseToTip)
        return {u, glm::mix(0.02F, 0.98F, v)};
    // The latitude carries the texture over a round end, and evens it out around a bend.
    return {u, v + std::atan2(local.y, std::hypot(local.x, local.z)) * perRadian};
}

} // namespace meristem::fusion
