#pragma once

#include "core/mesh/wood/wood_surface.h"

namespace meristem::wood {

/// The stems that have a WoodSurface, joined end to end into *limbs*. A limb is one tube, and its first stem
/// names it. At a fork the leading shoot carries the limb on, and the other one is a limb that grows on it.
class Limbs {
public:
    /// Leaves out the groups that are not `wanted`.
    Limbs(const Skeleton& skeleton, const std::vector<bool>& wanted);

    [[nodiscard]] const Skeleton& skeleton() const { return m_skeleton; }
    [[nodiscard]] const Stem& stem(std::uint32_t index) const { return m_skeleton.stems[index]; }
    [[nodiscard]] const WoodSurface& surface(std::uint32_t index) const {
        return *m_skeleton.surfaces[stem(index).node];
    }
    [[nodiscard]] const CurveSampler& section(std::uint32_t index) const {
        return m_sections[stem(index).node];
    }

    /// The limbs that are welded to no other.
    [[nodiscard]] std::span<const std::uint32_t> free() const { return m_free; }
    /// The limbs that ask to be welded to this one, the thickest first.
    [[nodiscard]] std::span<const std::uint32_t> grafts(std::uint32_t limb) const {
        return std::span(m_grafts).subspan(m_graftStarts[limb],
                                           m_graftStarts[limb + 1] - m_graftStarts[limb]);
    }
    /// The stem that carries a limb on from this one, or noStem.
    [[nodiscard]] std::uint32_t next(std::uint32_t index) const { return m_next[index]; }
    /// How far along its limb a place on a stem lies, in metres.
    [[nodiscard]] float distanceTo(Attachment place) const {
        return m_starts[place.stem] + place.along * stem(place.stem).length;
    }
    /// How far a stem's mesh may stray from its true surface, in metres.
    [[nodiscard]] float tolerance(std::uint32_t index) const { return m_tolerances[stem(index).node]; }

private:
    void chooseSuccessors(const std::vector<bool>& meshed);
    void listGrafts(const std::vector<bool>& meshed);

    const Skeleton& m_skeleton;
    std::vector<CurveSampler> m_sections;
    std::vector<std::uint32_t> m_next;
    std::vector<float> m_starts;
    std::vector<std::uint32_t> m_free;
    std::vector<std::uint32_t> m_graftStarts;
    std::vector<std::uint32_t> m_grafts;
    /// For each node.
    std::vector<float> m_tolerances;
};

/// What Limbs::tolerance is at a detail of 1. It follows the plant's size, and so is about the same on
/// screen.
float baseTolerance(const Skeleton& skeleton);

} // namespace meristem::wood
