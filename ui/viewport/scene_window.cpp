#include "ui/viewport/scene_window.h"

#include "ui/viewport/figure.h"
#include "ui/viewport/prepared_scene.h"
#include "ui/viewport/renderer.h"

#include <QMouseEvent>
#include <QTabletEvent>

namespace meristem {

using namespace std::chrono_literals;

SceneWindow::SceneWindow(int samples) {
    setSurfaceType(OpenGLSurface);
    setFlag(Qt::WindowDoesNotAcceptFocus);
    m_renderer = std::make_unique<Renderer>(*this, samples);
    m_tools.add(&m_rulers, std::numeric_limits<int>::min());
    // A pause between steps lets the rest of the editor paint.
    m_nextStep.setInterval(1ms);
    for (QTimer* timer : {&m_settling, &m_nextStep}) {
        timer->setSingleShot(true);
        connect(timer, &QTimer::timeout, this, &SceneWindow::advance);
    }
}

SceneWindow::~SceneWindow() = default;

void SceneWindow::setScene(std::shared_ptr<const PreparedScene> scene) {
    m_view.scene = std::move(scene);
    m_view.camera.setContents(m_view.scene->geometry->source->bounds);
    invalidate();
}

void SceneWindow::setSelection(std::vector<NodeId> nodes) {
    if (nodes == m_view.selection)
        return;
    m_view.selection = std::move(nodes);
    if (m_view.options.highlight)
        invalidate();
}

void SceneWindow::setOptions(const ViewOptions& options) {
    m_view.options = options;
    m_rulers.showsGrid = options.grid;
    invalidate();
}

void SceneWindow::setInteracting(bool interacting) {
    m_draggingSlider = interacting;
    m_nextStep.start();
}

void SceneWindow::interactBriefly() {
    m_settling.start(400ms);
}

void SceneWindow::setPhotograph(std::optional<PhotoCard> photograph) {
    if (photograph == m_view.photograph)
        return;
    m_view.photograph = std::move(photograph);
    invalidate();
}

void SceneWindow::navigate(const std::function<void(Navigator&)>& change) {
    if (m_tools.isDragging())
        return;
    const glm::mat4 before = m_view.camera.worldToClip(figureBounds);
    change(m_navigator);
    if (m_view.camera.worldToClip(figureBounds) == before)
        return;
    invalidate();
    m_tools.hoverAgain(lens());
}

QImage SceneWindow::capture() {
    create();
    followWindowSize();
    if (m_progress == Progress::Stale || m_progress == Progress::Rough)
        beginFrame(m_pacer.finishedPlan(loadOf(m_view)));
    while (m_progress == Progress::Finishing)
        drawStep();
    return m_renderer->readPicture();
}

void SceneWindow::updateOverlay() {
    m_overlayIsStale = true;
    if (!m_nextStep.isActive())
        m_nextStep.start();
}

QImage SceneWindow::overlay() {
    followWindowSize();
    if (refreshOverlay() && isExposed() && m_progress != Progress::Stale)
        m_renderer->showPicture();
    return m_overlay.painted.isEmpty() ? QImage() : m_overlay.image;
}

bool SceneWindow::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
    case QEvent::TabletPress:
    case QEvent::TabletMove:
    case QEvent::TabletRelease:
        pointerEvent(*static_cast<QSinglePointEvent*>(event));
        event->accept();
        return true;
    case QEvent::Leave:
        m_tools.leave();
        break;
    case QEvent::WindowBlocked:
    case QEvent::Hide:
        m_tools.finishDrag(lens());
        break;
    case QEvent::Resize:
        m_settling.start(200ms);
        followWindowSize();
        break;
    case QEvent::NativeGesture:
        if (const auto* gesture = static_cast<QNativeGestureEvent*>(event);
            gesture->gestureType() == Qt::ZoomNativeGesture) {
            gripForStep(gesture->position(), Motion::Zoom);
            navigate([&](Navigator& navigator) {
                navigator.zoom(std::exp(static_cast<float>(-gesture->value())));
            });
            return true;
        }
        break;
    default:
        break;
    }
    return QWindow::event(event);
}

void SceneWindow::exposeEvent(QExposeEvent*) {
    if (!isExposed())
        return;
    followWindowSize();
    if (m_progress != Progress::Stale)
        m_renderer->showPicture();
    m_nextStep.start();
}

void SceneWindow::pointerEvent(const QSinglePointEvent& event) {
    const QEvent::Type type = event.type();
    // Some systems follow each of a pen's events with a mouse's.
    const bool isPen = dynamic_cast<const QTabletEvent*>(&event) != nullptr;
    if (!isPen && m_penIsDown && event.buttons() != Qt::NoButton)
        return;
    m_penIsDown = isPen && event.buttons() != Qt::NoButton;

    if (type == QEvent::MouseButtonPress || type == QEvent::TabletPress) {
        m_lastMouse = event.position();
        m_tools.press(lens(), event);
    } else if (type == QEvent::MouseButtonRelease || type == QEvent::TabletRelease) {
        m_tools.release(lens(), event);
    } else if (!m_tools.move(lens(), event) && event.buttons() != Qt::NoButton) {
        dragCamera(event);
    }
    // A dialog that opens during a drag swallows the release, so any event may end it.
    if (event.buttons() == Qt::NoButton && std::exchange(m_draggingCamera, false))
        m_nextStep.start();
    setCursor(m_tools.cursor());
}

void SceneWindow::dragCamera(const QSinglePointEvent& event) {
    const QPointF from = std::exchange(m_lastMouse, event.position());
    const std::optional<Motion> motion = motionOfDrag(m_navigator.scheme, event.buttons(), event.modifiers());
    if (!motion)
        return;
    if (std::exchange(m_motion, motion) != motion || !m_draggingCamera)
        m_navigator.grip(lens(), from, *motion);
    m_draggingCamera = true;
    navigate([&](Navigator& navigator) { navigator.move(lens(), *motion, event.position() - from); });
}

void SceneWindow::wheelEvent(QWheelEvent* event) {
    const Motion motion = motionOfScroll(m_navigator.scheme, event->modifiers());
    const QPoint turn = event->angleDelta();
    // X11 gives a trackpad's movement as an angle alone.
    const QPointF pixels = event->pixelDelta().isNull() ? QPointF(turn) / 3 : QPointF(event->pixelDelta());
    // Holding Alt turns a wheel's steps sideways on some systems.
    const int eighths = event->modifiers().testFlag(Qt::AltModifier) ? turn.x() + turn.y() : turn.y();
    if (motion == Motion::Zoom ? eighths == 0 : pixels.isNull())
        return;
    gripForStep(event->position(), motion);
    navigate([&](Navigator& navigator) {
        if (motion == Motion::Zoom)
            navigator.zoom(
                std::pow(0.85F, static_cast<float>(eighths) / int{QWheelEvent::DefaultDeltasPerStep}));
        else
            navigator.move(lens(), motion, pixels);
    });
}

void SceneWindow::gripForStep(QPointF position, Motion motion) {
    if (!m_draggingCamera && (m_motion != motion || m_lastMouse != position || !m_settling.isActive())) {
        m_motion = motion;
        m_lastMouse = position;
        m_navigator.grip(lens(), position, motion);
    }
    m_settling.start(200ms);
}

void SceneWindow::invalidate() {
    m_progress = Progress::Stale;
    updateOverlay();
}

void SceneWindow::followWindowSize() {
    const QSize pixels = (size() * devicePixelRatio()).expandedTo({1, 1});
    if (pixels == m_view.pixels)
        return;
    m_view.pixels = pixels;
    m_view.pixelRatio = static_cast<float>(devicePixelRatio());
    m_view.camera.setAspect(static_cast<float>(pixels.width()) / static_cast<float>(pixels.height()));
    m_navigator.frameAgain();
    invalidate();
}

bool SceneWindow::interacting() const {
    return m_draggingCamera || m_draggingSlider || m_settling.isActive();
}

void SceneWindow::advance() {
    if (!isExposed())
        return;
    followWindowSize();
    if (m_progress == Progress::Finished || (m_progress != Progress::Stale && interacting())) {
        if (refreshOverlay())
            m_renderer->showPicture();
        return;
    }
    if (m_progress != Progress::Finishing) {
        const std::size_t load = loadOf(m_view);
        const bool rough = m_progress == Progress::Stale && m_pacer.needsRoughFrame(load, interacting());
        beginFrame(rough ? m_pacer.roughPlan() : m_pacer.finishedPlan(load));
    }
    // Only now, since beginning a frame can show the old picture again.
    refreshOverlay();
    m_nextStep.start();
    drawStep();
}

bool SceneWindow::refreshOverlay() {
    if (!std::exchange(m_overlayIsStale, false))
        return false;
    setCursor(m_tools.cursor());
    const bool wasEmpty = m_overlay.painted.isEmpty();
    m_overlay.repaint(m_tools, lens(), m_view.pixels);
    m_renderer->setOverlay(m_overlay);
    return !wasEmpty || !m_overlay.painted.isEmpty();
}

void SceneWindow::beginFrame(const FramePlan& plan) {
    m_plan = plan;
    m_drawingTime = {};
    m_progress = Progress::Finishing;
    m_renderer->begin(m_view, plan);
}

void SceneWindow::drawStep() {
    const auto start = std::chrono::steady_clock::now();
    const bool complete = m_renderer->drawStep();
    m_drawingTime += std::chrono::steady_clock::now() - start;
    if (!complete)
        return;
    if (!m_renderer->compiledShaders())
        m_pacer.record(m_plan, loadOf(m_view), m_drawingTime);
    m_progress = m_plan.rough ? Progress::Rough : Progress::Finished;
    Q_EMIT framePresented();
}

} // namespace meristem
