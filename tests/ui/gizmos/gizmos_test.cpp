#include "core/components/obstacle.h"
#include "core/components/shapers/shapers.h"
#include "tests/ui/gizmos/gizmo_fixture.h"

namespace meristem {
namespace {

class Gizmos : public GizmoTest {
protected:
    /// The plant is scaled by 2, so a length of 1 in the shaper is 8 m.
    void openShaped(const Component& type, const std::vector<std::string>& settings = {}) {
        openPole([&](PlantBuilder& plant) {
            plant.add(type, "shaper", settings)
                .on("plant")
                .link("shaper", "pole", LinkKind::Each)
                .set("plant.scale=2");
        });
        choose("shaper");
    }

    glm::dvec3 offset(glm::ivec3 cell) { return cage().offsets[cage().pointAt(cell)]; }
    const Lattice& cage() { return value<Lattice>("shaper", "points"); }
    Handle point(glm::ivec3 cell) { return handle({}, static_cast<int>(cage().pointAt(cell))); }
};

TEST_F(Gizmos, AnAttractorFollowsThePointerAndUndoesInOneStep) {
    openShaped(attractorType(), {"point_x=0.2", "point_y=0.6", "radius=0.3"});
    const Document before = document();
    EXPECT_LT(glm::distance(handle("Move").at, {1.6F, 4.8F, 0}), 1e-3F);

    const QImage unlit = viewport().overlay().copy();
    QTest::mouseMove(surface(), seen(handle("Move X").at));
    EXPECT_NE(viewport().overlay(), unlit);
    pullBy(handle("Move X"), {-0.8F, 0, 0});
    EXPECT_NEAR(number("shaper", "point_x"), 0.1, 0.005);
    EXPECT_EQ(number("shaper", "point_y"), 0.6);
    EXPECT_EQ(slider("point_x").value(), number("shaper", "point_x"));
    EXPECT_EQ(model().history().count(), 1);

    const QPoint to = seen(handle("Move").at) + QPoint(-70, 40);
    pull(seen(handle("Move").at), to);
    EXPECT_LE((seen(handle("Move").at) - to).manhattanLength(), 2);
    pullBy(handle("Radius"), (handle("Move").at - handle("Radius").at) / 3.F);
    EXPECT_NEAR(number("shaper", "radius"), 0.2, 0.005);
    EXPECT_EQ(model().history().count(), 3);
    model().history().setIndex(0);
    EXPECT_TRUE(document() == before);
}

TEST_F(Gizmos, EscapeLeavesNoTraceAndNeitherDoesAClick) {
    openShaped(attractorType(), {"point_x=0.2", "point_y=0.6"});
    const Document before = document();
    const QPoint start = seen(handle("Move").at);
    hold(start, start + QPoint(50, 0));
    EXPECT_FALSE(document() == before);
    key(Qt::Key_Escape);
    QTest::mouseRelease(surface(), Qt::LeftButton, {}, start + QPoint(60, 0));
    pull(start, start + QPoint(1, 1));
    EXPECT_TRUE(document() == before);
    EXPECT_EQ(model().history().count(), 0);
    EXPECT_FALSE(model().inGesture());
}

TEST_F(Gizmos, ATropismIsAimedTurnedAndStrengthened) {
    openShaped(tropismType());
    viewport().lookFrom(Side::Front);
    const glm::vec3 centre = handle("Turn Z").at;
    pull(seen(handle("Direction").at), seen(centre) + QPoint(150, 0));
    EXPECT_NEAR(number("shaper", "direction_x"), 1, 0.01);
    EXPECT_GT(model().plant()->scene.geometry->bounds.max.x, 2);
    turn(handle("Turn Z"), 30);
    EXPECT_NEAR(number("shaper", "direction_y"), 0.5, 0.02);

    const Handle strength = handle("Strength");
    const glm::vec3 shift = strength.axis * (40 * lens().metresPerPixel(centre));
    pullBy(strength, shift);
    EXPECT_GT(number("shaper", "strength"), 2);
    EXPECT_LE((seen(handle("Strength").at) - seen(strength.at + shift)).manhattanLength(), 3);
}

TEST_F(Gizmos, LatticePointsMoveAloneOrTogether) {
    openShaped(latticeType(), {"points=plain", "strength=0.5"});
    viewport().frameAll();
    const Handle corner = point({2, 3, 2});
    pull(seen(corner.at), seen(corner.at) + QPoint(40, 10));
    EXPECT_LE((seen(point({2, 3, 2}).at) - seen(corner.at) - QPoint(40, 10)).manhattanLength(), 2);
    EXPECT_EQ(std::ranges::count(cage().offsets, glm::dvec3(0)), 44);

    model().history().undo();
    QTest::mouseClick(surface(), Qt::LeftButton, Qt::ShiftModifier, seen(point({0, 1, 2}).at));
    pullBy(handle("Move Y"), {0, 0.4F, 0});
    EXPECT_NEAR(offset({0, 1, 2}).y, 0.1, 0.01);
    EXPECT_EQ(offset({0, 1, 2}), offset({2, 3, 2}));

    model().history().undo();
    QTest::mouseDClick(surface(), Qt::LeftButton, {}, seen(point({2, 2, 2}).at));
    const Handle spread = handle("Spread");
    pullBy(spread, (spread.at - point({1, 2, 1}).at) / 2.F);
    EXPECT_NEAR(offset({0, 2, 1}).x, -0.5, 0.03);
    EXPECT_EQ(std::ranges::count(cage().offsets, glm::dvec3(0)), 45 - 8);
}

TEST_F(Gizmos, InASideViewABoxTakesLatticePointsAtEveryDepth) {
    openShaped(latticeType(), {"points=plain"});
    viewport().lookFrom(Side::Front);
    pull(seen(point({2, 3, 0}).at) - QPoint(20, 20), seen(point({2, 2, 0}).at) + QPoint(20, 20),
         Qt::ControlModifier);
    pullBy(point({2, 2, 0}), {0.4F, 0, 0});
    EXPECT_NEAR(offset({2, 3, 1}).x, 0.1, 0.01);
    EXPECT_EQ(std::ranges::count(cage().offsets, glm::dvec3(0)), 45 - 6);
}

TEST_F(Gizmos, AShaperOnManyLimbsIsWorkedAtAnyOfThem) {
    openPole([](PlantBuilder& plant) {
        plant.add(tropismType(), "wind", {"direction_x=1"}).on("plant").link("wind", "pole", LinkKind::Each);
        plant.set("pole.children=5").add(attractorType(), "shaper", {"space=socket"}).on("pole");
        plant.rod("limb", {"length=2"}).on("shaper");
    });
    choose("shaper");
    const GrownPlant& grown = *model().plant()->grown;
    std::size_t limb = 1;
    for (const ShapedSpace& space : grown.spaces) {
        if (space.shaper == document().find("shaper")->id) {
            const glm::vec3 base = grown.skeleton.samplesOf(grown.skeleton.stems.at(limb++)).front().position;
            EXPECT_LT(glm::distance(space.placement.position, base), 0.01F) << "it follows the bent pole";
        }
    }
    EXPECT_EQ(limb, 6);

    const Handle first = handle("Move");
    const Gizmo gizmo = child<GizmoTool>().gizmo(lens());
    QTest::mouseClick(surface(), Qt::LeftButton, {}, seen(gizmo.handles.front().at));
    EXPECT_GT(glm::distance(handle("Move").at, first.at), 0.1F);
    EXPECT_EQ(model().history().count(), 0);
}

TEST_F(Gizmos, AnObstacleIsOutlinedSelectedMovedSizedAndTurned) {
    openShaped(obstacleType(), {"position_x=1.5", "position_y=0.5", "size_x=1", "size_y=2", "size_z=2"});
    const auto clickAt = [&](glm::vec3 place) {
        model().select({});
        EXPECT_TRUE(QTest::qWaitFor([&] { return !viewport().overlay().isNull(); }));
        QTest::mouseClick(surface(), Qt::LeftButton, {}, seen(place));
        return model().selection() == std::vector{document().find("shaper")->id};
    };
    EXPECT_FALSE(clickAt({-3, 3, 0}));
    EXPECT_TRUE(clickAt({3, 3, 2})) << "its face";
    EXPECT_GT(qAlpha(viewport().overlay().pixel(seen({4, 4, 2}))), 0);
    EXPECT_TRUE(clickAt({4, 4, 2})) << "its edge";

    pullBy(handle("Move Y"), {0, 1, 0});
    EXPECT_NEAR(number("shaper", "position_y"), 1, 0.02);
    pullBy(handle("Width", 1), {1, 0, 0});
    EXPECT_NEAR(number("shaper", "size_x"), 1.5, 0.02);
    EXPECT_NEAR(number("shaper", "position_x"), 1.75, 0.01);
    EXPECT_EQ(model().history().count(), 2);
    viewport().lookFrom(Side::Top);
    viewport().frameSelection();
    turn(handle("Turn Y"), 120);
    EXPECT_EQ(number("shaper", "rotation_y"), 120);
    EXPECT_EQ(number("shaper", "rotation_x"), 0);
}

} // namespace
} // namespace meristem
