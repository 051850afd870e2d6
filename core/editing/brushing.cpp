#include "core/editing/brushing.h"

#include "core/editing/holds.h"
#include "core/math/direction.h"
#include "core/math/hash.h"
#include "core/mesh/carriage.h"
#include "core/mesh/pieces.h"

#include <algorithm>
#include <unordered_map>

namespace meristem {
namespace {

/// A leaf, or all of a flower.
struct Sprig {
    std::uint64_t name;
    float along;
    std::vector<std::uint32_t> organs;
};

struct Bearer {
    std::vector<Sprig> grown;
    std::vector<Sprig> added;
};

/// For each stem, itself if it bears organs, and otherwise the nearest that does.
std::vector<std::uint32_t> modelsOf(const Skeleton& skeleton) {
    std::vector<std::uint32_t> models(skeleton.stems.size(), noStem);
    std::uint32_t any = noStem;
    for (const Organ& organ : skeleton.organs)
        if (organ.parent.stem != noStem)
            any = models[organ.parent.stem] = organ.parent.stem;
    for (std::size_t i = models.size(); i-- > 0;)
        if (const std::uint32_t parent = skeleton.stems[i].parent.stem;
            parent != noStem && models[parent] == noStem)
            models[parent] = models[i];
    for (std::size_t i = 0; i < models.size(); ++i)
        if (const std::uint32_t parent = skeleton.stems[i].parent.stem; models[i] == noStem)
            models[i] = parent == noStem ? any : models[parent];
    return models;
}

class Brusher {
public:
    Brusher(Skeleton& skeleton, std::span<const PartName> organNames, std::span<const BrushedStem> stems,
            const Budget& budget)
        : m_skeleton(skeleton), m_models(modelsOf(skeleton)), m_budget(budget) {
        std::vector<bool> wanted(skeleton.stems.size());
        for (const BrushedStem& each : stems)
            if (m_models[each.stem] != noStem)
                wanted[m_models[each.stem]] = true;
        std::unordered_map<ClusterIndex, std::size_t> sprigOfCluster;
        for (std::uint32_t i = 0; i < skeleton.organs.size(); ++i) {
            const Organ& organ = skeleton.organs[i];
            if (organ.parent.stem == noStem || !wanted[organ.parent.stem])
                continue;
            ClusterIndex whole = 0;
            forEachAround(skeleton, organ.cluster, [&](ClusterIndex cluster) { whole = cluster; });
            std::vector<Sprig>& sprigs = m_bearers[organ.parent.stem].grown;
            const std::size_t place =
                whole == 0 ? sprigs.size() : sprigOfCluster.try_emplace(whole, sprigs.size()).first->second;
            const PartName name =
                whole == 0 ? organName(skeleton, organNames, i) : skeleton.clusters[whole - 1].name;
            if (place == sprigs.size())
                sprigs.push_back({static_cast<std::uint64_t>(name), organ.parent.along});
            sprigs[place].organs.push_back(i);
        }
    }

    void thin(const BrushedStem& where) {
        const Random random{hashPair(static_cast<std::uint64_t>(where.edit), 0)};
        Bearer& bearer = m_bearers[where.stem];
        for (const std::vector<Sprig>* sprigs : {&bearer.grown, &bearer.added})
            for (const Sprig& sprig : *sprigs)
                if (covers(where.brush, sprig.along) && random.unit(sprig.name) < -where.brush.amount)
                    std::ranges::copy(sprig.organs, std::back_inserter(result.thinnedOut));
    }

    /// Places are drawn for the whole stem, so that those in a stretch stay as the stretch grows.
    void add(const BrushedStem& where) {
        const std::uint32_t model = m_models[where.stem];
        if (model == noStem)
            return;
        const Stem& stem = m_skeleton.stems[where.stem];
        const std::vector<Sprig>& sprigs = m_bearers[model].grown;
        const std::uint64_t salt =
            hashPair(static_cast<std::uint64_t>(stem.name()), static_cast<std::uint64_t>(where.edit));
        constexpr float mostTimesModel = 20;
        const float usual = static_cast<float>(sprigs.size()) *
                            std::min(stem.length / m_skeleton.stems[model].length, mostTimesModel);
        const auto count = static_cast<std::size_t>(where.brush.amount * usual + Random{salt}.unit(0));
        for (std::size_t i = 0; i < count && !result.overBudget; ++i) {
            const Random random{hashPair(salt, i)};
            const Sprig& sprig = sprigs[random.salt % sprigs.size()];
            // A flower at a tip has its copies near the tip.
            const float along =
                model == where.stem ? glm::mix(sprig.along, random.unit(1), 0.5F) : random.unit(1);
            const glm::quat turn =
                pitched(rolled(noTurn, (model == where.stem ? 100 : 180) * random.signedUnit(2)),
                        20 * random.signedUnit(3));
            if (covers(where.brush, along))
                copy(sprig, {where.stem, along}, turn, random.salt);
        }
    }

    Brushed result;

private:
    static bool covers(const Brush& brush, float along) { return along >= brush.from && along <= brush.to; }

    /// It turns about the vertical for the most part, so that it still faces the light, or hangs.
    void copy(const Sprig& sprig, Attachment place, const glm::quat& turn, std::uint64_t salt) {
        const Organ first = m_skeleton.organs[sprig.organs.front()];
        const StemSample from = m_skeleton.sampleAt(m_skeleton.stems[first.parent.stem], first.parent.along);
        const StemSample to = m_skeleton.sampleAt(m_skeleton.stems[place.stem], place.along);
        const glm::vec3 out = unitOr(turn * (baseOf(m_skeleton, first) - from.position), glm::vec3(0));
        const Carriage motion({noTurn, from.position, 0},
                              {turn, to.position + out * (to.radius - from.radius), 0});
        Sprig added{salt, place.along};
        std::unordered_map<ClusterIndex, ClusterIndex> copies{{0, 0}};
        for (const std::uint32_t index : sprig.organs) {
            const Organ organ = m_skeleton.organs[index];
            Prototype& prototype = m_skeleton.prototypes[organ.prototype];
            if (m_budget.spend({.triangles = prototype.mesh->triangleCount()}) == 0) {
                result.overBudget = prototype.node;
                return;
            }
            ++prototype.organs;
            added.organs.push_back(static_cast<std::uint32_t>(m_skeleton.organs.size()));
            m_skeleton.organs.push_back({motion(organ.placement), hashPair(organ.id, salt), place,
                                         organ.prototype, copyCluster(organ.cluster, salt, copies)});
        }
        m_bearers[place.stem].added.push_back(std::move(added));
    }

    ClusterIndex copyCluster(ClusterIndex index, std::uint64_t salt,
                             std::unordered_map<ClusterIndex, ClusterIndex>& copies) {
        if (const auto known = copies.find(index); known != copies.end())
            return known->second;
        const Cluster cluster = m_skeleton.clusters[index - 1];
        const ClusterIndex outer = copyCluster(cluster.outer, salt, copies);
        m_skeleton.clusters.push_back(
            {PartName{hashPair(static_cast<std::uint64_t>(cluster.name), salt)}, outer, cluster.node});
        return copies[index] = static_cast<ClusterIndex>(m_skeleton.clusters.size());
    }

    Skeleton& m_skeleton;
    std::vector<std::uint32_t> m_models;
    Budget m_budget;
    std::unordered_map<std::uint32_t, Bearer> m_bearers;
};

} // namespace

Brushed brushFoliage(Skeleton& skeleton, std::span<const PartName> organNames,
                     std::span<const BrushedStem> stems, Budget budget) {
    if (stems.empty())
        return {};
    Brusher brusher(skeleton, organNames, stems, budget);
    for (const BrushedStem& each : stems)
        each.brush.amount < 0 ? brusher.thin(each) : brusher.add(each);
    return std::move(brusher.result);
}

} // namespace meristem
