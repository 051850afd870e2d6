#include "core/io/group_file.h"

#include "core/base/path_text.h"
#include "core/base/text.h"
#include "core/components/plant.h"
#include "core/document/groups.h"
#include "core/io/plant_file.h"

namespace meristem {

bool isGroupFile(const std::filesystem::path& path) {
    return sameWord(pathText(path.extension()), fmt::format(".{}", groupExtension));
}

Result<> saveGroup(const Document& document, NodeId group, const std::filesystem::path& path) {
    return savePlant(extractGroup(withoutPhotograph(document), group), path);
}

Result<Document> loadGroup(const std::filesystem::path& path) {
    return loadPlant(path).and_then([&](Document document) -> Result<Document> {
        const std::vector<NodeId> outermost = membersOf(document, NodeId::None);
        if (document.groups.empty())
            return fail({.file = pathText(path)},
                        "the file holds no group. Open it as a plant, group its nodes and save that group");
        if (outermost.size() != 2)
            return fail({.file = pathText(path)},
                        "a group file holds one group and nothing else, but '{}' lies outside '{}'",
                        document.find(outermost[1])->name, document.find(outermost.back())->name);
        return document;
    });
}

} // namespace meristem
