#include "ui/graph/graph_view.h"

#include "ui/graph/graph_style.h"
#include "ui/style/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QTextDocument>
#include <QToolTip>

namespace meristem {
namespace {

template <typename Id>
std::vector<Id> toggled(std::vector<Id> ids, Id id) {
    if (id != Id::None && std::erase(ids, id) == 0)
        ids.push_back(id);
    return ids;
}

bool isToggle(NodePart part) {
    return part == NodePart::Hide || part == NodePart::Solo;
}

bool isPort(NodePart part) {
    return part == NodePart::Input || part == NodePart::Output;
}

/// One step of the scrolling that a drag asks for: more, the further it is into the rim or beyond it.
QPoint edgeStep(const QRect& view, QPoint pixel) {
    static constexpr int rim = 18;
    const auto step = [](int at, int size) {
        const int beyond = at < rim ? at - rim : std::max(at - (size - rim), 0);
        return std::clamp(beyond / 2, -rim, rim);
    };
    return {step(pixel.x(), view.width()), step(pixel.y(), view.height())};
}

} // namespace

GraphView::GraphView(GraphScene& scene, GraphCommands& commands)
    : CanvasView(scene), m_scene(scene), m_commands(commands) {
    setAccessibleName("Structure graph");
    viewport()->setMouseTracking(true);
    // The right button also pans, so its menu waits for the release.
    setContextMenuPolicy(Qt::PreventContextMenu);
    m_edgeScroll.setSingleShot(true);
    m_edgeScroll.callOnTimeout(this, &GraphView::scrollAtEdge);
    connect(&scene, &GraphScene::structureChanged, this, [this] {
        // What the drag holds may be gone, and the hint may have come or gone.
        cancelDrag();
        viewport()->update();
    });
    connect(&scene.model(), &EditorModel::documentReplaced, this, &CanvasView::fit);
    connect(&scene, &GraphScene::openGroupChanged, this, &CanvasView::fit, Qt::QueuedConnection);
    connect(&commands, &GraphCommands::rearranged, this, &CanvasView::fit);
    connect(&commands, &GraphCommands::added, this, [this] {
        QRectF area;
        for (const NodeId node : m_scene.model().selection())
            area |= m_scene.item(node)->sceneBoundingRect();
        reveal(area);
        setFocus();
    });
}

void GraphView::carry(const Component& type, QPoint global) {
    const QPoint pixel = viewport()->mapFromGlobal(global);
    if (!viewport()->rect().contains(pixel))
        return cancelDrag();
    if (!m_drag)
        m_drag = dragComponent(m_scene, m_commands, type);
    dragTo(pixel);
}

void GraphView::dragTo(QPoint pixel) {
    m_dragPixel = pixel;
    m_drag->moveTo(mapToScene(pixel));
    // The wait lets a drag cross the rim, as one from the palette must, without scrolling.
    if (edgeStep(viewport()->rect(), pixel).isNull())
        m_edgeScroll.stop();
    else if (!m_edgeScroll.isActive())
        m_edgeScroll.start(200);
}

void GraphView::scrollAtEdge() {
    if (!m_drag)
        return;
    panBy(-edgeStep(viewport()->rect(), m_dragPixel));
    m_edgeScroll.start(16);
    dragTo(m_dragPixel);
}

void GraphView::finishDrag() {
    // Taken out first, since its own edit would cancel it.
    if (const auto drag = std::move(m_drag))
        drag->drop();
}

std::optional<QPoint> GraphView::pointerInScene() const {
    const QPoint pixel = viewport()->mapFromGlobal(QCursor::pos());
    return viewport()->rect().contains(pixel) ? std::optional(mapToScene(pixel).toPoint()) : std::nullopt;
}

void GraphView::cancelDrag() {
    m_press.reset();
    m_drag.reset();
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    if (event->buttons() != event->button())
        return cancelDrag();
    // This ends a renaming, which may change the graph.
    setFocus();
    cancelDrag();
    const QPointF point = mapToScene(event->pos());
    const Press press{.button = event->button(),
                      .pixel = event->pos(),
                      .point = point,
                      .hit = m_scene.hitAt(point),
                      .extends = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier),
                      .pans = event->button() != Qt::LeftButton || m_spaceHeld};
    m_press = press;
    if (!press.pans && !isToggle(press.hit.part) && !isPort(press.hit.part))
        selectOnPress(press.hit, press.extends);
}

void GraphView::selectOnPress(const Hit& hit, bool extends) {
    std::vector<NodeId> nodes = m_scene.model().selection();
    if (extends)
        return m_scene.select(toggled(nodes, hit.node), toggled(m_scene.selectedLinks(), hit.link));
    // The others stay selected for now, as this may be the start of moving them all.
    if (std::erase(nodes, hit.node) == 0)
        nodes.clear();
    m_scene.select(toggled(nodes, hit.node), toggled({}, hit.link));
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    // A popup or another window can take the release.
    if (m_press && !event->buttons().testFlag(m_press->button))
        cancelDrag();
    if (!m_press)
        return hover(m_scene.hitAt(mapToScene(event->pos())));
    if (!m_press->moved) {
        if ((event->pos() - m_press->pixel).manhattanLength() < QApplication::startDragDistance() / 2)
            return;
        m_press->moved = true;
        m_scene.setHover({});
        if (m_press->pans)
            viewport()->setCursor(Qt::ClosedHandCursor);
        else
            m_drag = startDrag(*m_press);
    }
    if (m_press->pans)
        panBy(event->pos() - std::exchange(m_press->pixel, event->pos()));
    else if (m_drag)
        dragTo(event->pos());
}

const Link* GraphView::linkInto(NodeId node) const {
    const Link* found = nullptr;
    for (const Link& link : m_scene.view().links)
        if (link.to == node && !(found && m_scene.item(found->id)->look().selected))
            found = &link;
    return found;
}

std::unique_ptr<Drag> GraphView::startDrag(const Press& press) {
    const Hit& hit = press.hit;
    if (const Link* link = m_scene.model().document().find(hit.link)) {
        const QPainterPath& path = m_scene.item(hit.link)->route().path;
        const auto distance = [&](double along) {
            return QLineF(press.point, path.pointAtPercent(along)).length();
        };
        return dragLink(m_scene, m_commands, *link,
                        !hit.onPill && distance(0) < distance(1) ? LinkEnd::From : LinkEnd::To);
    }
    if (hit.node == NodeId::None)
        return dragRubberBand(m_scene, press.point);
    if (hit.part == NodePart::Output)
        return dragLink(m_scene, m_commands, {.from = hit.node}, LinkEnd::To, [this, hit](QPointF point) {
            if (viewport()->rect().contains(mapFromScene(point)))
                Q_EMIT searchRequested({hit.node, (point - NodeItem::input).toPoint()});
        });
    if (hit.part == NodePart::Input) {
        const Link* link = linkInto(hit.node);
        return link ? dragLink(m_scene, m_commands, *link, LinkEnd::To)
                    : dragLink(m_scene, m_commands, {.to = hit.node}, LinkEnd::From);
    }
    if (!m_scene.item(hit.node)->look().selected)
        selectOnPress(hit, press.extends);
    return dragSelectedNodes(m_scene, m_commands, hit.node, press.point);
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_press || m_press->button != event->button())
        return;
    const Press press = *std::exchange(m_press, std::nullopt);
    hover(m_scene.hitAt(mapToScene(event->pos())));
    if (press.moved)
        finishDrag();
    else if (press.button == Qt::RightButton)
        showMenu(press.hit, press.pixel);
    else if (!press.pans)
        click(press);
}

void GraphView::click(const Press& press) {
    const Hit& hit = press.hit;
    if (hit.part == NodePart::Hide)
        m_commands.setHidden({&hit.node, 1}, !m_scene.item(hit.node)->look().hidden);
    else if (hit.part == NodePart::Solo)
        m_commands.setSolo({&hit.node, 1}, !m_scene.item(hit.node)->look().solo);
    else if (hit.node != NodeId::None && !press.extends)
        m_scene.select({hit.node});
    else if (hit.onPill && !press.extends)
        showMenu(hit, mapFromScene(m_scene.item(hit.link)->pill().bottomLeft()) + QPoint(0, 2));
}

void GraphView::showMenu(const Hit& hit, QPoint pixel) {
    const QPoint global = viewport()->mapToGlobal(pixel);
    if (hit == Hit())
        return Q_EMIT canvasMenuRequested(global, mapToScene(pixel).toPoint());
    selectOnPress(hit, false);
    if (hit.link != LinkId::None)
        Q_EMIT linkMenuRequested(hit.link, global);
    else
        Q_EMIT nodeMenuRequested(global);
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF point = mapToScene(event->pos());
    const Hit hit = m_scene.hitAt(point);
    const bool plain = event->button() == Qt::LeftButton && !event->modifiers() && !m_spaceHeld;
    if (plain && hit == Hit())
        Q_EMIT searchRequested({.position = point.toPoint()});
    else if (plain && hit.part == NodePart::Body &&
             m_scene.item(hit.node)->nodeType().info().role == Role::Group)
        m_scene.open(hit.node);
    else if (plain && hit.part == NodePart::Body)
        Q_EMIT renameRequested(hit.node);
    else
        mousePressEvent(event);
}

void GraphView::hover(const Hit& hit) {
    m_scene.setHover(hit);
    viewport()->setCursor(m_spaceHeld                        ? Qt::OpenHandCursor
                          : isPort(hit.part)                 ? Qt::CrossCursor
                          : isToggle(hit.part) || hit.onPill ? Qt::PointingHandCursor
                                                             : Qt::ArrowCursor);
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space) {
        m_spaceHeld = true;
        hover({});
    } else if (event->key() == Qt::Key_Escape) {
        if (!m_press && !m_drag)
            m_scene.closeGroup();
        cancelDrag();
    } else {
        event->ignore();
    }
}

void GraphView::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Space || event->isAutoRepeat())
        return event->ignore();
    m_spaceHeld = false;
    hover({});
}

void GraphView::focusOutEvent(QFocusEvent* event) {
    m_spaceHeld = false;
    CanvasView::focusOutEvent(event);
}

bool GraphView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave)
        m_scene.setHover({});
    if (event->type() != QEvent::ToolTip)
        return CanvasView::viewportEvent(event);

    const auto* help = static_cast<QHelpEvent*>(event);
    const Hit hit = m_scene.hitAt(mapToScene(help->pos()));
    if (hit == Hit()) {
        QToolTip::hideText();
        return true;
    }
    const QString text = hit.node != NodeId::None ? m_scene.item(hit.node)->describe(hit.part)
                                                  : m_scene.item(hit.link)->describe();
    // A tooltip guesses whether its text is HTML, and a name may look like it.
    QToolTip::showText(help->globalPos(), Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal), viewport());
    return true;
}

void GraphView::drawForeground(QPainter* painter, const QRectF&) {
    const Document& document = m_scene.model().document();
    if (document.nodes.size() > 1)
        return;
    const QPointF root = m_scene.item(document.root().id)->pos();
    painter->setFont(canvasFont(13));
    painter->setPen(theme::dimText);
    painter->drawText(QRectF(root + QPointF(-130, nodeHeight), QSizeF(260, 2 * rowPitch)),
                      Qt::AlignHCenter | Qt::TextWordWrap,
                      "Click Branch above to grow a trunk,\nthen Leaf to put leaves on it.\n\n"
                      "Or press D and draw the trunk.\n\nTab searches all components.\nCtrl+V grows an "
                      "L-system from copied rules.");
}

} // namespace meristem
