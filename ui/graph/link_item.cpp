#include "ui/graph/link_item.h"

#include "ui/graph/graph_style.h"
#include "ui/style/theme.h"

#include <QGraphicsScene>
#include <QPainter>

namespace meristem {
namespace {

/// A zone is a word. An L-system's symbol is one letter, which may take two code units.
bool namesZone(const LinkLook& look) {
    return look.symbol.size() > 2;
}

constexpr double reach = 6;
constexpr double pillHeight = 16;

QFont pillFont() {
    return canvasFont(11, QFont::Medium);
}

} // namespace

class LinkItem::Pill : public QGraphicsItem {
public:
    explicit Pill(const LinkItem& link) : m_link(link) { refresh(); }

    void refresh() {
        prepareGeometryChange();
        const double width = QFontMetricsF(pillFont()).horizontalAdvance(m_link.label()) + 14;
        m_rect = {-width / 2, -pillHeight / 2, width, pillHeight};
        setVisible(m_link.look().labelled);
        setZValue(m_link.look().selected ? -1 : -2);
    }

    [[nodiscard]] QRectF boundingRect() const override { return m_rect.adjusted(-1, -1, 1, 1); }

    void paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) override {
        if (!showsDetail(*painter))
            return;
        const QColor colour = m_link.colour();
        painter->setPen(QPen(mixed(theme::canvas, colour, 0.7F), 1));
        painter->setBrush(mixed(theme::canvas, colour, m_link.look().hovered ? 0.3F : 0.14F));
        painter->drawRoundedRect(m_rect, pillHeight / 2, pillHeight / 2);
        painter->setPen(colour.lighter(115));
        painter->setFont(pillFont());
        painter->drawText(m_rect, Qt::AlignCenter, m_link.label());
    }

private:
    const LinkItem& m_link;
    QRectF m_rect;
};

LinkItem::LinkItem(QGraphicsScene& scene) : m_pill(std::make_unique<Pill>(*this)) {
    setZValue(-4);
    scene.addItem(this);
    scene.addItem(m_pill.get());
}

LinkItem::~LinkItem() = default;

void LinkItem::setLook(const LinkLook& look) {
    if (std::exchange(m_look, look) == look)
        return;
    setZValue(look.selected || look.hovered ? -3 : -4);
    m_pill->refresh();
    update();
}

void LinkItem::setRoute(const LinkRoute& route) {
    if (m_route == route)
        return;
    prepareGeometryChange();
    m_route = route;
    m_bounds = route.path.controlPointRect().adjusted(-reach, -reach, reach, reach);
    m_pill->setPos(route.pill);
}

QString LinkItem::label() const {
    return (namesZone(m_look) ? m_look.symbol : (nameOf(m_look.kind) + " " + m_look.symbol).trimmed()) +
           (m_look.depth ? QString(" ×%1").arg(*m_look.depth) : QString());
}

QRectF LinkItem::pill() const {
    return m_pill->sceneBoundingRect();
}

QString LinkItem::describe() const {
    QStringList lines{nameOf(m_look.kind) + ": " + helpOf(m_look.kind)};
    if (!m_look.symbol.isEmpty())
        lines << QString(namesZone(m_look) ? "The sockets that it takes: %1."
                                           : "Its sockets are where the rules put %1.")
                     .arg(m_look.symbol);
    if (m_look.depth)
        lines << QString("It closes a recursion of depth %1.").arg(*m_look.depth);
    lines << "Click the label to change it. Drag the link to move it to another node.";
    return lines.join('\n');
}

bool LinkItem::passesNear(QPointF point) const {
    return m_bounds.contains(point) &&
           QPainterPathStroker(QPen(Qt::black, 2 * reach)).createStroke(m_route.path).contains(point);
}

QColor LinkItem::colour() const {
    if (m_look.selected)
        return theme::selection;
    const QColor own = colourOf(m_look.kind);
    return m_look.hovered ? own.lighter(120) : m_look.dimmed ? mixed(theme::canvas, own, 0.45F) : own;
}

void LinkItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) {
    QPen pen = showsDetail(*painter) ? penOf(m_look.kind) : QPen(Qt::black, 0);
    pen.setColor(m_look.selected || m_look.hovered ? colour() : mixed(theme::canvas, colour(), 0.75F));
    painter->strokePath(m_route.path, pen);
}

} // namespace meristem
