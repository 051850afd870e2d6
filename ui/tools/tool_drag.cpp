#include "ui/tools/tool_drag.h"

#include "core/components/catalogue.h"
#include "core/components/starters.h"
#include "core/editing/gestures.h"
#include "ui/controls/text.h"
#include "ui/graph/graph_layout.h"
#include "ui/tools/edit_words.h"

#include <QLineF>

namespace meristem {
namespace {

/// In pixels. A part that is held closer to its pivot would answer too sharply.
constexpr float shortestLever = 50;

glm::vec2 toVector(QPointF point) {
    return {point.x(), point.y()};
}

glm::vec2 directionOr(glm::vec2 vector, glm::vec2 fallback) {
    return glm::length(vector) > 1e-3F ? glm::normalize(vector) : fallback;
}

/// Positive where `to` lies clockwise of `from` on the screen.
float crossOf(glm::vec2 from, glm::vec2 to) {
    return from.x * to.y - from.y * to.x;
}

QString lengthText(float metres) {
    return metres < 0.01F ? QObject::tr("%1 mm").arg(metres * 1000, 0, 'f', 1)
           : metres < 1   ? QObject::tr("%1 cm").arg(metres * 100, 0, 'f', metres < 0.1F ? 1 : 0)
                          : QObject::tr("%1 m").arg(metres, 0, 'f', 2);
}

/// Adds a Branch that grows nowhere by itself, with the values that it would get on `parent`.
Result<Addition> withLooseBranch(const Document& document, NodeId parent) {
    if (!document.find(parent))
        parent = document.root().id;
    const glm::ivec2 wish = document.find(parent)->position + glm::ivec2(0, rowPitch);
    return addComponent(document, branchType(), wish + shiftToFreeSpot(document, {&wish, 1}))
        .map([&](Addition loose) {
            const NodeId branch = loose.added.front();
            if (const auto linked = addLink(loose.document, parent, branch, LinkKind::Each))
                loose.document.find(branch)->values =
                    suitToPlaces(loose.document, *linked).find(branch)->values;
            return loose;
        });
}

class Reading {
public:
    explicit Reading(const ToolDrag& drag)
        : m_drag(drag), m_parts(drag.parts), m_lens(drag.lens),
          m_moved(toVector(drag.path.back().position - drag.path.front().position)) {}

    [[nodiscard]] DragOutcome bend() const {
        std::vector<Part> others = m_drag.chosen;
        std::erase(others, grab().part);
        return outcome(grab().part.isStem() ? QObject::tr("Bend") : QObject::tr("Move"),
                       lengthText(glm::length(wayAt(grab().point))),
                       gesture::drag(m_parts, grab(), grab().point + wayAt(grab().point), others));
    }

    [[nodiscard]] DragOutcome slide() const {
        const Attachment on = m_parts.attachmentOf(grab().part);
        if (on.stem == noStem)
            return moveOverGround();
        const auto [along, around] = slideOn(on);
        return outcome(QObject::tr("Slide"),
                       QObject::tr("%1 %2, %3 around")
                           .arg(lengthText(std::abs(along) * m_parts.skeleton().stems[on.stem].length),
                                along < 0 ? QObject::tr("back") : QObject::tr("along"),
                                degreesText(std::abs(around))),
                       gesture::slide(m_parts, m_drag.chosen, along, around));
    }

    [[nodiscard]] DragOutcome turn() const {
        if (m_drag.path.front().modifiers.testFlag(Qt::ControlModifier))
            return outcome(QObject::tr("Roll"), degreesText(m_moved.x / 2),
                           gesture::roll(m_parts, m_drag.chosen, m_moved.x / 2));
        glm::vec3 from = grab().point - pivot();
        const float least = shortestLever / 2 * m_lens.metresPerPixel(grab().point);
        if (glm::length(from) < least)
            from = least * glm::normalize(from + glm::vec3(0, least / 1000, 0));
        const glm::vec3 to = from + wayAt(grab().point);
        const glm::quat rotation = glm::length(to) > least / 1000
                                       ? turnedTowards(noTurn, glm::normalize(from), glm::normalize(to), 1)
                                       : noTurn;
        return outcome(QObject::tr("Turn"), degreesText(glm::degrees(glm::angle(rotation))),
                       gesture::turn(m_parts, m_drag.chosen, rotation));
    }

    [[nodiscard]] DragOutcome resize() const {
        const glm::vec2 lever = seen(grab().point) - seen(pivot());
        const float pulled = glm::dot(m_moved, directionOr(lever, {0, -1}));
        const float factor = limited(1 + pulled / std::max(glm::length(lever), shortestLever / 2));
        return outcome(grab().part.isStem() ? QObject::tr("Lengthen") : QObject::tr("Scale"),
                       factorText(factor), gesture::resize(m_parts, m_drag.chosen, factor));
    }

    [[nodiscard]] DragOutcome thicken() const {
        constexpr float pixelsToDouble = 120;
        const float factor = limited(std::exp2(m_moved.x / pixelsToDouble));
        return outcome(QObject::tr("Thicken"), factorText(factor),
                       gesture::thicken(m_parts, m_drag.chosen, factor));
    }

    [[nodiscard]] DragOutcome cut() const {
        HandEdit edit = gesture::cut(m_parts, projection(), stroke(), m_drag.options.stub);
        const QString amount = counted(edit.changes.size(), "stem");
        return outcome(QObject::tr("Cut"), amount, std::move(edit));
    }

    [[nodiscard]] DragOutcome brush() const {
        const ToolOptions& options = m_drag.options;
        const bool thin = options.thinsWith(m_drag.path.front().modifiers);
        const float amount = thin ? -options.brushStrength : options.brushStrength;
        return outcome(thin ? QObject::tr("Thin foliage") : QObject::tr("Add foliage"), percentText(amount),
                       gesture::brush(m_parts, projection(), stroke(), options.brushRadius, amount));
    }

    [[nodiscard]] DragOutcome draw() const {
        const std::vector<StrokePoint> points = drawnPoints();
        float length = 0;
        for (std::size_t i = 1; i < points.size(); ++i)
            length += glm::distance(points[i - 1].position, points[i].position);
        const auto put = [&](HandEdit edit) {
            if (edit.changes.empty() || m_drag.document.find(edit.node))
                return putEdit(m_drag.document, std::move(edit));
            return withLooseBranch(m_drag.document, m_drag.grab ? m_parts.nodeOf(grab().part) : NodeId::None)
                .and_then([&](Addition addition) {
                    edit.node = addition.added.front();
                    return putEdit(std::move(addition.document), std::move(edit));
                });
        };
        return {QObject::tr("Draw"), lengthText(length),
                gesture::draw(m_parts, m_drag.document, m_drag.grab, points).and_then(put)};
    }

private:
    [[nodiscard]] const Grab& grab() const { return *m_drag.grab; }
    [[nodiscard]] glm::vec3 pivot() const { return m_parts.pivotOf(grab().part); }
    static float limited(float factor) { return std::clamp(factor, 0.05F, 20.F); }

    /// A point behind the eye counts as being where the press was.
    [[nodiscard]] glm::vec2 seen(glm::vec3 point) const {
        return toVector(m_lens.project(point).value_or(m_drag.path.front().position));
    }

    /// The pointer's movement, at the depth of a point.
    [[nodiscard]] glm::vec3 wayAt(glm::vec3 point) const {
        return m_lens.pointAt(m_drag.path.back().position, point) -
               m_lens.pointAt(m_drag.path.front().position, point);
    }

    [[nodiscard]] DragOutcome outcome(QString action, QString amount, HandEdit edit) const {
        return {std::move(action), std::move(amount), putEdit(m_drag.document, std::move(edit))};
    }

    [[nodiscard]] DragOutcome moveOverGround() const {
        glm::vec3 way = wayAt(pivot());
        const glm::vec2 to = seen(pivot()) + m_moved;
        const glm::vec3 sight = m_lens.rayAt({to.x, to.y}).direction;
        // Back along the line of sight to the ground, but never far when that is seen on edge.
        way -= sight * (way.y * sight.y / (sight.y * sight.y + 0.01F));
        way.y = 0;
        return outcome(QObject::tr("Move"), lengthText(glm::length(way)),
                       gesture::move(m_parts, m_drag.chosen, way));
    }

    /// The share of the parent, and the degrees around it.
    [[nodiscard]] std::pair<float, float> slideOn(Attachment on) const {
        const Skeleton& skeleton = m_parts.skeleton();
        const Stem& parent = skeleton.stems[on.stem];
        const StemSample base = skeleton.sampleAt(parent, on.along);
        const glm::vec3 heading = headingOf(base.frame);
        if (const float facing = glm::dot(heading, m_lens.forward()); std::abs(facing) > 0.92F) {
            const glm::vec2 from = seen(grab().point) - seen(base.position);
            const float angle = std::atan2(crossOf(from, from + m_moved), glm::dot(from, from + m_moved));
            return {0, glm::degrees(angle) * glm::sign(facing)};
        }

        constexpr int steps = 400;
        const glm::vec2 wanted = seen(base.position) + m_moved;
        const auto miss = [&](float along) {
            return wanted - seen(skeleton.sampleAt(parent, along).position);
        };
        float best = on.along;
        for (int step = 0; step <= steps; ++step)
            if (const float along = m_parts.shownOf(on.stem) * static_cast<float>(step) / steps;
                glm::length(miss(along)) < glm::length(miss(best)))
                best = along;

        const StemSample reached = skeleton.sampleAt(parent, best);
        const float pixel = m_lens.metresPerPixel(base.position);
        const glm::vec2 onward = directionOr(
            seen(reached.position + headingOf(reached.frame) * pixel) - seen(reached.position), {0, -1});
        glm::vec3 arm = grab().point - base.position;
        arm -= heading * glm::dot(arm, heading);
        const bool behind = glm::dot(arm, m_lens.forward()) > 0.3F * glm::length(arm);
        const float around = crossOf(onward, miss(best)) / std::max(glm::length(arm) / pixel, shortestLever);
        return {best - on.along, glm::degrees(behind ? -around : around)};
    }

    [[nodiscard]] gesture::Projection projection() const {
        return [this](glm::vec3 point) {
            const std::optional<QPointF> position = m_lens.project(point);
            return position ? std::optional(toVector(*position)) : std::nullopt;
        };
    }

    [[nodiscard]] std::vector<glm::vec2> stroke() const {
        std::vector<glm::vec2> points;
        for (const Pointer& pointer : m_drag.path)
            points.push_back(toVector(pointer.position));
        return points;
    }

    [[nodiscard]] std::vector<StrokePoint> drawnPoints() const {
        const QPointF first = m_drag.path.front().position;
        const glm::vec3 start = m_drag.grab ? grab().point : groundAt(m_lens, first).value();
        const glm::vec3 shift = start - m_lens.pointAt(first, start);
        std::vector<StrokePoint> points;
        for (const Pointer& pointer : m_drag.path)
            points.push_back({m_lens.pointAt(pointer.position, start) + shift,
                              pointer.pressure ? 0.2F + 1.6F * *pointer.pressure : 1});
        return points;
    }

    const ToolDrag& m_drag;
    const PlantParts& m_parts;
    const Lens& m_lens;
    glm::vec2 m_moved;
};

} // namespace

void ToolDrag::carryOver(const PlantParts& newer) {
    if (grab) {
        const std::vector<Part> held = newer.find(std::array{parts.nameOf(grab->part)});
        if (held.empty())
            return;
        const Part part = held.front();
        grab->point =
            part.isStem()
                ? newer.skeleton().sampleAt(newer.skeleton().stems[part.index], grab->along).position
                : grab->point + newer.pivotOf(part) - parts.pivotOf(grab->part);
        grab->part = part;
    }
    std::vector<PartName> names;
    for (const Part part : chosen)
        names.push_back(parts.nameOf(part));
    chosen = newer.find(names);
    parts = newer;
}

DragOutcome outcomeOf(const ToolDrag& drag) {
    const Reading reading(drag);
    switch (drag.tool) {
    case Tool::Bend:
        return reading.bend();
    case Tool::Slide:
        return reading.slide();
    case Tool::Turn:
        return reading.turn();
    case Tool::Resize:
        return reading.resize();
    case Tool::Thicken:
        return reading.thicken();
    case Tool::Cut:
        return reading.cut();
    case Tool::Draw:
        return reading.draw();
    case Tool::Brush:
        return reading.brush();
    default:
        return {.document = drag.document};
    }
}

std::optional<glm::vec3> groundAt(const Lens& lens, QPointF position) {
    constexpr glm::vec3 origin{0};
    constexpr qreal snap = 12;
    const std::optional<QPointF> seenOrigin = lens.project(origin);
    if (seenOrigin && QLineF(*seenOrigin, position).length() < snap)
        return origin;
    const float pixel = std::abs(lens.metresPerPixel(origin));
    const PickRay ray = lens.rayAt(position);
    if (ray.direction.y < -0.02F && ray.origin.y > 0) {
        const glm::vec3 hit = ray.at(-ray.origin.y / ray.direction.y) * glm::vec3(1, 0, 1);
        if (glm::length(hit) < 3 * pixel * std::max(lens.size().width(), lens.size().height()))
            return hit;
    }
    // Seen on edge, the ground is a line.
    const glm::vec3 beside = lens.pointAt(position, origin);
    if (seenOrigin && std::abs(lens.forward().y) < 0.3F && std::abs(beside.y) < 2 * snap * pixel)
        return beside * glm::vec3(1, 0, 1);
    return std::nullopt;
}

} // namespace meristem
