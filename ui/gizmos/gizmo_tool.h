#pragma once

#include "ui/gizmos/node_gizmos.h"
#include "ui/gizmos/obstacle_outlines.h"
#include "ui/model/editor_model.h"
#include "ui/viewport/viewport.h"

namespace meristem {

/// Shows the selected node's gizmo in the viewport, and turns drags of its handles into edits.
class GizmoTool : public QObject, public ViewportTool {
    Q_OBJECT

public:
    GizmoTool(EditorModel& model, Viewport& viewport);
    ~GizmoTool() override;

    /// Empty if the selection has none.
    [[nodiscard]] Gizmo gizmo(const Lens& lens) const;

    bool hover(const Lens& lens, const Pointer& pointer) override;
    void leave() override;
    bool press(const Lens& lens, const Pointer& pointer) override;
    void drag(const Lens& lens, const Pointer& pointer) override;
    void release(const Lens& lens, const Pointer& pointer) override;
    void cancel() override;
    bool click(const Lens& lens, const Pointer& pointer) override;
    bool doubleClick(const Lens& lens, const Pointer& pointer) override;
    void paint(QPainter& painter, const Lens& lens) override;
    [[nodiscard]] std::vector<glm::vec3> extent(const Lens& lens) const override;
    [[nodiscard]] std::optional<Qt::CursorShape> cursor() const override;

private:
    /// All of it is as it was at the press, so that the plant's answer cannot move what is being dragged.
    struct Drag {
        Handle handle;
        QString action;
        Document start;
        QPointF from;
        bool hasMoved = false;
        float degrees = 0;
    };

    [[nodiscard]] const Node* node() const;
    [[nodiscard]] const Lattice* cage() const;
    void followModel();
    void light(const Handle* handle);
    /// Those points of the cage that are seen within a rectangle.
    [[nodiscard]] std::set<int> pointsWithin(const Lens& lens, const QRectF& area) const;
    void pressPoint(const Lens& lens, const Handle& point, bool adds);
    void endDrag();

    EditorModel& m_model;
    Viewport& m_viewport;
    ObstacleOutlines m_outlines{m_model, m_viewport};
    NodeId m_node = NodeId::None;
    /// Where the selected shaper works, in the world, and the one of those that has the handles.
    std::vector<ShapedSpace> m_spaces;
    std::optional<std::size_t> m_chosenSpace;
    /// Of a lattice of this size.
    std::set<int> m_points;
    glm::ivec3 m_cageSize{0};

    std::optional<Handle> m_lit;
    std::optional<Drag> m_drag;
    /// The corners of a box that is being drawn round points.
    std::optional<QLineF> m_box;
};

} // namespace meristem
