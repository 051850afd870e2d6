#include "ui/gizmos/handles.h"

#include "core/document/edits.h"

#include <QLineF>
#include <QObject>

#include <algorithm>
#include <limits>

namespace meristem {
namespace {

// In pixels.
constexpr float arrowLength = 92;
constexpr float ringRadius = 62;
constexpr double knobReach = 11;
constexpr double lineReach = 6;

constexpr double nowhere = std::numeric_limits<double>::infinity();

QString axisName(int index) {
    return QChar("XYZ"[index]);
}

/// How far along the line from `start` to `end` the point nearest to a position is.
double shareAlong(QPointF start, QPointF end, QPointF position) {
    const QPointF way = end - start;
    return QPointF::dotProduct(position - start, way) / std::max(QPointF::dotProduct(way, way), 1e-12);
}

std::optional<glm::vec3> onPlane(const Lens& lens, QPointF position, glm::vec3 point, glm::vec3 normal) {
    const PickRay ray = lens.rayAt(position);
    const float facing = glm::dot(ray.direction, normal);
    if (std::abs(facing) < 0.02F)
        return std::nullopt;
    const float distance = glm::dot(point - ray.origin, normal) / facing;
    return distance > 0 || lens.camera().isOrthographic() ? std::optional(ray.at(distance)) : std::nullopt;
}

/// The point of a line that is nearest on screen to a position.
std::optional<glm::vec3> onLine(const Lens& lens, QPointF position, glm::vec3 point, glm::vec3 axis) {
    const auto start = lens.project(point);
    const auto end = lens.project(point + axis * (50 * lens.metresPerPixel(point)));
    if (!start || !end)
        return std::nullopt;
    const QPointF nearest = *start + (*end - *start) * shareAlong(*start, *end, position);
    const glm::vec3 sight = lens.rayAt(*start).direction;
    return onPlane(lens, nearest, point, glm::normalize(sight - axis * glm::dot(sight, axis)));
}

std::optional<Pull> turnOf(const Handle& ring, const Lens& lens, QPointF from, QPointF to) {
    if (std::abs(awayFromEye(lens, ring.at, ring.axis)) > 0.4F) {
        const auto start = onPlane(lens, from, ring.at, ring.axis);
        const auto end = onPlane(lens, to, ring.at, ring.axis);
        if (!start || !end)
            return std::nullopt;
        const glm::vec3 first = *start - ring.at;
        const glm::vec3 last = *end - ring.at;
        return Pull{*start, *end,
                    std::atan2(glm::dot(glm::cross(first, last), ring.axis), glm::dot(first, last))};
    }
    // Seen from its edge, it rolls under the pointer as a wheel would.
    const glm::vec3 rolling = glm::normalize(glm::cross(lens.forward(), ring.axis));
    Pull pull{lens.pointAt(from, ring.at), lens.pointAt(to, ring.at)};
    pull.angle = glm::dot(pull.shift(), rolling) / (ringRadius * lens.metresPerPixel(ring.at));
    return pull;
}

} // namespace

void Gizmo::addMover(const Lens& lens, glm::vec3 at, glm::quat frame, const QString& value,
                     const HandleEdit& edit) {
    for (int index = 0; index < 3; ++index)
        addArrow(lens, at, glm::mat3_cast(frame)[index], index, value, edit);
    handles.push_back({.name = QObject::tr("Move"), .at = at, .value = value, .edit = edit});
}

void Gizmo::addArrow(const Lens& lens, glm::vec3 at, glm::vec3 axis, int index, const QString& value,
                     const HandleEdit& edit) {
    if (pointsAtEye(lens, at, axis))
        return;
    const glm::vec3 pixel = axis * lens.metresPerPixel(at);
    handles.push_back({.kind = Handle::Kind::Arrow,
                       .name = QObject::tr("Move %1").arg(axisName(index)),
                       .at = at + arrowLength * pixel,
                       .axis = axis,
                       .colour = axisColour(index),
                       .path = {at + 14.F * pixel, at + arrowLength * pixel},
                       .value = value,
                       .edit = edit});
}

void Gizmo::addScaler(const Lens& lens, glm::vec3 at, const QString& name, const QString& value,
                      const HandleEdit& edit) {
    const glm::mat3 view = lens.camera().axes();
    const glm::vec3 way = glm::normalize(view[1] - view[0]);
    const glm::vec3 knob = at + way * (arrowLength * lens.metresPerPixel(at));
    handles.push_back({.kind = Handle::Kind::Size,
                       .name = name,
                       .at = knob,
                       .axis = way,
                       .path = {glm::mix(at, knob, 0.15F), knob},
                       .value = value,
                       .edit = edit});
}

void Gizmo::addRing(const Lens& lens, glm::vec3 at, int index,
                    const std::function<Result<Document>(Document, glm::quat)>& edit) {
    const glm::vec3 axis = glm::mat3(1)[index];
    std::vector<glm::vec3> path = circleAbout(at, axis, ringRadius * lens.metresPerPixel(at));
    if (!pointsAtEye(lens, at, axis)) {
        // Only the near half, so that three rings read as a ball.
        const auto away = [&](glm::vec3 point) { return awayFromEye(lens, at, point - at); };
        path.pop_back();
        std::ranges::rotate(path, std::ranges::max_element(path, {}, away));
        std::erase_if(path, [&](glm::vec3 point) { return away(glm::normalize(point - at) + at) > 0.06F; });
    }
    handles.push_back({.kind = Handle::Kind::Ring,
                       .name = QObject::tr("Turn %1").arg(axisName(index)),
                       .at = at,
                       .axis = axis,
                       .colour = axisColour(index),
                       .path = std::move(path),
                       .edit = [edit, axis](Document document, const Pull& pull) {
                           return edit(std::move(document), glm::angleAxis(pull.angle, axis));
                       }});
}

const Handle* Gizmo::handleAt(const Lens& lens, QPointF position) const {
    const Handle* best = nullptr;
    double least = nowhere;
    for (const Handle& handle : handles) {
        const auto knob = handle.kind == Handle::Kind::Ring ? std::nullopt : lens.project(handle.at);
        double score = knob ? QLineF(*knob, position).length() : nowhere;
        // Any knob goes before any line.
        if (score > knobReach) {
            const double toLine = distanceToPath(lens, handle.path, position);
            score = toLine <= lineReach ? knobReach + toLine : nowhere;
        }
        // Of two in one place, the later is painted on top.
        if (score < least + 0.01) {
            least = score;
            best = &handle;
        }
    }
    return best;
}

const Handle* Gizmo::find(const Handle& like) const {
    const auto found = std::ranges::find_if(handles, [&](const Handle& handle) { return handle.is(like); });
    return found == handles.end() ? nullptr : &*found;
}

QColor axisColour(int index) {
    constexpr QColor colours[] = {{0xff, 0x5c, 0x61}, {0x9b, 0xf0, 0x4a}, {0x4d, 0x9b, 0xff}};
    return colours[index];
}

bool pointsAtEye(const Lens& lens, glm::vec3 at, glm::vec3 axis) {
    return std::abs(awayFromEye(lens, at, axis)) > 0.96F;
}

float awayFromEye(const Lens& lens, glm::vec3 at, glm::vec3 axis) {
    const std::optional<QPointF> seen = lens.project(at);
    return glm::dot(axis, seen ? lens.rayAt(*seen).direction : lens.forward());
}

std::vector<glm::vec3> circleAbout(glm::vec3 centre, glm::vec3 axis, float radius) {
    constexpr int steps = 96;
    const glm::vec3 arm =
        radius * glm::normalize(glm::cross(axis, glm::mat3(1)[std::abs(axis.x) < 0.7F ? 0 : 1]));
    std::vector<glm::vec3> path;
    for (int step = 0; step <= steps; ++step)
        path.push_back(centre +
                       glm::angleAxis(glm::two_pi<float>() * static_cast<float>(step) / steps, axis) * arm);
    return path;
}

double distanceToPath(const Lens& lens, std::span<const glm::vec3> path, QPointF position) {
    double least = nowhere;
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (const std::optional<QLineF> line = lens.project(path[i - 1], path[i])) {
            const double share = std::clamp(shareAlong(line->p1(), line->p2(), position), 0.0, 1.0);
            least = std::min(least, QLineF(line->pointAt(share), position).length());
        }
    }
    return least;
}

std::optional<Pull> pullOf(const Handle& handle, const Lens& lens, QPointF from, QPointF to) {
    if (handle.kind == Handle::Kind::Ring)
        return turnOf(handle, lens, from, to);
    const auto placeOf = [&](QPointF position) {
        if (handle.kind == Handle::Kind::Arrow || handle.kind == Handle::Kind::Size)
            return onLine(lens, position, handle.at, handle.axis);
        return handle.axis == glm::vec3(0) || handle.kind == Handle::Kind::Aim
                   ? lens.pointAt(position, handle.at)
                   : onPlane(lens, position, handle.at, handle.axis);
    };
    const auto start = placeOf(from);
    const auto end = placeOf(to);
    return start && end ? std::optional(Pull{*start, *end}) : std::nullopt;
}

glm::vec3 vectorOf(const Node& node, const VectorKeys& keys) {
    return {node[keys[0]].value, node[keys[1]].value, node[keys[2]].value};
}

std::vector<NumberChange> changesFor(const VectorKeys& keys, glm::vec3 vector) {
    return {{keys[0], vector.x}, {keys[1], vector.y}, {keys[2], vector.z}};
}

Result<Document> setNumbers(Document document, NodeId node, const std::vector<NumberChange>& changes) {
    Result<Document> result = std::move(document);
    for (const auto& [key, value] : changes) {
        const Node* found = result ? result->find(node) : nullptr;
        if (!found)
            break;
        Number number = (*found)[key];
        // What a drag has left alone keeps all of its digits.
        if (std::abs(value - number.value) < 1e-5 * std::max(std::abs(value), 1.0))
            continue;
        const Parameter& parameter = found->type->parameters()[key.index];
        const double steps = parameter.unit == Unit::Degrees                           ? 100
                             : parameter.unit == Unit::Metres && std::abs(value) < 0.1 ? 10000
                                                                                       : 1000;
        number.value =
            std::clamp(std::round(value * steps) / steps + 0.0, parameter.hard.min, parameter.hard.max);
        result = setValue(std::move(*result), node, key.index, number);
    }
    return result;
}

QString numberText(double value) {
    return QString::number(std::round(value * 100) / 100 + 0.0);
}

QString vectorText(glm::vec3 vector) {
    return QString("%1, %2, %3").arg(numberText(vector.x), numberText(vector.y), numberText(vector.z));
}

} // namespace meristem
