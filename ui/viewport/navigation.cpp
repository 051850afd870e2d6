#include "ui/viewport/navigation.h"

#include <QObject>

namespace meristem {
namespace {

Motion chosenBy(Qt::KeyboardModifiers keys) {
    if (keys.testFlag(Qt::ControlModifier))
        return Motion::Zoom;
    return keys.testFlag(Qt::ShiftModifier) ? Motion::Pan : Motion::Orbit;
}

} // namespace

std::array<SchemeInfo, 4> schemes() {
    return {{{Scheme::Meristem, "Meristem",
              QObject::tr("Drag to orbit. Middle-, right- or Shift-drag to pan. Wheel to zoom.")},
             {Scheme::Maya, "Maya",
              QObject::tr("With Alt, left-drag orbits, middle-drag pans and right-drag zooms.")},
             {Scheme::Blender, "Blender",
              QObject::tr("Middle-drag orbits. With Shift it pans, and with Ctrl it zooms.")},
             {Scheme::Trackpad, "Trackpad",
              QObject::tr("Two fingers orbit. With Shift they pan. Pinch, or hold Ctrl, to zoom.")}}};
}

std::optional<Motion> motionOfDrag(Scheme scheme, Qt::MouseButtons buttons, Qt::KeyboardModifiers keys) {
    const bool alt = keys.testFlag(Qt::AltModifier);
    const bool left = buttons == Qt::LeftButton;
    if (scheme == Scheme::Maya) {
        if (!alt)
            return std::nullopt;
        return left ? Motion::Orbit : buttons == Qt::MiddleButton ? Motion::Pan : Motion::Zoom;
    }
    // Alt and the left button stand in for the middle one, as Blender's emulation has it.
    if (scheme == Scheme::Blender)
        return buttons == Qt::MiddleButton || (left && alt) ? std::optional(chosenBy(keys)) : std::nullopt;
    return left && !keys.testFlag(Qt::ShiftModifier) ? Motion::Orbit : Motion::Pan;
}

Motion motionOfScroll(Scheme scheme, Qt::KeyboardModifiers keys) {
    return scheme == Scheme::Trackpad ? chosenBy(keys) : Motion::Zoom;
}

} // namespace meristem
