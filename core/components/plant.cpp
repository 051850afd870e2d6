#include "core/components/plant.h"

namespace meristem {

PlantType::PlantType()
    : Component({.key = "plant",
                 .help = "The root of the graph. What is linked to it grows from the ground.",
                 .role = Role::Root,
                 .icon = "tree-fill"}) {}

Environment PlantType::environment(const Node& root) const {
    const SinCos up = sinCos(root[lightElevation].value);
    const SinCos around = sinCos(root[lightDirection].value);
    return {{up.cos * around.sin, up.sin, up.cos * around.cos}, static_cast<float>(root[season].value)};
}

Socket PlantType::ground() {
    Socket ground = tipSocket({.scale = 1, .parent = {noStem, 0}}, noTurn, glm::vec3(0));
    ground.depth = 0;
    ground.along = 0;
    ground.age = 1;
    return ground;
}

Result<Offspring> PlantType::grow(Growth&) const {
    const auto sockets = std::make_shared<StoredSockets>(Buffer<Socket>{ground()});
    return Offspring{sockets, sockets};
}

const PlantType& plantType() {
    static const PlantType type;
    return type;
}

} // namespace meristem
