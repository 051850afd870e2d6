#include "tests/support/mesh_checks.h"
#include "tests/support/plant_builder.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace meristem {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double pi = std::numbers::pi;

PlantBuilder alone(const Component& type, std::vector<std::string> usual,
                   const std::vector<std::string>& settings = {}) {
    usual.insert(usual.end(), settings.begin(), settings.end());
    return PlantBuilder().add(type, "organ", usual).on("plant");
}

MeshSurvey surveyOf(const PlantBuilder& plant) {
    return survey(flatten(*plant.plant().scene.geometry));
}

Bounds boundsOf(const PlantBuilder& plant) {
    return plant.plant().scene.geometry->bounds;
}

std::vector<Placement> childrenOf(PlantBuilder plant, LinkKind kind = LinkKind::Each) {
    std::vector<Placement> placements;
    for (const Organ& organ :
         plant.add(primitiveType(), "child", {"size=1"}).on("organ", kind).organs("child"))
        placements.push_back(organ.placement);
    return placements;
}

PlantBuilder drum(const std::vector<std::string>& settings = {}) {
    return alone(revolutionType(),
                 {"radius=1", R"(profile={"points":[[0,2],[1,2],[1,0],[0,0]],"smooth":false})", "rib_depth=0",
                  "sides=240"},
                 settings);
}

TEST(Revolution, FacesOutwardWhicheverWayItIsDrawn) {
    EXPECT_NEAR(surveyOf(drum()).volume, 2 * pi, 0.01);
    EXPECT_NEAR(surveyOf(drum({R"(profile={"points":[[0,0],[1,0],[1,2],[0,2]],"smooth":false})"})).volume,
                2 * pi, 0.01);
    for (const Vertex& vertex : flatten(*drum().plant().scene.geometry).vertices)
        EXPECT_NEAR(std::abs(vertex.normal.y), std::round(std::abs(vertex.normal.y)), 1e-4)
            << "corners stay sharp";
}

TEST(Revolution, ChildrenStandOnTheCrestsAndOnTheTop) {
    const PlantBuilder ribbed =
        drum({"ribs=5", "rib_depth=0.5", "rib_shape=[[0,1],[1,0]]", "children=3", "start=0.3", "end=0.7"});
    EXPECT_NEAR(surveyOf(ribbed).volume, 2 * pi * 7 / 12, 0.02);
    const auto spines = childrenOf(ribbed);
    ASSERT_EQ(spines.size(), 15U);
    const Mesh mesh = flatten(*ribbed.plant().scene.geometry);
    for (const Placement& spine : spines) {
        const glm::vec3 outward = spine.position * glm::vec3(1, 0, 1);
        EXPECT_LT(glm::distance(headingOf(spine.rotation), outward), 1e-3);
        EXPECT_TRUE(std::ranges::any_of(mesh.vertices, [&](const Vertex& vertex) {
            return glm::distance(vertex.position, outward) < 1e-3;
        }));
    }
    EXPECT_EQ(childrenOf(ribbed, LinkKind::Tip).at(0).position, glm::vec3(0, 2, 0));
}

TEST(Revolution, DegenerateShapesAreNamed) {
    const auto error = [](const char* setting) { return errorOf(evaluate(drum({setting}).document)); };
    EXPECT_THAT(error("profile=[[1,1],[1,1]]"), HasSubstr("organ.profile: the profile has no length"));
    EXPECT_THAT(error("profile=[[0,1],[0,0]]"), HasSubstr("organ.profile: the profile lies on its axis"));
    EXPECT_THAT(error("profile=[[1,2],[0,1],[1,0]]"),
                HasSubstr("organ.profile: the profile crosses its axis"));
    EXPECT_THAT(error("radius=0"), HasSubstr("organ.radius: its radius is zero"));
}

PlantBuilder bar(const std::vector<std::string>& settings = {}) {
    return alone(hornType(),
                 {"length=2", "width=0.1", "taper=[[0,1]]", "shrink=1", "curl=0", "curl_along=[[0,1]]",
                  R"(section={"points":[[1,1],[1,-1]],"smooth":false})"},
                 settings);
}

TEST(Horn, SweepsItsSectionIntoAClosedSolid) {
    for (const char* section : {R"(section={"points":[[1,1],[1,-1]],"smooth":false})",
                                R"(section={"points":[[1,-1],[1,1]],"smooth":false})"}) {
        EXPECT_NEAR(surveyOf(bar({section})).volume, 0.08, 1e-4);
        EXPECT_NEAR(surveyOf(bar({section})).area, 1.68, 1e-3);
    }
    EXPECT_NEAR(surveyOf(bar({"curl=270", "segments=128"})).volume, 0.08, 1e-3);
    EXPECT_THAT(errorOf(evaluate(bar({"section=[[0,1],[0,-1]]"}).document)),
                HasSubstr("organ.section: the cross-section has no area"));
    EXPECT_THAT(errorOf(evaluate(bar({"section=[[1,1],[0,0],[1,-1]]"}).document)),
                HasSubstr("crosses its axis"));
}

TEST(Horn, ItsTipEndsTheCurveAtAnyResolution) {
    for (const char* segments : {"segments=1", "segments=100"}) {
        const Placement tip = childrenOf(bar({"curl=180", segments}), LinkKind::Tip).at(0);
        EXPECT_LT(glm::distance(tip.position, {0, 0, -4 / pi}), 1e-3);
        EXPECT_NEAR(headingOf(tip.rotation).y, -1, 1e-4);
    }
}

TEST(Horn, ShrinksByTheSameFactorFromSegmentToSegment) {
    const auto on =
        childrenOf(bar({"shrink=0.25", "curl=720", "children=3", "start=0", "end=1", "width=0.0005"}));
    ASSERT_EQ(on.size(), 3U);
    EXPECT_NEAR(on[1].scale, 0.5, 1e-3);
    EXPECT_NEAR(on[2].scale, 0.25, 1e-3);
    EXPECT_NEAR(glm::distance(on[2].position, on[1].position) / glm::distance(on[1].position, on[0].position),
                0.5, 0.02);
}

TEST(Horn, ChildrenSitOnItsSurface) {
    for (const Placement& child : childrenOf(bar({"divergence=50", "child_angle=90"}))) {
        EXPECT_NEAR(std::max(std::abs(child.position.x), std::abs(child.position.z)), 0.1, 1e-4);
        EXPECT_LT(angleBetween(headingOf(child.rotation), child.position * glm::vec3(1, 0, 1)), 0.1);
    }
}

PlantBuilder flatCompound(const std::vector<std::string>& settings) {
    return alone(compoundLeafType(),
                 {"length=1", "curl=0", "lift=0", "tilt=0", "face_light=0", "child_angle=60", "start=0.5"},
                 settings);
}

std::vector<int> anglesOf(const std::vector<Placement>& leaflets) {
    std::vector<int> angles;
    for (const Placement& leaflet : leaflets) {
        EXPECT_NEAR(faceOf(leaflet.rotation).z, 1, 1e-4) << "they all lie in the leaf's plane";
        const glm::vec3 heading = headingOf(leaflet.rotation);
        angles.push_back(static_cast<int>(std::lround(glm::degrees(std::atan2(-heading.x, heading.y)))));
    }
    return angles;
}

TEST(CompoundLeaf, IsOddOrEvenPinnateOppositeOrAlternate) {
    const auto odd = childrenOf(flatCompound({"leaflets=5"}));
    EXPECT_THAT(anglesOf(odd), ElementsAre(60, -60, 60, -60, 0));
    EXPECT_EQ(odd[2].position, odd[3].position);
    const auto even = childrenOf(flatCompound({"leaflets=4", "pairing=alternate"}));
    EXPECT_THAT(anglesOf(even), ElementsAre(60, -60, 60, -60));
    for (int i = 0; i < 4; ++i)
        EXPECT_NEAR(even[i].position.y, 0.5 + i / 6.0, 1e-5);
}

TEST(CompoundLeaf, APalmateOneFansOutFromOnePoint) {
    const auto fan = childrenOf(flatCompound({"form=palmate", "leaflets=5", "fan=360"}));
    EXPECT_THAT(anglesOf(fan), ElementsAre(-144, -72, 0, 72, 144));
    EXPECT_EQ(fan[0].position, fan[3].position);
}

TEST(CompoundLeaf, HasPlainLeafletsUntilAChildIsLinkedAndNests) {
    PlantBuilder frond = flatCompound({"leaflets=7"});
    EXPECT_EQ(frond.organs("organ").size(), 1U + 7);
    frond.add(compoundLeafType(), "pinna", {"leaflets=4"}).on("organ").add(leafType(), "pinnule").on("pinna");
    EXPECT_EQ(frond.organs("organ").size(), 1U);
    EXPECT_EQ(frond.organs("pinna").size(), 7U);
    EXPECT_EQ(frond.organs("pinnule").size(), 28U);
}

PlantBuilder strap(const std::vector<std::string>& settings) {
    return alone(leafType(),
                 {"length=2", "width=0.5", "fold=0", "curl=0", "face_light=0", "segments=200", "sides=24",
                  "outline=[[0,1]]"},
                 settings);
}

TEST(Leaf, CupsAndRollsWithoutStretching) {
    EXPECT_NEAR(boundsOf(strap({"cup=90"})).max.z, 1 / pi, 1e-3);
    EXPECT_LT(boundsOf(strap({"edge_roll=180"})).min.z, -0.1);
    EXPECT_NEAR(surveyOf(strap({"cup=90", "edge_roll=180"})).area, 2, 1e-3);
    EXPECT_NEAR(boundsOf(strap({"tip_curl=90"})).max.y, 1.2 + 1.6 / pi, 1e-3);
    EXPECT_NEAR(boundsOf(strap({"ruffle=0.1"})).size().z, 0.2, 1e-3);
}

TEST(Leaf, AThickOneIsClosedAndTeethStandOutOfTheMargin) {
    EXPECT_NEAR(surveyOf(strap({"thickness=0.5"})).volume, pi / 4 * 0.5 * 0.8 * 2, 0.01);
    const Mesh saw = flatten(*strap({"teeth=7", "tooth_size=0.25", "segments=2"}).plant().scene.geometry);
    EXPECT_EQ(std::ranges::count_if(saw.vertices,
                                    [](const Vertex& vertex) { return std::abs(vertex.position.x) > 0.749; }),
              14);
}

/// Each parameter is left alone, or takes an end of its slider, a choice or a ready-made shape.
Document atSliderEnds(Document document) {
    const Node node = document.nodes.back();
    for (std::size_t i = 0; i < node.values.size(); ++i) {
        const Parameter& parameter = node.type->parameters()[i];
        std::vector<Value> values{node.values[i]};
        if (std::holds_alternative<Number>(parameter.initial))
            values.insert(values.end(), {Number{parameter.slider.min}, Number{parameter.slider.max}});
        // Out of its season, an organ is not there at all.
        for (std::size_t choice = 0; choice < parameter.choices.size() && parameter.key != "seasonal";
             ++choice)
            values.emplace_back(Choice{static_cast<int>(choice)});
        for (const NamedShape& shape : parameter.shapes)
            values.push_back(shape.shape);
        document =
            must(setValue(std::move(document), node.id, i,
                          values[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, values.size()))]));
    }
    return document;
}

class Organs : public testing::TestWithParam<const Component*> {};

TEST_P(Organs, HaveSoundMeshesAtTheEndsOfTheirSliders) {
    EXPECT_TRUE(rc::check([] {
        PlantBuilder plant = alone(*GetParam(), {});
        plant.document = atSliderEnds(plant.document);
        const Plant grown = plant.add(primitiveType(), "child", {"shape=cone", "sides=3", "inherit_size=0"})
                                .on("organ")
                                .plant();
        const MeshSurvey found = survey(flatten(*grown.scene.geometry));
        RC_ASSERT(found.area > 0);
        RC_ASSERT(found.badVertices == 0U);
        RC_ASSERT(found.withoutArea == 0U);
        RC_ASSERT(found.flipped == 0U);
    }));
}

INSTANTIATE_TEST_SUITE_P(All, Organs,
                         testing::Values(&leafType(), &revolutionType(), &hornType(), &compoundLeafType(),
                                         &ringType()),
                         [](const auto& tested) { return tested.param->info().key; });

} // namespace
} // namespace meristem
