#pragma once

#include "ui/viewport/orbit_camera.h"

class QMenu;
class QString;
class QWidget;

namespace meristem {

class SceneWindow;

QString nameOf(Side side);

/// The views along the axes, and the projection. `owner` also gets the keys that have no entry.
QMenu* makeViewpointMenu(SceneWindow& window, QWidget& owner);
/// Gives the window the scheme that was chosen last.
QMenu* makeSchemeMenu(SceneWindow& window, QWidget& owner);

} // namespace meristem
