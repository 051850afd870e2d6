#pragma once

#include "core/texture/texture.h"

namespace meristem {

/// Gives clear pixels the colour of what lies near, so that filtering draws no fringe round a cut-out.
void bleedColour(Texture& texture);

/// Scales alpha so that at least the share `coverage` of the pixels is opaque.
void restoreCoverage(Texture& texture, double coverage);

} // namespace meristem
