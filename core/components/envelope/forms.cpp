#include "core/components/envelope/envelope.h"
#include "core/evaluate/obstacles/barrier.h"
#include "core/math/direction.h"
#include "core/mesh/grid_mesh.h"
#include "core/mesh/solid_mesh.h"

namespace meristem {
namespace {

using colonisation::Form;

constexpr int sidesAround = 40;
/// The vertices around a rounded edge.
constexpr int perEdge = 5;

float valueOf(const Node& node, Key<Number> key) {
    return static_cast<float>(node[key].value);
}

glm::vec3 sizeOf(const Node& node) {
    const Envelope& type = envelopeType();
    return {valueOf(node, type.width), valueOf(node, type.height), valueOf(node, type.depth)};
}

glm::mat3 stretchBy(glm::vec3 factors) {
    return {factors.x, 0, 0, 0, factors.y, 0, 0, 0, factors.z};
}

/// Closed, and within a cube of side 1 that stands on the origin.
Result<Mesh> revolved(const Profile& profile) {
    std::vector<glm::dvec2> line = profile.trace(48);
    Bounds bounds;
    for (const glm::dvec2 point : line)
        bounds.include(glm::vec3(point, 0));
    if (bounds.max.x < 1e-6F || bounds.size().y < 1e-6F)
        return fail({.key = "profile"}, "the silhouette has no {}. Move its points apart",
                    bounds.max.x < 1e-6F ? "width" : "height");
    const glm::dvec2 first = line.front();
    const glm::dvec2 last = line.back();
    if (first.x > 0 && last.x > 0 && glm::distance(first, last) < bounds.size().y / 4) {
        line.push_back(first);
    } else {
        line.insert(line.begin(), {0, first.y});
        line.emplace_back(0, last.y);
    }
    Mesh mesh;
    addGrid(mesh, sidesAround, static_cast<int>(line.size()) - 1, [&](int column, int row) {
        const glm::vec2 point = (glm::vec2(line[row]) - glm::vec2(0, bounds.min.y)) /
                                glm::vec2(2 * bounds.max.x, bounds.size().y);
        const SinCos around = sinCos(360.0 * (column % sidesAround) / sidesAround);
        return Vertex{{point.x * around.sin, point.y, point.x * around.cos}, {}, {}};
    });
    return mesh;
}

/// In the same cube, with edges that are round once it is stretched to `size`.
Mesh roundedBox(glm::vec3 size, float rounding, float taper) {
    const float radius = rounding * std::min({size.x, size.y, size.z}) / 2;
    const glm::vec3 core = size / 2.F - radius;
    const glm::vec3 inset = taper * std::min(size.x, size.z) / size;
    Mesh mesh;
    addGrid(mesh, 4 * perEdge, 2 * perEdge + 1, [&](int column, int row) {
        if (row == 0 || row == 2 * perEdge + 1)
            return Vertex{{0, row == 0 ? 0 : 1, 0}, {}, {}};
        // Each quarter starts at the angle where the last one ended, across a flat side.
        const auto angleOf = [](int index) {
            const int quarters = index / perEdge;
            return 90.F * static_cast<float>(index - quarters) / (perEdge - 1);
        };
        const int around = column % (4 * perEdge);
        const int quarter = around / perEdge;
        const glm::vec3 corner(quarter < 2 ? 1 : -1, row > perEdge ? 1 : -1, quarter % 3 == 0 ? 1 : -1);
        const glm::vec3 place =
            (corner * core + radius * directionOf(angleOf(around), angleOf(row - 1) - 90)) / size;
        const float up = place.y + 0.5F;
        return Vertex{{place.x * (1 - inset.x * up), up, place.z * (1 - inset.z * up)}, {}, {}};
    });
    return mesh;
}

Result<Mesh> unitMeshOf(const Node& node) {
    const Envelope& type = envelopeType();
    switch (node[type.shape]) {
    case Envelope::Shape::Silhouette:
        return revolved(node[type.outline]);
    case Envelope::Shape::Box:
        return roundedBox(sizeOf(node), valueOf(node, type.rounding), valueOf(node, type.taper));
    case Envelope::Shape::Cylinder:
        return solidMesh(Solid::Cylinder, sidesAround, 1);
    case Envelope::Shape::Cone:
        return solidMesh(Solid::Cone, sidesAround, 1);
    default:
        return solidMesh(Solid::Sphere, sidesAround, sidesAround / 2);
    }
}

Form stretchedTo(std::vector<std::shared_ptr<const Mesh>> meshes, glm::vec3 size,
                 const std::stop_token& stop) {
    auto probe = std::make_shared<const MeshProbe>(meshes, stop);
    return {std::move(meshes), std::move(probe), stretchBy(size)};
}

Form stacked(const Mesh& unit, const Node& node, const std::stop_token& stop) {
    const Envelope& type = envelopeType();
    std::vector<std::shared_ptr<const Mesh>> meshes;
    float base = 0;
    float scale = 1;
    for (int tier = 0; tier < node[type.tiers].value; ++tier) {
        auto mesh = std::make_shared<Mesh>(unit);
        for (Vertex& vertex : mesh->vertices)
            vertex.position = vertex.position * scale + glm::vec3(0, base, 0);
        meshes.push_back(std::move(mesh));
        base += scale * (1 + valueOf(node, type.tierGap));
        scale *= valueOf(node, type.tierSize);
    }
    return stretchedTo(std::move(meshes), sizeOf(node), stop);
}

glm::mat3 turnOf(const Node& node) {
    return glm::mat3_cast(
        pitched(rolled(noTurn, valueOf(node, envelopeType().turn)), -valueOf(node, envelopeType().tilt)));
}

Result<Form> formOfFile(const Node& node, const std::stop_token& stop) {
    const Envelope& type = envelopeType();
    if (node[type.file].path.empty())
        return fail({.key = "file"}, "choose the mesh file to grow into");
    const std::shared_ptr<const ImportedModel> model = importModel(node[type.file].path);
    if (!model->pieces)
        return fail({model->pieces.error().message, {.key = "file"}});
    Form form{.probe = keptProbe(model, {false, glm::vec3(1)}, *model->pieces, stop), .axes = turnOf(node)};
    for (const ImportedModel::Piece& piece : *model->pieces)
        form.meshes.push_back(piece.mesh);
    if (node[type.fit] == Envelope::Fit::File)
        return form;

    // It is measured once it is tipped, so that it stands on its new base.
    const glm::mat3 tipped = glm::mat3_cast(pitched(noTurn, -valueOf(node, type.tilt)));
    Bounds bounds;
    for (const std::shared_ptr<const Mesh>& mesh : form.meshes)
        for (const Vertex& vertex : mesh->vertices)
            bounds.include(tipped * vertex.position);
    const glm::vec3 own = glm::max(bounds.size(), 1e-12F);
    glm::vec3 factors = sizeOf(node) / own;
    const float least = std::min({factors.x, factors.y, factors.z});
    for (int axis = 0; axis < 3; ++axis)
        if (node[type.fit] == Envelope::Fit::Within || own[axis] < 1e-3F * glm::length(own))
            factors[axis] = least;
    const glm::mat3 fitted = glm::mat3_cast(rolled(noTurn, valueOf(node, type.turn))) * stretchBy(factors);
    form.axes = fitted * tipped;
    form.origin = -(fitted * glm::mix(bounds.min, bounds.max, glm::vec3(0.5, 0, 0.5)));
    return form;
}

} // namespace

std::vector<NamedShape> Envelope::silhouettes() {
    return {{"Crown", Profile{{{0, 2}, {0.55, 1.75}, {0.95, 1}, {0.9, 0.3}, {0.45, 0.04}, {0, 0}}}},
            {"Egg", Profile{{{0, 2}, {0.45, 1.75}, {0.95, 0.8}, {0.7, 0.15}, {0, 0}}}},
            {"Flame", Profile{{{0, 2}, {0.12, 1.88}, {0.6, 1.2}, {1, 0.45}, {0.6, 0.06}, {0, 0}}}},
            {"Vase", Profile{{{0, 2}, {0.7, 1.88}, {1, 1.5}, {0.55, 0.65}, {0.12, 0}}}},
            {"Parasol", Profile{{{0, 1}, {0.6, 0.86}, {1, 0.45}, {0.55, 0.3}, {0.1, 0}}}},
            {"Chess piece",
             Profile{{{0, 2}, {0.36, 1.85}, {0.4, 1.5}, {0.22, 1.25}, {0.4, 0.75}, {0.9, 0.3}, {0.9, 0}}}},
            {"Ring", Profile{{{0.7, 0}, {0.7, 0.5}, {1, 0.5}, {1, 0}, {0.7, 0}}, false}}};
}

Result<Form> envelopeForm(const Node& node, const std::stop_token& stop) {
    const Envelope& type = envelopeType();
    const auto turned = [&](const Mesh& unit) {
        Form form = stacked(unit, node, stop);
        const glm::vec3 middle(0, valueOf(node, type.height) / 2, 0);
        form.axes = turnOf(node) * form.axes;
        form.origin = middle - turnOf(node) * middle;
        return form;
    };
    Result<Form> form =
        node[type.shape] == Envelope::Shape::Mesh ? formOfFile(node, stop) : unitMeshOf(node).map(turned);
    if (form)
        form->origin +=
            glm::vec3(valueOf(node, type.shiftX), valueOf(node, type.lift), valueOf(node, type.shiftZ));
    return form;
}

Form spindleForm(float length, const std::stop_token& stop) {
    Form form = stretchedTo({std::make_shared<Mesh>(solidMesh(Solid::Sphere, 12, 8))},
                            length * glm::vec3(0.4, 0.75, 0.4), stop);
    form.origin.y = length / 4;
    return form;
}

double envelopeRoom(const Node& node) {
    const auto form = envelopeForm(node, {});
    if (!form)
        return 0.1;
    const colonisation::Shape shape(*form, node[envelopeType().fill], true, {});
    const double spacing = shape.spacing(static_cast<std::size_t>(node[envelopeType().points].value));
    return spacing * (shape.fill() == Envelope::Fill::Volume ? 0.75 : 1.1);
}

std::optional<Starter> envelopeStarter(const NodeType* type, const Site& site) {
    if (type != &envelopeType())
        return std::nullopt;
    if (site.parent.type->info().role == Role::Root)
        return Starter{{{"flare", "0.25"}}};
    // On another part it is one tuft among many.
    const double size = site.room * (site.kind == LinkKind::Each ? 2.5 : 5);
    return Starter{{{"width", metres(size)},
                    {"height", metres(size)},
                    {"depth", metres(size)},
                    {"lift", metres(size / 4)},
                    {"radius", metres(size / 50)},
                    {"points", site.kind == LinkKind::Each ? "150" : "600"}}};
}

} // namespace meristem
