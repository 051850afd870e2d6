#include "core/components/envelope/envelope.h"
#include "core/components/mesh_organ.h"
#include "core/components/obstacle.h"
#include "core/mesh/flatten.h"
#include "tests/support/artist.h"
#include "tests/support/mesh_checks.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/sculptor.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <tbb/task_arena.h>

#include <numbers>

namespace meristem {
namespace {

using testing::HasSubstr;
using Texts = std::vector<std::string>;
using Patch = std::function<glm::vec3(float, float)>;
using Region = std::function<bool(glm::vec3)>;

constexpr float pi = std::numbers::pi_v<float>;
constexpr glm::vec3 middle(0, 2, 0);

/// Unless told otherwise, a ball of radius 1 around `middle`.
PlantBuilder crown(Texts settings = {}) {
    settings.insert(settings.begin(),
                    {"shape=sphere", "width=2", "height=2", "depth=2", "lift=1", "points=1000"});
    return PlantBuilder().add(envelopeType(), "crown", settings).on("plant");
}

Skeleton skeletonOf(const PlantBuilder& plant) {
    GrownPlant grown = grow(plant.document);
    if (!grown.problems.empty())
        throw std::runtime_error(grown.problems[0].error.text());
    return std::move(grown.skeleton);
}

double shareOfTips(const Skeleton& skeleton, const Region& test) {
    return static_cast<double>(std::ranges::count_if(
               skeleton.stems,
               [&](const Stem& stem) { return test(skeleton.samplesOf(stem).back().position); })) /
           static_cast<double>(skeleton.stems.size());
}

double shareOfSamples(const Skeleton& skeleton, const Region& test) {
    return static_cast<double>(std::ranges::count_if(skeleton.samples, test, &StemSample::position)) /
           static_cast<double>(skeleton.samples.size());
}

std::set<std::uint64_t> idsOf(const Skeleton& skeleton) {
    std::set<std::uint64_t> ids;
    for (const Stem& stem : skeleton.stems)
        ids.insert(stem.id);
    return ids;
}

/// The default step, on a surface of this area with 1000 points.
float stepOn(float area) {
    return 0.5F * std::sqrt(area / 1000);
}

/// Loose quads, of which every third is wound the other way.
std::string objOf(const std::vector<Patch>& surfaces) {
    constexpr int side = 24;
    std::string text;
    for (const Patch& surface : surfaces)
        for (int quad = 0; quad < side * side; ++quad) {
            for (const glm::ivec2 corner : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
                const glm::vec2 uv = glm::vec2(glm::ivec2(quad % side, quad / side) + corner) / float{side};
                const glm::vec3 place = surface(uv.x, uv.y);
                text += fmt::format("v {:.6f} {:.6f} {:.6f}\n", place.x, place.y, place.z);
            }
            text += quad % 3 == 0 ? "f -1 -2 -3 -4\n" : "f -4 -3 -2 -1\n";
        }
    return text;
}

/// From the top down by a share of the way.
Patch ball(glm::vec3 centre, float share = 1) {
    return [=](float u, float v) {
        const float out = std::sin(pi * v * share);
        return centre +
               glm::vec3(out * std::cos(2 * pi * u), std::cos(pi * v * share), out * std::sin(2 * pi * u));
    };
}

class EnvelopeMesh : public testing::Test {
protected:
    PlantBuilder into(const std::string& obj, const std::string& fill) {
        PlantBuilder plant = crown({"fit=file", "lift=0", "fill=" + fill});
        plant.document = must(setMeshFile(plant.document, plant.id("crown"), folder.write("shape.obj", obj)));
        return plant;
    }

    ScratchFolder folder;
};

TEST(Envelope, TipsEndWithinAStepOfTheSurface) {
    const auto fromBall = [](glm::vec3 p) { return glm::distance(p, middle) - 1; };
    const auto fromBox = [](glm::vec3 p) {
        const glm::vec3 away = glm::abs(p - middle);
        return std::max({away.x, away.y, away.z}) - 1;
    };
    const auto fromCan = [](glm::vec3 p) { return std::max(std::hypot(p.x, p.z), std::abs(p.y - 2)) - 1; };
    const auto fromCone = [](glm::vec3 p) {
        return std::max((2 * std::hypot(p.x, p.z) + p.y - 3) / std::sqrt(5.F), 1 - p.y);
    };
    const std::tuple<Texts, float, std::function<float(glm::vec3)>> cases[] = {
        {{}, 4 * pi, fromBall},
        {{"shape=box", "rounding=0"}, 24, fromBox},
        {{"shape=box", "rounding=1"}, 4 * pi, fromBall},
        {{"shape=cylinder"}, 6 * pi, fromCan},
        {{"shape=cone"}, 3.23F * pi, fromCone},
        {{"shape=silhouette", R"(profile={"points":[[0,9],[5,4]],"smooth":false})"}, 3.23F * pi, fromCone}};
    for (auto [settings, area, distance] : cases) {
        settings.emplace_back("fill=surface");
        const Skeleton skeleton = skeletonOf(crown(settings));
        const float step = stepOn(area);
        const auto& depth = distance;
        SCOPED_TRACE(settings[0]);
        EXPECT_NEAR(skeleton.stems.size(), 975, 25);
        EXPECT_GE(shareOfTips(skeleton, [&](glm::vec3 p) { return std::abs(depth(p)) < step; }), 0.95);
        EXPECT_GT(shareOfSamples(skeleton, [&](glm::vec3 p) { return depth(p) < step; }), 0.98);
    }
}

TEST(Envelope, LeavesNoBarePatchOnTheSurfaceNorHoleInTheVolume) {
    for (const bool fills : {false, true}) {
        const Skeleton skeleton = skeletonOf(crown({fills ? "fill=volume" : "fill=surface"}));
        const float spacing = fills ? std::cbrt(4.19F / 1000) : 2 * stepOn(4 * pi);
        for (int i = 0; i < 100; ++i) {
            const Random random{static_cast<std::uint64_t>(i)};
            const glm::vec3 place = middle + ball({})(random.unit(1 << 10), random.unit(1 << 20)) *
                                                 (fills ? 0.95F * random.unit(1 << 30) : 1);
            EXPECT_GT(shareOfSamples(skeleton,
                                     [&](glm::vec3 p) { return glm::distance(p, place) < 1.5F * spacing; }),
                      0);
        }
        EXPECT_EQ(shareOfTips(skeleton, [](glm::vec3 p) { return glm::distance(p, middle) < 1.02F; }), 1);
        EXPECT_NEAR(shareOfTips(skeleton, [](glm::vec3 p) { return glm::distance(p, middle) < 0.8F; }),
                    fills ? 0.45 : 0, 0.12);
    }
}

TEST(Envelope, RadiiFollowThePipeModel) {
    const Skeleton skeleton = skeletonOf(crown({"exponent=2.5", "radius=0.1"}));
    std::vector<double> tips(skeleton.stems.size(), 1);
    for (std::size_t i = tips.size(); i-- > 1;) {
        ASSERT_LT(skeleton.stems[i].parent.stem, i);
        tips[skeleton.stems[i].parent.stem] += tips[i];
    }
    std::size_t exact = 0;
    for (std::size_t i = 0; i < tips.size(); ++i) {
        const double share =
            skeleton.samplesOf(skeleton.stems[i])[0].radius / (0.1 * std::pow(tips[i] / tips[0], 0.4));
        EXPECT_LT(share, 1.01);
        exact += share > 0.99 ? 1 : 0;
    }
    // The rest are held within a parent that thins there.
    EXPECT_GT(exact, tips.size() * 9 / 10);
}

TEST(Envelope, TiersAreAllReached) {
    const Skeleton skeleton =
        skeletonOf(crown({"fill=surface", "tiers=2", "tier_size=1", "tier_gap=0.5", "leader=0"}));
    EXPECT_NEAR(shareOfTips(skeleton, [](glm::vec3 p) { return p.y > 3.99F; }), 0.5, 0.05);
    EXPECT_EQ(shareOfTips(skeleton, [](glm::vec3 p) { return p.y > 3.01F && p.y < 3.99F; }), 0);
}

TEST(Envelope, SocketsShareOneShapeOrHaveOneEach) {
    PlantBuilder plant;
    plant.add(ringType(), "row", {"count=4", "radius=0.6", "child_angle=0"}).on("plant");
    plant
        .add(envelopeType(), "crown",
             {"shape=sphere", "width=2", "height=2", "depth=2", "lift=1", "points=400", "fill=surface"})
        .on("row");
    EXPECT_NEAR(skeletonOf(plant).stems.size(), 1560, 40);

    const Skeleton shared = skeletonOf(plant.set("crown.shared=true"));
    EXPECT_EQ(shareOfTips(shared, [](glm::vec3 p) { return std::abs(glm::distance(p, middle) - 1) < 0.02F; }),
              1);
    std::vector<std::size_t> trunkOf;
    std::map<std::size_t, int> twigs;
    for (const Stem& stem : shared.stems) {
        trunkOf.push_back(stem.parent.stem == noStem ? trunkOf.size() : trunkOf[stem.parent.stem]);
        ++twigs[trunkOf.back()];
    }
    EXPECT_THAT(
        twigs, testing::AllOf(testing::SizeIs(4), testing::Each(testing::Pair(testing::_, testing::Gt(50)))));
}

TEST(Envelope, AHedgeHasARowOfTrunksAndABareUnderside) {
    const Skeleton hedge = skeletonOf(
        crown({"shape=box", "rounding=0", "width=6", "trunks=3", "fill=surface", "underside=false"}));
    std::vector<float> feet;
    for (const Stem& stem : hedge.stems)
        if (stem.parent.stem == noStem)
            feet.push_back(hedge.samplesOf(stem)[0].position.x);
    EXPECT_THAT(feet, testing::Pointwise(testing::FloatNear(1e-4F), {-2.F, 0.F, 2.F}));
    EXPECT_EQ(shareOfTips(hedge, [](glm::vec3 p) { return p.y < 1.0001F; }), 0);
}

TEST(Envelope, IsTheSameOnAnyThreadCountAndDiffersBySeed) {
    PlantBuilder plant = crown({"points=3000"});
    const auto hashOn = [&](int threads) {
        return tbb::task_arena(threads).execute([&] { return hashOf(skeletonOf(plant).samples); });
    };
    const std::uint64_t alone = hashOn(1);
    EXPECT_EQ(hashOn(4), alone);
    ++plant.document.seed;
    EXPECT_NE(hashOn(4), alone);
}

TEST(Envelope, MorePointsKeepTheNamesOfMostLimbs) {
    const Skeleton before = skeletonOf(crown());
    const std::set<std::uint64_t> after = idsOf(skeletonOf(crown({"points=1400"})));
    std::map<bool, int> kept;
    for (const Stem& stem : before.stems)
        if (stem.length > 0.6F)
            ++kept[after.contains(stem.id)];
    EXPECT_GT(kept[true], 3 * kept[false]);
}

TEST(Envelope, ALaterStateExtendsAnEarlierOne) {
    EXPECT_TRUE(skeletonOf(crown({"grown=0"})).stems.empty());
    std::map<std::uint64_t, float> lengths;
    for (const char* grown : {"0.2", "0.55", "0.56", "0.8", "1"}) {
        std::map<std::uint64_t, float> later;
        for (const Stem& stem : skeletonOf(crown({std::string("grown=") + grown})).stems)
            later[stem.id] = stem.length;
        EXPECT_GT(later.size(), lengths.size());
        for (const auto& [id, length] : lengths)
            ASSERT_GT(later[id], 0.95F * length) << grown;
        lengths = later;
    }
}

TEST(Envelope, TooManyPointsAreRefusedAndAStopEndsIt) {
    PlantBuilder plant;
    plant.add(ringType(), "row", {"count=100000"}).on("plant").add(envelopeType(), "crown").on("row");
    const GrownPlant grown = grow(plant.document);
    ASSERT_EQ(grown.problems.size(), 1U);
    EXPECT_THAT(grown.problems[0].error.message, HasSubstr("4,000,000 stems and organs"));
    EXPECT_LT(grown.skeleton.stems.size(), 40'000U);

    const colonisation::Shape shape(must(envelopeForm(*plant.document.find(plant.id("crown")), {})),
                                    Envelope::Fill::Volume, true, {});
    std::stop_source source; // NOLINT(misc-const-correctness): newer libraries need it mutable.
    source.request_stop();
    EXPECT_TRUE(shape.scatter(500'000, 1, source.get_token()).empty());
}

TEST(Envelope, ANewOneWithALeafIsAFullCrown) {
    const Plant plant = Artist{&envelopeType(), &leafType()}.chain().plant();
    EXPECT_GT(plant.total().organs, 8000U);
    EXPECT_LT(plant.total().triangles, 150'000U);
    EXPECT_NEAR(plant.height(), 4.1, 0.2);
}

TEST(Envelope, StopsAtAnObstacleAboveIt) {
    PlantBuilder plant;
    plant.add(obstacleType(), "wall", {"behaviour=stop", "size_y=6", "size_z=6"}).on("plant");
    const Skeleton skeleton = skeletonOf(plant.add(envelopeType(), "crown", {"points=500"}).on("wall"));
    EXPECT_EQ(shareOfSamples(skeleton, [](glm::vec3 p) { return p.x > 0.7F; }), 0);
    EXPECT_GT(shareOfTips(skeleton, [](glm::vec3 p) { return p.x < -0.7F; }), 0.1);
}

TEST(Envelope, ClippedLeavesFaceOut) {
    PlantBuilder plant = crown({"fill=surface", "clipped=1", "points=200"});
    const std::vector<Organ> leaves =
        plant.add(leafType(), "leaf", {"face_light=0"}).on("crown").organs("leaf");
    EXPECT_GT(leaves.size(), 1000U);
    for (const Organ& leaf : leaves)
        ASSERT_LT(angleBetween(faceOf(leaf.placement.rotation), leaf.placement.position - middle), 30);
}

TEST(Envelope, TakesABendAPruneAReseedAndADrawnLimb) {
    Sculptor tree(crown({"points=500"}).add(leafType(), "leaf").on("crown"));
    const auto shown = [&] { return tree.plant->total(); };
    std::vector<Part> limbs = tree.partsOf("crown");
    std::ranges::sort(limbs, std::greater(), [&](Part part) { return tree.stem(part).length; });
    const PartName name = tree.stem(limbs[1]).name();
    const PartName other = tree.stem(limbs[0]).name();
    const NodeReport whole = shown();

    const glm::vec3 halfway = tree.at(tree.named(name), 0.5F).position;
    const glm::vec3 elsewhere = tree.at(tree.named(other), 0.5F).position;
    tree.apply(gesture::reseed(tree.parts(), std::array{tree.named(name)}));
    EXPECT_GT(glm::distance(tree.at(tree.named(name), 0.5F).position, halfway), 0.002);
    EXPECT_EQ(tree.at(tree.named(other), 0.5F).position, elsewhere);

    const Grab tip = tree.grab(tree.named(name), 1);
    const glm::vec3 target =
        glm::mix(tree.at(tree.named(name), 1).position, halfway, 0.2F) + glm::vec3(0, -0.15, 0);
    const EditId bend = tree.apply(gesture::drag(tree.parts(), tip, target));
    EXPECT_LT(glm::distance(tree.at(tree.named(name), 1).position, target), 0.06);
    tree.set("crown.radius=0.07");
    EXPECT_EQ(tree.applied(bend), 1U);

    tree.apply(gesture::prune(tree.parts(), std::array{tree.named(name)}, false));
    const NodeReport pruned = shown();
    EXPECT_LT(pruned.stems, whole.stems - 5);

    const Grab from = tree.grab(tree.named(other), 0.2F);
    const PartName drawn = tree.draw(from, {{0, 0.6, 0}, {0.8, 0.7, 0}, {1.6, 1, 0}});
    EXPECT_LT(glm::distance(tree.at(tree.named(drawn), 1).position, {1.6, 1, 0}), 0.05);
    EXPECT_THAT(shown().stems - pruned.stems, testing::AllOf(testing::Gt(5U), testing::Lt(150U)));
    EXPECT_GT(shown().organs, pruned.organs + 50);
}

RC_GTEST_PROP(Envelope, AnyShapeGivesUniqueIdsAndAFiniteMesh, ()) {
    const auto pick = [](const std::string& key, Texts values) {
        return key + "=" + *rc::gen::elementOf(std::move(values));
    };
    const Texts sizes{"0.001", "0.5", "3", "1000"};
    const Plant plant =
        crown({pick("shape", {"silhouette", "sphere", "box", "cylinder", "cone"}),
               pick("fill", {"volume", "surface"}), pick("width", sizes), pick("height", sizes),
               pick("depth", sizes), pick("lift", {"-5", "0", "1000"}), pick("shift_x", {"0", "7"}),
               pick("points", {"1", "30", "250"}), pick("trunks", {"1", "3"}), pick("step", {"0.2", "2"}),
               pick("branch_angle", {"30", "90"}), pick("crookedness", {"0", "3"}),
               pick("gravitropism", {"-2", "0", "2"}), pick("leader", {"0", "1"}), pick("tiers", {"1", "3"}),
               "weld=false"})
            .plant();
    RC_ASSERT(idsOf(plant.skeleton()).size() == plant.skeleton().stems.size());
    for (const StemSample& sample : plant.skeleton().samples)
        RC_ASSERT(std::isfinite(glm::length(sample.position) + glm::length(sample.frame) + sample.radius));
    RC_ASSERT(survey(flatten(*plant.scene.geometry)).badVertices == 0U);
}

TEST_F(EnvelopeMesh, AnOpenDomeIsFilledOrCovered) {
    const std::string dome = objOf({ball(middle, 0.5F)});
    const auto depth = [](glm::vec3 p) { return 1 - glm::distance(p, middle); };
    EXPECT_GE(shareOfTips(skeletonOf(into(dome, "surface")),
                          [&](glm::vec3 p) { return std::abs(depth(p)) < stepOn(2 * pi); }),
              0.95);
    const Skeleton filled = skeletonOf(into(dome, "volume"));
    EXPECT_GT(shareOfTips(filled, [&](glm::vec3 p) { return depth(p) > 0 && p.y > 1.95F; }), 0.99);
    EXPECT_GT(shareOfTips(filled, [&](glm::vec3 p) { return depth(p) > 0.2F; }), 0.3);
}

TEST_F(EnvelopeMesh, PartsThatOverlapAreOneShape) {
    const glm::vec3 beside = middle + glm::vec3(1, 0, 0);
    const std::string both = objOf({ball(middle), ball(beside)});
    const auto inBoth = [&](glm::vec3 p) {
        return std::max(glm::distance(p, middle), glm::distance(p, beside)) < 0.95F;
    };
    EXPECT_EQ(shareOfTips(skeletonOf(into(both, "surface")), inBoth), 0);
    EXPECT_GT(shareOfTips(skeletonOf(into(both, "volume")), inBoth), 0.08);
}

TEST_F(EnvelopeMesh, LimbsGoRoundAHole) {
    const Skeleton ring =
        skeletonOf(into(objOf({[](float u, float v) {
                            const float out = 1 + 0.25F * std::cos(2 * pi * v);
                            return middle + glm::vec3(out * std::cos(2 * pi * u), out * std::sin(2 * pi * u),
                                                      0.25F * std::sin(2 * pi * v));
                        }}),
                        "volume"));
    EXPECT_EQ(shareOfSamples(ring, [](glm::vec3 p) { return glm::distance(p, middle) < 0.65F; }), 0);
    EXPECT_NEAR(shareOfTips(ring, [](glm::vec3 p) { return p.y > 2; }), 0.5, 0.12);
}

TEST_F(EnvelopeMesh, ASheetIsCoveredAndFitsItsSize) {
    PlantBuilder fence = into("v 5 5 1\nv 105 5 1\nv 105 55 1\nv 5 55 1\nf 1 2 3 4\n", "volume");
    const Skeleton within = skeletonOf(fence.set("crown.fit=within"));
    EXPECT_GT(within.stems.size(), 900U);
    EXPECT_EQ(shareOfTips(within,
                          [](glm::vec3 p) {
                              return std::abs(p.z) < 1e-3F && std::abs(p.x) < 1.001F && p.y < 1.001F;
                          }),
              1);
    EXPECT_NEAR(shareOfTips(skeletonOf(fence.set("crown.fit=stretch")), [](glm::vec3 p) { return p.y > 1; }),
                0.5, 0.05);
}

TEST_F(EnvelopeMesh, FollowsItsFile) {
    const PlantBuilder plant = into(objOf({ball(middle)}), "surface");
    Pipeline pipeline;
    const Plant first = pipeline.run(plant.document).value();
    EXPECT_NEAR(first.height(), 3, 0.05);
    EXPECT_FALSE(std::ranges::any_of(first.files, &FileStamp::isStale));
    folder.write("shape.obj", "# higher\n" + objOf({ball(2.F * middle)}));
    EXPECT_TRUE(std::ranges::any_of(first.files, &FileStamp::isStale));
    EXPECT_NEAR(pipeline.run(plant.document).value().height(), 5, 0.05);
}

TEST_F(EnvelopeMesh, WhatCannotBeFilledIsNamed) {
    const auto errorIn = [](const PlantBuilder& plant) { return errorOf(evaluate(plant.document)); };
    EXPECT_THAT(errorIn(crown({"shape=mesh"})), HasSubstr("crown.file: choose"));
    EXPECT_THAT(errorIn(into("not a mesh", "volume")), HasSubstr("crown.file"));
    EXPECT_THAT(errorIn(into("v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "volume")), HasSubstr("crown.file"));
    EXPECT_THAT(errorIn(crown({"shape=silhouette", "profile=[[0,1],[0,0]]"})), HasSubstr("has no width"));
    EXPECT_THAT(errorIn(crown({"shape=silhouette", "profile=[[0,1],[1,1]]"})), HasSubstr("has no height"));
}

} // namespace
} // namespace meristem
