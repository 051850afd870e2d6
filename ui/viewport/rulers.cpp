#include "ui/viewport/rulers.h"

#include "ui/style/theme.h"
#include "ui/viewport/camera_menus.h"

#include <QObject>
#include <QPainter>

#include <cmath>

namespace meristem {
namespace {

constexpr double margin = 6;

/// The least of 1, 2, 5 or 10 squares, and so on, that is `pixels` long.
double stepOf(const Lens& lens, double pixels) {
    const double least = pixels * lens.metresPerPixel({});
    for (double step = lens.camera().gridSpacing();; step *= 10)
        for (const int squares : {1, 2, 5})
            if (squares * step >= least)
                return squares * step;
}

/// Calls `mark` with the place and the text of each step from the origin, between two places on screen.
template <typename Mark>
void forEachStep(const Lens& lens, double origin, double from, double to, double pixels, const Mark& mark) {
    const double step = stepOf(lens, pixels);
    const double stride = step / lens.metresPerPixel({});
    for (auto index = std::llround(std::ceil((from - origin) / stride));; ++index) {
        const auto steps = static_cast<double>(index);
        if (origin + steps * stride > to)
            return;
        mark(origin + steps * stride, steps * step);
    }
}

} // namespace

QString lengthText(double metres) {
    if (metres == 0)
        return "0";
    return std::abs(metres) < 0.999 ? QObject::tr("%1 cm").arg(metres * 100)
                                    : QObject::tr("%1 m").arg(metres);
}

void paintLabel(QPainter& painter, QPointF anchor, const QString& text, Qt::Alignment sides) {
    const QSizeF size = QFontMetricsF(painter.font()).size(0, text) + QSizeF(10, 3);
    const auto share = [&](Qt::AlignmentFlag low, Qt::AlignmentFlag high) {
        return sides.testFlag(low) ? 0 : sides.testFlag(high) ? 1 : 0.5;
    };
    const QRectF plate(anchor - QPointF(size.width() * share(Qt::AlignLeft, Qt::AlignRight),
                                        size.height() * share(Qt::AlignTop, Qt::AlignBottom)),
                       size);
    QColor dark = theme::canvas;
    dark.setAlpha(165);
    painter.setPen(Qt::NoPen);
    painter.setBrush(dark);
    painter.drawRoundedRect(plate, 4, 4);
    painter.setPen(Qt::white);
    painter.drawText(plate, Qt::AlignCenter, text);
}

void Rulers::paint(QPainter& painter, const Lens& lens) {
    if (!lens.camera().isOrthographic())
        return;
    const std::optional<Side> side = lens.camera().side();
    const QSizeF size = lens.size();
    paintLabel(painter, {size.width() - margin, margin}, side ? nameOf(*side) : QObject::tr("Orthographic"),
               Qt::AlignRight | Qt::AlignTop);
    const std::optional<QPointF> origin = lens.project({});
    if (!side || !origin || !showsGrid)
        return;

    QFont small = painter.font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    // Along the axis, whichever way that runs on screen.
    const glm::mat3 axes = lens.camera().axes();
    const auto signOf = [](glm::vec3 axis) { return std::round(axis.x + axis.y + axis.z); };
    forEachStep(lens, origin->y(), 14, size.height() - 34, 64, [&](double y, double metres) {
        paintLabel(painter, {margin, y}, lengthText(-metres * signOf(axes[1])), Qt::AlignLeft);
    });
    forEachStep(lens, origin->x(), 40, size.width() - 30, 84, [&](double x, double metres) {
        paintLabel(painter, {x, size.height() - margin}, lengthText(metres * signOf(axes[0])),
                   Qt::AlignBottom);
    });
}

} // namespace meristem
