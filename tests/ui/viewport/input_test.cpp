#include "tests/ui/viewport/viewport_fixture.h"

#include <QLabel>
#include <QMimeData>
#include <QProcess>
#include <QSignalSpy>
#include <QTest>

namespace meristem {
namespace {

constexpr NodeId node{1};

TEST_F(ViewportTest, LeftDragOrbits) {
    for (const Qt::KeyboardModifier modifier : {Qt::NoModifier, Qt::AltModifier}) {
        const QImage before = look(sceneOf({card(node, 0)}));
        drag(Qt::LeftButton, {400, 0}, modifier);
        EXPECT_EQ(redIn(m_viewport->capture()).area, 0) << "the card's back is culled";
        drag(Qt::LeftButton, {-400, 0}, modifier);
        EXPECT_NEAR(redIn(m_viewport->capture()).area, redIn(before).area, 50);
    }
}

TEST_F(ViewportTest, PanningKeepsThePlantUnderTheMouse) {
    for (const auto& [button, modifier] : {std::pair(Qt::MiddleButton, Qt::NoModifier),
                                           {Qt::RightButton, Qt::NoModifier},
                                           {Qt::LeftButton, Qt::ShiftModifier}}) {
        const QPoint before = redIn(look(sceneOf({card(node, 0)}))).box.center();
        drag(button, {40, 10}, modifier);
        const QPoint moved = redIn(m_viewport->capture()).box.center() - before;
        EXPECT_NEAR(moved.x(), 40, 4);
        EXPECT_NEAR(moved.y(), 10, 3);
    }
}

TEST_F(ViewportTest, WheelZoomsTowardsTheCursor) {
    const Patch before = blueIn(look(sceneOf({card(node, 0), card(node, 1, {-1.5F, 1.5F, 0}, 0.1F)})));
    const QPointF cursor = before.box.center();
    QWheelEvent wheel(cursor, surface()->mapToGlobal(cursor), {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(surface(), &wheel);
    const Patch after = blueIn(m_viewport->capture());
    EXPECT_GT(after.area, 3 * before.area);
    EXPECT_LE((after.box.center() - before.box.center()).manhattanLength(), 5);
}

TEST_F(ViewportTest, FramesAFlowerHeadATreeAndRoots) {
    ScenePart head = card(node, 0, {0, -0.025F, 0}, 0.05F);
    head.instances = {{glm::angleAxis(-glm::half_pi<float>(), glm::vec3(1, 0, 0)), {}, 1}};
    for (const ScenePart& part : {head, card(node, 0, {}, 40), card(node, 0, {0, -3, 0}, 3)}) {
        const QImage picture = look(sceneOf({part}));
        const Patch plant = redIn(picture);
        EXPECT_TRUE(picture.rect().adjusted(8, 8, -8, -8).contains(plant.box));
        EXPECT_GT(plant.box.height(), picture.height() * 0.75);
        EXPECT_GT(plant.area, plant.box.width() * plant.box.height() * 0.45);
    }
}

TEST_F(ViewportTest, KeysFrameTheSelectionAndThenEverything) {
    const QImage all = look(sceneOf({card(node, 0), card(NodeId{2}, 1, {3, 1, 0}, 0.2F)}));
    m_viewport->setSelection({NodeId{2}});
    action("highlight")->trigger();
    QTest::mouseClick(surface(), Qt::LeftButton);
    QTest::keyClick(QGuiApplication::focusWindow(), Qt::Key_F);
    EXPECT_GT(blueIn(m_viewport->capture()).box.height(), all.height() * 0.75);
    QTest::keyClick(QGuiApplication::focusWindow(), Qt::Key_Home);
    EXPECT_EQ(m_viewport->capture(), all);
}

TEST_F(ViewportTest, ShortcutsYieldToTextFieldsAndSurviveAClick) {
    QAction undo;
    undo.setShortcut(QKeySequence::Undo);
    m_window->addAction(&undo);
    const QSignalSpy undone(&undo, &QAction::triggered);

    m_field->setFocus();
    QTest::keyClick(QGuiApplication::focusWindow(), Qt::Key_2);
    EXPECT_EQ(m_field->text(), "2");
    EXPECT_TRUE(action("textured")->isChecked());

    QTest::mouseClick(surface(), Qt::LeftButton);
    QTest::keyClick(QGuiApplication::focusWindow(), Qt::Key_2);
    QTest::keyClick(QGuiApplication::focusWindow(), Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(action("clay")->isChecked());
    EXPECT_EQ(undone.count(), 1);
    EXPECT_EQ(m_field->text(), "2");
}

TEST_F(ViewportTest, TakesDropsOfLocalFilesOnly) {
    const QSignalSpy dropped(m_viewport, &Viewport::filesDropped);
    const auto drop = [&](const QList<QUrl>& urls) {
        QMimeData data;
        data.setUrls(urls);
        QDragEnterEvent enter({50, 50}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(surface(), &enter);
        QDropEvent release({50, 50}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(surface(), &release);
        return enter.isAccepted() && release.dropAction() == Qt::CopyAction;
    };
    const QUrl remote("about:blank");
    EXPECT_FALSE(drop({remote}));
    EXPECT_TRUE(drop({QUrl::fromLocalFile("/plants/old oak.plant"), remote}));
    ASSERT_EQ(dropped.count(), 1);
    EXPECT_EQ(dropped[0][0].toStringList(), QStringList{"/plants/old oak.plant"});
}

TEST_F(ViewportTest, SurvivesResizingClosingAndReopening) {
    const Scene scene = sceneOf({card(node, 0)});
    for (int round = 0; round < 3; ++round) {
        look(scene);
        m_window->resize(300, 500);
        ASSERT_TRUE(QTest::qWaitFor([&] { return surface()->width() == 300; }));
        const QImage narrow = m_viewport->capture();
        EXPECT_EQ(narrow.size(), surface()->size() * surface()->devicePixelRatio());
        EXPECT_GT(redIn(narrow).box.left(), 5);

        m_window->close();
        set(sceneOf({card(node, 1)}));
        QTest::qWait(20);
        m_window->show();
        EXPECT_TRUE(QTest::qWaitFor([&] { return blueIn(onScreen()).area > 10000; }, 20000));
        set(scene);
        open();
    }
}

TEST_F(ViewportTest, PictureHasEveryDevicePixel) {
    const QImage picture = look(sceneOf({card(node, 0)}));
    EXPECT_EQ(picture.size(), surface()->size() * surface()->devicePixelRatio());
    EXPECT_TRUE(QTest::qWaitFor([&] { return difference(picture, onScreen()).area == 0; }));
}

/// Runs one test in a process of its own, with one environment variable set.
void expectPassesWith(const QString& variable, const QString& value, const QString& test) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(variable, value);
    QProcess child;
    child.setProcessEnvironment(environment);
    child.setProcessChannelMode(QProcess::MergedChannels);
    child.start(QCoreApplication::applicationFilePath(),
                {"--gtest_also_run_disabled_tests", "--gtest_filter=" + test});
    ASSERT_TRUE(child.waitForFinished(120000));
    const QByteArray output = child.readAll();
    EXPECT_TRUE(output.contains("[  PASSED  ] 1 test")) << output.toStdString();
    EXPECT_EQ(child.exitStatus(), QProcess::NormalExit);
    EXPECT_EQ(child.exitCode(), 0);
}

TEST(ViewportProcess, IsSharpOnHiDpi) {
    expectPassesWith("QT_SCALE_FACTOR", "2", "ViewportTest.PictureHasEveryDevicePixel");
    expectPassesWith("QT_SCALE_FACTOR", "2", "ViewportTools.OverlayIsOnScreenAloneAndRedrawsNoPlant");
}

TEST(ViewportProcess, ExplainsMissingOpenGl) {
    expectPassesWith("QT_XCB_GL_INTEGRATION", "none", "ViewportProcess.DISABLED_WithoutOpenGl");
    expectPassesWith("MESA_GL_VERSION_OVERRIDE", "2.1", "ViewportProcess.DISABLED_WithoutOpenGl");
}

// Only ExplainsMissingOpenGl runs this.
TEST(ViewportProcess, DISABLED_WithoutOpenGl) {
    Viewport viewport;
    viewport.show();
    viewport.setScene(prepareScene(sceneOf({card(node, 0)}), nullptr));
    viewport.setSelection({node});
    viewport.setInteracting(true);
    viewport.frameAll();
    viewport.frameSelection();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&viewport));
    EXPECT_TRUE(viewport.capture().isNull());
    const auto* label = viewport.findChild<QLabel*>("viewportExplanation");
    ASSERT_NE(label, nullptr);
    EXPECT_TRUE(label->isVisible());
    EXPECT_TRUE(label->text().contains("needs OpenGL 3.3"));
}

} // namespace
} // namespace meristem
