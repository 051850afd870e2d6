#include "ui/gizmos/gizmo_painter.h"

#include "ui/style/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace meristem {
namespace {

/// Everything has a dark edge, since it must read over pale sky and over leaves.
constexpr QColor edge{12, 14, 18, 190};
constexpr QColor litColour{0xff, 0xf0, 0x8a};

QColor faded(QColor colour, double strength) {
    colour.setAlphaF(colour.alphaF() * static_cast<float>(strength));
    return colour;
}

QPainterPath projected(const Lens& lens, std::span<const glm::vec3> points) {
    QPainterPath path;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const std::optional<QLineF> line = lens.project(points[i - 1], points[i]);
        if (!line)
            continue;
        if (path.isEmpty() || path.currentPosition() != line->p1())
            path.moveTo(line->p1());
        path.lineTo(line->p2());
    }
    return path;
}

void stroke(QPainter& painter, const QPainterPath& path, QColor colour, double width) {
    painter.strokePath(path, QPen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void paintArrowHead(QPainter& painter, const Lens& lens, const Handle& handle, double size) {
    const auto line =
        lens.project(handle.at, handle.at + handle.axis * (20 * lens.metresPerPixel(handle.at)));
    if (!line || pointsAtEye(lens, handle.at, handle.axis))
        return painter.drawEllipse(QPointF(), size, size);
    painter.rotate(-line->angle());
    QPainterPath head({1.7 * size, 0});
    head.lineTo(-1.1 * size, size);
    head.quadTo(-1.6 * size, 0, -1.1 * size, -size);
    head.closeSubpath();
    painter.drawPath(head);
}

} // namespace

void paintGuides(QPainter& painter, const Lens& lens, std::span<const Guide> guides) {
    std::vector<QPainterPath> paths;
    for (const Guide& guide : guides) {
        paths.push_back(projected(lens, guide.path));
        // Hairlines are many times quicker to draw, which a large cage needs.
        if (guide.strength > 0.3)
            stroke(painter, paths.back(), faded(edge, 0.55 * guide.strength), 3);
    }
    for (std::size_t i = 0; i < guides.size(); ++i)
        stroke(painter, paths[i], faded(guides[i].colour, guides[i].strength),
               guides[i].strength > 0.3 ? 1.3 : 1);
}

void paintHandle(QPainter& painter, const Lens& lens, const Handle& handle, bool lit) {
    using enum Handle::Kind;
    const QColor colour = lit ? litColour : handle.selected ? theme::selection : handle.colour;
    const double width = (handle.kind == Corner ? 1.5 : 2.4) + (lit ? 0.8 : 0);
    const QPainterPath path = projected(lens, handle.path);
    stroke(painter, path, faded(edge, 0.8), width + 2);
    stroke(painter, path, colour, width);

    const std::optional<QPointF> at = lens.project(handle.at);
    if (!at || handle.kind == Ring)
        return;
    painter.save();
    painter.translate(*at);
    painter.setPen(QPen(edge, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(colour);
    const double swell = lit ? 1.2 : 1;
    if (handle.kind == Arrow || handle.kind == Aim) {
        paintArrowHead(painter, lens, handle, swell * (handle.kind == Aim ? 9 : 6.5));
    } else if (handle.kind == Size || handle.kind == Corner) {
        painter.drawRoundedRect(QRectF(QPointF(-5.5, -5.5) * swell, QPointF(5.5, 5.5) * swell), 2, 2);
    } else if (handle.kind == Point) {
        const double radius = swell * (handle.selected ? 5 : 4);
        painter.drawEllipse(QPointF(), radius, radius);
    } else {
        QPainterPath ring;
        const double radius = swell * (handle.kind == Free ? 8.5 : 4.5);
        ring.addEllipse(QPointF(), radius, radius);
        painter.fillPath(ring, faded(colour, 0.3));
        stroke(painter, ring, edge, 4);
        stroke(painter, ring, colour, 2);
    }
    painter.restore();
}

} // namespace meristem
