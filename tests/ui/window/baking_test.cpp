#include "core/components/card.h"
#include "core/mesh/scene_shading.h"
#include "tests/ui/window/window_fixture.h"

#include <QCheckBox>

namespace meristem {
namespace {

TEST_F(Editor, ACardTakesInTheSelectedTwigsAndOneSwitchBringsThemBack) {
    open(plainOakFile);
    const std::size_t modelled = model().plant()->total().triangles;
    model().select({document().find("twigs")->id});
    action("Add twig card").trigger();
    settle();
    EXPECT_LT(model().plant()->total().triangles, modelled / 2);
    EXPECT_FALSE(model().plant()->draft);

    click(field<QCheckBox>("baked"), {8, 8});
    settle();
    EXPECT_EQ(model().plant()->total().triangles, modelled);
}

TEST_F(Editor, OcclusionWaitsForTheEndOfADrag) {
    open("fern");
    model().select({document().root().id});
    ValueSlider& occlusion = slider("occlusion");
    const QPoint to(occlusion.width() - 10, 8);
    const QImage before = picture();
    dragWithoutDrop(occlusion, {10, 8}, to);
    settle();
    EXPECT_TRUE(model().plant()->draft);
    release(occlusion, to);
    EXPECT_TRUE(child<LiveGrower>().isBaking());
    const QImage after = picture();
    EXPECT_FALSE(model().plant()->draft);
    EXPECT_FALSE(model().plant()->scene.shading->parts.back().openness.empty());
    EXPECT_NE(before, after);
}

} // namespace
} // namespace meristem
