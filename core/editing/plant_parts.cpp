#include "core/editing/plant_parts.h"

#include "core/editing/holds.h"
#include "core/editing/pose.h"
#include "core/mesh/pieces.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace meristem {

PlantParts::PlantParts(std::shared_ptr<const Plant> plant)
    : m_plant(std::move(plant)), m_skeleton(m_plant->pose->whole), m_organNames(m_plant->pose->organNames) {
    if (!m_skeleton)
        m_skeleton = separated(m_plant->pose->shown);
    if (!m_organNames)
        m_organNames = std::make_shared<std::vector<PartName>>(organNames(*m_skeleton));
}

PartName PlantParts::nameOfOrgan(std::uint32_t organ) const {
    return organName(*m_skeleton, *m_organNames, organ);
}

Part PlantParts::withWhatItBears(std::uint32_t organ) const {
    const Organ& own = m_skeleton->organs[organ];
    return own.cluster != 0 && m_skeleton->clusters[own.cluster - 1].name == PartName{own.id}
               ? Part{Part::Kind::Cluster, own.cluster - 1}
               : Part{Part::Kind::Organ, organ};
}

PartName PlantParts::nameOf(Part part) const {
    return part.isStem()                    ? m_skeleton->stems[part.index].name()
           : part.kind == Part::Kind::Organ ? nameOfOrgan(part.index)
                                            : m_skeleton->clusters[part.index].name;
}

std::vector<Part> PlantParts::find(std::span<const PartName> names, Among among) const {
    std::unordered_map<PartName, std::optional<Part>> parts;
    for (const PartName name : names)
        parts[name];
    std::size_t missing = parts.size();
    const auto offer = [&](Part part) {
        if (const auto found = parts.find(nameOf(part)); found != parts.end() && !found->second) {
            found->second = part;
            --missing;
        }
    };
    for (std::uint32_t i = 0; i < m_skeleton->stems.size() && missing > 0; ++i)
        if (among == Among::All || shownOf(i) > 0)
            offer({Part::Kind::Stem, i});
    std::vector<bool> offered(m_skeleton->clusters.size());
    for (std::uint32_t i = 0; i < m_skeleton->organs.size() && missing > 0; ++i) {
        if (among == Among::Shown && !showsOrgan(i))
            continue;
        forEachAround(*m_skeleton, m_skeleton->organs[i].cluster, [&](ClusterIndex cluster) {
            if (!offered[cluster - 1])
                offer({Part::Kind::Cluster, cluster - 1});
            offered[cluster - 1] = true;
        });
        offer({Part::Kind::Organ, i});
    }
    std::vector<Part> found;
    for (const PartName name : names)
        if (const std::optional<Part> part = std::exchange(parts.at(name), std::nullopt))
            found.push_back(*part);
    return found;
}

NodeId PlantParts::nodeOf(Part part) const {
    return m_plant
        ->nodes[part.isStem() ? m_skeleton->stems[part.index].node
                : part.kind == Part::Kind::Organ
                    ? m_skeleton->prototypes[m_skeleton->organs[part.index].prototype].node
                    : m_skeleton->clusters[part.index].node]
        .node;
}

std::optional<Part> PlantParts::clusterAround(Part part) const {
    if (part.isStem())
        return std::nullopt;
    const std::size_t size = organsOf({&part, 1}).size();
    std::optional<Part> larger;
    forEachAround(*m_skeleton,
                  part.kind == Part::Kind::Organ ? m_skeleton->organs[part.index].cluster : part.index + 1,
                  [&](ClusterIndex cluster) {
                      if (const Part around{Part::Kind::Cluster, cluster - 1};
                          !larger && organsOf({&around, 1}).size() > size)
                          larger = around;
                  });
    return larger;
}

std::vector<Part> PlantParts::outermost(std::span<const Part> parts) const {
    std::set<Part> chosen(parts.begin(), parts.end());
    std::vector<bool> carries(m_skeleton->stems.size());
    for (std::uint32_t i = 0; i < carries.size(); ++i) {
        const std::uint32_t parent = m_skeleton->stems[i].parent.stem;
        carries[i] = (parent != noStem && carries[parent]) || chosen.contains({Part::Kind::Stem, i});
    }
    const std::vector<Attachment> places = attachmentsOf(parts);
    std::vector<Part> outer;
    std::set<Part> taken;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Part part = parts[i];
        bool follows = places[i].stem != noStem && carries[places[i].stem];
        if (!part.isStem())
            forEachAround(*m_skeleton,
                          part.kind == Part::Kind::Organ ? m_skeleton->organs[part.index].cluster
                                                         : m_skeleton->clusters[part.index].outer,
                          [&](ClusterIndex cluster) {
                              follows = follows || chosen.contains({Part::Kind::Cluster, cluster - 1});
                          });
        if (!follows && taken.insert(part).second)
            outer.push_back(part);
    }
    return outer;
}

float PlantParts::shownOf(std::uint32_t stem) const {
    const std::vector<float>& left = m_plant->pose->remains.ofStem;
    return !m_plant->styles[m_skeleton->stems[stem].node].visible ? 0 : left.empty() ? 1 : left[stem];
}

bool PlantParts::showsOrgan(std::uint32_t organ) const {
    const std::vector<bool>& left = m_plant->pose->remains.ofOrgan;
    const Prototype& prototype = m_skeleton->prototypes[m_skeleton->organs[organ].prototype];
    return m_plant->styles[prototype.node].visible && (left.empty() || left[organ]) &&
           !prototype.mesh->vertices.empty();
}

std::vector<StemSample> PlantParts::axisOf(Part stem) const {
    const Stem& own = m_skeleton->stems[stem.index];
    const float shown = shownOf(stem.index);
    const int steps = own.joints * (own.polyline ? 1 : (own.joints + 11) / own.joints);
    std::vector<StemSample> axis;
    for (int i = 0; static_cast<float>(i) < shown * static_cast<float>(steps); ++i)
        axis.push_back(m_skeleton->sampleAt(own, static_cast<float>(i) / static_cast<float>(steps)));
    if (shown > 0)
        axis.push_back(m_skeleton->sampleAt(own, shown));
    return axis;
}

std::vector<std::uint32_t> PlantParts::organsOf(std::span<const Part> parts) const {
    std::vector<std::uint32_t> organs;
    std::vector<bool> clusters;
    for (const Part part : parts)
        if (part.kind == Part::Kind::Organ && showsOrgan(part.index)) {
            organs.push_back(part.index);
        } else if (part.kind == Part::Kind::Cluster) {
            clusters.resize(m_skeleton->clusters.size() + 1);
            clusters[part.index + 1] = true;
        }
    for (std::size_t i = 1; i < clusters.size(); ++i)
        clusters[i] = clusters[i] || clusters[m_skeleton->clusters[i - 1].outer];
    for (std::uint32_t i = 0; i < m_skeleton->organs.size() && !clusters.empty(); ++i)
        if (clusters[m_skeleton->organs[i].cluster] && showsOrgan(i))
            organs.push_back(i);
    std::ranges::sort(organs);
    organs.erase(std::ranges::unique(organs).begin(), organs.end());
    return organs;
}

glm::vec3 PlantParts::pivotOf(Part part) const {
    return part.isStem() ? m_skeleton->samplesOf(m_skeleton->stems[part.index]).front().position
                         : pivotAmong(*m_skeleton, organsOf({&part, 1}), nameOf(part));
}

std::vector<std::uint32_t> PlantParts::firstOrgansOf(std::span<const Part> parts) const {
    std::vector<std::uint32_t> ofCluster;
    if (std::ranges::count(parts, Part::Kind::Cluster, &Part::kind) > 0) {
        ofCluster.resize(m_skeleton->clusters.size());
        for (auto i = static_cast<std::uint32_t>(m_skeleton->organs.size()); i-- > 0;)
            forEachAround(*m_skeleton, m_skeleton->organs[i].cluster,
                          [&](ClusterIndex cluster) { ofCluster[cluster - 1] = i; });
    }
    std::vector<std::uint32_t> organs;
    for (const Part part : parts)
        organs.push_back(part.kind == Part::Kind::Cluster ? ofCluster[part.index] : part.index);
    return organs;
}

std::vector<Attachment> PlantParts::attachmentsOf(std::span<const Part> parts) const {
    const std::vector<std::uint32_t> organs = firstOrgansOf(parts);
    std::vector<Attachment> places;
    for (std::size_t i = 0; i < parts.size(); ++i)
        places.push_back(parts[i].isStem() ? m_skeleton->stems[parts[i].index].parent
                                           : m_skeleton->organs[organs[i]].parent);
    return places;
}

} // namespace meristem
