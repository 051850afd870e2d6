#pragma once

#include "ui/viewport/tool_stack.h"

#include <QImage>

namespace meristem {

/// What the tools paint over the picture, in device pixels.
struct Overlay {
    /// RGBA, premultiplied.
    QImage image;
    /// All of the image that is not clear.
    QRect painted;

    void repaint(const ToolStack& tools, const Lens& lens, QSize pixels);
};

} // namespace meristem
