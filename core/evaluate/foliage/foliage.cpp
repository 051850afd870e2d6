#include "core/evaluate/foliage/foliage.h"

#include "core/evaluate/foliage/avoidance.h"
#include "core/evaluate/foliage/canopy.h"

namespace meristem {
namespace {

template <typename Work>
void forEachOrgan(const Foliage& foliage, const Growth& growth, const Work& work) {
    forEachBlock(foliage.organs.size(), 2048, growth.stop, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i)
            work(i, foliage.organs[i]);
    });
}

void resize(Organ& organ, float& size, float factor) {
    organ.placement.scale *= factor;
    size *= factor;
}

void varySizes(float amount, const Foliage& foliage, std::span<float> sizes, const Growth& growth) {
    const Random random = growth.settings.random("size_variation");
    forEachOrgan(foliage, growth, [&](std::size_t i, Organ& organ) {
        resize(organ, sizes[i], 1 + 0.7F * amount * random.signedUnit(organ.id));
    });
}

void letHang(float share, const Foliage& foliage, const Growth& growth) {
    forEachOrgan(foliage, growth, [&](std::size_t, Organ& organ) {
        glm::quat& frame = organ.placement.rotation;
        // One that stands straight up has no side to fall to.
        if (headingOf(frame).y > 0.9999F)
            frame = pitched(frame, 2 * share);
        frame = turnedTowards(frame, headingOf(frame), {0, -1, 0}, share);
    });
}

void answerToCrown(const FoliageHabit& habit, const Foliage& foliage, std::span<float> sizes,
                   const Growth& growth) {
    const Canopy canopy(growth.skeleton, foliage.organs, growth.environment.towardsLight);
    const Random random = growth.settings.random("shade_thinning");
    forEachOrgan(foliage, growth, [&](std::size_t i, Organ& organ) {
        Placement& at = organ.placement;
        const auto [openSide, light] = canopy.at(at.position);
        if (random.unit(organ.id) < habit.shadeThinning * (1 - glm::smoothstep(0.12F, 0.42F, light)))
            resize(organ, sizes[i], 0);
        else if (habit.faceOutward > 0)
            at.rotation = turnedTowards(at.rotation, faceOf(at.rotation), openSide, habit.faceOutward);
    });
}

/// Random values from 0 to 1 that neighbours have partly in common, so that a crown changes in patches.
class Patches {
public:
    Patches(const Growth& growth, std::string_view purpose)
        : m_stems(growth.skeleton.stems), m_random(growth.settings.random(purpose)) {}

    [[nodiscard]] float own(const Organ& organ) const { return m_random.unit(organ.id); }

    [[nodiscard]] float withNeighbours(const Organ& organ) const {
        const Stem* twig = stemOf(organ.parent);
        const Stem* bough = twig ? stemOf(twig->parent) : nullptr;
        if (!bough)
            return own(organ);
        // Stretched, since a sum of three seldom comes near its ends.
        const float sum =
            0.5F * own(organ) + 0.4F * m_random.unit(twig->id) + 0.5F * m_random.unit(bough->id);
        return std::clamp(sum - 0.2F, 0.F, 1.F);
    }

    /// The same for all that hang from one place on a stem, such as the petals of a flower.
    [[nodiscard]] float ofPlace(const Organ& organ) const {
        const Stem* twig = stemOf(organ.parent);
        return m_random.unit(hashPair(twig ? twig->id : 0, std::bit_cast<std::uint32_t>(organ.parent.along)));
    }

private:
    /// Null on the ground, and straight below a shaper.
    [[nodiscard]] const Stem* stemOf(Attachment attachment) const {
        return attachment.stem < m_stems.size() ? &m_stems[attachment.stem] : nullptr;
    }

    std::span<const Stem> m_stems;
    Random m_random;
};

/// Darker, as it is, or lighter and warmer. Each step costs a material.
Tint variedTint(float amount, float chance) {
    if (chance < 0.35F)
        return {{6, 20, 18}, static_cast<std::uint8_t>(110 * amount)};
    return chance < 0.68F ? Tint{} : Tint{{214, 214, 96}, static_cast<std::uint8_t>(80 * amount)};
}

void colourAndAge(const FoliageHabit& habit, const Foliage& foliage, std::span<float> sizes,
                  const Growth& growth) {
    const Patches shades(growth, "colour_variation");
    const Patches growing(growth, "growing");
    const Patches falling(growth, "falling");
    const Patches finishing(growth, "finishing");
    const auto latenessOf = [&](const Organ& organ) -> Lateness {
        if (habit.year.kind != Seasonal::Leaf)
            return {growing.ofPlace(organ), falling.own(organ)};
        // Those that turn first tend to fall first.
        const float late = growing.withNeighbours(organ);
        return {late, glm::mix(late, falling.own(organ), 0.6F), finishing.own(organ)};
    };
    forEachOrgan(foliage, growth, [&](std::size_t i, Organ& organ) {
        Phase phase;
        if (habit.year.kind != Seasonal::Always)
            phase = phaseOf(habit.year, growth.environment.season, latenessOf(organ));
        // The season's tint takes the variation's place, or their steps would multiply.
        if (phase.tint.amount == 0 && habit.colourVariation > 0)
            phase.tint = variedTint(habit.colourVariation, shades.withNeighbours(organ));
        resize(organ, sizes[i], phase.size);
        Tint& tint = foliage.tints[i];
        tint = tint.amount == 0 ? phase.tint : tint.under(phase.tint.colour, phase.tint.share());
    });
}

} // namespace

Buffer<float> applyHabit(const FoliageHabit& habit, const Foliage& foliage, const Growth& growth) {
    const bool feelsCrown = habit.faceOutward > 0 || habit.shadeThinning > 0;
    const bool isColoured = habit.colourVariation > 0 || habit.year.kind != Seasonal::Always;
    if (foliage.organs.empty() ||
        !(feelsCrown || isColoured || habit.hang > 0 || habit.avoidance > 0 || habit.sizeVariation > 0))
        return {};
    Buffer<float> sizes(foliage.organs.size(), 1.F);
    if (habit.sizeVariation > 0)
        varySizes(habit.sizeVariation, foliage, sizes, growth);
    if (feelsCrown)
        answerToCrown(habit, foliage, sizes, growth);
    if (habit.hang > 0)
        letHang(habit.hang, foliage, growth);
    if (habit.avoidance > 0)
        avoidNeighbours(foliage.organs, bodyOf(foliage.shape), habit.avoidance, growth.stop);
    // Last, so that no leaf turns as its neighbours come and go.
    if (isColoured)
        colourAndAge(habit, foliage, sizes, growth);
    return sizes;
}

} // namespace meristem
