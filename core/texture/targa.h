#pragma once

#include "core/base/error.h"
#include "core/texture/texture.h"

#include <optional>

namespace meristem {

/// Empty unless the bytes start as a TGA does.
std::optional<glm::ivec2> targaSize(std::string_view bytes);

/// Qt reads only uncompressed colour TGAs with a footer. This reads compressed, grey and paletted ones too.
Result<Texture> decodeTarga(std::string_view bytes);

} // namespace meristem
