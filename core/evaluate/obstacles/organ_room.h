#pragma once

#include "core/evaluate/obstacles/barrier.h"

namespace meristem {

/// What the organ pass must know of an organ's surroundings.
struct OrganSite {
    const Barriers* barriers = nullptr;
    /// It grows on a stem that has had hold of a climbed barrier.
    bool climbs = false;
    /// Its stem lies inside a barrier here, or has not been kept out of them.
    bool mayBeBuried = true;
};

/// Turns a climber's leaves from its support, and swings organs out of barriers. Pieces must be separated.
/// Returns, for each organ, whether it found room.
std::vector<bool> makeRoomForOrgans(Skeleton& skeleton, std::span<const OrganSite> sites,
                                    const std::stop_token& stop);

} // namespace meristem
