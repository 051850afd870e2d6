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
    invalidate();
}

void SceneWindow::setInteracting(bool interacting) {
    m_draggingSlider = interacting;
    m_nextStep.start();
}

void SceneWindow::interactBriefly() {
    m_settling.start(400ms);
}

void SceneWindow::frameAll() {
    const Bounds& plant = m_view.scene->geometry->source->bounds;
    m_view.camera.tiltFor((plant.empty() ? figureBounds : plant).size());
    fitAll();
}

void SceneWindow::frameAfresh() {
    const Bounds& plant = m_view.scene->geometry->source->bounds;
    m_view.camera.turnFor((plant.empty() ? figureBounds : plant).size());
    frameAll();
}

void SceneWindow::keepInFrame() {
    const Bounds& plant = m_view.scene->geometry->source->bounds;
    if (!m_fitted || plant.empty())
        return;
    if (m_fitted->empty())
        return frameAfresh();
    Bounds both = *m_fitted;
    both.include(plant);
    const float size = glm::length(m_fitted->size());
    if (glm::length(both.size() - m_fitted->size()) > 0.06F * size || glm::length(plant.size()) < 0.4F * size)
        fitAll();
}

void SceneWindow::fitAll() {
    std::vector<glm::vec3> points = m_view.scene->geometry->surface;
    // Making room for the figure would shrink a small plant to a speck.
    const bool isTall = m_view.scene->geometry->source->bounds.max.y > figureBounds.max.y / 2;
    if (points.empty() || (m_view.options.figure && isTall)) {
        const glm::vec3 feet = figurePlacement(m_view.camera, points).position;
        const glm::vec3 side = m_view.camera.right() * figureBounds.max.x;
        points.insert(points.end(), {feet - side, feet + side + glm::vec3(0, figureBounds.max.y, 0)});
    }
    frame(std::move(points));
    m_fitted = m_view.scene->geometry->source->bounds;
}

void SceneWindow::frameSelection() {
    std::vector<glm::vec3> points;
    for (const PreparedPart& part : m_view.scene->geometry->parts) {
        if (m_view.selects(part.node))
            std::ranges::transform(part.samples, std::back_inserter(points), &SurfaceSample::position);
    }
    if (points.empty())
        frameAll();
    else
        frame(std::move(points));
}

void SceneWindow::frame(std::vector<glm::vec3> points) {
    m_framed = std::move(points);
    m_fitted.reset();
    m_view.camera.fit(m_framed);
    invalidate();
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
            zoom(std::exp(static_cast<float>(-gesture->value())), gesture->position());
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
    constexpr float radiansPerPixel = 0.007F;
    const QPointF moved = event.position() - m_lastMouse;
    if (event.buttons() == Qt::LeftButton && !event.modifiers().testFlag(Qt::ShiftModifier)) {
        m_view.camera.orbit(glm::vec2(-moved.x(), moved.y()) * radiansPerPixel);
    } else {
        m_view.camera.pan(lens().toScreen(event.position()) - lens().toScreen(m_lastMouse));
        m_fitted.reset();
    }
    m_lastMouse = event.position();
    m_draggingCamera = true;
    cameraMoved();
}

void SceneWindow::wheelEvent(QWheelEvent* event) {
    // Holding Alt turns a wheel's steps sideways on some systems.
    const QPoint turn = event->angleDelta();
    const int eighths = event->modifiers().testFlag(Qt::AltModifier) ? turn.x() + turn.y() : turn.y();
    if (eighths != 0)
        zoom(std::pow(0.85F, static_cast<float>(eighths) / int{QWheelEvent::DefaultDeltasPerStep}),
             event->position());
}

void SceneWindow::zoom(float factor, QPointF cursor) {
    if (m_tools.isDragging())
        return;
    m_view.camera.zoom(factor, lens().toScreen(cursor), m_view.scene->geometry->surface);
    m_fitted.reset();
    m_settling.start(200ms);
    cameraMoved();
    m_tools.hoverAgain(lens());
}

void SceneWindow::cameraMoved() {
    m_framed.clear();
    invalidate();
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
    m_view.camera.fit(m_framed);
    invalidate();
}

bool SceneWindow::interacting() const {
    return m_draggingCamera || m_draggingSlider || m_settling.isActive();
}

void SceneWindow::advance() {
    if (!isExposed())
        return;
    followWindowSize();
    const bool overlayChanged = refreshOverlay();
    if (m_progress == Progress::Finished || (m_progress != Progress::Stale && interacting())) {
        if (overlayChanged)
            m_renderer->showPicture();
        return;
    }
    if (m_progress != Progress::Finishing) {
        const std::size_t load = loadOf(m_view);
        const bool rough = m_progress == Progress::Stale && m_pacer.needsRoughFrame(load, interacting());
        beginFrame(rough ? m_pacer.roughPlan() : m_pacer.finishedPlan(load));
    }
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
