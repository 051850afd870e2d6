#include "ui/gizmos/gizmo_tool.h"

#include "core/components/obstacle.h"
#include "core/evaluate/shaper.h"
#include "ui/gizmos/gizmo_painter.h"
#include "ui/viewport/rulers.h"
#include "ui/viewport/view.h"

#include <QPainter>

#include <algorithm>

namespace meristem {
namespace {

QRectF areaOf(const QLineF& diagonal) {
    return QRectF(diagonal.p1(), diagonal.p2()).normalized();
}

} // namespace

GizmoTool::GizmoTool(EditorModel& model, Viewport& viewport)
    : QObject(&viewport), m_model(model), m_viewport(viewport) {
    viewport.addTool(this, 10);
    for (const auto signal :
         {&EditorModel::selectionChanged, &EditorModel::plantChanged, &EditorModel::documentChanged})
        connect(&model, signal, this, &GizmoTool::followModel);
}

GizmoTool::~GizmoTool() {
    m_viewport.removeTool(this);
}

const Node* GizmoTool::node() const {
    return m_model.document().find(m_node);
}

const Lattice* GizmoTool::cage() const {
    const Shaper* shaper = node() ? shaperOf(*node()) : nullptr;
    const auto key = shaper ? shaper->controls(*node()).cage : std::nullopt;
    return key ? &(*node())[*key] : nullptr;
}

void GizmoTool::followModel() {
    const NodeId selected = m_model.selection().empty() ? NodeId::None : m_model.selection().back();
    if (std::exchange(m_node, selected) != selected) {
        m_spaces.clear();
        m_chosenSpace.reset();
        m_lit.reset();
        m_points.clear();
        endDrag();
    }
    if (cage() && std::exchange(m_cageSize, cage()->size) != cage()->size)
        m_points.clear();
    if (const auto& plant = m_model.plant(); plant && !m_drag) {
        std::vector<ShapedSpace> spaces;
        const auto scale = static_cast<float>(plant->grown->scale);
        for (ShapedSpace space : plant->grown->spaces) {
            space.placement.position *= scale;
            space.placement.scale *= scale;
            if (space.shaper == m_node)
                spaces.push_back(space);
        }
        // A shaper of no strength measures nothing, and its gizmo stays where it was.
        const Shaper* shaper = node() ? shaperOf(*node()) : nullptr;
        if (!spaces.empty() || !shaper || (*node())[shaper->keys().strength].value != 0)
            m_spaces = std::move(spaces);
    }
    m_viewport.updateOverlay();
}

Gizmo GizmoTool::gizmo(const Lens& lens) const {
    if (!node())
        return {};
    if (const auto& photograph = m_viewport.view()->photograph;
        photograph && m_node == m_model.document().root().id)
        return photoGizmo(lens, *node(), *photograph);
    if (isObstacle(*node()))
        return obstacleGizmo(lens, m_model.document(), *node());
    if (m_spaces.empty() || !shaperOf(*node()))
        return {};

    const auto largest = std::ranges::max_element(
        m_spaces, {}, [](const ShapedSpace& space) { return space.placement.scale; });
    const std::size_t chosen =
        m_chosenSpace && *m_chosenSpace < m_spaces.size() ? *m_chosenSpace : largest - m_spaces.begin();
    Gizmo gizmo = shaperGizmo(lens, *node(), m_spaces[chosen], m_points);
    for (std::size_t index = 0; index < m_spaces.size() && !gizmo.handles.empty(); ++index) {
        // Part of the way out, since sockets crowd together on their parent.
        const Placement& space = m_spaces[index].placement;
        if (index != chosen)
            gizmo.handles.insert(gizmo.handles.begin(),
                                 {.kind = Handle::Kind::Socket,
                                  .name = tr("Work here"),
                                  .index = static_cast<int>(index),
                                  .at = space.position + space.rotation * glm::vec3(0, space.scale / 4, 0)});
    }
    return gizmo;
}

void GizmoTool::light(const Handle* handle) {
    if (handle ? m_lit && m_lit->is(*handle) : !m_lit)
        return;
    m_lit = handle ? std::optional(*handle) : std::nullopt;
    m_viewport.updateOverlay();
}

bool GizmoTool::hover(const Lens& lens, const Pointer& pointer) {
    light(gizmo(lens).handleAt(lens, pointer.position));
    return m_lit.has_value();
}

void GizmoTool::leave() {
    light(nullptr);
}

std::set<int> GizmoTool::pointsWithin(const Lens& lens, const QRectF& area) const {
    std::set<int> points;
    for (const Handle& handle : gizmo(lens).handles)
        if (const auto seen = lens.project(handle.at);
            handle.kind == Handle::Kind::Point && seen && area.contains(*seen))
            points.insert(handle.index);
    return points;
}

void GizmoTool::pressPoint(const Lens& lens, const Handle& point, bool adds) {
    // In a front, side or top view, a point stands for those that it hides.
    const QPointF seen = lens.project(point.at).value_or(QPointF());
    std::set<int> points = m_viewport.view()->isSquareOn()
                               ? pointsWithin(lens, {seen - QPointF(1, 1), seen + QPointF(1, 1)})
                               : std::set{point.index};
    if (point.selected && adds)
        std::erase_if(m_points, [&](int index) { return points.contains(index); });
    else if (adds)
        m_points.merge(points);
    else if (!point.selected)
        m_points = points;
}

bool GizmoTool::press(const Lens& lens, const Pointer& pointer) {
    hover(lens, pointer);
    m_viewport.updateOverlay();
    if (!m_lit) {
        if (cage() && !m_spaces.empty() && pointer.modifiers.testFlag(Qt::ControlModifier))
            m_box = QLineF(pointer.position, pointer.position);
        return m_box.has_value();
    }
    if (m_lit->kind == Handle::Kind::Socket) {
        m_chosenSpace = m_lit->index;
        return true;
    }
    const Gizmo before = gizmo(lens);
    if (m_lit->kind == Handle::Kind::Point)
        pressPoint(lens, *before.find(*m_lit), pointer.modifiers.testFlag(Qt::ShiftModifier));
    m_drag = {*gizmo(lens).find(*m_lit), before.action, m_model.document(), pointer.position};
    return true;
}

void GizmoTool::drag(const Lens& lens, const Pointer& pointer) {
    if (m_box) {
        m_box->setP2(pointer.position);
        m_viewport.updateOverlay();
    }
    if (!m_drag || (!m_drag->hasMoved && QLineF(m_drag->from, pointer.position).length() < 3))
        return;
    if (!std::exchange(m_drag->hasMoved, true))
        m_model.beginGesture();
    std::optional<Pull> pull = pullOf(m_drag->handle, lens, m_drag->from, pointer.position);
    if (!pull)
        return;
    if (constexpr float step = glm::radians(15.F); pointer.modifiers.testFlag(Qt::ControlModifier))
        pull->angle = std::round(pull->angle / step) * step;
    m_drag->degrees = glm::degrees(pull->angle);
    m_model.apply(m_drag->action, m_drag->handle.edit(m_drag->start, *pull));
}

void GizmoTool::release(const Lens& lens, const Pointer& pointer) {
    const bool adds = pointer.modifiers.testFlag(Qt::ShiftModifier);
    if (m_box) {
        if (!adds)
            m_points.clear();
        m_points.merge(pointsWithin(lens, areaOf(*m_box)));
    } else if (m_drag && m_drag->handle.kind == Handle::Kind::Point && !m_drag->hasMoved && !adds) {
        // A click on one of several leaves that one alone selected.
        m_drag->handle.selected = false;
        pressPoint(lens, m_drag->handle, false);
    }
    endDrag();
    followModel();
}

void GizmoTool::cancel() {
    if (m_drag && m_drag->hasMoved)
        m_model.apply(m_drag->action, m_drag->start);
    endDrag();
    followModel();
}

void GizmoTool::endDrag() {
    m_box.reset();
    if (const auto ended = std::exchange(m_drag, std::nullopt); ended && ended->hasMoved)
        m_model.endGesture();
}

bool GizmoTool::click(const Lens&, const Pointer&) {
    m_viewport.updateOverlay();
    return !std::exchange(m_points, {}).empty();
}

bool GizmoTool::doubleClick(const Lens& lens, const Pointer& pointer) {
    if (!hover(lens, pointer))
        return false;
    if (m_lit->kind == Handle::Kind::Point)
        for (std::size_t index = 0; index < cage()->offsets.size(); ++index)
            if (cage()->cellOf(index).y == cage()->cellOf(m_lit->index).y)
                m_points.insert(static_cast<int>(index));
    m_viewport.updateOverlay();
    return true;
}

void GizmoTool::paint(QPainter& painter, const Lens& lens) {
    const Gizmo shown = gizmo(lens);
    paintGuides(painter, lens, shown.guides);
    const Handle* lit = m_lit ? shown.find(*m_lit) : nullptr;
    for (const Handle& handle : shown.handles) {
        const bool recedes = m_drag && m_drag->hasMoved && &handle != lit && !handle.selected;
        painter.setOpacity(recedes ? 0.45 : 1);
        paintHandle(painter, lens, handle, &handle == lit);
    }
    painter.setOpacity(1);
    if (const auto at = lit && !lit->name.isEmpty() ? lens.project(lit->at) : std::nullopt) {
        const bool turning = m_drag && lit->kind == Handle::Kind::Ring;
        const QString text =
            lit->name + "  " + (turning ? QString("%1°").arg(std::lround(m_drag->degrees)) : lit->value);
        const QPointF anchor(std::clamp(at->x(), 80.0, std::max(lens.size().width() - 80, 80.0)),
                             std::max(at->y() - 18, 26.0));
        paintLabel(painter, anchor, text.trimmed(), Qt::AlignBottom);
    }
    if (m_box) {
        painter.setPen(QPen(gizmoColour, 1, Qt::DashLine));
        painter.setBrush(QColor(255, 255, 255, 30));
        painter.drawRect(areaOf(*m_box));
    }
}

std::vector<glm::vec3> GizmoTool::extent(const Lens& lens) const {
    std::vector<glm::vec3> points;
    // Only what keeps its place as the camera moves.
    for (const Handle& handle : gizmo(lens).handles)
        if (handle.path.empty() && handle.kind != Handle::Kind::Socket)
            points.push_back(handle.at);
    return points;
}

std::optional<Qt::CursorShape> GizmoTool::cursor() const {
    if (!m_lit)
        return std::nullopt;
    return m_drag ? Qt::ClosedHandCursor : Qt::OpenHandCursor;
}

} // namespace meristem
