#include "tests/ui/viewport/viewport_fixture.h"
#include "ui/viewport/viewport_tool.h"

#include <QPainter>
#include <QSignalSpy>
#include <QTabletEvent>
#include <QTest>

#include <gmock/gmock.h>

namespace meristem {
namespace {

using testing::ElementsAre;

/// Notes what it is told, apart from hovering, and paints a square.
struct Probe : ViewportTool {
    bool hover(const Lens&, const Pointer&) override {
        hovered = true;
        return takes;
    }
    void leave() override { hovered = false; }
    bool press(const Lens&, const Pointer& pointer) override { return note("press", pointer) && takes; }
    void drag(const Lens&, const Pointer& pointer) override { note("drag", pointer); }
    void release(const Lens&, const Pointer& pointer) override { note("release", pointer); }
    void cancel() override { note("cancel", last); }
    bool click(const Lens&, const Pointer& pointer) override { return note("click", pointer); }
    bool doubleClick(const Lens&, const Pointer& pointer) override { return note("double", pointer); }
    void paint(QPainter& painter, const Lens&) override { painter.fillRect(square, colour); }

    bool note(const char* call, const Pointer& pointer) {
        calls.emplace_back(call);
        last = pointer;
        return true;
    }

    bool takes = false;
    bool hovered = false;
    QRect square;
    QColor colour = Qt::blue;
    std::vector<std::string> calls;
    Pointer last;
};

class ViewportTools : public ViewportTest {
protected:
    void SetUp() override {
        ViewportTest::SetUp();
        look(sceneOf({card(NodeId{1}, 0)}));
        m_viewport->addTool(&m_low, 0);
        m_viewport->addTool(&m_high, 10);
    }
    void TearDown() override { m_window.reset(); }

    Probe m_high;
    Probe m_low;
};

TEST_F(ViewportTools, LensAgreesWithThePicture) {
    const QRect box = redIn(m_viewport->capture()).box;
    const glm::vec3 corner(1, 2, 0);
    const QPointF at = lens().project(corner).value();
    EXPECT_NEAR(at.x(), box.right(), 2);
    EXPECT_NEAR(at.y(), box.top(), 2);
    EXPECT_LT(glm::distance(lens().pointAt(at, corner), corner), 1e-4F);
    const PickRay ray = lens().rayAt(at, 5);
    const float range = glm::distance(ray.origin, corner);
    EXPECT_LT(glm::distance(ray.at(range), corner), 1e-4F);
    EXPECT_NEAR(ray.reachAt(range), glm::distance(lens().pointAt(at + QPointF(5, 0), corner), corner), 1e-4F);
    EXPECT_FALSE(lens().project(ray.at(-1)));
}

TEST_F(ViewportTools, TheHigherToolTakesTheDragAndAltStillOrbits) {
    m_high.takes = m_low.takes = true;
    const glm::vec3 before = lens().forward();
    drag(Qt::LeftButton, {60, 0});
    EXPECT_THAT(m_high.calls, ElementsAre("press", "drag", "release"));
    EXPECT_TRUE(m_high.hovered);
    EXPECT_FALSE(m_low.hovered);
    EXPECT_EQ(lens().forward(), before);
    drag(Qt::LeftButton, {60, 0}, Qt::AltModifier);
    EXPECT_NE(lens().forward(), before);
    EXPECT_EQ(m_high.calls.size(), 3);
    EXPECT_TRUE(m_low.calls.empty());
}

TEST_F(ViewportTools, JitterIsAClickAndMoreIsAnOrbit) {
    const glm::vec3 before = lens().forward();
    drag(Qt::LeftButton, {2, 2});
    EXPECT_EQ(lens().forward(), before);
    drag(Qt::LeftButton, {30, 0});
    EXPECT_NE(lens().forward(), before);
    QTest::mouseDClick(surface(), Qt::LeftButton);
    EXPECT_THAT(m_high.calls,
                ElementsAre("press", "click", "press", "press", "click", "press", "click", "double"));
}

TEST_F(ViewportTools, EscapeOrAnotherButtonCancelsAndALostReleaseEnds) {
    m_high.takes = true;
    const glm::vec3 before = lens().forward();
    for (const bool byKey : {true, false}) {
        QTest::mousePress(surface(), Qt::LeftButton, {}, {20, 20});
        if (byKey)
            QTest::keyClick(QGuiApplication::focusWindow(), Qt::Key_Escape);
        else
            QTest::mouseClick(surface(), Qt::RightButton, {}, {20, 20});
        QTest::mouseMove(surface(), {90, 20});
        QTest::mouseRelease(surface(), Qt::LeftButton, {}, {90, 20});
        EXPECT_THAT(std::exchange(m_high.calls, {}), ElementsAre("press", "cancel"));
    }
    EXPECT_EQ(lens().forward(), before);

    QMouseEvent press(QEvent::MouseButtonPress, {20, 20}, {20, 20}, Qt::LeftButton, Qt::LeftButton, {});
    QCoreApplication::sendEvent(surface(), &press);
    QTest::mouseMove(surface(), {50, 50});
    EXPECT_THAT(m_high.calls, ElementsAre("press", "release"));
    EXPECT_EQ(m_high.last.position, QPointF(20, 20));
}

TEST_F(ViewportTools, APenGivesItsPressure) {
    m_high.takes = true;
    for (const QEvent::Type type : {QEvent::TabletPress, QEvent::TabletMove}) {
        QTabletEvent event(type, QPointingDevice::primaryPointingDevice(), {20, 20}, {20, 20}, 0.25, 0, 0, 0,
                           0, 0, {}, Qt::LeftButton, Qt::LeftButton);
        QCoreApplication::sendEvent(surface(), &event);
    }
    EXPECT_THAT(m_high.calls, ElementsAre("press", "drag"));
    EXPECT_EQ(m_high.last.pressure, 0.25F);
}

TEST_F(ViewportTools, OverlayIsOnScreenAloneAndRedrawsNoPlant) {
    const QImage plain = m_viewport->capture();
    EXPECT_TRUE(m_viewport->overlay().isNull());
    const QSignalSpy drawn(m_viewport, &Viewport::framePresented);
    const auto ratio = static_cast<int>(surface()->devicePixelRatio());
    m_low.colour = Qt::green;
    for (const QRect square : {QRect(10, 20, 31, 40), QRect(100, 5, 50, 21), QRect()}) {
        m_low.square = m_high.square = square;
        m_viewport->updateOverlay();
        const QRect pixels(square.topLeft() * ratio, square.size() * ratio);
        EXPECT_TRUE(QTest::qWaitFor([&] { return difference(onScreen(), plain).box == pixels; }));
        EXPECT_EQ(blueIn(onScreen()).box, pixels);
        EXPECT_EQ(blueIn(m_viewport->overlay()).box, pixels);
        EXPECT_EQ(m_viewport->capture(), plain);
    }
    EXPECT_EQ(drawn.count(), 0);
}

} // namespace
} // namespace meristem
