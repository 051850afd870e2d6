#include "core/texture/texture_image.h"
#include "tests/ui/viewport/viewport_fixture.h"
#include "ui/gallery/tracing.h"
#include "ui/viewport/navigation.h"

#include <QTest>

namespace meristem {
namespace {

constexpr NodeId node{1};

class ViewportNavigation : public ViewportTest {
protected:
    void choose(const QString& text) const {
        for (QAction* found : m_viewport->findChildren<QAction*>())
            if (found->text() == text)
                found->trigger();
    }

    void key(Qt::Key code, Qt::KeyboardModifiers keys = {}) const {
        m_viewport->setFocus();
        QTest::keyClick(QGuiApplication::focusWindow(), code, keys);
    }

    void scroll(QPointF at, QPoint by, Qt::KeyboardModifiers keys = {}) const {
        QWheelEvent wheel(at, surface()->mapToGlobal(at), by / 3, by, {}, keys, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(surface(), &wheel);
    }

    /// What some input does to the camera. A zoom has to come nearer.
    std::optional<Motion> motionOf(const std::function<void()>& input) {
        m_viewport->frameAfresh();
        const OrbitCamera before = lens().camera();
        input();
        const OrbitCamera after = lens().camera();
        EXPECT_LE(after.distance(), before.distance());
        if (after.axes() != before.axes())
            return Motion::Orbit;
        if (after.distance() != before.distance())
            return Motion::Zoom;
        return after.target() == before.target() ? std::nullopt : std::optional(Motion::Pan);
    }

    std::optional<Motion> ofDrag(Qt::MouseButton button, Qt::KeyboardModifiers keys = {},
                                 QPoint by = {40, 0}) {
        return motionOf([&] { drag(button, by, keys, {100, 100}); });
    }
    std::optional<Motion> ofScroll(Qt::KeyboardModifiers keys = {}) {
        return motionOf([&] { scroll({100, 100}, {0, 120}, keys); });
    }
};

TEST_F(ViewportNavigation, MayaNeedsAltAndIsRemembered) {
    choose("Maya");
    open();
    EXPECT_EQ(ofDrag(Qt::LeftButton, Qt::AltModifier), Motion::Orbit);
    EXPECT_EQ(ofDrag(Qt::MiddleButton, Qt::AltModifier), Motion::Pan);
    EXPECT_EQ(ofDrag(Qt::RightButton, Qt::AltModifier), Motion::Zoom);
    EXPECT_EQ(ofDrag(Qt::MiddleButton), std::nullopt);
    EXPECT_EQ(ofScroll(), Motion::Zoom);
}

TEST_F(ViewportNavigation, BlenderUsesTheMiddleButton) {
    choose("Blender");
    EXPECT_EQ(ofDrag(Qt::MiddleButton), Motion::Orbit);
    EXPECT_EQ(ofDrag(Qt::MiddleButton, Qt::ShiftModifier), Motion::Pan);
    EXPECT_EQ(ofDrag(Qt::MiddleButton, Qt::ControlModifier, {0, -40}), Motion::Zoom);
    EXPECT_EQ(ofDrag(Qt::LeftButton, Qt::AltModifier), Motion::Orbit);
    EXPECT_EQ(ofDrag(Qt::RightButton), std::nullopt);
    EXPECT_EQ(ofScroll(), Motion::Zoom);
}

TEST_F(ViewportNavigation, TwoFingersOrbitOnATrackpad) {
    choose("Trackpad");
    EXPECT_EQ(ofScroll(), Motion::Orbit);
    EXPECT_EQ(ofScroll(Qt::ShiftModifier), Motion::Pan);
    EXPECT_EQ(ofScroll(Qt::ControlModifier), Motion::Zoom);
    EXPECT_EQ(ofDrag(Qt::LeftButton, Qt::AltModifier), Motion::Orbit);
    QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, {}, {}, {},
                              0.2, {});
    EXPECT_EQ(motionOf([&] { QCoreApplication::sendEvent(surface(), &pinch); }), Motion::Zoom);
}

TEST_F(ViewportNavigation, CloseUpWhatIsUnderThePointerStaysThere) {
    look(sceneOf({card(node, 0, {}, 10), card(node, 1, {3, 6, 4}, 0.5F)}));
    const glm::vec3 limb(3, 6.25F, 4);
    const auto seen = [&] { return lens().project(limb).value().toPoint(); };
    const QPoint start = seen();
    scroll(start, {0, 1200});
    drag(Qt::LeftButton, {70, 20}, {}, start);
    EXPECT_LE((seen() - start).manhattanLength(), 6);
    const QPoint turned = seen();
    drag(Qt::MiddleButton, {-50, 30}, {}, turned);
    EXPECT_LE((seen() - turned - QPoint(-50, 30)).manhattanLength(), 1);
}

TEST_F(ViewportNavigation, KeysLookAlongEachAxis) {
    look(sceneOf({card(node, 0)}));
    const auto expectView = [&](Qt::Key code, Qt::KeyboardModifiers keys, glm::vec3 forward) {
        key(code, keys);
        EXPECT_LT(glm::distance(lens().forward(), forward), 1e-5F)
            << QKeySequence(keys | code).toString().toStdString();
        EXPECT_TRUE(lens().camera().isOrthographic());
    };
    for (const auto& [row, pad, forward] : {std::tuple(Qt::Key_6, Qt::Key_1, glm::vec3(0, 0, -1)),
                                            {Qt::Key_7, Qt::Key_7, {0, -1, 0}},
                                            {Qt::Key_8, Qt::Key_3, {-1, 0, 0}}}) {
        expectView(row, {}, forward);
        expectView(pad, Qt::KeypadModifier | Qt::ControlModifier, -forward);
        expectView(pad, Qt::KeypadModifier, forward);
        expectView(row, Qt::ControlModifier, -forward);
        expectView(Qt::Key_9, {}, forward);
        expectView(Qt::Key_Home, {}, forward);
    }
    EXPECT_TRUE(action("textured")->isChecked());
    drag(Qt::LeftButton, {30, 0});
    EXPECT_FALSE(lens().camera().isOrthographic());
    key(Qt::Key_5, Qt::KeypadModifier);
    drag(Qt::LeftButton, {30, 0});
    EXPECT_TRUE(lens().camera().isOrthographic());
}

TEST_F(ViewportNavigation, AnOrthographicViewKeepsSizesAndClipsNothing) {
    set(sceneOf({card(node, 0, {-1, 0, -20}, 1), card(node, 1, {1, 0, 20}, 1)}));
    m_viewport->frameAll();
    choose("Front");
    const QImage picture = m_viewport->capture();
    EXPECT_NEAR(redIn(picture).box.height(), 1 / lens().metresPerPixel({}), 1.5);
    EXPECT_NEAR(blueIn(picture).box.height(), 1 / lens().metresPerPixel({}), 1.5);
    const QPointF corner = lens().project({0.5F, 1, 20}).value();
    EXPECT_LE((corner - blueIn(picture).box.topLeft()).manhattanLength(), 2);
    EXPECT_FALSE(m_viewport->overlay().isNull()) << "the rulers";

    scroll(corner, {0, 1800});
    EXPECT_LE((corner - blueIn(m_viewport->capture()).box.topLeft()).manhattanLength(), 3);
    EXPECT_GT(lens().rayAt(corner).origin.z, 20);
}

TEST_F(ViewportNavigation, ARenderSeesWhatAnOrthographicViewDoes) {
    ScenePart leaning = card(node, 0);
    leaning.instances = {{glm::quat(glm::vec3(-0.7F, 0.6F, 0)), {2, 0.1F, -1}, 1}};
    const Scene scene = sceneOf({leaning});
    look(scene);
    for (const char* entry : {"Orthographic", "Front", "Right", "Top"}) {
        choose(entry);
        const QImage shown = m_viewport->capture();
        PictureSettings settings = outlookOf(*m_viewport).settings;
        settings.size = {shown.width() / 4, shown.height() / 4};
        settings.samples = 4;
        const QRect traced = redIn(imageOf(renderPicture(scene, settings).value())).box;
        EXPECT_LE((traced.topLeft() - redIn(shown).box.topLeft() / 4).manhattanLength(), 4) << entry;
        EXPECT_LE((traced.bottomRight() - redIn(shown).box.bottomRight() / 4).manhattanLength(), 4) << entry;
        settings.camera.reset();
        const QRect fitted = redIn(imageOf(renderPicture(scene, settings).value())).box;
        EXPECT_NEAR(1.0 * fitted.width() / fitted.height(), 1.0 * traced.width() / traced.height(), 0.12)
            << entry;
    }
}

} // namespace
} // namespace meristem
