#pragma once

#include "core/io/export/export_scene.h"
#include "core/io/plant_file.h"

namespace meristem {

struct PictureSettings;

/// INPUT, and the options that every command with one takes.
struct InputOptions {
    std::string input;
    std::optional<std::uint32_t> seed;
    std::optional<double> height;
    std::vector<std::string> assignments;
};

Result<Document> applyOptions(Document original, const InputOptions& options);
Result<Input> openInput(const InputOptions& options);
/// An error in imported rules names the file that they came from.
Error placeInInput(Error error, const InputOptions& options);
/// Says on standard error which nodes are missing from a command's output, if any are.
void noteHiddenNodes(const Document& document);

Result<> runEditor(InputOptions options, char* programName);
Result<> runExport(const InputOptions& options, const std::filesystem::path& output,
                   ExportOptions exportOptions);
Result<> runRender(const InputOptions& options, const std::filesystem::path& output,
                   const PictureSettings& settings);
Result<> runInfo(const InputOptions& options, bool asJson, int repeats);
Result<> runDerive(const InputOptions& options, std::optional<double> steps, const std::string& node,
                   bool countOnly);
void runPresets();

enum class Listing { Text, Json, Markdown };
void runComponents(Listing listing);

} // namespace meristem
