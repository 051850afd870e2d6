#include "core/evaluate/material_plan.h"

#include "core/components/leaf.h"
#include "core/components/material.h"
#include "core/texture/image_maps.h"

namespace meristem {
namespace {

const MaterialType& keys() {
    return materialType();
}

bool hasOutline(const Node& material) {
    return material[keys().pattern] == Pattern::Leaf || material[keys().pattern] == Pattern::Petal;
}

bool isCutOutOn(const Node& material, const Node& user) {
    const CutOut cutOut = material[keys().cutOut];
    return cutOut == CutOut::Always || (cutOut == CutOut::OnCards && isCard(user));
}

PatternRecipe recipeOf(const Node& material, bool cutOut) {
    const MaterialType& type = keys();
    const auto amount = [&](Key<Number> key) { return static_cast<float>(material[key].value); };
    const auto whole = [&](Key<Number> key) { return static_cast<int>(material[key].value); };
    PatternRecipe recipe{.size = 256 << static_cast<int>(material[type.resolution]),
                         .seed = whole(type.seed),
                         .relief = amount(type.relief)};
    switch (const Pattern pattern = material[type.pattern]) {
    case Pattern::None:
        return {};
    case Pattern::Bark:
        recipe.subject = BarkRecipe{};
        break;
    case Pattern::Veins:
        recipe.subject = LeafRecipe{.cutOut = false, .veins = 9, .mottling = 0.2F};
        recipe.relief *= 0.5F;
        break;
    case Pattern::Leaves:
        recipe.subject = LeafRecipe{.shape = whole(type.lobes) > 0 ? LeafShape::Lobed : LeafShape::Ovate,
                                    .leaves = whole(type.leaves),
                                    .lobes = whole(type.lobes),
                                    .stalk = 0.07F};
        recipe.relief *= 0.5F;
        break;
    case Pattern::Needles:
        recipe.subject = NeedlesRecipe{};
        break;
    case Pattern::Streaks:
        recipe.subject = PetalRecipe{};
        break;
    case Pattern::Leaf:
        recipe.subject = LeafRecipe{.shape = material[type.leafShape],
                                    .cutOut = cutOut,
                                    .leaves = cutOut ? whole(type.leaves) : 1,
                                    .breadth = amount(type.breadth),
                                    .lobes = whole(type.sideLobes),
                                    .fingers = whole(type.fingers),
                                    .lobeDepth = amount(type.lobeDepth),
                                    .lobePoints = amount(type.lobePoints),
                                    .teeth = whole(type.teeth),
                                    .toothSize = amount(type.toothSize),
                                    .veins = whole(type.veins),
                                    .veinArch = amount(type.veinArch),
                                    .parallelVeins = material[type.parallelVeins],
                                    .stalk = amount(type.stalk),
                                    .mottling = amount(type.mottling),
                                    .blemishes = amount(type.blemishes)};
        break;
    case Pattern::Petal:
        recipe.subject = PetalRecipe{material[type.petalShape], cutOut,
                                     amount(type.streaks),      amount(type.spots),
                                     amount(type.spotSize),     amount(type.markingReach)};
        break;
    default:
        recipe.subject = BarkRecipe{
            pattern == Pattern::Brick
                ? BarkKind::Brick
                : static_cast<BarkKind>(static_cast<int>(pattern) - static_cast<int>(Pattern::FurrowedBark)),
            amount(type.density), amount(type.weathering), amount(type.moss), amount(type.lichen)};
    }
    return recipe;
}

} // namespace

std::vector<PatternRecipe> recipesOf(const Document& document, const Node& material) {
    if (!material[keys().colourMap].path.empty() ||
        (material[keys().pattern] == Pattern::None && !colouringOf(material).blends()))
        return {};
    if (!hasOutline(material))
        return {recipeOf(material, false)};
    std::vector<PatternRecipe> recipes;
    for (const bool cutOut : {true, false})
        if (std::ranges::any_of(document.nodes, [&](const Node& user) {
                return user.usesMaterial(material.id) && isCutOutOn(material, user) == cutOut;
            }))
            for (int variant = 0; variant < material[keys().variants].value; ++variant)
                recipes.emplace_back(recipeOf(material, cutOut)).seed += 1000 * variant;
    const int rows = Atlas(recipes.size()).grid.y;
    for (PatternRecipe& recipe : recipes)
        recipe.size /= rows;
    return recipes;
}

Colouring colouringOf(const Node& material) {
    const MaterialType& type = keys();
    const auto blush = [&](Key<Colour> key, double reach) {
        const glm::u8vec3 srgb = material[key].srgb;
        return Blush{{srgb.r, srgb.g, srgb.b}, reach};
    };
    const auto blended = [&](MaterialType::BlushKeys blushKeys) {
        return material[type.blend] ? blush(blushKeys.colour, material[blushKeys.reach].value) : Blush{};
    };
    Colouring colouring{blush(type.baseColour, 0).srgb, material[type.contrast].value,
                        blended(type.baseBlush), blended(type.tipBlush), blended(type.edgeBlush)};
    if (const Pattern pattern = material[type.pattern]; pattern == Pattern::Leaf)
        colouring.stains = {blush(type.veinColour, material[type.veinTint].value),
                            blush(type.blemishColour, 1)};
    else if (pattern == Pattern::Petal)
        colouring.stains = {blush(type.streakColour, 1), blush(type.spotColour, 1)};
    else if (hasBarkSliders(pattern))
        colouring.stains = {blush(type.furrowColour, 1), blush(type.lichenColour, 1),
                            blush(type.mossColour, 1)};
    return colouring;
}

std::span<const TurnedBox> picksOf(const Node& material) {
    return material[keys().colourMap].path.empty() ? std::span<const TurnedBox>()
                                                   : material[keys().picks].boxes;
}

std::vector<TextureVariant> variantsOf(const Document& document, const Node& material, const Node& user) {
    const std::span<const TurnedBox> picks = picksOf(material);
    const std::vector<PatternRecipe> recipes =
        hasOutline(material) ? recipesOf(document, material) : std::vector<PatternRecipe>();
    const std::size_t cells = picks.size() + recipes.size();
    const Atlas atlas(cells);
    // Filtering would blend in the cell next door.
    const float inset = cells > 1 ? 0.003F : 0;
    const bool keepsShape = isCard(user) && material[keys().trueShape];
    const std::size_t count =
        recipes.empty() ? cells : static_cast<std::size_t>(material[keys().variants].value);
    const std::size_t first = isCutOutOn(material, user) ? 0 : cells - count;
    std::vector<TextureVariant> variants;
    for (std::size_t cell = first; cell < first + count; ++cell)
        variants.push_back({atlas.cornerOf(cell) + inset * atlas.cellSize(),
                            (1 - 2 * inset) * atlas.cellSize(),
                            !keepsShape     ? 0
                            : picks.empty() ? proportionOf(recipes[cell])
                                            : static_cast<float>(picks[cell].size.x / picks[cell].size.y)});
    return variants == std::vector<TextureVariant>(1) ? std::vector<TextureVariant>() : variants;
}

} // namespace meristem
