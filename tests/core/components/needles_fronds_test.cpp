#include "core/components/needles.h"
#include "tests/support/artist.h"
#include "tests/support/mesh_checks.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace meristem {
namespace {

PlantBuilder alone(const Component& type, const std::vector<std::string>& settings) {
    return PlantBuilder().add(type, "organ", settings).on("plant", LinkKind::Tip);
}

Mesh modelOf(const PlantBuilder& plant) {
    return *grow(plant.document).skeleton.prototypes.at(0).mesh;
}

glm::vec3 sizeOf(const PlantBuilder& plant) {
    return plant.plant().scene.geometry->bounds.size();
}

/// Sets the numbers of the node's own groups to their limits, or to places on their sliders.
void shuffleNumbers(PlantBuilder& plant) {
    for (const Parameter& parameter : plant.document.nodes.back().type->parameters()) {
        if (parameter.group == "Placement")
            break;
        if (!std::holds_alternative<Number>(parameter.initial) || parameter.key == "length")
            continue;
        const double within =
            glm::mix(parameter.slider.min, parameter.slider.max, *rc::gen::element(0.0, 0.2, 0.5, 1.0));
        const double value =
            *rc::gen::element(within, within, within, parameter.hard.min, parameter.hard.max);
        plant.set(fmt::format("organ.{}={}", parameter.key, parameter.whole ? std::round(value) : value));
    }
}

TEST(Needles, ANeedleIsOneTriangle) {
    for (const std::string form : {"tuft", "brush", "spray"}) {
        PlantBuilder plant = alone(needlesType(), {"form=" + form, "needles=77", "shoot_width=0"});
        EXPECT_EQ(plant.plant().total().triangles, 77U) << form;
        EXPECT_EQ(plant.plant().total().organs, 1U);
        EXPECT_EQ(plant.set("organ.segments=2").plant().total().triangles, 154U) << form;
    }
}

TEST(Needles, ABrushIsRoundAndACombedSprayIsFlat) {
    const glm::vec3 brush = sizeOf(alone(needlesType(), {"length=1"}));
    EXPECT_NEAR(brush.x / brush.z, 1, 0.2);
    EXPECT_NEAR(brush.y, 1.3, 0.15);
    const glm::vec3 spray =
        sizeOf(alone(needlesType(), {"form=spray", "length=1", "flatness=1", "disorder=0"}));
    EXPECT_GT(spray.x, 1.5 * brush.x);
    EXPECT_LT(spray.z, 0.05);
    EXPECT_NEAR(sizeOf(alone(needlesType(), {"form=tuft", "length=1", "disorder=0"})).y, 1, 0.03);
}

TEST(Needles, NewOnesAreEvergreenAndNewLeavesAreNot) {
    for (const Component* type : {&needlesType(), &leafType(), &compoundLeafType()}) {
        Artist tree{&branchType(), &branchType(), type};
        EXPECT_GT(tree.chain().plant().total().organs, 100U);
        EXPECT_EQ(tree.set("plant.season=5").plant().total().organs > 0, type == &needlesType());
    }
}

TEST(PleatedFan, ItsSegmentsAreJoinedAndFolded) {
    PlantBuilder plant =
        alone(compoundLeafType(), {"form=pleated", "leaflets=30", "fan=180", "leaflet_length=1", "split=0",
                                   "pleat=0", "lift=0", "stalk_width=0.0005"});
    EXPECT_EQ(plant.plant().total().organs, 1U);
    // Half a disc, whose radius falls to 0.7 at the sides.
    const double flat = survey(modelOf(plant)).area;
    EXPECT_NEAR(flat, 1.285, 0.02);
    EXPECT_NEAR(survey(modelOf(plant.set("organ.pleat=60"))).area / flat, 2, 0.1);
    EXPECT_LT(survey(modelOf(plant.set("organ.pleat=0").set("organ.split=0.6"))).area, 0.6 * flat);
}

RC_GTEST_PROP(NeedlesAndFans, AreSoundWhateverTheirNumbers, ()) {
    const std::string form = *rc::gen::element<std::string>("tuft", "brush", "spray", "pleated");
    PlantBuilder plant = alone(form == "pleated" ? compoundLeafType() : needlesType(), {"form=" + form});
    shuffleNumbers(plant);
    const MeshSurvey found = survey(modelOf(plant));
    RC_ASSERT(found.area > 0);
    RC_ASSERT(found.badVertices + found.withoutArea + found.flipped == 0U);
}

} // namespace
} // namespace meristem
