#include "tests/ui/tools/tools_fixture.h"
#include "ui/tools/edits_dock.h"

#include <QTreeView>

namespace meristem {
namespace {

using testing::ElementsAre;

using Selecting = HandEditing;

TEST_F(Selecting, HoverLightsOneStemAndAClickSelectsItWithItsNode) {
    start();
    point(limbPixel(0));
    EXPECT_TRUE(isLit(limbPixel(0, 0.2F)));
    EXPECT_FALSE(isLit(limbPixel(2)));
    point(sky);
    EXPECT_FALSE(isLit(limbPixel(0)));

    tap(limbPixel(0));
    tap(limbPixel(2), Qt::ShiftModifier);
    tap(limbPixel(1), Qt::ControlModifier);
    tap(limbPixel(0), Qt::ShiftModifier);
    point(sky);
    EXPECT_FALSE(isLit(limbPixel(0)));
    EXPECT_TRUE(isLit(limbPixel(1)) && isLit(limbPixel(2)));
    EXPECT_THAT(model().selection(), ElementsAre(document().find("limbs")->id));
    EXPECT_TRUE(selection().nodesToOutline().empty());

    key(Qt::Key_Escape);
    EXPECT_TRUE(selection().selected().empty() && model().selection().empty());
    tap(limbPixel(0));
    tap(sky);
    EXPECT_TRUE(selection().selected().empty());
    tap(limbPixel(0));
    select("leaves");
    EXPECT_TRUE(selection().selected().empty());
    EXPECT_THAT(selection().nodesToOutline(), ElementsAre(document().find("leaves")->id));
    EXPECT_EQ(model().history().count(), 0);
}

TEST_F(Selecting, ADragOnThePlantStillOrbitsOrPansAndCtrlDrawsAFilteredBox) {
    start();
    const QPoint across = QPoint(surface()->width(), surface()->height()) - sky * 2;
    for (const auto& [filter, count] : {std::pair(0, 34U), {1, 5U}, {2, 29U}}) {
        key(Qt::Key_Escape);
        child<QComboBox>("pickable").setCurrentIndex(filter);
        pull(sky, across, Qt::ControlModifier);
        EXPECT_EQ(selection().selected().size(), count);
    }
    pull(sky, {across.x(), pixelOf(on("trunk", 0, 0.95F).position).y() - sky.y()},
         Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(selection().selected().size(), 24U);

    child<QComboBox>("pickable").setCurrentIndex(0);
    const glm::vec3 forward = lens().forward();
    const QPoint from = limbPixel(0);
    pull(from, {0, 30}, Qt::ShiftModifier);
    EXPECT_EQ(lens().forward(), forward);
    EXPECT_NEAR(limbPixel(0).y(), from.y() + 30, 4);
    pull(limbPixel(0), {60, 0});
    EXPECT_GT(angleBetween(lens().forward(), forward), 10);
    EXPECT_EQ(selection().selected().size(), 24U);
}

TEST_F(Selecting, ItLastsThroughRegrowthAndIsFramed) {
    start();
    tap(limbPixel(3));
    point(sky);
    model().apply("Set", assign(document(), "trunk.children=2"));
    settle();
    EXPECT_TRUE(selection().selected().empty());
    model().apply("Set", assign(original, "trunk.length=2.6"));
    EXPECT_TRUE(isLit(limbPixel(3)));
    EXPECT_EQ(selection().selected().size(), 1U);

    key(Qt::Key_F);
    EXPECT_LT(pixelsBetween((limbPixel(3, 0) + limbPixel(3, 1)) / 2,
                            {surface()->width() / 2, surface()->height() / 2}),
              60);
    EXPECT_GT(pixelsBetween(limbPixel(3, 0), limbPixel(3, 1)), surface()->width() / 2);
    EXPECT_TRUE(isLit(limbPixel(3)));
}

TEST_F(Selecting, AFlowerheadOpensItsPanelOnlyFromTheGraph) {
    start(must(loadPreset("daisy")));
    QTest::mouseDClick(surface(), Qt::LeftButton, {}, pixelOf(organs("floret").front()));
    EXPECT_THAT(model().selection(), ElementsAre(document().find("cup")->id, document().find("head")->id));
    EXPECT_FALSE(child<QDockWidget>("flowerhead").isVisible());
    select("head");
    EXPECT_TRUE(child<QDockWidget>("flowerhead").isVisible());
    EXPECT_TRUE(selection().selected().empty());
}

TEST_F(Selecting, ToolKeysLeaveTypingAndTheGraphsKeysAlone) {
    start();
    const QSize size = surface()->size();
    for (const ToolInfo& info : tools()) {
        key(info.shortcut);
        EXPECT_EQ(child<HandTools>().tool(), info.tool);
        EXPECT_TRUE(child<QAction>(info.key + "Tool").isChecked());
        EXPECT_EQ(child<QLabel>("toolHint").text(), info.hint);
        EXPECT_EQ(surface()->size(), size);
    }
    select("limbs");
    key(Qt::Key_R);
    EXPECT_EQ(document().find("limbs")->reseed, 1U);
    key(Qt::Key_F2);
    for (const Qt::Key letter : {Qt::Key_W, Qt::Key_E, Qt::Key_D, Qt::Key_G, Qt::Key_E, Qt::Key_Return})
        key(letter);
    EXPECT_NE(document().find("wedge"), nullptr);
    EXPECT_EQ(child<HandTools>().tool(), Tool::Brush);
    key(Qt::Key_W);
    tap(sky);
    key(Qt::Key_R);
    EXPECT_EQ(child<HandTools>().tool(), Tool::Resize);
    key(Qt::Key_Escape);
    EXPECT_EQ(child<HandTools>().tool(), Tool::Select);
}

class EditRows : public HandEditing {
protected:
    QTreeView& list() { return child<QTreeView>("editList"); }
    QModelIndex cell(int row, int column = 0) { return list().model()->index(row, column); }
    QPoint checkBoxOf(int row) { return {10, list().visualRect(cell(row)).center().y()}; }
    QPoint middleOf(int row) { return list().visualRect(cell(row)).center(); }

    std::vector<std::string> rows() {
        settle();
        std::vector<std::string> texts;
        for (int row = 0; row < list().model()->rowCount(); ++row)
            texts.push_back(
                (cell(row).data().toString() + ' ' + cell(row, 1).data().toString()).trimmed().toStdString());
        return texts;
    }

    /// Bends the top limb, and thickens the lowest and the top one.
    void makeTwoEdits() {
        key(Qt::Key_W);
        pull(limbPixel(3), {0, -30});
        tap(limbPixel(0));
        tap(limbPixel(3), Qt::ShiftModifier);
        key(Qt::Key_T);
        pull(limbPixel(0), {120, 0});
        tap(sky);
    }
};

TEST_F(EditRows, EditsAreListedPointedOutSwitchedAndCleared) {
    start();
    const QSize size = surface()->size();
    const glm::vec3 tip = limb(3, 1).position;
    EXPECT_FALSE(child<EditsDock>().isVisible());
    makeTwoEdits();
    EXPECT_TRUE(list().isVisible());
    EXPECT_EQ(surface()->size(), size);
    EXPECT_THAT(rows(), ElementsAre("Bend · limbs", "Thicken ×2.00 · 2 stems"));

    moveTo(*list().viewport(), middleOf(0));
    EXPECT_TRUE(isLit(limbPixel(3)));
    EXPECT_FALSE(isLit(limbPixel(0)));
    click(*list().viewport(), checkBoxOf(0));
    EXPECT_EQ(rows()[0], "Bend · limbs off");
    EXPECT_LT(glm::distance(limb(3, 1).position, tip), 1e-5);
    click(*list().viewport(), checkBoxOf(0));
    EXPECT_GT(limb(3, 1).position.y, tip.y + 0.1F);

    click(*list().viewport(), middleOf(0));
    key(Qt::Key_Delete);
    EXPECT_THAT(rows(), ElementsAre("Thicken ×2.00 · 2 stems"));
    model().history().undo();
    EXPECT_EQ(rows().size(), 2U);
    action("Clear all edits").trigger();
    EXPECT_TRUE(document() == original);
    EXPECT_TRUE(child<QLabel>("noEdits").isVisible());
}

TEST_F(EditRows, AnEditSleepsWhileItsStemIsGoneAndSurvivesSaving) {
    start();
    makeTwoEdits();
    const auto edited = hashOf(shown().samples);
    select("trunk");
    enter(slider("children"), "2");
    EXPECT_THAT(rows(), ElementsAre("Bend · limbs dormant", "Thicken ×2.00 · 2 stems 1 dormant"));
    EXPECT_TRUE(cell(0).data(Qt::ToolTipRole).toString().contains("applies again"));
    EXPECT_EQ(child<QLabel>("editSummary").text(), "2 edits, 1 dormant");
    action("Clear dormant edits").trigger();
    EXPECT_EQ(rows().size(), 1U);
    model().history().undo();
    key(Qt::Key_S, Qt::ControlModifier);

    open(pathText(folder / "sapling.plant"));
    EXPECT_TRUE(list().isVisible());
    EXPECT_EQ(rows()[0], "Bend · limbs dormant");
    select("trunk");
    enter(slider("children"), "4");
    EXPECT_THAT(rows(), ElementsAre("Bend · limbs", "Thicken ×2.00 · 2 stems"));
    EXPECT_EQ(hashOf(shown().samples), edited);
}

TEST_F(EditRows, NothingOfANewCutIsDormantAndAPrunedLimbIsPointedOut) {
    start();
    const QPoint at = limbPixel(3);
    // Along the trunk, and across it above the top limb, so that it goes back past that bare limb's place.
    const int x = limbPixel(3, 0.3F).x();
    const int above = pixelOf(on("trunk", 0, 0.93F).position).y();
    key(Qt::Key_C);
    hold({x, at.y() + 25}, {x, above});
    drop({2 * limbPixel(1, 0).x() - x, above});
    EXPECT_THAT(rows(), ElementsAre("Cut · 2 stems"));
    EXPECT_EQ(stems("limbs").size(), 3U);
    moveTo(*list().viewport(), middleOf(0));
    EXPECT_TRUE(isLit(at));
}

TEST_F(EditRows, TheMostEditsAreListedAndClearedAndOneMoreIsRefused) {
    std::vector<HandEdit> many;
    for (std::uint32_t id = 1; id <= mostHandEdits; ++id)
        many.push_back({EditId{id}, true, NodeId::None, {{PartName{id}, Thicken{2}}}});
    start(must(setEdits(sapling().document, many)));
    EXPECT_EQ(list().model()->rowCount(), 10'000);
    key(Qt::Key_W);
    pull(limbPixel(0), {0, -30});
    EXPECT_TRUE(child<QLabel>("problem").text().contains("at most"));
    EXPECT_TRUE(document() == original);
    list().setFocus();
    key(Qt::Key_A, Qt::ControlModifier);
    key(Qt::Key_Delete);
    EXPECT_TRUE(edits().empty());
}

TEST_F(EditRows, ALayoutFromBeforeTheDockStillHasAPlaceForIt) {
    QMainWindow old;
    for (const auto& [name, area] :
         {std::pair("structure", Qt::RightDockWidgetArea), {"inspector", Qt::LeftDockWidgetArea}}) {
        auto* dock = new QDockWidget;
        dock->setObjectName(name);
        old.addDockWidget(area, dock);
    }
    old.show();
    QSettings().setValue("window/layout", old.saveState());
    old.hide();
    start();
    EXPECT_EQ(window->dockWidgetArea(&child<QDockWidget>("structure")), Qt::RightDockWidgetArea);
    key(Qt::Key_X);
    tap(limbPixel(0));
    EXPECT_EQ(rows(), std::vector<std::string>{"Prune · limbs"});
    EXPECT_TRUE(list().isVisible());
    EXPECT_EQ(window->dockWidgetArea(&child<EditsDock>()), Qt::LeftDockWidgetArea);
    EXPECT_FALSE(child<EditsDock>().geometry().intersects(child<QDockWidget>("inspector").geometry()));
}

} // namespace
} // namespace meristem
