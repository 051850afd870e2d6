#include "app/commands.h"
#include "app/terminal_progress.h"
#include "core/evaluate/baking/shading_baker.h"
#include "core/io/picture_file.h"
#include "core/trace/picture.h"

namespace meristem {

Result<> runRender(const InputOptions& options, const std::filesystem::path& output,
                   const PictureSettings& settings) {
    const Result<Input> input = openInput(options);
    if (!input)
        return fail(input.error());
    if (const Result<> writable = checkPicturePath(output, settings.transparent); !writable)
        return writable;
    const Result<Plant> plant = evaluate(withoutBakedShading(input->document));
    if (!plant)
        return fail(plant.error());
    const Texture picture = withTerminalProgress("Rendering", [&](const Progress& progress) {
        return renderPicture(plant->scene, settings, progress).value();
    });
    return savePicture(picture, output).map([&] { noteHiddenNodes(input->document); });
}

} // namespace meristem
