#include "core/components/spheres/spheres.h"

#include "core/components/catalogue.h"

namespace meristem {

SpheresType::SpheresType()
    : Component({.key = "spheres",
                 .help = "Chains of budding spheres that repel each other and branch: corals, fungi, lichens "
                         "and trees.",
                 .role = Role::Stem,
                 .icon = "virus2"}) {}

Key<Number> SpheresType::size(double initial, std::string key, std::string help, double most) {
    return number(initial, {.key = std::move(key),
                            .help = std::move(help),
                            .slider = {most / 100, most},
                            .hard = {0.0001, 100},
                            .unit = Unit::Metres});
}

Key<Number> SpheresType::share(double initial, std::string key, std::string help,
                               std::optional<Condition> when) {
    return number(initial, {.key = std::move(key), .help = std::move(help), .hard = {0, 1}, .when = when});
}

Key<Number> SpheresType::angle(double initial, std::string key, std::string help) {
    return number(initial, {.key = std::move(key),
                            .help = std::move(help),
                            .slider = {0, initial > 90 ? 180. : 90.},
                            .hard = {-360, 360},
                            .unit = Unit::Degrees});
}

Key<Number> SpheresType::force(double initial, std::string key, std::string help, double most,
                               std::optional<Condition> when) {
    return number(initial, {.key = std::move(key),
                            .help = std::move(help),
                            .slider = {-most, most},
                            .hard = {-100, 100},
                            .when = when});
}

SpheresType::ChargeKeys SpheresType::declareCharge(int ordinal, glm::dvec3 position) {
    const Condition when{charges.index, ~0U << ordinal};
    const auto key = [&](std::string_view part) { return fmt::format("charge_{}_{}", ordinal, part); };
    const auto length = [&](std::string_view part, double initial, std::string help, Range slider,
                            Range hard) {
        return number(initial, {.key = key(part),
                                .help = std::move(help),
                                .slider = slider,
                                .hard = hard,
                                .unit = Unit::Metres,
                                .when = when});
    };
    const auto coordinate = [&](std::string_view axis, double initial, std::string help) {
        return length(axis, initial, std::move(help), {-5, 5}, {-1000, 1000});
    };
    return {force(-1, key("strength"), "Above zero it pushes tips away, and below zero it pulls.", 5, when),
            {coordinate("x", position.x, "Its place, to the right."),
             coordinate("y", position.y, "Its height."),
             coordinate("z", position.z, "Its place, to the front.")},
            length("range", 0.5, "It acts most at about this distance, and fades beyond.", {0.05, 5},
                   {0.001, 1000})};
}

std::optional<WoodSurface> SpheresType::woodOf(const Node& node) const {
    if (node[surface] == Surface::Tubes)
        return std::nullopt;
    const auto valueOf = [&](Key<Number> key) { return static_cast<float>(node[key].value); };
    if (node[surface] == Surface::Welded)
        return WoodSurface{.weld = true,
                           .weldFrom = valueOf(weldFrom),
                           .adaptive = true,
                           .detail = valueOf(detail),
                           .flare = valueOf(flare)};
    return WoodSurface{.detail = valueOf(detail),
                       .fusion = Fusion{.blend = valueOf(blend),
                                        .beads = valueOf(beads),
                                        .mostTriangles = static_cast<std::size_t>(node[mostTriangles].value),
                                        .flatFoot = node[solidGround],
                                        .mapping = node[mapping]}};
}

std::optional<StarterMaterial> SpheresType::starterMaterial() const {
    return StarterMaterial{"rind", {{"colour", "#9a7358"}, {"roughness", "0.75"}}};
}

const SpheresType& spheresType() {
    static const SpheresType type;
    return type;
}

std::optional<Starter> spheresStarter(const NodeType* type, const Site& site) {
    const SpheresType& spheres = spheresType();
    if (type == &spheres && site.parent.type->info().role == Role::Root)
        return Starter{{{"surface", "union"},
                        {"smallest", "0.16"},
                        {"shrink", "0.011"},
                        {"detail", "0.8"},
                        {"children", "0.8"}}};
    if (type == &spheres) {
        const double size = site.parent.type == type ? numberOf(site.parent, "radius") / 5 : site.room / 12;
        return Starter{
            {{"radius", metres(size)}, {"smallest", "0.5"}, {"sides", "6"}, {"ground_charge", "0"}}};
    }
    if (site.parent.type != &spheres)
        return std::nullopt;
    if (type == &leafType())
        return inCrown({{"length", metres(site.room)},
                        {"segments", "4"},
                        {"pitch.spread", "15"},
                        {"roll.spread", "30"}});
    if (type == &primitiveType())
        return Starter{{{"size", metres(site.room / 6)}, {"sink", "0.4"}, {"sides", "6"}, {"segments", "4"}}};
    return std::nullopt;
}

} // namespace meristem
