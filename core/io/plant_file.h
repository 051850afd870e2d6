#pragma once

#include "core/document/document.h"

namespace meristem {

Result<Document> loadPlant(const std::filesystem::path& path);

/// The file is replaced whole, or not at all.
Result<> savePlant(const Document& document, const std::filesystem::path& path);

/// In alphabetical order.
std::vector<std::string> presetNames();

Result<Document> loadPreset(std::string_view name);

struct Input {
    Document document;
    /// Empty for a preset.
    std::filesystem::path file;
    std::string name;
    /// The file is not a plant, so saving must not replace it.
    bool isImported = false;
    /// What the import passed over or changed.
    std::vector<Error> notes;
};

/// Opens a plant, an L-system or an Arbaro species or, if there is none of that name, a preset.
Result<Input> openInput(std::string_view fileOrPreset);

} // namespace meristem
