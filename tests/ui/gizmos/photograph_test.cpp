#include "tests/ui/gizmos/gizmo_fixture.h"
#include "tests/ui/viewport/viewport_fixture.h"
#include "ui/viewport/view.h"

#include <QImageWriter>
#include <QLabel>
#include <QPainter>
#include <QSignalSpy>
#include <QToolBar>

namespace meristem {
namespace {

class Photographs : public GizmoTest {
protected:
    /// Red on the left and blue on the right, as it is stored.
    QString photo(const char* name, QSize size, QImageIOHandler::Transformation turn = {}) {
        QImage image(size, QImage::Format_RGB32);
        image.fill(Qt::blue);
        QPainter(&image).fillRect(0, 0, size.width() / 2, size.height(), Qt::red);
        QImageWriter writer(toQString(pathText(folder / name)));
        writer.setTransformation(turn);
        EXPECT_TRUE(writer.write(image));
        return writer.fileName();
    }

    void dropAndWait(const QString& file) {
        Q_EMIT viewport().filesDropped({file});
        ASSERT_TRUE(QTest::qWaitFor([&] { return viewport().view()->photograph.has_value(); }, patience));
    }

    void expectAt(QPoint pixel, glm::vec3 point) { EXPECT_LE((pixel - seen(point)).manhattanLength(), 5); }
};

TEST_F(Photographs, StandsAtItsTrueSizeIsMovedAndScaledAndRegrowsNothing) {
    openPole();
    const auto plant = model().plant();
    const Document before = document();
    dropAndWait(photo("tree.png", {100, 200}));
    enter(slider("photo_height"), "4");
    QImage shown = picture();
    expectAt(redIn(shown).box.topLeft(), {-1, 4, 0});
    expectAt(blueIn(shown).box.bottomRight(), {1, 0, 0});
    EXPECT_LT(qBlue(shown.pixel(seen({0.02F, 0.5F, 0}))), 180) << "the pole is in front";

    pullBy(handle("Move"), {0.5F, -0.2F, 0});
    EXPECT_NEAR(number("plant", "photo_foot_x"), 0.25, 0.01);
    const Handle corner = handle("Height", 2);
    pullBy(corner, -corner.at / 2.F);
    EXPECT_NEAR(number("plant", "photo_height"), 2, 0.03);
    expectAt(redIn(picture()).box.topLeft(), {-0.25F, 1.9F, 0});

    QTest::mouseClick(surface(), Qt::MiddleButton);
    key(Qt::Key_4, Qt::KeypadModifier);
    EXPECT_FALSE(lens().camera().isOrthographic());
    EXPECT_GT(redIn(picture()).area, 1000);
    action("Remove Photograph").trigger();
    EXPECT_TRUE(document() == before);
    EXPECT_EQ(redIn(picture()).area, 0);
    EXPECT_EQ(model().plant(), plant);
    key(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(QTest::qWaitFor([&] { return redIn(picture()).area > 1000; }, patience));
}

TEST_F(Photographs, AWideOneIsTurnedAsItsCameraSaysAndTakesTheViewAtHand) {
    openPole();
    viewport().lookFrom(Side::Right);
    dropAndWait(photo("turned.jpg", {9000, 1000}, QImageIOHandler::TransformationRotate90));
    EXPECT_EQ(viewport().view()->photograph->image->front().size, glm::ivec2(455, 4096));
    EXPECT_EQ(lens().camera().side(), Side::Right);
    const QImage shown = picture();
    EXPECT_LT(redIn(shown).box.center().y(), blueIn(shown).box.top());
}

TEST_F(Photographs, AMissingOneIsReportedAndBlocksNothing) {
    PlantBuilder plant("vogel-disc");
    Pipeline pipeline;
    const auto grown = pipeline.run(plant.document).value().grown;
    plant.set("plant.photo=" + pathText(folder / "late.png"));
    EXPECT_EQ(pipeline.run(plant.document).value().grown, grown);
    EXPECT_TRUE(evaluate(plant.document));
    must(savePlant(plant.document, folder / "disc.plant"));
    EXPECT_THAT(folder.read("disc.plant"), testing::HasSubstr("\"photo\": \"late.png\""));

    open(pathText(folder / "disc.plant"));
    EXPECT_TRUE(
        QTest::qWaitFor([&] { return child<QLabel>("problem").text().contains("late.png is missing"); }));
    photo("late.png", {8, 8});
    EXPECT_TRUE(QTest::qWaitFor([&] { return viewport().view()->photograph.has_value(); }, patience));

    const Document before = document();
    QSignalSpy refused(&model(), &EditorModel::refused);
    Q_EMIT viewport().filesDropped(
        {toQString(pathText(folder.write("torn.png", folder.read("late.png").substr(0, 40))))});
    EXPECT_TRUE(refused.wait());
    EXPECT_TRUE(document() == before);
}

TEST_F(Photographs, TheViewportsToolBarFitsALaptop) {
    openPole();
    window->resize(1358, 700);
    ASSERT_TRUE(QTest::qWaitFor([&] { return window->width() == 1358 && viewport().width() < 1358; }));
    picture();
    QCoreApplication::processEvents();
    EXPECT_TRUE(child<QLabel>("viewNote").isVisible());
}

} // namespace
} // namespace meristem
