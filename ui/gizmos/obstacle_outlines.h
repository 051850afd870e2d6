#pragma once

#include "ui/gizmos/handles.h"
#include "ui/model/editor_model.h"
#include "ui/model/latest_job.h"
#include "ui/viewport/viewport.h"

#include <map>

namespace meristem {

/// Draws the obstacles that the plant's geometry does not show, and lets a click select one.
class ObstacleOutlines : public QObject, public ViewportTool {
public:
    ObstacleOutlines(EditorModel& model, Viewport& viewport);
    ~ObstacleOutlines() override;

    bool hover(const Lens& lens, const Pointer& pointer) override;
    void leave() override;
    bool click(const Lens& lens, const Pointer& pointer) override;
    void paint(QPainter& painter, const Lens& lens) override;
    [[nodiscard]] std::vector<glm::vec3> extent(const Lens& lens) const override;

private:
    /// In the obstacle's own space.
    struct Outline {
        /// Its node's values, apart from where it stands.
        std::vector<Value> shape;
        std::vector<std::shared_ptr<const Mesh>> meshes;
        std::vector<std::array<glm::vec3, 2>> lines;
    };
    using Outlines = std::map<NodeId, std::shared_ptr<const Outline>>;

    void followDocument();
    [[nodiscard]] bool isSelected(NodeId node) const;
    /// Those that are drawn.
    [[nodiscard]] std::vector<std::pair<const Node*, const Outline*>> shown() const;
    [[nodiscard]] std::vector<Guide> guidesOf(const Node& node, const Outline& outline) const;
    [[nodiscard]] NodeId outlineAt(const Lens& lens, QPointF position) const;
    [[nodiscard]] NodeId bodyAt(const Lens& lens, QPointF position) const;

    EditorModel& m_model;
    Viewport& m_viewport;
    Outlines m_outlines;
    NodeId m_lit = NodeId::None;
    LatestJob m_tracer{LatestJob::forDrags};
};

} // namespace meristem
