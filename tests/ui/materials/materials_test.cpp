#include "core/components/material.h"
#include "core/texture/sheet.h"
#include "tests/support/leaf_sheet.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/materials/sheet_view.h"
#include "ui/materials/swatch.h"
#include "ui/style/theme.h"

#include <QTabBar>

namespace meristem {
namespace {

class MaterialEditor : public Editor {
protected:
    void SetUp() override {
        Editor::SetUp();
        PlantBuilder plant;
        plant.rod("rod", {"children=30"}).on(plant.document.root().name, LinkKind::Tip);
        plant.add(leafType(), "card", {"form=card"}).on("rod");
        plant.document = must(addNode(plant.document, materialType(), "foliage")).document;
        plant.set("card.material=foliage").set("foliage.pattern=leaf").set("foliage.colour=#30a030");
        must(savePlant(plant.document, folder / "cards.plant"));
        open(pathText(folder / "cards.plant"));
        model().select({document().find("card")->id});
        child<QTabBar>({}, &child<Inspector>()).setCurrentIndex(1);
    }

    QImage swatch() {
        settle();
        QCoreApplication::processEvents();
        EXPECT_TRUE(QTest::qWaitFor([&] { return !child<Swatch>().isBusy(); }, patience));
        return child<Swatch>().grab().toImage();
    }

    QColor middleOfSwatch() {
        const QImage image = swatch();
        return image.pixelColor(image.rect().center());
    }

    static SheetView& loadedView(QDialog& dialog) {
        SheetView& view = *dialog.findChild<SheetView*>();
        EXPECT_TRUE(QTest::qWaitFor([&] { return !view.found().empty(); }, patience));
        return view;
    }

    /// From one place on the sheet to another.
    static void dragOn(SheetView& view, glm::dvec2 from, glm::dvec2 to) {
        QWindow* dialog = view.window()->windowHandle();
        const auto pointOf = [&](glm::dvec2 place) {
            return view.mapTo(view.window(), view.pointOf(place).toPoint());
        };
        QTest::mousePress(dialog, Qt::LeftButton, {}, pointOf(from));
        QTest::mouseMove(dialog, pointOf(to));
        QTest::mouseRelease(dialog, Qt::LeftButton, {}, pointOf(to));
    }
};

TEST_F(MaterialEditor, TheSwatchIsCutOutAndFollowsTheSliders) {
    const QImage ovate = swatch();
    EXPECT_GT(middleOfSwatch().green(), 1.5 * middleOfSwatch().red());
    EXPECT_EQ(ovate.pixelColor(ovate.rect().center() + QPoint(30, -75)), theme::canvas);
    enter(slider("breadth"), "1.6");
    EXPECT_GT(difference(ovate, swatch()), 0.04);

    model().apply({}, assign(document(), "foliage.pattern=furrowed_bark"));
    const QImage bark = swatch();
    enter(slider("relief"), "0");
    EXPECT_GT(difference(bark, swatch()), 0.03);
}

TEST_F(MaterialEditor, AnImageReloadsWhenItIsRewrittenOrRenamedIntoPlace) {
    const auto paint = [&](const char* name, QColor colour) {
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(colour);
        ASSERT_TRUE(image.save(toQString(pathText(folder / name))));
    };
    const auto shows = [&](int hue) {
        return QTest::qWaitFor([&] { return middleOfSwatch().hue() == hue; }, patience);
    };
    paint("leaf.tif", Qt::red);
    withDialogs({chooseFile(folder / "leaf.tif")}, [&] { click(field<QPushButton>("colour_map")); });
    EXPECT_TRUE(shows(0));
    paint("leaf.tif", Qt::blue);
    EXPECT_TRUE(shows(240));
    paint("next.tif", Qt::yellow);
    std::filesystem::rename(folder / "next.tif", folder / "leaf.tif");
    EXPECT_TRUE(shows(60));
}

TEST_F(MaterialEditor, LeavesPickedFromASheetBecomeVariantsAndUndo) {
    ASSERT_TRUE(leafSheet(Qt::white).save(toQString(pathText(folder / "sheet.jpg"))));
    const auto picks = [&] { return value<Picks>("foliage", "picks").boxes; };
    const Answer pickThree = [](QDialog& dialog) {
        SheetView& view = loadedView(dialog);
        EXPECT_EQ(view.found().size(), 4U);
        for (const int leaf : {0, 1, 1})
            dragOn(view, sheetLeaves[leaf].centre / 900.0, sheetLeaves[leaf].centre / 900.0);
        dialog.findChild<QPushButton*>("flip")->click();
        dragOn(view, {0.5, 0.4}, {0.9, 0.64});
        // Its foot goes from the bottom to the lower left.
        dragOn(view, {0.7, 0.64}, {0.5, 0.6});
        dialog.accept();
    };
    withDialogs({chooseFile(folder / "sheet.jpg"), pickThree}, [&] { click(field<QPushButton>("picks")); });
    ASSERT_EQ(picks().size(), 3U);
    EXPECT_NEAR(picks()[0].turn, 20, 4);
    EXPECT_NEAR(picks()[1].turn, -10, 4);
    EXPECT_NEAR(picks()[2].turn, 45, 1);
    EXPECT_LT(glm::distance(placeOnSheet(picks()[2], {0, 0.5}), {0.5, 0.6}), 0.005);
    EXPECT_EQ(std::ranges::count(model().plant()->scene.geometry->parts, "card", &ScenePart::name), 3);

    const Answer clearAndCancel = [](QDialog& dialog) {
        EXPECT_EQ(loadedView(dialog).picks().size(), 3U);
        dialog.findChild<QPushButton*>("clear")->click();
        dialog.reject();
    };
    withDialogs({clearAndCancel}, [&] { click(field<QPushButton>("picks")); });
    EXPECT_EQ(picks().size(), 3U);
    model().history().undo();
    EXPECT_TRUE(picks().empty());
    EXPECT_TRUE(value<ImageFile>("foliage", "colour_map").path.empty());
}

} // namespace
} // namespace meristem
