#pragma once

#include "core/growth/buds/simulation.h"

#include <atomic>
#include <list>
#include <memory>
#include <mutex>

namespace meristem::buds {

/// Keeps the simulations that were used last. An earlier age is read from a simulation's history, and a later
/// one carries on from its end. Safe to use from several threads.
class Checkpoints {
public:
    /// Its history has at least this many years, unless it is full. Null once `stop` is requested.
    std::shared_ptr<const Simulation> reach(const Model& model, int years, const std::stop_token& stop = {});

    [[nodiscard]] std::size_t yearsSimulated() const { return m_yearsSimulated; }

private:
    std::shared_ptr<const Simulation> find(const Model& model);
    void keep(const std::shared_ptr<const Simulation>& simulation);

    std::mutex m_mutex;
    /// The latest first.
    std::list<std::shared_ptr<const Simulation>> m_kept;
    std::atomic<std::size_t> m_yearsSimulated = 0;
};

/// Those that all plants share, since nothing else outlives one growth.
Checkpoints& sharedCheckpoints();

} // namespace meristem::buds
