#include "core/texture/tiling_surface.h"

namespace meristem {
namespace {

using namespace tiling;

/// Rounds down to steps with steep sides, as layers flake off.
float terraced(float level) {
    const float step = std::floor(level);
    return step + ramp(0.72F, 1, level - step);
}

Surface furrowed(float density, float weathering, int size, Dice& dice) {
    const PixelNoise sway(size, density * glm::vec2(8, 6), dice, 2, 0.6F);
    const PixelNoise rag(size, density * glm::vec2(34, 30), dice, 3, 0.6F);
    const TilingCells ridges(density * glm::vec2(14, 3), dice);
    const TilingCells chips(density * glm::vec2(46, 15), dice);
    const TilingCells blocks(density * glm::vec2(4, 21), dice);
    const PixelNoise flakes(size, density * glm::vec2(50, 17), dice, 3, 0.6F);
    const PixelNoise grain(size, {150, 120}, dice, 2, 0.9F);
    const PixelNoise patches(size, {9, 6}, dice, 2, 0.7F);
    // Without it, ridges end in rows.
    const PixelNoise stagger(size, density * glm::vec2(6, 1), dice);
    return [=](glm::vec2 uv) {
        const float ragged = rag(uv), swayed = sway(uv), flake = flakes(uv), fine = grain(uv),
                    patch = patches(uv);
        const glm::vec2 place = uv + glm::vec2(0.013F * swayed + 0.003F * ragged,
                                               0.008F * flake + 0.03F * patch + 0.2F * stagger(uv)) /
                                         density;
        const auto ridge = ridges(place);
        const auto chip = chips(uv + glm::vec2(0.008F * swayed + 0.003F * ragged, 0.008F * flake) / density);
        const auto block = blocks(
            uv + glm::vec2(0, ridge.luck + (0.003F * ragged + 0.003F * flake + 0.012F * swayed) / density));
        // Blocks and chips stand out of the furrows' walls by different amounts, which makes those craggy.
        const float inset =
            ridge.inset * density * (1 + 0.3F * patch + 0.22F * block.luck + 0.2F * chip.luck);
        const float wall = std::min(inset / 0.027F, 1.F);
        const float crest = wall * (2 - wall) * 0.6F + 0.4F * ramp(0, 1, wall);
        const float crack =
            std::max(ramp(0.0034F, -0.001F, chip.inset * density) * ramp(-0.7F, 0.9F, swayed + 0.6F * flake),
                     ramp(0.004F, -0.001F, block.inset * density) *
                         ramp(0.7F, -0.3F, 0.6F * (ragged - patch) + 1.25F - 2.2F * weathering));
        const float layer = terraced(1.5F * flake + 2 * block.luck + 5 * wall);
        Texel texel;
        texel.height = (crest * (0.012F + 0.002F * ridge.luck +
                                 0.0013F * (chip.luck + again(chip.luck) * chip.offset.y) +
                                 0.0012F * block.luck - 0.003F * crack) +
                        0.001F * layer * (0.4F + weathering) + 0.0005F * ragged) /
                           density +
                       0.00045F * fine;
        texel.tone = warmed((0.72F + 0.46F * crest * crest) * (1 - 0.2F * crack) *
                                (1 + 0.1F * fine + 0.04F * patch + 0.04F * flake + 0.05F * chip.luck),
                            0.085F * (0.65F - crest) + 0.012F * patch + 0.02F * again(chip.luck));
        texel.stains[Furrow] =
            std::max(0.92F * ramp(0.62F, -0.12F, crest + 0.13F * flake + 0.07F * fine), 0.3F * crack);
        texel.roughness = 1.06F - 0.12F * crest + 0.04F * fine;
        return texel;
    };
}

Surface plated(float density, float weathering, int size, Dice& dice) {
    const PixelNoise sway(size, density * glm::vec2(8, 8), dice, 2, 0.55F);
    const PixelNoise rag(size, density * glm::vec2(30, 26), dice, 3, 0.6F);
    const TilingCells plates(density * glm::vec2(9, 2), dice);
    const TilingCells breaks(density * glm::vec2(1, 5), dice);
    const TilingCells scales(density * glm::vec2(26, 15), dice);
    const PixelNoise flakes(size, density * glm::vec2(19, 10), dice, 4, 0.52F);
    const PixelNoise grain(size, {170, 120}, dice, 2, 0.9F);
    const PixelNoise stagger(size, density * glm::vec2(5, 1), dice);
    return [=](glm::vec2 uv) {
        const float ragged = rag(uv), swayed = sway(uv), fine = grain(uv), flake = flakes(uv);
        const glm::vec2 place =
            uv + glm::vec2(0.013F * swayed + 0.003F * ragged, 0.004F * ragged + 0.007F * flake) / density;
        const auto strip = plates(place + glm::vec2(0, 0.25F * stagger(uv) / density));
        const auto plate = breaks(place + strip.luck + glm::vec2(0, 0.012F * swayed / density));
        const auto scale = scales(place + plate.luck + glm::vec2(0.006F, -0.004F) * flake / density);
        const float inset =
            std::min(strip.inset * (1 + 0.4F * swayed), plate.inset * 1.3F + 0.004F * (1 + swayed)) *
            density * (1 + 0.3F * scale.luck);
        // Some stretches of a fissure are no more than a crack.
        const float open =
            0.55F + 0.45F * ramp(-0.6F, 0.3F, swayed * again(plate.luck) + 0.7F * flake + 0.3F * ragged);
        const float top = 1 - open * ramp(0.022F * open, -0.002F, inset);
        const float crack = ramp(0.0028F, -0.001F, scale.inset * density) *
                            ramp(0.6F, -0.4F, swayed + flake + 0.7F - 1.4F * weathering);
        const float level =
            (0.6F + 1.6F * weathering) * flake + 1.1F * scale.luck + 5 * ramp(-0.01F, 0.036F, inset);
        const float layer = terraced(level);
        const float shade = again(0.137F * std::floor(level + 0.14F) + plate.luck);
        Texel texel;
        texel.height =
            (top * (0.006F + 0.002F * plate.luck - 0.0015F * crack) + 0.0016F * layer + 0.0004F * ragged) /
                density +
            0.00032F * fine;
        texel.tone = warmed((0.7F + 0.34F * top) * (1 - 0.2F * crack) *
                                (1 + 0.085F * fine + 0.03F * ragged + 0.08F * shade + 0.05F * plate.luck +
                                 0.02F * (layer - 3)),
                            0.05F * again(shade) - 0.022F * (layer - 3) * top + 0.015F * swayed);
        texel.stains[Furrow] = std::max(0.95F * ramp(0.8F, 0, top + 0.1F * ragged), 0.35F * crack);
        texel.roughness = 1.05F - 0.14F * top + 0.05F * shade;
        return texel;
    };
}

/// A lens in the middle of some cells: 1 on its axis and 0 outside. `size` is in cells.
float lensIn(const TilingCells::Cell& cell, glm::vec2 size, float share) {
    if (cell.luck > 2 * share - 1)
        return 0;
    const glm::vec2 place = cell.offset / (size * (1 + 0.55F * again(cell.luck)));
    return std::max(1 - place.x * place.x - std::abs(place.y), 0.F);
}

Surface smooth(float density, float weathering, int size, Dice& dice) {
    const PixelNoise clouds(size, density * glm::vec2(5, 6), dice, 5, 0.68F);
    const PixelNoise runs(size, density * glm::vec2(22, 3), dice, 3, 0.6F);
    const PixelNoise wrinkles(size, density * glm::vec2(9, 60), dice, 3, 0.6F);
    const TilingNoise folds(density * glm::vec2(3, 9), dice, 2, 0.35F);
    const TilingCells pores(density * glm::vec2(38, 54), dice);
    const PixelNoise grain(size, {210, 260}, dice, 2, 0.8F);
    return [=](glm::vec2 uv) {
        const float cloud = clouds(uv), run = runs(uv), wrinkle = wrinkles(uv), fine = grain(uv);
        const float fold = folds(uv + glm::vec2(0, 0.002F * run));
        const float pore = lensIn(pores(uv + 0.001F * fine), {0.24F, 0.2F}, 0.15F + 0.6F * weathering);
        const float crease =
            ramp(0.3F, 0, std::abs(wrinkle)) * ramp(0.2F, 0.9F, fold + 0.3F * cloud + weathering - 0.5F);
        const float film = ramp(0.25F, 0.4F, cloud + 0.12F * fine);
        Texel texel;
        texel.height = (0.0022F * fold + 0.0007F * run + (0.00015F + 0.0005F * weathering) * wrinkle +
                        0.0007F * pore - 0.0009F * crease) /
                           density +
                       0.00013F * fine;
        texel.tone =
            warmed(0.99F + 0.04F * cloud + 0.07F * film + 0.035F * run + 0.03F * wrinkle + 0.05F * fine,
                   0.008F * run - 0.012F * film + 0.006F * fold);
        texel.stains[Furrow] = std::max(0.22F * crease, (0.2F + 0.12F * fine) * ramp(0, 0.7F, pore));
        texel.roughness = 0.95F + 0.1F * film + 0.05F * fine;
        return texel;
    };
}

Surface birch(float density, float weathering, int size, Dice& dice) {
    const PixelNoise bands(size, density * glm::vec2(3, 15), dice, 4, 0.62F);
    const PixelNoise threads(size, {22, 210}, dice, 2, 0.7F);
    const PixelNoise rag(size, density * glm::vec2(46, 34), dice, 3, 0.65F);
    const PixelNoise wounds(size, density * glm::vec2(7, 9), dice, 2, 0.5F);
    const TilingCells dashes(density * glm::vec2(8, 46), dice);
    const TilingCells dots(density * glm::vec2(22, 80), dice);
    const TilingCells scars(density * glm::vec2(4, 7), dice);
    return [=](glm::vec2 uv) {
        const float band = bands(uv), thread = threads(uv), ragged = rag(uv), wound = wounds(uv);
        const glm::vec2 place = uv + glm::vec2(0, 0.0007F * ragged + 0.003F * wound) / density;
        const float dash = ramp(0, 0.55F, lensIn(dashes(place), {0.34F, 0.15F}, 0.6F + 0.3F * band));
        const float dot = ramp(0, 0.7F, lensIn(dots(place), {0.33F, 0.15F}, 0.45F));
        const float eye = lensIn(scars(place + glm::vec2(0.02F * thread, 0.008F * ragged) / density),
                                 {0.26F, 0.15F}, weathering);
        const float hurt =
            0.75F * wound + 0.4F * band + 0.24F * ragged + 0.12F * thread - 1.15F + 1.1F * weathering;
        const float scar = std::max(ramp(-0.06F, 0.2F, hurt) * ramp(0, 0.1F, weathering),
                                    ramp(0.02F, 0.45F, eye * (1 + 0.5F * ragged)));
        const float peeled = ramp(-0.52F, -0.58F, band + 0.1F * ragged);
        const float grime = ramp(-0.8F, 0.1F, hurt) * ramp(-0.8F, 1, ragged + thread);
        Texel texel;
        texel.height = (0.0009F * band + 0.0006F * dash + 0.0003F * dot - 0.0006F * peeled +
                        scar * (0.002F * ragged - 0.0006F)) /
                           density +
                       0.00014F * thread;
        texel.tone = warmed((1 + 0.04F * band + 0.035F * thread + 0.02F * ragged - 0.03F - 0.06F * peeled) *
                                (1 + scar * (0.15F + 0.45F * ragged)),
                            0.032F * peeled - 0.008F * band + 0.12F * dash);
        texel.stains[Furrow] = std::max({scar, dash * (0.72F + 0.2F * ragged), 0.42F * dot, 0.42F * grime});
        texel.roughness = 0.88F + 0.3F * texel.stains[Furrow] + 0.05F * thread;
        return texel;
    };
}

Surface fibrous(float density, float weathering, int size, Dice& dice) {
    const PixelNoise sway(size, density * glm::vec2(6, 4), dice, 3, 0.4F);
    const TilingCells strips(density * glm::vec2(20, 2), dice);
    const TilingNoise cords(density * glm::vec2(44, 3), dice, 2, 0.6F);
    const TilingNoise fibres({150, 7}, dice, 2, 0.8F);
    const PixelNoise grain(size, {160, 110}, dice, 2, 0.7F);
    const PixelNoise stagger(size, density * glm::vec2(9, 1), dice);
    return [=](glm::vec2 uv) {
        const float swayed = sway(uv), fine = grain(uv);
        const glm::vec2 place =
            uv + glm::vec2((0.004F + 0.01F * weathering) * swayed / density + 0.0008F * fine, 0);
        const auto strip = strips(place + glm::vec2(0, 0.02F * cords(place) + 0.6F * stagger(uv) / density));
        // Each strip has fibres of its own, which lean a little.
        const glm::vec2 along =
            place +
            glm::vec2(strip.luck + 0.035F * weathering * again(strip.luck) * strip.offset.y / density, 0);
        const float cord = std::min(std::abs(cords(along)), 0.6F) / 0.6F;
        const float fibre = fibres(along);
        // Strips fray out at their ends.
        const float top =
            1 - ramp(0.011F, -0.002F, strip.inset * density * (1 + 0.5F * swayed + 0.3F * fibre)) *
                    ramp(0.85F, 0.2F, std::abs(strip.offset.y));
        Texel texel;
        texel.height = (top * (0.005F + 0.002F * strip.luck + 0.002F * again(strip.luck) * strip.offset.y) +
                        0.0022F * cord) /
                           density +
                       0.0006F * fibre + 0.0003F * fine;
        texel.tone = warmed((0.66F + 0.26F * top + 0.2F * cord) *
                                (1 + 0.12F * fibre + 0.09F * fine + 0.07F * strip.luck),
                            0.06F * (0.4F - cord * top) - 0.035F * strip.luck + 0.02F * swayed);
        texel.stains[Furrow] = std::max(ramp(0.65F, 0.1F, top), 0.4F * ramp(0.25F, 0, cord));
        texel.roughness = 1.03F - 0.08F * cord;
        return texel;
    };
}

Surface ringed(float density, float weathering, int size, Dice& dice) {
    const float rings = std::max(std::round(6 * density), 1.F);
    const PixelNoise sway(size, {3, rings}, dice, 3, 0.35F);
    const PixelNoise fibres(size, {110, 6}, dice, 3, 0.75F);
    const PixelNoise clouds(size, {6, 7}, dice, 4, 0.65F);
    const PixelNoise grain(size, {120, 200}, dice, 2, 0.7F);
    const TilingCells splits({46, 2 * rings}, dice);
    return [=](glm::vec2 uv) {
        const float fibre = fibres(uv), cloud = clouds(uv), fine = grain(uv);
        const float up = glm::fract(uv.y * rings + 0.3F + weathering * (0.14F * sway(uv) + 0.025F * fibre));
        const float fromRing = (up - 0.5F) / rings;
        const float scar = ramp(0.004F + 0.012F * weathering, 0.001F, std::abs(fromRing));
        const float lip = ramp(0.024F, 0, std::abs(fromRing - 0.012F));
        const float bloom = ramp(0, 0.5F, up) * ramp(0.51F, 0.49F, up);
        const float split =
            ramp(0.0028F, 0, splits(uv + glm::vec2(0.0012F * fine + 0.003F * cloud, 0)).inset) *
            ramp(0.9F, -0.3F, cloud + 0.5F * fibre + 1.2F - 1.6F * weathering) * weathering;
        Texel texel;
        texel.height = 0.004F * lip - 0.0022F * scar - 0.002F * split +
                       (0.15F + weathering) * (0.0004F * fibre + 0.0003F * fine + 0.0008F * cloud);
        texel.tone = warmed(0.97F + 0.13F * bloom + 0.04F * fibre +
                                (0.25F + weathering) * (0.1F * cloud + 0.1F * fine),
                            0.018F * cloud - 0.03F * bloom);
        texel.stains[Furrow] = std::max(scar * (0.5F + 0.25F * cloud + 0.15F * fine), 0.55F * split);
        texel.roughness = 0.95F + 0.15F * scar + 0.1F * bloom;
        return texel;
    };
}

/// Lichen crusts the high places in rosettes, and moss cushions the low ones first.
Surface overgrown(const Surface& bare, const BarkRecipe& bark, int size, Dice& dice) {
    const PixelNoise damp(size, {13, 8}, dice, 4, 0.75F);
    const PixelNoise tufts(size, {130, 130}, dice, 2, 0.9F);
    const PixelNoise crusts(size, {15, 15}, dice, 3, 0.65F);
    return [=](glm::vec2 uv) {
        Texel texel = bare(uv);
        const float tuft = tufts(uv), crust = crusts(uv), low = texel.stains[Furrow];
        const float lichen = ramp(0, 0.16F, crust + 0.22F * tuft - 0.7F * low - 0.95F + 1.25F * bark.lichen) *
                             ramp(0, 0.1F, bark.lichen);
        const float moss =
            ramp(-0.1F, 0.7F, 0.8F * damp(uv) + 0.45F * tuft + 0.5F * low - 1.1F + 2.1F * bark.moss) *
            ramp(0, 0.1F, bark.moss);
        texel.stains[Lichen] = lichen * (0.75F + 0.2F * tuft);
        texel.stains[Moss] = moss;
        texel.tone = glm::mix(texel.tone, glm::vec3(1 + 0.12F * tuft), 0.5F * lichen);
        texel.tone = glm::mix(texel.tone, warmed(1 + 0.3F * tuft - 0.45F * low, 0.12F * crust), 0.8F * moss);
        texel.height += 0.0004F * lichen * (1 + tuft) + moss * (0.002F + 0.003F * low + 0.0008F * tuft);
        texel.roughness = glm::mix(texel.roughness, 1.2F, std::max(lichen, moss));
        return texel;
    };
}

} // namespace

PatternMaps paintBark(const BarkRecipe& bark, const PatternRecipe& recipe) {
    constexpr std::array kinds{furrowed, plated, smooth, birch, fibrous, ringed, brickwork};
    Dice dice(recipe.seed);
    Surface surface =
        kinds[static_cast<std::size_t>(bark.kind)](bark.density, bark.weathering, recipe.size, dice);
    if (bark.moss + bark.lichen > 0)
        surface = overgrown(surface, bark, recipe.size, dice);
    return paint({.size = glm::ivec2(recipe.size),
                  .edges = Edges::Tile,
                  .relief = recipe.relief,
                  .hollowShade = 95,
                  .hollowReach = 0.004F},
                 [&](glm::ivec2, glm::vec2 uv) {
                     Texel texel = surface(uv);
                     texel.inward = inwardOfCard(uv);
                     return texel;
                 });
}

} // namespace meristem
