#include "core/growth/buds/checkpoints.h"

namespace meristem::buds {
namespace {

constexpr std::size_t mostKept = 16;

} // namespace

std::shared_ptr<const Simulation> Checkpoints::reach(const Model& model, int years,
                                                     const std::stop_token& stop) {
    std::shared_ptr<const Simulation> known = find(model);
    if (known && (known->history.years >= years || known->isFull))
        return known;
    const auto simulation =
        known ? std::make_shared<Simulation>(*known) : std::make_shared<Simulation>(model);
    const int before = simulation->history.years;
    simulation->growTo(years, stop);
    m_yearsSimulated += static_cast<std::size_t>(simulation->history.years - before);
    if (stop.stop_requested())
        return nullptr;
    keep(simulation);
    return simulation;
}

std::shared_ptr<const Simulation> Checkpoints::find(const Model& model) {
    const std::lock_guard lock(m_mutex);
    const auto found = std::ranges::find_if(m_kept, [&](const auto& kept) { return kept->model == model; });
    if (found == m_kept.end())
        return nullptr;
    m_kept.splice(m_kept.begin(), m_kept, found);
    return m_kept.front();
}

void Checkpoints::keep(const std::shared_ptr<const Simulation>& simulation) {
    const std::lock_guard lock(m_mutex);
    m_kept.remove_if([&](const auto& kept) { return kept->model == simulation->model; });
    m_kept.push_front(simulation);
    // Together they take no more memory than the largest one may.
    std::size_t internodes = 0;
    std::size_t buds = 0;
    std::size_t count = 0;
    m_kept.remove_if([&](const auto& kept) {
        internodes += kept->history.internodes.size();
        buds += kept->buds.size();
        return ++count > 1 && (count > mostKept || internodes > mostInternodes || buds > mostBuds);
    });
}

Checkpoints& sharedCheckpoints() {
    static Checkpoints checkpoints;
    return checkpoints;
}

} // namespace meristem::buds
