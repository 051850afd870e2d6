#pragma once

#include <QString>

#include <array>
#include <optional>

namespace meristem {

/// Whose habits the mouse follows.
enum class Scheme { Meristem, Maya, Blender, Trackpad };

enum class Motion { Orbit, Pan, Zoom };

struct SchemeInfo {
    Scheme scheme;
    /// Also its name in the settings.
    QString name;
    QString help;
};

std::array<SchemeInfo, 4> schemes();

/// What a drag that no tool has taken does to the camera.
std::optional<Motion> motionOfDrag(Scheme scheme, Qt::MouseButtons buttons, Qt::KeyboardModifiers keys);
/// The same for a wheel, or two fingers.
Motion motionOfScroll(Scheme scheme, Qt::KeyboardModifiers keys);

} // namespace meristem
