#include "core/io/export_plant.h"

#include "core/base/path_text.h"
#include "core/base/text.h"
#include "core/evaluate/pipeline.h"
#include "core/io/placements_csv.h"

namespace meristem {

bool hasExtension(const std::filesystem::path& path, std::string_view extension) {
    return sameWord(pathText(path.extension()), extension);
}

Result<std::vector<std::filesystem::path>> exportPlant(const Document& document,
                                                       const std::filesystem::path& path,
                                                       const ExportOptions& options,
                                                       const Progress& progress) {
    const bool isTable = hasExtension(path, ".csv");
    if (!isTable && !meshFormatOf(path))
        return fail({.file = pathText(path)}, "the name must end in .fbx, .obj, .glb, .gltf or .csv");
    const std::optional<Plant> plant =
        Pipeline().run(document, progress.stop, isTable ? Baking::Draft : Baking::Final);
    if (!plant)
        return fail({.file = pathText(path)}, "the export was cancelled");
    if (!plant->problems.empty())
        return fail(plant->problems.front().error);
    return isTable ? exportPlacements(document, plant->skeleton(), path, progress)
                   : exportScene(plant->scene, path, options, progress);
}

} // namespace meristem
