#pragma once

#include "core/mesh/scene.h"

#include <QImage>
#include <QWidget>

#include <memory>
#include <optional>
#include <vector>

class QBoxLayout;

namespace meristem {

class Lens;
class SceneWindow;
class ViewportTool;
class ViewToolBar;
struct PhotoCard;
struct View;
enum class Side;

/// A scene as the graphics card takes it.
struct PreparedScene;

/// Safe on any thread. Whatever kept its address since `previous`, which may be null, is reused.
std::shared_ptr<const PreparedScene> prepareScene(const Scene& scene, const PreparedScene* previous);

enum class ViewMode { Textured, Clay, Wireframe, Skeleton };

/// The 3D view and its toolbar. Without OpenGL 3.3 it shows an explanation instead, and draws nothing.
class Viewport : public QWidget {
    Q_OBJECT

public:
    explicit Viewport(QWidget* parent = nullptr);
    ~Viewport() override;

    /// Never moves the camera. Of several scenes set between two frames, only the last is drawn.
    void setScene(std::shared_ptr<const PreparedScene> scene);
    void setSelection(std::vector<NodeId> nodes);
    /// While true, a slow computer draws rough frames only.
    void setInteracting(bool interacting);
    /// The same for a moment, for a change that another is likely to follow, as in typing.
    void interactBriefly();

    void frameAll();
    /// Frames everything from its best side, wherever the camera was.
    void frameAfresh();
    /// Frames everything again if its size has changed much, unless the user has since panned or zoomed.
    void keepInFrame();
    /// With its gizmo. Frames the whole plant if the selection has no geometry.
    void frameSelection();
    /// An orthographic view along an axis.
    void lookFrom(Side side);

    /// Copied. Null for none.
    void setPhotograph(const PhotoCard* photograph);

    [[nodiscard]] QList<QAction*> viewActions() const;
    /// Its camera and its sun. Null without OpenGL.
    [[nodiscard]] const View* view() const;

    /// A tool is not owned, and must be removed before it is destroyed. One of higher priority is asked first
    /// and painted last.
    void addTool(ViewportTool* tool, int priority);
    /// Cancels its drag.
    void removeTool(ViewportTool* tool);
    /// Has the tools painted again soon, and their cursor shown.
    void updateOverlay();
    /// What the tools have painted, in device pixels. Null if that is nothing.
    QImage overlay();
    /// Empty without OpenGL.
    [[nodiscard]] std::optional<Lens> lens() const;

    /// To the left of the 3D view.
    void addSideBar(QWidget* bar);
    /// Between the toolbar and the 3D view.
    void addTopBar(QWidget* bar);

    /// The current scene at full quality and without the overlay, in device pixels. Null without OpenGL.
    QImage capture();

Q_SIGNALS:
    void filesDropped(QStringList localPaths);
    /// A new picture, rough or finished, is on screen.
    void framePresented();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool handleDrag(QEvent* event);
    bool handleKeyDuringTool(QEvent* event);

    ViewToolBar* m_toolBar;
    /// Each ends with what it holds besides the bars.
    QBoxLayout* m_row;
    QBoxLayout* m_column;
    /// Both are null without OpenGL.
    SceneWindow* m_window = nullptr;
    QAction* m_schemes = nullptr;
};

} // namespace meristem
