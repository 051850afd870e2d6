#pragma once

#include <QListWidget>

#include <functional>

namespace meristem {

/// Pictures with a title and a caption, in rows that fill its width.
class TileList : public QListWidget {
public:
    /// The pictures are about `picture` in size. A click or Enter calls `choose` with the tile's row.
    TileList(QSize picture, int captionLines, std::function<void(int)> choose);

    void addTile(const QString& title, const QString& caption);
    void setCaption(int row, const QString& caption);
    void setPicture(int row, const QImage& picture);
    /// Shown while every tile is hidden.
    void setPlaceholder(const QString& text);
    void chooseCurrent();

    /// The size that shows this many tiles.
    [[nodiscard]] QSize sizeFor(int columns, int rows) const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QSize cellOfWidth(int width) const;

    QSize m_picture;
    int m_captionLines;
    std::function<void(int)> m_choose;
    QString m_placeholder;
};

} // namespace meristem
