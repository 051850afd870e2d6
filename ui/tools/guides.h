#pragma once

// What the tools paint over the plant. Each has a dark edge, so as to show on sky and on foliage.

#include "ui/viewport/viewport_tool.h"

#include <QColor>
#include <QPainterPath>

namespace meristem::guide {

void line(QPainter& painter, const QPainterPath& path, QColor colour, Qt::PenStyle style = Qt::SolidLine);
void dot(QPainter& painter, QPointF position, QColor colour);
void box(QPainter& painter, const QRectF& area);
/// With a plus or a minus beside it.
void brush(QPainter& painter, QPointF position, qreal radius, bool thins);
/// A small ring that lies on the ground.
void groundMark(QPainter& painter, const Lens& lens, glm::vec3 place);
/// Beside the pointer, and within the view.
void label(QPainter& painter, const Lens& lens, QPointF pointer, const QString& text);

} // namespace meristem::guide
