#pragma once

#include "core/growth/buds/history.h"

#include <stop_token>

namespace meristem::buds {

/// For one simulation, with all that it has shed.
inline constexpr std::size_t mostInternodes = 2'000'000;
inline constexpr std::size_t mostBuds = 2'000'000;
/// The living buds and internodes of all its years together.
inline constexpr std::size_t mostUpkeep = 100'000'000;

struct Bud {
    /// Of the axis that it grows, or will.
    std::uint64_t id;
    /// A place in Simulation::wood. A seed has none.
    std::uint32_t on;
    /// A side bud has none until it grows.
    std::uint32_t axis;
    std::uint32_t plant;
    float azimuth;
    /// Multiplies its vigour.
    float strength;
    Year formed;
    std::uint16_t order;
};

/// An internode that still stands, with what each year's passes need of it.
struct Wood {
    std::uint32_t internode;
    /// A place in Simulation::wood.
    std::uint32_t parent;
    std::uint32_t plant;
    float way;
    std::uint16_t order;
    Year born;
    bool startsAxis;
    bool isTrunk;
};

/// Plants between two years. A copy can carry on where the original stopped.
struct Simulation {
    explicit Simulation(Model given);

    /// Grows until the history has this many years, or `isFull`. It is unusable once `stop` is requested. The
    /// result does not depend on the number of threads.
    void growTo(int years, const std::stop_token& stop = {});

    Model model;
    History history;
    std::vector<Bud> buds;
    /// Parents come first.
    std::vector<Wood> wood;
    /// For each plant, the light that its stores make up for after pruning.
    std::vector<float> reserves;
    std::size_t upkeep = 0;
    /// Another year would pass one of the limits.
    bool isFull = false;
};

} // namespace meristem::buds
