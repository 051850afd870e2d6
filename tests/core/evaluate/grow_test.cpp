#include "tests/support/mesh_checks.h"
#include "tests/support/plant_builder.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

namespace meristem {
namespace {

using testing::HasSubstr;

std::uint64_t woodOf(const Document& document) {
    return hashOf(grow(document).skeleton.samples);
}

TEST(Links, TipGrowsOnceAndEachAtEverySocket) {
    PlantBuilder plant;
    plant.rod("stem", {"length=3", "children=7"})
        .on("plant")
        .add(leafType(), "leaf")
        .on("stem")
        .add(primitiveType(), "bud")
        .on("stem", LinkKind::Tip)
        .add(leafType(), "loose");
    EXPECT_EQ(plant.organs("leaf").size(), 7U);
    ASSERT_EQ(plant.organs("bud").size(), 1U);
    EXPECT_LT(glm::distance(plant.organs("bud")[0].placement.position, {0, 3, 0}), 1e-5);
    EXPECT_TRUE(plant.organs("loose").empty());
}

TEST(Links, ARecursionStopsAtItsDepthAndLastGrowsWhereItWouldHaveGoneOn) {
    PlantBuilder plant;
    plant.rod("stem", {"children=3"})
        .on("plant")
        .link("stem", "stem", LinkKind::Each, 3)
        .add(leafType(), "leaf")
        .on("stem", LinkKind::Last);
    EXPECT_EQ(plant.stems("stem").size(), 1U + 3 + 9 + 27);
    EXPECT_EQ(plant.organs("leaf").size(), 81U);

    plant.document.links[1].kind = LinkKind::Tip;
    ASSERT_EQ(plant.organs("leaf").size(), 1U);
    EXPECT_NEAR(plant.organs("leaf")[0].placement.position.y, 4 * 2, 1e-4);
}

TEST(Links, OnlyTheLinkThatClosesACycleLimitsIt) {
    PlantBuilder plant;
    plant.rod("a")
        .on("plant")
        .rod("b")
        .on("a", LinkKind::Tip)
        .link("b", "a", LinkKind::Tip, 5)
        .add(primitiveType(), "end")
        .on("a", LinkKind::Last);
    EXPECT_EQ(plant.stems("a").size(), 6U);
    EXPECT_EQ(plant.stems("b").size(), 6U);
    ASSERT_EQ(plant.organs("end").size(), 1U);
    EXPECT_NEAR(plant.organs("end")[0].placement.position.y, 11 * 2, 1e-3);
}

TEST(Numbers, TakeASpreadACurveAndAFormula) {
    PlantBuilder plant;
    plant.rod("stem", {"length=4", "children=401", "start=0", "end=1"})
        .on("plant")
        .add(leafType(), "leaf", {"length=1", "length.curve=[[0,1],[1,3]]"})
        .on("stem");
    const auto sizeOf = [&](std::size_t leaf) { return plant.organs("leaf")[leaf].placement.scale; };
    EXPECT_NEAR(sizeOf(100), 1.5, 1e-5);

    const std::pair<const char*, double> formulas[] = {{"value * 2", 3},   {"index / count", 100.0 / 401},
                                                       {"position", 0.25}, {"age", 0.75},
                                                       {"depth", 1},       {"height", 1},
                                                       {"size", 1},        {"-5", 0.0001}};
    for (const auto& [formula, expected] : formulas) {
        plant.set(fmt::format("leaf.length.formula={}", formula));
        EXPECT_NEAR(sizeOf(100), expected, 1e-5) << formula;
    }

    const auto leaves = plant.set(R"(leaf.length={"value": 1, "spread": 0.5})").organs("leaf");
    const auto [least, most] =
        std::ranges::minmax(leaves, {}, [](const Organ& organ) { return organ.placement.scale; });
    EXPECT_NEAR(least.placement.scale, 0.51, 0.01);
    EXPECT_NEAR(most.placement.scale, 1.49, 0.01);
}

TEST(Numbers, AFormulaThatGivesNoNumberIsNamed) {
    EXPECT_THAT(
        errorOf(evaluate(plainOak().set("limbs.length.formula=1 / index").set("trunk.start=0").document)),
        HasSubstr("limbs.length: the formula"));
}

TEST(Identity, ChangingTheLeavesMovesNoBranch) {
    for (const char* thickness : {"trunk.thickness=taper", "trunk.thickness=da_vinci"}) {
        PlantBuilder oak = plainOak();
        const std::uint64_t before = woodOf(oak.set(thickness).set("twigs.thickness=da_vinci").document);
        oak.set("leaves.length=1")
            .set("leaves.form=blade")
            .set("twigs.children=2")
            .add(primitiveType(), "acorn")
            .on("branches");
        ++oak.document.find(oak.id("leaves"))->reseed;
        EXPECT_EQ(woodOf(oak.document), before);
        EXPECT_EQ(woodOf(removeNodes(oak.document, std::array{oak.id("leaves")})), before);
    }
}

TEST(Identity, ResolutionMovesNothing) {
    PlantBuilder oak = plainOak();
    const Plant before = oak.plant();
    const Plant after = oak.set("trunk.segments=5")
                            .set("limbs.sides=3")
                            .set("twigs.segments=7")
                            .set("leaves.card_segments=3")
                            .plant();
    EXPECT_NE(after.total().triangles, before.total().triangles);
    EXPECT_EQ(hashOf(after.skeleton().samples), hashOf(before.skeleton().samples));
    EXPECT_TRUE(std::ranges::equal(after.skeleton().organs, before.skeleton().organs,
                                   [](const Organ& a, const Organ& b) {
                                       return a.placement.position == b.placement.position &&
                                              a.placement.rotation == b.placement.rotation;
                                   }));
}

TEST(Identity, AddingRootsRenamingAndReorderingReshapeNothing) {
    PlantBuilder pine("pine");
    const auto tips = [&] {
        std::map<std::uint64_t, float> heights;
        for (const auto& stem : pine.stems("shoots"))
            heights[stem.id] = stem.samples.back().position.y;
        return heights;
    };
    const auto before = tips();
    pine.add(branchType(), "roots").on("plant");
    pine.document = must(renameNode(pine.document, pine.id("limbs"), "boughs"));
    std::ranges::reverse(pine.document.links);
    std::reverse(pine.document.nodes.begin() + 1, pine.document.nodes.end());
    EXPECT_EQ(tips(), before);
}

TEST(Identity, IdsAreUniqueAndMoreChildrenRenumberNone) {
    const auto idsOf = [](const PlantBuilder& plant) {
        const Skeleton skeleton = grow(plant.document).skeleton;
        std::set<std::uint64_t> ids;
        for (const Stem& stem : skeleton.stems)
            ids.insert(stem.id);
        for (const Organ& organ : skeleton.organs)
            ids.insert(organ.id);
        EXPECT_EQ(ids.size(), skeleton.stems.size() + skeleton.organs.size());
        return ids;
    };
    PlantBuilder plant;
    plant.rod("stem", {"arrangement=whorled", "whorl=3", "children=12"})
        .on("plant")
        .rod("side", {"forks=2"})
        .on("stem")
        .add(leafType(), "leaf")
        .on("side");
    const auto few = idsOf(plant);
    EXPECT_TRUE(std::ranges::includes(idsOf(plant.set("stem.whorl=4").set("stem.children=40")), few));
    EXPECT_GT(idsOf(plainOak()).size(), 1000U);
}

TEST(Seeds, ALockedNodeKeepsItsShapeAndReseedingChangesOnlyOne) {
    PlantBuilder oak = plainOak();
    const auto shapeOf = [&](const char* node) { return hashOf(oak.stems(node).front().samples); };
    const std::uint64_t trunk = shapeOf("trunk");
    const std::uint64_t limb = shapeOf("limbs");
    ++oak.document.find(oak.id("limbs"))->reseed;
    EXPECT_EQ(shapeOf("trunk"), trunk);
    EXPECT_NE(shapeOf("limbs"), limb);

    oak.document.find(oak.id("trunk"))->lockedSeed = oak.document.seed++;
    EXPECT_EQ(shapeOf("trunk"), trunk);
    oak.document.find(oak.id("trunk"))->lockedSeed.reset();
    EXPECT_NE(shapeOf("trunk"), trunk);
}

TEST(Budget, ThePreviewHoldsWhatFitsAndMarksTheNode) {
    const PlantBuilder oak = plainOak();
    const Plant plant = Pipeline(Axes::Omit, {.triangles = 30'000}).run(oak.document).value();
    EXPECT_THAT(plant.total().triangles, testing::AllOf(testing::Le(30'000U), testing::Gt(29'000U)));
    ASSERT_EQ(plant.problems.size(), 1U);
    EXPECT_THAT(plant.problems[0].error.text(),
                HasSubstr("branches: this takes the plant past its limit of 30,000 triangles"));
}

TEST(Budget, APlantThatJustFitsIsWhole) {
    const PlantBuilder oak = plainOak();
    const std::size_t triangles = oak.plant().total().triangles;
    EXPECT_TRUE(grow(oak.document, {.triangles = triangles}).problems.empty());
    EXPECT_FALSE(grow(oak.document, {.triangles = triangles - 1}).problems.empty());
}

TEST(Budget, StopsRunawayRecursions) {
    for (const Component* type : components()) {
        // It grows nothing without a file.
        if (type == &meshType())
            continue;
        PlantBuilder plant;
        plant.add(*type, "loop")
            .on("plant")
            .link("loop", "loop", LinkKind::Each, deepestRecursion)
            .link("loop", "loop", LinkKind::Tip, deepestRecursion);
        const GrownPlant grown = grow(plant.document, {.parts = 20'000, .triangles = 100'000'000});
        ASSERT_EQ(grown.problems.size(), 1U) << type->info().key;
        EXPECT_THAT(grown.problems[0].error.message, HasSubstr("20,000 stems and organs"));
    }
}

TEST(Budget, APlantPastItsLimitIsShownOnlyInSmallPart) {
    PlantBuilder plant;
    plant.add(branchType(), "loop").on("plant").link("loop", "loop", LinkKind::Each, deepestRecursion);
    const Plant preview = Pipeline().run(plant.document).value();
    EXPECT_THAT(preview.total().triangles, testing::AllOf(testing::Le(2'000'000U), testing::Gt(1'900'000U)));
    ASSERT_EQ(preview.problems.size(), 1U);
    EXPECT_THAT(preview.problems[0].error.text(), HasSubstr("limit of 20,000,000 triangles"));
}

TEST(Pipeline, RedoesOnlyWhatAnEditTouches) {
    PlantBuilder oak = plainOak();
    Pipeline pipeline;
    const Plant first = pipeline.run(oak.document).value();

    oak.document.nodes[1].position.x += 50;
    const Plant recoloured = pipeline.run(oak.set("foliage.colour=#aa2200").document).value();
    EXPECT_EQ(recoloured.scene.geometry, first.scene.geometry);
    EXPECT_EQ(recoloured.scene.materials[0].colourMap, first.scene.materials[0].colourMap);
    EXPECT_NE(recoloured.scene.materials[1].colourMap->pixels, first.scene.materials[1].colourMap->pixels);

    oak.document.find(oak.id("trunk"))->hidden = true;
    const Plant hidden = pipeline.run(oak.document).value();
    EXPECT_EQ(hidden.grown, first.grown);
    EXPECT_EQ(hidden.total().triangles, first.total().triangles - first.nodes[1].triangles);

    oak.document.find(oak.id("leaves"))->solo = true;
    EXPECT_EQ(pipeline.run(oak.document)->total().triangles, first.nodes[oak.index("leaves")].triangles);
    EXPECT_NE(pipeline.run(oak.set("trunk.length=3").document)->grown, first.grown);
}

TEST(Pipeline, ACancelledRunGivesNothingAndSpoilsNothing) {
    const PlantBuilder oak = plainOak();
    Pipeline pipeline;
    const std::stop_source stop;
    stop.request_stop();
    EXPECT_FALSE(pipeline.run(oak.document, stop.get_token()));
    EXPECT_EQ(pipeline.run(oak.document)->total().triangles, oak.plant().total().triangles);
}

TEST(Pipeline, SetsTheHeightExactly) {
    PlantBuilder oak = plainOak();
    for (const double height : {3.0, 25.0}) {
        oak.document = must(setHeight(oak.document, oak.plant(), height));
        EXPECT_NEAR(oak.plant().height(), height, 1e-4);
    }
    EXPECT_THAT(errorOf(setHeight(emptyDocument(), PlantBuilder().plant(), 2)), HasSubstr("no height"));
}

TEST(Pipeline, HeightIsFromTheGroundWhateverIsHidden) {
    PlantBuilder plant;
    plant.rod("stem", {"length=3", "cap=false"})
        .on("plant")
        .add(primitiveType(), "bud", {"size=0.5"})
        .on("stem", LinkKind::Tip)
        .rod("root", {"length=2", "lean=180", "cap=false"})
        .on("plant");
    Pipeline pipeline;
    EXPECT_NEAR(pipeline.run(plant.document)->height(), 3.5, 1e-5);
    plant.document.find(plant.id("root"))->solo = true;
    EXPECT_NEAR(pipeline.run(plant.document)->height(), 3.5, 1e-5);
    EXPECT_NEAR(plant.plant().height(), 3.5, 1e-5);
    plant.document = must(setHeight(plant.document, plant.plant(), 7));
    EXPECT_NEAR(plant.plant().scene.geometry->bounds.min.y, -4, 1e-4);
    EXPECT_NEAR(pipeline.run(plant.document)->height(), 7, 1e-5);
}

Value anyValue(const Parameter& parameter) {
    if (!parameter.choices.empty())
        return Choice{*rc::gen::inRange(0, static_cast<int>(parameter.choices.size()))};
    if (std::holds_alternative<bool>(parameter.initial))
        return *rc::gen::arbitrary<bool>();
    const auto extreme = [&] {
        return *rc::gen::element(parameter.hard.min, parameter.slider.min, parameter.slider.max,
                                 parameter.hard.max);
    };
    if (std::holds_alternative<Curve>(parameter.initial))
        return Curve{{{0, extreme(), *rc::gen::element(-100.0, 0.0)}, {0.5, extreme()}, {1, extreme()}}};
    if (std::holds_alternative<Number>(parameter.initial))
        return Number{extreme(), parameter.varies
                                     ? *rc::gen::element(0.0, parameter.slider.max - parameter.slider.min)
                                     : 0};
    return parameter.shapes.empty() ? parameter.initial : (*rc::gen::elementOf(parameter.shapes)).shape;
}

RC_GTEST_PROP(Growth, AnyGraphWithExtremeValuesGivesAFiniteMeshWithinItsBudgetAndBounds, ()) {
    PlantBuilder plant;
    for (int i = 0; i < 4; ++i) {
        const Component& type = *components()[*rc::gen::element(0, 0, 1, 2, 3)];
        plant.add(type, std::to_string(i))
            .on(plant.document.nodes[*rc::gen::inRange(0, i + 1)].name,
                *rc::gen::element(LinkKind::Tip, LinkKind::Each, LinkKind::Last));
        for (std::size_t k = 0; k < type.parameters().size(); ++k)
            if (*rc::gen::element(true, false, false, false))
                plant.document = must(setValue(plant.document, plant.document.nodes.back().id, k,
                                               anyValue(type.parameters()[k])));
    }
    plant.link("3", std::to_string(*rc::gen::inRange(0, 4)), LinkKind::Each);

    const Plant grown = Pipeline(Axes::Include, {.parts = 2000, .triangles = 10'000, .joints = 50'000})
                            .run(plant.document)
                            .value();
    const Mesh mesh = flatten(*grown.scene.geometry);
    RC_ASSERT(mesh.triangleCount() <= 10'000U);
    RC_ASSERT(survey(mesh).badVertices == 0U);
    Bounds bounds;
    for (const Vertex& vertex : mesh.vertices)
        bounds.include(vertex.position);
    RC_ASSERT(glm::distance(bounds.size(), grown.scene.geometry->bounds.size()) <=
              1e-5F * glm::length(bounds.size()));
}

} // namespace
} // namespace meristem
