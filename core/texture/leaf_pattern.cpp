#include "core/texture/leaf_figure.h"
#include "core/texture/painters.h"

namespace meristem {
namespace {

enum Stain { Veins, Blemish };

const glm::vec3 veinTone(1.5F, 1.32F, 1.42F);
/// What a blade gains where it has less chlorophyll.
const glm::vec3 yellowing(1.5F, 0.9F, 0.25F);

/// The same for every seed, so that variants share a texture evenly.
glm::ivec2 pixelsFor(const LeafRecipe& leaf, int height) {
    const float proportion = drawLeaf(leaf, 0).proportion();
    return {height / (proportion > 0.62F ? 1 : proportion > 0.26F ? 2 : 4), height};
}

} // namespace

PatternMaps paintLeaf(const LeafRecipe& leaf, const PatternRecipe& recipe) {
    const LeafFigure figure = drawLeaf(leaf, recipe.seed);
    const glm::ivec2 size = pixelsFor(leaf, recipe.size);
    const bool parallel = leaf.hasParallelVeins();
    // A narrow leaf's swellings are as much smaller as its veins are closer.
    const float scale = std::min(figure.extent.x / 0.5F, 1.F) * (parallel ? 0.5F : 1);

    const Field blade = figure.blade(size);
    const Field inward = figure.inward(blade);
    const Field rim = figure.softened(blade, 0.003F * scale);
    const Field stalk = figure.lines(figure.stalk, size);
    const Field roundStalk = figure.softened(stalk, 0.004F);
    const Field main = figure.lines(figure.mainVeins, size);
    const Field minor = figure.lines(figure.minorVeins, size);
    const Field nearMain = figure.softened(main, 0.005F * scale);
    const Field aroundMain = figure.softened(main, 0.022F * scale);
    const Field nearMinor = figure.softened(minor, 0.007F * scale);

    Dice dice(recipe.seed + 1);
    const TilingNoise clouds({6, 6}, dice, 4, 0.62F);
    const TilingNoise grain({330, parallel ? 40 : 330}, dice);
    const TilingNoise wander({60, 60}, dice);
    const TilingCells net({56, 56}, dice);
    const TilingCells areoles({150, 150}, dice);
    const TilingCells spots({15, 15}, dice);
    const float age = recipe.seed == 0 ? 0 : 0.16F * dice.roll();
    const float texelSize = figure.extent.y / static_cast<float>(size.y);

    return paint(
        {.size = size,
         .extent = figure.extent,
         .relief = recipe.relief,
         .hollowShade = 26,
         .hollowReach = 0.012F},
        [&](glm::ivec2 pixel, glm::vec2 uv) {
            Texel texel{.alpha = std::max(blade[pixel], stalk[pixel]), .inward = inward[pixel]};
            if (rim[pixel] < 0.001F && texel.alpha == 0)
                return texel;
            const glm::vec2 place = figure.placeAt(uv) / 2.F * glm::vec2(parallel ? 2 : 1, 1);
            const float cloud = clouds(place), fine = grain(place), bend = wander(place);
            float netted = 0;
            float swelling = 0;
            float patch = 0;
            if (!parallel) {
                const glm::vec2 bent = place + 0.0022F * glm::vec2(bend, cloud - bend);
                const auto mesh = net(bent);
                const auto areole = areoles(bent);
                const float line = std::max(0.0006F, texelSize / 2);
                netted = (0.6F * ramp(line, 0, mesh.inset) * (1 + 0.6F * bend) +
                          0.34F * ramp(line, 0, areole.inset)) *
                         0.0007F / line;
                swelling =
                    0.0006F * ramp(-0.001F, 0.006F, mesh.inset) + 0.00012F * ramp(0, 0.002F, areole.inset);
                patch = 0.5F * mesh.luck + 0.6F * areole.luck;
            }
            const float bare =
                stalk[pixel] > 0 ? std::max(1 - blade[pixel], stalk[pixel] * ramp(0.015F, 0, place.y)) : 0;
            const float vein = std::max({(parallel ? 0.55F : 0.9F) * main[pixel],
                                         (parallel ? 0.3F : 0.6F) * minor[pixel], 0.5F * netted, bare});
            const float margin = 2 * (1 - rim[pixel]) * blade[pixel];

            float decay = 0;
            if (leaf.blemishes > 0) {
                const auto spot = spots(place + 0.004F * bend + 0.0015F * fine);
                const float radius = 0.2F * (spot.luck - 1) + 0.28F * leaf.blemishes;
                decay =
                    std::max(radius > 0 ? 2 - glm::length(spot.offset) / (radius + 0.02F) : 0,
                             leaf.cutOut
                                 ? (1.4F * leaf.blemishes + 1.3F * cloud + 0.2F * bend - 14 * texel.inward) *
                                       ramp(0, 0.3F, leaf.blemishes)
                                 : 0) *
                    (1 - bare);
            }

            texel.tone = glm::vec3(0.9F, 0.935F, 0.935F) + 0.05F * fine + 0.03F * patch + 0.025F * cloud +
                         yellowing * (leaf.mottling * (age + 0.17F * cloud + 0.05F * bend + 0.03F * patch) +
                                      (parallel ? 0.1F : 0.55F) * aroundMain[pixel] + 0.1F * nearMain[pixel] +
                                      0.2F * margin + 0.26F * ramp(0, 1.1F, decay));
            texel.tone = glm::mix(
                texel.tone, veinTone * (1 + 0.04F * fine + 0.3F * bare * (roundStalk[pixel] - 1)), vein);
            texel.stains[Veins] = vein;
            texel.stains[Blemish] = ramp(0.9F, 1.25F, decay);
            texel.tone =
                glm::mix(texel.tone, glm::vec3(0.75F + 0.3F * ramp(1.2F, 1.8F, decay) + 0.12F * fine),
                         texel.stains[Blemish]);
            // Seen from above, veins lie in valleys, and the blade swells between them.
            texel.height = scale * (0.0016F * nearMain[pixel] * main[pixel] - 0.0042F * nearMain[pixel] -
                                    0.04F * aroundMain[pixel] - 0.009F * nearMinor[pixel]) +
                           swelling + 0.002F * cloud * scale + 0.00005F * fine +
                           0.004F * roundStalk[pixel] * (1 - blade[pixel]);
            texel.roughness =
                0.96F + 0.2F * vein + 0.07F * cloud + 0.05F * fine + 0.5F * texel.stains[Blemish];
            texel.translucency = (0.93F + 0.05F * cloud + 0.04F * patch) *
                                 (1 - 0.9F * ramp(-0.1F, 0.75F, vein)) * (1 - 0.6F * nearMain[pixel]) *
                                 (1 - 0.7F * texel.stains[Blemish]);
            return texel;
        });
}

} // namespace meristem
