#include "core/mesh/fusion/field.h"

#include "core/base/vectorised.h"

#include <cmath>

namespace meristem::fusion {
namespace {

constexpr float farAway = 1e6F;
constexpr float turn = 2 * std::numbers::pi_v<float>;
/// How far from a stem its distance is still known, beyond its fillets.
constexpr float band = 1.6F;
/// The deepest that the neck between two beads gets, as a share of their radius.
constexpr float deepestNeck = 0.6F;

inline float withinUnit(float value) {
    return glm::min(glm::max(value, 0.F), 1.F);
}

/// The lesser of two values, rounded off where they differ by less than `width`.
inline float smoothMin(float a, float b, float width) {
    const float overlap = glm::max(width - std::abs(a - b), 0.F);
    return glm::min(a, b) - overlap * overlap / (4 * width);
}

float rangeOf(float radius, const Fusion& fusion) {
    return radius * (1 + 1.25F * fusion.blend) + band;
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
    const auto radiusOf = [&](std::size_t i) {
        return std::max(samples[i].radius / m_grid.cell, Grid::leastRadius);
    };
    const float repeats =
        std::max(1.F, std::round(turn * radiusOf(samples.size() / 3) * m_grid.cell / stem.textureSize));
    const std::size_t first = m_joints.size();
    float v = 0;
    for (std::size_t i = 0; i + 1 < samples.size(); ++i) {
        const glm::vec3 axis = (samples[i + 1].position - samples[i].position) / m_grid.cell;
        m_joints.push_back(
            {.start = (samples[i].position - m_grid.origin) / m_grid.cell,
             .radius = radiusOf(i),
             .axis = axis,
             .swell = radiusOf(i + 1) - radiusOf(i),
             .perSquaredLength = 1 / std::max(glm::dot(axis, axis), 1e-8F),
             .range = rangeOf(std::max(radiusOf(i), radiusOf(i + 1)), m_fusion),
             .neck = m_fusion.beads *
                     std::min(glm::dot(axis, axis) / (6 * radiusOf(i) * radiusOf(i)), deepestNeck),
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
    std::vector<std::uint32_t> found(among.size());
    std::size_t count = 0;
    for (const std::uint32_t index : among) {
        const Joint& joint = m_joints[index];
        const glm::vec3 offset = joint.offsetOf(centre);
        found[count] = index;
        count += glm::dot(offset, offset) <= (joint.range + radius) * (joint.range + radius) ? 1 : 0;
    }
    found.resize(count);
    return found;
}

Side Field::sideOf(Joints joints, glm::vec3 centre, float radius) const {
    const bool meetsFloor = centre.y - radius < m_floor + 1;
    float nearest = farAway;
    float thickest = 0;
    float fillets = 0;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const Joint& joint = m_joints[joints[i]];
        const float distance = glm::length(joint.offsetOf(centre));
        const auto [thin, thick] = std::minmax({joint.radius, joint.radius + joint.swell});
        if (!meetsFloor && distance + radius + 0.5F < thin * (1 - joint.neck))
            return Side::Inside;
        if (i > 0 && m_joints[joints[i - 1]].stem != joint.stem)
            fillets += (m_fusion.blend * thickest + 0.01F) / 4;
        nearest = std::min(nearest, distance - thick);
        thickest = std::max(thickest, thick);
    }
    return nearest - fillets > radius || centre.y + radius < m_floor ? Side::Outside : Side::Unknown;
}

MERISTEM_VECTORISED Field::Reading Field::around(Joints joints, glm::vec3 centre, float half) const {
    Corners xs;
    Corners ys;
    Corners zs;
    for (std::size_t i = 0; i < 8; ++i) {
        xs[i] = centre.x + (i & 1 ? half : -half);
        ys[i] = centre.y + (i & 2 ? half : -half);
        zs[i] = centre.z + (i & 4 ? half : -half);
    }
    // Within one stem the nearest joint counts, so that nothing bulges. Whole stems are blended.
    Corners all;
    all.fill(farAway);
    Corners allRadius{};
    const float blend = m_fusion.blend;
    float least = farAway;
    std::uint32_t nearest = joints.empty() ? 0 : joints[0];
    for (auto next = joints.begin(); next != joints.end();) {
        Corners own;
        own.fill(farAway);
        Corners ownRadius{};
        for (const std::uint32_t stem = stemOf(*next); next != joints.end() && stemOf(*next) == stem;
             ++next) {
            const Joint joint = m_joints[*next];
            for (std::size_t i = 0; i < 8; ++i) {
                const float x = xs[i] - joint.start.x;
                const float y = ys[i] - joint.start.y;
                const float z = zs[i] - joint.start.z;
                const float t = withinUnit((x * joint.axis.x + y * joint.axis.y + z * joint.axis.z) *
                                           joint.perSquaredLength);
                const float dx = x - joint.axis.x * t;
                const float dy = y - joint.axis.y * t;
                const float dz = z - joint.axis.z * t;
                const float distance = std::sqrt(dx * dx + dy * dy + dz * dz);
                const float middle = 4 * t * (1 - t);
                const float radius = joint.radius + joint.swell * t;
                const float value =
                    distance - glm::max(radius * (1 - joint.neck * middle * middle), Grid::leastRadius);
                const float counted = distance < joint.range ? value : farAway;
                ownRadius[i] = counted < own[i] ? radius : ownRadius[i];
                own[i] = glm::min(own[i], counted);
            }
            nearest = own[0] < least ? *next : nearest;
            least = glm::min(least, own[0]);
        }
        for (std::size_t i = 0; i < 8; ++i) {
            // A stem that is out of range leaves every bit as it was.
            const float width = blend * glm::min(allRadius[i], ownRadius[i]) + 1e-3F;
            const float share = withinUnit(0.5F + (all[i] - own[i]) / (2 * width));
            allRadius[i] = allRadius[i] * (1 - share) + ownRadius[i] * share;
            all[i] = smoothMin(all[i], own[i], width);
        }
    }
    const float floor = m_floor;
    for (std::size_t i = 0; i < 8; ++i)
        all[i] = -smoothMin(-all[i], ys[i] - floor, 1);
    return {all, nearest};
}

glm::vec2 Field::uvBy(std::uint32_t joint, glm::vec3 point) const {
    const std::uint32_t stem = stemOf(joint);
    glm::vec3 offset = m_joints[joint].offsetOf(point);
    // Of two joints that are equally near, the lower one counts, wherever the walk began.
    for (const int step : {1, -1})
        for (std::uint32_t next = joint + step; next < m_joints.size() && stemOf(next) == stem;
             next += step) {
            const glm::vec3 other = m_joints[next].offsetOf(point);
            if (glm::dot(other, other) > glm::dot(offset, offset))
                break;
            offset = other;
            joint = next;
        }
    const Wrap& wrap = m_wraps[joint];
    const float t = m_joints[joint].shareAt(point);
    const glm::vec3 local = glm::conjugate(blendFrames(wrap.frames[0], wrap.frames[1], t)) * offset;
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
