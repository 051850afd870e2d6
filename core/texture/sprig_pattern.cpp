#include "core/math/rotation.h"
#include "core/texture/painters.h"

namespace meristem {
namespace {

// A card runs from -0.5 to 0.5 across, and from 0 to 1 upward.

const glm::vec3 twigTone(1.2, 0.72, 1.0);

glm::vec2 towards(float degreesFromUp) {
    const SinCos direction = sinCos(degreesFromUp);
    return {direction.sin, direction.cos};
}

/// Where and how one picture is laid on a card.
struct Stamp {
    glm::vec2 base;
    glm::vec2 tip;
    float width;
    glm::vec3 tone;
    glm::vec2 tilt{0};
    /// The share of the width that is left at the tip.
    float taper = 1;
};

void lay(PatternMaps& card, const PatternMaps& picture, const Stamp& stamp) {
    const auto size = static_cast<float>(card.tone.width);
    const float length = glm::distance(stamp.base, stamp.tip);
    const glm::vec2 up = (stamp.tip - stamp.base) / length;
    const glm::vec2 right(up.y, -up.x);
    const auto pixelOf = [&](glm::vec2 place) {
        return glm::ivec2(size * glm::vec2(place.x + 0.5F, 1 - place.y));
    };
    const glm::vec2 reach = glm::abs(right) * stamp.width / 2.F + 2 / size;
    const glm::ivec2 first = pixelOf(glm::min(stamp.base, stamp.tip) - reach);
    const glm::ivec2 last = pixelOf(glm::max(stamp.base, stamp.tip) + reach);
    const glm::ivec2 low = glm::max(glm::min(first, last), 0);
    const glm::ivec2 high = glm::min(glm::max(first, last), sizeOf(card.tone));
    forEachPixel(glm::max(high - low, 0), [&](glm::ivec2 within, std::size_t) {
        const glm::vec2 share = shareOf(low + within, sizeOf(card.tone));
        const glm::vec2 offset = glm::vec2(share.x - 0.5F, 1 - share.y) - stamp.base;
        const float along = glm::dot(offset, up) / length;
        const float across = glm::dot(offset, right);
        const float width = stamp.width * glm::mix(1.F, stamp.taper, along);
        const float inside = std::min((width / 2 - std::abs(across)) * size + 0.5F, 1.F);
        if (along < 0 || along > 1 || inside <= 0)
            return;
        const glm::vec2 place(0.5F + across / width, 1 - along);
        const glm::vec4 tone = levelsAt(picture.tone, place);
        const float cover = inside * tone.a / 255;
        if (cover <= 0)
            return;
        const std::size_t index =
            static_cast<std::size_t>(low.y + within.y) * card.tone.width + low.x + within.x;
        const float alpha = glm::mix(static_cast<float>(card.tone.pixels[index].a), 255.F, cover);
        const auto coverWith = [&](Texture& map, glm::vec4 levels) {
            glm::u8vec4& pixel = map.pixels[index];
            pixel = toPixel({glm::mix(glm::vec3(pixel), glm::vec3(levels), cover * 255 / alpha), pixel.a});
        };
        const glm::vec3 normal = normalFromLevels(levelsAt(picture.normals, place));
        coverWith(card.tone, tone * glm::vec4(stamp.tone, 1));
        coverWith(card.stains, levelsAt(picture.stains, place));
        coverWith(card.finish, levelsAt(picture.finish, place));
        coverWith(card.normals, normalToPixel({normal.x * right + normal.y * up + stamp.tilt, normal.z}));
        card.tone.pixels[index].a = toPixel(glm::vec4(alpha)).a;
    });
}

/// A round stick, for twigs and needles.
PatternMaps stick(float translucency) {
    return paint({.size = {8, 1}}, [&](glm::ivec2, glm::vec2 uv) {
        return Texel{.height = 0.5F * uv.x * (1 - uv.x), .translucency = translucency};
    });
}

constexpr float stickTaper = 0.35F;

void layTwig(PatternMaps& card, glm::vec2 from, glm::vec2 to, float width) {
    lay(card, stick(0), {from, to, width, twigTone, {}, stickTaper});
}

void layNeedledShoot(PatternMaps& card, Dice& dice, glm::vec2 base, float angle, float length) {
    const glm::vec2 tip = base + towards(angle) * length;
    layTwig(card, base, tip, 0.02F);
    const PatternMaps needle = stick(1);
    const int needles = static_cast<int>(260 * length);
    for (int i = 0; i < needles; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(needles);
        const glm::vec2 from = glm::mix(base, tip, 0.15F + 0.85F * share);
        const float side = dice.roll();
        const glm::vec2 direction =
            towards(angle + std::copysign(std::sqrt(std::abs(side)), side) * (58 - 22 * share));
        const float light = 0.78F + 0.4F * share + 0.18F * dice.roll();
        lay(card, needle,
            {from, from + direction * (0.135F + 0.025F * dice.roll()), 0.013F,
             light * glm::vec3(1 + 0.1F * share, 1, 1), 0.55F * (direction - glm::vec2(0, 0.7F)),
             stickTaper});
    }
}

} // namespace

PatternMaps paintSprig(const LeafRecipe& leaf, const PatternRecipe& recipe) {
    LeafRecipe single = leaf;
    single.leaves = 1;
    PatternRecipe small = recipe;
    small.subject = single;
    const float proportion = proportionOf(small);
    // Broad leaves are shorter, so that they stay on the card.
    const float room = 0.47F / std::max(1.F, std::hypot(0.85F, 0.6F * proportion));
    const float length = std::min(room, 1.3F / std::sqrt(static_cast<float>(leaf.leaves)));
    small.size = static_cast<int>(1.3F * length * static_cast<float>(recipe.size));
    std::vector<PatternMaps> pictures;
    for (; std::ssize(pictures) < std::min(leaf.leaves, 3); small.seed += 100)
        pictures.push_back(paintLeaf(single, small));

    Dice dice(recipe.seed);
    PatternMaps card = blankCard(glm::ivec2(recipe.size), 0);
    const float top = 0.98F - length;
    layTwig(card, {0, 0}, {0, top}, 0.018F);
    for (int i = 0; i < leaf.leaves; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(leaf.leaves - 1);
        const glm::vec2 direction =
            towards((i % 2 == 0 ? 1.F : -1.F) * (80 * std::sqrt(1 - share) + 5 * dice.roll()));
        const glm::vec2 node(0, glm::mix(std::max(0.12F, 0.4F * length * proportion), top, share));
        // Small leaves stand on side twigs, so that the sprig still fills the card.
        const glm::vec2 base =
            node + direction * ((room - length) * (i / 2 % 2 == 0 ? 1 - share : 0) + 0.001F);
        layTwig(card, node, base, 0.01F);
        const float light = 1 + 0.17F * dice.roll();
        lay(card, pictures[i % pictures.size()],
            {base, base + direction * length * (0.94F + 0.06F * dice.roll()), length * proportion,
             light * glm::vec3(1 + 0.1F * dice.roll(), 1, 1), 0.4F * glm::vec2{dice.roll(), dice.roll()}});
    }
    return card;
}

PatternMaps paintNeedles(const PatternRecipe& recipe) {
    Dice dice(recipe.seed);
    PatternMaps card = blankCard(glm::ivec2(recipe.size), 0);
    for (const float side : {-1.F, 1.F}) {
        layNeedledShoot(card, dice, {0, 0.1}, 47 * side, 0.43F);
        layNeedledShoot(card, dice, {0, 0.38}, 33 * side, 0.41F);
    }
    layNeedledShoot(card, dice, {0, 0}, 0, 0.83F);
    return card;
}

} // namespace meristem
