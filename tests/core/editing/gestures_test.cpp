#include "core/components/lsystem/lsystem.h"
#include "core/components/weber_penn/weber_penn.h"
#include "core/io/plant_format.h"
#include "tests/support/mesh_checks.h"
#include "tests/support/sculptor.h"

#include <gmock/gmock.h>

namespace meristem {
namespace {

using testing::HasSubstr;

/// A trunk of 4 m with five level limbs of 2 m, each with ten leaves.
PlantBuilder rack() {
    PlantBuilder plant;
    plant
        .rod("trunk", {"length=4", "radius=0.2", "children=5", "child_angle=90", "arrangement=distichous",
                       "start=0.3", "end=0.9"})
        .on("plant", LinkKind::Tip)
        .rod("limbs", {"length=2", "radius=0.04", "children=10"})
        .on("trunk")
        .add(leafType(), "leaves")
        .on("limbs");
    return plant;
}

PlantBuilder written(const std::string& rules) {
    PlantBuilder plant;
    plant.add(lsystemType(), "rules", {"rules=" + rules}).on("plant", LinkKind::Tip);
    return plant;
}

float lengthOf(const Sculptor& hand, Part stem) {
    float length = 0;
    const std::vector<StemSample> axis = hand.parts().axisOf(stem);
    for (std::size_t i = 1; i < axis.size(); ++i)
        length += glm::distance(axis[i - 1].position, axis[i].position);
    return length;
}

/// How far the farthest organ's base is from the bark that it grows on.
float widestGap(const Skeleton& skeleton) {
    float widest = 0;
    for (const Organ& organ : skeleton.organs) {
        const StemSample place = skeleton.sampleAt(skeleton.stems[organ.parent.stem], organ.parent.along);
        widest = std::max(widest,
                          std::abs(glm::distance(organ.placement.position, place.position) - place.radius));
    }
    return widest;
}

TEST(Picking, FindsTheNearestStemOrLeafUnderTheRay) {
    const Sculptor hand(rack());
    const auto trunk = hand.parts().pick({{0, 1, 9}, {0, 0, -1}}).value();
    EXPECT_EQ(hand.parts().nodeOf(trunk.part), hand.builder.id("trunk"));
    EXPECT_NEAR(trunk.along, 0.25, 1e-3);
    EXPECT_FALSE(hand.parts().pick({{0.3, 0.5, 9}, {0, 0, -1}}));
    EXPECT_TRUE(hand.parts().pick({{0.3, 0.5, 9}, {0, 0, -1}, 0.15F}));

    const Part leaf = hand.partsOf("leaves").at(7);
    const Placement at = hand.parts().skeleton().organs[leaf.index].placement;
    const PickRay ray{at.position + at.rotation * glm::vec3(0, 0.6, 0.5) * at.scale, -faceOf(at.rotation)};
    EXPECT_EQ(hand.parts().pick(ray).value().part, leaf);
    EXPECT_FALSE(hand.parts().pick(ray, Pickable::Stems).value_or(Grab{}).part == leaf);
}

TEST(Picking, PassesOverWhatIsHiddenOrCutAway) {
    Sculptor hand(rack());
    const std::vector<glm::vec2> stroke{{-300, 100}, {300, 100}};
    hand.apply(gesture::cut(hand.parts(), fromTheFront, stroke, true));
    EXPECT_TRUE(hand.parts().pick({{0, 0.9, 9}, {0, 0, -1}}));
    EXPECT_FALSE(hand.parts().pick({{0, 1.3, 9}, {0, 0, -1}}));
    hand.builder.document.nodes[1].hidden = true;
    hand.regrow();
    EXPECT_FALSE(hand.parts().pick({{0, 0.9, 9}, {0, 0, -1}}));
}

TEST(Bending, TakesThePointToAnyTargetWithinReachWithoutStretching) {
    for (const float along : {0.3F, 0.7F, 1.F})
        for (const glm::vec3 way :
             {glm::vec3(0.6, 0.6, 0), glm::vec3(0.7, -0.2, 0.4), glm::vec3(0, 0.8, 0)}) {
            Sculptor hand(rack());
            const Part limb = hand.partsOf("limbs").at(0);
            const StemSample base = hand.at(limb, 0);
            // It bends from where it leaves the trunk's bark.
            const StemSample bark = hand.at(limb, 0.075F);
            const glm::vec3 target =
                bark.position + way * glm::vec3(headingOf(base.frame).x, 1, 1) * (2 * along - 0.15F);
            hand.apply(gesture::drag(hand.parts(), hand.grab(limb, along), target));
            EXPECT_LT(glm::distance(hand.at(limb, along).position, target), 0.06 * along);
            EXPECT_EQ(hand.at(limb, 0).position, base.position);
            EXPECT_NEAR(lengthOf(hand, limb), 2, 0.02);
            EXPECT_LT(widestGap(hand.plant->skeleton()), 1e-3);
        }
}

TEST(Bending, AimsAtATargetOutOfReachAndCarriesTheChildren) {
    Sculptor hand(rack());
    const Part trunk = hand.partsOf("trunk").at(0);
    hand.apply(gesture::drag(hand.parts(), hand.grab(trunk, 1), {30, 30, 0}));
    EXPECT_LT(angleBetween(hand.at(trunk, 1).position, {1, 1, 0}), 4);
    for (const Part limb : hand.partsOf("limbs")) {
        const StemSample under = hand.at(trunk, hand.stem(limb).parent.along);
        EXPECT_LT(glm::distance(hand.at(limb, 0).position, under.position), 1e-4);
        EXPECT_NEAR(angleBetween(headingOf(hand.at(limb, 0).frame), headingOf(under.frame)), 90, 0.1);
    }
}

TEST(Bending, LeavesAnEarlierBendFurtherDownWhereItWas) {
    Sculptor hand(rack());
    const Part trunk = hand.partsOf("trunk").at(0);
    hand.apply(gesture::drag(hand.parts(), hand.grab(trunk, 0.5), {1, 1.6, 0}));
    const glm::vec3 knee = hand.at(trunk, 0.5).position;
    hand.apply(gesture::drag(hand.parts(), hand.grab(trunk, 1), {1, 3.2, 0}));
    EXPECT_LT(glm::distance(hand.at(trunk, 0.5).position, knee), 1e-4);
    EXPECT_LT(glm::distance(hand.at(trunk, 1).position, {1, 3.2, 0}), 0.1);
}

TEST(Editing, RootsStayInTheGroundWhateverTheirTrunkDoes) {
    Sculptor hand(rack().set("trunk.buttresses=4").set("trunk.root_length=2"));
    const auto rootTips = [&] {
        std::vector<glm::vec3> tips;
        for (const Stem& stem : hand.plant->skeleton().stems)
            if (stem.outgrowth)
                tips.push_back(hand.plant->skeleton().samplesOf(stem).back().position);
        return tips;
    };
    const std::vector<glm::vec3> before = rootTips();
    const std::vector trunk{hand.partsOf("trunk").at(0)};
    hand.apply(gesture::drag(hand.parts(), hand.grab(trunk[0], 0.3F), {1, 0.8, 0}));
    hand.apply(gesture::turn(hand.parts(), trunk, pitched(noTurn, 20)));
    hand.apply(gesture::resize(hand.parts(), trunk, 2));
    hand.apply(gesture::move(hand.parts(), trunk, {3, 0, 0}));
    ASSERT_EQ(before.size(), 8U);
    for (std::size_t i = 0; i < before.size(); ++i)
        EXPECT_LT(glm::distance(rootTips().at(i), before[i] + glm::vec3(3, 0, 0)), 1e-4);
}

TEST(Editing, SlidesLengthensThickensAndTurnsAStem) {
    Sculptor hand(rack());
    const std::vector limb{hand.partsOf("limbs").at(0)};
    const StemSample before = hand.at(limb[0], 0.5);
    hand.apply(gesture::slide(hand.parts(), limb, 0.1F, 90));
    EXPECT_NEAR(hand.at(limb[0], 0.5).position.y, before.position.y + 0.4, 1e-3);
    EXPECT_NEAR(turnBetween(before.position, hand.at(limb[0], 0.5).position), 90, 0.1);
    hand.apply(gesture::resize(hand.parts(), limb, 1.5));
    EXPECT_NEAR(lengthOf(hand, limb[0]), 3, 1e-3);
    hand.apply(gesture::thicken(hand.parts(), limb, 2));
    EXPECT_NEAR(hand.at(limb[0], 0.5).radius, 2 * before.radius, 1e-5);
    EXPECT_LT(widestGap(hand.plant->skeleton()), 1e-3);
    const glm::vec3 heading = headingOf(hand.at(limb[0], 0).frame);
    hand.apply(gesture::turn(hand.parts(), limb, turnedTowards(noTurn, heading, {0, 1, 0}, 1)));
    EXPECT_NEAR(hand.at(limb[0], 1).position.y, before.position.y + 3.4, 1e-3);
}

TEST(Editing, AThinnedTrunkKeepsItsLimbsWithinIt) {
    Sculptor hand(rack());
    const std::vector<Part> trunk = hand.partsOf("trunk");
    hand.apply(gesture::thicken(hand.parts(), trunk, 0.2F));
    for (const Part limb : hand.partsOf("limbs"))
        EXPECT_LE(hand.at(limb, 0).radius, hand.at(trunk[0], hand.stem(limb).parent.along).radius);
}

TEST(Editing, ThickeningMovesNoBendAndLeavesNoStepAtATip) {
    Sculptor hand(rack().rod("neck").on("trunk", LinkKind::Tip));
    const Part limb = hand.partsOf("limbs").at(0);
    const std::vector trunk{hand.partsOf("trunk").at(0)};
    hand.apply(gesture::drag(hand.parts(), hand.grab(limb, 0.3F),
                             hand.at(limb, 0.3F).position - glm::vec3(0, 0.4, 0)));
    const glm::vec3 tip = hand.at(limb, 1).position;
    hand.apply(gesture::thicken(hand.parts(), trunk, 2));
    EXPECT_LT(glm::distance(hand.at(limb, 1).position, tip), 1e-4);
    EXPECT_NEAR(hand.at(hand.partsOf("neck").at(0), 0).radius, hand.at(trunk[0], 1).radius, 1e-4);
}

TEST(Editing, ALeaningTrunkKeepsItsFootFlat) {
    Sculptor hand(rack());
    const std::vector trunk{hand.partsOf("trunk").at(0)};
    hand.apply(gesture::turn(hand.parts(), trunk, pitched(noTurn, 35)));
    EXPECT_NEAR(angleBetween(hand.at(trunk[0], 1).position, {0, 1, 0}), 35, 0.01);
    EXPECT_NEAR(headingOf(hand.at(trunk[0], 0).frame).y, 1, 1e-5);
}

TEST(Editing, MovesTurnsAndScalesOneLeaf) {
    Sculptor hand(rack());
    hand.set("plant.scale=3");
    const std::vector leaf{hand.partsOf("leaves").at(3)};
    const Buffer<Organ> before = hand.plant->skeleton().organs;
    hand.apply(gesture::move(hand.parts(), leaf, {0.1, 0.2, 0.3}));
    hand.apply(gesture::turn(hand.parts(), leaf, rolled(noTurn, 40)));
    hand.apply(gesture::resize(hand.parts(), leaf, 2));
    for (std::size_t i = 0; i < before.size(); ++i) {
        const Placement was = before[i].placement;
        const Placement is = hand.plant->skeleton().organs[i].placement;
        const bool edited = i == leaf[0].index;
        EXPECT_LT(glm::distance(is.position, was.position + glm::vec3(0.1, 0.2, 0.3) * (edited ? 1.F : 0.F)),
                  1e-5);
        EXPECT_LT(angleBetween(faceOf(is.rotation), rolled(noTurn, edited ? 40 : 0) * faceOf(was.rotation)),
                  0.01);
        EXPECT_FLOAT_EQ(is.scale, was.scale * (edited ? 2 : 1));
    }
}

TEST(Editing, APetalWidensToItsFlowerWhichMovesAsOne) {
    PlantBuilder plant = rack();
    plant.add(phyllotaxisType(), "head", {"count=12"})
        .on("limbs", LinkKind::Tip)
        .add(leafType(), "petals")
        .on("head");
    Sculptor hand(plant);
    const std::vector flower{hand.parts().clusterAround(hand.partsOf("petals").at(15)).value()};
    const std::vector<std::uint32_t> petals = hand.parts().organsOf(flower);
    ASSERT_EQ(petals.size(), 12U);
    const Buffer<Organ> before = hand.plant->skeleton().organs;
    hand.apply(gesture::move(hand.parts(), flower, {0, 1, 0}));
    for (std::uint32_t i = 0; i < before.size(); ++i)
        EXPECT_NEAR(hand.plant->skeleton().organs[i].placement.position.y - before[i].placement.position.y,
                    static_cast<double>(std::ranges::count(petals, i)), 1e-5);
    hand.apply(gesture::prune(hand.parts(), flower, false));
    EXPECT_EQ(hand.plant->total().organs, before.size() - 12);
}

TEST(Pruning, RemovesAStemWithAllOnItOrLeavesAStub) {
    for (const bool stub : {false, true}) {
        Sculptor hand(rack());
        const std::vector limb{hand.partsOf("limbs").at(1)};
        hand.apply(gesture::prune(hand.parts(), limb, stub));
        EXPECT_EQ(hand.plant->total().stems, stub ? 6U : 5U);
        EXPECT_EQ(hand.plant->total().organs, 40U);
        const float bark = hand.at(hand.partsOf("trunk")[0], hand.stem(limb[0]).parent.along).radius;
        EXPECT_THAT(lengthOf(hand, limb[0]),
                    testing::AllOf(testing::Ge(stub ? bark + 0.04 : 0), testing::Le(stub ? 0.5 : 0)));
    }
}

TEST(Pruning, AStrokeCutsWhereItCrossesOrBackToTheLastSideShoot) {
    const std::vector<glm::vec2> stroke{{100, 0}, {100, 500}};
    for (const bool stub : {false, true}) {
        Sculptor hand(rack());
        hand.set("limbs.children=2");
        hand.apply(gesture::cut(hand.parts(), fromTheFront, stroke, stub));
        float farthest = 0;
        for (const StemSample& sample : hand.plant->skeleton().samples)
            farthest = std::max(farthest, sample.position.x);
        EXPECT_NEAR(farthest, stub ? 1 : 0.52, 1e-3);
        EXPECT_NEAR(hand.plant->scene.geometry->bounds.min.x, -2, 0.2);
        EXPECT_LT(widestGap(hand.plant->skeleton()), 1e-3);
    }
}

TEST(Brushing, AddsAndThinsFoliageOnlyUnderTheStroke) {
    const auto counts = [](const Sculptor& hand) {
        glm::vec2 sides(0);
        for (const Organ& organ : hand.plant->skeleton().organs)
            ++sides[organ.placement.position.x > 0];
        return sides;
    };
    const std::vector<glm::vec2> stroke{{130, 0}, {130, 500}};
    for (const float amount : {-1.F, -0.5F, 1.F}) {
        Sculptor hand(rack());
        hand.set("limbs.children=100");
        const glm::vec2 before = counts(hand);
        hand.apply(gesture::brush(hand.parts(), fromTheFront, stroke, 100, amount));
        EXPECT_EQ(counts(hand)[0], before[0]);
        EXPECT_NEAR(counts(hand)[1] / before[1], 1 + amount, 0.1);
        EXPECT_LT(widestGap(hand.plant->skeleton()), 1e-3);
    }
}

TEST(Brushing, ABareStemBorrowsTheFoliageOfItsChildren) {
    Sculptor hand(rack());
    hand.apply(gesture::brush(hand.parts(), fromTheFront, std::vector<glm::vec2>{{0, 50}}, 40, 3));
    EXPECT_GT(std::ranges::count(hand.plant->skeleton().organs, 0U,
                                 [](const Organ& organ) { return organ.parent.stem; }),
              3);
}

TEST(Drawing, ALimbFollowsItsStrokeAndSproutsAsItsSiblingsDo) {
    PlantBuilder plant = rack();
    plant.set("limbs.sag=2").set("limbs.forks=2").set("limbs.dead=1").set("plant.scale=2");
    plant.rod("twigs", {"length=0.5", "gravitropism=-40"}).on("limbs");
    Sculptor hand(plant);
    const Part trunk = hand.partsOf("trunk").at(0);
    const PartName name = hand.draw(hand.grab(trunk, 0.5), {{0, 4, 0}, {0, 4, 2}, {0, 6, 3}});
    EXPECT_EQ(hand.parts().nodeOf(hand.named(name)), hand.builder.id("limbs"));

    const Skeleton& skeleton = hand.plant->skeleton();
    glm::vec3 tip(0);
    std::size_t twigs = 0;
    for (const Stem& stem : skeleton.stems) {
        tip = stem.drawn ? skeleton.samplesOf(stem).back().position : tip;
        if (stem.node == hand.builder.index("twigs") && skeleton.stems[stem.parent.stem].drawn) {
            ++twigs;
            EXPECT_LT(glm::distance(
                          skeleton.samplesOf(stem)[0].position,
                          skeleton.sampleAt(skeleton.stems[stem.parent.stem], stem.parent.along).position),
                      0.01);
            EXPECT_LT(headingOf(skeleton.samplesOf(stem).back().frame).y, -0.8) << "they hang";
        }
    }
    EXPECT_LT(glm::distance(tip, {0, 6, 3}), 1e-3);
    EXPECT_EQ(twigs, 10U);
    EXPECT_GE(skeleton.organs.size(), 10U) << "it is alive, unlike its siblings";
}

TEST(Drawing, ATrunkStartsAnywhereOnTheGroundAndPressureThickensIt) {
    Sculptor hand(rack());
    const PartName plain = hand.draw({}, {{5, 0, 1}, {5, 4, 1}});
    EXPECT_EQ(hand.plant->total().stems, 12U);
    EXPECT_LT(glm::distance(hand.at(hand.named(plain), 0).position, {5, 0, 1}), 1e-5);

    const HandEdit pressed = must(gesture::draw(hand.parts(), hand.builder.document, {},
                                                std::vector<StrokePoint>{{{9, 0, 0}, 2}, {{9, 4, 0}, 2}}));
    hand.apply(pressed);
    EXPECT_NEAR(hand.at(hand.named(std::get<Draw>(pressed.changes[0].change).name), 0.5).radius,
                2 * hand.at(hand.named(plain), 0.5).radius, 1e-3);
    EXPECT_THAT(errorOf(gesture::draw(hand.parts(), hand.builder.document, {}, std::vector<StrokePoint>(2))),
                HasSubstr("no length"));
}

TEST(Drawing, ALimbCanBeDrawnOnADrawnOneAndFollowsItsBend) {
    Sculptor hand(rack());
    const PartName trunk = hand.draw({}, {{5, 0, 0}, {5, 4, 0}});
    const PartName limb = hand.draw(hand.grab(hand.named(trunk), 0.9F), {{5, 3.6, 0}, {5, 4, 1}});
    hand.apply(gesture::drag(hand.parts(), hand.grab(hand.named(trunk), 1), {8, 2, 0}));
    EXPECT_LT(glm::distance(hand.at(hand.named(limb), 0).position, hand.at(hand.named(trunk), 0.9F).position),
              1e-4);
    EXPECT_GT(hand.at(hand.named(limb), 1).position.x, 7);
}

TEST(Drawing, WhatSproutsOnABentParentStillKnowsWhichWayIsUp) {
    Sculptor hand(rack().rod("twigs", {"length=0.5", "gravitropism=-40"}).on("limbs"));
    const Part trunk = hand.partsOf("trunk").at(0);
    hand.apply(gesture::drag(hand.parts(), hand.grab(trunk, 1), {4, 1, 0}));
    const Grab start = hand.grab(trunk, 0.8F);
    const Part limb = hand.named(hand.draw(start, {start.point, start.point + glm::vec3(0, 0, 2)}));
    int twigs = 0;
    for (const Part twig : hand.partsOf("twigs"))
        twigs += hand.stem(twig).parent.stem == limb.index && headingOf(hand.at(twig, 1).frame).y < -0.95;
    EXPECT_EQ(twigs, 10);
}

TEST(Drawing, ALongStrokeGrowsNoGiantLeaves) {
    Sculptor hand(rack());
    hand.draw(hand.grab(hand.partsOf("trunk").at(0), 0.5), {{0, 2, 0}, {0, 2, 9}});
    const Buffer<Organ>& leaves = hand.plant->skeleton().organs;
    EXPECT_LT(leaves.back().placement.scale, 1.3F * leaves.front().placement.scale);
}

TEST(Reseeding, RegrowsOneStemWhichKeepsItsName) {
    PlantBuilder branches = rack();
    branches.set("limbs.crookedness=40");
    const std::string chancy = "steps: 5\naxiom: FA\nA -> [+FA][-FA] : 0.5\nA -> [&FA][^FA]FA : 0.5";
    PlantBuilder species;
    species.add(weberPennType(), "trunk")
        .on("plant", LinkKind::Tip)
        .add(weberPennType(), "limbs", {"crookedness=60"})
        .on("trunk");
    for (const PlantBuilder& plant : {branches, written(chancy), species}) {
        Sculptor hand(plant);
        const std::vector stem{Part{Part::Kind::Stem, 1}};
        const PartName name = hand.parts().nameOf(stem[0]);
        const std::uint64_t before = hashOf(hand.plant->skeleton().samples);
        const glm::vec3 base = hand.at(stem[0], 0).position;
        const EditId edit = hand.apply(gesture::reseed(hand.parts(), stem));
        EXPECT_EQ(hand.applied(edit), 1U);
        EXPECT_NE(hashOf(hand.plant->skeleton().samples), before);
        EXPECT_LT(glm::distance(hand.at(hand.named(name), 0).position, base), 0.05);
    }
}

TEST(Sag, CarriesAnLSystemsPolygonsOnce) {
    PlantBuilder plant;
    plant.rod("limb", {"lean=80", "length=6", "sag=3"}).on("plant", LinkKind::Tip);
    plant.add(lsystemType(), "rules", {"rules=angle: 90\naxiom: {.f.+f.}", "scale=0.1"})
        .on("limb", LinkKind::Tip);
    const Sculptor hand(plant);
    EXPECT_LT(glm::distance(hand.parts().pivotOf(hand.partsOf("rules").at(0)),
                            hand.at(hand.partsOf("limb").at(0), 1).position),
              1e-3);
}

TEST(Dormancy, AnEditWaitsForItsStemToReturn) {
    Sculptor hand(rack());
    const Part top = hand.partsOf("limbs").back();
    const EditId edit = hand.apply(gesture::drag(hand.parts(), hand.grab(top, 1), {0, 6, 1}));
    const std::uint64_t bent = hashOf(flatten(*hand.plant->scene.geometry).vertices);
    hand.set("trunk.children=3");
    EXPECT_EQ(hand.applied(edit), 0U);
    hand.set("trunk.children=5");
    EXPECT_EQ(hand.applied(edit), 1U);
    EXPECT_EQ(hashOf(flatten(*hand.plant->scene.geometry).vertices), bent);

    const EditId felling = hand.apply(
        gesture::cut(hand.parts(), fromTheFront, std::vector<glm::vec2>{{-99, 99}, {99, 99}}, true));
    EXPECT_EQ(hand.applied(edit), 0U);
    EXPECT_EQ(hand.applied(felling), 1U);
}

TEST(LSystemEdits, StayOnTheirBranchAsStepsAndAnglesChange) {
    Sculptor hand(written("steps: 3\nangle: 30\naxiom: X\nX -> F[+X]F[-X]X\nF -> FF"));
    const std::uint64_t unnamed = hashOf(grow(hand.builder.document).skeleton.samples);
    EXPECT_EQ(hashOf(hand.plant->skeleton().samples), unnamed);
    // The second branch on the trunk, which more steps move far along the word.
    const auto second = [&] {
        std::vector<Part> stems = hand.partsOf("rules");
        std::erase_if(stems, [&](Part part) { return hand.stem(part).parent.stem != 0; });
        return stems.at(1);
    };
    const PartName name = hand.parts().nameOf(second());
    const EditId edit = hand.apply(gesture::drag(hand.parts(), hand.grab(second(), 1),
                                                 hand.at(second(), 1).position + glm::vec3(0, 0, 2)));
    for (const char* change : {"rules.steps=5", "rules.angle=45"}) {
        hand.set(change);
        EXPECT_EQ(hand.applied(edit), 1U);
        EXPECT_EQ(hand.named(name), second());
        EXPECT_GT(hand.at(second(), 1).position.z, 1);
    }
}

TEST(LSystemEdits, OnePolygonCanBePickedMovedAndPrunedWithItsStem) {
    Sculptor hand(written("angle: 90\naxiom: F[+F{.f.-f.-f.}][-F{.f.+f.+f.}]"));
    const double area = survey(flatten(*hand.plant->scene.geometry)).area;
    const std::vector<Part> leaves = hand.parts().within([](glm::vec3) { return true; }, Pickable::Organs);
    ASSERT_EQ(leaves.size(), 2U);
    const Grab leaf = hand.parts().pick({{1.5, 1.5, 9}, {0, 0, -1}}).value();
    hand.apply(gesture::drag(hand.parts(), leaf, leaf.point + glm::vec3(0, 5, 0)));
    EXPECT_NEAR(hand.plant->height(), 7, 1e-4);
    EXPECT_NEAR(survey(flatten(*hand.plant->scene.geometry)).area, area, 1e-3);
    hand.apply(gesture::prune(
        hand.parts(), std::vector{Part{Part::Kind::Stem, hand.parts().attachmentOf(leaf.part).stem}}, false));
    EXPECT_NEAR(hand.plant->height(), 2, 1e-4);
}

TEST(SavedEdits, ADamagedOneIsRefusedWithItsPlace) {
    const auto errorIn = [](const std::string& edits) {
        return errorOf(documentFromText(
            R"({"meristem": 1, "nodes": [{"name": "plant", "type": "plant"}], "edits": )" + edits + "}", {}));
    };
    const auto errorInChange = [&](const std::string& change) {
        return errorIn(R"([{"id": 1, "changes": [)" + change + "]}]");
    };
    EXPECT_EQ(errorInChange(R"({"Kind": "CUT", "part": " A1 ", "along": 0, "stub": true})"), "no error");
    EXPECT_THAT(errorInChange(R"({"kind": "bent"})"),
                testing::AllOf(HasSubstr("entry 1 of 'edits'"), HasSubstr("bend")));
    EXPECT_THAT(errorInChange(R"({"kind": "resize", "part": "a1", "factor": 0})"),
                HasSubstr("'factor' must be from 0.01 to 100"));
    EXPECT_THAT(errorInChange(R"({"kind": "move", "part": "a1", "offset": [1, 2]})"),
                HasSubstr("offset: expected [x, y, z]"));
    EXPECT_THAT(errorInChange(R"({"kind": "move", "part": "a1", "offset": [1e300, 2, 3]})"),
                HasSubstr("'offset' must be"));
    EXPECT_THAT(errorInChange(R"({"kind": "reseed", "part": "limb"})"), HasSubstr("hexadecimal"));
    EXPECT_THAT(errorInChange(R"({"kind": "reseed"})"), HasSubstr("without a part"));
    const std::string edit = R"({"id": 1, "changes": [{"kind": "reseed", "part": "1"}]})";
    EXPECT_THAT(errorIn("[" + edit + "," + edit + "]"), HasSubstr("already has this id"));
    EXPECT_THAT(errorIn("3"), HasSubstr("a list"));
}

TEST(SavedEdits, OutliveTheirNodeAndStayOutOfTheClipboard) {
    Sculptor hand(rack());
    hand.draw(hand.grab(hand.partsOf("trunk")[0], 0.5), {{0, 2, 0}, {0, 3, 1}});
    const std::vector limbs{hand.builder.id("limbs")};
    EXPECT_TRUE(extract(hand.builder.document, limbs).edits.empty());
    hand.builder.document =
        must(documentFromText(documentToText(removeNodes(hand.builder.document, limbs), {}), {}));
    hand.regrow();
    EXPECT_EQ(hand.applied(EditId{1}), 0U);
    EXPECT_EQ(hand.plant->total().stems, 1U);
}

} // namespace
} // namespace meristem
