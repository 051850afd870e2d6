#include "core/texture/painters.h"
#include "core/texture/regions.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace meristem {
namespace {

constexpr int side = 128;
const Colouring green{{70, 120, 40}};

glm::vec4 pixel(const Texture& texture, int x, int y) {
    return texture.pixels[y * texture.width + x];
}

double meanOf(const Texture& texture, int channel) {
    double sum = 0;
    for (const glm::u8vec4 levels : texture.pixels)
        sum += levels[channel];
    return sum / static_cast<double>(texture.pixels.size());
}

/// The share of the texture that one cut-out covers and the other does not.
double outlineDifference(const Texture& a, const Texture& b) {
    int different = 0;
    for (int i = 0; i < side * side; ++i) {
        const glm::vec2 share = shareOf({i % side, i / side}, {side, side});
        different += (levelsAt(a, share).a > 128) != (levelsAt(b, share).a > 128) ? 1 : 0;
    }
    return 1.0 * different / (side * side);
}

float anyShare() {
    return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(0, 5))) / 4;
}

int anyCount(int least, int most) {
    return least + static_cast<int>(anyShare() * static_cast<float>(most - least));
}

TEST(Patterns, EveryBarkTilesWithoutASeam) {
    for (int kind = 0; kind <= static_cast<int>(BarkKind::Ringed); ++kind)
        for (const float density : {0.15F, 1.F, 1.37F}) {
            const PatternMaps maps =
                makePattern({BarkRecipe{BarkKind(kind), density, 0.7F, 0.3F, 0.3F}, side});
            for (const Texture* map : {&maps.tone, &maps.stains, &maps.normals, &maps.finish})
                for (const bool sideways : {true, false}) {
                    const auto stepAfter = [&](int line) {
                        const int next = (line + 1) % side;
                        double sum = 0;
                        for (int i = 0; i < side; ++i)
                            sum += glm::length(glm::vec3(sideways
                                                             ? pixel(*map, line, i) - pixel(*map, next, i)
                                                             : pixel(*map, i, line) - pixel(*map, i, next)));
                        return sum;
                    };
                    double largest = 0;
                    for (int line = 0; line < side - 1; ++line)
                        largest = std::max(largest, stepAfter(line));
                    EXPECT_LT(stepAfter(side - 1), 1.1 * largest) << kind << ' ' << density;
                }
        }
}

TEST(Patterns, NormalsLeanAwayFromHigherGroundWithGreenUp) {
    const auto normalOn = [](glm::vec2 rise) {
        return normalFromLevels(pixel(
            paint({{8, 8}}, [&](glm::ivec2, glm::vec2 uv) { return Texel{.height = glm::dot(uv, rise)}; })
                .normals,
            4, 4));
    };
    EXPECT_LT(glm::distance(normalOn({1, 0}), glm::normalize(glm::vec3(-1, 0, 1))), 0.01);
    EXPECT_LT(glm::distance(normalOn({0, 1}), glm::normalize(glm::vec3(0, -1, 1))), 0.01);

    // A furrow's walls face into it.
    const PatternMaps bark = makePattern({BarkRecipe{}, 256});
    glm::vec2 agreement(0);
    for (int y = 1; y < 255; ++y)
        for (int x = 1; x < 255; ++x)
            agreement += glm::vec2(normalFromLevels(pixel(bark.normals, x, y))) *
                         glm::vec2(pixel(bark.stains, x + 1, y).r - pixel(bark.stains, x - 1, y).r,
                                   pixel(bark.stains, x, y - 1).r - pixel(bark.stains, x, y + 1).r);
    EXPECT_GT(agreement.x, 0);
    EXPECT_GT(agreement.y, 0);
}

TEST(Patterns, MossAndLichenSpreadWithTheirSliders) {
    const auto cover = [](float amount, int channel) {
        return meanOf(makePattern({BarkRecipe{.moss = amount, .lichen = amount}, side}).stains, channel);
    };
    for (const int channel : {1, 2}) {
        EXPECT_EQ(cover(0, channel), 0);
        EXPECT_GT(cover(0.3F, channel), 2);
        EXPECT_GT(cover(0.8F, channel), 2 * cover(0.3F, channel));
    }
}

TEST(Patterns, ShapesDifferFromOneAnother) {
    std::vector<Texture> outlines;
    for (int shape = 0; shape <= static_cast<int>(LeafShape::Strap); ++shape)
        outlines.push_back(makePattern({LeafRecipe{LeafShape(shape)}, side}).tone);
    for (int shape = 0; shape <= static_cast<int>(PetalShape::Fringed); ++shape)
        outlines.push_back(makePattern({PetalRecipe{PetalShape(shape), true}, side}).tone);
    for (std::size_t a = 0; a < outlines.size(); ++a)
        for (std::size_t b = 0; b < a; ++b)
            EXPECT_GT(outlineDifference(outlines[a], outlines[b]), 0.025) << a << ' ' << b;
}

TEST(Patterns, ALobedLeafHasAsManyLobesAsAskedFor) {
    for (const int lobes : {2, 4, 7}) {
        const Texture leaf = makePattern({LeafRecipe{.shape = LeafShape::Lobed, .lobes = lobes}, 512}).tone;
        int peaks = 0;
        int extreme = 0;
        bool widening = true;
        for (int y = leaf.height - 1; y >= 0; --y) {
            int width = 0;
            for (int x = leaf.width / 2; x < leaf.width; ++x)
                width = pixel(leaf, x, y).a > 128 ? x : width;
            if (widening ? width < extreme - 4 : width > extreme + 4) {
                peaks += widening ? 1 : 0;
                widening = !widening;
            }
            extreme = widening ? std::max(extreme, width) : std::min(extreme, width);
        }
        EXPECT_NEAR(peaks, lobes, 1);
    }
}

RC_GTEST_PROP(Patterns, AnyLeafIsOnePieceOnItsStalkOrCoversABlade, ()) {
    LeafRecipe leaf{.shape = LeafShape(*rc::gen::resize(100, rc::gen::inRange(0, 8))),
                    .breadth = 0.3F + 2.7F * anyShare() * anyShare(),
                    .lobes = anyCount(1, 9),
                    .fingers = anyCount(2, 13),
                    .lobeDepth = anyShare(),
                    .lobePoints = anyShare(),
                    .teeth = anyCount(0, 100),
                    .toothSize = anyShare(),
                    .veins = anyCount(1, 24),
                    .veinArch = anyShare(),
                    .parallelVeins = anyShare() > 0.9F,
                    .stalk = anyShare()};
    leaf.cutOut = anyShare() > 0.2F;
    const Texture tone = makePattern({leaf, side, anyCount(0, 999)}).tone;
    RC_ASSERT(tone.hasCutout == leaf.cutOut);
    const Regions pieces(sizeOf(tone), maskOf(tone, [](glm::u8vec4 levels) { return levels.a > 0; }));
    const Regions::Region largest = std::ranges::max(pieces.regions, {}, &Regions::Region::area);
    RC_ASSERT(largest.high.y == tone.height - 1);
    RC_ASSERT(largest.low.y < tone.height / 10);
    RC_ASSERT(std::ranges::all_of(tone.pixels, [](glm::u8vec4 levels) { return levels.g > 70; }));
}

TEST(Patterns, CardsAreCutOutWithinTheirEdgesAndColouredUnderTheAlpha) {
    std::vector<PatternRecipe> recipes{{NeedlesRecipe{}}, {PetalRecipe{.cutOut = true}}};
    for (const LeafShape shape : {LeafShape::Ovate, LeafShape::Cordate, LeafShape::Lobed, LeafShape::Palmate})
        for (const int leaves : {1, 2, 7, 40})
            recipes.push_back({LeafRecipe{.shape = shape, .leaves = leaves}, 256});
    for (const PatternRecipe& recipe : recipes) {
        SCOPED_TRACE(&recipe - recipes.data());
        const Texture card = colourPattern(makePattern(recipe), green);
        EXPECT_TRUE(card.hasCutout);
        for (const glm::u8vec4 levels : card.pixels)
            ASSERT_TRUE(levels.a > 0 || glm::distance(glm::vec3(levels), glm::vec3(70, 120, 40)) < 75);
        for (int i = 0; i < card.height; ++i)
            ASSERT_LT(std::max({pixel(card, i % card.width, 0).a, pixel(card, 0, i).a,
                                pixel(card, card.width - 1, i).a}),
                      128);
        // A modelled stalk takes its colour here.
        EXPECT_GT(levelsAt(card, {0.5F, 0.98F}).a, 200);
    }
}

TEST(Patterns, VeinsArePalerAndRougherAndPassLessLight) {
    const PatternMaps leaf = makePattern({LeafRecipe{.cutOut = false}});
    const Texture light = translucencyOf(leaf);
    const Texture roughness = roughnessOf(leaf, 0.5F);
    const glm::vec2 midrib(0.5F, 0.7F);
    EXPECT_GT(levelsAt(leaf.tone, midrib).g, 1.15 * meanOf(leaf.tone, 1));
    EXPECT_LT(levelsAt(light, midrib).r, 0.5 * meanOf(light, 0));
    EXPECT_GT(levelsAt(roughness, midrib).r, meanOf(roughness, 0));
    EXPECT_NEAR(meanOf(roughness, 0), 128, 8);
    for (const Texture* grey : {&light, &roughness})
        EXPECT_TRUE(std::ranges::all_of(
            grey->pixels, [](glm::u8vec4 p) { return p.r == p.g && p.g == p.b && p.a == 255; }));
}

TEST(Patterns, APetalsMarkingsStayWithinTheirReach) {
    const Texture stains =
        makePattern({PetalRecipe{.streaks = 0.5F, .spots = 1, .reach = 0.4F}, side}).stains;
    glm::vec4 upper(0), lower(0);
    for (int i = 0; i < side * side; ++i)
        (i < side * side / 4 ? upper : lower) += pixel(stains, i % side, i / side) / 255.F;
    EXPECT_EQ(upper.r + upper.g, 0);
    EXPECT_GT(std::min(lower.r, lower.g), 100);
}

} // namespace
} // namespace meristem
