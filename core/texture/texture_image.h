#pragma once

#include "core/base/error.h"
#include "core/texture/texture.h"

#include <filesystem>

class QImage;

namespace meristem {

Texture textureFromImage(const QImage& image);
QImage imageOf(const Texture& texture);

/// Reads a PNG, JPEG, TGA, TIFF or any other image that Qt knows.
Result<Texture> loadTexture(const std::filesystem::path& path);

/// The same for an image in memory. Messages call it `name`.
Result<Texture> decodeTexture(std::string_view bytes, const std::string& name);

} // namespace meristem
