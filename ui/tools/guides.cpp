#include "ui/tools/guides.h"

#include "core/math/rotation.h"
#include "ui/style/theme.h"

#include <QApplication>
#include <QPainter>

namespace meristem::guide {
namespace {

constexpr QColor edge{0, 0, 0, 130};

} // namespace

void line(QPainter& painter, const QPainterPath& path, QColor colour, Qt::PenStyle style) {
    painter.strokePath(path, QPen(edge, 3.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(path, QPen(colour, 1.6, style, Qt::RoundCap, Qt::RoundJoin));
}

void dot(QPainter& painter, QPointF position, QColor colour) {
    painter.setPen(QPen(edge, 1.5));
    painter.setBrush(colour);
    painter.drawEllipse(position, 4, 4);
}

void box(QPainter& painter, const QRectF& area) {
    QPainterPath path;
    path.addRect(area);
    painter.fillPath(path, QColor(255, 255, 255, 28));
    line(painter, path, Qt::white, Qt::DashLine);
}

void brush(QPainter& painter, QPointF position, qreal radius, bool thins) {
    QPainterPath path;
    path.addEllipse(position, radius, radius);
    const QPointF sign = position + QPointF(1, -1) * (radius * 0.71 + 9);
    for (const QPointF arm : {QPointF(4, 0), thins ? QPointF(4, 0) : QPointF(0, 4)}) {
        path.moveTo(sign - arm);
        path.lineTo(sign + arm);
    }
    line(painter, path, thins ? theme::error.lighter(115) : QColor(Qt::white));
}

void groundMark(QPainter& painter, const Lens& lens, glm::vec3 place) {
    const float radius = 16 * lens.metresPerPixel(place);
    QPolygonF ring;
    for (int degrees = 0; degrees <= 360; degrees += 15) {
        const auto [sin, cos] = sinCos(static_cast<float>(degrees));
        if (const auto position = lens.project(place + radius * glm::vec3(sin, 0, cos)))
            ring << *position;
    }
    QPainterPath path;
    path.addPolygon(ring);
    line(painter, path, Qt::white);
}

void label(QPainter& painter, const Lens& lens, QPointF pointer, const QString& text) {
    if (text.isEmpty())
        return;
    painter.setFont(QApplication::font());
    const QSizeF size = painter.fontMetrics().size(0, text) + QSize(14, 8);
    const QSizeF room = (lens.size() - size).expandedTo({0, 0});
    const QRectF area(
        {std::clamp(pointer.x() + 18, 0.0, room.width()), std::clamp(pointer.y() + 16, 0.0, room.height())},
        size);
    QColor ground = theme::canvas;
    ground.setAlpha(225);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ground);
    painter.drawRoundedRect(area, 4, 4);
    painter.setPen(theme::text);
    painter.drawText(area, Qt::AlignCenter, text);
}

} // namespace meristem::guide
