#include "ui/gizmos/node_gizmos.h"

#include "core/components/plant.h"
#include "core/document/edits.h"
#include "core/evaluate/shaper.h"
#include "core/math/direction.h"
#include "ui/viewport/rulers.h"

#include <QObject>
#include <QRectF>

#include <algorithm>

namespace meristem {
namespace {

class ShaperGizmo {
public:
    ShaperGizmo(const Lens& lens, const Node& node, const ShapedSpace& space)
        : m_lens(lens), m_node(node), m_space(space.placement), m_box(space.box),
          m_strength(shaperOf(node)->keys().strength) {}

    Gizmo build(const std::set<int>& selected) && {
        const Shaper::Controls controls = shaperOf(m_node)->controls(m_node);
        m_gizmo.action = QObject::tr("Adjust %1").arg(QString::fromStdString(m_node.name));
        if (controls.cage)
            addCage(*controls.cage, selected);
        if (controls.direction)
            addDirection(*controls.direction);
        if (controls.point) {
            const glm::vec3 point = toWorld(vectorOf(m_node, *controls.point));
            if (controls.radius)
                addReach(point, *controls.radius);
            if (controls.pulls) {
                m_gizmo.guides.push_back({{middle(), point}, gizmoColour, 0.5});
                addStrength(unitOr(point - middle(), {0, 1, 0}));
            }
            addPoint(*controls.point);
        }
        return std::move(m_gizmo);
    }

private:
    [[nodiscard]] glm::vec3 toWorld(glm::vec3 place) const {
        return m_space.position + m_space.rotation * (place * m_space.scale);
    }
    /// For vectors.
    [[nodiscard]] glm::mat3 fromWorld() const {
        return glm::mat3_cast(glm::conjugate(m_space.rotation)) / m_space.scale;
    }
    [[nodiscard]] glm::vec3 middle() const { return toWorld((m_box.min + m_box.max) / 2.F); }

    void addPoint(const VectorKeys& keys) {
        const glm::vec3 place = vectorOf(m_node, keys);
        // A plumb line tells its depth, which a point in the air does not.
        const glm::vec3 below = toWorld({place.x, 0, place.z});
        m_gizmo.guides.push_back({{toWorld(place), below, m_space.position}, gizmoColour, 0.45});
        m_gizmo.addMover(
            m_lens, toWorld(place), m_space.rotation, vectorText(place),
            [keys, place, id = m_node.id, local = fromWorld()](Document document, const Pull& pull) {
                return setNumbers(std::move(document), id, changesFor(keys, place + local * pull.shift()));
            });
    }

    void addReach(glm::vec3 centre, Key<Number> key) {
        const double radius = m_node[key].value;
        const float metres = static_cast<float>(radius) * m_space.scale;
        m_gizmo.guides.push_back(
            {circleAbout(centre, m_space.rotation * glm::vec3(0, 1, 0), metres), gizmoColour, 0.35});
        // The rim may be larger than the view, so its knob is on the side that is most likely to show.
        const glm::mat3 axes = m_lens.camera().axes();
        const glm::vec3 inwards = m_lens.pointAt(QRectF({}, m_lens.size()).center(), centre) - centre;
        const glm::vec3 way =
            unitOr(inwards - (axes[0] + axes[1]) * (20 * m_lens.metresPerPixel(centre)), -axes[0]);
        m_gizmo.handles.push_back(
            {.kind = Handle::Kind::Corner,
             .name = QObject::tr("Radius"),
             .at = centre + way * metres,
             .colour = gizmoColour,
             .path = circleAbout(centre, axes[2], metres),
             .value = numberText(radius),
             .edit = [=, id = m_node.id](Document document, const Pull& pull) {
                 return setNumbers(std::move(document), id, {{key, radius * pull.growthAbout(centre)}});
             }});
    }

    /// An arrow that grows with the strength, and points the way that the plant bends. Returns its end.
    glm::vec3 addStrength(glm::vec3 direction) {
        static constexpr float shortest = 78;
        static constexpr float perRoot = 48;
        const auto strength = static_cast<float>(m_node[m_strength].value);
        const float sign = strength < 0 ? -1 : 1;
        const float root = std::sqrt(std::abs(strength));
        const glm::vec3 way = direction * sign;
        const float pixel = m_lens.metresPerPixel(middle());
        const glm::vec3 knob = middle() + way * (pixel * (shortest + perRoot * std::min(root, 5.F)));
        if (!pointsAtEye(m_lens, middle(), way))
            m_gizmo.handles.push_back(
                {.kind = Handle::Kind::Size,
                 .name = QObject::tr("Strength"),
                 .at = knob,
                 .axis = way,
                 .colour = gizmoColour,
                 .path = {middle(), knob},
                 .value = numberText(strength),
                 .edit = [=, id = m_node.id, key = m_strength](Document document, const Pull& pull) {
                     // Never quite zero, where the shaper is off and measures nothing.
                     const float next =
                         std::max(root + glm::dot(pull.shift(), way) / (pixel * perRoot), 0.04F);
                     return setNumbers(std::move(document), id, {{key, sign * next * next}});
                 }});
        return knob + way * (36 * pixel);
    }

    void addDirection(const VectorKeys& keys) {
        const glm::vec3 direction = m_space.rotation * unitOr(vectorOf(m_node, keys), {0, 1, 0});
        const auto aim = [keys, id = m_node.id, local = fromWorld()](Document document, glm::vec3 towards) {
            return setNumbers(std::move(document), id, changesFor(keys, unitOr(local * towards, {0, 1, 0})));
        };
        for (int axis = 0; axis < 3; ++axis)
            if (std::abs(direction[axis]) < 0.999F)
                m_gizmo.addRing(m_lens, middle(), axis, [=](Document document, glm::quat turn) {
                    return aim(std::move(document), turn * direction);
                });
        const glm::vec3 arm = addStrength(direction) - middle();
        const glm::vec3 way = glm::normalize(arm);
        const float sign = glm::dot(way, direction);
        m_gizmo.handles.push_back(
            {.kind = Handle::Kind::Aim,
             .name = QObject::tr("Direction"),
             .at = middle() + arm,
             .axis = way,
             .colour = gizmoColour,
             .path = {middle() + arm - way * (29 * m_lens.metresPerPixel(middle())), middle() + arm},
             .value = vectorText(vectorOf(m_node, keys)),
             .edit = [=](Document document, const Pull& pull) {
                 return aim(std::move(document), sign * (arm + pull.shift()));
             }});
    }

    void addCage(Key<Lattice> key, const std::set<int>& selected) {
        const Lattice& cage = m_node[key];
        const double strength = std::abs(m_node[m_strength].value) < 0.05 ? 1 : m_node[m_strength].value;
        std::vector<glm::vec3> points;
        for (std::size_t i = 0; i < cage.offsets.size(); ++i)
            points.push_back(
                toWorld(m_box.min + glm::vec3(cage.restOf(i) + cage.offsets[i] * strength) * m_box.size()));
        addCageLines(cage, points);

        std::vector<std::pair<std::size_t, glm::vec3>> held;
        glm::vec3 centre(0);
        for (const int index : selected) {
            if (index < std::ssize(points)) {
                held.emplace_back(index, points[index]);
                centre += (points[index] - centre) / static_cast<float>(held.size());
            }
        }
        // Shared, since every point's handle has a copy.
        using Shift = std::function<glm::vec3(glm::vec3)>;
        const auto shifted = std::make_shared<std::function<Result<Document>(Document, const Shift&)>>(
            [held, key, id = m_node.id, local = fromWorld(),
             share = glm::dvec3(m_box.size()) * strength](Document document, const Shift& shiftAt) {
                const Node& node = *document.find(id);
                const Range limits = node.type->parameters()[key.index].hard;
                Lattice moved = node[key];
                for (const auto& [index, point] : held)
                    moved.offsets[index] = Lattice::rounded(
                        glm::clamp(moved.offsets[index] + glm::dvec3(local * shiftAt(point)) / share,
                                   limits.min, limits.max));
                return setValue(std::move(document), id, key.index, moved);
            });
        const HandleEdit move = [shifted](Document document, const Pull& pull) {
            return (*shifted)(std::move(document), [&](glm::vec3) { return pull.shift(); });
        };

        for (int index = 0; const glm::vec3& point : points) {
            const float depth = awayFromEye(m_lens, middle(), point - middle()) / m_space.scale;
            m_gizmo.handles.push_back({.kind = Handle::Kind::Point,
                                       .index = index,
                                       .at = point,
                                       .colour = gizmoColour.darker(
                                           100 + static_cast<int>(50 * glm::smoothstep(-0.2F, 0.4F, depth))),
                                       .selected = selected.contains(index),
                                       .edit = move});
            ++index;
        }
        std::ranges::stable_sort(m_gizmo.handles, std::greater(),
                                 [&](const Handle& handle) { return glm::dot(handle.at, m_lens.forward()); });
        for (int axis = 0; axis < 3 && !held.empty(); ++axis)
            m_gizmo.addArrow(m_lens, centre, glm::mat3_cast(m_space.rotation)[axis], axis, {}, move);
        if (held.size() > 1)
            m_gizmo.addScaler(m_lens, centre, QObject::tr("Spread"), {},
                              [=](Document document, const Pull& pull) {
                                  return (*shifted)(std::move(document), [&](glm::vec3 point) {
                                      return (point - centre) * (pull.growthAbout(centre) - 1);
                                  });
                              });
    }

    void addCageLines(const Lattice& cage, std::span<const glm::vec3> points) {
        for (std::size_t first = 0; first < points.size(); ++first) {
            for (int axis = 0; axis < 3; ++axis) {
                glm::ivec3 cell = cage.cellOf(first);
                if (cell[axis] != 0)
                    continue;
                // The cage's edges are strongest, and what runs through its inside is faint.
                const glm::ivec3 onFace(glm::equal(cell % (cage.size - 1), glm::ivec3(0)));
                Guide line{{}, gizmoColour, std::array{0.2, 0.5, 0.9}[onFace.x + onFace.y + onFace.z - 1]};
                for (; cell[axis] < cage.size[axis]; ++cell[axis])
                    line.path.push_back(points[cage.pointAt(cell)]);
                m_gizmo.guides.push_back(std::move(line));
            }
        }
    }

    const Lens& m_lens;
    const Node& m_node;
    Placement m_space;
    Bounds m_box;
    Key<Number> m_strength;
    Gizmo m_gizmo;
};

} // namespace

Gizmo shaperGizmo(const Lens& lens, const Node& shaper, const ShapedSpace& space,
                  const std::set<int>& selected) {
    return ShaperGizmo(lens, shaper, space).build(selected);
}

Gizmo photoGizmo(const Lens& lens, const Node& root, const PhotoCard& card) {
    Gizmo gizmo{QObject::tr("Adjust the photograph")};
    const glm::vec3 centre = card.corner + (card.across + card.up) / 2.F;
    if (std::abs(awayFromEye(lens, centre, card.normal())) < 0.15F)
        return gizmo;
    const PlantType& type = plantType();
    const double height = root[type.photoHeight].value;
    const std::array corners = card.corners();
    gizmo.guides.push_back({{corners[0], corners[1], corners[2], corners[3], corners[0]}, gizmoColour});
    for (const glm::vec3 side : {card.across, card.up}) {
        const glm::vec3 arm = glm::normalize(side) * (12 * lens.metresPerPixel({}));
        gizmo.guides.push_back({{-arm, arm}, Qt::white});
    }
    for (int index = 0; index < 4; ++index)
        gizmo.handles.push_back({.kind = Handle::Kind::Corner,
                                 .name = QObject::tr("Height"),
                                 .index = index,
                                 .at = corners[index],
                                 .axis = card.normal(),
                                 .colour = gizmoColour,
                                 .value = lengthText(height),
                                 .edit = [height, id = root.id](Document document, const Pull& pull) {
                                     return setNumbers(
                                         std::move(document), id,
                                         {{plantType().photoHeight, height * pull.growthAbout({})}});
                                 }});

    const HandleEdit move = [card, id = root.id](Document document, const Pull& pull) {
        const auto footAlong = [&](glm::vec3 side) {
            return -glm::dot(card.corner + pull.shift(), side) / glm::dot(side, side);
        };
        return setNumbers(
            std::move(document), id,
            {{plantType().photoFootX, footAlong(card.across)}, {plantType().photoFootY, footAlong(card.up)}});
    };
    for (int axis = 0; axis < 3; ++axis)
        if (card.normal()[axis] == 0)
            gizmo.addArrow(lens, centre, glm::mat3(1)[axis], axis, {}, move);
    gizmo.handles.push_back({.name = QObject::tr("Move"), .at = centre, .axis = card.normal(), .edit = move});
    return gizmo;
}

} // namespace meristem
