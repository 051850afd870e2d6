#pragma once

#include "ui/tools/part_selection.h"
#include "ui/tools/tool_drag.h"

namespace meristem {

class Viewport;

/// Takes the pointer in the viewport for the current tool.
class HandTools : public QObject, public ViewportTool {
    Q_OBJECT

public:
    HandTools(EditorModel& model, Viewport& viewport, QObject* parent);
    ~HandTools() override;

    [[nodiscard]] Tool tool() const { return m_tool; }
    void setTool(Tool tool);
    [[nodiscard]] const ToolOptions& options() const { return m_options; }
    void setOptions(const ToolOptions& options);
    [[nodiscard]] PartSelection& selection() { return m_selection; }

    void pruneSelection();
    /// Clears the selection or, if there is none, goes back to Select.
    void backOut();

    bool hover(const Lens& lens, const Pointer& pointer) override;
    void leave() override;
    bool press(const Lens& lens, const Pointer& pointer) override;
    void drag(const Lens& lens, const Pointer& pointer) override;
    void release(const Lens& lens, const Pointer& pointer) override;
    void cancel() override;
    bool click(const Lens& lens, const Pointer& pointer) override;
    bool doubleClick(const Lens& lens, const Pointer& pointer) override;
    void paint(QPainter& painter, const Lens& lens) override;
    [[nodiscard]] std::vector<glm::vec3> extent(const Lens&) const override {
        return m_selection.pointsToFrame();
    }
    [[nodiscard]] std::optional<Qt::CursorShape> cursor() const override;

Q_SIGNALS:
    void toolChanged();
    void optionsChanged();
    /// The first change of a drag is about to be made.
    void editing();

private:
    struct Hover {
        Pointer pointer;
        std::optional<Grab> grab;
        /// What the highlight was made for.
        std::vector<Part> chosen;
        Highlight highlight;
    };

    /// An organ of a selected cluster gives that cluster.
    [[nodiscard]] std::optional<Grab> grabAt(const Lens& lens, QPointF position);
    [[nodiscard]] std::optional<Grab> pick(const Lens& lens, QPointF position);
    /// The whole selection if the part is in it.
    [[nodiscard]] std::vector<Part> chosenWith(const std::optional<Grab>& grab);
    [[nodiscard]] bool hasWorkAt(const Lens& lens, QPointF position, const std::optional<Grab>& grab) const;
    [[nodiscard]] bool lags(const PlantParts& parts) const;
    void hoverAgain();
    void followPlant();
    void applyDrag();
    void endDrag();
    void selectBox(const ToolDrag& box);
    void prune(std::span<const Part> chosen);
    void paintHover(QPainter& painter, const Lens& lens);
    void paintDrag(QPainter& painter, const Lens& lens);

    EditorModel& m_model;
    Viewport& m_viewport;
    PartSelection m_selection;
    Tool m_tool = Tool::Select;
    ToolOptions m_options;
    std::optional<Hover> m_hover;
    /// One of the Select tool is a box.
    std::optional<ToolDrag> m_drag;
    bool m_editing = false;
    bool m_applying = false;
    QString m_amount;
    /// The next double click within it goes further out.
    PartName m_widened = PartName::None;
};

} // namespace meristem
