#include "core/evaluate/obstacles/organ_room.h"

#include "core/evaluate/obstacles/course.h"
#include "core/math/direction.h"
#include "core/mesh/pieces.h"

#include <tbb/parallel_sort.h>

namespace meristem {
namespace {

/// More organs than this at one place on a stem are a flower or a bunch, and turn as one.
constexpr std::size_t mostLeavesAtNode = 3;

/// A prototype as far as barriers need it, in its own space.
struct Outline {
    std::vector<glm::vec3> extremes;
    glm::vec3 heading{0, 1, 0};
    glm::vec3 face{0, 0, 1};
    /// From its base.
    float reach = 0;
};

Outline outlineOf(const Prototype& prototype) {
    Outline outline;
    const Buffer<Vertex>& vertices = prototype.mesh->vertices;
    if (vertices.empty())
        return outline;
    const glm::vec3 base = prototype.pieceOf ? vertices[0].position : glm::vec3(0);
    Bounds box;
    for (const Vertex& vertex : vertices) {
        box.include(vertex.position);
        outline.reach = std::max(outline.reach, glm::distance(vertex.position, base));
    }
    for (int way = 0; way < 27; ++way) {
        const glm::vec3 towards =
            glm::vec3(glm::ivec3(way % 3, way / 3 % 3, way / 9) - 1) / glm::max(box.size(), 1e-9F);
        const glm::vec3 farthest = std::ranges::max(vertices, {}, [&](const Vertex& vertex) {
                                       return glm::dot(vertex.position, towards);
                                   }).position;
        if (std::ranges::count(outline.extremes, farthest) == 0)
            outline.extremes.push_back(farthest);
    }
    if (prototype.pieceOf) {
        outline.heading = unitOr((box.min + box.max) / 2.F - base, outline.heading);
        outline.face = alongSurface(vertices[0].normal, outline.heading, outline.face);
    }
    return outline;
}

void swing(Placement& placement, glm::vec3 pivot, const glm::quat& turn) {
    placement.position = pivot + turn * (placement.position - pivot);
    placement.rotation = unitFrame(turn * placement.rotation);
}

class OrganRoom {
public:
    OrganRoom(Skeleton& skeleton, std::span<const OrganSite> sites, const std::stop_token& stop)
        : m_skeleton(skeleton), m_sites(sites), m_stop(stop), m_outlines(skeleton.prototypes.size()),
          m_states(skeleton.organs.size(), State::Clear) {}

    std::vector<bool> run() {
        forEach(m_outlines.size(),
                [&](std::size_t i) { m_outlines[i] = outlineOf(m_skeleton.prototypes[i]); });
        turnClimbers();
        forEach(m_states.size(), [&](std::size_t i) {
            if (!m_sites[i].barriers->empty() && !findsRoom(m_skeleton.organs[i], m_sites[i]))
                m_states[i] = State::Dropped;
        });
        std::vector<bool> kept;
        kept.reserve(m_states.size());
        for (const State state : m_states)
            kept.push_back(state == State::Clear);
        return kept;
    }

private:
    enum class State : std::uint8_t { Clear, Dropped };

    /// The point that an organ turns about.
    struct Seat {
        glm::vec3 pivot;
        /// On its stem's axis, if it has a stem.
        glm::vec3 root;
    };

    template <typename Work>
    void forEach(std::size_t count, const Work& work) const {
        forEachBlock(count, 256, m_stop, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i)
                work(i);
        });
    }

    [[nodiscard]] Seat seatOf(const Organ& organ) const {
        const glm::vec3 base = baseOf(m_skeleton, organ);
        if (organ.parent.stem == noStem)
            return {base, base};
        const StemSample stem = m_skeleton.sampleAt(m_skeleton.stems[organ.parent.stem], organ.parent.along);
        const float near = 3 * stem.radius + 0.1F * lengthOf(organ);
        return {glm::distance(base, stem.position) < near ? stem.position : base, stem.position};
    }

    [[nodiscard]] float lengthOf(const Organ& organ) const {
        return m_outlines[organ.prototype].reach * organ.placement.scale;
    }

    void turnClimbers() {
        std::vector<std::uint32_t> order;
        for (std::uint32_t i = 0; i < m_sites.size(); ++i)
            if (m_sites[i].climbs)
                order.push_back(i);
        const auto placeOf = [&](std::uint32_t i) {
            return std::pair(m_skeleton.organs[i].parent.stem, m_skeleton.organs[i].parent.along);
        };
        tbb::parallel_sort(order, [&](std::uint32_t a, std::uint32_t b) {
            return std::pair(placeOf(a), a) < std::pair(placeOf(b), b);
        });
        forEach(order.size(), [&](std::size_t first) {
            if (first > 0 && placeOf(order[first - 1]) == placeOf(order[first]))
                return;
            std::size_t last = first + 1;
            while (last < order.size() && placeOf(order[last]) == placeOf(order[first]))
                ++last;
            turnFromSupport(std::span(order).subspan(first, last - first));
        });
    }

    /// For the organs at one place on a stem.
    void turnFromSupport(std::span<const std::uint32_t> organs) {
        const Organ& first = m_skeleton.organs[organs[0]];
        const glm::vec3 root = seatOf(first).root;
        const Barrier* support = nullptr;
        Nearness surface{};
        for (const Barrier* barrier : *m_sites[organs[0]].barriers)
            if (barrier->behaviour == Obstacle::Behaviour::Climb)
                if (const auto near = barrier->nearest(root, barrier->reach + 4 * lengthOf(first));
                    near && (!support || near->distance < surface.distance)) {
                    support = barrier;
                    surface = *near;
                }
        if (!support)
            return;
        const auto isSeated = [&](std::uint32_t i) { return seatOf(m_skeleton.organs[i]).pivot == root; };
        if (organs.size() <= mostLeavesAtNode && std::ranges::all_of(organs, isSeated)) {
            for (const std::uint32_t i : organs)
                turnLeaf(m_skeleton.organs[i], root, surface.normal, *support);
            return;
        }
        glm::vec3 sum(0);
        for (const std::uint32_t i : organs) {
            const Organ& organ = m_skeleton.organs[i];
            sum += baseOf(m_skeleton, organ) - root +
                   organ.placement.rotation * m_outlines[organ.prototype].heading * lengthOf(organ);
        }
        const glm::quat turn =
            turnedTowards(noTurn, unitOr(sum, surface.normal), surface.normal, 0.8F * support->faceOut);
        for (const std::uint32_t i : organs)
            swing(m_skeleton.organs[i].placement, root, turn);
    }

    /// Its tip lifts from the surface by an amount of its own, so that neighbours overlap and do not cross.
    void turnLeaf(Organ& organ, glm::vec3 pivot, glm::vec3 normal, const Barrier& support) const {
        const Outline& outline = m_outlines[organ.prototype];
        const glm::quat old = organ.placement.rotation * frameOf(outline.heading, outline.face);
        const Random random{organ.id};
        const glm::vec3 downhill = glm::vec3(0, -1, 0) + normal * normal.y;
        const glm::vec3 own = alongSurface(headingOf(old), normal, faceOf(old));
        const glm::vec3 flat = unitOr(glm::mix(own, downhill, 0.95F * support.shingle), own);
        const glm::quat wanted =
            rolled(pitched(frameOf(flat, normal), -12 - 30 * random.unit(1)), 20 * random.signedUnit(2));
        swing(organ.placement, pivot, blendFrames(old, wanted, support.faceOut) * glm::conjugate(old));
    }

    struct Touch {
        const Barrier* barrier;
        glm::vec3 direction;
        glm::vec3 normal;
        /// The sine of the slope at which that direction would just clear.
        float rise;
    };

    /// The extreme that has the farthest to turn.
    [[nodiscard]] std::optional<Touch> touchOf(const Organ& organ, glm::vec3 pivot,
                                               const Barrier& barrier) const {
        std::optional<Touch> worst;
        float farthest = 0;
        const Placement& at = organ.placement;
        for (const glm::vec3 extreme : m_outlines[organ.prototype].extremes) {
            const glm::vec3 arm = at.position + at.rotation * (extreme * at.scale) - pivot;
            const float length = glm::length(arm);
            if (length < 0.02F * lengthOf(organ) || length < thinnestRadius)
                continue;
            const glm::vec3 direction = arm / length;
            const auto hit = barrier.firstHit({pivot, direction, length});
            if (!hit)
                continue;
            const float slope = glm::dot(direction, hit->normal);
            const float rise = slope * hit->distance / length + 0.06F;
            if (rise - slope > farthest) {
                farthest = rise - slope;
                worst = {&barrier, direction, hit->normal, rise};
            }
        }
        return worst;
    }

    bool findsRoom(Organ& organ, const OrganSite& site) const {
        constexpr int mostSwings = 8;
        const float length = lengthOf(organ);
        const glm::vec3 base = baseOf(m_skeleton, organ);
        const auto isNear = [&](const Barrier* barrier) {
            return barrier->nearest(base, length).has_value();
        };
        const auto isMesh = [](const Barrier* barrier) { return barrier->isMesh(); };
        if (length == 0 ||
            (std::ranges::none_of(*site.barriers, isNear) && std::ranges::none_of(*site.barriers, isMesh)))
            return true;
        const auto [pivot, root] = seatOf(organ);
        for (const Barrier* barrier : *site.barriers) {
            if ((site.mayBeBuried || !barrier->isMesh()) && barrier->contains(pivot, 0.01F * length))
                return false;
            if (pivot != root && !site.mayBeBuried &&
                barrier->firstHit({root, unitOr(pivot - root, {0, 1, 0}), glm::distance(root, pivot)}))
                return false;
        }
        for (int swings = 0; swings < mostSwings; ++swings) {
            std::optional<Touch> touch;
            for (const Barrier* barrier : *site.barriers)
                if (!touch && barrier->nearest(pivot, length + glm::distance(base, pivot)))
                    touch = touchOf(organ, pivot, *barrier);
            if (!touch)
                return true;
            if (touch->barrier->dropsOrgans)
                return false;
            const glm::vec3 clear =
                alongSurface(touch->direction, touch->normal, faceOf(organ.placement.rotation)) *
                    std::sqrt(1 - touch->rise * touch->rise) +
                touch->normal * touch->rise;
            swing(organ.placement, pivot, turnedTowards(noTurn, touch->direction, clear, 1));
        }
        return false;
    }

    Skeleton& m_skeleton;
    std::span<const OrganSite> m_sites;
    const std::stop_token& m_stop;
    std::vector<Outline> m_outlines;
    std::vector<State> m_states;
};

} // namespace

std::vector<bool> makeRoomForOrgans(Skeleton& skeleton, std::span<const OrganSite> sites,
                                    const std::stop_token& stop) {
    return OrganRoom(skeleton, sites, stop).run();
}

} // namespace meristem
