#include "core/components/shapers/shapers.h"

namespace meristem {
namespace {

class Attractor : public Shaper {
public:
    Attractor()
        : Shaper("attractor",
                 "Draws all that grows below it towards a point, or clears a hollow around that point.",
                 "magnet-fill") {}

    Key<Number> strength =
        declareStrength(0.7, {-1, 1}, {-2, 1},
                        "At 1, what is nearest reaches the point. Below zero it repels: -1 clears "
                        "half of the radius.");
    VectorKeys point = vector("point", {0.6, 0.9, 0}, "The point");
    Key<Number> radius = number(1.2, {.key = "radius",
                                      .help = "How far from the point it has an effect.",
                                      .slider = {0.05, 3},
                                      .hard = {0.001, 1000}});
    Key<Curve> falloff = curve({{"Soft", Curve{{{0, 1}, {0.5, 0.4}, {1, 0, 0}}}},
                                {"Even", Curve::line(1, 0)},
                                {"Sharp", Curve{{{0, 1}, {0.3, 0.35}, {1, 0, 0}}}}},
                               {.key = "falloff",
                                .help = "Its effect, from the point out to the radius.",
                                .slider = {0, 1},
                                .hard = {0, 1}});
    Group spaceGroup = declareSpace(Space::World);

    [[nodiscard]] Controls controls(const Node&) const override { return {.point = point, .radius = radius}; }

    [[nodiscard]] EffectAt prepare(const Settings& settings) const override {
        return [this, &settings](const Socket& socket, const Bounds&) {
            return Effect{.field = [&fade = settings[falloff], amount = settings[strength](socket),
                                    target = vectorAt(settings, point, socket),
                                    range = settings[radius](socket)](glm::vec3 place) {
                const float distance = glm::distance(place, target);
                // A repeller pushes hardest at its centre, where an attractor has no way left to pull.
                const float way = amount > 0 ? 1 : range / 2 / std::max(distance, range / 1000);
                return (target - place) * (amount * way * fade(distance / range));
            }};
        };
    }
};

} // namespace

const Shaper& attractorType() {
    static const Attractor type;
    return type;
}

} // namespace meristem
