#pragma once

#include "ui/viewport/frame_pacer.h"
#include "ui/viewport/overlay.h"
#include "ui/viewport/view.h"

#include <QTimer>
#include <QWindow>

namespace meristem {

class Renderer;

/// The native window that shows the scene. It moves the camera, and decides when to draw and how well.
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
    void frameAll();
    void frameAfresh();
    void keepInFrame();
    void frameSelection();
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
    void fitAll();
    void frame(std::vector<glm::vec3> points);
    void zoom(float factor, QPointF cursor);
    void cameraMoved();

    void invalidate();
    void followWindowSize();
    [[nodiscard]] bool interacting() const;
    void advance();
    void beginFrame(const FramePlan& plan);
    void drawStep();
    /// Returns true if the window has to show the change.
    bool refreshOverlay();

    View m_view;
    /// What the camera keeps in frame when the window is resized, until the user moves it.
    std::vector<glm::vec3> m_framed;
    /// The plant's bounds when all of it was framed. Orbiting keeps them.
    std::optional<Bounds> m_fitted;
    QPointF m_lastMouse;
    bool m_draggingCamera = false;
    bool m_draggingSlider = false;
    /// Runs for a moment after a wheel step, a resize or a key, which have no end of their own.
    QTimer m_settling;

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
