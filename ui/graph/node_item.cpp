#include "ui/graph/node_item.h"

#include "ui/graph/graph_style.h"
#include "ui/style/icons.h"

#include <QLocale>
#include <QPainter>

namespace meristem {
namespace {

constexpr double corner = 6;
constexpr double chipWidth = 26;

QRectF around(QPointF centre, double radius) {
    return {centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)};
}

void paintIcon(QPainter& painter, const QIcon& picture, QPointF centre, double radius) {
    picture.paint(&painter, around(centre, radius).toRect());
}

} // namespace

NodeItem::NodeItem(NodeId id, const NodeType& type) : m_id(id), m_type(type), m_icon(iconOf(type)) {}

QRectF NodeItem::rectOf(NodePart part) {
    switch (part) {
    case NodePart::Input:
        return around(input - QPointF(0, 2), 8);
    case NodePart::Output:
        return around(output + QPointF(0, 2), 10).adjusted(-6, 0, 6, 0);
    case NodePart::Hide:
        return around({body.right() - 12, -9}, 9);
    case NodePart::Solo:
        return around({body.right() - 12, 9}, 9);
    case NodePart::Lock:
        return around(body.topLeft() + QPointF(chipWidth + 2, -2), 8);
    case NodePart::Problem:
        return around(body.topRight() + QPointF(-30, -2), 8);
    default:
        return body;
    }
}

bool NodeItem::has(NodePart part) const {
    switch (part) {
    case NodePart::Input:
    case NodePart::Hide:
    case NodePart::Solo:
        return m_type.info().role != Role::Root;
    case NodePart::Lock:
        return m_look.locked;
    case NodePart::Problem:
        return !m_look.problems.isEmpty();
    default:
        return true;
    }
}

NodePart NodeItem::partAt(QPointF point) const {
    using enum NodePart;
    if (boundingRect().contains(point))
        for (const NodePart part : {Problem, Lock, Hide, Solo, Output, Input, Body})
            if (has(part) && rectOf(part).contains(point))
                return part;
    return None;
}

QString NodeItem::caption() const {
    const Role role = m_type.info().role;
    if (m_look.outside)
        return "outside";
    if (!m_look.reached)
        return "not linked";
    if (dimmed())
        return role == Role::Shaper && m_look.hidden ? "off" : "hidden";
    if (m_look.carded)
        return "on cards";
    if ((role == Role::Multiplier || role == Role::Shaper) && m_look.triangles == 0)
        return QString(m_look.parts == 1 ? "%1 socket" : "%1 sockets").arg(shortCount(m_look.parts));
    if (m_look.triangles == 0)
        return QString::fromStdString(m_type.info().key);
    return QString("%1 · %2 tris").arg(shortCount(m_look.parts), shortCount(m_look.triangles));
}

QString NodeItem::describe(NodePart part) const {
    switch (part) {
    case NodePart::Input:
        return "Drag to move a link to another node";
    case NodePart::Output:
        return "Drag to what should grow on this, or onto the node itself for a recursion";
    case NodePart::Hide:
        if (m_type.info().role == Role::Shaper)
            return m_look.hidden ? "Switch it on again" : "Switch it off";
        if (m_type.info().role == Role::Multiplier)
            return m_look.hidden ? "Show what grows on it again" : "Hide all that grows on it";
        return m_look.hidden ? "Show its geometry again" : "Hide its geometry. What grows on it stays";
    case NodePart::Solo:
        return m_look.solo ? "End its solo" : "Solo: show only the nodes that are solo";
    case NodePart::Lock:
        return "Its seed is locked: a new seed for the plant leaves its random choices alone";
    case NodePart::Problem:
        return m_look.problems;
    default:
        break;
    }
    QStringList lines{QString("%1 (%2)").arg(m_look.name, titleOf(m_type))};
    if (m_type.info().role == Role::Group)
        lines << "Double-click to open it.";
    if (m_look.outside)
        lines << "It lies outside the open group.";
    else if (!m_look.reached)
        lines << "It does not grow: no chain of links leads to it from the root.";
    else if (dimmed())
        lines << (m_look.hidden
                      ? "It is hidden."
                      : "It is hidden while other nodes are solo, or with the head that it grows on.");
    else if (m_look.triangles > 0) {
        const Role role = m_type.info().role;
        const char* parts = role == Role::Root || role == Role::Group ? "Stems and organs"
                            : role == Role::Stem                      ? "Stems"
                                                                      : "Organs";
        lines << QString("%1: %L2").arg(parts).arg(m_look.parts)
              << QString("Triangles: %L1").arg(m_look.triangles);
    }
    if (has(NodePart::Problem))
        lines << m_look.problems;
    return lines.join('\n');
}

void NodeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) {
    paintBody(*painter);
    if (showsDetail(*painter)) {
        paintContents(*painter);
        paintControls(*painter);
    }
}

void NodeItem::paintBody(QPainter& painter) const {
    const QColor fill = dimmed() ? mixed(theme::canvas, theme::raised, 0.35F) : theme::raised;
    const QColor chip = mixed(fill, colourOf(m_type.info().role), dimmed() ? 0.07F : 0.22F);
    QPen border(m_look.hovered == NodePart::None ? theme::outline : theme::dimText, 1,
                m_look.reached ? Qt::SolidLine : Qt::DashLine);
    if (m_look.target != DropTarget::No)
        border = QPen(m_look.target == DropTarget::Accepts ? theme::accent : theme::error, 2.5);
    else if (m_look.selected)
        border = QPen(theme::selection, 1.8);
    else if (has(NodePart::Problem))
        border = QPen(theme::error, 1.4);

    if (!showsDetail(painter)) {
        painter.fillRect(body, border.widthF() > 1 ? border.color() : chip.lighter(140));
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 60));
    painter.drawRoundedRect(body.adjusted(-1, 1, 1, 3), corner + 1, corner + 1);
    painter.setBrush(fill);
    // A group is a stack of cards.
    for (int card = m_type.info().role == Role::Group ? 2 : 0; card > 0; --card) {
        painter.setPen(QPen(mixed(theme::outline, colourOf(Role::Group), 0.3F), 1));
        painter.drawRoundedRect(body.adjusted(4 * card, 0, -4 * card, 3.5 * card), corner, corner);
        painter.setPen(Qt::NoPen);
    }
    painter.drawRoundedRect(body, corner, corner);
    painter.setBrush(chip);
    painter.drawRoundedRect(QRectF(body.topLeft(), QSizeF(chipWidth, nodeHeight)), corner, corner);
    painter.drawRect(QRectF(body.left() + corner, body.top(), chipWidth - corner, nodeHeight));
    painter.setPen(border);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(body, corner, corner);
}

void NodeItem::paintContents(QPainter& painter) const {
    painter.save();
    painter.setOpacity(painter.opacity() * (dimmed() ? 0.5 : 1));
    paintIcon(painter, m_icon, {body.left() + chipWidth / 2, 0}, 8);
    const auto write = [&](const QString& text, const QFont& font, QColor colour, double baseline) {
        const double left = body.left() + chipWidth + 6;
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(QPointF(left, baseline),
                         QFontMetricsF(font).elidedText(text, Qt::ElideRight, body.right() - 20 - left));
    };
    write(m_look.name, canvasFont(13, QFont::DemiBold), theme::text, -3);
    write(caption(), canvasFont(10), theme::dimText.lighter(115), 13);
    painter.restore();
}

void NodeItem::paintControls(QPainter& painter) const {
    static const QIcon shown = icon("eye-fill", theme::dimText);
    static const QIcon hidden = icon("eye-slash", theme::selection);
    static const QIcon notSolo = icon("star", theme::dimText);
    static const QIcon solo = icon("star-fill", theme::selection);
    static const QIcon lock = icon("lock-fill");
    static const QIcon problem = icon("exclamation-triangle-fill", theme::canvas);

    const auto mark = [&](NodePart part, const QIcon& picture, QColor disc, double radius) {
        if (!has(part))
            return;
        painter.setPen(Qt::NoPen);
        painter.setBrush(m_look.hovered == part && disc.alpha() == 0 ? theme::outline : disc);
        painter.drawEllipse(rectOf(part));
        paintIcon(painter, picture, rectOf(part).center(), radius);
    };
    mark(NodePart::Hide, m_look.hidden ? hidden : shown, Qt::transparent, 6);
    mark(NodePart::Solo, m_look.solo ? solo : notSolo, Qt::transparent, 5);
    mark(NodePart::Lock, lock, theme::outline, 5);
    mark(NodePart::Problem, problem, theme::error, 5);

    for (const auto& [part, centre] : {std::pair(NodePart::Input, input), {NodePart::Output, output}})
        if (has(part)) {
            const bool hovered = m_look.hovered == part;
            const double radius = (part == NodePart::Output ? 4.5 : 3.5) + (hovered ? 1.5 : 0);
            painter.setPen(QPen(theme::canvas, 1.5));
            painter.setBrush(hovered ? theme::accent : dimmed() ? theme::outline : theme::dimText);
            painter.drawEllipse(centre, radius, radius);
        }
}

} // namespace meristem
