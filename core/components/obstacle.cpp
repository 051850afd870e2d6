#include "core/components/obstacle.h"

#include "core/evaluate/shaper.h"
#include "core/math/direction.h"
#include "core/mesh/grid_mesh.h"
#include "core/mesh/solid_mesh.h"

namespace meristem {
namespace {

constexpr int sidesAround = 64;

glm::vec3 vectorOf(const Node& node, const Obstacle::VectorKeys& keys) {
    return {node[keys[0]].value, node[keys[1]].value, node[keys[2]].value};
}

Mesh stretched(Mesh mesh, glm::vec3 origin, glm::vec3 factors) {
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = (vertex.position - origin) * factors;
        vertex.normal = unitOr(vertex.normal / factors, vertex.normal);
    }
    return mesh;
}

Mesh unitMesh(Obstacle::Shape shape) {
    using enum Obstacle::Shape;
    if (shape != Ground)
        return solidMesh(shape == Box      ? Solid::Box
                         : shape == Sphere ? Solid::Sphere
                                           : Solid::Cylinder,
                         sidesAround, sidesAround / 2);
    meristem::Mesh sheet;
    addGrid(sheet, 1, 1, [](int column, int row) {
        return Vertex{glm::vec3(column - 0.5, 0, 0.5 - row), {0, 1, 0}, {}};
    });
    return sheet;
}

/// Lays the texture at one size all over, with its rows level.
void layTexture(Mesh& mesh, Obstacle::Shape shape, glm::vec3 size, float repeat) {
    constexpr float pi = std::numbers::pi_v<float>;
    const bool isSphere = shape == Obstacle::Shape::Sphere;
    const float width = (size.x + size.z) / 2;
    const glm::vec2 wrapped(std::max(std::round(pi * width / repeat), 1.F),
                            (isSphere ? pi * (width + size.y) / 4 : size.y) / repeat);
    for (Vertex& vertex : mesh.vertices) {
        const glm::vec3 place = vertex.position / repeat;
        if (!isSphere && std::abs(vertex.normal.y) > 0.5F)
            vertex.uv = {place.x, -place.z * vertex.normal.y};
        else if (shape == Obstacle::Shape::Box)
            vertex.uv = {place.x * vertex.normal.z - place.z * vertex.normal.x, place.y};
        else
            vertex.uv *= wrapped;
    }
}

Result<std::vector<ImportedModel::Piece>> meshesOfFile(const Node& node) {
    const Obstacle& type = obstacleType();
    if (node[type.file].path.empty())
        return fail({.key = "file"}, "choose a mesh file");
    const std::shared_ptr<const ImportedModel> model = importModel(node[type.file].path);
    if (!model->pieces)
        return fail({model->pieces.error().message, {.key = "file"}});
    glm::vec3 origin(0);
    glm::vec3 factors(static_cast<float>(node[type.scale].value));
    if (node[type.fit]) {
        const Bounds& box = model->bounds;
        origin = glm::mix(box.min, box.max, glm::vec3(0.5, 0, 0.5));
        // A flat mesh stays flat.
        factors = obstacleSize(node) / glm::max(box.size(), 1e-4F * glm::length(box.size()) + 1e-12F);
    }
    std::vector<ImportedModel::Piece> pieces = *model->pieces;
    if (origin != glm::vec3(0) || factors != glm::vec3(1))
        for (ImportedModel::Piece& piece : pieces)
            piece.mesh = std::make_shared<Mesh>(stretched(*piece.mesh, origin, factors));
    return pieces;
}

} // namespace

Obstacle::Obstacle()
    : Component({.key = "obstacle",
                 .help = "A wall, a rock, the ground or your own mesh. All that grows below it bends around "
                         "it, stops at it or climbs it.",
                 .role = Role::Shaper,
                 .icon = "bricks"}) {}

Obstacle::VectorKeys Obstacle::vector(const std::string& name, glm::dvec3 initial, const Parameter& each) {
    VectorKeys keys;
    for (int axis = 0; axis < 3; ++axis) {
        Parameter parameter = each;
        parameter.key = name + '_' + "xyz"[axis];
        parameter.help = fmt::format("{}: {}.", each.help, "XYZ"[axis]);
        keys[axis] = uniform(number(initial[axis], std::move(parameter)));
    }
    return keys;
}

Key<Number> Obstacle::climbingShare(std::string key, double initial, std::string help) {
    return uniform(number(initial, {.key = std::move(key),
                                    .help = std::move(help),
                                    .slider = {0, 1},
                                    .hard = {0, 1},
                                    .when = is(behaviour, Behaviour::Climb)}));
}

Result<Offspring> Obstacle::grow(Growth& growth) const {
    return passSockets(growth);
}

const Obstacle& obstacleType() {
    static const Obstacle type;
    return type;
}

Placement obstaclePlacement(const Node& node) {
    const glm::vec3 angles = vectorOf(node, obstacleType().rotation);
    return {unitFrame(pitched(rolled(yawed(noTurn, angles.z), angles.y), -angles.x)),
            vectorOf(node, obstacleType().position), 1};
}

glm::vec3 obstacleSize(const Node& node) {
    return vectorOf(node, obstacleType().size);
}

Result<std::vector<ImportedModel::Piece>> obstacleMeshes(const Node& node) {
    const Obstacle::Shape shape = node[obstacleType().shape];
    if (shape == Obstacle::Shape::Mesh)
        return meshesOfFile(node);
    Mesh mesh = stretched(unitMesh(shape), glm::vec3(0), obstacleSize(node));
    layTexture(mesh, shape, obstacleSize(node), static_cast<float>(node[obstacleType().textureSize].value));
    return std::vector<ImportedModel::Piece>{{std::make_shared<Mesh>(std::move(mesh))}};
}

} // namespace meristem
