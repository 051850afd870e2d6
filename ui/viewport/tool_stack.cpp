#include "ui/viewport/tool_stack.h"

#include <QGuiApplication>
#include <QLineF>
#include <QPainter>
#include <QStyleHints>
#include <QTabletEvent>

#include <algorithm>
#include <utility>

namespace meristem {
namespace {

Pointer pointerOf(const QSinglePointEvent& event) {
    const auto* pen = dynamic_cast<const QTabletEvent*>(&event);
    return {event.position(), event.modifiers(),
            pen ? std::optional(static_cast<float>(pen->pressure())) : std::nullopt};
}

bool isJitter(const Pointer& from, const Pointer& to) {
    return QLineF(from.position, to.position).length() <= (from.pressure ? 7 : 4);
}

} // namespace

void ToolStack::add(ViewportTool* tool, int priority) {
    remove(tool);
    m_tools.insert(std::ranges::upper_bound(m_tools, priority, std::greater(), &Entry::priority),
                   {tool, priority});
}

void ToolStack::remove(ViewportTool* tool) {
    if (m_dragging == tool)
        cancelDrag();
    std::erase_if(m_tools, [&](const Entry& entry) { return entry.tool == tool; });
}

void ToolStack::press(const Lens& lens, const QSinglePointEvent& event) {
    m_press.reset();
    m_hovering = false;
    if (event.buttons() != event.button())
        return cancelDrag();
    finishDrag(lens);
    m_cancelled = false;
    m_pointer = pointerOf(event);
    if (event.button() != Qt::LeftButton || event.modifiers().testFlag(Qt::AltModifier))
        return leave();

    // Qt reports no double click for a pen.
    const auto interval = static_cast<quint64>(QGuiApplication::styleHints()->mouseDoubleClickInterval());
    const std::optional<Press> last = std::exchange(m_lastClick, std::nullopt);
    m_press = {m_pointer, event.timestamp(),
               last && event.timestamp() != 0 && event.timestamp() - last->time < interval &&
                   isJitter(last->pointer, m_pointer)};
    m_dragging = offer(&ViewportTool::press, lens, m_pointer);
}

bool ToolStack::move(const Lens& lens, const QSinglePointEvent& event) {
    if (!event.buttons().testFlag(Qt::LeftButton))
        finishDrag(lens);
    m_pointer = pointerOf(event);
    if (event.buttons() == Qt::NoButton) {
        m_cancelled = false;
        hover(lens, m_pointer);
        return false;
    }
    if (m_press && !isJitter(m_press->pointer, m_pointer)) {
        m_press.reset();
        if (!m_dragging)
            leave();
    }
    if (m_dragging)
        m_dragging->drag(lens, m_pointer);
    return m_dragging || m_press || m_cancelled;
}

void ToolStack::release(const Lens& lens, const QSinglePointEvent& event) {
    m_pointer = pointerOf(event);
    if (event.button() == Qt::LeftButton) {
        const std::optional<Press> press = std::exchange(m_press, std::nullopt);
        const bool isClick = press && isJitter(press->pointer, m_pointer);
        if (m_dragging)
            finishDrag(lens);
        else if (isClick)
            offer(&ViewportTool::click, lens, press->pointer);
        if (isClick && press->isSecond)
            offer(&ViewportTool::doubleClick, lens, press->pointer);
        else if (isClick)
            m_lastClick = press;
    }
    if (event.buttons() == Qt::NoButton && QRectF({}, lens.size()).contains(m_pointer.position))
        hover(lens, m_pointer);
}

void ToolStack::leave() {
    m_hovering = false;
    for (const Entry& entry : std::vector(m_tools))
        if (entry.tool != m_dragging)
            entry.tool->leave();
}

void ToolStack::hoverAgain(const Lens& lens) {
    if (m_hovering)
        hover(lens, m_pointer);
}

void ToolStack::finishDrag(const Lens& lens) {
    m_press.reset();
    if (ViewportTool* tool = std::exchange(m_dragging, nullptr))
        tool->release(lens, m_pointer);
}

void ToolStack::cancelDrag() {
    if (ViewportTool* tool = std::exchange(m_dragging, nullptr)) {
        m_press.reset();
        m_cancelled = true;
        tool->cancel();
    }
}

void ToolStack::paint(QPainter& painter, const Lens& lens) const {
    for (auto entry = m_tools.rbegin(); entry != m_tools.rend(); ++entry) {
        painter.save();
        entry->tool->paint(painter, lens);
        painter.restore();
    }
}

std::vector<glm::vec3> ToolStack::extent(const Lens& lens) const {
    std::vector<glm::vec3> points;
    for (const Entry& entry : m_tools)
        std::ranges::copy(entry.tool->extent(lens), std::back_inserter(points));
    return points;
}

Qt::CursorShape ToolStack::cursor() const {
    if (m_dragging)
        return m_dragging->cursor().value_or(Qt::ArrowCursor);
    for (const Entry& entry : m_tools)
        if (const auto shape = entry.tool->cursor())
            return *shape;
    return Qt::ArrowCursor;
}

ViewportTool* ToolStack::offer(Handler handler, const Lens& lens, const Pointer& pointer) {
    // A copy, since a tool may add or remove one.
    for (const Entry& entry : std::vector(m_tools))
        if ((entry.tool->*handler)(lens, pointer))
            return entry.tool;
    return nullptr;
}

void ToolStack::hover(const Lens& lens, const Pointer& pointer) {
    m_hovering = true;
    bool hidden = pointer.modifiers.testFlag(Qt::AltModifier);
    for (const Entry& entry : std::vector(m_tools)) {
        if (hidden)
            entry.tool->leave();
        else
            hidden = entry.tool->hover(lens, pointer);
    }
}

} // namespace meristem
