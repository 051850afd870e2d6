#include "core/evaluate/shaper.h"

namespace meristem {

Shaper::Shaper(std::string key, std::string help, std::string icon)
    : Component(
          {.key = std::move(key), .help = std::move(help), .role = Role::Shaper, .icon = std::move(icon)}) {}

Key<Number> Shaper::declareStrength(double initial, Range slider, Range hard, std::string help) {
    group(labelFromKey(info().key));
    return m_keys.strength =
               number(initial, {.key = "strength", .help = std::move(help), .slider = slider, .hard = hard});
}

NodeType::Group Shaper::declareSpace(Space initial) {
    group("Space");
    m_keys.space = choice(initial, {"socket", "world"},
                          {.key = "space",
                           .help = "Socket works along each socket that it stands at, as on each limb. World "
                                   "works on them all together, upright from the plant's foot."});
    m_keys.measure =
        choice(Measure::Wood, {"wood", "everything", "metres"},
               {.key = "measure",
                .help = "What a length of 1 is here: the reach of the stems below (of the organs, "
                        "if there are none), the reach of all that is below, or a set size."});
    m_keys.size = number(1, {.key = "size",
                             .help = "A length of 1, before the plant is scaled.",
                             .slider = {0.05, 20},
                             .hard = {0.001, 1000},
                             .unit = Unit::Metres,
                             .when = is(m_keys.measure, Measure::Metres)});
    m_keys.organs =
        choice(Organs::Automatic, {"automatic", "bend", "rigid"},
               {.key = "organs",
                .help = "Rigid organs only move and turn, and stay instances. Automatic bends those "
                        "that are large and few."});
    return {};
}

Shaper::VectorKeys Shaper::vector(const std::string& name, glm::dvec3 initial, const std::string& help,
                                  std::optional<Condition> when) {
    constexpr std::array ways{"sideways", "up", "forward"};
    VectorKeys keys;
    for (int axis = 0; axis < 3; ++axis)
        keys[axis] = number(initial[axis], {.key = name + '_' + "xyz"[axis],
                                            .help = fmt::format("{}: how far {}.", help, ways[axis]),
                                            .slider = {-2, 2},
                                            .hard = {-1000, 1000},
                                            .when = when});
    return keys;
}

glm::vec3 Shaper::vectorAt(const Settings& settings, const VectorKeys& keys, const Socket& socket) {
    return {settings[keys[0]](socket), settings[keys[1]](socket), settings[keys[2]](socket)};
}

Result<Offspring> Shaper::grow(Growth& growth) const {
    return passSockets(growth);
}

Offspring passSockets(Growth& growth) {
    if (growth.budget.spend({}, growth.sockets.size()) < growth.sockets.size()) {
        const auto none = std::make_shared<Sockets>();
        return Offspring{none, none};
    }
    // Not stored: leaves must find the wood's surface where it finally lies.
    const auto sockets = std::make_shared<Sockets>(growth.sockets);
    return Offspring{sockets, sockets};
}

const Shaper* shaperOf(const Node& node) {
    return dynamic_cast<const Shaper*>(node.type);
}

} // namespace meristem
