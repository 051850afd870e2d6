#pragma once

#include "ui/viewport/frame_pacer.h"
#include "ui/viewport/navigator.h"
#include "ui/viewport/overlay.h"
#include "ui/viewport/rulers.h"

#include <QTimer>
#include <QWindow>

#include <functional>

namespace meristem {

class Renderer;

/// The native window that shows the scene. It passes input to the tools and the camera, and decides when to
/// draw and how well.
class SceneWindow : public QWindow {
    Q_OBJECT

public:
    explicit SceneWindow(int samples);
    ~SceneWindow() override;

    void setScene(std::shared_ptr<const PreparedScene> scene);
    void setSelection(std::vector<NodeId> nodes);
    void setOptions(const ViewOptions& options);
    void setInteracting(bool interacting);
    void interactBriefly();
    void setPhotograph(std::optional<PhotoCard> photograph);
    void setScheme(Scheme scheme) { m_navigator.scheme = scheme; }
    /// Redraws if the camera has moved.
    void navigate(const std::function<void(Navigator&)>& change);
    QImage capture();

    ToolStack& tools() { return m_tools; }
    void updateOverlay();
    QImage overlay();
    [[nodiscard]] Lens lens() const { return {m_view.camera, size()}; }

    [[nodiscard]] const View& view() const { return m_view; }
    [[nodiscard]] float gridSpacing() const { return m_view.camera.gridSpacing(); }
    [[nodiscard]] bool isRough() const { return m_progress == Progress::Rough; }

Q_SIGNALS:
    void framePresented();

protected:
    bool event(QEvent* event) override;
    void exposeEvent(QExposeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// How far the picture on screen has caught up with the view.
    enum class Progress { Stale, Rough, Finishing, Finished };

    void pointerEvent(const QSinglePointEvent& event);
    void dragCamera(const QSinglePointEvent& event);
    /// Takes a new grip only when a burst of steps starts, or the pointer has moved.
    void gripForStep(QPointF position, Motion motion);

    void invalidate();
    void followWindowSize();
    [[nodiscard]] bool interacting() const;
    void advance();
    void beginFrame(const FramePlan& plan);
    void drawStep();
    /// Returns true if the window has to show the change.
    bool refreshOverlay();

    View m_view;
    Navigator m_navigator{m_view};
    QPointF m_lastMouse;
    /// What the drag or the burst of steps at hand does.
    std::optional<Motion> m_motion;
    bool m_draggingCamera = false;
    bool m_draggingSlider = false;
    /// Runs for a moment after a wheel step, a resize or a key, which have no end of their own.
    QTimer m_settling;

    Rulers m_rulers;
    ToolStack m_tools;
    Overlay m_overlay;
    bool m_overlayIsStale = false;
    bool m_penIsDown = false;

    std::unique_ptr<Renderer> m_renderer;
    FramePacer m_pacer;
    FramePlan m_plan;
    FramePacer::Seconds m_drawingTime{};
    Progress m_progress = Progress::Stale;
    QTimer m_nextStep;
};

} // namespace meristem
