#include "core/texture/patterns.h"
#include "tests/support/plant_builder.h"
#include "tests/support/scratch_folder.h"

#include <QImage>

#include <gmock/gmock.h>

namespace meristem {
namespace {

using testing::HasSubstr;

SceneMaterial foliageOf(const PlantBuilder& plant) {
    return plant.plant().scene.materials[1];
}

glm::vec3 pixel(const Texture& texture, int x, int y) {
    return texture.pixels[y * texture.width + x];
}

TEST(Patterns, BarkTilesWithoutASeam) {
    const Texture bark = barkPattern().tone;
    const auto step = [&](int from, int to) {
        double sum = 0;
        for (int i = 0; i < patternSize; ++i)
            sum += glm::distance(pixel(bark, from, i), pixel(bark, to, i)) +
                   glm::distance(pixel(bark, i, from), pixel(bark, i, to));
        return sum;
    };
    EXPECT_LT(step(patternSize - 1, 0), 1.5 * step(0, 1));
    EXPECT_GT(step(patternSize / 2, 0), 3 * step(0, 1));
}

TEST(Patterns, CardsAreCutOutWithinTheirEdgesAndColouredUnderTheAlpha) {
    for (const PatternRecipe recipe : {PatternRecipe{Pattern::Needles},
                                       {Pattern::Leaves, 1, 0},
                                       {Pattern::Leaves, 2, 3},
                                       {Pattern::Leaves, 7, 4},
                                       {Pattern::Leaves, 40, 0}}) {
        const Texture card = colourPattern(foliagePattern(recipe).tone, {{70, 120, 40}});
        EXPECT_TRUE(card.hasCutout);
        EXPECT_EQ(card.pixels.front(), glm::u8vec4(70, 120, 40, 0));
        for (std::size_t i = 0; i < patternSize; ++i)
            ASSERT_LT(std::max({card.pixels[i].a, card.pixels[i * patternSize].a,
                                card.pixels[i * patternSize + patternSize - 1].a}),
                      128)
                << recipe.leaves;
        // A stalk takes its colour here.
        EXPECT_EQ(card.pixels[(patternSize - 10) * patternSize + patternSize / 2].a, 255);
    }
    EXPECT_FALSE(foliagePattern({Pattern::Veins}).tone.hasCutout);
}

TEST(Materials, TheArtistsImagesReplaceThePattern) {
    const ScratchFolder folder;
    QImage image(2, 3, QImage::Format_ARGB32);
    image.fill(QColor(10, 20, 30, 0));
    image.setPixelColor(1, 0, QColor(200, 100, 50));
    const std::string file = pathText(folder / "my leaf.png");
    ASSERT_TRUE(image.save(QString::fromStdString(file)));

    PlantBuilder oak("oak");
    const SceneMaterial material = foliageOf(oak.set("foliage.colour_map=" + file));
    EXPECT_EQ(material.colourMap->height, 3);
    EXPECT_EQ(material.colourMap->pixels[1], glm::u8vec4(200, 100, 50, 255));
    EXPECT_TRUE(material.colourMap->hasCutout);
    EXPECT_EQ(material.normalMap, nullptr);
    EXPECT_EQ(foliageOf(oak.set("foliage.normal_map=" + file)).normalMap->width, 2);
}

TEST(Materials, AMissingOrDamagedImageIsNamedAndThePreviewGoesOn) {
    const ScratchFolder folder;
    PlantBuilder oak("oak");
    oak.set("bark.colour_map=" + pathText(folder / "bark.png"));
    EXPECT_THAT(errorOf(evaluate(oak.document)),
                testing::AllOf(HasSubstr("bark.colour_map: "), HasSubstr("bark.png is missing")));
    EXPECT_GT(Pipeline().run(oak.document)->total().triangles, 0U);

    folder.write("bark.png", "not a picture");
    EXPECT_THAT(errorOf(evaluate(oak.document)), HasSubstr("cannot read the image"));
}

} // namespace
} // namespace meristem
