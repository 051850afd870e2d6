#include "tests/support/bark_checks.h"
#include "tests/support/plant_builder.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <tbb/task_arena.h>

namespace meristem {
namespace {

using Values = std::vector<std::string>;

Values welded(Values settings) {
    settings.insert(settings.begin(), {"weld=true", "weld_from=0", "adaptive=true"});
    return settings;
}

PlantBuilder trunk(Values settings = {}) {
    settings.insert(settings.begin(), {"length=8", "radius=0.4", "children=6", "end=0.8", "joints=24"});
    PlantBuilder plant;
    plant.add(branchType(), "trunk", welded(settings)).on("plant", LinkKind::Tip);
    return plant;
}

PlantBuilder tree(const Values& ofTrunk = {}, Values ofLimbs = {}) {
    ofLimbs.insert(ofLimbs.begin(), {"length=3", "radius=0.09", "children=4", "joints=8"});
    PlantBuilder plant = trunk(ofTrunk);
    plant.add(branchType(), "limbs", welded(ofLimbs)).on("trunk");
    return plant;
}

PlantBuilder oldTree() {
    return tree(
        {"forks=1", "flare=0.5", "buttresses=5", "root_length=2", "gnarl=0.5", "displacement=0.4", "knots=4"},
        {"forks=1", "sag=1", "tip_lift=30"});
}

/// Returns how the bark hangs together.
Closure expectWatertight(const Plant& plant) {
    const Mesh bark = barkOf(plant);
    const Closure closure = closureOf(bark);
    EXPECT_EQ(closure.badEdges, 0U);
    EXPECT_EQ(closure.pinchedVertices, 0U);
    const MeshSurvey found = survey(bark);
    EXPECT_EQ(found.badVertices, 0U);
    EXPECT_EQ(found.withoutArea, 0U);
    EXPECT_GT(found.volume, 0);
    return closure;
}

TEST(Weld, LimbsAndTrunkAreOneSmoothSurface) {
    for (const char* mesh : {"plant.wood_detail=0.5", "plant.wood_detail=2", "trunk.adaptive=false",
                             "limbs.adaptive=false", "trunk.flatness=0.4", "trunk.twist=200"}) {
        SCOPED_TRACE(mesh);
        const Plant plant = tree().set(mesh).plant();
        const Closure closure = expectWatertight(plant);
        EXPECT_EQ(closure.shells, 1U);
        EXPECT_EQ(survey(barkOf(plant)).flipped, 0U);
        // Only the flat underside of the trunk has sharp edges.
        Mesh aboveGround = barkOf(plant);
        std::erase_if(aboveGround.triangles,
                      [&](glm::uvec3 face) { return aboveGround.vertices[face.z].position.y < 0.1; });
        EXPECT_EQ(closureOf(aboveGround).creases, 0U);
    }
}

TEST(Weld, ForksAreOneSurfaceAtAnyAngleAndBalance) {
    for (const int angle : {20, 45, 80, 120})
        for (const double balance : {0.5, 0.7, 0.9}) {
            SCOPED_TRACE(fmt::format("{} {}", angle, balance));
            const Plant plant =
                trunk({"forks=2", "length=12", "fork_angle.spread=0", fmt::format("fork_angle={}", angle),
                       fmt::format("fork_balance={}", balance)})
                    .plant();
            EXPECT_EQ(expectWatertight(plant).shells, 1U);
        }
}

TEST(Weld, AStemOnTheTipCarriesItsParentOnInAMeshOfItsOwn) {
    PlantBuilder plant = trunk({"taper=[[0,1],[1,0.6]]"});
    plant.add(branchType(), "top", welded({"radius=0.12", "length=3", "lean=30", "roll=170"}))
        .on("trunk", LinkKind::Tip);
    const Plant grown = plant.plant();
    EXPECT_EQ(expectWatertight(grown).shells, 1U);
    ASSERT_EQ(grown.scene.geometry->parts.size(), 2U);
    for (const Vertex& vertex : grown.scene.geometry->parts[1].mesh->vertices)
        EXPECT_GT(vertex.position.y, 7);
}

TEST(Weld, ThinStemsAreInsertedAndClosed) {
    EXPECT_EQ(expectWatertight(tree({}, {"weld_from=0.1"}).plant()).shells, 7U);
    // The threshold is in the graph's metres, so scaling the plant changes nothing.
    EXPECT_EQ(expectWatertight(tree({}, {"weld_from=0.05"}).set("plant.scale=0.1").plant()).shells, 1U);
}

TEST(Weld, ACrowdedWhorlWeldsWhatFitsAndInsertsTheRest) {
    const Closure closure = expectWatertight(
        tree({"arrangement=whorled", "whorl=12", "children=12"}, {"radius=0.2", "crookedness=0"}).plant());
    EXPECT_GT(closure.shells, 1U);
    EXPECT_LE(closure.shells, 11U);
}

TEST(Weld, HundredsOfTwigsOnOneStraightSegmentAllFindTheirPlace) {
    const Plant plant = tree({"children=300", "crookedness=0", "phototropism=0", "taper=[[0,1],[1,1]]"},
                             {"radius=0.02", "length=1"})
                            .plant();
    EXPECT_LE(expectWatertight(plant).shells, 4U);
    EXPECT_EQ(survey(barkOf(plant)).flipped, 0U);
}

TEST(Weld, HidingANodeLeavesNoHole) {
    for (const char* name : {"limbs", "trunk"}) {
        PlantBuilder plant = tree();
        plant.document.find(plant.id(name))->solo = true;
        expectWatertight(plant.plant());
    }
}

TEST(Weld, AnOldTreeIsWatertightOverManySeeds) {
    PlantBuilder plant = oldTree();
    plant.add(branchType(), "twigs", welded({"length=0.8", "radius=0.02", "joints=3"})).on("limbs");
    plant.set("trunk.stubs=3").set("limbs.breakage=0.2");
    Pipeline pipeline;
    std::size_t stems = 0;
    std::size_t shells = 0;
    for (plant.document.seed = 1; plant.document.seed <= 40; ++plant.document.seed) {
        SCOPED_TRACE(plant.document.seed);
        const Plant grown = pipeline.run(plant.document).value();
        shells += expectWatertight(grown).shells;
        stems += grown.total().stems;
    }
    EXPECT_LT(shells, stems / 6);
}

TEST(Weld, AnLSystemIsWatertight) {
    PlantBuilder plant("stochastic-tree");
    const std::string node = plant.document.nodes[1].name;
    const Plant grown = plant.set(node + ".weld=true").set(node + ".weld_from=0").plant();
    const Closure closure = expectWatertight(grown);
    EXPECT_LT(closure.shells, grown.total().stems / 4);
}

RC_GTEST_PROP(Weld, AnyRadiiAndAnglesAreWatertightAndWithinTheBudget, ()) {
    PlantBuilder plant = tree();
    plant.document.seed = *rc::gen::inRange(1, 1000);
    const auto pick = [&](const std::string& key, const std::vector<double>& values) {
        const std::string setting = fmt::format("{}={}", key, *rc::gen::elementOf(values));
        RC_LOG() << setting << '\n';
        plant.set(setting);
    };
    for (const std::string node : {"trunk", "limbs"}) {
        pick(node + ".radius", {0.0001, 0.003, 0.1, 0.4, 3, 50});
        pick(node + ".length", {0.01, 1, 8, 100});
        pick(node + ".forks", {0, 0, 2});
        pick(node + ".fork_angle", {5, 45, 180});
        pick(node + ".crookedness", {0, 15, 120});
        pick(node + ".collar", {0, 0.5, 3});
        pick(node + ".gnarl", {0, 0, 2});
        pick(node + ".stubs", {0, 0, 5});
        plant.set(node + *rc::gen::element(".adaptive=true", ".adaptive=true", ".adaptive=false"));
        pick(node + ".sides", {3, 4, 16});
    }
    pick("trunk.child_angle", {0, 10, 50, 90, 170});
    pick("trunk.children", {1, 6, 30});
    pick("trunk.buttresses", {0, 1, 7});
    pick("trunk.root_length", {0, 0.01, 3});
    pick("plant.wood_detail", {0.1, 0.5, 1});
    plant.set(*rc::gen::element("limbs.within_parent=true", "limbs.within_parent=false"));

    const Plant grown = plant.plant();
    const Mesh bark = barkOf(grown);
    const Closure closure = closureOf(bark);
    RC_ASSERT(closure.badEdges == 0U);
    RC_ASSERT(closure.pinchedVertices == 0U);
    RC_ASSERT(survey(bark).badVertices == 0U);
    RC_ASSERT(grow(plant.document, {.triangles = bark.triangleCount() - 1}).overBudget);
}

TEST(Weld, AnyNumberOfThreadsGivesTheSameBytes) {
    const auto bytesWith = [](int threads) {
        return tbb::task_arena(threads).execute([] {
            const Mesh bark = barkOf(oldTree().plant());
            return std::array{hashOf(bark.vertices), hashOf(bark.quads), hashOf(bark.triangles)};
        });
    };
    EXPECT_EQ(bytesWith(1), bytesWith(4));
}

TEST(WoodDetail, RaisesTheTrianglesAndMovesNothing) {
    PlantBuilder plant = oldTree();
    const Plant coarse = plant.plant();
    const Plant fine = plant.set("plant.wood_detail=3").plant();
    EXPECT_GT(fine.total().triangles, 4 * coarse.total().triangles);
    EXPECT_EQ(hashOf(fine.skeleton().samples), hashOf(coarse.skeleton().samples));
}

TEST(WoodDetail, FollowsRadiusAndCurvature) {
    const auto trianglesOf = [](Values settings) {
        settings.insert(settings.begin(), {"crookedness=0", "phototropism=0", "taper=[[0,1],[1,1]]"});
        return trunk(settings).plant().total().triangles;
    };
    EXPECT_GT(trianglesOf({}), 3 * trianglesOf({"radius=0.01"}));
    EXPECT_GT(trianglesOf({"curvature=120"}), 3 * trianglesOf({}));
}

TEST(WoodDetail, PastTheBudgetTheDearestNodeIsNamed) {
    const PlantBuilder plant = tree({}, {"detail=4"});
    const std::size_t triangles = plant.plant().total().triangles;
    EXPECT_FALSE(grow(plant.document, {.triangles = 2 * triangles}).overBudget);
    const Plant refused = Pipeline(Axes::Omit, {.triangles = triangles / 2}).run(plant.document).value();
    ASSERT_EQ(refused.problems.size(), 1U);
    EXPECT_EQ(refused.problems[0].node, plant.id("limbs"));
    EXPECT_LE(refused.total().triangles, triangles / 2);
}

TEST(Bark, OnATaperingTrunkEveryTexelIsEvenInShapeAndSize) {
    for (const double tile : {0.3, 0.6, 1.2}) {
        const Mesh bark = barkOf(trunk({"length=15", "crookedness=0", "phototropism=0",
                                        "taper=[[0,1],[1,0.05]]", fmt::format("texture_size={}", tile)})
                                     .plant());
        std::vector<double> sizes;
        for (const Texels& face : texelsOf(bark)) {
            const double girth = 2 * std::numbers::pi * 0.4 * (1 - 0.95 * face.centre.y / 15);
            EXPECT_LT(face.stretch, 2) << tile << " at " << face.centre.y;
            if (face.centre.y > 0 && girth >= tile)
                sizes.push_back(face.size / tile);
        }
        const auto [least, most] = std::ranges::minmax(sizes);
        EXPECT_LT(most, 2 * least) << tile;
        EXPECT_LT(least, 1.1);
        EXPECT_GT(most, 0.9);
    }
}

TEST(Bark, MeetsItselfAroundAnEvenStem) {
    const Mesh bark =
        barkOf(trunk({"taper=[[0,1],[1,0.8]]", "crookedness=0", "phototropism=0", "gnarl=0.3"}).plant());
    int seams = 0;
    for (const Vertex& a : bark.vertices)
        for (const Vertex& b : bark.vertices)
            if (&a < &b && a.position == b.position && a.position.y > 0.1 && a.position.y < 7.9) {
                EXPECT_LT(glm::distance(a.uv - b.uv, glm::round(a.uv - b.uv)), 1e-4);
                ++seams;
            }
    EXPECT_GT(seams, 5);
}

TEST(Bark, JunctionsAndRootsStretchLittleOfIt) {
    for (const char* detail : {"plant.wood_detail=1", "plant.wood_detail=3"})
        EXPECT_GT(shareOf(texelsOf(barkOf(oldTree().set(detail).plant())),
                          [](const Texels& face) { return face.stretch < 2; }),
                  0.993);
}

TEST(Bark, StaysEvenOnCoarseTwigsThatTaperOrDroop) {
    for (const char* shape : {"taper=[[0,1],[1,0.1]]", "curvature=150"}) {
        PlantBuilder plant = trunk();
        plant.rod("twigs", {"length=1", "radius=0.01", "sides=3", "segments=2", "joints=8", shape})
            .on("trunk");
        const Plant grown = plant.plant();
        ASSERT_EQ(grown.scene.geometry->parts.size(), 2U);
        EXPECT_GT(shareOf(texelsOf(*grown.scene.geometry->parts[1].mesh),
                          [](const Texels& face) { return face.stretch < 2; }),
                  0.99)
            << shape;
    }
}

/// The least and the greatest distance of an upright trunk's bark from its axis, between two heights.
std::ranges::min_max_result<float> reachOf(Values settings, float from, float to) {
    settings.insert(settings.begin(), {"crookedness=0", "phototropism=0", "taper=[[0,1],[1,1]]", "detail=3"});
    std::vector<float> distances;
    for (const Vertex& vertex : barkOf(trunk(settings).plant()).vertices)
        if (vertex.position.y >= from && vertex.position.y <= to)
            distances.push_back(std::hypot(vertex.position.x, vertex.position.z));
    return std::ranges::minmax(distances);
}

TEST(Relief, FlareAndButtressesWidenOnlyTheFoot) {
    EXPECT_NEAR(reachOf({"flare=0.5"}, -0.01F, 0.01F).min, 0.6, 0.01);
    const auto [groove, ridge] = reachOf({"buttresses=5", "buttress_depth=1"}, -0.01F, 0.01F);
    EXPECT_LT(groove, 0.4);
    EXPECT_GT(ridge, 0.7);
    EXPECT_NEAR(reachOf({"flare=0.5", "buttresses=5"}, 2.5F, 8.01F).max, 0.4, 0.001);
}

TEST(Relief, GnarlDisplacementAndKnotsEachRoughenTheSurface) {
    for (const char* setting : {"gnarl=1", "displacement=1", "knots=3"}) {
        const auto [least, most] = reachOf({setting}, 0.1F, 7.9F);
        EXPECT_GT(most - least, 0.03) << setting;
        EXPECT_LT(most - least, 0.3) << setting;
    }
}

TEST(Roots, RunOverTheGroundDiveAndReshapeNothing) {
    PlantBuilder plant = tree({"flare=0.4", "buttresses=5", "thickness=da_vinci", "sag=1"});
    const auto limbs = plant.stems("limbs");
    const auto stems = plant.set("trunk.root_length=2.5").stems("trunk");
    ASSERT_EQ(stems.size(), 1U + 2 * 5);
    for (const auto& root : std::span(stems).subspan(1)) {
        const StemSample& middle = root.samples[root.joints / 2];
        EXPECT_LT(std::abs(middle.position.y), 1.2 * middle.radius);
        EXPECT_LT(root.samples.back().position.y, -root.samples.back().radius);
    }
    EXPECT_EQ(hashOf(plant.stems("limbs").back().samples), hashOf(limbs.back().samples));
    EXPECT_LE(expectWatertight(plant.plant()).shells, 2U);
}

TEST(DeadWood, BearsNoFoliageAndHasItsOwnMaterial) {
    PlantBuilder plant = tree({"children=20"}, {"dead=0.5"});
    plant.add(branchType(), "twigs", {"length=0.5", "children=3"})
        .on("limbs")
        .add(leafType(), "leaves")
        .on("twigs");
    const Plant grown = plant.plant();
    const Skeleton& skeleton = grown.skeleton();
    const auto dead =
        std::ranges::count_if(plant.stems("limbs"), [](const Stem& limb) { return limb.paint != 0; });
    EXPECT_GT(dead, 3);
    EXPECT_LT(dead, 17);
    EXPECT_EQ(grown.total().organs, (20U - dead) * 4 * 3);
    for (const Organ& leaf : skeleton.organs)
        EXPECT_EQ(skeleton.stems[leaf.parent.stem].paint, 0);
    std::vector<std::size_t> materials;
    for (const ScenePart& part : grown.scene.geometry->parts)
        if (part.node == plant.id("twigs"))
            materials.push_back(part.material);
    ASSERT_EQ(materials.size(), 2U);
    EXPECT_NE(materials[0], materials[1]);
}

TEST(BrokenWood, EndsEarlyWithNothingOnItsTip) {
    PlantBuilder plant = tree({}, {"breakage=1", "break_at=0.4", "break_at.spread=0", "forks=2"});
    plant.add(leafType(), "leaves").on("limbs", LinkKind::Tip);
    const auto limbs = plant.stems("limbs");
    ASSERT_EQ(limbs.size(), 6U);
    EXPECT_TRUE(limbs[0].broken);
    EXPECT_NEAR(limbs[0].length, 1.2, 1e-4);
    EXPECT_TRUE(plant.organs("leaves").empty());
    EXPECT_EQ(expectWatertight(plant.plant()).shells, 1U);
    EXPECT_EQ(expectWatertight(trunk({"stubs=5"}).plant()).shells, 1U);
    EXPECT_EQ(trunk({"stubs=5"}).stems("trunk").size(), 6U);
}

PlantBuilder beam(Values settings) {
    settings.insert(settings.begin(),
                    {"length=4", "radius=0.1", "lean=90", "joints=40", "taper=[[0,1],[1,1]]"});
    PlantBuilder plant;
    plant.rod("beam", settings).on("plant", LinkKind::Tip);
    return plant;
}

float dropOf(const PlantBuilder& plant) {
    return -plant.stems("beam")[0].samples.back().position.y;
}

TEST(Sag, ALevelStemBendsLikeACantilever) {
    // w l^4 / 8 E I, with wood of 800 kg/m^3.
    const double perKilogram = 256 / (8 * 2e7 * std::numbers::pi / 4 * 1e-4);
    const double own = 800 * std::numbers::pi * 0.01;
    EXPECT_NEAR(dropOf(beam({"sag=0.2"})), 0.2 * own * perKilogram, 0.008);
    EXPECT_NEAR(dropOf(beam({"sag=0.2", "weight=25"})), 0.2 * (own + 25) * perKilogram, 0.016);
    // However heavy, it only comes to hang.
    EXPECT_NEAR(dropOf(beam({"sag=1000", "weight=10000"})), 4, 0.3);
}

TEST(Sag, ChildrenWeighAndLeavesDoNot) {
    PlantBuilder plant = beam({"sag=0.5"});
    const float bare = dropOf(plant);
    EXPECT_EQ(dropOf(plant.add(leafType(), "leaves", {"length=2"}).on("beam")), bare);
    EXPECT_GT(dropOf(plant.rod("side", {"radius=0.08"}).on("beam")), 1.3 * bare);
}

TEST(Sag, TipsTurnUpAndAllThatGrowsOnThemFollows) {
    PlantBuilder plant = beam({"sag=1", "tip_lift=60"});
    plant.rod("top", {"length=0.1"})
        .on("beam", LinkKind::Tip)
        .add(primitiveType(), "bud")
        .on("top", LinkKind::Tip);
    const auto samples = plant.stems("beam")[0].samples;
    EXPECT_LT(headingOf(samples[20].frame).y, -0.05);
    EXPECT_GT(headingOf(samples.back().frame).y, 0.4);
    const auto top = plant.stems("top")[0].samples;
    EXPECT_LT(glm::distance(top[0].position, samples.back().position), 1e-4);
    const Placement bud = plant.organs("bud")[0].placement;
    EXPECT_LT(glm::distance(bud.position, top.back().position), 1e-3);
    EXPECT_LT(angleBetween(headingOf(bud.rotation), headingOf(samples.back().frame)), 0.5);
}

} // namespace
} // namespace meristem
