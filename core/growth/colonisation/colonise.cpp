// Space colonisation, after Runions, Lane and Prusinkiewicz, "Modeling Trees with a Space Colonization
// Algorithm" (2007). Each point pulls on its nearest joint, each joint that is pulled takes a step, and a
// point that is reached is removed.
//
// Here the points come in waves, each four times as many as the last, and the steps shrink with their
// spacing. So limbs come before twigs, a wave takes about as many rounds whatever its size, and more points
// leave the limbs as they were.

#include "core/growth/colonisation/colonise.h"

#include "core/base/parallel.h"
#include "core/math/direction.h"
#include "core/math/hash.h"
#include "core/math/point_index.h"

namespace meristem::colonisation {
namespace {

constexpr std::size_t firstWave = 120;
constexpr int mostRounds = 4000;
constexpr float infinity = std::numeric_limits<float>::infinity();

struct Attractor {
    Point point;
    /// The joint that it pulls on. None while the surface hides them all.
    std::uint32_t joint = noJoint;
    std::uint32_t nearest = noJoint;
    float nearestDistance = infinity;
    /// It pulls only on what it can see, which keeps limbs within a shape that has hollows.
    bool needsSight = false;
    bool spent = false;
};

/// The joints that something can grow from, from one onward.
class OpenJoints {
public:
    OpenJoints(const Tree& tree, std::size_t first) {
        for (std::size_t i = first; i < tree.size(); ++i)
            if (!tree[i].closed) {
                m_joints.push_back(static_cast<std::uint32_t>(i));
                m_places.push_back({tree[i].position});
            }
        if (!m_places.empty())
            m_index.emplace(m_places);
    }

    [[nodiscard]] std::uint32_t nearest(glm::vec3 place) const {
        if (!m_index)
            return noJoint;
        std::array<std::uint32_t, 1> found{};
        m_index->findNearest(place, found);
        return m_joints[found[0]];
    }

private:
    struct Place {
        glm::vec3 position;
    };

    std::vector<std::uint32_t> m_joints;
    std::vector<Place> m_places;
    std::optional<PointIndex<Place>> m_index;
};

class Wave {
public:
    Wave(const Shape& shape, const Habit& habit, Tree& tree, std::size_t count, std::uint64_t seed,
         const std::stop_token& stop)
        : m_shape(shape), m_habit(habit), m_tree(tree), m_stop(stop), m_seed(hashPair(seed, count)),
          m_isFirst(count <= firstWave), m_isLast(count == habit.points), m_spacing(shape.spacing(count)),
          m_step(habit.step * m_spacing), m_thrift(sinCos(habit.branchAngle).cos) {
        for (const Point& point : shape.scatter(count, m_seed, stop))
            m_attractors.push_back({point});
    }

    void grow() {
        const OpenJoints all(m_tree, 0);
        const Flow flow = flowOf(m_tree, false);
        forEachAttractor([&](Attractor& attractor) { start(attractor, all, flow); });
        for (int round = 0; round < mostRounds && !m_attractors.empty() && !m_stop.stop_requested();
             ++round) {
            const std::size_t known = m_tree.size();
            removeReached();
            if (std::ranges::count(m_attractors, noJoint, &Attractor::joint) == std::ssize(m_attractors))
                bridgeGap();
            else
                takeSteps();
            const OpenJoints fresh(m_tree, known);
            forEachAttractor([&](Attractor& attractor) {
                if (const std::uint32_t joint = fresh.nearest(attractor.point.position); joint != noJoint) {
                    noteNearest(attractor, joint);
                    consider(attractor, joint);
                }
            });
        }
    }

private:
    /// All that draws on one joint in one round.
    struct Pull {
        std::uint32_t joint;
        glm::vec3 sum{0};
        Attractor* closest = nullptr;
        float distance = infinity;
        /// The step that it means to take, and the point that gains most by it.
        glm::vec3 way{0};
        Attractor* keenest = nullptr;
        float gain = 0;
    };

    template <typename Work>
    void forEachAttractor(const Work& work) {
        forEachBlock(m_attractors.size(), 512, m_stop, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i)
                work(m_attractors[i]);
        });
    }

    [[nodiscard]] float distanceTo(const Attractor& attractor, std::uint32_t joint) const {
        return glm::distance(attractor.point.position, m_tree[joint].position);
    }

    /// Wood that is already there counts for a share of its length, which makes shoots leave at an angle.
    [[nodiscard]] float cost(const Attractor& attractor, std::uint32_t joint) const {
        return joint == noJoint ? infinity : distanceTo(attractor, joint) + m_thrift * m_tree[joint].path;
    }

    [[nodiscard]] bool sees(const Attractor& attractor, glm::vec3 place) const {
        return !attractor.needsSight || !m_shape.separates(attractor.point.position, place);
    }

    void noteNearest(Attractor& attractor, std::uint32_t joint) const {
        if (const float distance = distanceTo(attractor, joint); distance < attractor.nearestDistance) {
            attractor.nearest = joint;
            attractor.nearestDistance = distance;
        }
    }

    bool consider(Attractor& attractor, std::uint32_t joint) const {
        const bool isBetter = joint != noJoint && !m_tree[joint].closed &&
                              cost(attractor, joint) < cost(attractor, attractor.joint) &&
                              sees(attractor, m_tree[joint].position);
        if (isBetter)
            attractor.joint = joint;
        return isBetter;
    }

    /// Earlier waves stay below the surface, so that twigs come up to it and limbs do not creep along it.
    [[nodiscard]] glm::vec3 sunk(Point point) const {
        auto& [position, outward] = point;
        if (m_shape.fill() == Fill::Surface) {
            const float depth = 1.1F * m_spacing;
            const auto across =
                m_shape.distanceAlong({position - outward * (depth / 50), -outward, 2 * depth});
            return position - outward * (across ? *across / 2 : depth);
        }
        const float reach = 1.3F * m_spacing;
        for (int axis = 0; axis < 3; ++axis) {
            const glm::vec3 way = glm::mat3(1)[axis];
            const auto room = [&](glm::vec3 side) {
                return m_shape.distanceAlong({position, side, reach}).value_or(reach);
            };
            position += way * (0.45F * (room(way) - room(-way)));
        }
        return position;
    }

    void start(Attractor& attractor, const OpenJoints& all, const Flow& flow) const {
        constexpr std::uint32_t mostTipsUnderTwig = 24;
        const bool endsOnSurface = m_isLast && m_shape.fill() == Fill::Surface;
        if (!m_isLast)
            attractor.point.position = sunk(attractor.point);
        attractor.needsSight = m_shape.isSolid() && !endsOnSurface;
        std::uint32_t joint = all.nearest(attractor.point.position);
        noteNearest(attractor, joint);
        // Old limbs bear no twigs of their own.
        const bool isOld = m_isLast && flow.tips[joint] > mostTipsUnderTwig;
        attractor.spent = !endsOnSurface && attractor.nearestDistance < (isOld ? 2.5F : 1) * killDistance();
        while (!attractor.spent && consider(attractor, joint))
            joint = m_tree[joint].parent;
    }

    [[nodiscard]] float killDistance() const { return std::max(0.55F * m_spacing, 0.7F * m_step); }

    std::uint32_t addJoint(std::uint32_t from, glm::vec3 position) {
        Joint& parent = m_tree[from];
        const Joint joint{.id = hashPair(parent.id, hashPair(parent.shoots++, m_seed)),
                          .position = position,
                          .heading = unitOr(position - parent.position, parent.heading),
                          .parent = from,
                          .path = parent.path + glm::distance(position, parent.position)};
        m_tree.push_back(joint);
        return static_cast<std::uint32_t>(m_tree.size() - 1);
    }

    /// It curves away from the course of its parent.
    void addTwig(std::uint32_t from, const Point& end, float length) {
        if (length > m_step) {
            const Joint& base = m_tree[from];
            const glm::vec3 aside = base.heading + m_habit.crookedness * whimOf(base) + m_habit.tropism;
            from = addJoint(from, (base.position + end.position + 0.35F * length * aside) / 2.F);
            m_tree[from].closed = true;
        }
        Joint& tip = m_tree[addJoint(from, end.position)];
        tip.heading = unitOr(end.outward, tip.heading);
        tip.closed = tip.arrived = true;
    }

    [[nodiscard]] glm::vec3 whimOf(const Joint& joint) const {
        return signedVector(hashPair(joint.id, m_seed + joint.shoots));
    }

    /// A point of the last wave gets a twig that ends on it.
    void removeReached() {
        const float reach = std::max(1.4F * m_spacing, 1.2F * m_step);
        for (Attractor& attractor : m_attractors) {
            if (attractor.spent || attractor.joint == noJoint)
                continue;
            const float distance = distanceTo(attractor, attractor.joint);
            attractor.spent = distance < (m_isLast ? reach : killDistance());
            if (attractor.spent && m_isLast && distance > 0.05F * m_spacing)
                addTwig(attractor.joint, attractor.point, distance);
        }
        std::erase_if(m_attractors, [](const Attractor& attractor) { return attractor.spent; });
    }

    /// When no point can see a joint, those nearest to one draw it through the surface.
    void bridgeGap() {
        float least = infinity;
        for (const Attractor& attractor : m_attractors)
            least = std::min(least, attractor.nearestDistance);
        for (Attractor& attractor : m_attractors)
            if (attractor.nearestDistance <= least + m_spacing * (m_isFirst ? 0.3F : 3)) {
                attractor.needsSight = false;
                attractor.joint = attractor.nearest;
            }
    }

    [[nodiscard]] std::vector<Pull> gatherPulls() {
        std::vector<Pull> pulls;
        m_pullOf.resize(m_tree.size(), noJoint);
        for (Attractor& attractor : m_attractors) {
            if (attractor.joint == noJoint)
                continue;
            if (m_pullOf[attractor.joint] == noJoint) {
                m_pullOf[attractor.joint] = static_cast<std::uint32_t>(pulls.size());
                pulls.push_back({attractor.joint});
            }
            Pull& pull = pulls[m_pullOf[attractor.joint]];
            const float distance = distanceTo(attractor, pull.joint);
            pull.sum += (attractor.point.position - m_tree[pull.joint].position) / distance;
            if (distance < pull.distance) {
                pull.distance = distance;
                pull.closest = &attractor;
            }
        }
        return pulls;
    }

    [[nodiscard]] glm::vec3 wayOf(const Pull& pull) const {
        const Joint& joint = m_tree[pull.joint];
        const glm::vec3 aim = unitOr(pull.sum, joint.heading) + 0.5F * joint.heading + m_habit.tropism +
                              m_habit.crookedness * whimOf(joint);
        // Far from all points it takes long strides.
        return unitOr(aim, joint.heading) * std::max(m_step, pull.distance / 8);
    }

    void takeSteps() {
        std::vector<Pull> pulls = gatherPulls();
        for (Pull& pull : pulls)
            pull.way = wayOf(pull);
        for (Attractor& attractor : m_attractors) {
            if (attractor.joint == noJoint)
                continue;
            Pull& pull = pulls[m_pullOf[attractor.joint]];
            const float gain =
                distanceTo(attractor, pull.joint) -
                glm::distance(attractor.point.position, m_tree[pull.joint].position + pull.way);
            if (gain > pull.gain) {
                pull.gain = gain;
                pull.keenest = &attractor;
            }
        }
        for (Pull& pull : pulls) {
            if (m_stop.stop_requested())
                return;
            const glm::vec3 from = m_tree[pull.joint].position;
            const float stride = glm::length(pull.way);
            // Pulls can cancel out, and the same step would then be taken for ever.
            if (!pull.keenest || pull.gain < stride * glm::mix(m_thrift, 1.F, 0.1F) ||
                !sees(*pull.keenest, from + pull.way)) {
                pull.keenest = pull.closest;
                pull.way = (pull.closest->point.position - from) * std::min(stride / pull.distance, 1.F);
            }
            pull.keenest->joint = addJoint(pull.joint, from + pull.way);
            m_pullOf[pull.joint] = noJoint;
        }
    }

    const Shape& m_shape;
    const Habit& m_habit;
    Tree& m_tree;
    const std::stop_token& m_stop;
    std::uint64_t m_seed;
    bool m_isFirst;
    bool m_isLast;
    float m_spacing;
    float m_step;
    float m_thrift;
    std::vector<Attractor> m_attractors;
    /// For each joint, its place among this round's pulls.
    std::vector<std::uint32_t> m_pullOf;
};

/// Runs straight on from a root and into the shape. It is bare wherever it lies outside.
void growTrunk(Tree& tree, std::uint32_t root, const Shape& shape, float leader, float step) {
    constexpr int mostSteps = 64;
    const Joint foot = tree[root];
    const auto at = [&](float distance) { return foot.position + foot.heading * distance; };
    float exit = 0;
    for (int passed = 0; passed < mostSteps; ++passed) {
        const auto next = shape.distanceAlong({at(exit + step / 20), foot.heading});
        if (!next)
            break;
        exit += step / 20 + *next;
    }
    int outside = 0;
    while (outside < mostSteps &&
           !shape.contains(at(exit * (static_cast<float>(outside) + 0.5F) / mostSteps)))
        ++outside;
    const bool enters = outside < mostSteps;
    const float entry = enters ? exit * static_cast<float>(outside + 1) / mostSteps : 0;
    float length = std::max(glm::mix(entry, std::max(exit - step, entry), leader), step / 2);
    // It does not end in a gap of the shape.
    for (int back = 0; back < mostSteps && enters && length > entry && !shape.contains(at(length)); ++back)
        length = std::max(length - exit / mostSteps, entry);
    const int steps = static_cast<int>(std::clamp<float>(std::ceil(length / step), 1, mostSteps));
    for (int i = 1; i <= steps; ++i) {
        const float path = length * static_cast<float>(i) / static_cast<float>(steps);
        tree.push_back({.id = hashPair(foot.id, std::uint64_t{3} << 40 | static_cast<unsigned>(i)),
                        .position = at(path),
                        .heading = foot.heading,
                        .parent = i == 1 ? root : static_cast<std::uint32_t>(tree.size() - 1),
                        .path = path,
                        .onTrunk = true,
                        .closed = i < steps && shape.isSolid() && !shape.contains(at(path))});
    }
}

} // namespace

Tree colonise(const Shape& shape, std::span<const Root> roots, const Habit& habit, std::uint64_t seed,
              const std::stop_token& stop) {
    Tree tree;
    if (roots.empty() || shape.empty() || habit.points == 0)
        return tree;
    for (const Root& root : roots)
        tree.push_back({.id = root.id, .position = root.position, .heading = root.heading, .closed = true});
    for (std::uint32_t root = 0; root < roots.size() && !stop.stop_requested(); ++root)
        growTrunk(tree, root, shape, habit.leader, habit.step * shape.spacing(firstWave));

    for (std::size_t count = firstWave; 2 * count <= habit.points && !stop.stop_requested(); count *= 4) {
        Wave(shape, habit, tree, count, seed, stop).grow();
        if (stop.stop_requested())
            break;
        tree = divided(tree, 1.2F * habit.step * shape.spacing(4 * count), count);
        smooth(tree, flowOf(tree, false));
    }
    if (!stop.stop_requested())
        Wave(shape, habit, tree, habit.points, seed, stop).grow();
    return tree;
}

} // namespace meristem::colonisation
