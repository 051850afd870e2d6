#pragma once

#include "core/growth/buds/light.h"
#include "core/growth/buds/simulation.h"

namespace meristem::buds {

/// A trait made ready for many look-ups.
class TraitSampler {
public:
    TraitSampler(const Trait& trait, const Model& model)
        : m_value(trait.value), m_byAge(trait.byAge), m_bySize(trait.bySize), m_byOrder(trait.byOrder),
          m_perYear(1 / model.ageSpan), m_perMetre(1 / model.sizeSpan) {}

    [[nodiscard]] float operator()(int age, float size, int order) const {
        return m_value == 0
                   ? 0
                   : m_value * m_byAge(static_cast<float>(age) * m_perYear) * m_bySize(size * m_perMetre) *
                         m_byOrder(static_cast<float>(order) / highestOrder);
    }

private:
    float m_value;
    CurveSampler m_byAge;
    CurveSampler m_bySize;
    CurveSampler m_byOrder;
    float m_perYear;
    float m_perMetre;
};

enum class Fate : std::uint8_t { Sleep, Die, Flower, Grow };

struct BudPlan {
    Fate fate = Fate::Sleep;
    std::uint8_t internodes = 0;
    /// From 0 for the weakest bud that grows to 1 for one that makes a full shoot.
    float thrust = 0;
};

/// What the coming year holds.
struct YearPlan {
    /// For each bud.
    std::vector<Exposure> exposures;
    std::vector<BudPlan> buds;
    /// For each piece of wood, whether it falls.
    std::vector<std::uint8_t> falls;
    /// For each plant.
    std::vector<float> light;
};

/// Gathers light towards each foot, sheds what does not pay its way, and shares the rest out again by the
/// extended Borchert-Honda model. It is unusable once `stop` is requested.
YearPlan planYear(const Simulation& simulation, const std::stop_token& stop);

} // namespace meristem::buds
