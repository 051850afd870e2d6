#pragma once

#include "core/texture/field.h"
#include "core/texture/polyline.h"
#include "core/texture/recipes.h"

#include <span>

namespace meristem {

struct Vein {
    Polyline path;
    /// Half its width, where it starts and where it ends.
    float from;
    float to;
};

/// The lines of a leaf or a petal. The blade starts at the origin, and its tip is near (0, 1).
struct LeafFigure {
    /// Closed. Empty if the blade fills its frame.
    Polyline outline;
    /// The midribs and the veins that leave them.
    std::vector<Vein> mainVeins;
    std::vector<Vein> minorVeins;
    std::vector<Vein> stalk;
    /// The rectangle that the texture shows: its bottom left corner and its size.
    glm::vec2 corner{0};
    glm::vec2 extent{1};

    [[nodiscard]] float proportion() const { return extent.x / extent.y; }
    [[nodiscard]] glm::vec2 placeAt(glm::vec2 uv) const { return corner + uv * extent; }

    /// How much of each pixel the blade covers.
    [[nodiscard]] Field blade(glm::ivec2 size) const;
    /// The same for some lines.
    [[nodiscard]] Field lines(std::span<const Vein> veins, glm::ivec2 size) const;
    /// `radius` is in the figure's units.
    [[nodiscard]] Field softened(const Field& field, float radius) const;
    /// Texel::inward, from blade().
    [[nodiscard]] Field inward(const Field& cover) const;
};

LeafFigure drawLeaf(const LeafRecipe& leaf, int seed);
LeafFigure drawPetal(const PetalRecipe& petal, int seed);

} // namespace meristem
