#include "ui/viewport/mip_chain.h"

#include "core/math/srgb.h"
#include "core/texture/cutout.h"
#include "core/texture/pixels.h"

#include <algorithm>
#include <array>

namespace meristem {
namespace {

constexpr int largestSide = 4096;

glm::u8vec4& pixelAt(Texture& texture, int x, int y) {
    return texture.pixels[static_cast<std::size_t>(y) * texture.width + x];
}

/// `average` turns four pixels into one.
template <typename Average>
std::vector<Texture> halveRepeatedly(const Texture& texture, const Average& average) {
    std::vector<Texture> levels{texture};
    while (levels.back().pixels.size() > 1) {
        Texture& fine = levels.back();
        Texture coarse{std::max(fine.width / 2, 1), std::max(fine.height / 2, 1)};
        coarse.pixels.reserve(static_cast<std::size_t>(coarse.width) * coarse.height);
        for (int y = 0; y < coarse.height; ++y) {
            const int top = y * fine.height / coarse.height;
            const int bottom = std::min(top + 1, fine.height - 1);
            for (int x = 0; x < coarse.width; ++x) {
                const int left = x * fine.width / coarse.width;
                const int right = std::min(left + 1, fine.width - 1);
                coarse.pixels.push_back(
                    average(std::array{pixelAt(fine, left, top), pixelAt(fine, right, top),
                                       pixelAt(fine, left, bottom), pixelAt(fine, right, bottom)}));
            }
        }
        levels.push_back(std::move(coarse));
    }
    return levels;
}

glm::u8vec4 averageColour(const std::array<glm::u8vec4, 4>& pixels) {
    glm::vec4 sum(0);
    for (const glm::u8vec4& pixel : pixels)
        sum += glm::vec4(linearOf(pixel), 1) * static_cast<float>(pixel.a);
    if (sum.a == 0)
        return glm::u8vec4(0);

    // Rounding alpha up keeps a trace of colour in the coarsest levels, however sparse the image.
    return {srgbOf(glm::vec3(sum) / sum.a), std::ceil(sum.a / 4)};
}

MipChain pack(const std::vector<Texture>& levels) {
    MipChain chain;
    for (const Texture& level : levels) {
        if (std::max(level.width, level.height) <= largestSide)
            chain.push_back(
                {{level.width, level.height},
                 {reinterpret_cast<const char*>(level.pixels.data()), 4 * std::ssize(level.pixels)}});
    }
    return chain;
}

} // namespace

MipChain colourMipChain(const Texture& texture) {
    std::vector<Texture> levels = halveRepeatedly(texture, averageColour);
    if (texture.hasCutout) {
        const auto opaque = std::ranges::count_if(texture.pixels, isOpaque);
        for (Texture& level : levels)
            bleedColour(level);
        for (std::size_t level = 1; level < levels.size(); ++level)
            restoreCoverage(levels[level],
                            static_cast<double>(opaque) / static_cast<double>(texture.pixels.size()));
    }
    return pack(levels);
}

MipChain dataMipChain(const Texture& texture) {
    return pack(halveRepeatedly(texture, [](const std::array<glm::u8vec4, 4>& pixels) {
        glm::ivec4 sum(2);
        for (const glm::u8vec4& pixel : pixels)
            sum += glm::ivec4(pixel);
        return glm::u8vec4(sum / 4);
    }));
}

} // namespace meristem
