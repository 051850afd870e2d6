#include "tests/ui/window/window_fixture.h"
#include "ui/gallery/gallery_dialog.h"
#include "ui/gallery/tracing.h"
#include "ui/viewport/view.h"

#include <QListWidget>

namespace meristem {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// The dialog that a shortcut opens, driven through its own window.
class Library : public Editor {
protected:
    void openDialog(Qt::Key code, Qt::KeyboardModifiers keys) {
        key(code, keys);
        ASSERT_TRUE(QTest::qWaitFor([] { return QApplication::activeModalWidget() != nullptr; }));
        dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        dialog->activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(dialog));
    }

    void hit(Qt::Key code, Qt::KeyboardModifiers keys = {}) {
        QTest::keyClick(dialog->windowHandle(), code, keys);
    }
    void write(std::string_view text) {
        for (const char letter : text)
            QTest::keyClick(dialog->windowHandle(), letter);
    }
    void tap(QWidget& on, QPoint at) {
        QTest::mouseClick(dialog->windowHandle(), Qt::LeftButton, {}, on.mapTo(dialog, at));
    }
    void tap(const QString& name) { tap(part<QWidget>(name), {12, part<QWidget>(name).height() / 2}); }
    void tapRow(QListWidget& list, int row) {
        tap(*list.viewport(), list.visualItemRect(list.item(row)).center());
    }

    template <typename T>
    T& part(const QString& name) {
        return child<T>(name, dialog);
    }
    QListWidget& tiles() { return part<QListWidget>("tiles"); }
    QImage pictureAt(int row) { return tiles().item(row)->data(Qt::UserRole).value<QImage>(); }

    std::vector<std::string> shownTitles() {
        std::vector<std::string> titles;
        for (int row = 0; row < tiles().count(); ++row)
            if (!tiles().isRowHidden(row))
                titles.push_back(tiles().item(row)->text().toStdString());
        return titles;
    }

    void waitUntilClosed() {
        ASSERT_TRUE(QTest::qWaitFor([&] { return dialog.isNull(); }, patience));
        QCoreApplication::processEvents();
        activate();
        settle();
    }

    void setSide(const QString& name, const std::string& pixels) {
        tap(name);
        hit(Qt::Key_A, Qt::ControlModifier);
        write(pixels);
        hit(Qt::Key_Return);
    }

    void waitForState(const QString& start) {
        ASSERT_TRUE(
            QTest::qWaitFor([&] { return part<QLabel>("state").text().startsWith(start); }, patience));
    }

    QPointer<QDialog> dialog;
};

TEST(LibraryEntries, DescribeAndPictureEveryPreset) {
    const std::vector<LibraryEntry> entries = libraryEntries();
    EXPECT_EQ(entries.size(), presetNames().size());
    for (const LibraryEntry& entry : entries) {
        EXPECT_FALSE(entry.description.isEmpty()) << entry.preset << " needs a line in library.tsv";
        EXPECT_FALSE(entry.thumbnail().isNull()) << "run packaging/gallery " << entry.preset;
    }
}

TEST_F(Library, SearchesNamesCategoriesAndDescriptionsByKeyboard) {
    open("vogel-disc");
    openDialog(Qt::Key_L, Qt::ControlModifier);
    write("GOLDEN studies");
    EXPECT_THAT(shownTitles(), ElementsAre("Vogel disc"));
    write("zz");
    hit(Qt::Key_Return);
    ASSERT_TRUE(dialog->isVisible());
    hit(Qt::Key_A, Qt::ControlModifier);
    write("-dis");
    hit(Qt::Key_Down);
    write("c");
    EXPECT_THAT(shownTitles(), ElementsAre("Vogel disc", "Hofmeister disc"));
    for (const Qt::Key code : {Qt::Key_Down, Qt::Key_Right, Qt::Key_Return})
        hit(code);
    waitUntilClosed();
    EXPECT_EQ(document(), must(loadPreset("hofmeister-disc")));
}

TEST_F(Library, OpensAClickedPlantOfACategoryAndAsksAboutUnsavedWork) {
    open("vogel-disc");
    key(Qt::Key_R, Qt::ControlModifier);
    openDialog(Qt::Key_L, Qt::ControlModifier);
    auto& categories = part<QListWidget>("categories");
    tapRow(categories, categories.row(categories.findItems("Succulents and fruit", {}).at(0)));
    EXPECT_THAT(shownTitles(), testing::AllOf(Contains("Agave"), testing::Not(Contains("Oak"))));
    withDialogs({pressButton(QMessageBox::Discard, "Save the changes")},
                [&] { tapRow(tiles(), tiles().row(tiles().findItems("Agave", {}).at(0))); });
    EXPECT_EQ(document(), must(loadPreset("agave")));
}

TEST_F(Library, StartsAnEmptyPlantAndCanBeKeptFromShowingAtStart) {
    open("vogel-disc");
    EXPECT_TRUE(GalleryDialog::showsAtStart());
    openDialog(Qt::Key_L, Qt::ControlModifier);
    tap("at-start");
    tap("empty");
    waitUntilClosed();
    EXPECT_EQ(document(), emptyDocument());
    EXPECT_FALSE(GalleryDialog::showsAtStart());
}

TEST_F(Library, OpensAnArbaroSpeciesShowsItsNotesAndSavesItAsAPlant) {
    const std::string species = "<arbaro><species>\n<param name='3Curve' value='9'/></species></arbaro>";
    open("vogel-disc");
    openDialog(Qt::Key_L, Qt::ControlModifier);
    const Answer readNotes = [](QDialog& box) {
        EXPECT_THAT(dynamic_cast<QMessageBox&>(box).informativeText().toStdString(),
                    HasSubstr("3Curve (line 2)"));
        box.accept();
    };
    withDialogs({chooseFile(folder.write("tree.xml", species)), readNotes}, [&] { tap("open"); });
    EXPECT_THAT(namesOf(document().nodes), ElementsAre("plant", "trunk", "branches", "twigs"));
    withDialogs({chooseFile(folder / "tree.plant")}, [&] { key(Qt::Key_S, Qt::ControlModifier); });
    EXPECT_EQ(must(loadPlant(folder / "tree.plant")).nodes.size(), 4U);
    EXPECT_EQ(folder.read("tree.xml"), species);
}

TEST_F(Library, VariationsFillInAndPickingOneIsOneUndoStep) {
    open("stochastic-tree");
    const std::uint32_t seed = document().seed;
    openDialog(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
    ASSERT_EQ(tiles().count(), 12);
    ASSERT_TRUE(QTest::qWaitFor([&] { return !pictureAt(1).isNull(); }, patience));
    EXPECT_GT(difference(pictureAt(0), pictureAt(1)), 0.01);
    tap("more");
    EXPECT_TRUE(pictureAt(0).isNull());
    tapRow(tiles(), 7);
    waitUntilClosed();
    EXPECT_EQ(document().seed, seed + 19);
    EXPECT_EQ(model().history().count(), 1);
    key(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(document().seed, seed);
}

TEST_F(Library, ClosingTheVariationsChangesNothing) {
    open("stochastic-tree");
    openDialog(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
    hit(Qt::Key_Right);
    hit(Qt::Key_Escape);
    waitUntilClosed();
    EXPECT_EQ(model().history().count(), 0);
}

TEST_F(Library, TheTracersCameraSeesWhatTheViewportsDoes) {
    open("agave");
    const OrbitCamera& orbit = child<Viewport>().view()->camera;
    const Outlook outlook = outlookOf(child<Viewport>());
    const Camera camera = outlook.settings.camera.value_or(Camera{});
    const float spread = std::tan(glm::radians(camera.fieldOfView) / 2);
    EXPECT_EQ(camera.eye, orbit.eye());
    EXPECT_LT(angleBetween(camera.axes() * glm::vec3(spread * outlook.aspect, spread, -1), orbit.ray({1, 1})),
              0.01);
}

TEST_F(Library, RendersAndSavesATransparentPicture) {
    open("agave");
    openDialog(Qt::Key_F12, {});
    setSide("width", "96");
    setSide("height", "64");
    tap("transparent");
    waitForState("Finished");
    const auto path = folder / "agave.png";
    QTimer::singleShot(0, dialog, [&] { chooseFile(path)(*dialog->findChild<QFileDialog*>()); });
    tap("save");
    const QImage saved(toQString(pathText(path)));
    ASSERT_EQ(saved.size(), QSize(96, 64));
    EXPECT_EQ(saved.pixelColor(0, 0).alpha(), 0);
    int leafy = 0;
    for (int i = 0; i < 96 * 64; ++i) {
        const QColor pixel = saved.pixelColor(i % 96, i / 96);
        leafy += pixel.alpha() == 255 && pixel.green() > pixel.red() ? 1 : 0;
    }
    EXPECT_GT(leafy, 100);
}

TEST_F(Library, ARenderCanBeStoppedAndClosedWhileItRuns) {
    open("agave");
    openDialog(Qt::Key_F12, {});
    ASSERT_TRUE(QTest::qWaitFor([&] { return part<QPushButton>("save").isEnabled(); }, patience));
    tap("stop");
    EXPECT_THAT(part<QLabel>("state").text().toStdString(), HasSubstr("Stopped at"));
    EXPECT_TRUE(part<QPushButton>("save").isEnabled());
    tap("stop");
    EXPECT_THAT(part<QLabel>("state").text().toStdString(), HasSubstr("Rendering"));
    hit(Qt::Key_Escape);
    waitUntilClosed();
}

} // namespace
} // namespace meristem
