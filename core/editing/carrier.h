#pragma once

#include "core/mesh/carriage.h"

#include <stop_token>

namespace meristem {

/// Moves stems in their skeleton, and takes along all that grows on them. Stems must be visited in order:
/// first followParent(), and then any change.
class Carrier {
public:
    /// It never looks at the stems before `firstStem`.
    explicit Carrier(Skeleton& skeleton, std::uint32_t firstStem = 0)
        : m_skeleton(skeleton), m_firstStem(firstStem), m_motions(skeleton.stems.size() - firstStem) {}

    void followParent(std::uint32_t stem);
    /// Keeps it as thick as a parent that it continues, and otherwise no thicker than its parent.
    void followParentsWidth(std::uint32_t stem);
    void move(std::uint32_t stem, const Carriage& motion);
    /// Call it before a stem's samples change in any other way.
    Stem& deform(std::uint32_t stem);

    /// Empty where nothing has moved.
    [[nodiscard]] std::optional<Carriage> at(Attachment place) const;
    void carryOrgans(std::size_t firstOrgan, std::size_t firstPrototype, const std::stop_token& stop);

private:
    struct Motion {
        /// Up to the time that it was first deformed.
        std::optional<Carriage> rigid;
        /// Its place in m_before.
        std::uint32_t before = noStem;
    };

    [[nodiscard]] const Motion* motionOf(Attachment place) const;
    void carry(std::span<Organ> organs) const;
    void followBending(Organ& organ, const Stem& unbent) const;

    Skeleton& m_skeleton;
    std::uint32_t m_firstStem;
    std::vector<Motion> m_motions;
    Skeleton m_before;
};

} // namespace meristem
