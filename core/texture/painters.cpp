#include "core/texture/painters.h"

namespace meristem {
namespace {

void shadeHollows(Texture& tone, const Field& heights, const Canvas& canvas) {
    const Field around =
        blurred(heights, canvas.hollowReach * glm::vec2(canvas.size) / canvas.extent, canvas.edges);
    forEachPixel(canvas.size, [&](glm::ivec2 pixel, std::size_t index) {
        const float light =
            glm::clamp(1 + canvas.hollowShade * (heights[pixel] - around[pixel]), 0.45F, 1.25F);
        tone.pixels[index] = toPixel(glm::vec4(tone.pixels[index]) * glm::vec4(glm::vec3(light), 1));
    });
}

Texture normalsOf(const Field& heights, const Canvas& canvas) {
    Texture normals = filledTexture(canvas.size);
    const glm::vec2 scale = canvas.relief * glm::vec2(canvas.size) / (2.F * canvas.extent);
    forEachPixel(canvas.size, [&](glm::ivec2 pixel, std::size_t index) {
        const auto at = [&](int right, int up) {
            return heights[{withinEdges(pixel.x + right, canvas.size.x, canvas.edges),
                            withinEdges(pixel.y - up, canvas.size.y, canvas.edges)}];
        };
        normals.pixels[index] =
            normalToPixel({scale * glm::vec2(at(-1, 0) - at(1, 0), at(0, -1) - at(0, 1)), 1});
    });
    return normals;
}

} // namespace

PatternMaps paint(const Canvas& canvas, const std::function<Texel(glm::ivec2, glm::vec2)>& texelAt) {
    PatternMaps maps{filledTexture(canvas.size), filledTexture(canvas.size), {}, filledTexture(canvas.size)};
    Field heights(canvas.size);
    forEachPixel(canvas.size, [&](glm::ivec2 pixel, std::size_t index) {
        const glm::vec2 share = shareOf(pixel, canvas.size);
        const Texel texel = texelAt(pixel, {share.x, 1 - share.y});
        maps.tone.pixels[index] = toPixel({texel.tone * static_cast<float>(neutralTone), texel.alpha * 255});
        maps.stains.pixels[index] = toPixel(glm::vec4(texel.stains, texel.inward) * 255.F);
        maps.finish.pixels[index] =
            toPixel({texel.roughness * neutralTone, texel.translucency * 255, 0, 255});
        heights.values[index] = texel.height;
    });
    if (canvas.hollowShade > 0)
        shadeHollows(maps.tone, heights, canvas);
    maps.normals = normalsOf(heights, canvas);
    noteCutout(maps.tone);
    return maps;
}

PatternMaps blankCard(glm::ivec2 size, float alpha) {
    return paint({size},
                 [&](glm::ivec2, glm::vec2 uv) { return Texel{.alpha = alpha, .inward = inwardOfCard(uv)}; });
}

} // namespace meristem
