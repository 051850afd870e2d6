#include "core/texture/cutout.h"

#include <algorithm>
#include <array>

namespace meristem {

void bleedColour(Texture& texture) {
    if (texture.pixels.size() <= 1)
        return;
    Texture half{(texture.width + 1) / 2, (texture.height + 1) / 2};
    const auto at = [](Texture& image, int x, int y) -> glm::u8vec4& {
        return image.pixels[static_cast<std::size_t>(std::min(y, image.height - 1)) * image.width +
                            std::min(x, image.width - 1)];
    };
    for (int y = 0; y < texture.height; y += 2)
        for (int x = 0; x < texture.width; x += 2) {
            glm::ivec4 sum(0);
            for (const glm::ivec4 pixel :
                 {at(texture, x, y), at(texture, x + 1, y), at(texture, x, y + 1), at(texture, x + 1, y + 1)})
                sum += glm::ivec4(glm::ivec3(pixel) * pixel.a, pixel.a);
            half.pixels.emplace_back((glm::ivec3(sum) + sum.a / 2) / std::max(sum.a, 1), (sum.a + 3) / 4);
        }
    bleedColour(half);
    for (int y = 0; y < texture.height; ++y)
        for (int x = 0; x < texture.width; ++x)
            if (glm::u8vec4& pixel = at(texture, x, y); pixel.a == 0)
                pixel = {glm::u8vec3(at(half, x / 2, y / 2)), 0};
}

void restoreCoverage(Texture& texture, double coverage) {
    std::array<std::size_t, 256> histogram{};
    for (const glm::u8vec4& pixel : texture.pixels)
        ++histogram[pixel.a];
    constexpr int opaqueFrom = 128;
    const double wanted = coverage * static_cast<double>(texture.pixels.size());
    int threshold = 255;
    for (std::size_t covered = histogram[255]; threshold > 1 && static_cast<double>(covered) < wanted;)
        covered += histogram[--threshold];
    if (threshold >= opaqueFrom)
        return;
    for (glm::u8vec4& pixel : texture.pixels)
        pixel.a = static_cast<glm::u8>(std::min(pixel.a * opaqueFrom / threshold, 255));
}

} // namespace meristem
