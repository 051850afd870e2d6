#pragma once

#include "core/components/bud_growth/bud_growth.h"
#include "core/growth/buds/form.h"
#include "core/growth/buds/simulation.h"

namespace meristem {

/// Writes what stands at a moment into the skeleton, one stem for each axis, as far as the budget allows.
/// `sockets` are those of the simulation's seeds.
Offspring plantBuds(const BudGrowth& type, Growth& growth, Buffer<Socket> sockets,
                    const buds::Simulation& simulation, buds::Moment moment);

} // namespace meristem
