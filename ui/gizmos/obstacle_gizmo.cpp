#include "core/components/obstacle.h"
#include "core/components/plant.h"
#include "ui/gizmos/node_gizmos.h"
#include "ui/viewport/rulers.h"

#include <QObject>

namespace meristem {
namespace {

/// In degrees. Of the two sets of angles that give a rotation, the one that is nearer to `old`.
glm::vec3 anglesOf(const glm::dquat& rotation, glm::vec3 old) {
    const auto wrapped = [](glm::vec3 degrees) {
        return degrees - 360.F * glm::ceil(degrees / 360.F - 0.5F);
    };
    const glm::vec3 one = glm::degrees(glm::eulerAngles(glm::normalize(rotation)));
    const glm::vec3 other = wrapped(180.F + one * glm::vec3(1, -1, 1));
    return glm::length(wrapped(one - old)) <= glm::length(wrapped(other - old)) ? one : other;
}

/// A handle on each face but the base. The opposite face stays where it is.
void addFaces(Gizmo& gizmo, const Lens& lens, const Node& node, const Placement& place) {
    const Obstacle& type = obstacleType();
    const glm::vec3 size = obstacleSize(node);
    const bool isFlat = node[type.shape] == Obstacle::Shape::Ground;
    const glm::vec3 middle =
        place.position + place.rotation * glm::vec3(0, isFlat ? 0 : place.scale * size.y / 2, 0);
    const QString names[] = {QObject::tr("Width"), QObject::tr("Height"), QObject::tr("Depth")};
    for (const auto& [index, side] : {std::pair(0, -1), {0, 1}, {1, 1}, {2, -1}, {2, 1}}) {
        const glm::vec3 way = glm::mat3_cast(place.rotation)[index] * static_cast<float>(side);
        const glm::vec3 at = middle + way * (place.scale * size[index] / 2);
        if ((isFlat && index == 1) || pointsAtEye(lens, at, way))
            continue;
        gizmo.handles.push_back(
            {.kind = Handle::Kind::Size,
             .name = names[index],
             .index = side,
             .at = at,
             .axis = way,
             .colour = axisColour(index),
             .value = lengthText(size[index]),
             .edit = [&type, way, id = node.id, axis = index, old = size[index], scale = place.scale,
                      position = vectorOf(node, type.position)](Document document, const Pull& pull) {
                 const float next = std::max(old + glm::dot(pull.shift(), way) / scale, old / 100);
                 auto changes =
                     changesFor(type.position, position + way * (axis == 1 ? 0 : (next - old) / 2));
                 changes.push_back({type.size[axis], next});
                 return setNumbers(std::move(document), id, changes);
             }});
    }
}

} // namespace

Placement placementInWorld(const Document& document, const Node& obstacle) {
    const Placement own = obstaclePlacement(obstacle);
    const auto scale = static_cast<float>(document.root()[plantType().scale].value);
    return {own.rotation, own.position * scale, scale};
}

Gizmo obstacleGizmo(const Lens& lens, const Document& document, const Node& obstacle) {
    const Obstacle& type = obstacleType();
    const Placement place = placementInWorld(document, obstacle);
    const NodeId id = obstacle.id;
    Gizmo gizmo{QObject::tr("Adjust %1").arg(QString::fromStdString(obstacle.name))};
    for (int axis = 0; axis < 3; ++axis)
        gizmo.addRing(
            lens, place.position, axis,
            [&type, id, old = vectorOf(obstacle, type.rotation)](Document start, glm::quat turn) {
                const glm::dquat turned = glm::dquat(turn) * glm::dquat(glm::radians(glm::dvec3(old)));
                return setNumbers(std::move(start), id, changesFor(type.rotation, anglesOf(turned, old)));
            });
    if (obstacle[type.shape] != Obstacle::Shape::Mesh || obstacle[type.fit])
        addFaces(gizmo, lens, obstacle, place);
    else
        gizmo.addScaler(
            lens, place.position, QObject::tr("Scale"), numberText(obstacle[type.scale].value),
            [&type, id, place, old = obstacle[type.scale].value](Document start, const Pull& pull) {
                return setNumbers(std::move(start), id,
                                  {{type.scale, old * pull.growthAbout(place.position)}});
            });
    const glm::vec3 position = vectorOf(obstacle, type.position);
    gizmo.addMover(lens, place.position, noTurn, vectorText(position),
                   [&type, id, place, position](Document start, const Pull& pull) {
                       return setNumbers(std::move(start), id,
                                         changesFor(type.position, position + pull.shift() / place.scale));
                   });
    return gizmo;
}

} // namespace meristem
