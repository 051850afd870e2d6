#include "core/texture/tiling_surface.h"

namespace meristem::tiling {
namespace {

struct Brick {
    /// From its middle, in tiles.
    glm::vec2 offset;
    glm::vec2 half;
    bool isHeader;
    /// From -1 to 1, and the same all over the brick.
    float luck;
};

/// `counts` holds the pairs of a stretcher and a header in a course, and the courses.
Brick brickAt(glm::vec2 uv, glm::vec2 counts, std::uint64_t salt) {
    const float row = std::floor(glm::fract(uv.y) * counts.y);
    const std::uint64_t course = hashPair(static_cast<std::uint64_t>(row), salt);
    const float along = glm::fract(uv.x + (row / 2 + 0.035F * signedFromHash(course)) / counts.x) * counts.x;
    const float within = glm::fract(along);
    const bool isHeader = within > 2.F / 3;
    return {glm::vec2(within - (isHeader ? 5.F / 6 : 1.F / 3), glm::fract(uv.y * counts.y) - 0.5F) / counts,
            glm::vec2(isHeader ? 1.F / 6 : 1.F / 3, 0.5F) / counts, isHeader,
            signedFromHash(hashPair(2 * static_cast<std::uint64_t>(along) + (isHeader ? 1 : 0), course))};
}

} // namespace

Surface brickwork(float density, float weathering, int size, Dice& dice) {
    const float pairs = std::max(std::round(6 * density), 1.F);
    const glm::vec2 counts(pairs, 2 * std::round(pairs * 7 / 3));
    const float course = 1 / counts.y;
    const PixelNoise sway(size, {5, 7}, dice, 2);
    const PixelNoise chips(size, density * glm::vec2(60, 70), dice, 3, 0.6F);
    const PixelNoise firing(size, density * glm::vec2(26, 48), dice, 4, 0.7F);
    const PixelNoise grain(size, {230, 260}, dice, 2, 0.9F);
    const PixelNoise damp(size, {7, 3}, dice, 5, 0.65F);
    const PixelNoise salts(size, {5, 6}, dice, 5, 0.7F);
    const std::uint64_t salt = dice.salt();
    return [=](glm::vec2 uv) {
        const float chip = chips(uv), fired = firing(uv), fine = grain(uv), wet = damp(uv);
        const Brick brick = brickAt(uv + glm::vec2(0, 0.05F * course * sway(uv)), counts, salt);
        const float second = again(brick.luck), third = again(second);
        const glm::vec2 skewed = brick.offset + glm::vec2(0, 0.014F * third * brick.offset.x);
        const float rounding = course * (0.05F + 0.12F * weathering);
        const glm::vec2 past = glm::abs(skewed) - brick.half + course * (0.066F + 0.015F * second) + rounding;
        const float inset = rounding - glm::length(glm::max(past, 0.F)) -
                            std::min(std::max(past.x, past.y), 0.F) +
                            course * weathering * (0.035F * chip - 0.14F * ramp(0.4F, 0.9F, chip));
        const float face = ramp(-0.02F * course, 0.03F * course, inset);
        const float pit = weathering * ramp(0.5F, 0.9F, -fine - 0.4F * chip);
        const float burnt = ramp(0.45F, 0.95F, second + (brick.isHeader ? 0.25F : -0.1F) + 0.25F * fired);
        const float bloom =
            weathering * ramp(0.1F, 1.1F, salts(uv) + 0.45F * fired + 0.3F * fine + 0.2F * third);

        Texel texel;
        texel.height = course * (ramp(-0.04F * course, 0.09F * course, inset) *
                                     (0.055F + 0.015F * third + 0.012F * fired - 0.014F * pit) +
                                 0.005F * fine + 0.006F * chip);
        const glm::vec3 clay =
            warmed((1 + 0.17F * brick.luck + 0.16F * fired + 0.1F * fine - 0.25F * pit) * (1 - 0.3F * burnt),
                   0.05F * fired - 0.17F * burnt) *
            glm::vec3(1, 1 + 0.09F * third, 1 + 0.06F * third);
        texel.tone = glm::mix(glm::vec3(1 + 0.14F * fine + 0.1F * chip), clay, face) *
                     (1 - 0.34F * weathering * ramp(-0.2F, 0.9F, wet + 0.2F * fired));
        texel.stains[Furrow] = std::max(1 - face, 0.55F * bloom);
        texel.roughness = 1.05F - 0.2F * burnt * face;
        return texel;
    };
}

} // namespace meristem::tiling
