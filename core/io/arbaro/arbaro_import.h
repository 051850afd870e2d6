#pragma once

#include "core/io/plant_file.h"

namespace meristem {

/// By its extension: .xml.
bool isArbaroFile(const std::filesystem::path& path);

Result<Input> importArbaro(const std::filesystem::path& path);

} // namespace meristem
