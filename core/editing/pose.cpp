#include "core/editing/pose.h"

#include "core/base/overloaded.h"
#include "core/editing/brushing.h"
#include "core/editing/carrier.h"
#include "core/editing/holds.h"
#include "core/editing/stem_shapes.h"
#include "core/mesh/pieces.h"

#include <algorithm>
#include <unordered_map>

namespace meristem {
namespace {

/// A part that edits name, and what that name stands for in this plant.
struct Target {
    std::vector<const Change*> changes;
    std::uint32_t stem = noStem;
    std::vector<std::uint32_t> organs;
};

/// A turn that is given in a frame, about a point.
Carriage turnAbout(glm::vec3 pivot, const glm::quat& frame, const glm::quat& turn) {
    return {{frame, pivot, 0}, {frame * unitFrame(turn), pivot, 0}};
}

Carriage shiftBy(glm::vec3 way) {
    return {{noTurn, glm::vec3(0), 0}, {noTurn, way, 0}};
}

/// Applies the edits to a copy of the skeleton: the stems from the ground up, then the brush, then the
/// organs, and last the cuts.
class Posing {
public:
    Posing(const Document& document, const GrownPlant& grown, Skeleton& skeleton, Pose& pose)
        : m_document(document), m_grown(grown), m_skeleton(skeleton), m_pose(pose), m_carrier(skeleton) {
        forEachChange([&](const HandEdit&, PartName name, const Change& change) {
            m_targets[name].changes.push_back(&change);
        });
    }

    void run(const std::stop_token& stop) {
        for (std::uint32_t stem = 0; stem < m_skeleton.stems.size() && !stop.stop_requested(); ++stem) {
            m_carrier.followParent(stem);
            m_carrier.followParentsWidth(stem);
            const auto found = m_targets.find(m_skeleton.stems[stem].name());
            if (found == m_targets.end())
                continue;
            found->second.stem = stem;
            for (const Change* change : found->second.changes)
                changeStem(stem, *change);
        }
        m_carrier.carryOrgans(0, 0, stop);
        if (stop.stop_requested())
            return;
        brush();
        findOrgans();
        forEachChange([&](const HandEdit&, PartName name, const Change& change) {
            if (const Target& target = m_targets.at(name); !target.organs.empty() && !stop.stop_requested())
                changeOrgans(name, target.organs, change);
        });
        cut();
        forEachChange([&](const HandEdit& edit, PartName name, const Change& change) {
            m_pose.applied[edit.id] += shows(m_targets.at(name), change) ? 1 : 0;
        });
    }

private:
    /// A drawing is known by the stem that it makes.
    template <typename Visit>
    void forEachChange(const Visit& visit) const {
        for (const HandEdit& edit : m_document.edits.all())
            for (const PartChange& each : edit.changes)
                if (const auto* draw = std::get_if<Draw>(&each.change); edit.enabled)
                    visit(edit, draw ? draw->name : each.part, each.change);
    }

    [[nodiscard]] Placement holdOf(Attachment place) const {
        return holdAt(m_skeleton, place, static_cast<float>(m_grown.scale));
    }

    /// A trunk's foot stays on the ground, and a limb's collar on its parent. It goes by the wood as it grew,
    /// so that thickening moves no bend.
    [[nodiscard]] float rootedOf(std::uint32_t index) const {
        const Skeleton& grown = m_grown.skeleton;
        const Stem& stem = grown.stems[index];
        if (stem.parent.stem == noStem)
            return 2 * grown.samples[stem.firstSample].radius;
        return stem.continuesParent ? 0 : parentRadiusOf(grown, stem);
    }

    void changeStem(std::uint32_t index, const Change& change) {
        const Stem& stem = m_skeleton.stems[index];
        const StemSample base = m_skeleton.samples[stem.firstSample];
        std::visit(Overloaded{[&](const Bend& bend) {
                                  bendStem(m_skeleton, m_carrier.deform(index), rootedOf(index), bend.from,
                                           bend.along,
                                           m_skeleton.sampleAt(stem, bend.along).position +
                                               base.frame * (bend.offset * stem.length));
                              },
                              [&](const Slide& slide) { slideStem(index, slide); },
                              [&](const Move& move) {
                                  if (stem.parent.stem == noStem)
                                      m_carrier.move(index, shiftBy(move.offset * holdOf(stem.parent).scale));
                              },
                              [&](const Turn& turn) {
                                  moveStem(index, turnAbout(base.position, base.frame, turn.rotation));
                              },
                              [&](const Resize& resize) {
                                  lengthenStem(m_skeleton, m_carrier.deform(index), resize.factor);
                              },
                              [&](const Thicken& thicken) {
                                  thickenStem(m_skeleton, m_carrier.deform(index),
                                              [&](float) { return thicken.factor; });
                              },
                              [](const auto&) {}},
                   change);
    }

    void moveStem(std::uint32_t index, const Carriage& motion) {
        const Stem& stem = m_skeleton.stems[index];
        if (stem.continuesParent)
            return turnFromParent(m_skeleton, m_carrier.deform(index), motion.turn);
        const glm::vec3 upright = headingOf(m_skeleton.samples[stem.firstSample].frame);
        m_carrier.move(index, motion);
        // A trunk that leans keeps its foot flat on the ground. One that is felled does not.
        const glm::vec3 leaning = motion.turn * upright;
        if (stem.parent.stem == noStem && !stem.polyline && glm::dot(upright, leaning) > 0.5F) {
            glm::quat& foot = m_skeleton.samples[m_carrier.deform(index).firstSample].frame;
            foot = turnedTowards(foot, leaning, upright, 1);
        }
    }

    void slideStem(std::uint32_t index, const Slide& slide) {
        Stem& stem = m_skeleton.stems[index];
        if (stem.parent.stem == noStem)
            return moveStem(index, turnAbout(m_skeleton.samples[stem.firstSample].position, noTurn,
                                             rolled(noTurn, slide.around)));
        const Stem& parent = m_skeleton.stems[stem.parent.stem];
        const StemSample from = m_skeleton.sampleAt(parent, stem.parent.along);
        if (!stem.continuesParent)
            stem.parent.along = glm::clamp(stem.parent.along + slide.along, 0.F, 1.F);
        StemSample to = m_skeleton.sampleAt(parent, stem.parent.along);
        to.frame = rolled(to.frame, slide.around);
        moveStem(index, {from, to});
        const float fitting =
            thinningToFit(m_skeleton.samples[stem.firstSample].radius, from.radius, to.radius);
        if (fitting < 1)
            thickenStem(m_skeleton, m_carrier.deform(index), [&](float) { return fitting; });
    }

    void brush() {
        std::vector<BrushedStem> stems;
        forEachChange([&](const HandEdit& edit, PartName name, const Change& change) {
            if (const auto* brush = std::get_if<Brush>(&change); brush && m_targets.at(name).stem != noStem)
                stems.push_back({m_targets.at(name).stem, *brush, edit.id});
        });
        Brushed brushed = brushFoliage(m_skeleton, *m_pose.organNames, stems, m_grown.left);
        m_removed = std::move(brushed.thinnedOut);
        if (brushed.overBudget)
            m_pose.problems.push_back({m_document.nodes[*brushed.overBudget].id,
                                       {"the foliage that was brushed on takes the plant past its limits. "
                                        "Switch off some of those edits, or lower a count"}});
    }

    void findOrgans() {
        if (std::ranges::all_of(m_targets, [](const auto& entry) { return entry.second.stem != noStem; }))
            return;
        const auto targetNamed = [&](PartName name) -> Target* {
            const auto found = m_targets.find(name);
            return found == m_targets.end() || found->second.stem != noStem ? nullptr : &found->second;
        };
        std::vector<Target*> ofCluster;
        ofCluster.reserve(m_skeleton.clusters.size());
        for (const Cluster& cluster : m_skeleton.clusters)
            ofCluster.push_back(targetNamed(cluster.name));
        for (std::uint32_t i = 0; i < m_skeleton.organs.size(); ++i) {
            const auto join = [i](Target* target) {
                if (target && (target->organs.empty() || target->organs.back() != i))
                    target->organs.push_back(i);
            };
            join(targetNamed(organName(m_skeleton, *m_pose.organNames, i)));
            forEachAround(m_skeleton, m_skeleton.organs[i].cluster,
                          [&](ClusterIndex cluster) { join(ofCluster[cluster - 1]); });
        }
    }

    void changeOrgans(PartName name, std::span<const std::uint32_t> organs, const Change& change) {
        const Placement hold = holdOf(m_skeleton.organs[organs.front()].parent);
        const glm::vec3 pivot = pivotAmong(m_skeleton, organs, name);
        const auto place = [&](const auto& motion) {
            for (const std::uint32_t organ : organs)
                m_skeleton.organs[organ].placement = motion(m_skeleton.organs[organ].placement);
        };
        std::visit(
            Overloaded{[&](const Move& move) { place(shiftBy(hold.rotation * (move.offset * hold.scale))); },
                       [&](const Turn& turn) { place(turnAbout(pivot, hold.rotation, turn.rotation)); },
                       [&](const Resize& resize) {
                           // Edits multiply, and together must neither vanish nor overflow.
                           const float size = m_skeleton.organs[organs.front()].placement.scale;
                           if (const float wanted = size * resize.factor; wanted < 1e-6F || wanted > 1e5F)
                               return;
                           place([&](const Placement& at) {
                               return Placement{at.rotation, glm::mix(pivot, at.position, resize.factor),
                                                at.scale * resize.factor};
                           });
                       },
                       [&](const Cut&) { std::ranges::copy(organs, std::back_inserter(m_removed)); },
                       [](const auto&) {}},
            change);
    }

    [[nodiscard]] float stubOf(const Stem& stem) const {
        const float buried = stem.parent.stem == noStem ? 0 : 1.3F * parentRadiusOf(m_skeleton, stem);
        const float wanted =
            std::min(buried + 3 * m_skeleton.samples[stem.firstSample].radius, 0.6F * stem.length);
        const std::span<const StemSample> samples = m_skeleton.samplesOf(stem);
        float distance = 0;
        for (std::size_t i = 0; i < stem.joints; ++i) {
            const float stride = glm::distance(samples[i].position, samples[i + 1].position);
            if ((distance += stride) > wanted)
                return (static_cast<float>(i + 1) - (distance - wanted) / stride) / stem.joints;
        }
        return 0.5F;
    }

    void cut() {
        std::unordered_map<std::uint32_t, Cut> cuts;
        forEachChange([&](const HandEdit&, PartName name, const Change& change) {
            const std::uint32_t stem = m_targets.at(name).stem;
            if (const auto* cut = std::get_if<Cut>(&change); cut && stem != noStem)
                if (Cut& lowest = cuts.try_emplace(stem, *cut).first->second; cut->along <= lowest.along)
                    lowest = *cut;
        });
        if (cuts.empty() && m_removed.empty())
            return;
        Remains& remains = m_pose.remains = Remains(m_skeleton);
        for (const std::uint32_t organ : m_removed)
            remains.ofOrgan[organ] = false;
        m_cutBackFrom.assign(m_skeleton.stems.size(), -1);
        for (const auto& [index, cut] : cuts) {
            const Stem& stem = m_skeleton.stems[index];
            const bool cutsBack = !cut.stub && stem.parent.stem != noStem;
            remains.ofStem[index] = cutsBack ? 0 : cut.stub && cut.along == 0 ? stubOf(stem) : cut.along;
            m_cutBackFrom[index] = cutsBack ? cut.along : -1;
        }
        // A stem that is cut back ends just past the last thing that it bears.
        const auto spare = [&](Attachment place, float margin) {
            if (place.stem != noStem && place.along < m_cutBackFrom[place.stem])
                remains.ofStem[place.stem] = std::max(
                    remains.ofStem[place.stem],
                    std::min(place.along + std::max(margin / m_skeleton.stems[place.stem].length, 0.01F),
                             m_cutBackFrom[place.stem]));
        };
        for (std::size_t i = 0; i < m_skeleton.organs.size(); ++i)
            if (remains.ofOrgan[i])
                spare(m_skeleton.organs[i].parent, 0);
        // Tips first, since a side shoot that has gone itself spares nothing.
        for (std::size_t i = m_skeleton.stems.size(); i-- > 0;)
            if (const Stem& stem = m_skeleton.stems[i]; !stem.outgrowth && remains.ofStem[i] > 0)
                spare(stem.parent, 4 * m_skeleton.samples[stem.firstSample].radius);
        remains.spread(m_skeleton);
    }

    /// A cut shows as long as the place that it cuts from is there.
    [[nodiscard]] bool shows(const Target& target, const Change& change) const {
        const Remains& remains = m_pose.remains;
        if (target.stem == noStem && target.organs.empty())
            return false;
        if (remains.ofStem.empty() && remains.ofOrgan.empty())
            return true;
        if (std::holds_alternative<Cut>(change)) {
            Attachment place = target.stem != noStem ? m_skeleton.stems[target.stem].parent
                                                     : m_skeleton.organs[target.organs.front()].parent;
            // A parent that is cut back goes further for having lost this shoot.
            while (!remains.holds(place) && place.along < m_cutBackFrom[place.stem])
                place = m_skeleton.stems[place.stem].parent;
            return remains.holds(place);
        }
        return target.stem != noStem ? remains.ofStem[target.stem] > 0
                                     : std::ranges::any_of(target.organs, [&](std::uint32_t organ) {
                                           return remains.ofOrgan[organ];
                                       });
    }

    const Document& m_document;
    const GrownPlant& m_grown;
    Skeleton& m_skeleton;
    Pose& m_pose;
    Carrier m_carrier;
    std::unordered_map<PartName, Target> m_targets;
    std::vector<std::uint32_t> m_removed;
    /// For each stem, where it is cut without a stub. Below zero if it is not.
    std::vector<float> m_cutBackFrom;
};

} // namespace

Pose Poser::pose(const Document& document, const std::stop_token& stop) {
    Pose pose{.shown = {m_grown, &m_grown->skeleton}};
    if (std::ranges::none_of(document.edits.all(), &HandEdit::enabled))
        return pose;
    const bool isJoined = hasPieces(m_grown->skeleton);
    if (!m_rest) {
        m_rest = separated(pose.shown);
        m_organNames = std::make_shared<std::vector<PartName>>(organNames(*m_rest));
    }
    pose.organNames = m_organNames;
    const auto whole = std::make_shared<Skeleton>(*m_rest);
    Posing(document, *m_grown, *whole, pose).run(stop);
    if (stop.stop_requested() ||
        std::ranges::all_of(pose.applied, [](const auto& entry) { return entry.second == 0; }))
        return pose;
    pose.shown = pose.whole = whole;
    const bool isCut = !pose.remains.ofStem.empty() || !pose.remains.ofOrgan.empty();
    if (isCut || isJoined) {
        const auto shown = std::make_shared<Skeleton>(isCut ? trimmed(*whole, pose.remains) : *whole);
        if (isJoined)
            joinPieces(*shown);
        pose.shown = shown;
    }
    return pose;
}

} // namespace meristem
