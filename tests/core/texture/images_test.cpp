#include "core/texture/image_maps.h"
#include "core/texture/regions.h"
#include "core/texture/sheet.h"
#include "tests/support/leaf_sheet.h"
#include "tests/support/plant_builder.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace meristem {
namespace {

using testing::HasSubstr;

const std::filesystem::path images = MERISTEM_TESTS_DIR "/data/images";

// Each file's quarters are orange, green, blue and white, or four greys, from the top left. Where there is an
// alpha, the last is clear.
TEST(Images, EveryFormatAndDepthReadsAlike) {
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator(images)) {
        const std::string name = pathText(entry.path().filename());
        SCOPED_TRACE(name);
        const bool grey = name.starts_with("grey");
        const bool clear = name.find("alpha") != std::string::npos;
        const std::array<glm::vec3, 4> colours{
            {{200, 100, 50}, {40, 160, 60}, {20, 40, 180}, {255, 255, 255}}};
        const std::array<float, 4> greys{50, 128, 200, 255};
        for (const Texture& texture :
             {must(loadTexture(entry.path())), must(decodeTexture(readFile(entry.path()), name))}) {
            ASSERT_EQ(sizeOf(texture), glm::ivec2(32, 16));
            EXPECT_EQ(texture.hasCutout, clear);
            for (int quarter = 0; quarter < (clear ? 3 : 4); ++quarter)
                EXPECT_LT(glm::distance(levelsAt(texture, shareOf({quarter % 2, quarter / 2}, {2, 2})),
                                        glm::vec4(grey ? glm::vec3(greys[quarter]) : colours[quarter], 255)),
                          4);
        }
        ++files;
    }
    EXPECT_GE(files, 16);
}

TEST(Images, ATargaThatEndsEarlyOrIsTooLargeIsRefused) {
    for (const char* name : {"colour.tga", "alpha-rle.tga"}) {
        const std::string bytes = readFile(images / name);
        for (std::size_t length = 0; length < bytes.size(); ++length)
            ASSERT_THAT(errorOf(decodeTexture(bytes.substr(0, length), name)),
                        HasSubstr("cannot read the image"))
                << length;
    }
    std::string wide = readFile(images / "colour.tga");
    wide[13] = 0x40;
    EXPECT_THAT(errorOf(decodeTexture(wide, "wide.tga")),
                HasSubstr("16416 by 16 pixels, and the limit is 8192"));
}

TEST(Images, TheNearestColourIsBledUnderTheAlpha) {
    Texture texture = filledTexture({61, 7}, {255, 255, 255, 0});
    const glm::u8vec4 red(200, 0, 0, 255), blue(0, 0, 200, 140);
    for (std::size_t row = 0; row < 7; ++row) {
        texture.pixels[61 * row] = red;
        texture.pixels[61 * row + 60] = blue;
    }
    const Texture result = bled(texture);
    EXPECT_EQ(result.pixels[0], red);
    EXPECT_EQ(result.pixels[60], blue);
    EXPECT_GT(result.pixels[2].r, 170);
    EXPECT_GT(result.pixels[58].b, 170);
    for (std::size_t i = 0; i < result.pixels.size(); ++i) {
        EXPECT_EQ(result.pixels[i].g, 0);
        EXPECT_EQ(result.pixels[i].a, texture.pixels[i].a);
    }
    EXPECT_TRUE(bled(filledTexture({5, 3})).hasCutout);
}

TEST(Sheets, LeavesAreFoundStalkDownOnAnyPlainGround) {
    const ScratchFolder folder;
    const auto save = [&](const QImage& image, const char* name) {
        EXPECT_TRUE(image.save(QString::fromStdString(pathText(folder / name)), nullptr, 90));
        return folder / name;
    };
    const QImage clear = leafSheet(Qt::transparent);
    QImage mask = clear.convertToFormat(QImage::Format_Alpha8);
    mask.reinterpretAsFormat(QImage::Format_Grayscale8);
    const std::vector<std::array<std::filesystem::path, 2>> sheets{
        {save(clear, "alpha.png")},
        {save(leafSheet({244, 240, 228}), "paper.jpg")},
        {save(leafSheet({12, 12, 14}), "black.png")},
        {save(leafSheet({50, 120, 40}), "green.png"), save(mask.scaled(mask.size() * 1.2), "mask.png")}};
    for (const auto& [colour, opacity] : sheets) {
        SCOPED_TRACE(pathText(colour));
        const Texture sheet = must(loadSheet(colour, opacity));
        const std::vector<TurnedBox> boxes = findLeaves(sheet);
        ASSERT_EQ(boxes.size(), sheetLeaves.size());
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            EXPECT_NEAR(boxes[i].turn, sheetLeaves[i].turn, 4) << i;
            EXPECT_LT(glm::distance(boxes[i].centre * 900.0, sheetLeaves[i].centre), 9) << i;
            EXPECT_NEAR(boxes[i].size.y * 900, sheetLeafLength, 12) << i;
            const Texture leaf = cutFromSheet(sheet, MapKind::Colour, sizeOf(sheet), boxes[i], {512, 512});
            // No paper is left, on the margin or under the alpha.
            EXPECT_TRUE(std::ranges::none_of(leaf.pixels, [](glm::u8vec4 p) {
                return std::min({p.r, p.g, p.b}) > 170;
            })) << i;
        }
    }
    EXPECT_TRUE(findLeaves(withoutPaper(filledTexture({40, 40}, glm::u8vec4(255)))).empty());
}

TEST(Sheets, APickTurnsItsNormalsAndDropsItsNeighbours) {
    const Texture facingRight = filledTexture({10, 10}, normalToPixel({1, 0, 1}));
    // This leaf's tip points right.
    const Texture normals =
        cutFromSheet(facingRight, MapKind::Normal, {100, 100}, {{0.5, 0.5}, {0.4, 0.4}, 90}, {64, 64});
    EXPECT_LT(glm::distance(normalFromLevels(normals.pixels[0]), glm::normalize(glm::vec3(0, 1, 1))), 0.02);

    const Texture sheet = textureFromImage(leafSheet(Qt::transparent));
    const Texture wide =
        cutFromSheet(sheet, MapKind::Colour, sheetPixels, {{0.18, 0.22}, {0.4, 0.46}}, {512, 512});
    EXPECT_TRUE(std::ranges::none_of(wide.pixels, [](glm::u8vec4 p) { return p.b > p.r; }));
    EXPECT_GT(std::ranges::count_if(wide.pixels, isOpaque), 10'000);
}

} // namespace
} // namespace meristem
