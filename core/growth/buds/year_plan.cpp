#include "core/growth/buds/year_plan.h"

#include "core/base/parallel.h"
#include "core/math/hash.h"

namespace meristem::buds {
namespace {

constexpr float internodesPerCell = 2;
/// Younger wood has had no time to prove itself.
constexpr int yearsOfGrace = 2;
/// Wood that feeds this much of its plant stays, or an old tree would shed its whole crown at once.
constexpr float vitalShare = 0.2F;
constexpr float mostFromReserves = 8;
constexpr std::size_t budsPerBlock = 4096;

/// What passes the top of an internode: light on the way down, and then vigour for each unit of it.
struct Flow {
    float main = 0;
    float side = 0;
};

class Planner {
public:
    Planner(const Simulation& simulation, const std::stop_token& stop)
        : m_state(simulation), m_model(simulation.model), m_year(simulation.history.years + 1), m_stop(stop),
          m_death(m_model.death, m_model), m_flowering(m_model.flowering, m_model),
          m_sleep(m_model.sleep, m_model), m_shoot(m_model.shoot, m_model),
          m_control(m_model.control, m_model), m_flows(simulation.wood.size()),
          m_sizes(simulation.wood.size(), 1) {}

    YearPlan run() {
        shine();
        if (m_stop.stop_requested())
            return {};
        gather();
        shareOut();
        m_plan.buds.resize(m_state.buds.size());
        forEachBlock(m_state.buds.size(), budsPerBlock, m_stop, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i)
                m_plan.buds[i] = decide(m_state.buds[i], m_plan.exposures[i].light);
        });
        return std::move(m_plan);
    }

private:
    void shine() {
        std::vector<Tuft> tufts;
        tufts.reserve(m_state.buds.size());
        for (const Bud& bud : m_state.buds) {
            const Seed& seed = m_model.seeds[bud.plant];
            const float width = m_model.internode * seed.scale;
            tufts.push_back(bud.on == none
                                ? Tuft{seed.position, 0}
                                : Tuft{m_state.history.internodes[m_state.wood[bud.on].internode].end,
                                       m_model.shade * width * width});
        }
        float scale = 0;
        for (const Seed& seed : m_model.seeds)
            scale += seed.scale / static_cast<float>(m_model.seeds.size());
        m_plan.exposures =
            exposuresOf(tufts, m_model, internodesPerCell * m_model.internode * scale, m_year, m_stop);
    }

    void gather() {
        m_plan.light.resize(m_model.seeds.size());
        for (std::size_t i = 0; i < m_state.buds.size(); ++i) {
            const Bud& bud = m_state.buds[i];
            m_plan.light[bud.plant] += m_plan.exposures[i].light;
            if (bud.on != none)
                (bud.axis == none ? m_flows[bud.on].side : m_flows[bud.on].main) += m_plan.exposures[i].light;
        }
        for (std::size_t i = m_flows.size(); i-- > 0;)
            if (const Wood& wood = m_state.wood[i]; wood.parent != none) {
                Flow& below = m_flows[wood.parent];
                (wood.startsAxis ? below.side : below.main) += m_flows[i].main + m_flows[i].side;
                m_sizes[wood.parent] += m_sizes[i];
            }
    }

    [[nodiscard]] bool starves(const Wood& wood, float light, float size) const {
        if (m_model.shedding == 0 || wood.parent == none || m_year - wood.born < yearsOfGrace ||
            light >= vitalShare * m_plan.light[wood.plant])
            return false;
        // Old wood is partly dead, and so the cost grows as the size to the power of three quarters.
        return wood.isTrunk ? light == 0 : light < m_model.shedding * std::sqrt(size * std::sqrt(size));
    }

    void shareOut() {
        m_plan.falls.resize(m_flows.size());
        for (std::size_t i = 0; i < m_flows.size(); ++i) {
            const Wood& wood = m_state.wood[i];
            const Flow light = m_flows[i];
            const float all = light.main + light.side;
            m_plan.falls[i] =
                (wood.parent != none && m_plan.falls[wood.parent]) || starves(wood, all, m_sizes[i]);
            const float arriving =
                wood.parent == none
                    ? glm::clamp(m_state.reserves[wood.plant] / std::max(all, 1e-9F), 1.F, mostFromReserves)
                : wood.startsAxis ? m_flows[wood.parent].side
                                  : m_flows[wood.parent].main;
            m_flows[i] = {arriving, arriving};
            if (light.main == 0 || light.side == 0)
                continue;
            const int age = m_year - 1 - m_model.seeds[wood.plant].delay;
            const float bias = glm::clamp(0.5F + m_control(age, wood.way, wood.order), 0.01F, 0.99F);
            const float unit = arriving * all / (bias * light.main + (1 - bias) * light.side);
            m_flows[i] = {unit * bias, unit * (1 - bias)};
        }
    }

    [[nodiscard]] BudPlan decide(const Bud& bud, float light) const {
        const bool isSeed = bud.on == none;
        const int age = m_year - 1 - bud.formed;
        if (age < 0)
            return {};
        if ((!isSeed && m_plan.falls[bud.on]) || (bud.axis == none && age >= m_model.budLife))
            return {Fate::Die};

        const float size = isSeed ? 0 : m_state.wood[bud.on].way;
        const Random random{hashPair(bud.id, m_model.salt + static_cast<std::uint64_t>(m_year))};
        const bool isSure = isSeed || (m_model.sureLeader && bud.axis == bud.plant);
        if (!isSure && random.unit(1) < m_death(age, size, bud.order))
            return {Fate::Die};
        if (!isSure && random.unit(2) < m_flowering(age, size, bud.order))
            return {Fate::Flower};
        if (!isSure && random.unit(3) < m_sleep(age, size, bud.order))
            return {};

        const float share = isSeed ? 1 : bud.axis == none ? m_flows[bud.on].side : m_flows[bud.on].main;
        const float vigour = std::max(m_model.vigour * light * share * bud.strength, isSure ? 1.F : 0.F);
        if (vigour < 1)
            return {};
        const float full = m_model.shoot.value;
        const float paid = std::min(vigour, full);
        const float wanted = m_shoot(age, size, bud.order) * (paid / full);
        const int count = glm::clamp(static_cast<int>(wanted + random.unit(4)), isSeed ? 1 : 0, 64);
        return {count > 0 ? Fate::Grow : Fate::Sleep, static_cast<std::uint8_t>(count),
                full > 1 ? (paid - 1) / (full - 1) : 1};
    }

    const Simulation& m_state;
    const Model& m_model;
    int m_year;
    const std::stop_token& m_stop;
    TraitSampler m_death;
    TraitSampler m_flowering;
    TraitSampler m_sleep;
    TraitSampler m_shoot;
    TraitSampler m_control;
    std::vector<Flow> m_flows;
    /// For each piece of wood, the internodes that it carries, and itself.
    std::vector<float> m_sizes;
    YearPlan m_plan;
};

} // namespace

YearPlan planYear(const Simulation& simulation, const std::stop_token& stop) {
    return Planner(simulation, stop).run();
}

} // namespace meristem::buds
