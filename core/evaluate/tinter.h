#pragma once

#include "core/mesh/skeleton.h"

#include <map>

namespace meristem {

/// Gives parts the paints for their sockets' tints. Each paint becomes a material of its own, which every
/// program imports, where vertex colours would have to be connected by hand.
class Tinter {
public:
    explicit Tinter(Skeleton& skeleton) : m_skeleton(skeleton) {}

    void tintStems(std::span<Stem> stems, Tint tint);
    /// Moves each organ to a copy of its prototype that has its tint.
    void tintOrgans(std::span<Organ> organs, std::span<const Tint> tints);

private:
    PaintIndex tinted(NodeIndex node, PaintIndex paint, Tint tint);
    std::uint32_t tintedPrototype(std::uint32_t plain, Tint tint);

    Skeleton& m_skeleton;
    std::map<std::tuple<NodeIndex, PaintIndex, std::uint32_t>, PaintIndex> m_paints;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> m_prototypes;
};

} // namespace meristem
