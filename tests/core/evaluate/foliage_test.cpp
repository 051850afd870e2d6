#include "core/evaluate/foliage/season.h"
#include "tests/support/plant_builder.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <tbb/task_arena.h>

#include <set>

namespace meristem {
namespace {

const glm::vec3 crownCentre(0, 3, 0);

/// A ball of 150 rods from one point, with 30 leaves on each.
PlantBuilder tree(const std::vector<std::string>& leaves = {}) {
    PlantBuilder plant;
    plant
        .rod("trunk", {"length=3", "children=150", "start=0.99", "end=1",
                       R"(child_angle={"value":90,"curve":[[0,1.9],[1,0.1]]})"})
        .on("plant", LinkKind::Tip)
        .rod("twig", {"length=2", "radius=0.005", "children=30", "start=0.05", "end=1"})
        .on("trunk")
        .add(leafType(), "leaf", {"inherit_size=0"})
        .on("twig");
    for (const std::string& setting : leaves)
        plant.set("leaf." + setting);
    return plant;
}

const std::vector<std::string> everything{"face_outward=0.6",   "avoidance=1",          "shade_thinning=0.8",
                                          "size_variation=0.5", "colour_variation=0.5", "seasonal=leaf"};

PlantBuilder& at(PlantBuilder& plant, double season) {
    return plant.set(fmt::format("plant.season={}", season));
}

double reachOf(const Organ& organ) {
    return glm::distance(organ.placement.position, crownCentre);
}

std::set<std::uint32_t> tintsOf(const PlantBuilder& plant, std::string_view name) {
    const Skeleton skeleton = grow(plant.document).skeleton;
    std::set<std::uint32_t> tints;
    for (const Prototype& prototype : skeleton.prototypes)
        if (prototype.node == plant.index(name) && prototype.organs > 0)
            tints.insert(prototype.paint == 0 ? 0 : skeleton.paints[prototype.paint - 1].tint.key());
    return tints;
}

TEST(Foliage, OuterLeavesFaceTheOpenSideAndNoneFacesDown) {
    const auto outwardness = [](const PlantBuilder& plant) {
        double sum = 0;
        int count = 0;
        for (const Organ& leaf : plant.organs("leaf"))
            if (const glm::vec3 out = glm::normalize(leaf.placement.position - crownCentre);
                reachOf(leaf) > 1.3 && std::abs(out.y) < 0.5) {
                sum += glm::dot(faceOf(leaf.placement.rotation), out);
                ++count;
            }
        return sum / count;
    };
    EXPECT_GT(outwardness(tree({"face_outward=1"})), 0.8);
    EXPECT_LT(outwardness(tree()), 0.7);
    for (const Organ& leaf : tree({"face_outward=1"}).organs("leaf"))
        ASSERT_GT(faceOf(leaf.placement.rotation).y, 0);
}

TEST(Foliage, ShadeThinsTheInsideAndSparesTheTop) {
    const auto kept = [all = tree().organs("leaf"),
                       left = tree({"shade_thinning=1"}).organs("leaf")](auto where) {
        return static_cast<double>(std::ranges::count_if(left, where)) /
               static_cast<double>(std::ranges::count_if(all, where));
    };
    EXPECT_LT(kept([](const Organ& leaf) { return reachOf(leaf) < 0.5; }), 0.4);
    EXPECT_GT(kept([](const Organ& leaf) { return leaf.placement.position.y > 4.7; }), 0.95);
}

TEST(Foliage, AvoidancePartsLeavesWithoutMovingTheirBases) {
    const auto leavesOf = [](const char* avoidance) {
        return tree({avoidance, "pitch.spread=20", "yaw.spread=20"})
            .set("trunk.children=20")
            .set("twig.children=150")
            .organs("leaf");
    };
    const auto clashes = [](const std::vector<Organ>& leaves) {
        std::vector<glm::vec3> centres;
        for (const Organ& leaf : leaves)
            centres.push_back(leaf.placement.position + headingOf(leaf.placement.rotation) * 0.06F);
        int count = 0;
        for (std::size_t i = 0; i < centres.size(); ++i)
            for (std::size_t k = 0; k < i; ++k)
                count += glm::distance(centres[i], centres[k]) < 0.03F ? 1 : 0;
        return count;
    };
    const auto plain = leavesOf("avoidance=0");
    const auto parted = leavesOf("avoidance=1");
    EXPECT_GT(clashes(plain), 50);
    EXPECT_LT(clashes(parted), 0.6 * clashes(plain));
    const auto base = [](const Organ& leaf) { return leaf.placement.position; };
    EXPECT_TRUE(std::ranges::equal(plain, parted, {}, base, base));
}

TEST(Foliage, WhatHangsPointsDownEvenFromAnUprightTip) {
    PlantBuilder plant = tree({"hang=1", "face_outward=0.5"});
    plant.add(primitiveType(), "fruit", {"hang=1"}).on("trunk", LinkKind::Tip);
    for (const char* name : {"leaf", "fruit"})
        for (const Organ& organ : plant.organs(name))
            ASSERT_LT(headingOf(organ.placement.rotation).y, -0.999) << name;
}

TEST(Foliage, SizeAndColourVaryInAFewSteps) {
    const PlantBuilder plant = tree({"size_variation=0.5", "colour_variation=0.5"});
    const auto [least, most] =
        std::ranges::minmax(plant.organs("leaf"), {}, [](const Organ& leaf) { return leaf.placement.scale; });
    EXPECT_NEAR(least.placement.scale, 0.12 * 0.65, 0.002);
    EXPECT_NEAR(most.placement.scale, 0.12 * 1.35, 0.002);
    EXPECT_EQ(tintsOf(plant, "leaf").size(), 3U);
}

TEST(Foliage, ThreadsChangeNothing) {
    PlantBuilder plant = tree(everything);
    at(plant, 4.2);
    const auto grown = [&](int threads) {
        return tbb::task_arena(threads).execute([&] { return plant.organs("leaf"); });
    };
    const auto same = [](const Organ& a, const Organ& b) {
        return a.id == b.id && a.prototype == b.prototype && a.placement.rotation == b.placement.rotation &&
               a.placement.scale == b.placement.scale;
    };
    EXPECT_TRUE(std::ranges::equal(grown(1), grown(4), same));
}

RC_GTEST_PROP(Foliage, NoBranchMovesAndChildrenGoWithTheirLeaves, ()) {
    PlantBuilder plant = tree(everything);
    plant.set(fmt::format("trunk.children={}", *rc::gen::inRange(1, 12)));
    plant.add(primitiveType(), "drop").on("leaf", LinkKind::Tip).set("leaf.curl=0");
    plant.document.seed = *rc::gen::arbitrary<std::uint32_t>();
    PlantBuilder bare = plant;
    at(plant, *rc::gen::resize(100, rc::gen::inRange(0, 51)) / 10.0);
    RC_ASSERT(hashOf(grow(plant.document).skeleton.samples) ==
              hashOf(grow(at(bare, 5).document).skeleton.samples));

    const auto leaves = plant.organs("leaf");
    const auto drops = plant.organs("drop");
    RC_ASSERT(drops.size() == leaves.size());
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        const Placement& leaf = leaves[i].placement;
        RC_ASSERT(glm::distance(leaf.position + headingOf(leaf.rotation) * leaf.scale,
                                drops[i].placement.position) < 1e-4F);
        RC_ASSERT(std::abs(drops[i].placement.scale / leaf.scale * leaves[0].placement.scale /
                               drops[0].placement.scale -
                           1) < 1e-3F);
    }
}

TEST(Season, EachStageShowsItsOrgans) {
    const auto shares = [](const std::string& kind) {
        PlantBuilder plant = tree({"seasonal=" + kind});
        std::string stages;
        for (int season = 0; season <= 5; ++season) {
            const std::size_t count = at(plant, season).organs("leaf").size();
            stages += count == 0 ? '-' : count == 4500 ? 'A' : 's';
        }
        return stages;
    };
    // All of them, some or none.
    EXPECT_EQ(shares("always"), "AAAAAA");
    EXPECT_EQ(shares("bud"), "A-----");
    EXPECT_EQ(shares("blossom"), "-A----");
    EXPECT_EQ(shares("leaf"), "-AAAA-");
    EXPECT_EQ(shares("fruit"), "--AAs-");
    EXPECT_EQ(seasonName(3.6), "autumn");
}

TEST(Season, SummerLeavesAndRipeFruitAreAsTheArtistMadeThem) {
    for (const auto& [kind, season] : {std::pair{"leaf", 2}, {"leaf", 3}, {"fruit", 3}, {"blossom", 1}}) {
        PlantBuilder plant = tree({fmt::format("seasonal={}", kind)});
        EXPECT_EQ(tintsOf(at(plant, season), "leaf"), std::set{0U}) << kind;
        for (const Organ& organ : plant.organs("leaf"))
            ASSERT_EQ(organ.placement.scale, 0.12F);
    }
}

TEST(Season, TheYearIsContinuousAndTakesFewMaterials) {
    PlantBuilder plant = tree(everything).set("trunk.children=40");
    std::vector<double> amounts;
    std::set<std::uint32_t> allTints;
    for (int step = 0; step <= 100; ++step) {
        amounts.push_back(0);
        for (const Organ& leaf : at(plant, step / 20.0).organs("leaf"))
            amounts.back() += leaf.placement.scale;
        const auto tints = tintsOf(plant, "leaf");
        EXPECT_LE(tints.size(), 7U);
        allTints.insert(tints.begin(), tints.end());
    }
    for (std::size_t step = 1; step < amounts.size(); ++step)
        EXPECT_LT(std::abs(amounts[step] - amounts[step - 1]), 0.12 * amounts[50]) << step;
    EXPECT_EQ(allTints.size(), 9U);
    EXPECT_GE(tintsOf(at(plant, 4), "leaf").size(), 3U);
}

TEST(Season, ADelayMovesTheStagesButNotTheEndsOfTheYear) {
    PlantBuilder late = tree({"seasonal=blossom", "season_delay=1"});
    EXPECT_TRUE(at(late, 1).organs("leaf").empty());
    EXPECT_EQ(at(late, 2).organs("leaf").size(), 4500U);
    EXPECT_TRUE(at(late.set("leaf.seasonal=leaf"), 5).organs("leaf").empty());
}

TEST(Season, ThePetalsOfAFlowerOpenTogetherAndFallOneByOne) {
    PlantBuilder plant;
    plant.rod("twig", {"children=40"})
        .on("plant", LinkKind::Tip)
        .add(ringType(), "flower", {"count=5"})
        .on("twig");
    plant.add(leafType(), "petal", {"seasonal=blossom", "inherit_size=0"}).on("flower");
    const auto petals = at(plant, 0.6).organs("petal");
    ASSERT_EQ(petals.size(), 200U);
    for (std::size_t i = 0; i < petals.size(); ++i)
        EXPECT_EQ(petals[i].placement.scale, petals[i - i % 5].placement.scale);
    EXPECT_NE(petals[0].placement.scale, petals[5].placement.scale);
    std::map<float, int> left;
    for (const Organ& petal : at(plant, 1.55).organs("petal"))
        ++left[petal.parent.along];
    EXPECT_GT(std::ranges::count_if(left, [](auto flower) { return flower.second < 5; }), 20);
}

TEST(Season, LeafletsTurnAndFallWithTheirLeaf) {
    PlantBuilder plant;
    plant.rod("twig", {"children=60"}).on("plant", LinkKind::Tip);
    plant.add(compoundLeafType(), "frond", {"seasonal=leaf"})
        .on("twig")
        .add(leafType(), "leaflet")
        .on("frond");
    const std::size_t fronds = at(plant, 4.4).organs("frond").size();
    EXPECT_TRUE(fronds > 5 && fronds < 55);
    EXPECT_EQ(plant.organs("leaflet").size(), 9 * fronds);
    EXPECT_EQ(tintsOf(plant, "leaflet"), tintsOf(plant, "frond"));
    EXPECT_EQ(at(plant, 5).plant().total().organs, 0U);
}

} // namespace
} // namespace meristem
