#include "core/io/arbaro/arbaro_import.h"

#include "core/base/path_text.h"
#include "core/io/arbaro/species_graph.h"
#include "core/io/export_plant.h"
#include "core/io/text_file.h"

namespace meristem {

bool isArbaroFile(const std::filesystem::path& path) {
    return hasExtension(path, ".xml");
}

Result<Input> importArbaro(const std::filesystem::path& path) {
    constexpr std::size_t largestSpecies = 1 << 20;
    std::vector<Error> notes;
    auto species = readTextFile(path, largestSpecies).and_then([&](const std::string& text) {
        return arbaro::readSpecies(text, notes);
    });
    if (!species) {
        species.error().place.file = pathText(path);
        return fail(species.error());
    }
    Document document = arbaro::graphOf(std::move(*species), notes);
    for (Error& note : notes)
        note.place.file = pathText(path);
    return Input{std::move(document), path, pathText(path.stem()), true, std::move(notes)};
}

} // namespace meristem
