#include "core/texture/patterns.h"

#include "core/base/overloaded.h"
#include "core/texture/leaf_figure.h"
#include "core/texture/painters.h"

namespace meristem {
namespace {

glm::vec3 toVector(std::array<int, 3> srgb) {
    return {srgb[0], srgb[1], srgb[2]};
}

/// `inward` is the distance from the blush's border.
glm::vec3 blushed(glm::vec3 colour, const Blush& blush, float inward) {
    const auto reach = static_cast<float>(blush.reach);
    return inward < reach ? glm::mix(toVector(blush.srgb), colour, ramp(0.15F * reach, reach, inward))
                          : colour;
}

Texture greyOf(const Texture& texture, int channel, float factor) {
    Texture grey = texture;
    for (glm::u8vec4& pixel : grey.pixels)
        pixel = toPixel({glm::vec3(static_cast<float>(pixel[channel]) * factor), 255});
    return grey;
}

} // namespace

PatternMaps makePattern(const PatternRecipe& recipe) {
    return std::visit(Overloaded{[](std::monostate) {
                                     return blankCard({128, 128}, 1);
                                 },
                                 [&](const BarkRecipe& bark) { return paintBark(bark, recipe); },
                                 [&](const LeafRecipe& leaf) {
                                     return leaf.cutOut && leaf.leaves > 1 ? paintSprig(leaf, recipe)
                                                                           : paintLeaf(leaf, recipe);
                                 },
                                 [&](const PetalRecipe& petal) { return paintPetal(petal, recipe); },
                                 [&](NeedlesRecipe) { return paintNeedles(recipe); }},
                      recipe.subject);
}

float proportionOf(const PatternRecipe& recipe) {
    if (const auto* leaf = std::get_if<LeafRecipe>(&recipe.subject); leaf && leaf->leaves == 1)
        return drawLeaf(*leaf, recipe.seed).proportion();
    if (const auto* petal = std::get_if<PetalRecipe>(&recipe.subject))
        return drawPetal(*petal, recipe.seed).proportion();
    return 1;
}

Texture colourPattern(const PatternMaps& maps, const Colouring& colouring) {
    std::array<float, 256> factors{};
    for (std::size_t level = 0; level < factors.size(); ++level)
        factors[level] = glm::mix(1.F, static_cast<float>(level) / neutralTone,
                                  2 * static_cast<float>(colouring.contrast));
    Texture coloured = maps.tone;
    forEachPixel(sizeOf(coloured), [&](glm::ivec2 at, std::size_t index) {
        const float down = (static_cast<float>(at.y) + 0.5F) / static_cast<float>(coloured.height);
        const glm::vec4 stains = glm::vec4(maps.stains.pixels[index]) * (1.F / 255);
        glm::vec3 colour = blushed(toVector(colouring.srgb), colouring.base, 1 - down);
        colour = blushed(blushed(colour, colouring.edge, stains.a), colouring.tip, down);
        for (int i = 0; i < 3; ++i)
            colour = glm::mix(colour, toVector(colouring.stains[i].srgb),
                              stains[i] * static_cast<float>(colouring.stains[i].reach));
        glm::u8vec4& pixel = coloured.pixels[index];
        pixel = toPixel({colour * glm::vec3(factors[pixel.r], factors[pixel.g], factors[pixel.b]), pixel.a});
    });
    return coloured;
}

Texture roughnessOf(const PatternMaps& maps, float roughness) {
    return greyOf(maps.finish, 0, roughness * 255 / neutralTone);
}

Texture translucencyOf(const PatternMaps& maps) {
    return greyOf(maps.finish, 1, 1);
}

} // namespace meristem
