#include "app/commands.h"
#include "core/document/value_json.h"
#include "core/evaluate/pipeline.h"
#include "core/mesh/flatten.h"

namespace meristem {
namespace {

using Json = nlohmann::ordered_json;

struct Times {
    double grow;
    double mesh;
    double flatten;
};

Result<Times> medianTimes(Document document, int repeats) {
    std::vector<Times> runs;
    Pipeline pipeline;
    for (int run = 0; run < repeats; ++run, ++document.seed) {
        const Plant plant = pipeline.run(document, {}, Baking::Draft).value();
        if (!plant.problems.empty())
            return fail(plant.problems.front().error);
        Stopwatch stopwatch;
        const Mesh flat = flatten(*plant.scene.geometry);
        runs.push_back({plant.growTime.count(), plant.meshTime.count(), stopwatch.lap().count()});
    }
    const auto median = [&](double Times::*stage) {
        std::ranges::sort(runs, {}, stage);
        return (runs[runs.size() / 2].*stage + runs[(runs.size() - 1) / 2].*stage) / 2;
    };
    return Times{median(&Times::grow), median(&Times::mesh), median(&Times::flatten)};
}

Json plainValues(const Document& document, const Node& node) {
    Json values;
    for (std::size_t i = 0; i < node.values.size(); ++i) {
        const Parameter& parameter = node.type->parameters()[i];
        const auto* number = std::get_if<Number>(&node.values[i]);
        values[parameter.key] =
            number ? numberToJson(number->value) : valueToJson(node.values[i], parameter, {document});
    }
    return values;
}

Json describe(const Document& document, const Plant& plant) {
    const SceneGeometry& geometry = *plant.scene.geometry;
    const auto corner = [&](glm::vec3 point) {
        return geometry.bounds.empty() ? Json{0, 0, 0} : Json{point.x, point.y, point.z};
    };
    const NodeReport total = plant.total();
    Json nodes = Json::array();
    for (const NodeReport& report : plant.nodes) {
        const Node& node = *document.find(report.node);
        nodes.push_back({{"name", node.name},
                         {"type", node.type->info().key},
                         {"count", std::max(report.instances, report.stems)},
                         {"triangles", report.triangles},
                         {"values", plainValues(document, node)}});
    }
    Json materials = Json::array();
    for (const Node& material : document.materials)
        materials.push_back({{"name", material.name}, {"values", plainValues(document, material)}});
    return {{"seed", document.seed},
            {"triangles", geometry.triangleCount()},
            {"vertices", geometry.vertexCount()},
            {"stems", total.stems},
            {"organs", total.organs},
            {"height", plant.height()},
            {"bounds", {{"min", corner(geometry.bounds.min)}, {"max", corner(geometry.bounds.max)}}},
            {"nodes", nodes},
            {"materials", materials}};
}

void printText(const Json& info, glm::vec3 size, Times times) {
    const auto count = [](const Json& json) {
        return fmt::to_string(fmt::group_digits(json.get<std::size_t>()));
    };
    for (const char* key : {"triangles", "vertices", "stems", "organs"})
        fmt::print("{:<10} {}\n", key, count(info[key]));
    fmt::print("{:<10} {:.3g} m tall, {:.3g} by {:.3g} m across\n", "size", info["height"].get<double>(),
               size.x, size.z);
    fmt::print("{:<10} grow {:.1f} ms, mesh {:.1f} ms, flatten {:.1f} ms\n\n", "time", times.grow, times.mesh,
               times.flatten);
    constexpr std::string_view row = "{:<20} {:<12} {:>10} {:>11}\n";
    fmt::print(row, "node", "type", "count", "triangles");
    for (const Json& node : info["nodes"])
        fmt::print(row, node["name"].get<std::string>(), node["type"].get<std::string>(),
                   count(node["count"]), count(node["triangles"]));
}

} // namespace

Result<> runInfo(const InputOptions& options, bool asJson, int repeats) {
    const Result<Input> input = openInput(options);
    const Result<Plant> plant =
        input.and_then([](const Input& opened) { return evaluate(opened.document, Baking::Draft); });
    const Result<Times> times =
        plant.and_then([&](const Plant&) { return medianTimes(input->document, repeats); });
    if (!times)
        return fail(times.error());

    noteHiddenNodes(input->document);
    Json info = describe(input->document, *plant);
    info["milliseconds"] = {{"grow", times->grow}, {"mesh", times->mesh}, {"flatten", times->flatten}};
    if (asJson)
        fmt::print("{}", printJson(info));
    else
        printText(info, plant->scene.geometry->bounds.size(), *times);
    return {};
}

} // namespace meristem
