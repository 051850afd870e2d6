#include "core/components/shapers/shapers.h"
#include "core/document/formula.h"

namespace meristem {
namespace {

enum class Towards { Direction, Point, Formula };

class Tropism : public Shaper {
public:
    Tropism()
        : Shaper(
              "tropism",
              "Bends all that grows below it towards a direction or a point, as weight, wind and light do. "
              "Stems keep their lengths.",
              "wind") {}

    Key<Number> strength =
        declareStrength(1, {-4, 4}, {-100, 100},
                        "How sharply the thickest wood bends, in radians for a length of 1. "
                        "Below zero, it bends away.");
    Key<Towards> towards = choice(Towards::Direction, {"direction", "point", "formula"},
                                  {.key = "towards", .help = "What it bends towards."});
    VectorKeys direction = vector("direction", {0, -1, 0}, "The direction", is(towards, Towards::Direction));
    VectorKeys point = vector("point", {1, 1, 0}, "The point", is(towards, Towards::Point));
    std::array<Key<PlaceFormula>, 3> formulas{pull('x', "-2 * z"), pull('y', "0"), pull('z', "2 * x")};
    Key<Number> suppleness =
        number(0.5, {.key = "suppleness",
                     .help = "How much more thin wood bends than thick. At 0 they bend alike.",
                     .slider = {0, 1},
                     .hard = {0, 1}});
    Key<Number> organShare =
        number(1, {.key = "organ_share",
                   .help = "How much leaves, heads and other organs bend. At 0 they only "
                           "follow their stems.",
                   .slider = {0, 5},
                   .hard = {0, 100},
                   .unit = Unit::Times});
    Group spaceGroup = declareSpace(Space::World);

    [[nodiscard]] Controls controls(const Node& node) const override {
        if (node[towards] == Towards::Point)
            return {.point = point, .pulls = true};
        return node[towards] == Towards::Direction ? Controls{.direction = direction, .pulls = true}
                                                   : Controls{};
    }

    [[nodiscard]] EffectAt prepare(const Settings& settings) const override {
        const auto compiled = std::make_shared<Expressions>();
        for (std::size_t axis = 0; axis < 3; ++axis)
            (*compiled)[axis] = compilePlaceFormula(settings[formulas[axis]].text).value();
        return [this, &settings, compiled](const Socket& socket, const Bounds&) {
            return Effect{.kind = Effect::Kind::Pull,
                          .field = fieldAt(settings, socket, compiled),
                          .suppleness = settings[suppleness](socket),
                          .organShare = settings[organShare](socket)};
        };
    }

private:
    using Expressions = std::array<Expression, 3>;

    Key<PlaceFormula> pull(char axis, std::string initial) {
        return placeFormula(std::move(initial),
                            {.key = fmt::format("pull_{}", axis),
                             .help = fmt::format("The pull along {} at the place x, y, z.", axis),
                             .when = is(towards, Towards::Formula)});
    }

    [[nodiscard]] std::function<glm::vec3(glm::vec3)>
    fieldAt(const Settings& settings, const Socket& socket,
            const std::shared_ptr<Expressions>& compiled) const {
        const float amount = settings[strength](socket);
        if (settings[towards] == Towards::Formula)
            return [amount, compiled](glm::vec3 place) {
                const std::array<double, 3> xyz{place.x, place.y, place.z};
                return amount * glm::vec3((*compiled)[0](xyz), (*compiled)[1](xyz), (*compiled)[2](xyz));
            };
        const auto scaled = [amount](glm::vec3 way) {
            return way * (amount / std::max(glm::length(way), 1e-6F));
        };
        if (settings[towards] == Towards::Point)
            return [scaled, target = vectorAt(settings, point, socket)](glm::vec3 place) {
                return scaled(target - place);
            };
        return [everywhere = scaled(vectorAt(settings, direction, socket))](glm::vec3) { return everywhere; };
    }
};

} // namespace

const Shaper& tropismType() {
    static const Tropism type;
    return type;
}

} // namespace meristem
