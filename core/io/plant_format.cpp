#include "core/io/plant_format.h"

#include "core/base/text.h"
#include "core/components/catalogue.h"
#include "core/components/material.h"
#include "core/components/plant.h"
#include "core/document/groups.h"
#include "core/document/value_json.h"
#include "core/io/edits_format.h"

namespace meristem {
namespace {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

constexpr std::int64_t largestId = std::numeric_limits<std::uint32_t>::max();
constexpr std::int64_t farthestPosition = 10'000'000;

OrderedJson nodeToJson(const Node& node, const ValueContext& context) {
    OrderedJson json{{"name", node.name}};
    if (node.type != &materialType()) {
        json["type"] = node.type->info().key;
        json["position"] = {node.position.x, node.position.y};
        json["hidden"] = node.hidden;
        json["solo"] = node.solo;
        json["reseed"] = node.reseed;
        json["locked_seed"] = node.lockedSeed ? OrderedJson(*node.lockedSeed) : OrderedJson();
    }
    for (std::size_t i = 0; i < node.values.size(); ++i) {
        const Parameter& parameter = node.type->parameters()[i];
        json["values"][parameter.key] = valueToJson(node.values[i], parameter, context);
    }
    return json;
}

OrderedJson groupToJson(const Document& document, const Node& group) {
    OrderedJson json{{"name", group.name},
                     {"position", {group.position.x, group.position.y}},
                     {"hidden", group.hidden},
                     {"solo", group.solo},
                     {"members", OrderedJson::array()},
                     {"sliders", OrderedJson::array()}};
    for (const NodeId member : membersOf(document, group.id))
        json["members"].push_back(document.find(member)->name);
    for (const Slider& slider : group.sliders) {
        const Node& node = *document.find(slider.node);
        json["sliders"].push_back({{"name", slider.name},
                                   {"node", node.name},
                                   {"key", node.type->parameters()[slider.parameter].key}});
    }
    return json;
}

/// Builds a document through the same edits and checks as the editor. Throws Error.
class PlantReader {
public:
    explicit PlantReader(std::filesystem::path folder) : m_folder(std::move(folder)) {}

    Document read(const Json& file) {
        if (!file.is_object() || !file.contains("meristem"))
            refuse("this is not a Meristem plant: it has no \"meristem\" key with the format's version");
        if (const auto version = whole(file, "meristem", 1, largestId); version > plantFormatVersion)
            refuse(fmt::format("a newer Meristem saved it, in format {}. This one reads up to format {}: "
                               "update it to open the file",
                               version, plantFormatVersion));
        take(checkKeys(file, {"meristem", "seed", "nodes", "links", "materials", "groups", "edits"}));
        if (file.contains("seed"))
            m_document.seed = static_cast<std::uint32_t>(whole(file, "seed", 0, largestId));
        forEach(file, "materials", &PlantReader::readMaterial);
        forEach(file, "nodes", &PlantReader::readComponent);

        if (const auto roots = std::ranges::count(m_document.nodes, &plantType(), &Node::type); roots != 1)
            refuse(fmt::format("it needs one node of type 'plant', and has {}", roots));
        std::ranges::stable_partition(m_document.nodes,
                                      [](const Node& node) { return node.type == &plantType(); });
        forEach(file, "links", &PlantReader::readLink);
        forEach(file, "groups", &PlantReader::readGroup);
        forEach(file, "groups", &PlantReader::readMembers);
        if (const Result<> nesting = checkNesting(m_document); !nesting)
            throw Error(nesting.error());
        forEach(file, "groups", &PlantReader::readSliders);
        Result<Document> edited = withEditsFromJson(std::move(m_document), field(file, "edits"));
        if (!edited)
            throw Error(edited.error());
        return std::move(*edited);
    }

private:
    [[noreturn]] void refuse(std::string message) const { throw Error{std::move(message), m_place}; }

    template <typename T>
    T take(Result<T> result) const {
        if (!result)
            refuse(result.error().message);
        if constexpr (!std::is_void_v<T>)
            return std::move(*result);
    }

    static const Json& field(const Json& object, const char* key) {
        static const Json nothing;
        const auto found = object.find(key);
        return found == object.end() ? nothing : *found;
    }

    void expect(bool holds, const std::string& wanted, const char* key, const Json& found) const {
        if (!holds)
            refuse(unexpectedJson(fmt::format("{} as '{}'", wanted, key), found).value().message);
    }

    [[nodiscard]] std::int64_t wholeValue(const Json& json, const char* key, std::int64_t min,
                                          std::int64_t max) const {
        const double number = json.is_number() ? json.get<double>() : 0.5;
        expect(number == std::round(number) && number >= static_cast<double>(min) &&
                   number <= static_cast<double>(max),
               fmt::format("a whole number from {} to {}", min, max), key, json);
        return static_cast<std::int64_t>(number);
    }

    [[nodiscard]] std::int64_t whole(const Json& object, const char* key, std::int64_t min,
                                     std::int64_t max) const {
        return wholeValue(field(object, key), key, min, max);
    }

    [[nodiscard]] bool flag(const Json& object, const char* key) const {
        const Json& json = field(object, key);
        expect(json.is_null() || json.is_boolean(), "true or false", key, json);
        return json == true;
    }

    void forEach(const Json& file, const char* key, void (PlantReader::*readItem)(const Json&)) {
        const Json& list = field(file, key);
        expect(list.is_null() || list.is_array(), "a list in [ ]", key, list);
        for (std::size_t i = 0; i < list.size(); ++i) {
            m_place = {.node = fmt::format("entry {} of '{}'", i + 1, key)};
            (this->*readItem)(list[i]);
        }
        m_place = {};
    }

    std::string readName(const Json& json) {
        const Json& text = field(json, "name");
        expect(text.is_string(), "text in quotes", "name", text);
        std::string name(trimmed(text.get_ref<const std::string&>()));
        take(checkName(m_document, NodeId::None, name));
        return m_place.node = name;
    }

    Node& readNode(const Json& json, const NodeType& type, const std::string& name) {
        Addition addition = take(addNode(std::move(m_document), type, name));
        m_document = std::move(addition.document);
        const NodeId id = addition.added.front();
        const Json& values = field(json, "values");
        expect(values.is_null() || values.is_object(), "an object in { }", "values", values);
        for (const auto& item : values.items()) {
            const std::size_t index = take(type.findParameter(item.key()));
            m_place.key = item.key();
            Value value = take(valueFromJson(item.value(), type.parameters()[index], {m_document, m_folder}));
            m_document = take(setValue(std::move(m_document), id, index, std::move(value)));
            m_place.key.clear();
        }
        return *m_document.find(id);
    }

    void readMaterial(const Json& json) {
        take(checkKeys(json, {"name", "values"}));
        readNode(json, materialType(), readName(json));
    }

    void readLook(const Json& json, Node& node) const {
        if (const Json& position = field(json, "position"); !position.is_null()) {
            expect(position.is_array() && position.size() == 2, "[x, y]", "position", position);
            for (int axis = 0; axis < 2; ++axis)
                node.position[axis] = static_cast<int>(
                    wholeValue(position[axis], "position", -farthestPosition, farthestPosition));
        }
        node.hidden = flag(json, "hidden");
        node.solo = flag(json, "solo");
    }

    void readComponent(const Json& json) {
        take(checkKeys(json,
                       {"name", "type", "position", "hidden", "solo", "reseed", "locked_seed", "values"}));
        const std::string name = readName(json);
        std::vector<const NodeType*> types = nodeTypes();
        std::erase(types, &materialType());
        std::vector<std::string> keys;
        for (const NodeType* type : types)
            keys.push_back(type->info().key);

        Node& node =
            readNode(json, *types[take(wordFromJson(field(json, "type"), "component type", keys))], name);
        readLook(json, node);
        if (json.contains("reseed"))
            node.reseed = static_cast<std::uint32_t>(whole(json, "reseed", 0, largestId));
        if (!field(json, "locked_seed").is_null())
            node.lockedSeed = static_cast<std::uint32_t>(whole(json, "locked_seed", 0, largestId));
    }

    void readLink(const Json& json) {
        take(checkKeys(json, {"id", "from", "to", "kind", "depth", "symbol"}));
        if (m_document.links.size() == mostLinks)
            refuse(fmt::format("a plant can have at most {} links", mostLinks));
        const std::vector<std::string> names = namesOf(m_document.nodes);
        const auto end = [&](const char* key) {
            return m_document.nodes[take(wordFromJson(field(json, key), "node", names))].id;
        };
        Link link{LinkId{static_cast<std::uint32_t>(whole(json, "id", 1, largestId))}, end("from"), end("to"),
                  static_cast<LinkKind>(take(wordFromJson(field(json, "kind"), "link kind",
                                                          {linkKindNames.begin(), linkKindNames.end()})))};
        if (json.contains("depth"))
            link.depth = static_cast<int>(whole(json, "depth", 0, deepestRecursion));
        if (const Json& symbol = field(json, "symbol"); !symbol.is_null()) {
            expect(symbol.is_string(), "a letter in quotes", "symbol", symbol);
            link.symbol = symbol.get<std::string>();
        }
        if (m_document.find(link.id))
            refuse(fmt::format("another link already has the id {}", static_cast<std::uint32_t>(link.id)));
        take(checkLink(m_document, link));
        m_document.links.push_back(link);
    }

    void readGroup(const Json& json) {
        take(checkKeys(json, {"name", "position", "hidden", "solo", "members", "sliders"}));
        readLook(json, readNode(json, groupType(), readName(json)));
    }

    [[nodiscard]] const Node& named(const Json& name, const char* key) const {
        expect(name.is_string(), "a name in quotes", key, name);
        const std::string_view text = trimmed(name.get_ref<const std::string&>());
        const Node* node = m_document.find(text);
        if (!node)
            refuse(fmt::format("there is no node named '{}'. {}", text,
                               suggestion(text, namesOf(m_document.nodes))));
        return *node;
    }

    NodeId enterGroup(const Json& json) {
        const Node& group = named(field(json, "name"), "name");
        m_place.node = group.name;
        return group.id;
    }

    void readMembers(const Json& json) {
        const NodeId group = enterGroup(json);
        const Json& members = field(json, "members");
        expect(members.is_array() && !members.empty(), "a list of at least one name", "members", members);
        for (const Json& name : members) {
            Node& member = *m_document.find(named(name, "members").id);
            if (member.type == &plantType() || member.type == &materialType())
                refuse(fmt::format("'{}' cannot be in a group: only components and other groups can",
                                   member.name));
            if (member.group != NodeId::None)
                refuse(fmt::format("'{}' is already in the group '{}'", member.name,
                                   m_document.find(member.group)->name));
            member.group = group;
        }
    }

    void readSliders(const Json& json) {
        const NodeId group = enterGroup(json);
        const Json& sliders = field(json, "sliders");
        expect(sliders.is_null() || sliders.is_array(), "a list in [ ]", "sliders", sliders);
        for (const Json& entry : sliders) {
            take(checkKeys(entry, {"name", "node", "key"}));
            for (const char* key : {"name", "key"})
                expect(field(entry, key).is_string(), "text in quotes", key, field(entry, key));
            m_place.key = entry["name"];
            const Node& node = named(field(entry, "node"), "node");
            const Slider slider{m_place.key, node.id,
                                take(node.type->findParameter(entry["key"].get<std::string>()))};
            m_document = take(putSlider(std::move(m_document), group, slider));
            m_place.key.clear();
        }
    }

    std::filesystem::path m_folder;
    Document m_document;
    Place m_place;
};

} // namespace

std::string documentToText(const Document& document, const std::filesystem::path& folder) {
    const auto nodesToJson = [&](std::span<const Node> nodes) {
        OrderedJson list = OrderedJson::array();
        for (const Node& node : nodes)
            list.push_back(nodeToJson(node, {document, folder}));
        return list;
    };
    OrderedJson links = OrderedJson::array();
    for (const Link& link : document.links) {
        links.push_back({{"id", link.id},
                         {"from", document.find(link.from)->name},
                         {"to", document.find(link.to)->name},
                         {"kind", linkKindNames[static_cast<std::size_t>(link.kind)]},
                         {"depth", link.depth}});
        if (!link.symbol.empty())
            links.back()["symbol"] = link.symbol;
    }
    OrderedJson file{{"meristem", plantFormatVersion},
                     {"seed", document.seed},
                     {"nodes", nodesToJson(document.nodes)},
                     {"links", links},
                     {"materials", nodesToJson(document.materials)}};
    for (const Node& group : document.groups)
        file["groups"].push_back(groupToJson(document, group));
    if (!document.edits.empty())
        file["edits"] = editsToJson(document);
    return printJson(file);
}

Result<Document> documentFromText(std::string_view text, const std::filesystem::path& folder) {
    if (trimmed(text).empty())
        return fail({}, "the file is empty");
    const Result<Json> file = parseJson(text);
    if (!file)
        return fail(file.error().place, "the file is damaged{}: {}",
                    trimmed(text).starts_with('{') ? "" : ", or is not a Meristem plant",
                    file.error().message);
    try {
        return PlantReader(folder).read(*file);
    } catch (const Error& error) {
        return fail(error);
    }
}

} // namespace meristem
