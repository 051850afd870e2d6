#include "ui/gallery/tile_list.h"

#include "ui/style/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace meristem {
namespace {

constexpr int margin = 8;
constexpr int captionRole = Qt::AccessibleDescriptionRole;
constexpr int pictureRole = Qt::UserRole;
/// Kept free whether the scroll bar shows or not, so that it cannot change the layout that it follows from.
constexpr int scrollBarRoom = 14;

class TileDelegate : public QStyledItemDelegate {
public:
    TileDelegate(QListView& list, QSize picture)
        : QStyledItemDelegate(&list), m_list(list), m_picture(picture) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        return m_list.gridSize();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const bool isCurrent = option.state.testFlag(QStyle::State_Selected);
        if (isCurrent || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(isCurrent ? QPen(theme::accent, 1.5) : QPen(Qt::NoPen));
            painter->setBrush(theme::raised);
            painter->drawRoundedRect(option.rect.adjusted(2, 2, -2, -2), 8, 8);
        }
        QRect text = option.rect.adjusted(margin, margin, -margin, -margin / 2);
        const QRect frame(text.topLeft(),
                          QSize(text.width(), text.width() * m_picture.height() / m_picture.width()));
        paintPicture(*painter, frame, index.data(pictureRole).value<QImage>());

        text.setTop(frame.bottom() + margin);
        QFont bold = option.font;
        bold.setWeight(QFont::DemiBold);
        painter->setFont(bold);
        painter->setPen(theme::text);
        painter->drawText(text, Qt::TextSingleLine, index.data().toString());
        text.setTop(text.top() + option.fontMetrics.lineSpacing() + 1);
        painter->setFont(option.font);
        painter->setPen(theme::dimText);
        painter->drawText(text, Qt::TextWordWrap, index.data(captionRole).toString());
        painter->restore();
    }

private:
    static void paintPicture(QPainter& painter, QRect frame, const QImage& picture) {
        QPainterPath outline;
        outline.addRoundedRect(frame, 5, 5);
        if (picture.isNull())
            return painter.fillPath(outline, theme::panel);
        const qreal ratio = painter.device()->devicePixelRatio();
        QImage scaled = picture.scaled(frame.size() * ratio, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        scaled.setDevicePixelRatio(ratio);
        painter.setBrushOrigin(frame.topLeft());
        painter.fillPath(outline, scaled);
    }

    QListView& m_list;
    QSize m_picture;
};

} // namespace

TileList::TileList(QSize picture, int captionLines, std::function<void(int)> choose)
    : m_picture(picture), m_captionLines(captionLines), m_choose(std::move(choose)) {
    setObjectName("tiles");
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setSelectionRectVisible(false);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    verticalScrollBar()->setSingleStep(30);
    viewport()->setAttribute(Qt::WA_Hover);
    setItemDelegate(new TileDelegate(*this, picture));
    setMinimumSize(sizeFor(2, 1));
    connect(this, &QListWidget::clicked, this, [this](const QModelIndex& index) { m_choose(index.row()); });
}

void TileList::addTile(const QString& title, const QString& caption) {
    addItem(title);
    setCaption(count() - 1, caption);
}

void TileList::setCaption(int row, const QString& caption) {
    item(row)->setData(captionRole, caption);
}

void TileList::setPicture(int row, const QImage& picture) {
    item(row)->setData(pictureRole, picture);
}

void TileList::setPlaceholder(const QString& text) {
    m_placeholder = text;
    viewport()->update();
}

void TileList::chooseCurrent() {
    if (currentItem() && !currentItem()->isHidden())
        m_choose(currentRow());
}

QSize TileList::cellOfWidth(int width) const {
    return {width, (width - 2 * margin) * m_picture.height() / m_picture.width() + 3 * margin +
                       (1 + m_captionLines) * fontMetrics().lineSpacing()};
}

QSize TileList::sizeFor(int columns, int rows) const {
    const QSize cell = cellOfWidth(m_picture.width() + 2 * margin);
    return {columns * cell.width() + scrollBarRoom, rows * cell.height() + 2};
}

void TileList::resizeEvent(QResizeEvent* event) {
    const int room = width() - scrollBarRoom;
    setGridSize(cellOfWidth(room / std::max(room / (m_picture.width() + 2 * margin), 1)));
    QListWidget::resizeEvent(event);
}

void TileList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        chooseCurrent();
    else
        QListWidget::keyPressEvent(event);
}

void TileList::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    for (int row = 0; row < count(); ++row)
        if (!isRowHidden(row))
            return;
    QPainter painter(viewport());
    painter.setPen(theme::dimText);
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
}

} // namespace meristem
