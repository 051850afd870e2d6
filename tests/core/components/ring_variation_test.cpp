#include "tests/support/artist.h"

#include <gmock/gmock.h>

namespace meristem {
namespace {

using testing::HasSubstr;

std::vector<Organ> onRing(const std::vector<std::string>& settings) {
    return PlantBuilder()
        .add(ringType(), "ring", settings)
        .on("plant")
        .add(primitiveType(), "child", {"fit=true"})
        .on("ring")
        .organs("child");
}

TEST(Ring, ChildrenPointAlongTheAxisOutwardOrBetween) {
    for (const int angle : {0, 40, 90}) {
        const auto children =
            onRing({"count=6", "radius=2", "offset=1", fmt::format("child_angle={}", angle)});
        ASSERT_EQ(children.size(), 6U);
        for (std::size_t i = 0; i < 6; ++i) {
            const Placement& at = children[i].placement;
            const glm::vec3 outward = at.position - glm::vec3(0, 1, 0);
            EXPECT_NEAR(glm::length(outward), 2, 1e-4);
            EXPECT_NEAR(angleBetween(headingOf(at.rotation), outward), 90 - angle, 0.01);
            EXPECT_NEAR(turnBetween(at.position, children[(i + 1) % 6].placement.position), 60, 0.01);
            EXPECT_NEAR(at.scale, 2, 1e-4) << "fitted children touch";
        }
    }
}

TEST(Ring, AnArcHasAChildAtEachEndAndNeverTwoInOnePlace) {
    const auto fan = onRing({"count=4", "radius=1", "arc=90"});
    EXPECT_NEAR(turnBetween(fan.front().placement.position, fan.back().placement.position), 90, 0.01);
    const auto nearlyFull = onRing({"count=4", "radius=1", "arc=359"});
    EXPECT_NEAR(turnBetween(nearlyFull.back().placement.position, nearlyFull.front().placement.position), 90,
                0.01);
    EXPECT_TRUE(onRing({"count=0"}).empty());
}

/// Three children, linked one after the other to a Variation on a row of sockets.
PlantBuilder varied(int sockets, const std::vector<std::string>& settings) {
    PlantBuilder plant;
    plant.rod("stem", {fmt::format("children={}", sockets), "child_angle=90"})
        .on("plant")
        .add(variationType(), "variation", settings)
        .on("stem");
    for (const char* name : {"a", "b", "c"})
        plant.add(primitiveType(), name).on("variation");
    return plant;
}

std::string fromBaseToTip(const PlantBuilder& plant) {
    std::map<float, char> found;
    for (const char name : {'a', 'b', 'c'})
        for (const Organ& organ : plant.organs({&name, 1}))
            EXPECT_TRUE(found.emplace(organ.parent.along, name).second);
    std::string names;
    for (const auto& [along, name] : found)
        names += name;
    return names;
}

TEST(Variation, TakesItsLinksInTurnAndClosesTheGapOfOneThatIsRemoved) {
    EXPECT_EQ(fromBaseToTip(varied(7, {"run=2"})), "aabbcca");
    PlantBuilder plant = varied(7, {});
    EXPECT_EQ(fromBaseToTip(plant), "abcabca");
    plant.document = removeLinks(plant.document, std::array{plant.document.links[3].id});
    EXPECT_EQ(fromBaseToTip(plant), "acacaca");
    plant.document.links.back().symbol = "K";
    EXPECT_THAT(errorOf(evaluate(plant.document)),
                HasSubstr("variation: its links must be numbered from 1 to 8"));
}

TEST(Variation, MakesExceptionsByIndex) {
    EXPECT_EQ(fromBaseToTip(varied(8, {"rule=exceptions", "index_2=2", "index_3=-1"})), "aabaaaac");
    EXPECT_EQ(fromBaseToTip(varied(9, {"rule=exceptions", "index_2=1", "index_3=99", "run=2", "period=4"})),
              "abbaabbaa");
}

TEST(Variation, DrawsAtRandomByWeight) {
    const PlantBuilder plant = varied(2000, {"rule=random", "weight_1=3", "weight_2=0"});
    EXPECT_NEAR(static_cast<double>(plant.organs("a").size()), 1500, 80);
    EXPECT_EQ(plant.organs("a").size() + plant.organs("c").size(), 2000U);
}

TEST(Starters, AChildOfAVariationStartsAsItWouldWithoutIt) {
    Artist direct{&branchType(), &leafType()};
    Artist through{&branchType(), &variationType(), &leafType()};
    EXPECT_NEAR(through.chain().set("leaf.size_variation=0").organs("leaf").at(0).placement.scale,
                direct.chain().set("leaf.size_variation=0").organs("leaf").at(0).placement.scale, 1e-6);
}

TEST(Starters, ARevolutionARingAndAHornMakeASpinyCactus) {
    Artist cactus{&revolutionType(), &ringType(), &hornType()};
    const auto spines = cactus.chain().organs("horn");
    EXPECT_EQ(spines.size(), 13U * 9 * 7);
    EXPECT_LT(spines.front().placement.scale, 0.05);
}

TEST(Starters, TwoCompoundsMakeAFrondWhosePinnaeAreSmaller) {
    Artist fern{&ringType(), &compoundLeafType(), &compoundLeafType(), &leafType()};
    fern.chain();
    EXPECT_EQ(fern.organs("leaf").size(), 6U * 9 * 17);
    EXPECT_LT(fern.organs("compound 2").front().placement.scale,
              0.5 * fern.organs("compound").front().placement.scale);
}

} // namespace
} // namespace meristem
