#include "core/components/catalogue.h"
#include "core/components/organ.h"
#include "core/mesh/solid_mesh.h"

namespace meristem {
namespace {

class Primitive : public OrganType {
public:
    Primitive()
        : OrganType({.key = "primitive",
                     .help = "A box, sphere, cone, cylinder or disc, for fruit, seeds, buds and thorns.",
                     .icon = "box-fill",
                     .terminal = true}) {}

    [[nodiscard]] std::optional<StarterMaterial> starterMaterial() const override {
        return StarterMaterial{"fruit", {{"colour", "#c8552e"}, {"roughness", "0.45"}}};
    }

private:
    Group shapeGroup = group("Shape");
    Key<Solid> solid = choice(Solid::Sphere, {"box", "sphere", "cone", "cylinder", "disc"},
                              {.key = "shape", .help = "The kind of solid."});
    Key<Number> size = number(0.06, {.key = "size",
                                     .help = "Its width.",
                                     .slider = {0.001, 0.5},
                                     .hard = {0.0001, 1000},
                                     .unit = Unit::Metres});
    Key<Number> height =
        number(1, {.key = "height",
                   .help = "Its height, as a share of its width.",
                   .slider = {0.05, 5},
                   .hard = {0.001, 1000},
                   .unit = Unit::Times,
                   .when = is(solid, Solid::Box, Solid::Sphere, Solid::Cone, Solid::Cylinder)});
    Key<Number> depth = number(1, {.key = "depth",
                                   .help = "Its depth, as a share of its width.",
                                   .slider = {0.05, 5},
                                   .hard = {0.001, 1000},
                                   .unit = Unit::Times});
    Key<Number> sink = number(0, {.key = "sink",
                                  .help = "The share of its height that lies below the socket.",
                                  .slider = {0, 1},
                                  .hard = {-10, 10},
                                  .when = parameters()[height.index].when});

    PlacementKeys placement = declarePlacement(0);

    Group meshGroup = group("Mesh");
    Key<Number> sides =
        uniform(integer(10, {.key = "sides",
                             .help = "Faces around it.",
                             .slider = {3, 48},
                             .hard = {3, 256},
                             .when = is(solid, Solid::Sphere, Solid::Cone, Solid::Cylinder, Solid::Disc)}));
    Key<Number> segments = uniform(integer(6, {.key = "segments",
                                               .help = "Rows of faces from pole to pole.",
                                               .slider = {2, 32},
                                               .hard = {2, 128},
                                               .when = is(solid, Solid::Sphere)}));
    Key<MaterialRef> surface = material();

    [[nodiscard]] Keys keys() const override { return {size, {height, depth, sink}, placement}; }

    [[nodiscard]] Result<OrganModel> model(const Settings& settings, const OrganShape& shape) const override {
        const bool flat = settings[solid] == Solid::Disc;
        const glm::vec3 stretch(1, shape[height], shape[depth]);
        const glm::vec3 drop(0, flat ? 0 : shape[sink], 0);
        OrganModel organ{solidMesh(settings[solid], shape.whole(sides), shape.whole(segments)),
                         (glm::vec3(0, flat ? 0 : 1, 0) - drop) * stretch};
        for (Vertex& vertex : organ.mesh.vertices) {
            vertex.position = (vertex.position - drop) * stretch;
            vertex.normal = glm::normalize(vertex.normal / stretch);
        }
        return organ;
    }
};

} // namespace

const Component& primitiveType() {
    static const Primitive type;
    return type;
}

} // namespace meristem
