#include "core/components/material.h"
#include "core/texture/pixels.h"
#include "core/texture/sheet.h"
#include "tests/support/leaf_sheet.h"
#include "tests/support/plant_builder.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace meristem {
namespace {

using testing::HasSubstr;

SceneMaterial foliageOf(const PlantBuilder& plant) {
    return plant.plant().scene.materials[1];
}

/// A rod with 60 flat cards, in the material 'foliage'.
PlantBuilder cardsOnARod() {
    PlantBuilder plant;
    plant.rod("rod", {"children=60"}).on(plant.document.root().name, LinkKind::Tip);
    plant.add(leafType(), "card", {"form=card", "fold=0", "curl=0"}).on("rod");
    plant.document = must(addNode(plant.document, materialType(), "foliage")).document;
    return plant.set("card.material=foliage").set("foliage.pattern=leaf").set("foliage.resolution=low");
}

std::vector<ScenePart> partsOf(const Plant& plant, std::string_view name) {
    std::vector<ScenePart> parts;
    std::ranges::copy_if(plant.scene.geometry->parts, std::back_inserter(parts),
                         [&](const ScenePart& part) { return part.name == name; });
    return parts;
}

float proportionOf(const Mesh& mesh) {
    Bounds bounds;
    for (const Vertex& vertex : mesh.vertices)
        bounds.include(vertex.position);
    return bounds.size().x / bounds.size().y;
}

/// The mean colour of what is opaque, and in alpha the share that is, of the rectangle that a mesh wears.
glm::vec4 wornBy(const Mesh& mesh, const Texture& texture) {
    Bounds worn;
    for (const Vertex& vertex : mesh.vertices)
        worn.include({vertex.uv.x, 1 - vertex.uv.y, 0});
    constexpr int steps = 60;
    glm::vec4 sum(0);
    for (int i = 0; i <= steps * steps + 2 * steps; ++i) {
        const glm::vec2 share =
            glm::vec2(glm::ivec2(i % (steps + 1), i / (steps + 1))) / static_cast<float>(steps);
        if (const glm::vec4 levels =
                levelsAt(texture, glm::mix(glm::vec2(worn.min), glm::vec2(worn.max), share));
            levels.a >= 128)
            sum += glm::vec4(glm::vec3(levels), 1);
    }
    return {glm::vec3(sum) / sum.a, sum.a / ((steps + 1) * (steps + 1))};
}

std::string saved(const QImage& image, const std::filesystem::path& path) {
    EXPECT_TRUE(image.save(QString::fromStdString(pathText(path))));
    return pathText(path);
}

TEST(Materials, OneLeafTextureCutsCardsOutAndCoversBlades) {
    PlantBuilder builder = cardsOnARod();
    builder.add(leafType(), "blade", {"material=foliage"}).on("rod").set("foliage.leaf_shape=palmate");
    const Plant plant = builder.plant();
    const Texture& texture = *plant.scene.materials[0].colourMap;
    const glm::vec4 card = wornBy(*partsOf(plant, "card").at(0).mesh, texture);
    const glm::vec4 blade = wornBy(*partsOf(plant, "blade").at(0).mesh, texture);
    EXPECT_LT(card.a, 0.6);
    EXPECT_EQ(blade.a, 1);
    EXPECT_LT(glm::distance(glm::vec3(card), glm::vec3(blade)), 15);
    EXPECT_FALSE(builder.set("foliage.cut_out=never").plant().scene.materials[0].colourMap->hasCutout);
}

TEST(Materials, ACardTakesTheWidthOfItsLeafUnlessToldNotTo) {
    PlantBuilder plant = cardsOnARod();
    const auto proportion = [&] { return proportionOf(*partsOf(plant.plant(), "card").at(0).mesh); };
    plant.set("foliage.leaf_shape=lanceolate").set("foliage.stalk=0");
    EXPECT_NEAR(proportion(), 0.21, 0.03);
    // Each half keeps its width as it folds.
    const float flat = proportion();
    plant.set("card.fold=60");
    EXPECT_NEAR(proportion(), flat / 2, 1e-3);
    plant.set("card.fold=0").set("foliage.true_shape=false");
    EXPECT_NEAR(proportion(), 0.55, 1e-3);
}

TEST(Materials, VariantsAreDealtEvenlyAndNothingRegrows) {
    PlantBuilder builder = cardsOnARod();
    Pipeline pipeline;
    const Plant before = *pipeline.run(builder.document);
    const Plant after = *pipeline.run(builder.set("foliage.variants=4").document);
    EXPECT_EQ(before.grown, after.grown);
    EXPECT_EQ(before.total().organs, after.total().organs);
    std::set<float> covers;
    for (const ScenePart& part : partsOf(after, "card")) {
        EXPECT_GT(part.instances.size(), 6U);
        covers.insert(wornBy(*part.mesh, *after.scene.materials[0].colourMap).r);
    }
    EXPECT_EQ(covers.size(), 4U);

    const Plant recoloured = *pipeline.run(builder.set("foliage.colour=#804020").document);
    EXPECT_EQ(recoloured.scene.geometry, after.scene.geometry);
    EXPECT_EQ(recoloured.scene.materials[0].normalMap, after.scene.materials[0].normalMap);
    EXPECT_NE(recoloured.scene.materials[0].colourMap, after.scene.materials[0].colourMap);
}

TEST(Materials, EachPickBecomesAVariantInItsOwnShapeAndIsSaved) {
    const ScratchFolder folder;
    PlantBuilder builder = cardsOnARod();
    builder.set("foliage.colour_map=" + saved(leafSheet(Qt::white), folder / "sheet.png"));
    builder.set("foliage.roughness_map=" +
                saved(leafSheet(Qt::white).scaled(100, 100), folder / "rough.png"));
    std::vector<TurnedBox> boxes = findLeaves(must(loadSheet(folder / "sheet.png", {})));
    boxes.erase(boxes.begin());
    builder.document.materials[0].values[materialType().picks.index] = Picks{boxes};
    const Plant plant = builder.plant();
    const std::vector<ScenePart> parts = partsOf(plant, "card");
    ASSERT_EQ(parts.size(), 3U);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto [red, green, blue] = sheetLeaves[i + 1].colouring.srgb;
        const glm::vec4 worn = wornBy(*parts[i].mesh, *plant.scene.materials[0].colourMap);
        EXPECT_LT(glm::distance(glm::vec3(worn), glm::vec3(red, green, blue)), 20) << i;
        EXPECT_NEAR(worn.a, 0.55, 0.15);
        EXPECT_NEAR(proportionOf(*parts[i].mesh), proportionOf(PatternRecipe{sheetLeaves[i + 1].recipe}),
                    0.05);
    }
    EXPECT_NE(plant.scene.materials[0].roughnessMap, nullptr);

    must(savePlant(builder.document, folder / "picked.plant"));
    EXPECT_EQ(must(loadPlant(folder / "picked.plant")).materials[0][materialType().picks], Picks{boxes});
    EXPECT_THAT(errorOf(assign(builder.document, R"(foliage.picks=[{"centre":[0.5,0.5],"size":[0,1]}])")),
                HasSubstr("a pick's size of 0 is out of range"));
    EXPECT_THAT(errorOf(assign(builder.document, R"(foliage.picks=[{"size":[1,1]}])")),
                HasSubstr("a centre such as"));
}

TEST(Materials, SeparateMapsMayBeOfAnySize) {
    const ScratchFolder folder;
    QImage colour(4, 2, QImage::Format_RGB32);
    colour.fill(Qt::white);
    for (int i = 0; i < 6; ++i)
        colour.setPixelColor(i % 3, i / 3, QColor(30, 90, 20));
    QImage halves(16, 1, QImage::Format_Grayscale16);
    for (int x = 0; x < 16; ++x)
        halves.setPixelColor(x, 0, x < 8 ? Qt::white : Qt::black);
    const std::string mask = saved(halves, folder / "halves.tif");
    PlantBuilder plant = cardsOnARod();
    plant.set("foliage.pattern=none").set("foliage.colour=#1e5a14").set("foliage.opacity_map=" + mask);
    EXPECT_EQ(plant.plant().scene.materials[0].colourMap->pixels.back(), glm::u8vec4(30, 90, 20, 0));

    const std::string file = saved(colour, folder / "colour.png");
    plant.set("foliage.colour_map=" + file)
        .set("foliage.roughness_map=" + file)
        .set("foliage.translucency_map=" + mask);
    const SceneMaterial material = plant.set("foliage.translucency=0.5").plant().scene.materials[0];
    EXPECT_EQ(sizeOf(*material.colourMap), glm::ivec2(16, 2));
    EXPECT_EQ(material.colourMap->pixels.front(), glm::u8vec4(30, 90, 20, 255));
    EXPECT_EQ(material.colourMap->pixels.back(), glm::u8vec4(30, 90, 20, 0));
    EXPECT_EQ(material.roughnessMap->pixels.front(), glm::u8vec4(66, 66, 66, 255));
    EXPECT_EQ(material.translucencyMap->pixels.back(), glm::u8vec4(0, 0, 0, 255));
    EXPECT_EQ(material.translucency, 0.5F);
}

TEST(Materials, EverySliderOfAPatternChangesItsMaps) {
    for (const char* setting : {"leaf_shape=lobed", "leaf_shape=palmate", "leaf_shape=ovate", "pattern=petal",
                                "pattern=furrowed_bark", "pattern=birch_bark"}) {
        PlantBuilder plant = cardsOnARod();
        for (const char* feature :
             {setting, "teeth=20", "blemishes=0.5", "streaks=0.5", "spots=0.5", "moss=0.3", "lichen=0.3"})
            plant.set(std::string("foliage.") + feature);
        const auto fingerprint = [](const Document& document) {
            std::vector<Problem> problems;
            const SceneMaterial material = MaterialBuilder().build(document, problems)[0];
            return hashOf(material.colourMap->pixels) ^ hashOf(material.normalMap->pixels);
        };
        const std::uint64_t before = fingerprint(plant.document);
        for (std::size_t i = 0; i < materialType().parameters().size(); ++i) {
            const Parameter& parameter = materialType().parameters()[i];
            Document changed = plant.document;
            auto* number = std::get_if<Number>(&changed.materials[0].values[i]);
            if (!number || !parameter.when || !changed.materials[0].uses(parameter))
                continue;
            number->value = parameter.slider.max;
            EXPECT_NE(fingerprint(changed), before) << setting << ": " << parameter.key;
        }
    }
}

TEST(Materials, TheArtistsImagesReplaceThePattern) {
    const ScratchFolder folder;
    QImage image(2, 3, QImage::Format_ARGB32);
    image.fill(QColor(10, 20, 30, 0));
    image.setPixelColor(1, 0, QColor(200, 100, 50));
    const std::string file = saved(image, folder / "my leaf.png");

    PlantBuilder oak = plainOak();
    const SceneMaterial material = foliageOf(oak.set("foliage.colour_map=" + file));
    EXPECT_EQ(material.colourMap->height, 3);
    EXPECT_EQ(material.colourMap->pixels[1], glm::u8vec4(200, 100, 50, 255));
    EXPECT_EQ(material.colourMap->pixels[5], glm::u8vec4(200, 100, 50, 0));
    EXPECT_TRUE(material.colourMap->hasCutout);
    EXPECT_EQ(material.normalMap, nullptr);
    EXPECT_EQ(foliageOf(oak.set("foliage.normal_map=" + file)).normalMap->width, 2);
}

TEST(Materials, AMissingOrDamagedImageIsNamedAndThePreviewGoesOn) {
    const ScratchFolder folder;
    PlantBuilder oak = plainOak();
    oak.set("bark.colour_map=" + pathText(folder / "bark.png"));
    EXPECT_THAT(errorOf(evaluate(oak.document)),
                testing::AllOf(HasSubstr("bark.colour_map: "), HasSubstr("bark.png is missing")));
    EXPECT_GT(Pipeline().run(oak.document)->total().triangles, 0U);

    folder.write("bark.png", "not a picture");
    EXPECT_THAT(errorOf(evaluate(oak.document)), HasSubstr("cannot read the image"));
}

} // namespace
} // namespace meristem
