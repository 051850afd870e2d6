#include "ui/gallery/picture_view.h"

#include "ui/style/theme.h"

#include <QPainter>

namespace meristem {
namespace {

QImage chequers() {
    constexpr int side = 10;
    QImage tile(2, 2, QImage::Format_RGB32);
    tile.fill(qRgb(0x9c, 0x9c, 0x9c));
    tile.setPixel(0, 0, qRgb(0x84, 0x84, 0x84));
    tile.setPixel(1, 1, qRgb(0x84, 0x84, 0x84));
    return tile.scaled(2 * side, 2 * side);
}

} // namespace

PictureView::PictureView() {
    setObjectName("picture");
    setMinimumSize(320, 240);
}

void PictureView::setPicture(QImage picture) {
    m_picture = std::move(picture);
    m_scaled = {};
    update();
}

void PictureView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::canvas);
    if (m_picture.isNull())
        return;
    QRect frame({}, m_picture.size().scaled(size(), Qt::KeepAspectRatio));
    frame.moveCenter(rect().center());
    if (const QSize pixels = frame.size() * devicePixelRatio(); m_scaled.size() != pixels)
        m_scaled = m_picture.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    painter.fillRect(frame, chequers());
    painter.drawImage(frame, m_scaled);
}

} // namespace meristem
