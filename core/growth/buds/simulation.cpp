#include "core/growth/buds/simulation.h"

#include "core/growth/buds/year_plan.h"
#include "core/math/direction.h"
#include "core/math/hash.h"

#include <utility>

namespace meristem::buds {
namespace {

constexpr glm::vec3 up{0, 1, 0};
/// Of an internode on the weakest shoot, as a share of one on the strongest.
constexpr float weakestLength = 0.6F;
/// A trunk strays less than its branches, and answers less to light, or it would lie down beside a wall.
constexpr float trunkCrookedness = 0.7F;
constexpr float trunkPhototropism = 0.35F;
/// It strays little over its first internodes, or its foot would tilt off the ground.
constexpr float footInternodes = 10;
/// The share of a pruned plant's stores that lasts another year.
constexpr float lastingReserves = 0.6F;
/// The sprouts below a cut are spread over this many nodes.
constexpr int sproutingNodes = 3;

/// Carries out one year's plan.
class Season {
public:
    Season(Simulation& simulation, YearPlan plan)
        : m_state(simulation), m_model(simulation.model), m_history(simulation.history),
          m_plan(std::move(plan)), m_year(static_cast<Year>(m_history.years + 1)),
          m_branching(m_model.branching, m_model) {}

    void run(const std::stop_token& stop) {
        const std::vector<Bud> buds = std::exchange(m_state.buds, {});
        m_state.buds.reserve(2 * buds.size());
        for (std::size_t i = 0; i < buds.size() && !stop.stop_requested(); ++i) {
            const Bud& bud = buds[i];
            const Fate fate = m_plan.buds[i].fate;
            if (fate == Fate::Grow)
                growShoot(bud, m_plan.buds[i], m_plan.exposures[i].pull);
            else if (fate == Fate::Sleep)
                m_state.buds.push_back(bud);
            else
                end(bud);
            if (fate == Fate::Flower)
                m_history.flowers.push_back({bud.id, m_state.wood[bud.on].internode, m_year,
                                             bud.axis == none ? std::optional(bud.azimuth) : std::nullopt});
        }
        if (stop.stop_requested())
            return;
        m_plan.falls.resize(m_state.wood.size());
        for (float& reserve : m_state.reserves)
            reserve = reserve > 1e-3F ? reserve * lastingReserves : 0;
        if (const std::optional<Pruning>& pruning = m_model.pruning)
            prune(*pruning);
        clearFallen();
        m_history.years = m_year;
    }

private:
    void end(const Bud& bud) {
        if (bud.axis != none)
            m_history.axes[bud.axis].ended = m_year;
    }

    [[nodiscard]] std::uint64_t idOn(const Internode& node, Year sprouted, int member) const {
        const std::uint64_t id =
            hashPair(m_history.axes[node.axis].id, std::uint64_t{6} << 40 | std::uint64_t{node.rank} << 24 |
                                                       std::uint64_t{sprouted} << 8 |
                                                       static_cast<std::uint64_t>(member));
        const auto found = m_model.reseeded.find(id);
        return found == m_model.reseeded.end() ? id : found->second;
    }

    [[nodiscard]] glm::vec3 leaving(const glm::quat& frame, float azimuth) const {
        const SinCos around = sinCos(azimuth);
        const glm::vec3 out = frame * glm::vec3(around.sin, 0, around.cos);
        const SinCos angle = sinCos(m_model.angle);
        return unitOr(headingOf(frame) * angle.cos +
                          unitOr(out * glm::vec3(1, 1 - m_model.flatness, 1), out) * angle.sin,
                      out);
    }

    /// Slides along the floor and the wall.
    [[nodiscard]] glm::vec3 deflected(glm::vec3 from, glm::vec3 heading, float length) const {
        if (heading.y < 0 && from.y + heading.y * length < m_model.floor)
            heading = unitOr({heading.x, 0, heading.z}, up);
        if (const std::optional<Wall>& wall = m_model.wall; wall && from.y < wall->height + length) {
            const float gap = wall->distance - glm::dot(from, wall->side);
            const float approach = glm::dot(heading, wall->side);
            if (gap * approach > 0 && std::abs(gap) < (1 + std::abs(approach)) * length)
                heading = unitOr(heading - wall->side * approach + 0.1F * up, up);
        }
        return heading;
    }

    void growShoot(Bud bud, BudPlan plan, glm::vec3 towardsLight) {
        const Seed& seed = m_model.seeds[bud.plant];
        std::uint32_t below = bud.on == none ? none : m_state.wood[bud.on].internode;
        Internode node = below == none ? Internode{.frame = seed.frame, .end = seed.position}
                                       : m_history.internodes[below];
        glm::vec3 heading = headingOf(node.frame);
        int rank = below == none ? 0 : node.rank + 1;
        if (bud.axis == none) {
            heading = leaving(node.frame, bud.azimuth);
            rank = 0;
            bud.axis = static_cast<std::uint32_t>(m_history.axes.size());
            bud.strength = 1;
            m_history.axes.push_back({bud.id, bud.plant, bud.order});
        }
        const float length = m_model.internode * glm::mix(weakestLength, 1.F, plan.thrust);
        const SinCos rise = bud.order == 0
                                ? SinCos{1, 0}
                                : sinCos(glm::mix(m_model.weakRise, m_model.strongRise, plan.thrust));
        const float phototropism = m_model.phototropism * (bud.order == 0 ? trunkPhototropism : 1);
        const float straying =
            m_model.crookedness * radiansPerDegree * (bud.order == 0 ? trunkCrookedness : 1);
        for (std::uint8_t place = 0; place < plan.internodes; ++place, ++rank) {
            const Random random{hashPair(bud.id, ~m_model.salt + static_cast<std::uint64_t>(rank))};
            const glm::vec3 jitter(random.signedUnit(1), random.signedUnit(2), random.signedUnit(3));
            const float freedom =
                bud.axis == bud.plant ? std::min(static_cast<float>(rank) / footInternodes, 1.F) : 1;
            const glm::vec3 sought = unitOr({heading.x, 0, heading.z}, {1, 0, 0}) * rise.cos + up * rise.sin;
            heading = unitOr(heading + m_model.gravitropism * sought +
                                 freedom * (phototropism * towardsLight + jitter * straying),
                             heading);
            heading = deflected(node.end, heading, length * seed.scale);
            node = {.frame = turnedTowards(node.frame, headingOf(node.frame), heading, 1),
                    .end = node.end + heading * (length * seed.scale),
                    .way = node.way + length,
                    .parent = below,
                    .axis = bud.axis,
                    .rank = static_cast<std::uint16_t>(rank),
                    .born = m_year,
                    .fell = never,
                    .place = place,
                    .of = plan.internodes};
            below = static_cast<std::uint32_t>(m_history.internodes.size());
            m_history.internodes.push_back(node);
            m_state.wood.push_back(
                {below, bud.on, bud.plant, node.way, bud.order, m_year, rank == 0, bud.axis == bud.plant});
            bud.on = static_cast<std::uint32_t>(m_state.wood.size() - 1);
            if (m_model.arrangement != Arrangement::Whorled || place + 1 == plan.internodes)
                formSideBuds(bud, node, random);
        }
        m_state.buds.push_back(bud);
    }

    void formSideBuds(const Bud& apex, const Internode& node, Random random) {
        const float chance = m_branching(m_year - 1 - apex.formed, node.way, apex.order);
        const float height = static_cast<float>(node.place + 1) / static_cast<float>(node.of);
        for (int member = 0; member < m_model.budsPerNode(); ++member)
            if (random.unit(4 + static_cast<std::uint64_t>(member)) < chance)
                m_state.buds.push_back({idOn(node, 0, member), apex.on, none, apex.plant,
                                        m_model.azimuthOf(node.rank, member),
                                        glm::mix(1.F, height, m_model.acrotony), m_year,
                                        static_cast<std::uint16_t>(apex.order + 1)});
    }

    void prune(const Pruning& pruning) {
        const int since = m_year - pruning.year;
        if (since < 0 || (pruning.interval == 0 ? since : since % pruning.interval) != 0)
            return;
        for (std::size_t i = 0; i < m_state.wood.size(); ++i) {
            const Wood& wood = m_state.wood[i];
            if (wood.parent == none || m_plan.falls[i] || m_plan.falls[wood.parent]) {
                m_plan.falls[i] = wood.parent != none;
                continue;
            }
            const Seed& seed = m_model.seeds[wood.plant];
            const Wood& parent = m_state.wood[wood.parent];
            const glm::vec3 place = (m_history.internodes[wood.internode].end - seed.position) / seed.scale;
            const float fork = (m_history.internodes[parent.internode].end.y - seed.position.y) / seed.scale;
            m_plan.falls[i] = place.y > pruning.height ||
                              glm::length(glm::vec2(place.x, place.z)) > pruning.radius ||
                              (wood.startsAxis && parent.isTrunk && pruning.lift > 0 && fork < pruning.lift);
            if (m_plan.falls[i] && !wood.startsAxis)
                sproutBelow(wood.parent, pruning.sprouts);
        }
        std::ranges::transform(m_plan.light, m_state.reserves, m_state.reserves.begin(),
                               [](float light, float reserve) { return std::max(light, reserve); });
    }

    /// The sprouts repeat the axis that was cut, and so take its order.
    void sproutBelow(std::uint32_t stump, int count) {
        std::uint32_t on = stump;
        for (int member = 0; member < count; ++member) {
            const Wood& wood = m_state.wood[on];
            const Internode& node = m_history.internodes[wood.internode];
            m_state.buds.push_back({idOn(node, m_year, member), on, none, wood.plant,
                                    withinOneTurn((m_year + member) * goldenAngle), 1, m_year, wood.order});
            on = wood.startsAxis || (member + 1) % sproutingNodes == 0 ? stump : wood.parent;
        }
    }

    void clearFallen() {
        std::vector<std::uint32_t> places(m_state.wood.size(), none);
        std::uint32_t kept = 0;
        for (std::size_t i = 0; i < places.size(); ++i) {
            Wood wood = m_state.wood[i];
            if (m_plan.falls[i]) {
                m_history.internodes[wood.internode].fell = m_year;
                continue;
            }
            wood.parent = wood.parent == none ? none : places[wood.parent];
            places[i] = kept;
            m_state.wood[kept++] = wood;
        }
        m_state.wood.resize(kept);
        kept = 0;
        for (Bud bud : m_state.buds) {
            if (bud.on != none && m_plan.falls[bud.on]) {
                end(bud);
                continue;
            }
            bud.on = bud.on == none ? none : places[bud.on];
            m_state.buds[kept++] = bud;
        }
        m_state.buds.resize(kept);
    }

    Simulation& m_state;
    const Model& m_model;
    History& m_history;
    YearPlan m_plan;
    Year m_year;
    TraitSampler m_branching;
};

bool fits(const Simulation& simulation, const YearPlan& plan) {
    const Model& model = simulation.model;
    std::size_t internodes = 0;
    std::size_t buds = 0;
    for (const BudPlan& bud : plan.buds) {
        const int nodes =
            model.arrangement == Arrangement::Whorled ? std::min<int>(bud.internodes, 1) : bud.internodes;
        internodes += bud.internodes;
        buds += static_cast<std::size_t>(1 + nodes * model.budsPerNode());
    }
    return simulation.history.internodes.size() + internodes <= mostInternodes && buds <= mostBuds &&
           simulation.upkeep <= mostUpkeep;
}

} // namespace

Simulation::Simulation(Model given) : model(std::move(given)), reserves(model.seeds.size()) {
    for (std::uint32_t plant = 0; const Seed& seed : model.seeds) {
        history.axes.push_back({seed.id, plant});
        buds.push_back({seed.id, none, plant, plant, 0, 1, static_cast<Year>(seed.delay), 0});
        ++plant;
    }
}

void Simulation::growTo(int years, const std::stop_token& stop) {
    while (history.years < years && !isFull && !stop.stop_requested()) {
        YearPlan plan = planYear(*this, stop);
        upkeep += buds.size() + wood.size();
        isFull = !fits(*this, plan);
        if (!isFull && !stop.stop_requested())
            Season(*this, std::move(plan)).run(stop);
    }
}

} // namespace meristem::buds
