#pragma once

#include "core/texture/texture.h"

namespace meristem {

/// Gives clear pixels the colour of what lies near, so that filtering draws no fringe round a cut-out.
void bleedColour(Texture& texture);

} // namespace meristem
