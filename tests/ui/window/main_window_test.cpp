#include "tests/support/artist.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/style/theme.h"
#include "ui/viewport/scene_window.h"
#include "ui/window/export_dialog.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QStatusBar>
#include <QToolButton>

namespace meristem {
namespace {

using testing::HasSubstr;

class Window : public Editor {
protected:
    QImage onScreen() {
        const QRect area(child<Viewport>().mapToGlobal(QPoint()), child<Viewport>().size());
        return window->screen()->grabWindow(0, area.x(), area.y(), area.width(), area.height()).toImage();
    }

    void drop(const std::filesystem::path& file) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(toQString(pathText(file)))});
        QDragEnterEvent enter({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(window.get(), &enter);
        QDropEvent event({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(window.get(), &event);
        QCoreApplication::processEvents();
    }

    static Answer exportTo(const std::filesystem::path& path,
                           const std::function<void(QDialog&)>& then = {}) {
        return [=](QDialog& dialog) {
            dialog.findChild<QLineEdit*>("file")->setText(toQString(pathText(path)));
            QTest::keyClick(&dialog, Qt::Key_Return);
            if (then)
                then(dialog);
        };
    }
};

TEST_F(Window, AnArtistShapesSavesReopensAndExportsATree) {
    open("spruce");
    const std::size_t triangles = model().plant()->total().triangles;

    // Add a node, and link it with the mouse.
    click(child<QWidget>("add-primitive"));
    settle();
    EXPECT_EQ(model().plant()->total().triangles, triangles);
    drag(graph(), child<GraphPanel>().outputPort(document().find("limbs")->id), nodeCentre("primitive"));
    settle();
    EXPECT_EQ(model().reportOn(document().find("primitive")->id)->organs,
              model().reportOn(document().find("limbs")->id)->stems);
    EXPECT_THAT(child<QLabel>("counts").text().remove(QLocale().groupSeparator()).toStdString(),
                HasSubstr(std::to_string(model().plant()->total().triangles)));

    // The screen follows a slider while the button is still down.
    select("trunk");
    const Document linked = document();
    const QImage before = picture();
    QTest::qWait(100);
    const QImage screenBefore = onScreen();
    const int steps = model().history().count();
    ValueSlider& length = slider("length");
    dragWithoutDrop(length, {150, 10}, {50, 10});
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return model().plant()->height() < 10 && difference(screenBefore, onScreen()) > 0.04; },
        patience));
    release(length, {50, 10});
    EXPECT_GT(difference(before, picture()), 0.04);
    EXPECT_EQ(model().history().count(), steps + 1);

    key(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(document() == linked);
    EXPECT_LT(difference(before, picture()), 0.002);
    key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    const double shortened = value<Number>("trunk", "length").value;
    EXPECT_LT(shortened, 10);

    EXPECT_TRUE(window->isWindowModified());
    withDialogs({chooseFile(folder / "short spruce")}, [&] { key(Qt::Key_S, Qt::ControlModifier); });
    EXPECT_FALSE(window->isWindowModified());
    settle();
    const Plant saved = *model().plant();

    key(Qt::Key_N, Qt::ControlModifier);
    EXPECT_EQ(document().nodes.size(), 1U);
    withDialogs({chooseFile(folder / "short spruce.plant")}, [&] { key(Qt::Key_O, Qt::ControlModifier); });
    EXPECT_EQ(value<Number>("trunk", "length").value, shortened);
    EXPECT_EQ(hashOf(model().plant()->skeleton().samples), hashOf(saved.skeleton().samples));
    EXPECT_EQ(model().plant()->total().triangles, saved.total().triangles);

    // The export is the scene that the viewport shows.
    withDialogs({exportTo(folder / "tree.fbx")}, [&] { key(Qt::Key_E, Qt::ControlModifier); });
    const ScratchFolder other;
    must(exportScene(saved.scene, other / "tree.fbx", {.name = "short spruce"}));
    EXPECT_TRUE(folder.read("tree.fbx") == other.read("tree.fbx"));
}

TEST_F(Window, TheSeedAndTheHeightAreOneStepEach) {
    open("pine");
    click(child<QToolButton>("randomise"));
    EXPECT_NE(document().seed, 1U);
    enter(child<QWidget>("seed"), "4000000000");
    EXPECT_EQ(document().seed, 4'000'000'000U);
    enter(child<ValueSlider>("height"), "250 cm");
    EXPECT_NEAR(model().plant()->height(), 2.5, 1e-4);
    EXPECT_EQ(child<ValueSlider>("height").value(), 2.5);
    EXPECT_EQ(model().history().count(), 3);
}

TEST_F(Window, TheSeasonSliderShedsLeavesAndFollowsUndo) {
    open("stochastic-tree");
    model().apply("Plant a tree", Artist{&branchType(), &branchType(), &leafType()}.chain().document);
    settle();
    EXPECT_GT(model().plant()->total().organs, 100U);
    enter(child<ValueSlider>("plantSeason"), "5");
    EXPECT_EQ(model().plant()->total().organs, 0U);
    model().history().undo();
    EXPECT_EQ(child<ValueSlider>("plantSeason").value(), 2);
}

TEST_F(Window, TheExportDialogNamesWhatIsHidden) {
    PlantBuilder flower("sunflower");
    EXPECT_FALSE(ExportDialog(flower.document, "flower", {}, nullptr).findChild<QLabel*>("left-out"));
    flower.document.find(flower.id("rays"))->hidden = true;
    const ExportDialog dialog(flower.document, "flower", {}, nullptr);
    EXPECT_EQ(dialog.findChild<QLabel*>("left-out")->text(), "Left out because of hide or solo: petal");
}

TEST_F(Window, SelectingAPhyllotaxisLightsUpWhatItPlaces) {
    open("vogel-disc");
    const QImage before = picture();
    select("head");
    child<QWidget>("flowerhead").close();
    ASSERT_TRUE(QTest::qWaitFor([&] { return picture().size() == before.size(); }, patience));
    EXPECT_GT(difference(before, picture()), 0.005);
}

TEST_F(Window, ClosingAsksAboutUnsavedWorkEvenHalfTyped) {
    must(savePlant(PlantBuilder("vogel-disc").document, folder / "disc.plant"));
    open(pathText(folder / "disc.plant"));
    select("head");
    type(slider("count"), "89");

    withDialogs({pressButton(QMessageBox::Cancel, "disc")}, [&] { window->close(); });
    EXPECT_TRUE(window->isVisible());
    withDialogs({pressButton(QMessageBox::Save)}, [&] { window->close(); });
    EXPECT_FALSE(window->isVisible());
    EXPECT_EQ(must(evaluate(must(loadPlant(folder / "disc.plant")))).total().organs, 89U);
}

TEST_F(Window, SavingImportedRulesAsksForANameAndLeavesThemAlone) {
    open(pathText(folder.write("weed.txt", "axiom: F[+F]F\n")));
    click(child<QToolButton>("randomise"));
    bool asked = false;
    withDialogs({pressButton(QMessageBox::Save),
                 [&](QDialog& dialog) {
                     asked = qobject_cast<QFileDialog*>(&dialog) != nullptr;
                     dialog.reject();
                 }},
                [&] { window->close(); });
    EXPECT_TRUE(asked);
    EXPECT_EQ(folder.read("weed.txt"), "axiom: F[+F]F\n");
}

TEST_F(Window, AFailedSaveOrOpenLosesNothing) {
    const auto file = folder / "gone/disc.plant";
    std::filesystem::create_directory(file.parent_path());
    must(savePlant(PlantBuilder("vogel-disc").document, file));
    open(pathText(file));
    click(child<QToolButton>("randomise"));
    const Document edited = document();
    std::filesystem::remove_all(file.parent_path());

    withDialogs({pressButton(QMessageBox::Save), pressButton(QMessageBox::Ok, "could not be saved")},
                [&] { window->close(); });
    EXPECT_TRUE(window->isVisible());
    withDialogs({pressButton(QMessageBox::Discard), pressButton(QMessageBox::Ok, "bad.plant:1:")},
                [&] { drop(folder.write("bad.plant", "{oops")); });
    EXPECT_TRUE(document() == edited);
    EXPECT_TRUE(window->isWindowModified());
}

TEST_F(Window, DroppedPlantsOpenAndDroppedImagesTextureTheSelection) {
    open("vogel-disc");
    must(savePlant(PlantBuilder("pine").document, folder / "a&b.plant"));
    drop(folder / "a&b.plant");
    ASSERT_TRUE(document().find("needles"));
    Q_EMIT child<QMenu>("recent").aboutToShow();
    EXPECT_THAT(child<QMenu>("recent").actions().front()->text().toStdString(),
                testing::EndsWith("a&&b.plant"));

    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(Qt::red);
    image.save(toQString(pathText(folder / "red.png")));
    select("needles");
    drop(folder / "red.png");
    settle();
    EXPECT_EQ(model().plant()->scene.materials[1].colourMap->width, 4);

    std::filesystem::remove(folder / "red.png");
    click(child<QToolButton>("randomise"));
    settle();
    EXPECT_THAT(child<QLabel>("problem").text().toStdString(), HasSubstr("red.png is missing"));
    EXPECT_THAT(child<QLabel>("problems").text().toStdString(), HasSubstr("foliage.colour_map"));
}

TEST_F(Window, ADroppedMeshGrowsOnTheSelectionAndFollowsItsFile) {
    open("vogel-disc");
    select("head");
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
    drop(folder.write("seed.obj", corners + "f 1 2 3\n"));
    settle();
    ASSERT_TRUE(document().find("mesh"));
    const auto triangles = [&] { return model().reportOn(document().find("mesh")->id)->triangles; };
    EXPECT_EQ(triangles(), 1000U);

    folder.write("seed.obj", corners + "f 1 2 3 4\n");
    EXPECT_TRUE(QTest::qWaitFor([&] { return triangles() == 2000; }, patience));

    drop(folder.write("empty.fbx", ""));
    settle();
    EXPECT_THAT(child<QLabel>("problems").text().toStdString(), HasSubstr("mesh.file"));
}

TEST_F(Window, DocksRememberTheirPlace) {
    open("vogel-disc");
    window->addDockWidget(Qt::BottomDockWidgetArea, &child<QDockWidget>("structure"));
    window->close();
    open("vogel-disc");
    EXPECT_EQ(window->dockWidgetArea(&child<QDockWidget>("structure")), Qt::BottomDockWidgetArea);
}

TEST_F(Window, TheViewportKeepsHalfOfASmallWindow) {
    open("vogel-disc");
    const auto resize = [&](QSize size) {
        window->resize(size);
        EXPECT_TRUE(QTest::qWaitFor([&] { return window->windowHandle()->size() == size; }));
        QCoreApplication::processEvents();
    };
    resize({1560, 940});
    action("Reset the layout").trigger();
    resize({1200, 700});
    EXPECT_TRUE(QTest::qWaitFor([&] { return child<Viewport>().width() > 600; }));
    resize({800, 480});
    action("Reset the layout").trigger();
    EXPECT_TRUE(QTest::qWaitFor([&] { return child<Viewport>().width() > 480; }));
}

TEST_F(Window, AToolBarThatOverflowsShowsABrightButton) {
    open("vogel-disc");
    window->resize(560, 480);
    auto& more = child<QToolButton>("qt_toolbar_ext_button", &child<QWidget>("main"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return more.isVisible(); }));
    QImage blank = more.grab().toImage();
    blank.fill(theme::raised);
    EXPECT_GT(difference(blank, more.grab().toImage(), 1), 0.04);
}

TEST_F(Window, AnotherPlantStartsWithAFreshViewAndStatus) {
    must(savePlant(PlantBuilder().rod("stick").on("plant", LinkKind::Tip).document, folder / "stick.plant"));
    open(pathText(folder / "stick.plant"));
    EXPECT_THAT(child<QLabel>("counts").text().toStdString(), testing::StartsWith("1 stem  ·  0 organs"));
    const QImage first = picture();
    QWindow* surface = window->windowHandle()->findChild<SceneWindow*>();
    QTest::mousePress(surface, Qt::LeftButton, {}, {50, 50});
    QTest::mouseMove(surface, {250, 120});
    QTest::mouseRelease(surface, Qt::LeftButton, {}, {250, 120});
    ASSERT_GT(difference(first, picture()), 0.02);

    key(Qt::Key_S, Qt::ControlModifier);
    EXPECT_TRUE(window->statusBar()->currentMessage().startsWith("Saved"));
    key(Qt::Key_N, Qt::ControlModifier);
    EXPECT_TRUE(window->statusBar()->currentMessage().isEmpty());
    drop(folder / "stick.plant");
    EXPECT_EQ(difference(first, picture()), 0);
}

TEST_F(Window, EnterDoesNotReplaceAnEarlierExport) {
    open("vogel-disc");
    folder.write("disc.obj", "precious");
    withDialogs({exportTo(folder / "disc.obj",
                          [](QDialog& dialog) {
                              EXPECT_TRUE(dialog.findChild<QLineEdit*>("file")->isEnabled());
                              dialog.reject();
                          }),
                 [](QDialog& question) { QTest::keyClick(&question, Qt::Key_Return); }},
                [&] { key(Qt::Key_E, Qt::ControlModifier); });
    EXPECT_EQ(folder.read("disc.obj"), "precious");
}

TEST_F(Window, TheNewestEditWins) {
    open("vogel-disc");
    for (const int count : {300'000, 200'000, 13})
        model().apply("Edit", assign(document(), fmt::format("head.count={}", count)));
    settle();
    EXPECT_EQ(model().plant()->total().organs, 13U);
}

TEST_F(Window, AnExportCanBeCancelledOrFailAndHarmsNoEarlierFile) {
    open("oak");
    folder.write("oak.obj", "precious");
    const auto openExport = [&] { key(Qt::Key_E, Qt::ControlModifier); };
    withDialogs(
        {exportTo(folder / "oak.obj", &QDialog::reject), pressButton(QMessageBox::Yes, "already exists")},
        openExport);
    EXPECT_THAT(folder.names(), testing::ElementsAre("oak.obj"));
    EXPECT_EQ(folder.read("oak.obj"), "precious");

    withDialogs({exportTo(folder / "nowhere/oak.fbx",
                          [](QDialog& dialog) {
                              const auto named = [](const QLabel* label) {
                                  return label->isVisible() && label->text().contains("nowhere");
                              };
                              EXPECT_TRUE(QTest::qWaitFor(
                                  [&] { return std::ranges::any_of(dialog.findChildren<QLabel*>(), named); },
                                  patience));
                              dialog.reject();
                          })},
                openExport);
}

TEST_F(Window, ADroppedSpeciesIsNotTakenForAnImage) {
    open("vogel-disc");
    drop(folder.write("tree.XML", "<?xml version='1.0' ?>\n<arbaro><species/></arbaro>"));
    EXPECT_THAT(namesOf(document().nodes), testing::ElementsAre("plant", "trunk", "branches", "twigs"));
}

} // namespace
} // namespace meristem
