#include "core/components/card.h"
#include "core/components/material.h"
#include "core/math/outline.h"
#include "core/mesh/scene_shading.h"
#include "core/mesh/shading_sites.h"
#include "core/trace/picture.h"
#include "tests/support/mesh_checks.h"
#include "tests/support/plant_builder.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace meristem {
namespace {

/// A pole with flat, leafy twigs.
PlantBuilder bush(bool withCard = true) {
    PlantBuilder plant;
    plant.document = must(addComponent(plant.document, leafType(), {})).document;
    plant.set("foliage.pattern=none").set("foliage.colour=#208020").set("leaf.length=0.15");
    plant.rod("pole", {"length=3", "children=40", "child_angle=70"}).on("plant", LinkKind::Tip);
    plant.document = must(addNode(plant.document, materialType(), "bark")).document;
    plant.set("pole.material=bark");
    plant.add(branchType(), "twig", {"length=0.8", "radius=0.008", "children=12", "arrangement=distichous"})
        .on("pole");
    plant.link("twig", "leaf", LinkKind::Each);
    if (withCard) {
        plant.add(cardType(), "card", {"resolution=512", "planes=1"});
        plant.document = must(insertAbove(plant.document, plant.id("twig"), plant.id("card")));
    }
    return plant;
}

const SceneMaterial& atlasOf(const Plant& plant) {
    return plant.scene.materials[plant.scene.geometry->parts.back().material];
}

RC_GTEST_PROP(Outline, EnclosesEveryPointWithFewCorners, ()) {
    const auto coordinate = rc::gen::inRange(-50, 50);
    std::vector<glm::vec2> points{{0, 0}, {1, 0}, {0, 1}};
    for (int count = *rc::gen::inRange(0, 60); count > 0; --count)
        points.emplace_back(*coordinate, *coordinate);
    const auto corners = *rc::gen::inRange<std::size_t>(4, 9);
    const std::vector<glm::vec2> outline = enclosingPolygon(convexHull(points), corners);
    RC_ASSERT(outline.size() >= 3U);
    RC_ASSERT(outline.size() <= corners);
    for (std::size_t i = 0; i < outline.size(); ++i)
        for (const glm::vec2 point : points)
            RC_ASSERT(
                glm::determinant(glm::mat2(glm::normalize(outline[(i + 1) % outline.size()] - outline[i]),
                                           point - outline[i])) > -0.1F);
}

TEST(Cards, SwitchedOffTheyLeaveThePlantAsItWas) {
    const auto meshOf = [](const PlantBuilder& plant) {
        return hashOf(flatten(*plant.plant().scene.geometry).vertices);
    };
    EXPECT_EQ(meshOf(bush().set("card.baked=false").set("twig.length.formula=value / depth")),
              meshOf(bush(false).set("twig.length.formula=value / depth")));
}

TEST(Cards, StandInForTwigsAtAFewTrianglesEach) {
    PlantBuilder plant = bush();
    for (const auto& [corners, planes] : {std::pair(4, 1), {7, 1}, {6, 3}}) {
        const Plant grown = plant.set(fmt::format("card.corners={}", corners))
                                .set(fmt::format("card.planes={}", planes))
                                .plant();
        EXPECT_EQ(grown.total().stems, 1U);
        EXPECT_EQ(grown.total().organs, 40U);
        EXPECT_EQ(grown.nodes[plant.index("card")].triangles, 40U * planes * (corners - 2));
        const MeshSurvey found = survey(flatten(*grown.scene.geometry));
        EXPECT_EQ(found.badVertices + found.withoutArea + found.flipped, 0U);
    }
}

TEST(Cards, LookLikeTheTwigThatTheyReplace) {
    for (const char* size : {"pole.child_size=1", "pole.child_size=0.25"}) {
        PlantBuilder plant = bush()
                                 .set(size)
                                 .set("pole.children=1")
                                 .set("pole.child_angle=0")
                                 .set("pole.child_turn=0")
                                 .set("card.variants=1")
                                 .set("card.dome=0")
                                 .set("card.face_light=0");
        plant.set("pole.radius=0.0001").set("twig.within_parent=false");
        plant.set("leaf.inherit_size=0")
            .set("leaf.face_light=0")
            .set("twig.crookedness=0")
            .set("twig.phototropism=0")
            .set("twig.child_angle.spread=0")
            .set("twig.child_turn.spread=0");
        plant.document.find(plant.id("pole"))->hidden = true;
        const Scene modelled = PlantBuilder(plant).set("card.baked=false").plant().scene;
        const Plant carded = plant.plant();
        const glm::vec3 face = faceOf(carded.skeleton().organs.at(0).placement.rotation);
        Camera camera = frame(*modelled.geometry, {static_cast<float>(azimuthOf(face)), 0}, 1);
        camera.eye = glm::mix(camera.target, camera.eye, 20.F);
        camera.fieldOfView /= 20;
        const PictureSettings settings{.size = {64, 64}, .samples = 4, .camera = camera, .transparent = true};
        const Texture twig = renderPicture(modelled, settings).value();
        const Texture card = renderPicture(carded.scene, settings).value();
        int covered = 0;
        int differing = 0;
        for (std::size_t i = 0; i < twig.pixels.size(); ++i) {
            covered += twig.pixels[i].a;
            differing += std::abs(twig.pixels[i].a - card.pixels[i].a);
        }
        EXPECT_GT(covered, 255 * 150) << size;
        EXPECT_LT(differing, covered / 8) << size;
    }
}

TEST(Cards, BleedTheirColourUnderTheAlphaAndHaveNormals) {
    const Plant plant = bush().plant();
    const SceneMaterial& atlas = atlasOf(plant);
    EXPECT_TRUE(atlas.colourMap->hasCutout);
    EXPECT_TRUE(std::ranges::all_of(atlas.colourMap->pixels, [](glm::u8vec4 pixel) { return pixel.g > 80; }));
    EXPECT_TRUE(
        std::ranges::all_of(atlas.normalMap->pixels, [](glm::u8vec4 pixel) { return pixel.b > 160; }));
    EXPECT_TRUE(
        std::ranges::any_of(atlas.normalMap->pixels, [](glm::u8vec4 pixel) { return pixel.r > 160; }));
}

TEST(Cards, AreBakedAgainOnlyWhenTheirTwigChanges) {
    PlantBuilder plant = bush();
    Pipeline pipeline;
    const auto run = [&](Baking baking) { return pipeline.run(plant.document, {}, baking).value(); };
    const Plant draft = run(Baking::Draft);
    const Plant final = run(Baking::Final);
    EXPECT_TRUE(draft.draft);
    EXPECT_FALSE(final.draft);
    EXPECT_EQ(atlasOf(final).colourMap->width, 512);
    EXPECT_EQ(draft.scene.geometry->bounds.max, final.scene.geometry->bounds.max);

    plant.set("pole.length=5").set("card.pitch=20").set("plant.scale=2");
    EXPECT_EQ(atlasOf(run(Baking::Draft)).colourMap, atlasOf(final).colourMap);
    EXPECT_FALSE(run(Baking::Draft).draft);

    plant.set("foliage.colour=#c02020");
    EXPECT_TRUE(run(Baking::Draft).draft);
    const Plant red = run(Baking::Final);
    EXPECT_GT(atlasOf(red).colour.r, 2 * atlasOf(red).colour.g);
    EXPECT_EQ(atlasOf(red).colourMap->pixels, atlasOf(plant.plant()).colourMap->pixels);
}

TEST(Cards, ShowWhenTheyOrAPartOfTheirTwigAreSolo) {
    for (const char* baked : {"card.baked=true", "card.baked=false"})
        for (const char* solo : {"card", "leaf"}) {
            PlantBuilder plant = bush().set(baked);
            plant.document.find(plant.id(solo))->solo = true;
            const Plant grown = plant.plant();
            EXPECT_GE(grown.total().organs, 40U) << baked << solo;
            EXPECT_EQ(grown.nodes[plant.index("pole")].triangles, 0U);
        }
}

TEST(Cards, OfABareTwigStayFlat) {
    PlantBuilder plant = bush().set("twig.children=0").set("twig.crookedness=0").set("card.dome=1");
    const Plant grown = plant.plant();
    for (const Vertex& vertex : grown.scene.geometry->parts.back().mesh->vertices)
        EXPECT_EQ(vertex.position.z, 0);
}

TEST(Cards, NameWhatIsWrongInTheirTwig) {
    EXPECT_THAT(errorOf(evaluate(bush().set("leaf.length.formula=1 / index").document)),
                testing::HasSubstr("leaf.length"));
    EXPECT_THAT(errorOf(evaluate(bush().set("twig.children=100000").set("leaf.segments=100").document)),
                testing::HasSubstr("past its limit"));
}

TEST(Cards, CopeWithNothingToBakeAndWithRecursions) {
    PlantBuilder bare;
    EXPECT_EQ(bare.add(cardType(), "card").on("plant").plant().total().triangles, 0U);
    EXPECT_EQ(bush().link("twig", "card", LinkKind::Tip).plant().total().organs, 40U);
}

TEST(BakedShading, IsDarkInsideTheCrownAndFacesOutOfIt) {
    const Plant plant =
        bush(false).set("pole.children=200").set("plant.occlusion=1").set("plant.crown_normals=0.5").plant();
    const std::vector<ScenePart>& parts = plant.scene.geometry->parts;
    const ShadingSites leaves(parts.back());
    const PartShading& shading = plant.scene.shading->parts.back();
    ASSERT_EQ(shading.openness.size(), leaves.size());
    ASSERT_EQ(shading.outward.size(), leaves.size());
    // The sums of openness, of how far normals face away from the pole, and of leaves.
    glm::vec3 inner(0);
    glm::vec3 outer(0);
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        const glm::vec3 away = leaves.position(i) * glm::vec3(1, 0, 1);
        (glm::length(away) < 0.45F ? inner : outer) +=
            glm::vec3(shading.openness[i], glm::dot(shading.outward[i], glm::normalize(away)), 1);
    }
    EXPECT_LT(inner.x / inner.z, 0.8F * outer.x / outer.z);
    EXPECT_GT(outer.y / outer.z, 0.6F);

    const PartShading& pole = plant.scene.shading->parts.front();
    EXPECT_EQ(pole.openness.size(), parts.front().mesh->vertices.size());
    EXPECT_TRUE(pole.outward.empty());
}

TEST(BakedShading, ALoneStemDoesNotShadeItself) {
    PlantBuilder plant;
    const Plant grown = plant.rod("pole", {"sides=3"}).on("plant").set("plant.occlusion=1").plant();
    EXPECT_EQ(std::ranges::min(grown.scene.shading->parts.front().openness), 255);
}

TEST(BakedShading, WaitsForAFinalRunAndIsThenKept) {
    PlantBuilder plant = bush(false);
    EXPECT_FALSE(plant.plant().scene.shading);
    Pipeline pipeline;
    const auto darkest = [](const Plant& grown) {
        return std::ranges::min(grown.scene.shading->parts.back().openness);
    };
    const Plant draft = pipeline.run(plant.set("plant.occlusion=1").document, {}, Baking::Draft).value();
    EXPECT_TRUE(draft.draft);
    const Plant final = pipeline.run(plant.document).value();
    EXPECT_EQ(final.scene.geometry, draft.scene.geometry);

    const Plant weaker =
        pipeline
            .run(plant.set("plant.occlusion=0.5").set("foliage.colour=#ff0000").document, {}, Baking::Draft)
            .value();
    EXPECT_FALSE(weaker.draft);
    EXPECT_NEAR(darkest(weaker), (255 + darkest(final)) / 2.0, 1);
    EXPECT_TRUE(pipeline.run(plant.set("pole.length=2").document, {}, Baking::Draft).value().draft);
}

} // namespace
} // namespace meristem
