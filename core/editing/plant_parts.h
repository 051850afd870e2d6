#pragma once

#include "core/evaluate/pipeline.h"
#include "core/math/ray.h"

namespace meristem {

/// A stem, an organ or a cluster of one PlantParts. Its name carries over to the next plant.
struct Part {
    enum class Kind { Stem, Organ, Cluster };

    Kind kind = Kind::Stem;
    std::uint32_t index = 0;

    [[nodiscard]] bool isStem() const { return kind == Kind::Stem; }
    auto operator<=>(const Part&) const = default;
};

/// Where a part is held.
struct Grab {
    Part part;
    /// For a stem, from 0 to 1, before any cut.
    float along = 1;
    /// On a stem's axis, or on an organ's surface.
    glm::vec3 point{0};
};

enum class Pickable { All, Stems, Organs };

/// All includes what is hidden or cut away.
enum class Among { Shown, All };

/// Finds the parts of a plant as it is shown. Hidden nodes, and what has been cut away, are passed over. It
/// builds no index, and so is cheap to make for each new plant.
class PlantParts {
public:
    explicit PlantParts(std::shared_ptr<const Plant> plant);

    [[nodiscard]] const Plant& plant() const { return *m_plant; }
    /// What a Part's index refers to. It still holds what has been cut away.
    [[nodiscard]] const Skeleton& skeleton() const { return *m_skeleton; }

    /// The nearest along the ray. It passes through the clear parts of a texture, and through the ground.
    [[nodiscard]] std::optional<Grab> pick(const PickRay& ray, Pickable pickable = Pickable::All) const;
    /// The stems with a sample in a region, and the organs with their middle in it. `holds` is called from
    /// several threads.
    [[nodiscard]] std::vector<Part> within(const std::function<bool(glm::vec3)>& holds,
                                           Pickable pickable) const;

    [[nodiscard]] PartName nameOf(Part part) const;
    /// Those that the plant has. An organ that bears others is found as their cluster.
    [[nodiscard]] std::vector<Part> find(std::span<const PartName> names, Among among = Among::Shown) const;
    [[nodiscard]] NodeId nodeOf(Part part) const;
    /// The next larger whole that an organ or a cluster is in, such as a petal's flower.
    [[nodiscard]] std::optional<Part> clusterAround(Part part) const;
    /// Leaves out the parts that grow on others of the list, and so move with those.
    [[nodiscard]] std::vector<Part> outermost(std::span<const Part> parts) const;

    /// How far along a stem is shown. Zero if it is not.
    [[nodiscard]] float shownOf(std::uint32_t stem) const;
    [[nodiscard]] bool showsOrgan(std::uint32_t organ) const;
    /// The shown stretch of a stem, as a smooth line with radii.
    [[nodiscard]] std::vector<StemSample> axisOf(Part stem) const;
    /// The places in skeleton().organs of the shown organs that these parts consist of.
    [[nodiscard]] std::vector<std::uint32_t> organsOf(std::span<const Part> parts) const;
    /// What a part turns and scales about.
    [[nodiscard]] glm::vec3 pivotOf(Part part) const;
    [[nodiscard]] Attachment attachmentOf(Part part) const { return attachmentsOf({&part, 1}).front(); }
    [[nodiscard]] std::vector<Attachment> attachmentsOf(std::span<const Part> parts) const;
    /// For each part that is not a stem, the first of its organs.
    [[nodiscard]] std::vector<std::uint32_t> firstOrgansOf(std::span<const Part> parts) const;

private:
    [[nodiscard]] PartName nameOfOrgan(std::uint32_t organ) const;
    [[nodiscard]] Part withWhatItBears(std::uint32_t organ) const;

    std::shared_ptr<const Plant> m_plant;
    std::shared_ptr<const Skeleton> m_skeleton;
    std::shared_ptr<const std::vector<PartName>> m_organNames;
};

} // namespace meristem
