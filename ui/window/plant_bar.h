#pragma once

#include "ui/model/editor_model.h"

class QToolBar;

namespace meristem {

/// Adds the controls of the whole plant: its seed, height and season. Returns the action that randomises the
/// seed.
QAction* addPlantControls(QToolBar& bar, EditorModel& model);

} // namespace meristem
