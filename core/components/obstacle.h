#pragma once

#include "core/evaluate/component.h"
#include "core/io/import/imported_model.h"

namespace meristem {

/// A solid that all below it in the graph bends around, stops at or climbs. It passes its sockets through,
/// and core/evaluate/obstacles does the work.
class Obstacle : public Component {
public:
    enum class Shape { Box, Sphere, Cylinder, Ground, Mesh };
    enum class Behaviour { Bend, Stop, Climb };
    enum class Organs { Push, Drop };
    using VectorKeys = std::array<Key<Number>, 3>;

    Obstacle();

    Group obstacleGroup = group("Obstacle");
    Key<Shape> shape =
        choice(Shape::Box, {"box", "sphere", "cylinder", "ground", "mesh"},
               {.key = "shape", .help = "The kind of solid. The ground has no end, whatever its size."});
    Key<MeshFile> file = meshFile({.key = "file",
                                   .help = "An FBX, OBJ, glTF or GLB file. It need not be closed.",
                                   .when = is(shape, Shape::Mesh)});
    Key<bool> fit = toggle(false, {.key = "fit",
                                   .help = "Stretches the mesh to the size below. Otherwise it keeps its "
                                           "file's size and origin.",
                                   .when = is(shape, Shape::Mesh)});
    Key<Number> scale = uniform(number(1, {.key = "scale",
                                           .help = "Multiplies the size that the file gives: 0.01 for an OBJ "
                                                   "in centimetres.",
                                           .slider = {0.01, 4},
                                           .hard = {0.0001, 1000},
                                           .unit = Unit::Times,
                                           .when = is(fit, false)}));
    Key<Behaviour> behaviour =
        choice(Behaviour::Bend, {"bend", "stop", "climb"},
               {.key = "behaviour", .help = "Stems bend around it, stop at it, or climb over its surface."});
    Key<Number> margin = uniform(number(0.03, {.key = "margin",
                                               .help = "The gap that wood leaves.",
                                               .slider = {0, 1},
                                               .hard = {0, 1000},
                                               .unit = Unit::Metres,
                                               .when = is(behaviour, Behaviour::Bend, Behaviour::Stop)}));
    Key<Number> softness = uniform(number(0.5, {.key = "softness",
                                                .help = "How far ahead a stem starts to turn.",
                                                .slider = {0, 3},
                                                .hard = {0, 1000},
                                                .unit = Unit::Metres,
                                                .when = is(behaviour, Behaviour::Bend)}));
    Key<Number> reach = uniform(number(1, {.key = "reach",
                                           .help = "From how far a stem finds the surface.",
                                           .slider = {0, 3},
                                           .hard = {0, 1000},
                                           .unit = Unit::Metres,
                                           .when = is(behaviour, Behaviour::Climb)}));
    Key<Number> cling = climbingShare("cling", 0.8, "At 1 stems hug every edge. Lower, they arch over it.");
    Key<Number> hang = climbingShare("hang", 0.5, "How limply a stem hangs once it has left the surface.");
    Key<Number> faceOut = climbingShare("face_out", 0.9, "How far leaves turn their faces from the surface.");
    Key<Number> shingle = climbingShare("shingle", 0.5, "How far leaves point down the surface, like tiles.");
    Key<bool> floor = toggle(true, {.key = "floor",
                                    .help = "Keeps the climber above the height of the plant's foot.",
                                    .when = is(behaviour, Behaviour::Climb)});
    Key<Organs> organs =
        choice(Organs::Push, {"push", "drop"},
               {.key = "organs",
                .help = "Organs that touch it are dropped, or are first pushed aside if there is room."});

    Group placeGroup = group("Place");
    VectorKeys position = vector("position", {2.2, 0, 0},
                                 {.help = "The middle of its base, before the plant is scaled",
                                  .slider = {-10, 10},
                                  .hard = {-1000, 1000},
                                  .unit = Unit::Metres});
    VectorKeys rotation = vector("rotation", {0, 0, 0},
                                 {.help = "Turns it about its base, by X, then Y, then Z",
                                  .slider = {-180, 180},
                                  .hard = {-360, 360},
                                  .unit = Unit::Degrees});
    VectorKeys size = vector("size", {3, 3, 3},
                             {.help = "Its size along its own axes",
                              .slider = {0.05, 10},
                              .hard = {0.001, 1000},
                              .unit = Unit::Metres});

    Group surfaceGroup = group("Surface");
    Key<bool> shown =
        toggle(false, {.key = "geometry", .help = "Makes it part of the plant, in pictures and exports."});
    Key<MaterialRef> surface = material({.key = "material",
                                         .help = "The material that covers it, in place of a file's own.",
                                         .when = is(shown, true)});
    Key<Number> textureSize = uniform(number(1, {.key = "texture_size",
                                                 .help = "The width of one repeat of the texture. A mesh "
                                                         "keeps its own UVs.",
                                                 .slider = {0.1, 5},
                                                 .hard = {0.001, 1000},
                                                 .unit = Unit::Metres,
                                                 .when = is(shown, true)}));

    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override;

private:
    /// Declares `name_x`, `name_y` and `name_z`.
    VectorKeys vector(const std::string& name, glm::dvec3 initial, const Parameter& each);
    Key<Number> climbingShare(std::string key, double initial, std::string help);
};

const Obstacle& obstacleType();

inline bool isObstacle(const Node& node) {
    return node.type == &obstacleType();
}

/// Where an obstacle stands before the plant is scaled: multiply lengths by the Plant's `scale` to draw it.
/// The rotation is glm::quat(radians(rotation_x, _y, _z)), the position is the middle of its base, and the
/// scale is 1.
Placement obstaclePlacement(const Node& node);

/// Its size_x, _y and _z.
glm::vec3 obstacleSize(const Node& node);

/// Its surface at full size, to go at that placement: one piece, or one for each material of a file. Only a
/// file's pieces have a material. The ground is a sheet of size_x by size_z. Safe to call from any thread.
Result<std::vector<ImportedModel::Piece>> obstacleMeshes(const Node& node);

} // namespace meristem
