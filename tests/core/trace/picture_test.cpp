#include "core/io/picture_file.h"
#include "core/texture/texture_image.h"
#include "core/trace/picture.h"
#include "tests/support/plant_builder.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>
#include <tbb/task_arena.h>

namespace meristem {
namespace {

/// A square of side 1 that stands on the origin and faces Z, as this many quads.
std::shared_ptr<Mesh> square(unsigned quads = 1) {
    auto mesh = std::make_shared<Mesh>();
    for (unsigned row = 0; row <= quads; ++row)
        for (const float u : {0.F, 1.F}) {
            const float v = static_cast<float>(row) / static_cast<float>(quads);
            mesh->vertices.push_back({{u - 0.5F, v, 0}, {0, 0, 1}, {u, v}});
        }
    for (unsigned row = 0; row < quads; ++row)
        mesh->quads.push_back(glm::uvec4(0, 1, 3, 2) + 2 * row);
    return mesh;
}

Scene sceneOf(ScenePart part, SceneMaterial material, Bounds bounds = {{-0.5F, 0, 0}, {0.5F, 1, 0}}) {
    return {std::make_shared<SceneGeometry>(SceneGeometry{{std::move(part)}, bounds}), {std::move(material)}};
}

std::shared_ptr<Texture> texture(int width, int height, std::vector<glm::u8vec4> pixels,
                                 bool hasCutout = false) {
    return std::make_shared<Texture>(Texture{width, height, std::move(pixels), hasCutout});
}

Ray towards(float x, float y) {
    return {{x, y, 5}, {0, 0, -1}};
}

glm::u8vec4 pixelOf(const Texture& picture, int x, int y) {
    return picture.pixels.at(static_cast<std::size_t>(y) * picture.width + x);
}

TEST(Tracer, SeesInstancesAndTheirHolesWhetherItCopiesThemOrNot) {
    // Red at the top left, green at the bottom left, and clear on the right.
    const auto map = texture(2, 2, {{255, 0, 0, 255}, {0, 0, 0, 0}, {0, 255, 0, 255}, {0, 0, 0, 0}}, true);
    for (const unsigned quads : {1, 100}) {
        const Tracer tracer(
            sceneOf({.mesh = square(quads),
                     .instances = {{noTurn, {0, 0, 0}, 1}, {rolled(noTurn, 180), {10, 0, 1}, 2}}},
                    {.colourMap = map}));
        EXPECT_GT(tracer.trace(towards(-0.25F, 0.75F)).value().colour.r, 0.99F);
        EXPECT_GT(tracer.trace(towards(-0.25F, 0.25F)).value().colour.g, 0.99F);
        EXPECT_FALSE(tracer.trace(towards(0.25F, 0.75F)));
        EXPECT_FALSE(tracer.isBlocked(towards(0.25F, 0.75F)));
        EXPECT_TRUE(tracer.isBlocked(towards(-0.25F, 0.75F)));

        const Surface back = tracer.trace(towards(10.5F, 1.5F)).value();
        EXPECT_NEAR(back.distance, 4, 1e-4);
        EXPECT_LT(glm::distance(back.position, {10.5F, 1.5F, 1}), 1e-4);
        EXPECT_GT(back.normal.z, 0.999F);
        EXPECT_FALSE(tracer.trace(towards(9.5F, 1.5F)));
    }
}

TEST(Tracer, AGreenNormalMapLeansTowardsRisingV) {
    const Tracer tracer(sceneOf({.mesh = square()}, {.normalMap = texture(1, 1, {{128, 218, 218, 255}})}));
    EXPECT_LT(angleBetween(tracer.trace(towards(0.1F, 0.3F)).value().normal, {0, 1, 1}), 1);
}

TEST(Picture, ATransparentOneHoldsTheWholePlantAndNothingElse) {
    const Scene scene = PlantBuilder("daisy").plant().scene;
    for (const glm::ivec2 size : {glm::ivec2(96, 40), {40, 96}}) {
        const Texture picture =
            renderPicture(scene, {.size = size, .samples = 4, .framing = {70, 30}, .transparent = true})
                .value();
        Bounds shown;
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                if (pixelOf(picture, x, y).a > 0)
                    shown.include({x, y, 0});
        EXPECT_GT(std::min(shown.min.x, shown.min.y), 0);
        EXPECT_LT(shown.max.x, size.x - 1);
        EXPECT_LT(shown.max.y, size.y - 1);
        EXPECT_GT(std::max(shown.size().x / size.x, shown.size().y / size.y), 0.75);
    }
}

TEST(Picture, TheShadowFallsAwayFromTheSunAndSoftensWithDistance) {
    const Scene scene = sceneOf({.mesh = square()}, {});
    // From above, 4 m across, with -Z at the top.
    const Texture picture = renderPicture(scene, {.size = {100, 100},
                                                  .samples = 64,
                                                  .camera = Camera{{0, 100, 0}, {0, 0, 0}, 2.29F},
                                                  .sunDirection = 0,
                                                  .sunHeight = 30})
                                .value();
    const int lit = pixelOf(picture, 90, 30).r;
    const int dark = pixelOf(picture, 50, 30).r;
    EXPECT_LT(dark, lit - 30);
    EXPECT_NEAR(pixelOf(picture, 50, 70).r, lit, 12);
    const auto halfShaded = [&](int x, int y, glm::ivec2 step) {
        int count = 0;
        for (int i = 0; i < 12; ++i) {
            const int value = pixelOf(picture, x + i * step.x, y + i * step.y).r;
            count += value > dark + 12 && value < lit - 8 ? 1 : 0;
        }
        return count;
    };
    EXPECT_GT(halfShaded(50, 1, {0, 1}), halfShaded(57, 38, {1, 0}));
}

TEST(Picture, ALeafGlowsWithTheSunBehindIt) {
    const auto greenOf = [](float translucency) {
        const Scene scene =
            sceneOf({.mesh = square()},
                    {.colour = {0.3F, 0.5F, 0.15F}, .twoSided = true, .translucency = translucency});
        return pixelOf(renderPicture(scene, {.size = {9, 9}, .samples = 64, .sunDirection = 180}).value(), 4,
                       4)
            .g;
    };
    EXPECT_GT(greenOf(0.6F), greenOf(0) + 30);
}

TEST(Picture, DoesNotDependOnThreadsOrOnHowTheSamplesAreBatched) {
    const Scene scene = PlantBuilder("fern").plant().scene;
    const PictureSettings settings{.size = {48, 40}, .samples = 6};
    PictureRenderer renderer(scene, settings);
    tbb::task_arena(1).execute([&] {
        renderer.addSamples(1);
        renderer.addSamples(100);
    });
    EXPECT_EQ(renderer.picture().pixels, renderPicture(scene, settings).value().pixels);
}

TEST(Picture, AnEmptyPlantShowsTheStageAndAStoppedOneNothing) {
    const Texture stage = renderPicture({}, {.size = {8, 8}, .samples = 1}).value();
    EXPECT_GT(pixelOf(stage, 4, 0).b, pixelOf(stage, 4, 7).b);
    std::stop_source stop;
    stop.request_stop();
    EXPECT_FALSE(renderPicture(PlantBuilder("fern").plant().scene, {}, {stop.get_token()}));
}

TEST(PictureFile, KeepsAlphaInPngAndRefusesToLoseIt) {
    const ScratchFolder folder;
    const auto picture = texture(2, 1, {{10, 200, 30, 255}, {1, 2, 3, 40}}, true);
    must(savePicture(*picture, folder / "a.PNG"));
    EXPECT_EQ(must(loadTexture(folder / "a.PNG")).pixels, picture->pixels);
    EXPECT_THAT(errorOf(savePicture(*picture, folder / "a.jpg")),
                testing::HasSubstr("cannot be transparent"));
    EXPECT_THAT(errorOf(savePicture(*picture, folder / "a.exr")), testing::HasSubstr("must end in"));
    EXPECT_THAT(folder.names(), testing::ElementsAre("a.PNG"));
}

} // namespace
} // namespace meristem
