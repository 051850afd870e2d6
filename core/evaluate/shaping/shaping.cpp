#include "core/evaluate/shaping/shaping.h"

#include "core/evaluate/shaping/deformer.h"
#include "core/evaluate/shaping/extent.h"
#include "core/evaluate/shaping/long_joints.h"

namespace meristem {
namespace {

// Organs bend unasked if they are this long for the shaper's size, and their node has no more than these.
constexpr float shortestBentOrgan = 0.04F;
constexpr std::size_t mostBentOrgans = 5000;
constexpr std::size_t mostBentTriangles = 1'000'000;
/// Each joint, organ and bent vertex counts once for every shaper above it.
constexpr std::size_t mostWork = 100'000'000;

Bounds boundsOf(std::span<const Vertex> vertices) {
    Bounds bounds{glm::vec3(0), glm::vec3(0)};
    for (const Vertex& vertex : vertices)
        bounds.include(vertex.position);
    return bounds;
}

class Shaping {
public:
    Shaping(Skeleton& skeleton, Anchors anchors, std::span<const Settings> settings, Budget& budget,
            const std::stop_token& stop)
        : m_skeleton(skeleton), m_anchors(std::move(anchors)), m_settings(settings), m_budget(budget),
          m_stop(stop), m_effects(settings.size()), m_failed(settings.size()),
          m_organsOfNode(settings.size(), {.parts = 0}), m_deformers(m_anchors.all.size()),
          m_extents(m_anchors.all.size()), m_cages(m_anchors.all.size()), m_waves(skeleton.stems.size()) {
        for (std::size_t node = 0; node < settings.size(); ++node)
            if (const Shaper* shaper = shaperOf(settings[node].node()))
                m_effects[node] = {shaper, shaper->prepare(settings[node])};
        for (const Prototype& prototype : skeleton.prototypes)
            m_boxes.push_back(boundsOf(prototype.mesh->vertices));
        for (std::size_t i = 0; i < skeleton.organs.size(); ++i) {
            const Prototype& prototype = skeleton.prototypes[skeleton.organs[i].prototype];
            if (!prototype.pieces.empty())
                m_anchors.ofOrgan[i] = noAnchor;
            if (m_anchors.ofOrgan[i] != noAnchor) {
                ++m_organsOfNode[prototype.node].parts;
                m_organsOfNode[prototype.node].triangles += prototype.mesh->triangleCount();
            }
        }
    }

    std::vector<Problem> run() {
        std::map<int, std::vector<AnchorIndex>, std::greater<>> levels;
        for (AnchorIndex i = 0; i < m_anchors.all.size(); ++i)
            levels[m_anchors.all[i].level].push_back(i);
        for (const auto& [level, anchors] : levels) {
            gather(level);
            measure();
            makeDeformers(anchors);
            if (m_stop.stop_requested())
                return {};
            for (const std::uint32_t stem : m_stems)
                divideLongJoints(m_skeleton, m_skeleton.stems[stem],
                                 m_deformers[m_anchors.ofStem[stem]].size(), m_budget);
            const std::vector<bool> bends = chooseBentOrgans();
            if (m_work > mostWork)
                return {
                    {m_settings[m_anchors.all[anchors.front()].shaper].node().id,
                     {fmt::format("shaping would move more than {} points. Nest fewer shapers, or lower a "
                                  "count or the depth of a recursion",
                                  fmt::group_digits(mostWork))}}};
            shapeStems();
            shapeOrgans(bends);
            shapePieces();
            carrySpaces(level);
            noteSpaces(anchors);
            if (m_stop.stop_requested())
                return {};
            leave(level);
        }
        std::vector<Problem> problems;
        for (std::size_t node = 0; node < m_failed.size(); ++node)
            if (m_failed[node])
                problems.push_back({m_settings[node].node().id, {std::string(failedFormulaAdvice)}});
        return problems;
    }

    [[nodiscard]] const std::vector<ShapedSpace>& spaces() const { return m_spaces; }

private:
    struct NodeEffect {
        const Shaper* shaper = nullptr;
        Shaper::EffectAt at;
    };

    struct Extents {
        Extent wood;
        Extent organs;
    };

    struct PieceIndex {
        std::size_t prototype;
        std::size_t piece;
    };

    template <typename T>
    [[nodiscard]] decltype(auto) setting(AnchorIndex anchor, Key<T> Shaper::Keys::*key) const {
        const NodeIndex node = m_anchors.all[anchor].shaper;
        return m_settings[node][m_effects[node].shaper->keys().*key];
    }

    [[nodiscard]] bool isInWorld(AnchorIndex anchor) const {
        return setting(anchor, &Shaper::Keys::space) == Shaper::Space::World;
    }

    [[nodiscard]] Placement spaceOf(AnchorIndex anchor) const {
        const Socket& socket = m_anchors.all[anchor].socket;
        return isInWorld(anchor) ? Placement{noTurn, glm::vec3(0), 1}
                                 : Placement{socket.frame, socket.position, 1};
    }

    template <typename AnyMesh>
    [[nodiscard]] auto verticesOf(AnyMesh& mesh, PieceIndex index) const {
        const std::vector<Piece>& pieces = m_skeleton.prototypes[index.prototype].pieces;
        const std::size_t first = pieces[index.piece].firstVertex;
        const std::size_t end =
            index.piece + 1 < pieces.size() ? pieces[index.piece + 1].firstVertex : mesh.vertices.size();
        return std::span(mesh.vertices).subspan(first, end - first);
    }

    [[nodiscard]] float lengthOf(const Organ& organ) const {
        const Bounds& box = m_boxes[organ.prototype];
        return glm::length(glm::max(box.max, -box.min)) * organ.placement.scale;
    }

    /// Lists the parts whose next shaper lies at this level.
    void gather(int level) {
        const auto list = [&](const std::vector<AnchorIndex>& anchors) {
            std::vector<std::uint32_t> parts;
            for (std::uint32_t i = 0; i < anchors.size(); ++i)
                if (anchors[i] != noAnchor && m_anchors.all[anchors[i]].level == level)
                    parts.push_back(i);
            return parts;
        };
        m_stems = list(m_anchors.ofStem);
        m_organs = list(m_anchors.ofOrgan);
        m_pieces.clear();
        for (std::size_t prototype = 0; prototype < m_anchors.ofPiece.size(); ++prototype)
            for (const std::uint32_t piece : list(m_anchors.ofPiece[prototype]))
                m_pieces.push_back({prototype, piece});
    }

    void leave(int level) {
        const auto stepOut = [&](std::vector<AnchorIndex>& anchors) {
            for (AnchorIndex& anchor : anchors)
                if (anchor != noAnchor && m_anchors.all[anchor].level == level)
                    anchor = m_anchors.all[anchor].outer;
        };
        stepOut(m_anchors.ofStem);
        stepOut(m_anchors.ofOrgan);
        std::ranges::for_each(m_anchors.ofPiece, stepOut);
    }

    void measure() {
        const auto localiser = [&](AnchorIndex anchor) {
            return [space = spaceOf(anchor)](glm::vec3 point) {
                return glm::conjugate(space.rotation) * (point - space.position);
            };
        };
        const auto needsOrgans = [&](AnchorIndex anchor) {
            return m_extents[anchor].wood.reach == 0 ||
                   setting(anchor, &Shaper::Keys::measure) == Shaper::Measure::Everything;
        };
        for (const std::uint32_t stem : m_stems) {
            const auto local = localiser(m_anchors.ofStem[stem]);
            for (const StemSample& sample : m_skeleton.samplesOf(m_skeleton.stems[stem]))
                m_extents[m_anchors.ofStem[stem]].wood.include(local(sample.position), sample.radius);
            m_work += m_skeleton.stems[stem].joints;
        }
        for (const std::uint32_t index : m_organs) {
            const AnchorIndex anchor = m_anchors.ofOrgan[index];
            if (!needsOrgans(anchor))
                continue;
            const auto local = localiser(anchor);
            const auto& [rotation, position, scale] = m_skeleton.organs[index].placement;
            const Bounds& box = m_boxes[m_skeleton.organs[index].prototype];
            for (int corner = 0; corner < 8; ++corner)
                m_extents[anchor].organs.include(local(
                    position +
                    rotation * glm::mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4)) *
                        scale));
        }
        for (const PieceIndex index : m_pieces) {
            const AnchorIndex anchor = m_anchors.ofPiece[index.prototype][index.piece];
            const auto local = localiser(anchor);
            for (const Vertex& vertex : verticesOf(*m_skeleton.prototypes[index.prototype].mesh, index)) {
                m_extents[anchor].organs.include(local(vertex.position));
                ++m_work;
            }
        }
    }

    void makeDeformers(std::span<const AnchorIndex> anchors) {
        std::map<NodeIndex, Extents> together;
        for (const AnchorIndex anchor : anchors)
            if (isInWorld(anchor)) {
                Extents& sum = together[m_anchors.all[anchor].shaper];
                sum.wood.include(m_extents[anchor].wood);
                sum.organs.include(m_extents[anchor].organs);
            }
        forEachIndex(anchors.size(), 128, [&](std::size_t i) {
            const AnchorIndex index = anchors[i];
            const Anchor& anchor = m_anchors.all[index];
            const auto& [wood, organs] = isInWorld(index) ? together.at(anchor.shaper) : m_extents[index];
            const Shaper::Measure measure = setting(index, &Shaper::Keys::measure);
            Extent extent = wood;
            if (measure == Shaper::Measure::Metres) {
                const float size = setting(index, &Shaper::Keys::size)(anchor.socket);
                extent = {size, size / 2, 0, size};
            } else if (measure == Shaper::Measure::Everything || wood.reach == 0) {
                extent.include(organs);
            }
            Placement space = spaceOf(index);
            space.scale = std::max(extent.reach, thinnestRadius);
            m_cages[index] = extent.box(space.scale);
            m_deformers[index] = {m_effects[anchor.shaper].at(anchor.socket, m_cages[index]), space,
                                  anchor.socket.position, wood.thickestRadius, m_failed[anchor.shaper]};
        });
    }

    /// Gives each organ that is to bend a prototype of its own.
    std::vector<bool> chooseBentOrgans() {
        std::vector<bool> bends;
        std::vector<Prototype>& prototypes = m_skeleton.prototypes;
        for (const std::uint32_t index : m_organs) {
            Organ& organ = m_skeleton.organs[index];
            const AnchorIndex anchor = m_anchors.ofOrgan[index];
            const Shaper::Organs wish = setting(anchor, &Shaper::Keys::organs);
            const Budget::Cost& all = m_organsOfNode[prototypes[organ.prototype].node];
            const bool suits = all.parts <= mostBentOrgans && all.triangles <= mostBentTriangles &&
                               lengthOf(organ) >= shortestBentOrgan * m_deformers[anchor].size();
            bends.push_back(lengthOf(organ) > thinnestRadius &&
                            (wish == Shaper::Organs::Bend || (wish == Shaper::Organs::Automatic && suits)));
            m_work += bends.back() ? prototypes[organ.prototype].mesh->vertices.size() : 1;
            if (!bends.back() || prototypes[organ.prototype].bent)
                continue;
            Prototype own = prototypes[organ.prototype];
            --prototypes[organ.prototype].organs;
            own.organs = 1;
            own.bent = true;
            m_boxes.push_back(Bounds(m_boxes[organ.prototype]));
            organ.prototype = static_cast<std::uint32_t>(prototypes.size());
            prototypes.push_back(std::move(own));
        }
        return bends;
    }

    [[nodiscard]] bool isCarried(AnchorIndex anchor, Attachment parent) const {
        return parent.stem != noStem && m_anchors.ofStem[parent.stem] == anchor;
    }

    [[nodiscard]] Hold holdOf(AnchorIndex anchor, Attachment parent, std::optional<glm::vec3> base) const {
        if (!isCarried(anchor, parent))
            return {m_anchors.all[anchor].socket.position, m_anchors.all[anchor].socket.position};
        const StemSample before = m_before.sampleAt(m_before.stems[parent.stem], parent.along);
        return Hold::onStem(before, m_skeleton.sampleAt(m_skeleton.stems[parent.stem], parent.along),
                            base.value_or(before.position));
    }

    /// In waves, since a stem starts from where its parent has gone.
    void shapeStems() {
        m_before.stems.resize(m_skeleton.stems.size());
        m_before.samples.resize(m_skeleton.samples.size());
        std::vector<std::vector<std::uint32_t>> waves;
        for (const std::uint32_t index : m_stems) {
            const Attachment parent = m_skeleton.stems[index].parent;
            m_waves[index] = isCarried(m_anchors.ofStem[index], parent) ? m_waves[parent.stem] + 1 : 0;
            if (m_waves[index] == waves.size())
                waves.emplace_back();
            waves[m_waves[index]].push_back(index);
        }
        for (const std::vector<std::uint32_t>& wave : waves)
            forEachIndex(wave.size(), 32, [&](std::size_t i) {
                Stem& stem = m_skeleton.stems[wave[i]];
                const AnchorIndex anchor = m_anchors.ofStem[wave[i]];
                const auto samples =
                    std::span(m_skeleton.samples).subspan(stem.firstSample, stem.joints + 1U);
                m_before.stems[wave[i]] = stem;
                std::ranges::copy(samples, &m_before.samples[stem.firstSample]);
                m_deformers[anchor].shapeStem(stem, samples,
                                              holdOf(anchor, stem.parent, samples[0].position));
            });
    }

    void shapeOrgans(const std::vector<bool>& bends) {
        forEachIndex(m_organs.size(), 32, [&](std::size_t i) {
            Organ& organ = m_skeleton.organs[m_organs[i]];
            const AnchorIndex anchor = m_anchors.ofOrgan[m_organs[i]];
            const Placement before = organ.placement;
            const Hold hold = holdOf(anchor, organ.parent, before.position);
            organ.placement = m_deformers[anchor].place(before, lengthOf(organ), hold);
            if (!bends[i])
                return;
            auto mesh = std::make_shared<Mesh>(*m_skeleton.prototypes[organ.prototype].mesh);
            m_deformers[anchor].bend(mesh->vertices, before, organ.placement, lengthOf(organ), hold);
            m_boxes[organ.prototype] = boundsOf(mesh->vertices);
            m_skeleton.prototypes[organ.prototype].mesh = std::move(mesh);
        });
    }

    /// They share no mesh, so they always bend.
    void shapePieces() {
        std::map<std::size_t, std::shared_ptr<Mesh>> meshes;
        for (const PieceIndex index : m_pieces)
            if (std::shared_ptr<Mesh>& mesh = meshes[index.prototype]; !mesh) {
                mesh = std::make_shared<Mesh>(*m_skeleton.prototypes[index.prototype].mesh);
                m_skeleton.prototypes[index.prototype].mesh = mesh;
            }
        forEachIndex(m_pieces.size(), 32, [&](std::size_t i) {
            const auto [prototype, piece] = m_pieces[i];
            const AnchorIndex anchor = m_anchors.ofPiece[prototype][piece];
            const Placement inPlace{noTurn, glm::vec3(0), 1};
            m_deformers[anchor].bend(
                verticesOf(*meshes.at(prototype), m_pieces[i]), inPlace, inPlace,
                m_deformers[anchor].size() / 5,
                holdOf(anchor, m_skeleton.prototypes[prototype].pieces[piece].parent, {}));
        });
    }

    void noteSpaces(std::span<const AnchorIndex> anchors) {
        constexpr std::size_t mostSpaces = 24;
        std::map<NodeIndex, std::vector<AnchorIndex>> ofShaper;
        for (const AnchorIndex anchor : anchors)
            ofShaper[m_anchors.all[anchor].shaper].push_back(anchor);
        for (const auto& [shaper, all] : ofShaper) {
            const bool isShared = isInWorld(all.front());
            const std::size_t count = isShared ? 1 : std::min(all.size(), mostSpaces);
            for (std::size_t i = 0; i < count; ++i) {
                const AnchorIndex index = all[i * all.size() / count];
                Placement space = spaceOf(index);
                space.scale = m_deformers[index].size();
                m_spaces.push_back({m_settings[shaper].node().id, space, m_cages[index]});
                m_carried.push_back(
                    {isShared ? noAnchor : m_anchors.all[index].outer, m_anchors.all[index].socket.parent});
            }
        }
    }

    /// The space of an inner shaper follows its limb, as the outer ones move that.
    void carrySpaces(int level) {
        for (std::size_t i = 0; i < m_spaces.size(); ++i) {
            auto& [by, parent] = m_carried[i];
            if (by == noAnchor || m_anchors.all[by].level != level)
                continue;
            Placement& space = m_spaces[i].placement;
            space = m_deformers[by].place(space, space.scale / 2, holdOf(by, parent, space.position));
            by = m_anchors.all[by].outer;
        }
    }

    template <typename Work>
    void forEachIndex(std::size_t count, std::size_t blockSize, const Work& work) const {
        forEachBlock(count, blockSize, m_stop, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i)
                work(i);
        });
    }

    Skeleton& m_skeleton;
    /// Each part's anchor is the next that is to shape it.
    Anchors m_anchors;
    std::span<const Settings> m_settings;
    Budget& m_budget;
    const std::stop_token& m_stop;
    std::size_t m_work = 0;
    // For each node.
    std::vector<NodeEffect> m_effects;
    std::vector<std::atomic<bool>> m_failed;
    std::vector<Budget::Cost> m_organsOfNode;
    // For each anchor.
    std::vector<Deformer> m_deformers;
    std::vector<Extents> m_extents;
    std::vector<Bounds> m_cages;
    /// For each prototype.
    std::vector<Bounds> m_boxes;
    // The level at hand.
    std::vector<std::uint32_t> m_stems;
    std::vector<std::uint32_t> m_organs;
    std::vector<PieceIndex> m_pieces;
    std::vector<std::uint32_t> m_waves;
    Skeleton m_before;

    struct Carried {
        AnchorIndex by;
        Attachment parent;
    };
    std::vector<ShapedSpace> m_spaces;
    /// For each of those, the next anchor that moves it.
    std::vector<Carried> m_carried;
};

} // namespace

std::vector<Problem> applyShapers(Skeleton& skeleton, Anchors anchors, std::span<const Settings> settings,
                                  Budget& budget, const std::stop_token& stop,
                                  std::vector<ShapedSpace>& spaces) {
    if (anchors.all.empty() || stop.stop_requested())
        return {};
    Shaping shaping(skeleton, std::move(anchors), settings, budget, stop);
    std::vector<Problem> problems = shaping.run();
    spaces = shaping.spaces();
    return problems;
}

} // namespace meristem
