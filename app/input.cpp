#include "app/commands.h"
#include "core/base/path_text.h"
#include "core/base/text.h"
#include "core/document/assignment.h"
#include "core/document/visibility.h"
#include "core/evaluate/baking/card_baker.h"
#include "core/io/lsystem_import.h"

namespace meristem {

Result<Document> applyOptions(Document original, const InputOptions& options) {
    original.seed = options.seed.value_or(original.seed);
    Result<Document> document = std::move(original);
    for (const std::string& assignment : options.assignments)
        document = document.and_then([&](const Document& before) { return assign(before, assignment); });
    if (!document || !options.height)
        return document;
    return evaluate(*document, Baking::Draft).and_then([&](const Plant& plant) {
        return setHeight(*document, plant, *options.height);
    });
}

Result<Input> openInput(const InputOptions& options) {
    return openInput(options.input).and_then([&](const Input& input) {
        for (const Error& note : input.notes)
            fmt::print(stderr, "meristem: {}\n", note.text());
        return applyOptions(input.document, options).map([&](const Document& changed) {
            return Input{changed, input.file, input.name, input.isImported};
        });
    });
}

Error placeInInput(Error error, const InputOptions& options) {
    const bool setsRules = std::ranges::any_of(options.assignments, [](const std::string& assignment) {
        return lowerCase(assignment).find(".rules=") != std::string::npos;
    });
    const std::filesystem::path path = pathFromText(options.input);
    return isLSystemFile(path) && !setsRules ? placeInSource(std::move(error), path) : error;
}

void noteHiddenNodes(const Document& document) {
    if (const std::vector<std::string> names = namesLeftOut(withSoloThroughCards(document)); !names.empty())
        fmt::print(stderr, "meristem: left out because of hide or solo: {}\n", fmt::join(names, ", "));
}

} // namespace meristem
