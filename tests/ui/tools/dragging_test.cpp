#include "tests/ui/tools/tools_fixture.h"

#include <QCheckBox>
#include <QTabletEvent>

namespace meristem {
namespace {

using Tools = HandEditing;

TEST_F(Tools, ABendIsLiveAndCarriesTheLeavesAndNothingElse) {
    start();
    const glm::vec3 other = limb(1, 1).position;
    const float leafHeight = organs("leaves").front().placement.position.y;
    const float length = stems("limbs")[0].length;
    const QPoint from = limbPixel(0);
    const QPoint to = from + (limbPixel(0, 0) - from) / 5 + QPoint(0, -45);
    key(Qt::Key_W);
    hold(from, to);
    EXPECT_LT(pixelsBetween(limbPixel(0), to), 10);
    EXPECT_TRUE(isLit(to + QPoint(24, 26))) << "the amount";
    drop(to);
    EXPECT_GT(organs("leaves").front().placement.position.y, leafHeight + 0.1F);
    EXPECT_NEAR(stems("limbs")[0].length, length, 1e-3);
    EXPECT_EQ(limb(1, 1).position, other);
    expectOneStep("Bend");
}

TEST_F(Tools, EscapeAndAPressWithoutMovementMakeNoEditAndEmptySpaceOrbits) {
    start();
    key(Qt::Key_W);
    const QPoint from = limbPixel(0);
    hold(from, from + QPoint(0, -40));
    EXPECT_EQ(edits().size(), 1U);
    key(Qt::Key_Escape);
    point(from + QPoint(0, -60));
    drop(from + QPoint(0, -60));
    pull(from, {2, 1});
    EXPECT_EQ(selection().selected().size(), 1U);
    EXPECT_EQ(limbPixel(0), from);
    pull(sky, {80, 0});
    EXPECT_NE(limbPixel(0), from);
    EXPECT_TRUE(document() == original);
    EXPECT_EQ(model().history().count(), 0);
    EXPECT_FALSE(model().inGesture());
}

TEST_F(Tools, ADragThatStartsBeforeTheLastHasShownGoesOnFromIt) {
    start();
    key(Qt::Key_T);
    const float radius = limb(0, 0.5F).radius;
    const QPoint from = limbPixel(0);
    // Sent directly, so that no new plant can arrive in between.
    auto& tools = child<HandTools>();
    for (int drag = 0; drag < 2; ++drag) {
        ASSERT_TRUE(tools.press(lens(), {from}));
        tools.drag(lens(), {from + QPoint(120, 0)});
        if (drag == 1) {
            EXPECT_NEAR(limb(0, 0.5F).radius / radius, 4, 0.05);
        }
        tools.release(lens(), {from + QPoint(120, 0)});
    }
    EXPECT_EQ(model().history().count(), 2);
}

TEST_F(Tools, AFlowerMovesAndScalesAsOne) {
    start();
    const std::vector<Organ> before = organs("petals");
    const QPoint from = pixelOf(before.front());
    QTest::mouseDClick(surface(), Qt::LeftButton, {}, from);
    key(Qt::Key_W);
    pull(from, {50, 20});
    for (std::size_t i = 0; i < before.size(); ++i)
        EXPECT_LT(pixelsBetween(pixelOf(organs("petals")[i]), pixelOf(before[i]) + QPoint(50, 20)), 5);
    expectOneStep("Move");

    key(Qt::Key_R);
    pull(from, from - pixelOf(before.front().placement.position));
    for (const Organ& petal : organs("petals"))
        EXPECT_GT(petal.placement.scale, before.front().placement.scale * 1.3F);
    expectOneStep("Scale");
}

TEST_F(Tools, ASlideFollowsThePointerAlongAndAround) {
    start();
    key(Qt::Key_G);
    const QPoint base = limbPixel(0, 0);
    pull(limbPixel(0), {0, 50});
    EXPECT_LT(pixelsBetween(limbPixel(0, 0), base + QPoint(0, 50)), 4);
    expectOneStep("Slide");

    for (const std::size_t index : {0, 1}) {
        const QPoint from = limbPixel(index);
        const int inward = (base.x() - from.x()) / 2;
        const float height = limb(index, 0).position.y;
        pull(from, {inward, 0});
        EXPECT_GT((limbPixel(index).x() - from.x()) * inward, inward * inward / 4) << index;
        EXPECT_NEAR(limb(index, 0).position.y, height, 0.03);
        expectOneStep("Slide");
    }
}

TEST_F(Tools, ATrunkSlidesOverTheGround) {
    start();
    key(Qt::Key_G);
    const QPoint foot = pixelOf(glm::vec3(0));
    pull(pixelOf(on("trunk", 0, 0.1F).position), {70, 0});
    EXPECT_NEAR(on("trunk", 0, 0).position.y, 0, 1e-4);
    EXPECT_LT(pixelsBetween(pixelOf(on("trunk", 0, 0).position), foot + QPoint(70, 0)), 4);
    expectOneStep("Move");
}

TEST_F(Tools, ATurnAimsAtThePointerAndCtrlRolls) {
    start();
    key(Qt::Key_E);
    const QPoint base = limbPixel(0, 0);
    const QPoint from = limbPixel(0);
    const StemSample tip = limb(0, 1);
    pull(from, {0, -60});
    EXPECT_EQ(limbPixel(0, 0), base);
    EXPECT_NEAR(QLineF(base, limbPixel(0, 1)).angle(), QLineF(base, from + QPoint(0, -60)).angle(), 3);
    expectOneStep("Turn");

    pull(from, {180, 0}, Qt::ControlModifier);
    EXPECT_LT(glm::distance(limb(0, 1).position, tip.position), 1e-3);
    EXPECT_NEAR(angleBetween(faceOf(limb(0, 1).frame), faceOf(tip.frame)), 90, 1);
    expectOneStep("Roll");
}

TEST_F(Tools, LengthenAndThickenActOnTheWholeSelection) {
    start();
    const std::vector<Stem> before = stems("limbs");
    const float radii[] = {limb(0, 0.5F).radius, limb(1, 0.5F).radius, limb(3, 0.5F).radius};
    tap(limbPixel(0));
    tap(limbPixel(3), Qt::ShiftModifier);
    key(Qt::Key_R);
    const QPoint from = limbPixel(0);
    pull(from, (from - limbPixel(0, 0)) / 2);
    EXPECT_NEAR(stems("limbs")[0].length / before[0].length, 1.5, 0.06);
    EXPECT_NEAR(stems("limbs")[3].length / before[3].length, 1.5, 0.06);
    EXPECT_EQ(stems("limbs")[1].length, before[1].length);
    expectOneStep("Lengthen");

    key(Qt::Key_T);
    pull(from, {-120, 0});
    EXPECT_NEAR(limb(3, 0.5F).radius / radii[2], 0.5, 0.01);
    expectOneStep("Thicken");

    pull(limbPixel(1), {120, 0});
    EXPECT_NEAR(limb(1, 0.5F).radius / radii[1], 2, 0.02);
    EXPECT_EQ(limb(0, 0.5F).radius, radii[0]);
}

TEST_F(Tools, AClickReseedsOneStem) {
    start(sapling().set("limbs.crookedness=25").document);
    const glm::vec3 tips[] = {limb(0, 1).position, limb(1, 1).position};
    key(Qt::Key_V);
    tap(limbPixel(0));
    EXPECT_GT(glm::distance(limb(0, 1).position, tips[0]), 0.01);
    EXPECT_EQ(limb(1, 1).position, tips[1]);
    expectOneStep("Reseed");
}

TEST_F(Tools, PruningShowsWhatWouldGoAndCanLeaveAStub) {
    start();
    key(Qt::Key_X);
    const QPoint at = limbPixel(0);
    point(at);
    EXPECT_TRUE(isLit(pixelOf(organs("leaves").front())));
    EXPECT_FALSE(isLit(pixelOf(organs("leaves").back())));
    tap(at);
    EXPECT_EQ(stems("limbs").size(), 3U);
    EXPECT_EQ(organs("leaves").size(), 18U);
    expectOneStep("Prune");

    click(child<QCheckBox>("stub"), {8, child<QCheckBox>("stub").height() / 2});
    tap(at);
    ASSERT_EQ(stems("limbs").size(), 4U);
    EXPECT_LT(stems("limbs")[0].length, stems("limbs")[1].length / 3);
}

TEST_F(Tools, DeletePrunesInTheViewportAndStillDeletesANodeInTheGraph) {
    start();
    tap(limbPixel(0));
    tap(limbPixel(1), Qt::ControlModifier);
    key(Qt::Key_Delete);
    EXPECT_EQ(stems("limbs").size(), 2U);
    EXPECT_TRUE(selection().selected().empty());
    expectOneStep("Prune");

    tap(limbPixel(0));
    select("leaves");
    key(Qt::Key_Delete);
    EXPECT_EQ(document().find("leaves"), nullptr);
    EXPECT_TRUE(edits().empty());
}

TEST_F(Tools, AStrokeCutsEveryStemThatItCrosses) {
    start();
    const int x = limbPixel(0).x();
    const float length = stems("limbs")[1].length;
    key(Qt::Key_C);
    child<QCheckBox>("stub").setChecked(true);
    pull({x, 10}, {0, surface()->height() - 20});
    EXPECT_NEAR(limbPixel(0, 1).x(), x, 3);
    EXPECT_NEAR(limbPixel(2, 1).x(), x, 3);
    EXPECT_EQ(stems("limbs")[1].length, length);
    EXPECT_EQ(organs("leaves").size(), 12U);
    expectOneStep("Cut");

    pull(sky, {30, 30});
    EXPECT_TRUE(document() == original);
}

TEST_F(Tools, ADrawnLimbSproutsLikeItsSiblings) {
    start();
    key(Qt::Key_D);
    const QPoint from = pixelOf(on("trunk", 0, 0.15F).position);
    pull(from, {-150, -20});
    const std::vector<Stem> limbs = stems("limbs");
    ASSERT_EQ(limbs.size(), 5U);
    const auto drawn =
        std::ranges::find_if(limbs, [](const Stem& stem) { return stem.drawn; }) - limbs.begin();
    EXPECT_LT(pixelsBetween(limbPixel(drawn, 1), from + QPoint(-150, -20)), 8);
    EXPECT_GT(organs("leaves").size(), 24U);
    expectOneStep("Draw");
}

TEST_F(Tools, DrawingInAnEmptyDocumentAddsALooseBranchAndKeepsTheView) {
    start(emptyDocument());
    key(Qt::Key_D);
    const QPoint foot = pixelOf(glm::vec3(0));
    const QPoint by(30, 60 - foot.y());
    pull(foot, by);
    ASSERT_EQ(stems("branch").size(), 1U);
    EXPECT_EQ(pixelOf(glm::vec3(0)), foot);
    EXPECT_LT(pixelsBetween(pixelOf(on("branch", 0, 1).position), foot + by), 8);
    EXPECT_TRUE(document().links.empty());
    EXPECT_NE(document().find("branch")->material(), NodeId::None);
    EXPECT_GT(value<Number>("branch", "flare").value, 0);

    pull(foot + QPoint(80, 0), {20, -150});
    EXPECT_EQ(stems("branch").size(), 2U);
    EXPECT_EQ(document().nodes.size(), 2U);
    action("Add branch").trigger();
    EXPECT_GT(stems("branch 2").size(), 10U);
    EXPECT_LT(value<Number>("branch 2", "length").value, value<Number>("branch", "length").value * 0.6);
    EXPECT_EQ(document().links.size(), 1U);
    model().history().setIndex(1);
    expectOneStep("Draw");
}

TEST_F(Tools, APensPressureSetsTheThickness) {
    start(emptyDocument());
    key(Qt::Key_D);
    const QPointF foot = pixelOf(glm::vec3(0));
    const auto radiiWith = [&](double low, double high) {
        for (int step = 0; step <= 21; ++step) {
            const QPointF at = foot - QPointF(0, 10 * std::min(step, 20));
            const bool lifted = step == 21;
            QTabletEvent event(step == 0 ? QEvent::TabletPress
                               : lifted  ? QEvent::TabletRelease
                                         : QEvent::TabletMove,
                               QPointingDevice::primaryPointingDevice(), at, at,
                               step == 0 || lifted ? 0
                               : step < 10         ? low
                                                   : high,
                               0, 0, 0, 0, 0, {}, Qt::LeftButton, lifted ? Qt::NoButton : Qt::LeftButton);
            QCoreApplication::sendEvent(surface(), &event);
        }
        const glm::vec3 radii(on("branch", 0, 0).radius, on("branch", 0, 0.25F).radius,
                              on("branch", 0, 0.8F).radius);
        expectOneStep("Draw");
        return radii;
    };
    const glm::vec3 ratio = radiiWith(1, 0.125) / radiiWith(0.5, 0.5);
    EXPECT_NEAR(ratio.x, 1.8, 0.1);
    EXPECT_NEAR(ratio.y, 1.8, 0.1);
    EXPECT_NEAR(ratio.z, 0.4, 0.05);
}

TEST_F(Tools, TheBrushAddsAndWithCtrlThinsOnlyWithinItsCircle) {
    start();
    key(Qt::Key_B);
    enter(child<ValueSlider>("brushStrength"), "100");
    enter(child<ValueSlider>("brushRadius"), "32");
    key(Qt::Key_BracketRight);
    const QPoint from = limbPixel(0, 0.5F);
    const QPoint by = limbPixel(0, 1) - from;
    point(sky * 5);
    EXPECT_TRUE(isLit(sky * 5 + QPoint(0, 40)));
    hold(from, from + by);
    EXPECT_NEAR(organs("leaves").size(), 30, 2);
    drop(from + by);
    expectOneStep("Add foliage");

    pull(from, by, Qt::ControlModifier);
    EXPECT_EQ(organs("leaves").size(), 18U);
    expectOneStep("Thin foliage");
}

} // namespace
} // namespace meristem
