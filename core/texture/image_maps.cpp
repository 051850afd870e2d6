#include "core/texture/image_maps.h"

#include "core/texture/cutout.h"
#include "core/texture/pixels.h"

namespace meristem {
namespace {

float lightnessOf(glm::vec4 levels) {
    return glm::dot(glm::vec3(levels), glm::vec3(0.25F, 0.625F, 0.125F)) * levels.a / 255;
}

} // namespace

Texture bled(Texture texture) {
    noteCutout(texture);
    if (!texture.hasCutout)
        return texture;
    // A faint pixel is often mostly background, so it counts as clear.
    Texture spread = texture;
    for (glm::u8vec4& pixel : spread.pixels)
        pixel.a = isOpaque(pixel) ? 255 : 0;
    bleedColour(spread);
    for (std::size_t i = 0; i < spread.pixels.size(); ++i)
        spread.pixels[i].a = texture.pixels[i].a;
    return spread;
}

Texture greyed(Texture texture) {
    for (glm::u8vec4& pixel : texture.pixels)
        pixel = toPixel({glm::vec3(lightnessOf(pixel)), 255});
    texture.hasCutout = false;
    return texture;
}

Texture withOpacity(const Texture& colour, const Texture& opacity) {
    Texture result = filledTexture(glm::max(sizeOf(colour), sizeOf(opacity)));
    // A mask may be drawn in alpha alone, in any colour.
    const bool inAlpha = opacity.hasCutout;
    forEachPixel(sizeOf(result), [&](glm::ivec2 at, std::size_t index) {
        const glm::vec2 share = shareOf(at, sizeOf(result));
        const glm::vec4 mask = levelsAt(opacity, share);
        result.pixels[index] =
            toPixel({glm::vec3(levelsAt(colour, share)), inAlpha ? mask.a : lightnessOf(mask)});
    });
    return bled(std::move(result));
}

Atlas::Atlas(std::size_t cells) : grid(1) {
    while (static_cast<std::size_t>(grid.x) * grid.y < cells)
        ++(grid.x == grid.y ? grid.x : grid.y);
}

glm::vec2 Atlas::cornerOf(std::size_t cell) const {
    const auto place = static_cast<int>(cell);
    return glm::vec2(glm::ivec2(place % grid.x, grid.y - 1 - place / grid.x)) * cellSize();
}

Texture Atlas::pack(std::span<const Texture* const> pictures) const {
    glm::ivec2 cell(1);
    for (const Texture* picture : pictures)
        cell = glm::min(glm::max(cell, sizeOf(*picture)), largestCell());
    Texture atlas = filledTexture(cell * grid);
    forEachPixel(sizeOf(atlas), [&](glm::ivec2 at, std::size_t index) {
        // Spare cells repeat others, so that coarse mip levels keep the colour.
        const Texture& picture = *pictures[(at.y / cell.y * grid.x + at.x / cell.x) % pictures.size()];
        atlas.pixels[index] = toPixel(levelsAt(picture, shareOf(at % cell, cell)));
    });
    noteCutout(atlas);
    return atlas;
}

} // namespace meristem
