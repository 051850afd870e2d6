#include "core/components/lsystem/lsystem.h"
#include "core/components/obstacle.h"
#include "core/components/shapers/shapers.h"
#include "core/components/weber_penn/weber_penn.h"
#include "tests/support/mesh_checks.h"
#include "tests/support/plant_builder.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace meristem {
namespace {

using testing::HasSubstr;
using Values = std::vector<std::string>;

/// Its near face lies at x = 0.5, and its top at y = 2.
const Values wall{"position_x=0.75", "size_x=0.5", "size_y=2", "size_z=20"};

Values operator+(Values a, const Values& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

PlantBuilder below(PlantBuilder plant, const Values& settings, const std::string& name = "obstacle",
                   std::string_view child = "plant") {
    plant.add(obstacleType(), name, settings);
    plant.document = must(insertAbove(plant.document, plant.id(child), plant.id(name)));
    return plant;
}

PlantBuilder pole(const Values& settings = {}) {
    return PlantBuilder()
        .rod("pole", Values{"length=4", "radius=0.02", "joints=4", "segments=2", "children=30"} + settings)
        .on("plant", LinkKind::Tip);
}

PlantBuilder tree() {
    return PlantBuilder()
        .add(branchType(), "trunk", {"length=3", "radius=0.08", "children=8", "forks=1", "stubs=3"})
        .on("plant", LinkKind::Tip)
        .add(branchType(), "limb", {"length=1.5", "children=6", "joints=4", "sag=2", "dead=0.2"})
        .on("trunk")
        .add(leafType(), "leaf", {"length=0.12"})
        .on("limb");
}

PlantBuilder drawn(const std::string& rules) {
    return PlantBuilder()
        .add(lsystemType(), "rules", {"rules=" + rules, "scale=1"})
        .on("plant", LinkKind::Tip);
}

PlantBuilder bush() {
    return drawn("Axiom: "
                 "!(0.04)F(1)[+(50)F(1){.+(30)f(0.3).-(90)f(0.3).}]/(80)F(1)[&(60)F(1)[+(40)F(0.5)L]F(0.4)]"
                 "[-(70)F(1.5){.+(30)f(0.3).-(90)f(0.3).}]+(20)F(1)L")
        .add(leafType(), "leaf", {"length=0.1"})
        .on("rules");
}

PlantBuilder weberPenn() {
    PlantBuilder plant;
    plant.add(weberPennType(), "tree").on("plant", LinkKind::Tip);
    return plant;
}

std::uint64_t bytesOf(const PlantBuilder& plant) {
    return hashOf(flatten(*plant.plant().scene.geometry).vertices);
}

float lengthOf(std::span<const StemSample> samples) {
    float length = 0;
    for (std::size_t i = 1; i < samples.size(); ++i)
        length += glm::distance(samples[i - 1].position, samples[i].position);
    return length;
}

/// Worked out here, and not by the code under test: whether a point lies more than `depth` inside.
bool isInside(const Node& obstacle, glm::vec3 point, float depth) {
    const Placement at = obstaclePlacement(obstacle);
    const glm::vec3 half = obstacleSize(obstacle) / 2.F;
    const glm::vec3 local = glm::conjugate(at.rotation) * (point - at.position);
    const glm::vec3 unit = glm::abs(local - glm::vec3(0, half.y, 0)) / (half - depth);
    switch (obstacle[obstacleType().shape]) {
    case Obstacle::Shape::Ground:
        return local.y < -depth;
    case Obstacle::Shape::Sphere:
        return glm::length(unit) < 1;
    case Obstacle::Shape::Cylinder:
        return std::hypot(unit.x, unit.z) < 1 && unit.y < 1;
    default:
        return std::max({unit.x, unit.y, unit.z}) < 1;
    }
}

/// Places all along the stems' axes, and the vertices of the organs.
std::size_t pointsInside(const PlantBuilder& plant, const Node& obstacle) {
    const Skeleton skeleton = grow(plant.document).skeleton;
    std::size_t count = 0;
    for (const Stem& stem : skeleton.stems)
        for (int i = 0, steps = 4 * stem.joints; i <= steps; ++i) {
            const float along = static_cast<float>(i) / static_cast<float>(steps);
            count += isInside(obstacle, skeleton.sampleAt(stem, along).position, 1e-4F) ? 1 : 0;
        }
    for (const auto& [at, id, parent, prototype, cluster] : skeleton.organs)
        for (const Vertex& vertex : skeleton.prototypes[prototype].mesh->vertices)
            count +=
                isInside(obstacle, at.position + at.rotation * vertex.position * at.scale, 0.01F) ? 1 : 0;
    return count;
}

std::size_t pointsInside(const PlantBuilder& plant) {
    return pointsInside(plant, *plant.document.find("obstacle"));
}

/// A unit cube on the origin with no floor, a face wound backwards, a doubled one and one of no area.
constexpr std::string_view uncleanCube =
    "v -0.5 0 -0.5\nv 0.5 0 -0.5\nv 0.5 0 0.5\nv -0.5 0 0.5\n"
    "v -0.5 1 -0.5\nv 0.5 1 -0.5\nv 0.5 1 0.5\nv -0.5 1 0.5\nv 0 1 0.5\n"
    "f 1 2 6 5\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\nf 4 8 5 1\nf 5 8 7 6\nf 7 9 8\n";

TEST(Obstacle, HiddenOrOutOfReachChangesNothingInAnyLink) {
    PlantBuilder shaped = tree();
    shaped.add(twistType(), "twist");
    shaped.document = must(insertAbove(shaped.document, shaped.id("limb"), shaped.id("twist")));
    for (const PlantBuilder& plant : {shaped, bush(), weberPenn()}) {
        const std::uint64_t before = bytesOf(plant);
        for (const Link& link : plant.document.links) {
            PlantBuilder changed = plant;
            changed.add(obstacleType(), "far", {"position_x=200"});
            changed.document = must(insertIntoLink(changed.document, link.id, changed.id("far")));
            EXPECT_EQ(bytesOf(changed), before);
            changed.set("far.position_x=0").set("far.geometry=true").document.nodes.back().hidden = true;
            EXPECT_EQ(bytesOf(changed), before);
        }
    }
}

TEST(Obstacle, OneThatOverlapsAFootNeverPushesTheTrunkUnderground) {
    for (const double x : {1.3, 1.47, 1.499, 1.5, 1.52}) {
        const PlantBuilder plant =
            below(pole({"radius=0.25"}),
                  {fmt::format("position_x={}", x), "position_y=0", "size_x=3", "size_y=5", "size_z=3"});
        // One that never comes out of the solid is dropped.
        const auto stems = plant.stems("pole");
        ASSERT_EQ(stems.size(), x < 1.5 ? 0U : 1U) << x;
        for (const auto& stem : stems)
            EXPECT_GT(stem.samples.back().position.y, 3.5) << x;
    }
}

TEST(Obstacle, ActsOnlyOnWhatGrowsBelowIt) {
    PlantBuilder plant = pole({"lean=60"});
    plant.add(leafType(), "leaf").on("pole");
    const Values everywhere{"position_x=0", "position_y=1", "size_x=20", "size_y=0.5", "size_z=20"};
    const PlantBuilder leavesOnly = below(plant, everywhere, "obstacle", "leaf");
    EXPECT_EQ(hashOf(leavesOnly.stems("pole")[0].samples), hashOf(plant.stems("pole")[0].samples));
    EXPECT_THAT(leavesOnly.organs("leaf").size(), testing::AllOf(testing::Gt(15U), testing::Lt(25U)));
}

TEST(Obstacle, AStemBendsAroundSmoothlyAndKeepsItsLength) {
    const PlantBuilder plant = below(pole(), {"shape=sphere", "position_x=0", "position_y=1.5", "size_x=1",
                                              "size_y=1", "size_z=1", "margin=0.1"});
    const std::vector<StemSample> samples = plant.stems("pole").at(0).samples;
    EXPECT_NEAR(lengthOf(samples), 4, 0.02);
    float nearest = 9;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        nearest = std::min(nearest, glm::distance(samples[i].position, {0, 2, 0}) - samples[i].radius - 0.5F);
        EXPECT_LT(angleBetween(headingOf(samples[i - 1].frame), headingOf(samples[i].frame)), 25);
    }
    EXPECT_NEAR(nearest, 0.1, 0.02);
    const auto aside = std::ranges::find_if(samples, [](const StemSample& sample) {
        return std::hypot(sample.position.x, sample.position.z) > 0.01F;
    });
    EXPECT_LT(aside->position.y, 1.2) << "it turns before it touches";
    EXPECT_GT(samples.back().position.y, 3.2);
    EXPECT_GT(headingOf(samples.back().frame).y, 0.95) << "it finds its direction again";
}

TEST(Obstacle, AStemStopsShortAndLosesWhatLayBeyond) {
    const Values lid{"behaviour=stop", "position_x=0", "position_y=2.5", "margin=0.1"};
    PlantBuilder leafy = pole();
    leafy.add(leafType(), "leaf", {"length=0.02"}).on("pole");
    const PlantBuilder plant = below(leafy, lid);
    const auto stem = plant.stems("pole").at(0);
    EXPECT_NEAR(stem.samples.back().position.y, 2.38, 0.03);
    EXPECT_NEAR(stem.length, stem.samples.back().position.y, 1e-3);
    std::vector<Organ> expected = leafy.organs("leaf");
    std::erase_if(expected, [&](const Organ& organ) { return 4 * organ.parent.along > stem.length; });
    const std::vector<Organ> left = plant.organs("leaf");
    ASSERT_EQ(left.size(), expected.size());
    EXPECT_EQ(left.back().placement.position, expected.back().placement.position);
    EXPECT_NEAR(left.back().parent.along * stem.length, expected.back().parent.along * 4, 1e-3);

    const PlantBuilder rules =
        below(drawn("Axiom: !(0.04)F(1)[{.+(90)f(0.3).-(90)f(0.3).}]F(3){.+(90)f(1).-(90)f(1).}"), lid);
    EXPECT_NEAR(rules.stems("rules").at(0).samples.back().position.y, 2.36, 0.05);
    const Skeleton skeleton = grow(rules.document).skeleton;
    ASSERT_EQ(skeleton.organs.size(), 1U);
    EXPECT_EQ(skeleton.prototypes[skeleton.organs[0].prototype].pieces.size(), 1U);
}

TEST(Obstacle, TheGroundHoldsUpASaggingTreeButNotItsRoots) {
    PlantBuilder weeping = tree();
    weeping.set("limb.length=4").set("limb.sag=200").set("limb.joints=12");
    const PlantBuilder grounded = below(weeping, {"shape=ground"});
    EXPECT_GT(pointsInside(weeping, *grounded.document.find("obstacle")), 100U);
    EXPECT_EQ(pointsInside(grounded), 0U);
    EXPECT_EQ(grounded.stems("limb").size(), weeping.stems("limb").size());

    const PlantBuilder rooted = pole({"radius=0.2", "buttresses=5", "root_length=2"});
    EXPECT_EQ(bytesOf(below(rooted, {"shape=ground"})), bytesOf(rooted));
    EXPECT_EQ(pointsInside(below(rooted, wall + Values{"position_y=-0.5"})), 0U);
}

TEST(Obstacle, APlantGrowsOutOfWhatItIsPlantedIn) {
    const ScratchFolder folder;
    const auto terrain =
        folder.write("terrain.obj", "v -9 0.2 -9\nv 9 0.2 -9\nv 9 0.2 9\nv -9 0.2 9\nf 1 2 3 4\n");
    for (const Values& soil : {Values{"size_y=0.6"}, Values{"shape=ground", "position_y=0.3"},
                               Values{"shape=mesh", "file=" + pathText(terrain)}})
        EXPECT_NEAR(below(pole(), soil + Values{"position_x=0"}).plant().height(), 4, 0.01);
    EXPECT_TRUE(below(pole(), {"position_x=0", "position_y=-1", "size_y=6"}).stems("pole").empty());
}

TEST(Climber, FindsTheWallLiesOnItAndGoesOverTheTop) {
    const Values climbing = wall + Values{"behaviour=climb", "cling=1"};
    const PlantBuilder plant = below(pole(), climbing);
    const std::vector<StemSample> samples = plant.stems("pole").at(0).samples;
    EXPECT_NEAR(lengthOf(samples), 4, 0.04);
    int lying = 0;
    for (const StemSample& sample : samples)
        if (const glm::vec3 at = sample.position; at.y > 1.2F || at.x > 1) {
            EXPECT_NEAR(glm::distance(at, glm::clamp(at, {0.5, 0, -10}, {1, 2, 10})), sample.radius, 0.025);
            ++lying;
        }
    EXPECT_GT(lying, 10);
    EXPECT_GT(samples.back().position.x, 1);
    EXPECT_LT(samples.back().position.y, 1);
    EXPECT_EQ(below(pole(), climbing + Values{"reach=0.3"}).stems("pole").at(0).samples.back().position.x, 0);
}

TEST(Climber, CrossesHollowCornersAndIsNotCaughtUnderALedge) {
    const Values climbing{"behaviour=climb", "position_x=0.28"};
    const PlantBuilder plant =
        below(below(pole({"length=2.5", "lean=25"}), wall + climbing + Values{"size_y=4"}),
              wall + climbing + Values{"position_y=1", "size_x=0.9", "size_y=0.2"}, "ledge");
    const glm::vec3 tip = plant.stems("pole").at(0).samples.back().position;
    EXPECT_GT(tip.y, 1.6);
    EXPECT_NEAR(tip.x, 0.02, 0.015);
}

TEST(Climber, HangsWhereItLosesTheSurface) {
    const Values loose = wall + Values{"behaviour=climb", "position_x=0.28", "reach=0.05",
                                       "cling=0.1",       "size_z=0.1",      "floor=false"};
    const auto headingAtTip = [&](const std::string& hang) {
        return headingOf(below(pole(), loose + Values{hang}).stems("pole").at(0).samples.back().frame);
    };
    EXPECT_LT(headingAtTip("hang=1").y, -0.95);
    EXPECT_GT(headingAtTip("hang=0").y, 0.95);
}

TEST(Climber, SpreadsItsShootsOnTheWallWithTheirLeavesFacingOut) {
    PlantBuilder vine = pole({"length=1.2", "children=8"});
    vine.rod("shoot", {"length=0.5", "radius=0.005"}).on("pole").add(leafType(), "leaf").on("shoot");
    const PlantBuilder plant = below(vine, wall + Values{"behaviour=climb", "position_x=0.28"});
    for (const auto& shoot : plant.stems("shoot")) {
        EXPECT_NEAR(shoot.samples.back().position.x, 0.025, 0.008);
        EXPECT_NEAR(angleBetween(shoot.samples.back().position - shoot.samples[0].position, {0, 1, 0}), 50,
                    5);
    }
    const std::vector<Organ> leaves = plant.organs("leaf");
    EXPECT_EQ(leaves.size(), vine.organs("leaf").size());
    for (const Organ& leaf : leaves)
        EXPECT_LT(faceOf(leaf.placement.rotation).x, -0.5);
    EXPECT_EQ(pointsInside(plant), 0U);
}

TEST(Obstacle, IsPartOfThePlantOnlyIfAsked) {
    PlantBuilder plant = below(pole({"length=1"}), wall + Values{"rotation_y=90", "size_z=6"});
    EXPECT_EQ(plant.plant().total().organs, 0U);
    const Bounds bounds =
        plant.set("obstacle.geometry=true").set("plant.scale=2").plant().scene.geometry->bounds;
    EXPECT_LT(glm::distance(bounds.max, {7.5, 4, 0.5}), 1e-3);

    plant.set("obstacle.rotation_x=20").set("obstacle.rotation_y=-50").set("obstacle.rotation_z=70");
    EXPECT_NEAR(glm::dot(obstaclePlacement(plant.document.nodes.back()).rotation,
                         glm::quat(glm::radians(glm::vec3(20, -50, 70)))),
                1, 1e-5);
}

TEST(Obstacle, AMeshFileIsWatchedAndItsFaultsAreNamed) {
    const ScratchFolder folder;
    PlantBuilder plant = below(pole(), {"shape=mesh", "behaviour=stop", "position_x=0", "position_y=2"});
    EXPECT_THAT(errorOf(evaluate(plant.document)), HasSubstr("choose a mesh file"));
    plant.set("obstacle.file=" + pathText(folder / "rock.obj"));
    Pipeline pipeline;
    const Plant missing = pipeline.run(plant.document).value();
    EXPECT_THAT(missing.problems.at(0).error.text(), HasSubstr("rock.obj"));
    EXPECT_NEAR(missing.height(), 4, 0.02);
    folder.write("rock.obj", "v -1 1 -1\nv 1 1 -1\nv 0 1 1\nf 1 2 3\n");
    EXPECT_NEAR(pipeline.run(plant.document).value().height(), 2.95, 0.04);
}

TEST(Obstacle, AnUncleanMeshDropsTheOrgansInsideIt) {
    const ScratchFolder folder;
    PlantBuilder leafy = pole();
    leafy.add(leafType(), "leaf", {"length=0.02"}).on("pole");
    const Values place{"position_x=0", "position_y=2", "size_x=1", "size_y=1", "size_z=1"};
    const Values file{"shape=mesh", "file=" + pathText(folder.write("cube.obj", uncleanCube))};
    const auto leaves = [&](const Values& values) {
        return below(leafy, values, "o", "leaf").plant().total().organs;
    };
    EXPECT_LE(leaves(place), 21U);
    EXPECT_NEAR(static_cast<double>(leaves(place + file)), static_cast<double>(leaves(place)), 2);
}

void checkRandomObstacles(PlantBuilder plant, double size) {
    static const ScratchFolder folder;
    static const auto cube = folder.write("cube.obj", std::string(uncleanCube) + "f 1 2 3 4\n");
    const auto between = [](double low, double high) {
        return glm::mix(low, high, *rc::gen::resize(100, rc::gen::inRange(0, 101)) / 100.0);
    };
    plant.document.seed = *rc::gen::inRange(1, 1000);
    const int count = *rc::gen::element(1, 2, 3);
    for (int i = 0; i < count; ++i) {
        Values values{"shape=" +
                          *rc::gen::element<std::string>("box", "sphere", "cylinder", "ground", "mesh"),
                      "behaviour=" + *rc::gen::element<std::string>("bend", "stop", "climb"),
                      "file=" + pathText(cube),
                      "fit=true",
                      fmt::format("cling={}", between(0, 1)),
                      fmt::format("softness={}", between(0, 1)),
                      fmt::format("margin={}", *rc::gen::element(0.0, 0.1))};
        for (const char axis : {'x', 'y', 'z'})
            values = values + Values{fmt::format("position_{}={}", axis,
                                                 size * (between(-0.3, 0.3) + (axis == 'y' ? 0.4 : 0))),
                                     fmt::format("rotation_{}={}", axis, between(-180, 180)),
                                     fmt::format("size_{}={}", axis, size * between(0.02, 0.6))};
        RC_LOG() << fmt::format("{}\n", fmt::join(values, " "));
        plant = below(plant, values, fmt::format("obstacle{}", i));
    }
    // Wood may lie in what it is planted in.
    for (const Node& node : plant.document.nodes)
        if (isObstacle(node))
            RC_PRE(!isInside(node, glm::vec3(0), -0.1F * static_cast<float>(size)));
    for (const Node& node : plant.document.nodes)
        if (isObstacle(node))
            RC_ASSERT(pointsInside(plant, node) == 0U);
    RC_ASSERT(survey(flatten(*plant.plant().scene.geometry)).badVertices == 0U);
}

RC_GTEST_PROP(Obstacle, NoBranchEndsInside, ()) {
    checkRandomObstacles(tree(), 3);
}

RC_GTEST_PROP(Obstacle, NoLSystemEndsInside, ()) {
    checkRandomObstacles(bush(), 3);
}

RC_GTEST_PROP(Obstacle, NoWeberPennTreeEndsInside, ()) {
    static const double height = weberPenn().plant().height();
    checkRandomObstacles(weberPenn(), height);
}

TEST(Obstacle, GivesSoundMeshesAtTheEndsOfEveryRange) {
    const PlantBuilder plain = bush();
    for (const char* shape : {"box", "sphere", "cylinder", "ground"})
        for (const char* behaviour : {"bend", "stop", "climb"})
            for (const Parameter& parameter : obstacleType().parameters())
                for (const double end : {parameter.hard.min, parameter.hard.max}) {
                    PlantBuilder plant =
                        below(plain, wall + Values{fmt::format("shape={}", shape), "geometry=true",
                                                   fmt::format("behaviour={}", behaviour)});
                    if (parameter.typeName() != "number" || !plant.document.nodes.back().uses(parameter))
                        continue;
                    plant.set(fmt::format("obstacle.{}={}", parameter.key, end));
                    EXPECT_EQ(survey(flatten(*plant.plant().scene.geometry)).badVertices, 0U)
                        << shape << ' ' << behaviour << ' ' << parameter.key << ' ' << end;
                }
}

TEST(Obstacle, GivesTheSameBytesOnAnyThreadsAndHeedsStopAndBudget) {
    const ScratchFolder folder;
    PlantBuilder plant = below(tree(), wall + Values{"behaviour=climb"});
    plant = below(plant.set("trunk.children=200"),
                  {"shape=mesh", "position_x=-1", "position_y=1",
                   "file=" + pathText(folder.write("a.obj", uncleanCube))},
                  "rock");
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 6);
    const auto bytesOn = [&](int threads) {
        return tbb::task_arena(threads).execute([&] { return bytesOf(plant); });
    };
    EXPECT_EQ(bytesOn(1), bytesOn(6));

    std::stop_source source;
    source.request_stop();
    EXPECT_FALSE(Pipeline().run(plant.document, source.get_token()));
    const GrownPlant grown = grow(below(pole(), wall + Values{"behaviour=climb"}).document, {.joints = 10});
    EXPECT_THAT(grown.problems.at(0).error.message, HasSubstr("10 joints"));
}

} // namespace
} // namespace meristem
