#include "core/io/plant_file.h"

#include "core/base/path_text.h"
#include "core/base/text.h"
#include "core/io/arbaro/arbaro_import.h"
#include "core/io/lsystem_import.h"
#include "core/io/plant_format.h"
#include "core/io/staged_files.h"
#include "core/io/text_file.h"

#include <QDir>

namespace meristem {
namespace {

constexpr std::size_t largestFile = 64 << 20;
const char* const presetFolder = ":/presets";

/// Links are followed, since that is where the system starts from when an image's path goes up.
std::filesystem::path folderOf(const std::filesystem::path& file) {
    std::error_code unreachable;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file, unreachable), unreachable)
        .parent_path();
}

Result<Document> readPlant(const std::filesystem::path& file, const std::filesystem::path& folder,
                           const std::string& name) {
    return readTextFile(file, largestFile, StrayBytes::Refuse)
        .and_then([&](const std::string& text) { return documentFromText(text, folder); })
        .map_error([&](Error error) {
            error.place.file = name;
            return error;
        });
}

} // namespace

Result<Document> loadPlant(const std::filesystem::path& path) {
    return readPlant(path, folderOf(path), pathText(path));
}

Result<> savePlant(const Document& document, const std::filesystem::path& path) {
    const std::string text = documentToText(document, folderOf(path));
    if (text.size() > largestFile)
        return fail({pathText(path)},
                    "the plant would take more than {} MB, and could not be opened again. Clear some hand "
                    "edits, or remove some of its L-systems' files",
                    largestFile >> 20);
    StagedFiles files;
    return files.write(path, text).and_then([&] { return files.commit(); }).map([](const auto&) {});
}

std::vector<std::string> presetNames() {
    std::vector<std::string> names;
    for (const QFileInfo& file : QDir(presetFolder).entryInfoList(QDir::Files))
        names.push_back(file.baseName().toStdString());
    std::ranges::sort(names);
    return names;
}

Result<Document> loadPreset(std::string_view name) {
    const std::string key = lowerCase(name);
    const std::vector<std::string> names = presetNames();
    if (std::ranges::count(names, key) == 0)
        return fail({}, "there is no file or preset named '{}'. {}", name, suggestion(name, names));
    return readPlant(fmt::format("{}/{}.plant", presetFolder, key), {}, key);
}

Result<Input> openInput(std::string_view fileOrPreset) {
    const std::filesystem::path path = pathFromText(fileOrPreset);
    // A folder of exports that is named after a preset does not hide it.
    const QFileInfo file(path);
    if (isArbaroFile(path))
        return importArbaro(path);
    if (isLSystemFile(path))
        return importLSystem(path).map([&](Document document) {
            return Input{std::move(document), path, pathText(path.stem()), true};
        });
    if (path.has_extension() || path.has_parent_path() || (file.exists() && !file.isDir()))
        return loadPlant(path).map([&](Document document) {
            return Input{std::move(document), path, pathText(path.stem())};
        });
    return loadPreset(fileOrPreset).map([&](Document document) {
        return Input{std::move(document), {}, lowerCase(fileOrPreset)};
    });
}

} // namespace meristem
