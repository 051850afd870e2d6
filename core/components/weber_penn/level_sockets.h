#pragma once

#include "core/components/weber_penn/level.h"

namespace meristem::weber_penn {

/// A shoot whose stems are in the skeleton.
struct GrownShoot {
    const Shoot& shoot;
    std::span<const Step> steps;
    std::uint32_t firstStem;
    const Envelope& envelope;
};

/// Fills one socket for each limb.
void placeTips(const Skeleton& skeleton, const GrownShoot& grown, std::span<Socket> tips);

/// Fills Shoot::children sockets. Those that the crown leaves no room for have no scale.
void placeChildren(const WeberPenn& type, const Growth& growth, const GrownShoot& grown,
                   std::span<Socket> sockets);

} // namespace meristem::weber_penn
