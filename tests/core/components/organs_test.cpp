#include "tests/support/mesh_checks.h"
#include "tests/support/plant_builder.h"

#include <gmock/gmock.h>

namespace meristem {
namespace {

constexpr double pi = std::numbers::pi;

SceneGeometry alone(const Component& type, const std::vector<std::string>& settings) {
    return *PlantBuilder().add(type, "organ", settings).on("plant").plant().scene.geometry;
}

SceneGeometry flatLeaf(std::vector<std::string> settings) {
    settings.insert(settings.begin(), {"length=2", "width=0.5", "fold=0", "curl=0", "face_light=0",
                                       "segments=64", "outline=[[0,1]]"});
    return alone(leafType(), settings);
}

TEST(Leaf, ABladeHasTheAreaOfItsOutline) {
    const MeshSurvey diamond =
        survey(flatten(flatLeaf({R"(outline={"points": [[0,0],[0.5,1],[1,0]], "smooth": false})"})));
    EXPECT_NEAR(diamond.area, 1, 1e-3);
    EXPECT_EQ(diamond.withoutArea + diamond.flipped + diamond.badVertices, 0U);
}

TEST(Leaf, ACardIsOneQuadThatShowsTheWholeTexture) {
    const Mesh card = flatten(flatLeaf({"form=card"}));
    ASSERT_EQ(card.triangleCount(), 2U);
    EXPECT_EQ(card.vertices[card.quads[0][0]].uv, glm::vec2(0, 0));
    EXPECT_EQ(card.vertices[card.quads[0][2]].uv, glm::vec2(1, 1));
    EXPECT_LT(glm::distance(card.vertices[card.quads[0][2]].position, {0.5, 2, 0}), 1e-5);
}

TEST(Leaf, FoldsCurlsTwistsAndStandsOnAStalk) {
    EXPECT_NEAR(flatLeaf({"fold=30"}).bounds.max.z, 0.25, 1e-4);
    EXPECT_NEAR(flatLeaf({"curl=180"}).bounds.min.z, -4 / pi, 1e-3);
    EXPECT_NEAR(survey(flatten(flatLeaf({"curl=180", "fold=0"}))).area, 2, 0.01);
    EXPECT_NEAR(flatLeaf({"twist=90"}).bounds.size().z, 1, 1e-3);
    const Bounds stalked = flatLeaf({"stalk=0.5"}).bounds;
    EXPECT_NEAR(stalked.min.y, 0, 1e-5);
    EXPECT_NEAR(stalked.max.y, 3, 1e-5);
}

TEST(Leaf, TurnsToTheLight) {
    PlantBuilder plant = plainOak();
    for (const Organ& leaf :
         plant.set("leaves.face_light=1").set("plant.light_elevation=90").organs("leaves"))
        ASSERT_GT(faceOf(leaf.placement.rotation).y, 0.99);
}

TEST(Leaf, ThousandsOfVaryingLeavesShareAFewPrototypes) {
    const Plant plant = plainOak()
                            .set("leaves.curl.spread=40")
                            .set("leaves.twist.spread=40")
                            .set("leaves.width.spread=0.2")
                            .plant();
    EXPECT_EQ(plant.skeleton().prototypes.size(), 64U);
}

TEST(Leaf, AnOutlineWithNoWidthIsNamed) {
    EXPECT_EQ(
        errorOf(evaluate(PlantBuilder().add(leafType(), "leaf", {"outline=[[0,0]]"}).on("plant").document)),
        "leaf: its shape has no surface");
}

TEST(Primitive, SolidsAreClosedFaceOutwardAndHaveTheirVolume) {
    const std::pair<const char*, double> solids[] = {
        {"box", 1}, {"sphere", pi / 6}, {"cone", pi / 12}, {"cylinder", pi / 4}};
    for (const auto& [shape, share] : solids) {
        const SceneGeometry solid =
            alone(primitiveType(), {fmt::format("shape={}", shape), "size=2", "height=3", "depth=0.5",
                                    "sink=0.25", "sides=96", "segments=48"});
        const MeshSurvey found = survey(flatten(solid));
        EXPECT_NEAR(found.volume, 12 * share, 0.03) << shape;
        EXPECT_EQ(found.withoutArea + found.flipped + found.badVertices, 0U) << shape;
        EXPECT_LT(glm::distance(solid.bounds.min, {-1, -1.5, -0.5}), 1e-4) << shape;
    }
    const Mesh disc = flatten(alone(primitiveType(), {"shape=disc", "size=2", "sides=96"}));
    EXPECT_NEAR(survey(disc).area, pi, 0.01);
    EXPECT_EQ(disc.vertices[0].normal.y, 1);
    EXPECT_EQ(survey(disc).flipped, 0U);
}

} // namespace
} // namespace meristem
