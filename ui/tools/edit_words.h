#pragma once

#include "core/document/hand_edits.h"

#include <QString>

namespace meristem {

/// "35°"
QString degreesText(float degrees);
/// "×1.25"
QString factorText(float factor);
/// "+60%"
QString percentText(float share);

/// "Bend · limbs", "Cut · 37 stems"
QString describe(const HandEdit& edit, const Document& document);

/// The parts that an edit changes or draws, each once.
std::vector<PartName> partsOf(const HandEdit& edit);

} // namespace meristem
