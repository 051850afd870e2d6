#include "ui/viewport/overlay.h"

#include <QPainter>

#include <algorithm>
#include <cstring>
#include <span>

namespace meristem {
namespace {

QRect paintedPart(const QImage& image) {
    const std::vector<QRgb> clearRow(static_cast<std::size_t>(image.width()));
    const auto isPainted = [](QRgb pixel) { return pixel != 0; };
    QRect part;
    for (int y = 0; y < image.height(); ++y) {
        const std::span row(reinterpret_cast<const QRgb*>(image.constScanLine(y)), clearRow.size());
        if (std::memcmp(row.data(), clearRow.data(), row.size_bytes()) == 0)
            continue;
        const auto first = std::ranges::find_if(row, isPainted);
        const auto end = std::find_if(row.rbegin(), row.rend(), isPainted).base();
        part |= QRect(static_cast<int>(first - row.begin()), y, static_cast<int>(end - first), 1);
    }
    return part;
}

} // namespace

void Overlay::repaint(const ToolStack& tools, const Lens& lens, QSize pixels) {
    if (image.size() != pixels) {
        image = QImage(pixels, QImage::Format_RGBA8888_Premultiplied);
        painted = image.rect();
    }
    if (!painted.isEmpty())
        image.fill(Qt::transparent);
    image.setDevicePixelRatio(pixels.height() / lens.size().height());
    QPainter painter(&image);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    tools.paint(painter, lens);
    painter.end();
    painted = paintedPart(image);
}

} // namespace meristem
