#pragma once

#include "core/base/error.h"
#include "core/texture/texture.h"

#include <filesystem>

namespace meristem {

/// Says at once what would keep such a picture from being saved there.
Result<> checkPicturePath(const std::filesystem::path& path, bool transparent);

/// Writes a PNG or a JPEG, whole or not at all.
Result<> savePicture(const Texture& picture, const std::filesystem::path& path);

} // namespace meristem
