#include "core/mesh/wood/relief.h"

#include "core/math/hash.h"

namespace meristem::wood {
namespace {

// How far each kind of relief stands out at full strength, as a share of the radius.
constexpr float gnarlHeight = 0.4F;
constexpr float ridgeHeight = 0.18F;
constexpr float knotHeight = 0.32F;

constexpr int ridges = 13;
constexpr int sidesForKnots = 20;
/// How far a knot spreads, in its sizes.
constexpr float knotReach = 1.5F;

/// Smooth noise from -1 to 1 around one ring. It comes round after `cells`.
class RingNoise {
public:
    RingNoise(std::uint64_t id, int cells, float along) : m_cells(cells) {
        const float row = std::floor(along);
        const auto rowKey = static_cast<std::uint64_t>(static_cast<std::int64_t>(row)) << 16;
        const float t = glm::smoothstep(0.F, 1.F, along - row);
        const Random random{id + static_cast<std::uint64_t>(cells)};
        for (int cell = 0; cell < cells; ++cell)
            m_values[cell] =
                glm::mix(random.signedUnit(rowKey + cell), random.signedUnit(rowKey + 0x10000 + cell), t);
        m_values[cells] = m_values[0];
    }

    float operator()(float around) const {
        const float place = glm::fract(around) * static_cast<float>(m_cells);
        const int cell = std::min(static_cast<int>(place), m_cells - 1);
        const float t = place - static_cast<float>(cell);
        return glm::mix(m_values[cell], m_values[cell + 1], t * t * (3 - 2 * t));
    }

private:
    int m_cells;
    std::array<float, 32> m_values;
};

/// 1 at 0, and 0 from 1 on.
float bump(float squared) {
    const float rest = std::max(1 - squared, 0.F);
    return rest * rest;
}

float aroundOf(std::size_t corner, std::span<const float> corners) {
    return static_cast<float>(corner) / static_cast<float>(corners.size());
}

int sidesForButtresses(const WoodSurface& surface) {
    return static_cast<int>(static_cast<float>(surface.buttresses) * (2 + 3.5F * surface.detail));
}

} // namespace

Buttress buttressOf(const Stem& stem, int index, int count) {
    const std::uint64_t luck = hashPair(stem.id, 0xB000 + static_cast<std::uint64_t>(index));
    return {(static_cast<float>(index) + 0.27F * signedFromHash(luck)) / static_cast<float>(count),
            1 + 0.3F * signedFromHash(luck << 24)};
}

bool leadsItsNode(const Skeleton& skeleton, const Stem& stem) {
    return stem.parent.stem == noStem || skeleton.stems[stem.parent.stem].node != stem.node;
}

int sidesFor(float radius, float tolerance) {
    return static_cast<int>(std::clamp(2.22F * std::sqrt(radius / tolerance) + 0.4F, 3.F, 128.F));
}

Relief::Relief(const Limbs& limbs, std::uint32_t limb)
    : m_limbs(limbs), m_surface(limbs.surface(limb)), m_first(limbs.stem(limb)) {
    if (!m_surface.hasRelief() || !leadsItsNode(limbs.skeleton(), m_first))
        return;
    if (m_surface.hasFoot())
        m_footHeight = m_surface.flareHeight * limbs.skeleton().samplesOf(m_first)[0].radius;
    float length = 0;
    for (std::uint32_t stem = limb; stem != noStem; stem = limbs.next(stem))
        length += limbs.stem(stem).length;
    for (int i = 0; i < m_surface.knots; ++i) {
        const Random random{hashPair(m_first.id, 0xC000 + static_cast<std::uint64_t>(i))};
        // They crowd on the old, thick wood.
        const float share = (static_cast<float>(i) + random.unit(1)) / static_cast<float>(m_surface.knots);
        m_knots.push_back({random.unit(2), length * (0.06F + share * (0.2F + 0.4F * share)),
                           0.3F + 0.22F * random.unit(3)});
    }
}

float Relief::footAt(float along, float height) const {
    const float rest = std::max(1 - along / height, 0.F);
    return along < 0 ? std::min(rest, 1.3F) : rest * rest * rest;
}

bool Relief::isRound(const Station& station) const {
    const WoodSurface& surface = m_limbs.surface(station.stem);
    const float roughness = surface.gnarl * gnarlHeight + surface.displacement * ridgeHeight;
    return m_limbs.section(station.stem).isLevel() && m_knots.empty() &&
           !(hasFoot() && m_surface.buttresses) &&
           roughness * station.radius <= m_limbs.tolerance(station.stem) / 2;
}

Relief::Grain Relief::grainAt(std::uint32_t stem, float along, float radius) const {
    const WoodSurface& surface = m_limbs.surface(stem);
    const float tolerance = m_limbs.tolerance(stem);
    Grain grain{sidesFor(radius, tolerance), std::numeric_limits<float>::infinity()};
    const int round = grain.sides;
    const auto need = [&](int sides, float aspect) {
        grain.sides = std::max(grain.sides, sides);
        grain.spacing = std::min(grain.spacing, aspect * fullTurn * radius / static_cast<float>(grain.sides));
    };
    if (surface.gnarl * gnarlHeight * radius > 4 * tolerance)
        need(round, 2.5F);
    if (surface.displacement * ridgeHeight * radius > 5 * tolerance)
        need(std::max(3 * ridges, round * 3 / 2), 3);
    if (along < 1.3F * m_footHeight && hasFoot()) {
        if (m_surface.buttressDepth * radius > 2 * tolerance && along < 0.8F * m_footHeight)
            grain.sides = std::max(grain.sides, sidesForButtresses(m_surface));
        grain.spacing = std::min(grain.spacing, m_footHeight / (3 + 3 * surface.detail));
    }
    if (knotHeight * radius > 6 * tolerance)
        for (const Knot& knot : m_knots) {
            const float ahead = std::abs(along - knot.along) - 1.3F * knotReach * knot.size * radius;
            if (ahead < 0)
                need(std::max(sidesForKnots, round * 5 / 4), 1);
            else
                grain.spacing = std::min(grain.spacing, ahead + radius / 3);
        }
    if (!m_limbs.section(stem).isLevel() && grain.sides >= 6) {
        const int ribs = m_limbs.stem(stem).section.ribs;
        grain.sides = 2 * ribs * ((grain.sides + 2 * ribs - 1) / (2 * ribs));
    }
    grain.sides = surface.adaptive ? std::min(grain.sides, mostSides) : m_limbs.stem(stem).section.sides;
    return grain;
}

int Relief::mostSidesOf(const Stem& stem, const WoodSurface& surface, bool ribbed, float radius,
                        float tolerance) {
    if (!surface.adaptive)
        return stem.section.sides;
    const int round = sidesFor(radius * (1 + 1.3F * surface.flare), tolerance);
    const int rough = std::max({round * 3 / 2, 3 * ridges, sidesForButtresses(surface)});
    return (surface.hasRelief() ? rough : round) + (ribbed ? 2 * stem.section.ribs : 0);
}

void Relief::shape(const Station& station, std::span<float> corners) const {
    std::ranges::fill(corners, 1.F);
    if (hasFoot() && station.along < 1.7F * m_footHeight)
        addButtresses(station, corners);
    addNoise(station, corners);
    addKnots(station, corners);
    const CurveSampler& section = m_limbs.section(station.stem);
    const std::size_t ribs = m_limbs.stem(station.stem).section.ribs;
    // Too few sides would pick ribs and grooves at random.
    const bool showsRibs = corners.size() >= 2 * ribs;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = std::max(corners[i], 0.3F);
        if (!section.isLevel())
            corners[i] *= section(showsRibs ? aroundOf(i * ribs % corners.size(), corners) : 0.25F);
    }
}

void Relief::addButtresses(const Station& station, std::span<float> corners) const {
    const auto count = static_cast<float>(std::max(m_surface.buttresses, 3));
    for (int k = 0; k < m_surface.buttresses; ++k) {
        const auto [around, size] = buttressOf(m_first, k, m_surface.buttresses);
        const float height =
            m_surface.buttressDepth * size * footAt(station.along, 1.3F * size * m_footHeight);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const float apart = turnsApart(aroundOf(i, corners), around) * count / 0.48F;
            corners[i] += height * (bump(apart * apart) - 0.25F / count);
        }
    }
}

void Relief::addNoise(const Station& station, std::span<float> corners) const {
    const WoodSurface& surface = m_limbs.surface(station.stem);
    // What the ring has too few corners for fades out, and does not turn into jitter.
    const auto shown = [&](int cells) {
        return glm::clamp(static_cast<float>(corners.size()) / static_cast<float>(cells) - 1.3F, 0.F, 1.F);
    };
    const auto add = [&](int cells, float perRadius, float wind, float height, bool ridged) {
        if (height * shown(cells) == 0)
            return;
        const RingNoise noise(m_first.id, cells, station.reach * perRadius);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const float value = noise(aroundOf(i, corners) + wind * station.reach);
            corners[i] +=
                height * shown(cells) * (ridged ? 2 * std::sqrt(value * value + 0.02F) - 0.9F : value);
        }
    };
    add(3, 0.5F, 0.02F, 0.6F * gnarlHeight * surface.gnarl, false);
    add(7, 0.45F, 0.035F, 0.5F * gnarlHeight * surface.gnarl, false);
    add(15, 1.6F, -0.01F, 0.15F * gnarlHeight * surface.gnarl, false);
    add(ridges, 0.5F, 0.006F, 0.7F * ridgeHeight * surface.displacement, true);
    add(29, 1.5F, -0.004F, 0.3F * ridgeHeight * surface.displacement, false);
}

void Relief::addKnots(const Station& station, std::span<float> corners) const {
    for (const Knot& knot : m_knots) {
        const float up = (station.along - knot.along) / (1.3F * knotReach * knot.size * station.radius);
        for (std::size_t i = 0; i < corners.size() && std::abs(up) < 1; ++i) {
            const float aside =
                turnsApart(aroundOf(i, corners), knot.around) * fullTurn / (knotReach * knot.size);
            const float squared = up * up + aside * aside;
            // A lip of callus around the hollow where a branch once was.
            corners[i] += knotHeight * knot.size / 0.4F * (bump(squared) - 0.75F * bump(5 * squared));
        }
    }
}

} // namespace meristem::wood
