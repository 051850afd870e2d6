#include "core/editing/drawn_stems.h"

#include "core/editing/carrier.h"
#include "core/editing/course.h"
#include "core/editing/holds.h"
#include "core/editing/stem_shapes.h"
#include "core/math/direction.h"

#include <algorithm>
#include <deque>

namespace meristem {
namespace {

/// The stroke in the plant's space.
Course courseOf(const Draw& draw, const Placement& hold) {
    std::vector<StrokePoint> points = draw.stroke;
    for (StrokePoint& point : points)
        point.position = hold.position + hold.rotation * (point.position * hold.scale);
    return Course(std::move(points));
}

/// Where a stroke starts, turned as the artist saw it.
Placement holdAsDrawn(const Skeleton& skeleton, Attachment place, const Draw& draw) {
    Placement hold = holdAt(skeleton, place, 1);
    hold.rotation = unitFrame(draw.rotation);
    return hold;
}

/// The stems that lie along one stroke, end to end.
struct Axis {
    const Draw* draw = nullptr;
    std::vector<std::uint32_t> stems;
    glm::quat base = noTurn;
};

/// The longest way from a stem through those at each other's tips.
std::vector<std::uint32_t> leadingStems(const Skeleton& skeleton, std::uint32_t first) {
    const std::span<const Stem> stems = std::span(skeleton.stems).subspan(first);
    std::vector<float> onward(stems.size());
    std::vector<std::uint32_t> next(stems.size(), noStem);
    for (std::size_t i = stems.size(); i-- > 1;)
        if (const std::size_t parent = std::size_t{stems[i].parent.stem} - first;
            parent < i && stems[i].parent.along > 0.999F && onward[i] + stems[i].length >= onward[parent]) {
            onward[parent] = onward[i] + stems[i].length;
            next[parent] = static_cast<std::uint32_t>(i);
        }
    std::vector<std::uint32_t> leading;
    for (std::uint32_t i = stems.empty() ? noStem : 0; i != noStem; i = next[i])
        leading.push_back(first + i);
    return leading;
}

float lengthOf(const Skeleton& skeleton, std::span<const std::uint32_t> stems) {
    float length = 0;
    for (const std::uint32_t stem : stems)
        length += skeleton.stems[stem].length;
    return length;
}

/// At first it lies as it was drawn. At last it follows its parent, and takes the stroke's thickness.
enum class Laying { First, Last };

void layAxes(Skeleton& skeleton, Carrier& carrier, std::uint32_t firstStem, std::span<const Axis> axes,
             Laying laying) {
    struct Stretch {
        const Axis* axis;
        float from;
        float to;
    };
    std::map<std::uint32_t, Stretch> stretches;
    for (const Axis& axis : axes) {
        const float length = lengthOf(skeleton, axis.stems);
        for (float from = 0; const std::uint32_t stem : axis.stems) {
            const float to = from + skeleton.stems[stem].length / length;
            stretches[stem] = {&axis, std::exchange(from, to), to};
        }
    }
    for (std::uint32_t index = firstStem; index < skeleton.stems.size(); ++index) {
        carrier.followParent(index);
        if (!skeleton.stems[index].drawn) {
            carrier.followParentsWidth(index);
            continue;
        }
        const Stretch stretch = stretches.at(index);
        const Axis& axis = *stretch.axis;
        const Attachment start = skeleton.stems[axis.stems[0]].parent;
        const Placement hold =
            laying == Laying::First ? holdAsDrawn(skeleton, start, *axis.draw) : holdAt(skeleton, start, 1);
        if (const StemSample base = skeleton.samplesOf(skeleton.stems[index])[0];
            laying == Laying::Last && index == axis.stems[0])
            carrier.move(index, {base, {hold.rotation * axis.base, base.position, 0}});
        const Course course = courseOf(*axis.draw, hold);
        const auto pointAt = [&](float share) {
            return course.at(glm::mix(stretch.from, stretch.to, share));
        };
        Stem& stem = carrier.deform(index);
        layStem(
            skeleton, stem, [&](float share) { return pointAt(share).position; },
            static_cast<int>(static_cast<float>(course.points() - 1) * (stretch.to - stretch.from)));
        if (laying == Laying::First)
            continue;
        if (index == axis.stems[0])
            thickenStem(skeleton, stem, [&](float share) { return pointAt(share).thickness; });
        else
            for (float joint = 0; StemSample & sample : samplesToChange(skeleton, stem))
                sample.radius =
                    std::max(sample.radius * pointAt(joint++ / stem.joints).thickness, thinnestRadius);
    }
}

/// Sockets that were worked out before their stems were laid along the stroke.
class CarriedSockets : public SocketSource {
public:
    CarriedSockets(const SocketSource& source, const Skeleton& skeleton)
        : m_skeleton(skeleton), m_sockets(source.size()) {
        for (std::size_t done = 0; done < m_sockets.size(); done += socketsPerBlock)
            source.fill(
                done, std::span(m_sockets).subspan(done, std::min(socketsPerBlock, m_sockets.size() - done)));
    }

    void carry(const Carrier& carrier) {
        for (Socket& socket : m_sockets) {
            if (const std::optional<Carriage> motion = carrier.at(socket.parent)) {
                socket.frame = unitFrame(motion->turn * socket.frame);
                socket.position = (*motion)(socket.position);
            }
            m_radii.push_back(radiusUnder(socket));
        }
    }

    [[nodiscard]] std::size_t size() const override { return m_sockets.size(); }

    /// Leaves find the surface where da Vinci's rule has left it.
    void fill(std::size_t first, std::span<Socket> sockets) const override {
        for (Socket& socket : sockets) {
            socket = m_sockets[first];
            const float thinning = radiusUnder(socket) / m_radii[first++];
            socket.parentRadius *= thinning;
            socket.clearance *= thinning;
        }
    }

private:
    [[nodiscard]] float radiusUnder(const Socket& socket) const {
        const auto [stem, along] = socket.parent;
        return stem < m_skeleton.stems.size() ? m_skeleton.sampleAt(m_skeleton.stems[stem], along).radius : 1;
    }

    const Skeleton& m_skeleton;
    Buffer<Socket> m_sockets;
    std::vector<float> m_radii;
};

/// It faces up, so that a flat spray lies level, unless it points up or down.
glm::quat frameHeading(glm::vec3 heading) {
    const glm::vec3 face = glm::vec3(0, 1, 0) - heading * heading.y;
    if (glm::length(face) < 1e-3F)
        return heading.y > 0 ? noTurn : yawed(noTurn, 180);
    return unitFrame(frameOf(heading, glm::normalize(face)));
}

Result<Offspring> growAt(const Socket& socket, const Component& type, const Growth& like) {
    Sockets sockets;
    sockets.add(std::make_shared<StoredSockets>(Buffer<Socket>{socket}), LinkId::None);
    Growth growth{like.settings,    like.node,     sockets,     like.wantsTip, like.wantsEach,
                  like.environment, like.skeleton, like.budget, like.stop,     like.symbols,
                  like.stemUnder,   like.memory,   true};
    return type.grow(growth);
}

} // namespace

DrawnStems::DrawnStems(const Document& document, const Topology& topology)
    : m_document(document), m_topology(topology) {
    for (const HandEdit& edit : document.edits.all())
        for (const PartChange& each : edit.changes)
            if (const auto* draw = std::get_if<Draw>(&each.change); draw && edit.enabled)
                if (const std::size_t node = indexOf(document, edit.node);
                    node < document.nodes.size() && document.nodes[node].type->info().role == Role::Stem) {
                    m_byParent.emplace(each.part, m_drawings.size());
                    m_drawings.push_back({draw, node});
                }
}

std::vector<DrawnStems::Start> DrawnStems::startingOn(const Skeleton& skeleton, std::uint32_t stem) const {
    const Stem* parent = stem == noStem ? nullptr : &skeleton.stems[stem];
    std::vector<Start> starts;
    for (auto [entry, end] = m_byParent.equal_range(parent ? parent->name() : PartName::None); entry != end;
         ++entry) {
        const Draw& draw = *m_drawings[entry->second].draw;
        const Placement hold = holdAsDrawn(skeleton, {stem, draw.along}, draw);
        const Course course = courseOf(draw, hold);
        const glm::vec3 base = course.at(0).position;
        const glm::vec3 heading = unitOr(course.at(0.05F).position - base, {0, 1, 0});
        const float radius = parent ? skeleton.sampleAt(*parent, draw.along).radius : 0;
        starts.push_back({entry->second,
                          {.frame = frameHeading(heading),
                           .position = base,
                           .scale = hold.scale,
                           .id = static_cast<std::uint64_t>(draw.name),
                           .parent = {stem, draw.along},
                           .parentRadius = parent ? radius : std::numeric_limits<float>::infinity(),
                           .clearance = radius,
                           .along = draw.along,
                           .age = 1 - draw.along,
                           .count = 1}});
        findRoute(parent ? parent->node : 0, starts.back());
    }
    return starts;
}

void DrawnStems::findRoute(std::size_t from, Start& start) const {
    const auto roleOf = [&](std::size_t node) { return m_document.nodes[node].type->info().role; };
    const std::size_t goal = m_drawings[start.drawing].node;
    struct Arrival {
        std::size_t from;
        std::size_t link;
    };
    std::map<std::size_t, Arrival> arrivals;
    for (std::deque<std::size_t> open{from}; !open.empty() && !arrivals.contains(goal); open.pop_front())
        for (const Topology::Edge& edge : m_topology.edgesFrom(open.front()))
            if (arrivals.emplace(edge.target, Arrival{open.front(), edge.link}).second &&
                roleOf(edge.target) != Role::Stem)
                open.push_back(edge.target);
    start.route = {goal};
    for (std::size_t node = goal; arrivals.contains(node);) {
        const Arrival arrival = arrivals.at(node);
        if (m_topology.closesCycle(arrival.link))
            start.repeated.push_back(node);
        if (node = arrival.from; node == from)
            break;
        if (roleOf(node) == Role::Shaper)
            start.route.insert(start.route.begin(), node);
    }
}

Result<Offspring> DrawnStems::grow(std::size_t drawing, const Component& type, const Growth& growth) {
    Skeleton& skeleton = growth.skeleton;
    const auto firstStem = static_cast<std::uint32_t>(skeleton.stems.size());
    const std::size_t firstSample = skeleton.samples.size();
    const std::size_t firstOrgan = skeleton.organs.size();
    const std::size_t firstPrototype = skeleton.prototypes.size();
    const Budget budget = growth.budget;
    Socket socket{};
    growth.sockets.fill(0, {&socket, 1});
    const Attachment parent{growth.stemUnder(socket), m_drawings[drawing].draw->along};
    const auto isUsable = [&](const Result<Offspring>& grown) {
        return grown && skeleton.stems.size() > firstStem && growth.budget.reached == Budget::Limit::None &&
               !growth.stop.stop_requested();
    };

    // Only a trial tells how long the node makes a shoot.
    Result<Offspring> offspring = growAt(socket, type, growth);
    if (!isUsable(offspring))
        return offspring;
    Axis axis{m_drawings[drawing].draw, leadingStems(skeleton, firstStem)};
    // A longer stroke only stretches it, or its flowers would dwarf those of its siblings.
    constexpr float mostOfUsual = 1.25F;
    const float wanted =
        courseOf(*axis.draw, holdAt(skeleton, parent, 1)).length() / lengthOf(skeleton, axis.stems);
    socket.scale = boundedScale(socket.scale * std::min(wanted, mostOfUsual));
    skeleton.stems.resize(firstStem);
    skeleton.samples.resize(firstSample);
    skeleton.organs.resize(firstOrgan);
    skeleton.prototypes.resize(firstPrototype);
    growth.budget = budget;
    offspring = growAt(socket, type, growth);
    if (!isUsable(offspring))
        return offspring;

    std::map<const SocketSource*, std::shared_ptr<CarriedSockets>> stored;
    const auto store = [&](std::shared_ptr<const SocketSource>& source) {
        if (!source)
            return;
        std::shared_ptr<CarriedSockets>& carried = stored[source.get()];
        source = carried = carried ? carried : std::make_shared<CarriedSockets>(*source, skeleton);
    };
    // The copy keeps the sources, whose addresses tell them apart.
    const Offspring sources = *offspring;
    store(offspring->tip);
    store(offspring->each);
    for (auto& [symbol, source] : offspring->named)
        store(source);

    axis.stems = leadingStems(skeleton, firstStem);
    for (const std::uint32_t stem : axis.stems)
        skeleton.stems[stem].drawn = true;
    skeleton.stems[firstStem].alias = axis.draw->name;
    // Below a shaper, its parent names an anchor until the generation is over.
    const Attachment anchored = std::exchange(skeleton.stems[firstStem].parent, parent);
    Carrier carrier(skeleton, firstStem);
    layAxes(skeleton, carrier, firstStem, {&axis, 1}, Laying::First);
    m_drawings[drawing].base = glm::conjugate(unitFrame(axis.draw->rotation)) *
                               skeleton.samplesOf(skeleton.stems[firstStem])[0].frame;
    skeleton.stems[firstStem].parent = anchored;
    carrier.carryOrgans(firstOrgan, firstPrototype, growth.stop);
    for (const auto& [source, carried] : stored)
        carried->carry(carrier);
    return offspring;
}

void DrawnStems::finish(Skeleton& skeleton, const std::stop_token& stop) const {
    if (empty() || stop.stop_requested())
        return;
    std::map<PartName, const Drawing*> draws;
    for (const Drawing& drawing : m_drawings)
        draws[drawing.draw->name] = &drawing;
    std::vector<Axis> axes;
    std::map<std::uint32_t, std::size_t> axisOfStem;
    for (std::uint32_t i = 0; i < skeleton.stems.size(); ++i) {
        const Stem& stem = skeleton.stems[i];
        if (!stem.drawn)
            continue;
        const auto own = draws.find(stem.name());
        axisOfStem[i] = own == draws.end() ? axisOfStem.at(stem.parent.stem) : axes.size();
        if (own != draws.end())
            axes.push_back({own->second->draw, {}, own->second->base});
        axes[axisOfStem[i]].stems.push_back(i);
    }
    Carrier carrier(skeleton);
    layAxes(skeleton, carrier, 0, axes, Laying::Last);
    carrier.carryOrgans(0, 0, stop);
}

} // namespace meristem
