#pragma once

// What the files that paint patterns share.

#include "core/texture/noise.h"
#include "core/texture/patterns.h"
#include "core/texture/pixels.h"

#include <functional>

namespace meristem {

/// One point of PatternMaps, with a height in place of its normal.
struct Texel {
    glm::vec3 tone{1};
    float alpha = 1;
    glm::vec3 stains{0};
    /// From 0 at the margin to 1 in the middle.
    float inward = 1;
    float height = 0;
    float roughness = 1;
    float translucency = 1;
};

struct Canvas {
    glm::ivec2 size;
    /// What it covers, in the unit of the heights.
    glm::vec2 extent{1};
    Edges edges = Edges::Extend;
    float relief = 1;
    /// How much darker a point is for each unit that it lies below its surroundings, and how far those reach.
    float hollowShade = 0;
    float hollowReach = 0;
};

/// `texelAt` takes a pixel and its UV, and is called in parallel.
PatternMaps paint(const Canvas& canvas, const std::function<Texel(glm::ivec2, glm::vec2)>& texelAt);

PatternMaps blankCard(glm::ivec2 size, float alpha);

/// Texel::inward for a surface that fills its texture.
inline float inwardOfCard(glm::vec2 uv) {
    return 1 - std::abs(2 * uv.x - 1);
}

PatternMaps paintBark(const BarkRecipe& bark, const PatternRecipe& recipe);
PatternMaps paintLeaf(const LeafRecipe& leaf, const PatternRecipe& recipe);
PatternMaps paintPetal(const PetalRecipe& petal, const PatternRecipe& recipe);
PatternMaps paintSprig(const LeafRecipe& leaf, const PatternRecipe& recipe);
PatternMaps paintNeedles(const PatternRecipe& recipe);

} // namespace meristem
