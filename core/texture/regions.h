#pragma once

#include "core/texture/pixels.h"

namespace meristem {

/// The connected patches of a mask. Pixels that meet at a corner are connected.
struct Regions {
    struct Region {
        std::size_t area = 0;
        glm::ivec2 low;
        /// The last pixel, and not one past it.
        glm::ivec2 high;
    };

    /// `mask` has an entry for each pixel, top row first.
    Regions(glm::ivec2 size, const std::vector<bool>& mask);

    std::vector<Region> regions;
    /// For each pixel, a place in `regions`, or `outside`.
    std::vector<int> labels;
    static constexpr int outside = -1;
};

template <typename Test>
std::vector<bool> maskOf(const Texture& texture, const Test& test) {
    std::vector<bool> mask(texture.pixels.size());
    std::transform(texture.pixels.begin(), texture.pixels.end(), mask.begin(), test);
    return mask;
}

/// Calls `visit(pixel, index)` for a pixel and for those within `reach` of it that lie on the image.
template <typename Visit>
void forEachNear(glm::ivec2 pixel, int reach, glm::ivec2 size, const Visit& visit) {
    for (int y = std::max(pixel.y - reach, 0); y <= std::min(pixel.y + reach, size.y - 1); ++y)
        for (int x = std::max(pixel.x - reach, 0); x <= std::min(pixel.x + reach, size.x - 1); ++x)
            visit(glm::ivec2(x, y), static_cast<std::size_t>(y) * size.x + x);
}

} // namespace meristem
