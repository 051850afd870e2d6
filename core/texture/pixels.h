#pragma once

#include "core/texture/field.h"
#include "core/texture/texture.h"

namespace meristem {

inline glm::ivec2 sizeOf(const Texture& texture) {
    return {texture.width, texture.height};
}

inline Texture filledTexture(glm::ivec2 size, glm::u8vec4 pixel = {}) {
    return {size.x, size.y, std::vector(static_cast<std::size_t>(size.x) * size.y, pixel)};
}

/// Rounds levels from 0 to 255.
inline glm::u8vec4 toPixel(glm::vec4 levels) {
    glm::u8vec4 pixel;
    for (int i = 0; i < 4; ++i)
        pixel[i] = static_cast<glm::u8>(std::min(std::max(levels[i] + 0.5F, 0.F), 255.F));
    return pixel;
}

inline glm::u8vec4 normalToPixel(glm::vec3 direction) {
    return toPixel({glm::normalize(direction) * 127.F + 128.F, 255});
}

inline glm::vec3 normalFromLevels(glm::vec4 levels) {
    return (glm::vec3(levels) - 128.F) / 127.F;
}

/// The middle of a pixel, as shares of the image from its top left corner.
inline glm::vec2 shareOf(glm::ivec2 pixel, glm::ivec2 size) {
    return (glm::vec2(pixel) + 0.5F) / glm::vec2(size);
}

/// Bilinear, at such shares.
inline glm::vec4 levelsAt(const Texture& texture, glm::vec2 share, Edges edges = Edges::Extend) {
    const glm::vec2 place = share * glm::vec2(sizeOf(texture)) - 0.5F;
    const glm::ivec2 corner(glm::floor(place));
    const glm::vec2 past = place - glm::vec2(corner);
    const auto at = [&](int x, int y) {
        const auto row = static_cast<std::size_t>(withinEdges(corner.y + y, texture.height, edges));
        return glm::vec4(
            texture.pixels[row * texture.width + withinEdges(corner.x + x, texture.width, edges)]);
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), past.x), glm::mix(at(0, 1), at(1, 1), past.x), past.y);
}

inline bool isOpaque(glm::u8vec4 pixel) {
    return pixel.a >= 128;
}

inline void noteCutout(Texture& texture) {
    texture.hasCutout = !std::ranges::all_of(texture.pixels, isOpaque);
}

} // namespace meristem
