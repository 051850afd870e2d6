#pragma once

#include "core/editing/plant_parts.h"

#include <QString>

namespace meristem {

enum class Tool { Select, Bend, Slide, Turn, Resize, Thicken, Reseed, Prune, Cut, Draw, Brush };

/// How a tool takes the left button.
enum class Handling { Click, DragPart, Stroke };

struct ToolInfo {
    Tool tool;
    /// Names its action.
    QString key;
    QString title;
    QString icon;
    Qt::Key shortcut;
    Handling handling;
    /// Whether it works on leaves and flowers as well as on stems.
    bool takesOrgans;
    /// Where it has something to work on.
    Qt::CursorShape cursor;
    QString hint;
};

/// In the order of Tool.
std::span<const ToolInfo> tools();
const ToolInfo& infoOf(Tool tool);

struct ToolOptions {
    Pickable pickable = Pickable::All;
    bool stub = false;
    bool thin = false;
    /// In pixels.
    float brushRadius = 40;
    /// The share of the foliage that one stroke adds or takes.
    float brushStrength = 0.6F;

    [[nodiscard]] bool thinsWith(Qt::KeyboardModifiers keys) const {
        return thin != keys.testFlag(Qt::ControlModifier);
    }
};

} // namespace meristem
