#pragma once

#include "ui/viewport/viewport_tool.h"

#include <vector>

class QSinglePointEvent;

namespace meristem {

/// Offers the pointer to the viewport's tools in turn, and tells a click from a drag.
class ToolStack {
public:
    void add(ViewportTool* tool, int priority);
    void remove(ViewportTool* tool);

    /// Each takes a mouse's event or a pen's.
    void press(const Lens& lens, const QSinglePointEvent& event);
    /// Returns false if the camera may have the movement.
    bool move(const Lens& lens, const QSinglePointEvent& event);
    void release(const Lens& lens, const QSinglePointEvent& event);
    void leave();

    /// Asks again what is under a pointer that has stayed still while the view changed.
    void hoverAgain(const Lens& lens);
    /// Ends a drag where it last was, since its release will not come.
    void finishDrag(const Lens& lens);
    void cancelDrag();
    [[nodiscard]] bool isDragging() const { return m_dragging != nullptr; }

    void paint(QPainter& painter, const Lens& lens) const;
    [[nodiscard]] std::vector<glm::vec3> extent(const Lens& lens) const;
    [[nodiscard]] Qt::CursorShape cursor() const;

private:
    struct Entry {
        ViewportTool* tool;
        int priority;
    };
    struct Press {
        Pointer pointer;
        quint64 time = 0;
        bool isSecond = false;
    };
    using Handler = bool (ViewportTool::*)(const Lens&, const Pointer&);

    /// The first tool that takes it, or null.
    ViewportTool* offer(Handler handler, const Lens& lens, const Pointer& pointer);
    void hover(const Lens& lens, const Pointer& pointer);

    /// Highest priority first.
    std::vector<Entry> m_tools;
    ViewportTool* m_dragging = nullptr;
    Pointer m_pointer;
    bool m_hovering = false;
    /// After a cancelled drag, nothing moves until every button is up.
    bool m_cancelled = false;
    /// A press of the left button that may yet be a click.
    std::optional<Press> m_press;
    std::optional<Press> m_lastClick;
};

} // namespace meristem
