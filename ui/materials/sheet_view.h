#pragma once

#include "core/math/turned_box.h"

#include <QWidget>

#include <optional>

namespace meristem {

/// A sheet of leaves with the artist's boxes on it, to click, draw, move, size and turn.
class SheetView : public QWidget {
    Q_OBJECT

public:
    explicit SheetView(std::vector<TurnedBox> picks);

    void setSheet(QImage sheet, std::vector<TurnedBox> found);
    [[nodiscard]] const std::vector<TurnedBox>& found() const { return m_found; }
    [[nodiscard]] const std::vector<TurnedBox>& picks() const { return m_picks; }
    [[nodiscard]] bool hasCurrent() const { return m_current.has_value(); }
    /// Where a place on the sheet is drawn.
    [[nodiscard]] QPointF pointOf(glm::dvec2 place) const;

    void pickAll();
    void clear();
    /// These two act on the box that was touched last.
    void turnCurrent(double degrees);
    void removeCurrent();

Q_SIGNALS:
    void changed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    enum class Grip { Paper, Body, Corner, Stalk };
    struct Drag {
        Grip grip = Grip::Paper;
        glm::dvec2 start;
        /// The current box as it was.
        TurnedBox box;
        /// The handle's place within the box.
        glm::dvec2 handle{0};
        bool moved = false;
    };

    [[nodiscard]] QRectF sheetRect() const;
    [[nodiscard]] glm::dvec2 placeOf(QPointF point) const;
    [[nodiscard]] QPolygonF outlineOf(const TurnedBox& box) const;
    [[nodiscard]] bool isPicked(const TurnedBox& leaf) const;
    bool add(const TurnedBox& box);
    void announce();

    QImage m_sheet;
    /// The sheet at the size that it was last drawn.
    QImage m_shrunk;
    std::vector<TurnedBox> m_found;
    std::vector<TurnedBox> m_picks;
    std::optional<std::size_t> m_current;
    std::optional<Drag> m_drag;
};

} // namespace meristem
