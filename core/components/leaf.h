#pragma once

#include "core/document/document.h"

namespace meristem {

/// Whether the node is a Leaf that leaves its outline to its texture.
bool isCard(const Node& node);

} // namespace meristem
