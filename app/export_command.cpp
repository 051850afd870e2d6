#include "app/commands.h"
#include "app/terminal_progress.h"
#include "core/io/export_plant.h"

namespace meristem {

Result<> runExport(const InputOptions& options, const std::filesystem::path& output,
                   ExportOptions exportOptions) {
    const Result<Input> input = openInput(options);
    if (!input)
        return fail(input.error());
    if (hasExtension(output, ".plant"))
        return savePlant(input->document, output);

    exportOptions.name = input->name;
    const auto files = withTerminalProgress("Exporting", [&](const Progress& progress) {
        return exportPlant(input->document, output, exportOptions, progress);
    });
    return files.map([&](const auto&) { noteHiddenNodes(input->document); });
}

} // namespace meristem
