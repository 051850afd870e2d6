#include "core/document/value_json.h"

#include "core/base/overloaded.h"
#include "core/base/path_text.h"
#include "core/base/text.h"

#include <charconv>
#include <utility>

namespace meristem {
namespace {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

OrderedJson pointToJson(glm::dvec2 point) {
    return {numberToJson(point.x), numberToJson(point.y)};
}

OrderedJson pointToJson(const CurvePoint& point) {
    OrderedJson json = pointToJson(glm::dvec2(point.x, point.y));
    if (point.slope)
        json.push_back(numberToJson(*point.slope));
    return json;
}

template <typename Drawing>
OrderedJson drawingToJson(const Drawing& drawing) {
    OrderedJson points = OrderedJson::array();
    for (const auto& point : drawing.points)
        points.push_back(pointToJson(point));
    return drawing.smooth ? points : OrderedJson{{"points", points}, {"smooth", false}};
}

template <typename Drawing>
Result<Drawing> drawingFromJson(const Json& json) {
    if (json.is_object()) {
        if (auto keys = checkKeys(json, {"points", "smooth"}); !keys)
            return fail(keys.error());
        const Json smooth = json.value("smooth", Json(true));
        if (!smooth.is_boolean())
            return unexpectedJson("true or false", smooth);
        return drawingFromJson<Drawing>(json.value("points", Json())).map([&](Drawing drawing) {
            drawing.smooth = smooth;
            return drawing;
        });
    }
    if (!json.is_array())
        return unexpectedJson("points such as [[0, 1], [1, 0.5]]", json);
    constexpr bool takesSlopes = std::is_same_v<Drawing, Curve>;
    Drawing drawing;
    for (const Json& point : json) {
        if (!point.is_array() || point.size() < 2 || point.size() > (takesSlopes ? 3 : 2) ||
            !std::ranges::all_of(point, &Json::is_number))
            return unexpectedJson("a point such as [0.5, 1]", point);
        drawing.points.push_back({point[0].get<double>(), point[1].get<double>()});
        if constexpr (takesSlopes)
            if (point.size() == 3)
                drawing.points.back().slope = point[2].get<double>();
    }
    return drawing;
}

OrderedJson varyingNumberToJson(const Number& number) {
    OrderedJson json{{"value", numberToJson(number.value)}};
    if (number.spread != 0)
        json["spread"] = numberToJson(number.spread);
    if (number.curve)
        json["curve"] = drawingToJson(*number.curve);
    if (!number.formula.empty())
        json["formula"] = number.formula;
    return json;
}

Result<Value> numberFromJson(const Json& json) {
    if (json.is_number())
        return Number{json.get<double>()};
    if (!json.is_object())
        return unexpectedJson("a number", json);
    if (auto keys = checkKeys(json, {"value", "spread", "curve", "formula"}); !keys)
        return fail(keys.error());
    const Json value = json.value("value", Json());
    const Json spread = json.value("spread", Json(0));
    const Json formula = json.value("formula", Json(""));
    if (!value.is_number() || !spread.is_number())
        return value.is_number() ? unexpectedJson("a number as the spread", spread)
                                 : unexpectedJson("a number as the value", value);
    if (!formula.is_string())
        return unexpectedJson("a formula in quotes", formula);
    Number number{
        value.get<double>(), spread.get<double>(), {}, std::string(trimmed(formula.get<std::string>()))};
    if (const Json curve = json.value("curve", Json()); !curve.is_null()) {
        const auto drawing = drawingFromJson<Curve>(curve);
        if (!drawing)
            return fail(drawing.error());
        number.curve = *drawing;
    }
    return number;
}

Result<Value> colourFromJson(const Json& json) {
    std::string text = json.is_string() ? json.get<std::string>() : "";
    if (text.starts_with('#'))
        text.erase(0, 1);
    unsigned rgb = 0;
    if (text.size() != 6 || std::from_chars(text.data(), text.data() + 6, rgb, 16).ptr != text.data() + 6)
        return unexpectedJson("a colour such as \"#4c7a2b\"", json);
    return Colour{glm::u8vec3(rgb >> 16, rgb >> 8, rgb)};
}

template <typename File>
Result<Value> fileFromJson(const Json& json, const std::filesystem::path& folder) {
    if (!json.is_string())
        return unexpectedJson("the path of a file", json);
    std::string text = json.get<std::string>();
    if (text.empty())
        return File{};
    // A path typed on Windows means the same everywhere.
    std::ranges::replace(text, '\\', '/');
    return File{(folder / pathFromText(text)).lexically_normal()};
}

Json fileToJson(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return path.empty() ? "" : pathText(path.lexically_proximate(folder));
}

Result<Value> materialFromJson(const Json& json, const Document& document) {
    if (json == "")
        return MaterialRef{};
    return wordFromJson(json, "material", namesOf(document.materials)).map([&](std::size_t index) -> Value {
        return MaterialRef{document.materials[index].id};
    });
}

/// A list of lines, which diffs as the text would.
OrderedJson linesToJson(std::string_view text) {
    OrderedJson lines = OrderedJson::array();
    for (std::size_t end; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1))
        lines.push_back(text.substr(0, end));
    lines.push_back(text);
    return lines;
}

Result<std::string> linesFromJson(const Json& json) {
    if (json.is_string())
        return withPlainLineEnds(json.get<std::string>());
    if (!json.is_array() || !std::ranges::all_of(json, &Json::is_string))
        return unexpectedJson("text in quotes, or a list of lines", json);
    return withPlainLineEnds(fmt::to_string(fmt::join(json.get<std::vector<std::string>>(), "\n")));
}

template <typename Items, typename Convert>
OrderedJson namedToJson(const Items& items, const char* key, Convert convert) {
    OrderedJson list = OrderedJson::array();
    for (const auto& [name, item] : items)
        list.push_back({{"name", name}, {key, convert(item)}});
    return list;
}

/// Reads [{"name": ..., key: ...}].
template <typename Items, typename Convert>
Result<Items> namedFromJson(const Json& json, const char* key, Convert convert) {
    if (!json.is_array())
        return unexpectedJson("a list in [ ]", json);
    Items items;
    for (const Json& entry : json) {
        const auto item =
            checkKeys(entry, {"name", key}).and_then([&] { return convert(entry.value(key, Json())); });
        if (!item)
            return fail(item.error());
        const Json name = entry.value("name", Json());
        if (!name.is_string())
            return unexpectedJson("a name in quotes", name);
        items.insert(items.end(), {name.get<std::string>(), *item});
    }
    return items;
}

/// A list of layers from the bottom up, each a list of rows from the back, each a list of offsets from the
/// left.
OrderedJson latticeToJson(const Lattice& lattice) {
    OrderedJson layers;
    for (std::size_t point = 0; point < lattice.offsets.size(); ++point) {
        const glm::ivec3 cell = lattice.cellOf(point);
        const glm::dvec3 offset = lattice.offsets[point];
        layers[cell.y]["rows"][cell.z][cell.x] = {numberToJson(offset.x), numberToJson(offset.y),
                                                  numberToJson(offset.z)};
    }
    return layers;
}

Result<Value> latticeFromJson(const Json& json) {
    if (!json.is_array())
        return unexpectedJson("a list of layers in [ ]", json);
    Lattice lattice{{0, json.size(), 0}, {}};
    const auto isAlike = [](const Json& list, int& length) {
        length = length == 0 ? static_cast<int>(list.size()) : length;
        return list.is_array() && !list.empty() && std::cmp_equal(list.size(), length);
    };
    for (const Json& layer : json) {
        if (auto keys = checkKeys(layer, {"rows"}); !keys)
            return fail(keys.error());
        const Json rows = layer.value("rows", Json());
        if (!isAlike(rows, lattice.size.z))
            return unexpectedJson("as many rows in each layer as in the first", rows);
        for (const Json& row : rows) {
            if (!isAlike(row, lattice.size.x))
                return unexpectedJson("as many offsets in each row as in the first", row);
            for (const Json& offset : row) {
                if (!offset.is_array() || offset.size() != 3 ||
                    !std::ranges::all_of(offset, &Json::is_number))
                    return unexpectedJson("an offset such as [0.2, 0, 0]", offset);
                lattice.offsets.emplace_back(offset[0].get<double>(), offset[1].get<double>(),
                                             offset[2].get<double>());
            }
        }
    }
    return lattice;
}

OrderedJson picksToJson(const Picks& picks) {
    OrderedJson list = OrderedJson::array();
    for (const TurnedBox& box : picks.boxes)
        list.push_back({{"centre", pointToJson(box.centre)},
                        {"size", pointToJson(box.size)},
                        {"turn", numberToJson(box.turn)}});
    return list;
}

Result<Value> picksFromJson(const Json& json) {
    if (!json.is_array())
        return unexpectedJson("a list of picks in [ ]", json);
    Picks picks;
    for (const Json& entry : json) {
        if (auto keys = checkKeys(entry, {"centre", "size", "turn"}); !keys)
            return fail(keys.error());
        TurnedBox& box = picks.boxes.emplace_back();
        for (const auto& [key, target] : {std::pair("centre", &box.centre), std::pair("size", &box.size)}) {
            const Json pair = entry.value(key, Json());
            if (!pair.is_array() || pair.size() != 2 || !std::ranges::all_of(pair, &Json::is_number))
                return unexpectedJson(fmt::format("a {} such as [0.25, 0.4]", key), pair);
            *target = {pair[0].get<double>(), pair[1].get<double>()};
        }
        const Json turn = entry.value("turn", Json(0));
        if (!turn.is_number())
            return unexpectedJson("a turn in degrees", turn);
        box.turn = turn.get<double>();
    }
    return picks;
}

Result<Value> shapeNamed(const Json& name, const Parameter& parameter) {
    std::vector<std::string> names;
    for (const NamedShape& shape : parameter.shapes)
        names.push_back(shape.name);
    return wordFromJson(name, "shape", names).map([&](std::size_t index) {
        return parameter.shapes[index].shape;
    });
}

} // namespace

OrderedJson valueToJson(const Value& value, const Parameter& parameter, const ValueContext& context) {
    return std::visit<OrderedJson>(
        Overloaded{[](const Number& number) {
                       return number.isPlain() ? numberToJson(number.value) : varyingNumberToJson(number);
                   },
                   [](bool toggle) { return toggle; },
                   [&](Choice choice) { return parameter.choices[choice.index]; },
                   [](Colour colour) {
                       return fmt::format("#{:02x}{:02x}{:02x}", colour.srgb.r, colour.srgb.g, colour.srgb.b);
                   },
                   [&](const ImageFile& image) { return fileToJson(image.path, context.folder); },
                   [&](const MeshFile& mesh) { return fileToJson(mesh.path, context.folder); },
                   [&](MaterialRef material) {
                       return material.id == NodeId::None ? "" : context.document.find(material.id)->name;
                   },
                   [](const Text& text) { return linesToJson(text.text); },
                   [](const CurveSet& set) { return namedToJson(set.curves, "curve", drawingToJson<Curve>); },
                   [](const Files& files) { return namedToJson(*files.texts, "text", linesToJson); },
                   [](const PlaceFormula& formula) { return formula.text; },
                   [](const Lattice& lattice) { return latticeToJson(lattice); },
                   [](const Picks& picks) { return picksToJson(picks); },
                   [](const Curve& curve) { return drawingToJson(curve); },
                   [](const Profile& profile) { return drawingToJson(profile); }},
        value);
}

Result<Value> valueFromJson(const Json& json, const Parameter& parameter, const ValueContext& context) {
    if (json.is_string() && !parameter.shapes.empty())
        return shapeNamed(json, parameter);
    return std::visit<Result<Value>>(
        Overloaded{
            [&](const Number&) { return numberFromJson(json); },
            [&](bool) {
                return json.is_boolean() ? Result<Value>(json.get<bool>())
                                         : unexpectedJson("true or false", json);
            },
            [&](Choice) {
                return wordFromJson(json, "choice", parameter.choices).map([](std::size_t index) -> Value {
                    return Choice{static_cast<int>(index)};
                });
            },
            [&](Colour) { return colourFromJson(json); },
            [&](const ImageFile&) { return fileFromJson<ImageFile>(json, context.folder); },
            [&](const MeshFile&) { return fileFromJson<MeshFile>(json, context.folder); },
            [&](MaterialRef) { return materialFromJson(json, context.document); },
            [&](const Text&) {
                return linesFromJson(json).map(
                    [](std::string text) -> Value { return Text{std::move(text)}; });
            },
            [&](const CurveSet&) {
                return namedFromJson<std::vector<NamedCurve>>(json, "curve", drawingFromJson<Curve>)
                    .map([](auto curves) -> Value { return CurveSet{std::move(curves)}; });
            },
            [&](const Files&) {
                return namedFromJson<Files::Texts>(json, "text", linesFromJson).map([](auto texts) -> Value {
                    return Files{std::make_shared<Files::Texts>(std::move(texts))};
                });
            },
            [&](const PlaceFormula&) -> Result<Value> {
                if (!json.is_string() && !json.is_number())
                    return unexpectedJson("a formula in quotes", json);
                return PlaceFormula{json.is_string() ? std::string(trimmed(json.get<std::string>()))
                                                     : json.dump()};
            },
            [&](const Lattice&) { return latticeFromJson(json); },
            [&](const Picks&) { return picksFromJson(json); },
            [&](const Curve&) -> Result<Value> { return drawingFromJson<Curve>(json); },
            [&](const Profile&) -> Result<Value> { return drawingFromJson<Profile>(json); }},
        parameter.initial);
}

} // namespace meristem
