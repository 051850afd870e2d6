#include "core/evaluate/obstacles/obstacles.h"

#include "core/evaluate/obstacles/course.h"
#include "core/evaluate/obstacles/organ_room.h"
#include "core/mesh/pieces.h"
#include "core/mesh/trim.h"

#include <map>
#include <unordered_map>

namespace meristem {
namespace {

/// A place in the list of the sets of barriers that parts grow below. The first is empty.
using SetIndex = std::uint32_t;

/// New samples wait to be paid for, so their number is kept within bounds.
constexpr std::size_t stemsAtOnce = 4096;

/// For each stem, the longest way that its offspring go on past its tip.
std::vector<float> lengthsBeyond(std::span<const Stem> stems) {
    std::vector<float> beyond(stems.size());
    for (std::size_t i = stems.size(); i-- > 0;)
        if (const Attachment on = stems[i].parent; on.stem != noStem)
            beyond[on.stem] = std::max(beyond[on.stem],
                                       stems[i].length + beyond[i] - (1 - on.along) * stems[on.stem].length);
    return beyond;
}

/// Takes out the anchors that are not kept, and hands their parts to the next one out.
void keepAnchors(Anchors& anchors, const std::function<bool(const Anchor&)>& keeps) {
    std::vector<AnchorIndex> places;
    const auto move = [&](AnchorIndex& anchor) { anchor = anchor == noAnchor ? noAnchor : places[anchor]; };
    Buffer<Anchor> kept;
    for (Anchor anchor : anchors.all) {
        move(anchor.outer);
        anchor.level =
            static_cast<std::uint16_t>(anchor.outer == noAnchor ? 1 : kept[anchor.outer].level + 1);
        places.push_back(keeps(anchor) ? static_cast<AnchorIndex>(kept.size()) : anchor.outer);
        if (keeps(anchor))
            kept.push_back(anchor);
    }
    anchors.all = std::move(kept);
    std::ranges::for_each(anchors.ofStem, move);
    std::ranges::for_each(anchors.ofOrgan, move);
    for (std::vector<AnchorIndex>& pieces : anchors.ofPiece)
        std::ranges::for_each(pieces, move);
}

} // namespace

class Obstacles::Work {
public:
    Work(Anchors& anchors, GrownPlant& plant, std::span<const Settings> settings, Budget& budget,
         std::stop_token stop)
        : m_skeleton(plant.skeleton), m_budget(budget), m_stop(std::move(stop)) {
        for (std::size_t i = 0; i < settings.size(); ++i) {
            const Node& node = settings[i].node();
            if (!isObstacle(node) || node.hidden || plant.instances[i] == 0)
                continue;
            if (auto meshes = obstacleMeshes(node))
                m_bodies.emplace(static_cast<NodeIndex>(i), Body{&node, *meshes, {node, *meshes, m_stop}});
            else
                plant.problems.push_back({node.id, meshes.error()});
        }
        if (m_stop.stop_requested() || anchors.all.empty())
            return;
        noteSets(anchors);
        keepAnchors(anchors,
                    [&](const Anchor& anchor) { return !isObstacle(settings[anchor.shaper].node()); });
    }

    std::optional<NodeIndex> turnAside() {
        if (isIdle())
            return std::nullopt;
        const Skeleton grown{.stems = m_skeleton.stems, .samples = m_skeleton.samples};
        if (const auto blamed = steerStems(grown, 0); blamed || m_stop.stop_requested())
            return blamed;
        separatePieces(m_skeleton);
        const std::vector<OrganSite> sites = carryOrgans(grown);
        Remains remains = remainsOfWood(0);
        remains.ofOrgan = makeRoomForOrgans(m_skeleton, sites, m_stop);
        if (m_stop.stop_requested())
            return std::nullopt;
        trim(std::move(remains));
        joinPieces(m_skeleton);
        return std::nullopt;
    }

    std::optional<NodeIndex> finish() {
        if (const std::size_t first = m_ofStem.size(); !isIdle() && first < m_skeleton.stems.size()) {
            for (const Stem& stem : std::span(m_skeleton.stems).subspan(first))
                m_ofStem.push_back(stem.parent.stem == noStem ? 0 : SetIndex{m_ofStem[stem.parent.stem]});
            // Stiff stems get no new samples, so the skeleton can stand for its former self.
            if (const auto blamed = steerStems(m_skeleton, first); blamed || m_stop.stop_requested())
                return blamed;
            trim(remainsOfWood(first));
        }
        for (const auto& [index, body] : m_bodies)
            if ((*body.node)[obstacleType().shown] && !addGeometry(index, body))
                return index;
        return std::nullopt;
    }

private:
    struct Body {
        const Node* node;
        std::vector<ImportedModel::Piece> meshes;
        Barrier barrier;
    };

    struct NotedOrgan {
        std::uint64_t id;
        SetIndex set;
    };

    [[nodiscard]] bool isIdle() const {
        return m_sets.size() == 1 || m_budget.reached != Budget::Limit::None || m_stop.stop_requested();
    }

    SetIndex joined(SetIndex outer, NodeIndex node) {
        const auto body = m_bodies.find(node);
        if (body == m_bodies.end() || std::ranges::count(m_sets[outer], &body->second.barrier) > 0)
            return outer;
        const auto [known, isNew] = m_joined.try_emplace({outer, node}, static_cast<SetIndex>(m_sets.size()));
        if (isNew) {
            Barriers set = m_sets[outer];
            set.push_back(&body->second.barrier);
            if (set.back()->behaviour == Obstacle::Behaviour::Climb && !set.back()->isGround() &&
                (*body->second.node)[obstacleType().floor] && std::ranges::count(set, &m_floor) == 0)
                set.push_back(&m_floor);
            m_sets.push_back(std::move(set));
        }
        return known->second;
    }

    void noteSets(const Anchors& anchors) {
        std::vector<SetIndex> ofAnchor;
        const auto setOf = [&](AnchorIndex anchor) { return anchor == noAnchor ? 0 : ofAnchor[anchor]; };
        for (const Anchor& anchor : anchors.all)
            ofAnchor.push_back(joined(setOf(anchor.outer), anchor.shaper));
        std::ranges::transform(anchors.ofStem, std::back_inserter(m_ofStem), setOf);
        m_ofOrgan.reserve(anchors.ofOrgan.size());
        for (std::size_t i = 0; i < anchors.ofOrgan.size(); ++i)
            m_ofOrgan.push_back({m_skeleton.organs[i].id, setOf(anchors.ofOrgan[i])});
        for (const Organ& whole : m_skeleton.organs)
            for (std::size_t i = 0; i < anchors.ofPiece[whole.prototype].size(); ++i)
                m_ofPiece[hashPair(whole.id, i)] = setOf(anchors.ofPiece[whole.prototype][i]);
    }

    [[nodiscard]] std::optional<Carriage> carriageAt(const Skeleton& grown, Attachment place) const {
        if (place.stem == noStem || place.along < m_courses[place.stem].movedFrom)
            return std::nullopt;
        return Carriage(grown.sampleAt(grown.stems[place.stem], place.along),
                        m_skeleton.sampleAt(m_skeleton.stems[place.stem], place.along));
    }

    [[nodiscard]] const Barrier* heldAt(Attachment place) const {
        return place.stem != noStem && place.along >= m_courses[place.stem].heldFrom
                   ? m_courses[place.stem].held
                   : nullptr;
    }

    [[nodiscard]] bool mayBeBuried(Attachment place, SetIndex set) const {
        return place.stem == noStem || m_ofStem[place.stem] != set ||
               place.along <= m_courses[place.stem].buriedUntil;
    }

    [[nodiscard]] bool isCutOff(Attachment place) const {
        return place.stem != noStem &&
               (m_courses[place.stem].kept == 0 || place.along > m_courses[place.stem].kept);
    }

    [[nodiscard]] Course courseOf(const Skeleton& grown, std::uint32_t index, float beyond) const {
        const Stem& stem = grown.stems[index];
        if (isCutOff(stem.parent))
            return {.kept = 0};
        Outset outset{.carriage = carriageAt(grown, stem.parent),
                      .beyond = beyond,
                      .held = heldAt(stem.parent),
                      .mayBeBuried = stem.outgrowth || mayBeBuried(stem.parent, m_ofStem[index]),
                      .stiff = stem.outgrowth};
        if (outset.held)
            outset.parentHeading =
                headingOf(m_skeleton.sampleAt(m_skeleton.stems[stem.parent.stem], stem.parent.along).frame);
        return steer(grown, stem, m_sets[m_ofStem[index]], outset);
    }

    /// Moves a stem's new samples into the skeleton, if the budget has room for them.
    bool commit(std::uint32_t index) {
        Stem& stem = m_skeleton.stems[index];
        const std::vector<StemSample> samples = std::move(m_courses[index].samples);
        Stem changed = stem;
        if (!samples.empty())
            changed.joints = static_cast<std::uint16_t>(samples.size() - 1);
        if (m_courses[index].grazes || changed.joints > stem.joints)
            changed.segments = std::max(changed.joints, stem.segments);
        if (m_budget.spend({0, changed.triangleCount() - stem.triangleCount(),
                            static_cast<std::size_t>(changed.joints - stem.joints)}) == 0)
            return false;
        if (changed.joints > stem.joints) {
            changed.firstSample = static_cast<std::uint32_t>(m_skeleton.samples.size());
            m_skeleton.samples.insert(m_skeleton.samples.end(), samples.begin(), samples.end());
        } else {
            std::ranges::copy(samples, &m_skeleton.samples[stem.firstSample]);
        }
        stem = changed;
        return true;
    }

    /// In waves, since a stem starts from where its parent has gone.
    std::optional<NodeIndex> steerStems(const Skeleton& grown, std::size_t first) {
        m_courses.assign(grown.stems.size(), {});
        const std::vector<float> beyond = lengthsBeyond(grown.stems);
        std::vector<std::uint32_t> depths(grown.stems.size());
        std::vector<std::vector<std::uint32_t>> waves;
        for (auto i = static_cast<std::uint32_t>(first); i < depths.size(); ++i) {
            if (m_ofStem[i] == 0)
                continue;
            const std::uint32_t parent = grown.stems[i].parent.stem;
            depths[i] = parent == noStem ? 1 : depths[parent] + 1;
            waves.resize(std::max<std::size_t>(waves.size(), depths[i]));
            waves[depths[i] - 1].push_back(i);
        }
        for (std::span<const std::uint32_t> wave : waves)
            while (!wave.empty() && !m_stop.stop_requested()) {
                const auto batch = wave.first(std::min(wave.size(), stemsAtOnce));
                wave = wave.subspan(batch.size());
                forEachBlock(batch.size(), 16, m_stop, [&](std::size_t from, std::size_t to) {
                    for (const std::uint32_t i : batch.subspan(from, to - from))
                        m_courses[i] = courseOf(grown, i, beyond[i]);
                });
                for (const std::uint32_t i : batch)
                    if (!commit(i))
                        return grown.stems[i].node;
            }
        return std::nullopt;
    }

    std::vector<OrganSite> carryOrgans(const Skeleton& grown) {
        std::vector<OrganSite> sites;
        sites.reserve(m_skeleton.organs.size());
        auto noted = m_ofOrgan.begin();
        for (const Organ& organ : m_skeleton.organs) {
            SetIndex set = 0;
            if (m_skeleton.prototypes[organ.prototype].pieceOf) {
                set = m_ofPiece[organ.id];
            } else {
                // Those on dead wood have gone since they were noted.
                noted = std::ranges::find(noted, m_ofOrgan.end(), organ.id, &NotedOrgan::id);
                set = noted == m_ofOrgan.end() ? 0 : noted++->set;
            }
            if (isCutOff(organ.parent))
                set = 0;
            sites.push_back({&m_sets[set], set != 0 && heldAt(organ.parent), mayBeBuried(organ.parent, set)});
        }
        forEachBlock(sites.size(), 1024, m_stop, [&](std::size_t first, std::size_t last) {
            for (Organ& organ : std::span(m_skeleton.organs).subspan(first, last - first))
                if (const auto carriage = carriageAt(grown, organ.parent))
                    organ.placement = (*carriage)(organ.placement);
        });
        return sites;
    }

    /// Wood that never gets out of the barrier that it starts in is kept only as far as it carries some that
    /// does.
    [[nodiscard]] Remains remainsOfWood(std::size_t first) const {
        Remains remains(m_skeleton);
        std::vector<float> needed(m_courses.size());
        for (std::size_t i = m_courses.size(); i-- > first;) {
            const Course& course = m_courses[i];
            remains.ofStem[i] =
                course.buriedUntil >= course.kept ? std::min(needed[i], course.kept) : course.kept;
            if (const Attachment on = m_skeleton.stems[i].parent; on.stem != noStem && remains.ofStem[i] > 0)
                needed[on.stem] = std::max({needed[on.stem], on.along, 1e-3F});
        }
        return remains;
    }

    void trim(Remains remains) {
        remains.spread(m_skeleton);
        if (std::ranges::all_of(remains.ofStem, [](float kept) { return kept >= 1; }) &&
            std::ranges::count(remains.ofOrgan, false) == 0)
            return;
        m_skeleton = trimmed(m_skeleton, remains);
        std::size_t kept = 0;
        for (std::size_t i = 0; i < m_ofStem.size(); ++i)
            if (remains.ofStem[i] > 0)
                m_ofStem[kept++] = m_ofStem[i];
        m_ofStem.resize(kept);
    }

    bool addGeometry(NodeIndex index, const Body& body) {
        for (std::size_t i = 0; i < body.meshes.size(); ++i) {
            const ImportedModel::Piece& piece = body.meshes[i];
            if (m_budget.spend({.triangles = piece.mesh->triangleCount()}) == 0)
                return false;
            PaintIndex paint = 0;
            if (piece.material && m_skeleton.paints.size() < std::numeric_limits<PaintIndex>::max()) {
                m_skeleton.paints.push_back({.node = index,
                                             .parameters = {obstacleType().surface.index},
                                             .imported = piece.material});
                paint = static_cast<PaintIndex>(m_skeleton.paints.size());
            }
            m_skeleton.organs.push_back({obstaclePlacement(*body.node),
                                         hashPair(static_cast<std::uint64_t>(body.node->id), i),
                                         {noStem, 0},
                                         static_cast<std::uint32_t>(m_skeleton.prototypes.size())});
            m_skeleton.prototypes.push_back({index, piece.mesh, 1, paint});
        }
        return true;
    }

    Skeleton& m_skeleton;
    Budget& m_budget;
    std::stop_token m_stop;
    std::map<NodeIndex, Body> m_bodies;
    Barrier m_floor;
    std::vector<Barriers> m_sets{1};
    std::map<std::pair<SetIndex, NodeIndex>, SetIndex> m_joined;
    std::vector<SetIndex> m_ofStem;
    std::vector<NotedOrgan> m_ofOrgan;
    /// By the id that a piece has once it is separated.
    std::unordered_map<std::uint64_t, SetIndex> m_ofPiece;
    std::vector<Course> m_courses;
};

Obstacles::Obstacles(Anchors& anchors, GrownPlant& plant, std::span<const Settings> settings, Budget& budget,
                     const std::stop_token& stop) {
    if (std::ranges::any_of(settings, isObstacle, &Settings::node) && !stop.stop_requested())
        m_work = std::make_unique<Work>(anchors, plant, settings, budget, stop);
}

Obstacles::~Obstacles() = default;

std::optional<NodeIndex> Obstacles::turnAside() {
    return m_work ? m_work->turnAside() : std::nullopt;
}

std::optional<NodeIndex> Obstacles::finish() {
    return m_work ? m_work->finish() : std::nullopt;
}

} // namespace meristem
