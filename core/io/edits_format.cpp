#include "core/io/edits_format.h"

#include "core/base/text.h"
#include "core/document/hand_edits.h"
#include "core/document/json_text.h"

#include <charconv>

namespace meristem {
namespace {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

/// Calls `field(key, member)` for each member of a change, so that reading and writing cannot differ.
template <typename T, typename Field>
void forEachField(T& change, const Field& field) {
    if constexpr (requires { change.name; })
        field("name", change.name);
    if constexpr (requires { change.from; })
        field("from", change.from);
    if constexpr (requires { change.along; })
        field("along", change.along);
    if constexpr (requires { change.around; })
        field("around", change.around);
    if constexpr (requires { change.offset; })
        field("offset", change.offset);
    if constexpr (requires { change.rotation; })
        field("rotation", change.rotation);
    if constexpr (requires { change.factor; })
        field("factor", change.factor);
    if constexpr (requires { change.stub; })
        field("stub", change.stub);
    if constexpr (requires { change.amount; }) {
        field("to", change.to);
        field("amount", change.amount);
    }
    if constexpr (requires { change.stroke; })
        field("stroke", change.stroke);
}

/// With the fewest digits that give the same float back.
OrderedJson toJson(float number) {
    return numberToJson(Json::parse(fmt::format("{}", number)).get<double>());
}
OrderedJson toJson(bool flag) {
    return flag;
}
/// As text, since many readers of JSON cannot hold 64 bits in a number.
OrderedJson toJson(PartName name) {
    return fmt::format("{:016x}", static_cast<std::uint64_t>(name));
}
OrderedJson toJson(glm::vec3 vector) {
    return {toJson(vector.x), toJson(vector.y), toJson(vector.z)};
}
OrderedJson toJson(const glm::quat& turn) {
    return {toJson(turn.x), toJson(turn.y), toJson(turn.z), toJson(turn.w)};
}
OrderedJson toJson(const std::vector<StrokePoint>& stroke) {
    OrderedJson points = OrderedJson::array();
    for (const StrokePoint& point : stroke) {
        points.push_back(toJson(point.position));
        points.back().push_back(toJson(point.thickness));
    }
    return points;
}

/// Throws Error.
class EditReader {
public:
    explicit EditReader(const Document& document) : m_document(document) {}

    HandEdit read(const Json& json, std::size_t place) {
        m_place = {.node = fmt::format("entry {} of 'edits'", place + 1)};
        take(checkKeys(json, {"id", "enabled", "node", "changes"}));
        const Json& id = member(json, "id");
        expect(id.is_number_unsigned() && id >= 1 && id <= std::numeric_limits<std::uint32_t>::max(),
               "a whole number from 1", id);
        HandEdit edit{EditId{id.get<std::uint32_t>()}};
        if (json.contains("enabled"))
            readInto(member(json, "enabled"), edit.enabled);
        if (const Json& name = member(json, "node"); !name.is_null())
            edit.node = m_document.nodes[take(wordFromJson(name, "node", namesOf(m_document.nodes)))].id;
        const Json& changes = member(json, "changes");
        expect(changes.is_array() && !changes.empty(), "a list of at least one change", changes);
        for (const Json& change : changes)
            edit.changes.push_back(readChange(change));
        return edit;
    }

private:
    template <typename T>
    T take(Result<T> result) const {
        if (!result)
            throw Error{result.error().message, m_place};
        if constexpr (!std::is_void_v<T>)
            return std::move(*result);
    }

    void expect(bool holds, std::string_view wanted, const Json& found) const {
        if (!holds)
            take<void>(unexpectedJson(wanted, found));
    }

    const Json& member(const Json& object, const char* key) {
        static const Json nothing;
        m_place.key = key;
        const auto found = object.find(key);
        return found == object.end() ? nothing : *found;
    }

    template <std::size_t index = 0>
    static Change changeOfKind(std::size_t kind) {
        if constexpr (index + 1 < std::variant_size_v<Change>)
            if (kind != index)
                return changeOfKind<index + 1>(kind);
        return Change(std::in_place_index<index>);
    }

    PartChange readChange(const Json& json) {
        expect(json.is_object(), "a change in { }", json);
        PartChange each{.change = changeOfKind(take(wordFromJson(member(json, "kind"), "kind of change",
                                                                 {changeNames.begin(), changeNames.end()})))};
        if (const Json& part = member(json, "part"); !part.is_null())
            readInto(part, each.part);
        std::vector<std::string> keys{"kind", "part"};
        std::visit(
            [&](auto& change) {
                forEachField(change, [&](const char* key, const auto&) { keys.emplace_back(key); });
                m_place.key.clear();
                take(checkKeys(json, keys));
                forEachField(change,
                             [&](const char* key, auto& value) { readInto(member(json, key), value); });
            },
            each.change);
        m_place.key.clear();
        take(checkChange(each));
        return each;
    }

    void readInto(const Json& json, float& number) const {
        expect(json.is_number(), "a number", json);
        number = static_cast<float>(std::clamp(json.get<double>(), -1e30, 1e30));
    }

    void readInto(const Json& json, bool& flag) const {
        expect(json.is_boolean(), "true or false", json);
        flag = json.get<bool>();
    }

    void readInto(const Json& json, PartName& name) const {
        const std::string_view text = json.is_string() ? trimmed(json.get_ref<const std::string&>()) : "";
        std::uint64_t number = 0;
        const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number, 16);
        expect(failure == std::errc() && end == text.data() + text.size(),
               "up to 16 hexadecimal digits in quotes", json);
        name = PartName{number};
    }

    void readNumbers(const Json& json, std::string_view form, std::initializer_list<float*> numbers) const {
        expect(json.is_array() && json.size() == numbers.size(), form, json);
        for (std::size_t i = 0; float* number : numbers)
            readInto(json[i++], *number);
    }

    void readInto(const Json& json, glm::vec3& vector) const {
        readNumbers(json, "[x, y, z]", {&vector.x, &vector.y, &vector.z});
    }
    void readInto(const Json& json, glm::quat& turn) const {
        readNumbers(json, "[x, y, z, w]", {&turn.x, &turn.y, &turn.z, &turn.w});
    }

    void readInto(const Json& json, std::vector<StrokePoint>& stroke) const {
        expect(json.is_array(), "a list of points", json);
        for (const Json& each : json) {
            auto& [position, thickness] = stroke.emplace_back();
            readNumbers(each, "[x, y, z, thickness]", {&position.x, &position.y, &position.z, &thickness});
        }
    }

    const Document& m_document;
    Place m_place;
};

} // namespace

OrderedJson editsToJson(const Document& document) {
    OrderedJson list = OrderedJson::array();
    for (const HandEdit& edit : document.edits.all()) {
        OrderedJson changes = OrderedJson::array();
        for (const PartChange& each : edit.changes) {
            OrderedJson json{{"kind", changeNames[each.change.index()]},
                             {"part", each.part == PartName::None ? OrderedJson() : toJson(each.part)}};
            std::visit(
                [&](const auto& change) {
                    forEachField(change,
                                 [&](const char* key, const auto& value) { json[key] = toJson(value); });
                },
                each.change);
            changes.push_back(std::move(json));
        }
        const Node* node = document.find(edit.node);
        list.push_back({{"id", edit.id},
                        {"enabled", edit.enabled},
                        {"node", node ? OrderedJson(node->name) : OrderedJson()},
                        {"changes", std::move(changes)}});
    }
    return list;
}

Result<Document> withEditsFromJson(Document document, const Json& list) {
    if (!list.is_null() && !list.is_array())
        return unexpectedJson("a list in [ ] as 'edits'", list);
    std::vector<HandEdit> edits;
    try {
        // One more than fits is enough to be refused.
        for (EditReader reader(document); edits.size() < std::min(list.size(), mostHandEdits + 1);)
            edits.push_back(reader.read(list[edits.size()], edits.size()));
    } catch (const Error& error) {
        return fail(error);
    }
    return setEdits(std::move(document), std::move(edits));
}

} // namespace meristem
