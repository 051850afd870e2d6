#include "core/editing/course.h"
#include "core/editing/gestures.h"
#include "core/editing/holds.h"
#include "core/mesh/trim.h"

#include <algorithm>

namespace meristem::gesture {
namespace {

constexpr std::size_t pointsInDrawing = 40;

/// A stroke on the screen.
class Trail {
public:
    /// Points closer than `spacing` to the last are dropped.
    Trail(std::span<const glm::vec2> points, float spacing) {
        for (const glm::vec2& point : points)
            if (m_points.empty() || &point == &points.back() ||
                glm::distance(point, m_points.back()) >= spacing) {
                m_points.push_back(point);
                m_low = glm::min(m_low, point);
                m_high = glm::max(m_high, point);
            }
    }

    [[nodiscard]] bool mayTouch(glm::vec2 from, glm::vec2 to, float margin) const {
        return glm::all(glm::lessThanEqual(glm::min(from, to), m_high + margin)) &&
               glm::all(glm::greaterThanEqual(glm::max(from, to), m_low - margin));
    }

    /// The share of the way from one point to another at which it is first crossed.
    [[nodiscard]] std::optional<float> crossing(glm::vec2 from, glm::vec2 to) const {
        const auto cross = [](glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; };
        std::optional<float> first;
        for (std::size_t i = 1; i < m_points.size() && mayTouch(from, to, 0); ++i) {
            const glm::vec2 step = m_points[i] - m_points[i - 1];
            const float area = cross(to - from, step);
            const float share = cross(m_points[i - 1] - from, step) / area;
            const float onStroke = cross(m_points[i - 1] - from, to - from) / area;
            if (share >= 0 && share <= 1 && onStroke >= 0 && onStroke <= 1)
                first = std::min(share, first.value_or(1));
        }
        return first;
    }

    [[nodiscard]] bool passesWithin(glm::vec2 point, float radius) const {
        for (std::size_t i = 0; i < m_points.size() && mayTouch(point, point, radius); ++i) {
            const glm::vec2 step = m_points[std::min(i + 1, m_points.size() - 1)] - m_points[i];
            const float t = glm::clamp(
                glm::dot(point - m_points[i], step) / std::max(glm::dot(step, step), 1e-12F), 0.F, 1.F);
            if (glm::distance(point, m_points[i] + step * t) <= radius)
                return true;
        }
        return false;
    }

private:
    std::vector<glm::vec2> m_points;
    glm::vec2 m_low{std::numeric_limits<float>::infinity()};
    glm::vec2 m_high{-std::numeric_limits<float>::infinity()};
};

/// Calls `visit(from, to, along at from, along at to)` for short steps on the screen along what is shown of a
/// stem, until that returns true.
template <typename Visit>
void walkOnScreen(const PlantParts& parts, std::uint32_t index, const Projection& project, int leastSteps,
                  const Visit& visit) {
    const Stem& stem = parts.skeleton().stems[index];
    const float shown = parts.shownOf(index);
    const int stepsPerJoint = (stem.joints + leastSteps - 1) / stem.joints;
    const auto steps = static_cast<float>(stem.joints * stepsPerJoint);
    std::optional<glm::vec2> before = project(parts.skeleton().samples[stem.firstSample].position);
    for (int i = 0; static_cast<float>(i) < shown * steps; ++i) {
        const float along = std::min(static_cast<float>(i + 1) / steps, shown);
        const std::optional<glm::vec2> next = project(parts.skeleton().sampleAt(stem, along).position);
        if (before && next && visit(*before, *next, static_cast<float>(i) / steps, along))
            return;
        before = next;
    }
}

/// `changeOf(stem)` is called from several threads.
template <typename T, typename ChangeOf>
std::vector<std::optional<T>> forEachStem(const PlantParts& parts, const ChangeOf& changeOf) {
    std::vector<std::optional<T>> changes(parts.skeleton().stems.size());
    forEachBlock(changes.size(), 512, {}, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i)
            changes[i] = changeOf(static_cast<std::uint32_t>(i));
    });
    return changes;
}

void addChange(HandEdit& edit, const PlantParts& parts, Part part, Change change) {
    edit.node = edit.changes.empty() ? parts.nodeOf(part) : edit.node;
    edit.changes.push_back({parts.nameOf(part), std::move(change)});
}

/// Takes out the hand's tremor and the steps of the pixels, and keeps the ends.
std::vector<StrokePoint> smoothed(const Course& stroke) {
    std::vector<StrokePoint> points = stroke.evenPoints(3 * pointsInDrawing);
    for (int pass = 0; pass < 12; ++pass) {
        const std::vector<StrokePoint> before = points;
        for (std::size_t i = 1; i + 1 < points.size(); ++i)
            points[i] = {(before[i - 1].position + 2.F * before[i].position + before[i + 1].position) / 4.F,
                         (before[i - 1].thickness + 2 * before[i].thickness + before[i + 1].thickness) / 4};
    }
    // A pen lands lightly, but a stem is not thin at its base for that.
    const std::size_t landing = points.size() / 10;
    for (std::size_t i = 0; i < landing; ++i)
        points[i].thickness = std::max(points[i].thickness, points[landing].thickness);
    return Course(points).evenPoints(pointsInDrawing);
}

/// The node of the siblings that a stem would have there. Without any, it is of its parent's kind.
NodeId nodeToDraw(const PlantParts& parts, const Document& document, Attachment place) {
    const Skeleton& skeleton = parts.skeleton();
    const NodeId parent =
        place.stem == noStem ? document.root().id : parts.nodeOf({Part::Kind::Stem, place.stem});
    std::optional<std::pair<float, std::uint32_t>> nearest;
    for (std::uint32_t i = 0; i < skeleton.stems.size(); ++i) {
        const Stem& stem = skeleton.stems[i];
        if (stem.parent.stem != place.stem || stem.outgrowth || stem.continuesParent)
            continue;
        // A fork is of its parent's node, and counts only where there is nothing else.
        const float distance = std::abs(stem.parent.along - place.along) +
                               (parts.nodeOf({Part::Kind::Stem, i}) == parent ? 2.F : 0.F);
        nearest = std::min(std::pair(distance, i), nearest.value_or(std::pair(distance, i)));
    }
    if (nearest && document.find(parts.nodeOf({Part::Kind::Stem, nearest->second})))
        return parts.nodeOf({Part::Kind::Stem, nearest->second});
    const auto isStem = [&](NodeId id) {
        return document.find(id) && document.find(id)->type->info().role == Role::Stem;
    };
    std::vector<NodeId> reached{parent};
    for (std::size_t i = 0; i < reached.size(); ++i)
        for (const Link& link : document.links)
            if (link.from == reached[i] && isStem(link.to))
                return link.to;
            else if (link.from == reached[i] && std::ranges::count(reached, link.to) == 0)
                reached.push_back(link.to);
    const auto any = std::ranges::find_if(document.nodes, isStem, &Node::id);
    return isStem(parent) ? parent : any == document.nodes.end() ? NodeId::None : any->id;
}

} // namespace

HandEdit cut(const PlantParts& parts, const Projection& project, std::span<const glm::vec2> stroke,
             bool stub) {
    const Trail trail(stroke, 4);
    const auto places = forEachStem<float>(parts, [&](std::uint32_t stem) {
        std::optional<float> place;
        walkOnScreen(parts, stem, project, 1, [&](glm::vec2 from, glm::vec2 to, float low, float high) {
            if (const std::optional<float> share = trail.crossing(from, to))
                place = std::max(glm::mix(low, high, *share), 0.005F);
            return place.has_value();
        });
        return place;
    });
    HandEdit edit;
    Remains remains(parts.skeleton());
    for (std::uint32_t i = 0; i < places.size(); ++i)
        remains.ofStem[i] = places[i].value_or(1);
    remains.spread(parts.skeleton());
    for (std::uint32_t i = 0; i < places.size(); ++i)
        if (places[i] && remains.ofStem[i] > 0)
            addChange(edit, parts, {Part::Kind::Stem, i}, Cut{remains.ofStem[i], stub});
    return edit;
}

HandEdit brush(const PlantParts& parts, const Projection& project, std::span<const glm::vec2> stroke,
               float radius, float amount) {
    const Skeleton& skeleton = parts.skeleton();
    const Trail trail(stroke, radius / 3);
    amount = glm::clamp(amount, static_cast<float>(brushRange.min), static_cast<float>(brushRange.max));
    auto brushes = forEachStem<Brush>(parts, [&](std::uint32_t stem) {
        std::optional<Brush> touched;
        walkOnScreen(parts, stem, project, 4, [&](glm::vec2 from, glm::vec2 to, float low, float high) {
            if (!skeleton.stems[stem].outgrowth &&
                trail.passesWithin((from + to) / 2.F, std::max(radius, glm::distance(from, to) / 2)))
                touched = {touched ? touched->from : low, high, amount};
            return false;
        });
        return touched;
    });
    HandEdit edit;
    std::vector<bool> bears(skeleton.stems.size());
    for (std::uint32_t i = 0; i < skeleton.organs.size(); ++i) {
        const Organ& organ = skeleton.organs[i];
        if (organ.parent.stem != noStem) {
            bears[organ.parent.stem] = true;
            continue;
        }
        // What grows from the ground has no stem to brush, so it is thinned one by one.
        const Placement& at = organ.placement;
        if (!parts.showsOrgan(i) ||
            Random{hashPair(stroke.empty() ? 0 : std::bit_cast<std::uint64_t>(stroke[0]), 0)}.unit(
                organ.id) >= -amount)
            continue;
        const Buffer<Vertex>& vertices = skeleton.prototypes[organ.prototype].mesh->vertices;
        if (const auto middle =
                project(at.position + at.rotation * (vertices[vertices.size() / 2].position * at.scale));
            middle && trail.passesWithin(*middle, radius))
            addChange(edit, parts, {Part::Kind::Organ, i}, Cut{});
    }
    bool touchesFoliage = amount < 0;
    for (std::size_t i = 0; i < brushes.size(); ++i)
        touchesFoliage = touchesFoliage || (brushes[i] && bears[i]);
    for (std::uint32_t i = 0; i < brushes.size(); ++i)
        if (const std::optional<Brush>& touched = brushes[i];
            touched && amount != 0 && (bears[i] || !touchesFoliage))
            addChange(edit, parts, {Part::Kind::Stem, i}, *touched);
    return edit;
}

Result<HandEdit> draw(const PlantParts& parts, const Document& document, const std::optional<Grab>& from,
                      std::span<const StrokePoint> stroke) {
    if (from && (!from->part.isStem() || parts.skeleton().stems[from->part.index].outgrowth))
        return fail({}, "start the stroke on a trunk or a branch, or on the ground");
    const Attachment place = from ? Attachment{from->part.index, from->along} : Attachment{noStem, 0};
    const Placement hold = holdAt(parts.skeleton(), place, static_cast<float>(parts.plant().grown->scale));
    if (stroke.size() < 2)
        return fail({}, "the stroke is too short to be a stem");
    std::vector<StrokePoint> points(stroke.begin(), stroke.end());
    if (from)
        points[0].position = hold.position;
    Draw drawn{.along = place.along, .stroke = smoothed(Course(points)), .rotation = hold.rotation};
    for (StrokePoint& point : drawn.stroke)
        point = {glm::conjugate(hold.rotation) * (point.position - hold.position) / hold.scale,
                 glm::clamp(point.thickness, 0.05F, 20.F)};
    const PartName parent = from ? parts.nameOf(from->part) : PartName::None;
    drawn.name = PartName{XXH3_64bits_withSeed(
        drawn.stroke.data(), drawn.stroke.size() * sizeof(StrokePoint),
        hashPair(static_cast<std::uint64_t>(parent), static_cast<std::uint64_t>(nextEditId(document))))};
    const PartChange change{parent, std::move(drawn)};
    return checkChange(change).map(
        [&] { return HandEdit{.node = nodeToDraw(parts, document, place), .changes = {change}}; });
}

} // namespace meristem::gesture
