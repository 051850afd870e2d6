#pragma once

#include "core/document/document.h"
#include "core/io/arbaro/species.h"

namespace meristem::arbaro {

/// A node for each level of stems, and one for the leaves. What cannot carry over as it is goes to `notes`.
Document graphOf(Species species, std::vector<Error>& notes);

} // namespace meristem::arbaro
