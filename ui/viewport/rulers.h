#pragma once

#include "ui/viewport/viewport_tool.h"

#include <QString>

namespace meristem {

/// "30 cm", "2 m"
QString lengthText(double metres);

/// Writes on a dark plate, so that it reads over sky and leaves alike. `anchor` is on the plate's sides that
/// `sides` names.
void paintLabel(QPainter& painter, QPointF anchor, const QString& text, Qt::Alignment sides);

/// Names an orthographic view, and numbers the grid's lines in one that looks along an axis.
class Rulers : public ViewportTool {
public:
    void paint(QPainter& painter, const Lens& lens) override;

    bool showsGrid = true;
};

} // namespace meristem
