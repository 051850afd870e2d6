#include "core/components/bud_growth/bud_growth.h"
#include "core/growth/buds/checkpoints.h"
#include "core/growth/buds/light.h"
#include "tests/support/artist.h"
#include "tests/support/mesh_checks.h"
#include "tests/support/sculptor.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <tbb/task_arena.h>

#include <set>

namespace meristem {
namespace {

using testing::HasSubstr;

PlantBuilder tree(const std::vector<std::string>& settings = {}) {
    return PlantBuilder().add(budGrowthType(), "tree", settings).on("plant", LinkKind::Tip);
}

/// Its leaves, and a ball at each flower.
PlantBuilder inBloom(PlantBuilder plant) {
    plant.add(leafType(), "leaf").on("tree").add(primitiveType(), "ball").on("tree");
    plant.document.links.back().symbol = BudGrowth::flowerSymbol;
    return plant;
}

struct Crown {
    explicit Crown(PlantBuilder plant, int seeds = 3) {
        plant.add(leafType(), "leaf").on("tree");
        const float share = 1 / static_cast<float>(seeds);
        for (; seeds > 0; --seeds) {
            plant.document.seed = seeds;
            std::vector<glm::vec3> leaves;
            for (const Organ& leaf : plant.organs("leaf"))
                leaves.push_back(leaf.placement.position);
            std::ranges::sort(leaves, {}, [](glm::vec3 leaf) { return leaf.y; });
            base += share * leaves.at(leaves.size() / 20).y;
            top += share * leaves.back().y;
            for (const glm::vec3 leaf : leaves) {
                centre += leaf * (share / static_cast<float>(leaves.size()));
                spread += std::hypot(leaf.x, leaf.z) * (share / static_cast<float>(leaves.size()));
            }
        }
    }

    float base = 0;
    float top = 0;
    float spread = 0;
    glm::vec3 centre{0};
};

double woodOf(const PlantBuilder& plant) {
    double length = 0;
    for (const Stem& stem : grow(plant.document).skeleton.stems)
        length += stem.length;
    return length;
}

TEST(BudFates, CountsMatchTheExpectationOfTheirChances) {
    constexpr int plants = 4000;
    constexpr int years = 7;
    constexpr double death = 0.1;
    constexpr double flowering = 0.15;
    constexpr double sleep = 0.25;
    constexpr double branching = 0.7;
    buds::Model model{.death = {death},
                      .flowering = {flowering},
                      .sleep = {sleep},
                      .branching = {branching},
                      .budLife = years,
                      .shoot = {1},
                      .shade = 0};
    for (std::uint64_t i = 0; i < plants; ++i)
        model.seeds.push_back({hashPair(i, 1)});
    buds::Simulation simulation(model);

    // A seed always grows in its first year.
    double living = 1 + branching;
    double internodes = 1;
    double flowers = 0;
    for (int year = 2; year <= years; ++year) {
        const double staying = living * (1 - death) * (1 - flowering);
        flowers += living * (1 - death) * flowering;
        internodes += staying * (1 - sleep);
        living = staying * (1 + (1 - sleep) * branching);
    }
    simulation.growTo(years);
    EXPECT_NEAR(simulation.buds.size() / (plants * living), 1, 0.05);
    EXPECT_NEAR(simulation.history.internodes.size() / (plants * internodes), 1, 0.05);
    EXPECT_NEAR(simulation.history.flowers.size() / (plants * flowers), 1, 0.05);
}

TEST(BudFates, ChancesFollowTheirCurvesOverAgeSizeAndOrder) {
    const std::vector<std::string> plain{
        "age=10",      "shoot=1",      "shoot_by_size=[[0,1]]",     "shade=0",
        "sleep=0",     "flowering=0",  "apical_control=0",          "shedding=0",
        "death=1",     "branching=1",  "death_by_order=[[0,1]]",    "internode=1",
        "age_span=10", "size_span=10", "branching_by_size=[[0,1]]", "shoot_by_order=[[0,1]]"};
    EXPECT_EQ(tree(plain).set("tree.death_by_age=[[0.45,0],[0.46,1]]").stems("tree")[0].joints, 5);
    EXPECT_EQ(tree(plain).set("tree.death_by_size=[[0.65,0],[0.66,1]]").stems("tree")[0].joints, 7);
    const auto firstOrder = tree(plain).set("tree.death_by_order=[[0.25,0],[0.35,1]]").stems("tree");
    EXPECT_EQ(firstOrder.size(), 10U);
    for (const auto& limb : std::span(firstOrder).subspan(1))
        EXPECT_EQ(limb.parent.stem, 0U);
}

TEST(BudLight, ARoofShadesWhatIsUnderItAndPushesItOut) {
    std::vector<buds::Tuft> tufts{{{0, 0, 0}, 0}, {{2.5, 1.5, 0}, 0}, {{0, 4, 0}, 0}};
    for (int x = -12; x <= 12; ++x)
        for (int z = -12; z <= 12; ++z)
            tufts.push_back({glm::vec3(x, 10, z) / 4.F, 0.5});
    for (int year = 1; year <= 5; ++year) {
        const std::vector<buds::Exposure> found = buds::exposuresOf(tufts, {}, 0.5, year, {});
        EXPECT_LT(found[0].light, 0.7);
        EXPECT_GT(found[1].pull.x, 0.2);
        EXPECT_NEAR(found[2].light, 1, 1e-5);
        EXPECT_NEAR(glm::length(found[2].pull), 0, 1e-5);
    }
}

TEST(BudGrowth, InAStandTheCrownIsHigherAndNarrowerThanAlone) {
    const Crown alone(tree());
    const Crown crowded(tree({"stand=true"}));
    EXPECT_GT(crowded.base, 1.5 * alone.base);
    EXPECT_GT(crowded.base / crowded.top, 1.5 * alone.base / alone.top);
    EXPECT_LT(crowded.spread, 0.75 * alone.spread);
}

TEST(BudGrowth, PlantsAtSeveralSocketsShadeEachOther) {
    const auto baseOfMiddleTree = [](const std::string& radius) {
        PlantBuilder wood;
        wood.add(phyllotaxisType(), "places", {"model=vogel", "count=20", "radius=" + radius});
        wood.on("plant", LinkKind::Tip).add(budGrowthType(), "tree", {"age=18"}).on("places");
        const auto stems = wood.stems("tree");
        const auto middle = std::ranges::min_element(stems, {}, [](const auto& stem) {
            return stem.parent.stem == noStem ? glm::length(stem.samples[0].position) : 1e9F;
        });
        std::vector<float> forks;
        for (const auto& stem : stems)
            if (stem.parent.stem == middle - stems.begin())
                forks.push_back(stem.samples[0].position.y);
        return std::ranges::min(forks);
    };
    EXPECT_GT(baseOfMiddleTree("4"), 1.5 * baseOfMiddleTree("30"));
}

TEST(BudGrowth, ItLeansAwayFromAWallAndTheEdgeOfAWoodAndTowardsTheLight) {
    EXPECT_NEAR(Crown(tree()).centre.x, 0, 0.4);
    EXPECT_LT(Crown(tree({"wall=true"})).centre.x, -0.8);
    EXPECT_GT(Crown(tree({"stand=true", "stand_arc=180", "stand_direction=180"})).centre.z, 0.6);
    EXPECT_GT(Crown(tree().set("plant.light_elevation=10").set("plant.light_direction=90")).centre.x, 0.5);
    for (const auto& stem : tree({"wall=true", "wall_distance=0.5"}).stems("tree"))
        for (const StemSample& sample : stem.samples)
            ASSERT_LT(sample.position.x, 0.5);
}

TEST(BudGrowth, ApicalControlMakesASpire) {
    const Crown bush(tree({"apical_control=0"}));
    const Crown spire(tree({"apical_control=0.5", "apical_control_by_age=[[0,1]]"}));
    EXPECT_GT(spire.top / spire.spread, 1.3 * bush.top / bush.spread);
}

TEST(BudGrowth, PruningChangesLaterGrowthAndNoneBefore) {
    const auto pruned = [](const std::string& age) {
        return tree({"prune=true", "prune_age=10", "prune_height=2", "age=" + age});
    };
    EXPECT_EQ(hashOf(grow(pruned("9").document).skeleton.samples),
              hashOf(grow(tree({"age=9"}).document).skeleton.samples));
    EXPECT_LE(Crown(pruned("10")).top, 2.05);
    const Crown regrown(pruned("16"));
    EXPECT_GT(regrown.top, 3.5);
    EXPECT_LT(regrown.top, 0.85 * Crown(tree({"age=16"})).top);
    EXPECT_LT(pruned("16").stems("tree")[0].length, 2.2);
    EXPECT_LE(Crown(pruned("16").set("tree.prune_every=3")).top, 2.05);
    EXPECT_GT(Crown(pruned("10").set("tree.prune_height=50").set("tree.prune_lift=2")).base, 1.9);
}

TEST(BudGrowth, WoodThickensByThePipeModel) {
    const auto stems = tree({"age=12", "heartwood=0", "exponent=2", "twig_radius=0.01"}).stems("tree");
    std::vector<double> carried(stems.size());
    for (std::size_t i = stems.size(); i-- > 0;) {
        carried[i] += stems[i].joints;
        ASSERT_NEAR(stems[i].samples[0].radius, 0.01 * std::sqrt(carried[i]), 1e-5);
        if (i > 0)
            carried[stems[i].parent.stem] += carried[i];
    }
    EXPECT_GT(tree({"heartwood=1"}).stems("tree")[0].samples[0].radius,
              1.1 * tree({"heartwood=0"}).stems("tree")[0].samples[0].radius);
}

TEST(BudGrowth, FloweringBudsOfferNamedSockets) {
    PlantBuilder plant = inBloom(tree({"age=14", "flowering=0.1"}));
    const std::size_t flowers = plant.organs("ball").size();
    EXPECT_GT(flowers, 20U);
    EXPECT_GT(plant.organs("leaf").size(), 10 * flowers);
    EXPECT_EQ(plant.set("tree.flowering=0").organs("ball").size(), 0U);
    plant.document.links.back().symbol = "fruit";
    EXPECT_THAT(errorOf(evaluate(plant.document)), HasSubstr("'fruit'"));
}

TEST(BudGrowth, ANewOneTakesLeavesAndFlowersAtTheirOwnSockets) {
    Artist artist{&budGrowthType(), &leafType(), &ringType()};
    const std::string name = artist.document.nodes[1].name;
    artist.draw("plant", name).draw(name, "ring").draw(name, "leaf");
    EXPECT_EQ(artist.document.links[1].symbol, BudGrowth::flowerSymbol);
    EXPECT_EQ(artist.document.links[2].symbol, BudGrowth::leafSymbol);
    EXPECT_GT(artist.organs("leaf").size(), 3000U);
}

TEST(BudGrowth, AFractionOfAYearGrowsSmoothly) {
    const auto at = [](double age) { return tree({fmt::format("age={}", age), "shedding=0"}); };
    const double year = woodOf(at(9)) - woodOf(at(8));
    for (int step = 0; step < 10; ++step) {
        const double gain = woodOf(at(8.1 + step / 10.0)) - woodOf(at(8 + step / 10.0));
        EXPECT_NEAR(gain, year / 10, year / 20);
    }
    EXPECT_TRUE(at(0).stems("tree").empty());
}

TEST(BudGrowth, TheSamePlantOnAnyThreadCountAndAnotherForAnotherSeed) {
    buds::Model model{.seeds = {{1}}, .sleep = {0.1F}, .vigour = 3, .shedding = 0.1F, .phototropism = 0.3F};
    const auto shapeOn = [&](int threads) {
        buds::Simulation simulation(model);
        tbb::task_arena(threads).execute([&] { simulation.growTo(20); });
        EXPECT_GT(simulation.buds.size(), 10'000U);
        return hashOf(simulation.history.internodes);
    };
    const std::uint64_t first = shapeOn(1);
    EXPECT_EQ(shapeOn(4), first);
    model.salt = 99;
    EXPECT_NE(shapeOn(4), first);
}

TEST(BudCheckpoints, GoingBackOrChangingLeavesAndWoodSimulatesNothing) {
    PlantBuilder plant = inBloom(tree({"age=12", "crookedness=11.5"}));
    const auto yearsFor = [&](std::string_view assignment) {
        const std::size_t before = buds::sharedCheckpoints().yearsSimulated();
        EXPECT_FALSE(plant.set(assignment).stems("tree").empty());
        return buds::sharedCheckpoints().yearsSimulated() - before;
    };
    EXPECT_EQ(yearsFor("tree.age=12"), 12U);
    for (const char* change : {"tree.age=4.5", "leaf.length=0.3", "tree.leaves=4", "tree.exponent=2"})
        EXPECT_EQ(yearsFor(change), 0U) << change;
    EXPECT_EQ(yearsFor("tree.age=14.2"), 3U);
    EXPECT_EQ(yearsFor("tree.vigour=2.5"), 15U);
}

RC_GTEST_PROP(BudCheckpoints, NeverChangeThePlant, ()) {
    PlantBuilder plant = inBloom(tree({"shedding=0.4", "flowering=0.3", "prune=true", "prune_age=4",
                                       "prune_height=1.5", "stand=true", "stand_radius=1"}));
    plant.document.seed = *rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>());
    const std::string age = fmt::format("tree.age={}", *rc::gen::resize(100, rc::gen::inRange(1, 32)) / 4.0);
    const auto shape = [&] {
        const Skeleton skeleton = grow(plant.set(age).document).skeleton;
        std::vector<float> numbers;
        for (const Organ& organ : skeleton.organs)
            numbers.insert(numbers.end(), {organ.placement.position.x, organ.placement.scale});
        return std::pair(hashOf(skeleton.samples), numbers);
    };
    const auto fresh = shape();
    RC_ASSERT(!plant.set("tree.age=10").stems("tree").empty());
    RC_ASSERT(shape() == fresh);
}

TEST(BudCheckpoints, CarryingOnEqualsStartingAfreshAndAStoppedRunLeavesNothing) {
    const buds::Model model{.seeds = {{1}}, .shedding = 0.2F, .pruning = buds::Pruning{.year = 6}};
    buds::Checkpoints checkpoints;
    ASSERT_EQ(checkpoints.reach(model, 7)->history.years, 7);
    const std::stop_source stopped;
    stopped.request_stop();
    EXPECT_EQ(checkpoints.reach(model, 12, stopped.get_token()), nullptr);
    EXPECT_EQ(hashOf(checkpoints.reach(model, 12)->history.internodes),
              hashOf(buds::Checkpoints().reach(model, 12)->history.internodes));
}

TEST(BudGrowth, RunawayGrowthIsRefusedAndASmallBudgetIsKept) {
    const PlantBuilder runaway = tree({"age=500", "shade=0", "vigour=50", "shoot=24", "shedding=0"});
    EXPECT_THAT(errorOf(evaluate(runaway.document)), HasSubstr("tree.age: in year"));
    const GrownPlant cramped = grow(inBloom(tree()).document, {.parts = 50});
    EXPECT_TRUE(cramped.overBudget);
    EXPECT_EQ(cramped.skeleton.stems.size(), 50U);
}

TEST(BudGrowth, EveryArrangementHasUniqueIdsAndASoundMeshAtAnyAge) {
    for (const std::string arrangement : {"spiral", "distichous", "decussate", "whorled"})
        for (const std::string age : {"0.02", "1", "8.01", "11.97"}) {
            SCOPED_TRACE(fmt::format("{} at {}", arrangement, age));
            const Plant plant = inBloom(tree({"arrangement=" + arrangement, "age=" + age, "prune=true",
                                              "prune_age=5", "prune_every=4"}))
                                    .plant();
            std::set<std::uint64_t> ids;
            for (const Stem& stem : plant.skeleton().stems)
                ids.insert(stem.id);
            for (const Organ& organ : plant.skeleton().organs)
                ids.insert(organ.id);
            EXPECT_EQ(ids.size(), plant.total().stems + plant.total().organs);
            const MeshSurvey found = survey(flatten(*plant.scene.geometry));
            EXPECT_EQ(found.badVertices + found.withoutArea, 0U);
        }
}

TEST(BudGrowth, TakesABendAPruneAReseedAndADrawnLimb) {
    Sculptor hand(inBloom(tree({"age=10", "shedding=0"})));
    const PartName trunk = hand.stem(hand.partsOf("tree")[0]).name();
    const PartName limb = hand.stem(hand.partsOf("tree")[2]).name();
    const auto tipOf = [&](PartName name) { return hand.at(hand.named(name), 1).position; };

    const glm::vec3 before = tipOf(limb);
    hand.apply(gesture::reseed(hand.parts(), std::array{hand.named(limb)}));
    EXPECT_GT(glm::distance(tipOf(limb), before), 0.02);

    const glm::vec3 target = tipOf(trunk) + glm::vec3(0.6, -0.2, 0);
    const EditId bend = hand.apply(gesture::drag(hand.parts(), hand.grab(hand.named(trunk), 1), target));
    // A bend keeps the length, so the tip need not quite get there.
    EXPECT_LT(glm::distance(tipOf(trunk), target), 0.2);

    const Grab from = hand.grab(hand.named(trunk), 0.2F);
    const glm::vec3 end = hand.at(hand.named(trunk), 0.2F).position + glm::vec3(2, 0.5, 0);
    const std::size_t stems = hand.partsOf("tree").size();
    const PartName drawn = hand.draw(from, {end - glm::vec3(2, 0.5, 0), end - glm::vec3(1, 0.4, 0), end});
    EXPECT_LT(glm::distance(tipOf(drawn), end), 0.05);
    EXPECT_GT(hand.partsOf("tree").size(), stems + 3);

    const std::size_t leaves = hand.partsOf("leaf").size();
    const EditId cut = hand.apply(gesture::prune(hand.parts(), std::array{hand.named(limb)}, false));
    EXPECT_LT(hand.partsOf("leaf").size(), leaves);

    hand.set("tree.age=12.5");
    EXPECT_EQ(hand.applied(bend), 1U);
    EXPECT_EQ(hand.applied(cut), 1U);
}

} // namespace
} // namespace meristem
