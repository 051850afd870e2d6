#pragma once

#include "core/components/catalogue.h"
#include "core/document/assignment.h"
#include "core/document/topology.h"
#include "core/evaluate/pipeline.h"
#include "core/io/plant_file.h"

#include <stdexcept>

namespace meristem {

inline const std::string plainOakFile = MERISTEM_TESTS_DIR "/data/plain-oak.plant";

/// The value, or a failed test that shows the error.
template <typename T>
T must(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().text());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template <typename T>
std::string errorOf(const Result<T>& result) {
    return result ? "no error" : result.error().text();
}

/// Builds and changes documents in the words of --set.
class PlantBuilder {
public:
    PlantBuilder() = default;
    explicit PlantBuilder(std::string_view preset) : document(must(loadPreset(preset))) {}

    PlantBuilder& add(const Component& type, const std::string& name,
                      const std::vector<std::string>& settings = {}) {
        document = must(addNode(document, type, name)).document;
        for (const std::string& setting : settings)
            set(name + "." + setting);
        return *this;
    }

    /// A straight branch, with nothing random about it or its children.
    PlantBuilder& rod(const std::string& name, std::vector<std::string> settings = {}) {
        settings.insert(settings.begin(), {"crookedness=0", "phototropism=0", "child_angle.spread=0",
                                           "child_turn.spread=0", "fork_angle.spread=0"});
        return add(branchType(), name, settings);
    }

    /// Links the node that was added last to `parent`.
    PlantBuilder& on(std::string_view parent, LinkKind kind = LinkKind::Each) {
        return link(parent, document.nodes.back().name, kind);
    }

    PlantBuilder& link(std::string_view from, std::string_view to, LinkKind kind, int depth = 2) {
        document = must(addLink(document, id(from), id(to), kind));
        document.links.back().depth = depth;
        return *this;
    }

    PlantBuilder& set(std::string_view assignment) {
        document = must(assign(document, assignment));
        return *this;
    }

    [[nodiscard]] NodeId id(std::string_view name) const { return document.nodes.at(index(name)).id; }
    [[nodiscard]] std::size_t index(std::string_view name) const {
        return std::ranges::find(document.nodes, name, &Node::name) - document.nodes.begin();
    }

    [[nodiscard]] Plant plant() const { return must(evaluate(document)); }

    struct GrownStem : Stem {
        std::vector<StemSample> samples;
    };

    [[nodiscard]] std::vector<GrownStem> stems(std::string_view name) const {
        const Skeleton skeleton = grow(document).skeleton;
        std::vector<GrownStem> found;
        for (const Stem& stem : skeleton.stems)
            if (const auto samples = skeleton.samplesOf(stem); stem.node == index(name))
                found.push_back({stem, {samples.begin(), samples.end()}});
        return found;
    }

    [[nodiscard]] std::vector<Organ> organs(std::string_view name) const {
        const Skeleton skeleton = grow(document).skeleton;
        const std::size_t node = index(name);
        std::vector<Organ> found;
        std::ranges::copy_if(skeleton.organs, std::back_inserter(found), [&](const Organ& organ) {
            return skeleton.prototypes[organ.prototype].node == node;
        });
        return found;
    }

    Document document = emptyDocument();
};

/// Four levels of Branch and a Leaf, with no welds, cards or bakes.
inline PlantBuilder plainOak() {
    PlantBuilder oak;
    oak.document = must(loadPlant(plainOakFile));
    return oak;
}

/// In degrees, about the Y axis.
inline double azimuthOf(glm::vec3 direction) {
    return glm::degrees(std::atan2(static_cast<double>(direction.x), static_cast<double>(direction.z)));
}

/// From 0 up to 360.
inline double turnBetween(glm::vec3 from, glm::vec3 to) {
    return glm::mod(azimuthOf(to) - azimuthOf(from), 360.0);
}

inline double angleBetween(glm::vec3 a, glm::vec3 b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

template <typename T>
std::uint64_t hashOf(const T& items) {
    return XXH3_64bits(items.data(), items.size() * sizeof(items[0]));
}

} // namespace meristem
