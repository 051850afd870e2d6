#pragma once

#include "tests/support/sculptor.h"

namespace meristem {

/// Any tool, on any part, by any amount that a hand might give.
class RandomEdits {
public:
    explicit RandomEdits(std::uint64_t seed) : m_random{hashPair(seed, 0)} {}

    HandEdit next(const PlantParts& parts, const Document& document) {
        const std::vector<Part> all =
            parts.within([](glm::vec3) { return true; }, unit() < 0.7F ? Pickable::Stems : Pickable::All);
        if (all.empty())
            return {};
        const std::vector chosen{all[below(all.size())], all[below(all.size())]};
        const std::span<const Part> one = std::span(chosen).first(1);
        const float along = unit();
        const Grab grab{one[0], along,
                        one[0].isStem()
                            ? parts.skeleton().sampleAt(parts.skeleton().stems[one[0].index], along).position
                            : parts.pivotOf(one[0])};
        const glm::vec3 way = glm::vec3{signedUnit(), signedUnit(), signedUnit()} * 2.F;
        const std::vector<glm::vec2> stroke{glm::vec2(grab.point - way) * 100.F,
                                            glm::vec2(grab.point + way) * 100.F};
        const float amount = signedUnit();
        switch (below(12)) {
        case 0:
            return gesture::drag(parts, grab, grab.point + way, chosen);
        case 1:
            return gesture::slide(parts, one, amount, 90 * way.x);
        case 2:
            return gesture::move(parts, chosen, way);
        case 3:
            return gesture::turn(parts, chosen, swung(noTurn, 90 * way.x, 90 * amount));
        case 4:
            return gesture::roll(parts, one, 180 * amount);
        case 5:
            return gesture::resize(parts, chosen, 1.2F + amount);
        case 6:
            return gesture::thicken(parts, one, 1.2F + amount);
        case 7:
            return gesture::reseed(parts, one);
        case 8:
            return gesture::prune(parts, one, amount > 0);
        case 9:
            return gesture::cut(parts, fromTheFront, stroke, amount > 0);
        case 10:
            return gesture::brush(parts, fromTheFront, stroke, 50, amount);
        default:
            const std::vector<StrokePoint> points{
                {grab.point}, {grab.point + way, 1.5}, {grab.point + way + glm::vec3(0, 1, 0), 0.5}};
            return gesture::draw(parts, document, amount > -0.5F ? std::optional(grab) : std::nullopt, points)
                .value_or(HandEdit{});
        }
    }

private:
    float unit() { return m_random.unit(++m_draws); }
    float signedUnit() { return 2 * unit() - 1; }
    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(unit() * static_cast<float>(count));
    }

    Random m_random;
    std::uint64_t m_draws = 0;
};

} // namespace meristem
