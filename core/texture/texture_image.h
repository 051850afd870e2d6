#pragma once

#include "core/base/error.h"
#include "core/texture/texture.h"

#include <filesystem>
#include <optional>

class QImage;

namespace meristem {

Texture textureFromImage(const QImage& image);
QImage imageOf(const Texture& texture);

/// Reads a PNG, JPEG, TGA, TIFF or any other image that Qt knows. With `reducedSide`, it takes larger ones
/// too, and scales them down to that many pixels.
Result<Texture> loadTexture(const std::filesystem::path& path, std::optional<int> reducedSide = {});

/// The same for an image in memory. Messages call it `name`.
Result<Texture> decodeTexture(std::string_view bytes, const std::string& name);

} // namespace meristem
