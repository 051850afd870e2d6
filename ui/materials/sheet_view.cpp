#include "ui/materials/sheet_view.h"

#include "core/document/parameter.h"
#include "core/texture/sheet.h"
#include "ui/style/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include <span>

namespace meristem {
namespace {

constexpr double handleRadius = 5;
constexpr double smallestBox = 0.01;
const glm::dvec2 stalkHandle(0, 0.5);
const std::array<glm::dvec2, 4> corners{{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}};

/// Boxes overlap, so it is the one whose middle is nearest.
std::optional<std::size_t> boxAt(std::span<const TurnedBox> boxes, glm::dvec2 place) {
    std::optional<std::size_t> nearest;
    double least = 0.5;
    for (std::size_t i = 0; i < boxes.size(); ++i)
        if (const glm::dvec2 off = glm::abs(placeInBox(boxes[i], place)); std::max(off.x, off.y) < least) {
            least = std::max(off.x, off.y);
            nearest = i;
        }
    return nearest;
}

/// From one corner to the one opposite.
TurnedBox spanning(glm::dvec2 from, glm::dvec2 to, double turn) {
    return {(from + to) / 2.0, glm::max(glm::abs(placeInBox({from, {1, 1}, turn}, to)), smallestBox), turn};
}

/// With no more digits than a file needs.
TurnedBox tidied(const TurnedBox& box) {
    const auto rounded = [](glm::dvec2 value) { return glm::round(value * 1e5) / 1e5; };
    return {rounded(glm::max(box.centre, 0.0)), rounded(glm::max(box.size, 0.001)),
            std::round(std::remainder(box.turn, 360) * 10) / 10};
}

} // namespace

SheetView::SheetView(std::vector<TurnedBox> picks) : m_picks(std::move(picks)) {
    setMinimumSize(420, 320);
    setAccessibleName(tr("The sheet"));
}

void SheetView::setSheet(QImage sheet, std::vector<TurnedBox> found) {
    m_sheet = std::move(sheet);
    m_shrunk = {};
    m_found = std::move(found);
    announce();
}

QRectF SheetView::sheetRect() const {
    QRectF area({}, QSizeF(m_sheet.size()).scaled(size() - QSize(24, 24), Qt::KeepAspectRatio));
    area.moveCenter(QRectF(rect()).center());
    return area;
}

QPointF SheetView::pointOf(glm::dvec2 place) const {
    return sheetRect().topLeft() + QPointF(place.x, place.y) * sheetRect().width();
}

glm::dvec2 SheetView::placeOf(QPointF point) const {
    const QPointF place = (point - sheetRect().topLeft()) / sheetRect().width();
    return {place.x(), place.y()};
}

QPolygonF SheetView::outlineOf(const TurnedBox& box) const {
    QPolygonF outline;
    for (const glm::dvec2 corner : corners)
        outline << pointOf(placeOnSheet(box, corner));
    return outline;
}

bool SheetView::isPicked(const TurnedBox& leaf) const {
    return std::ranges::any_of(
        m_picks, [&](const TurnedBox& pick) { return glm::length(placeInBox(leaf, pick.centre)) < 0.2; });
}

bool SheetView::add(const TurnedBox& box) {
    if (m_picks.size() == mostPicks)
        return false;
    m_current = m_picks.size();
    m_picks.push_back(tidied(box));
    return true;
}

void SheetView::announce() {
    update();
    Q_EMIT changed();
}

void SheetView::pickAll() {
    for (const TurnedBox& leaf : m_found)
        if (!isPicked(leaf))
            add(leaf);
    announce();
}

void SheetView::clear() {
    m_picks.clear();
    m_current.reset();
    m_drag.reset();
    announce();
}

void SheetView::turnCurrent(double degrees) {
    if (!m_current)
        return;
    TurnedBox& box = m_picks[*m_current];
    // It stays around the same leaf.
    box =
        tidied({box.centre, std::remainder(degrees, 180) == 0 ? box.size : glm::dvec2(box.size.y, box.size.x),
                box.turn + degrees});
    announce();
}

void SheetView::removeCurrent() {
    if (m_current)
        m_picks.erase(m_picks.begin() + static_cast<std::ptrdiff_t>(*m_current));
    m_current.reset();
    m_drag.reset();
    announce();
}

void SheetView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::canvas);
    if (m_sheet.isNull())
        return;
    if (const QSize pixels = (sheetRect().size() * devicePixelRatioF()).toSize(); m_shrunk.size() != pixels)
        m_shrunk = m_sheet.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    painter.fillRect(sheetRect(), theme::outline);
    painter.drawImage(sheetRect(), m_shrunk);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::dimText, 1, Qt::DashLine));
    for (const TurnedBox& leaf : m_found)
        if (!isPicked(leaf))
            painter.drawPolygon(outlineOf(leaf));
    for (std::size_t i = 0; i < m_picks.size(); ++i) {
        const QColor colour = i == m_current ? theme::selection : theme::text;
        const QPolygonF outline = outlineOf(m_picks[i]);
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawPolygon(outline);
        painter.setBrush(colour);
        painter.drawEllipse(pointOf(placeOnSheet(m_picks[i], stalkHandle)), handleRadius, handleRadius);
        if (i == m_current)
            for (const QPointF corner : outline)
                painter.drawRect(QRectF(corner - QPointF(3, 3), QSizeF(6, 6)));
    }
}

void SheetView::mousePressEvent(QMouseEvent* event) {
    if (m_sheet.isNull() || m_drag)
        return;
    const glm::dvec2 place = placeOf(event->position());
    const auto isAt = [&](const TurnedBox& box, glm::dvec2 handle) {
        return QLineF(pointOf(placeOnSheet(box, handle)), event->position()).length() < 2 * handleRadius;
    };
    Drag drag{.start = place};
    if (m_current)
        for (const glm::dvec2 corner : corners)
            if (isAt(m_picks[*m_current], corner))
                drag = {.grip = Grip::Corner, .start = place, .handle = corner};
    for (std::size_t i = 0; i < m_picks.size() && drag.grip == Grip::Paper; ++i)
        if (isAt(m_picks[i], stalkHandle)) {
            drag.grip = Grip::Stalk;
            m_current = i;
        }
    if (drag.grip == Grip::Paper) {
        // A free leaf may lie partly within the box of a picked one.
        std::vector<TurnedBox> boxes = m_picks;
        std::ranges::copy_if(m_found, std::back_inserter(boxes),
                             [&](const TurnedBox& leaf) { return !isPicked(leaf); });
        m_current = boxAt(boxes, place);
        if (m_current && *m_current < m_picks.size())
            drag.grip = Grip::Body;
        else
            m_current.reset();
    }
    if (event->button() == Qt::RightButton)
        return removeCurrent();
    if (m_current)
        drag.box = m_picks[*m_current];
    m_drag = drag;
    announce();
}

void SheetView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag || (!m_drag->moved && QLineF(pointOf(m_drag->start), event->position()).length() <
                                          QApplication::startDragDistance() / 2.0))
        return;
    m_drag->moved = true;
    if (!m_current && !add({}))
        return;
    const glm::dvec2 place = placeOf(event->position());
    TurnedBox box = m_drag->box;
    switch (m_drag->grip) {
    case Grip::Paper:
        box = spanning(m_drag->start, place, 0);
        break;
    case Grip::Body:
        box.centre += place - m_drag->start;
        break;
    case Grip::Corner:
        box = spanning(placeOnSheet(box, -m_drag->handle), place, box.turn);
        break;
    case Grip::Stalk: {
        // The tip's end stays, so that one drag puts the foot on the stalk.
        const glm::dvec2 tip = placeOnSheet(box, -stalkHandle);
        box = {(tip + place) / 2.0,
               {box.size.x, std::max(glm::distance(tip, place), smallestBox)},
               glm::degrees(std::atan2(tip.x - place.x, place.y - tip.y))};
    }
    }
    m_picks[*m_current] = tidied(box);
    update();
}

void SheetView::mouseReleaseEvent(QMouseEvent*) {
    if (m_drag && !m_drag->moved && m_drag->grip == Grip::Paper)
        if (const auto leaf = boxAt(m_found, m_drag->start))
            add(m_found[*leaf]);
    m_drag.reset();
    announce();
}

} // namespace meristem
