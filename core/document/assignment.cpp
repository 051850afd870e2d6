#include "core/document/assignment.h"

#include "core/base/text.h"
#include "core/document/groups.h"
#include "core/document/value_json.h"

namespace meristem {
namespace {

using Json = nlohmann::json;

Result<Json> jsonFromNumber(std::string_view text) {
    return parseNumber(text).map([](double number) { return Json(number); });
}

Result<Json> numberJson(Json old, const std::string& facet, std::string_view text) {
    if (facet.empty() && text.starts_with('{'))
        return parseJson(text);
    Json number = old.is_object() ? std::move(old) : Json{{"value", old}};
    const Result<Json> part = facet == "formula" ? Json(text)
                              : facet == "curve" ? (text.empty() ? Json() : parseJson(text))
                              : facet.empty() || facet == "value" || facet == "spread" ? jsonFromNumber(text)
                                                                                       : Json();
    return part.map([&](const Json& json) {
        number[facet.empty() ? "value" : facet] = json;
        return number;
    });
}

Result<Json> typedJson(const Value& old, const Parameter& parameter, const std::string& facet,
                       std::string_view text, const ValueContext& context) {
    if (std::holds_alternative<Number>(old))
        return numberJson(valueToJson(old, parameter, context), facet, text);
    if (!facet.empty())
        return fail({}, "a {} has no '{}'", parameter.typeName(), facet);
    if (std::holds_alternative<bool>(old))
        return wordFromJson(text, "toggle state", {"false", "true", "off", "on", "no", "yes", "0", "1"})
            .map([](std::size_t index) { return Json(index % 2 == 1); });
    const bool isList = (!parameter.shapes.empty() && text.find_first_of("[{") != std::string_view::npos) ||
                        std::holds_alternative<CurveSet>(old) || std::holds_alternative<Files>(old) ||
                        std::holds_alternative<Picks>(old);
    return isList ? parseJson(text) : Json(text);
}

} // namespace

Result<Document> assign(Document document, NodeId id, std::string_view key, std::string_view text) {
    const Node& node = *document.find(id);
    const std::size_t dot = std::min(key.find('.'), key.size());
    if (isGroup(node))
        return findSlider(node, key.substr(0, dot)).and_then([&](const Slider& slider) {
            const std::string& own = document.find(slider.node)->type->parameters()[slider.parameter].key;
            return assign(document, slider.node, own + std::string(key.substr(dot)), text)
                .map_error([&](Error error) {
                    error.place = {.node = node.name, .key = slider.name};
                    return error;
                });
        });
    const auto index = node.type->findParameter(key.substr(0, dot));
    if (!index)
        return fail({index.error().message, {.node = node.name}});

    const Parameter& parameter = node.type->parameters()[*index];
    std::error_code noWorkingFolder;
    const ValueContext context{document, std::filesystem::current_path(noWorkingFolder)};
    const std::string facet = lowerCase(key.substr(std::min(dot + 1, key.size())));
    const auto value =
        typedJson(node.values[*index], parameter, facet, trimmed(text), context)
            .and_then([&](const Json& json) { return valueFromJson(json, parameter, context); });
    if (!value)
        return fail({value.error().message, {.node = node.name, .key = parameter.key}});
    return setValue(std::move(document), id, *index, *value);
}

Result<Document> assign(Document document, std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    const std::string_view target = trimmed(assignment.substr(0, equals));
    if (equals == std::string_view::npos || target.find('.') == std::string_view::npos)
        return fail({}, "'{}' is not of the form NODE.KEY=VALUE", assignment);

    // A name may hold dots, so the longest one that fits is meant.
    for (std::size_t dot = target.rfind('.'); dot != std::string_view::npos && dot > 0;
         dot = target.rfind('.', dot - 1))
        if (const Node* node = document.find(target.substr(0, dot))) {
            const NodeId id = node->id;
            return assign(std::move(document), id, target.substr(dot + 1), assignment.substr(equals + 1));
        }

    std::vector<std::string> names = namesOf(document.nodes);
    std::ranges::copy(namesOf(document.materials), std::back_inserter(names));
    std::ranges::copy(namesOf(document.groups), std::back_inserter(names));
    const std::string_view name = target.substr(0, target.find('.'));
    return fail({}, "there is no node named '{}'. {}", name, suggestion(name, names));
}

} // namespace meristem
