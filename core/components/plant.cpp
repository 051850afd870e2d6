#include "core/components/plant.h"

#include "core/math/direction.h"

namespace meristem {

PlantType::PlantType()
    : Component({.key = "plant",
                 .help = "The root of the graph. What is linked to it grows from the ground.",
                 .role = Role::Root,
                 .icon = "tree-fill"}) {}

Environment PlantType::environment(const Node& root) const {
    const auto value = [&](Key<Number> key) { return static_cast<float>(root[key].value); };
    return {directionOf(value(lightDirection), value(lightElevation)), value(season)};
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

Document withoutPhotograph(Document document) {
    const std::span<const Parameter> parameters = plantType().parameters();
    for (std::size_t i = 0; i < parameters.size(); ++i)
        if (parameters[i].group == parameters[plantType().photo.index].group)
            document.nodes.front().values[i] = parameters[i].initial;
    return document;
}

} // namespace meristem
