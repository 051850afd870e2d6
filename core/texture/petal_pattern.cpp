#include "core/texture/leaf_figure.h"
#include "core/texture/painters.h"

namespace meristem {
namespace {

enum Stain { Streaks, Spots };

} // namespace

PatternMaps paintPetal(const PetalRecipe& petal, const PatternRecipe& recipe) {
    const LeafFigure figure = drawPetal(petal, recipe.seed);
    const glm::ivec2 size(recipe.size);
    const Field blade = figure.blade(size);
    const Field inward = figure.inward(blade);
    Dice dice(recipe.seed + 1);
    const TilingNoise clouds({5, 4}, dice, 3);
    const TilingNoise pleats({22, 1}, dice, 2, 0.5F);
    const TilingNoise veins({34, 2}, dice);
    const TilingNoise veinlets({90, 4}, dice);
    const TilingNoise flames({46, 2}, dice, 3, 0.7F);
    const TilingNoise grain({300, 170}, dice);
    const TilingCells spots(
        glm::vec2(figure.proportion(), 0.75F) * glm::mix(64.F, 10.F, std::sqrt(petal.spotSize)), dice);

    return paint({.size = size, .extent = figure.extent, .relief = recipe.relief}, [&](glm::ivec2 pixel,
                                                                                       glm::vec2 uv) {
        const float cloud = clouds(uv), fine = grain(uv);
        // Veins fan out from the claw. On a modelled petal the mesh does most of that.
        const float fan = petal.cutOut ? 0.22F + 0.9F * uv.y * (1.5F - 0.5F * uv.y) : 0.8F + 0.2F * uv.y;
        const float across = (uv.x - 0.5F + 0.004F * cloud) / fan;
        const glm::vec2 along(0.5F * across, 0.8F * uv.y);
        const float pleat = pleats(along);
        const float vein = ramp(0.2F, 0, std::abs(veins(along))) * (1 - 0.5F * uv.y) +
                           0.5F * ramp(0.35F, 0, std::abs(veinlets(along))) * ramp(0.1F, 0.6F, uv.y);
        const float spent = (uv.y + 0.7F * across * across) / std::max(petal.reach, 0.01F);

        Texel texel{.alpha = blade[pixel], .inward = inward[pixel]};
        if (petal.streaks > 0)
            texel.stains[Streaks] = ramp(-0.25F, 0.75F,
                                         0.7F * flames(along) + 0.6F * vein + 1.5F * petal.streaks - 0.55F -
                                             0.8F * spent * spent) *
                                    ramp(0, 0.15F, petal.streaks);
        if (petal.spots > 0) {
            const auto spot = spots(uv + 0.0012F * fine + 0.006F * cloud);
            const float radius =
                0.34F * ramp(0, 0.9F, 2 * petal.spots - 1 - spot.luck) * ramp(1.15F, 0.5F, spent);
            texel.stains[Spots] =
                ramp(0.03F, -0.04F, glm::length(spot.offset) - radius) * ramp(0.02F, 0.08F, radius);
        }
        // Pigment pools in the veins and thins towards the rim, so the darks are richer and not greyer.
        const float pigment =
            0.055F * vein + 0.025F * pleat + 0.018F * cloud + 0.014F * fine + 0.08F * (0.35F - uv.y);
        texel.tone = 1.F - pigment * glm::vec3(0.7F, 1.25F, 1.1F);
        texel.height = 0.003F * pleat * fan * fan + 0.003F * cloud - 0.00035F * vein + 0.00008F * fine;
        texel.roughness = 1 + 0.06F * fine + 0.08F * vein;
        texel.translucency = (0.7F + 0.3F * uv.y) * (1 - 0.3F * vein) * (1 - 0.5F * texel.stains[Spots]);
        return texel;
    });
}

} // namespace meristem
