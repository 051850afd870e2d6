#include "core/components/branch/side_sockets.h"

#include "core/base/vectorised.h"

#include <ranges>

namespace meristem {
namespace {

std::vector<float> quantilesOf(const CurveSampler& density) {
    constexpr int steps = 256;
    std::vector<float> mass{0};
    for (int i = 0; i < steps && !density.isLevel(); ++i)
        mass.push_back(mass.back() + std::max(density((static_cast<float>(i) + 0.5F) / steps), 0.F));
    std::vector<float> quantiles;
    for (int i = 0; i <= steps && mass.back() > 0; ++i) {
        // The first child stands where the density begins, not on a bare stretch before it.
        const float wanted = mass.back() * std::max(static_cast<float>(i) / steps, 1e-6F);
        const auto above = std::lower_bound(mass.begin() + 1, mass.end() - 1, wanted);
        quantiles.push_back(
            (static_cast<float>(above - mass.begin()) - (*above - wanted) / (*above - above[-1])) / steps);
    }
    return quantiles;
}

Curve crownCurve(Crown crown) {
    switch (crown) {
    case Crown::Conical:
        return Curve::line(1, 0.12);
    case Crown::Dome:
        return {{{0, 1, 0}, {0.6, 0.8}, {1, 0.3}}};
    case Crown::Round:
        return {{{0, 0.5}, {0.4, 1}, {0.8, 0.7}, {1, 0.3}}};
    case Crown::Flame:
        return {{{0, 0.45}, {0.25, 1}, {1, 0.15}}};
    case Crown::Vase:
        return Curve::line(0.3, 1);
    default:
        return Curve::level(1);
    }
}

/// Pairs and whorls count within their level, so that a fuller whorl renumbers no other.
std::uint64_t slotOf(std::uint32_t level, std::uint32_t member) {
    return std::uint64_t{level} << 8 | member;
}

/// The joints that a block of sockets lie on.
struct Joints {
    PerSocket<StemSample> below;
    PerSocket<StemSample> above;
    PerSocket<float> t;
    PerSocket<float> stride;
};

MERISTEM_VECTORISED void interpolate(const Joints& __restrict joints, std::size_t count,
                                     StemSample* __restrict places) {
    for (std::size_t i = 0; i < count; ++i)
        places[i] = between(joints.below[i], joints.above[i], joints.t[i], joints.stride[i]);
}

/// Two ranks on a level branch face up as it does. Other children face their parent's tip.
MERISTEM_VECTORISED void turnOutward(glm::quat* __restrict frames, std::size_t count, const float* azimuth,
                                     const float* angle, Arrangement arrangement) {
    if (arrangement == Arrangement::Distichous)
        for (std::size_t i = 0; i < count; ++i)
            frames[i] = swung(frames[i], azimuth[i], angle[i]);
    else
        for (std::size_t i = 0; i < count; ++i)
            frames[i] = pitched(rolled(frames[i], azimuth[i]), angle[i]);
}

} // namespace

struct SideSockets::Block {
    Joints joints;
    PerSocket<float> azimuth;
    std::size_t count = 0;
};

/// A level is one height on the shoot, with one child, a pair or a whorl.
struct SideSockets::Layout {
    std::uint64_t stemId;
    std::uint32_t children;
    std::uint32_t perLevel;
    std::uint32_t levels;
    float start;
    float end;
    float loss;
    float gaps;
    /// The children on this stem, before any are lost.
    std::uint32_t first;
    std::uint32_t last;

    [[nodiscard]] bool losesAny() const { return loss > 0 || gaps > 0; }
    [[nodiscard]] std::uint32_t levelOf(std::uint32_t index) const {
        return perLevel > 1 ? index / perLevel : index;
    }
};

SideSockets::SideSockets(const Branch& type, const Growth& growth, Buffer<Socket> shoots,
                         Buffer<Stretch> stretches, std::uint32_t firstStem)
    : m_type(type), m_settings(growth.settings), m_skeleton(growth.skeleton), m_shoots(std::move(shoots)),
      m_stretches(std::move(stretches)), m_firstStem(firstStem),
      m_quantiles(quantilesOf(m_settings[type.density])), m_crown(crownCurve(m_settings[type.crown])),
      m_lossRandom(m_settings.random("lost children")),
      m_scatterRandom(m_settings.random("scattered children")) {
    // Lost children cost time to find, so a flood of them counts against the budget too.
    const std::size_t mostTried = 8 * growth.budget.parts;
    std::size_t tried = 0;
    for (std::size_t run = 0;
         run < m_stretches.size() && size() <= growth.budget.parts && !growth.stop.stop_requested(); ++run) {
        const Layout layout = layOut(run);
        std::size_t count = layout.last - layout.first;
        if (layout.losesAny()) {
            if ((tried += count) > mostTried) {
                growth.budget.reached = Budget::Limit::Parts;
                return;
            }
            count = std::ranges::count_if(std::views::iota(layout.first, layout.last),
                                          [&](std::uint32_t index) { return survives(layout, index); });
        }
        addRun(count);
    }
}

SideSockets::Layout SideSockets::layOut(std::size_t run) const {
    const Stretch stretch = m_stretches[run];
    const Socket& shoot = m_shoots[stretch.shoot];
    const Arrangement arrangement = m_settings[m_type.arrangement];
    const auto children = static_cast<std::uint32_t>(m_settings[m_type.children].whole(shoot));
    const std::uint32_t perLevel = arrangement == Arrangement::Whorled ? m_settings[m_type.whorl].whole(shoot)
                                   : arrangement == Arrangement::Decussate ? 2
                                                                           : 1;
    const float start = m_settings[m_type.start](shoot);
    const float end = m_settings[m_type.end](shoot);
    Layout layout{m_skeleton.stems[m_firstStem + run].id,
                  children,
                  perLevel,
                  (children + perLevel - 1) / perLevel,
                  std::min(start, end),
                  std::max(start, end),
                  m_settings[m_type.loss](shoot),
                  m_settings[m_type.gaps](shoot),
                  0,
                  children};

    const auto childrenBelow = [&](float limit) {
        std::uint32_t low = 0;
        for (std::uint32_t high = layout.levels; low < high;) {
            const std::uint32_t middle = (low + high) / 2;
            if (glm::mix(layout.start, layout.end, shareAt(layout, middle)) < limit)
                low = middle + 1;
            else
                high = middle;
        }
        return std::min(low * perLevel, children);
    };
    if (stretch.from > 0)
        layout.first = childrenBelow(stretch.from);
    if (stretch.to < 1)
        layout.last = std::max(childrenBelow(stretch.to), layout.first);
    return layout;
}

/// From 0 at the start to 1 at the end.
inline float SideSockets::shareAt(const Layout& layout, std::uint32_t level) const {
    const float even =
        layout.levels > 1 ? static_cast<float>(level) / static_cast<float>(layout.levels - 1) : 0.5F;
    if (m_quantiles.empty())
        return even;
    const float place = even * static_cast<float>(m_quantiles.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), m_quantiles.size() - 2);
    return glm::mix(m_quantiles[below], m_quantiles[below + 1], place - static_cast<float>(below));
}

inline bool SideSockets::survives(const Layout& layout, std::uint32_t index) const {
    const std::uint32_t level = layout.levelOf(index);
    const std::uint64_t luck =
        hashPair(hashPair(layout.stemId, slotOf(level, index % layout.perLevel)), m_lossRandom.salt);
    // The edge of the loss is ragged, except where none or all are lost.
    const float edge = layout.loss * (1 + (1 - layout.loss) * 0.5F * signedFromHash(luck));
    return layout.loss < 1 && shareAt(layout, level) >= edge && unitFromHash(luck << 24) >= layout.gaps;
}

/// Fills in all that does not depend on where the stem runs.
void SideSockets::locateRun(std::size_t run, std::size_t first, std::span<Socket> sockets,
                            Block& block) const {
    const Layout layout = layOut(run);
    const Stretch stretch = m_stretches[run];
    const Socket& shoot = m_shoots[stretch.shoot];
    const auto stemIndex = static_cast<std::uint32_t>(m_firstStem + run);
    const Stem stem = m_skeleton.stems[stemIndex];
    const Arrangement arrangement = m_settings[m_type.arrangement];
    const double turnPerMember = 360.0 / layout.perLevel;
    const double turnPerLevel =
        arrangement == Arrangement::Spiral ? m_settings[m_type.divergence].precise(shoot) : turnPerMember / 2;
    const float scatter = m_settings[m_type.scatter](shoot) * (layout.end - layout.start) /
                          static_cast<float>(std::max(layout.levels, 2U) - 1);
    const float stride = stem.stride();
    const float perStretch = 1 / std::max(stretch.to - stretch.from, 1e-9F);

    std::uint32_t index = layout.first;
    const auto skipLost = [&] {
        while (layout.losesAny() && !survives(layout, index))
            ++index;
    };
    if (layout.losesAny())
        for (std::size_t i = 0; i < first; ++i, ++index)
            skipLost();
    else
        index += static_cast<std::uint32_t>(first);

    for (Socket& socket : sockets) {
        skipLost();
        const std::uint32_t level = layout.levelOf(index);
        const std::uint32_t member = index - level * layout.perLevel;
        const std::uint64_t id = hashPair(layout.stemId, slotOf(level, member));
        const float share = shareAt(layout, level);
        float place = glm::mix(layout.start, layout.end, share);
        if (scatter != 0)
            place += scatter * m_scatterRandom.signedUnit(id);
        const float along = glm::clamp((place - stretch.from) * perStretch, 0.F, 1.F);
        socket.scale = shoot.scale;
        socket.id = id;
        socket.parent = {stemIndex, along};
        socket.clearance = 1 - stem.section.flatness;
        socket.room = 0;
        socket.along = share;
        socket.age = 1 - share;
        socket.index = index++;
        socket.count = layout.children;
        socket.depth = shoot.depth + 1;
        socket.tint = shoot.tint;
        socket.cluster = 0;

        const auto [below, t] = stem.locate(along);
        const std::size_t i = block.count++;
        block.joints.below[i] = m_skeleton.samples[below];
        block.joints.above[i] = m_skeleton.samples[below + 1];
        block.joints.t[i] = t;
        block.joints.stride[i] = stride;
        // Children start at the side, so that two ranks on a level branch lie flat.
        block.azimuth[i] = withinOneTurn(90 + level * turnPerLevel + member * turnPerMember);
    }
}

void SideSockets::fill(std::size_t first, std::span<Socket> sockets) const {
    Block block;
    forEachRun(first, sockets, [&](std::size_t run, std::size_t firstInRun, std::span<Socket> part) {
        locateRun(run, firstInRun, part, block);
    });
    PerSocket<StemSample> places;
    interpolate(block.joints, block.count, places.data());
    PerSocket<glm::quat> frames;
    for (std::size_t i = 0; i < block.count; ++i) {
        frames[i] = places[i].frame;
        sockets[i].position = places[i].position;
        sockets[i].parentRadius = places[i].radius;
        sockets[i].clearance *= places[i].radius;
    }

    const PerSocket<float> turn = m_settings[m_type.childTurn](sockets);
    const PerSocket<float> angle = m_settings[m_type.childAngle](sockets);
    const PerSocket<float> size = m_settings[m_type.childSize](sockets);
    for (std::size_t i = 0; i < block.count; ++i)
        block.azimuth[i] += turn[i];
    turnOutward(frames.data(), block.count, block.azimuth.data(), angle.data(),
                m_settings[m_type.arrangement]);
    for (std::size_t i = 0; i < block.count; ++i) {
        sockets[i].frame = frames[i];
        sockets[i].scale = boundedScale(sockets[i].scale * size[i] * m_crown(sockets[i].along));
    }
}

} // namespace meristem
