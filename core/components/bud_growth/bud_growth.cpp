#include "core/components/bud_growth/bud_growth.h"

#include "core/components/bud_growth/planting.h"
#include "core/components/catalogue.h"
#include "core/growth/buds/checkpoints.h"
#include "core/math/direction.h"

namespace meristem {
namespace {

/// A limb that is drawn on a stem is this much younger than a whole plant.
constexpr double drawnLimbAge = 0.35;

Error tooLarge(int year) {
    return {
        fmt::format("in year {} it grows past its limits of {} internodes, {} buds, or {} of both over all "
                    "its years. Lower the age or the vigour, raise the shade, or grow fewer plants",
                    year, fmt::group_digits(buds::mostInternodes), fmt::group_digits(buds::mostBuds),
                    fmt::group_digits(buds::mostUpkeep)),
        {.key = "age"}};
}

} // namespace

BudGrowth::BudGrowth()
    : Component({.key = "bud_growth",
                 .help = "A tree or shrub that grows from buds, year by year, and competes for light with "
                         "itself and its neighbours.",
                 .role = Role::Stem,
                 .icon = "brightness-high-fill"}) {}

Key<Number> BudGrowth::plain(std::string key, double initial, Range slider, Range hard, std::string help,
                             Unit unit, std::optional<Condition> when) {
    return uniform(number(initial, {std::move(key), std::move(help), slider, hard, unit, 0, when}));
}

Key<Number> BudGrowth::count(std::string key, int initial, Range slider, Range hard, std::string help,
                             std::optional<Condition> when) {
    return uniform(integer(initial, {std::move(key), std::move(help), slider, hard, Unit::None, 0, when}));
}

Key<Number> BudGrowth::chance(std::string key, double initial, std::string help) {
    return plain(std::move(key), initial, {0, 1}, {0, 1}, std::move(help));
}

Key<Number> BudGrowth::direction(std::string key, const std::string& help, Condition when) {
    return plain(std::move(key), 90, {-180, 180}, {-360, 360}, help + ": 0° is +Z, and 90° is +X.",
                 Unit::Degrees, when);
}

BudGrowth::TraitKeys BudGrowth::trait(Key<Number> value, const buds::Trait& initial) {
    const std::string name = parameters()[value.index].key;
    const auto over = [&](std::string_view what, const Curve& usual, std::string_view range) {
        std::vector<NamedShape> shapes{
            {"Even", Curve::level(1)}, {"Rising", Curve::line(0, 1)}, {"Falling", Curve::line(1, 0)}};
        if (usual != Curve::level(1))
            shapes.insert(shapes.begin(), {"Usual", usual});
        return curve(std::move(shapes), {.key = fmt::format("{}_by_{}", name, what),
                                         .help = fmt::format("Multiplies it, from {}.", range),
                                         .slider = {0, 2},
                                         .hard = {0, 100}});
    };
    return {value, over("age", initial.byAge, "an age of zero to the age span"),
            over("size", initial.bySize, "the foot to the size span"),
            over("order", initial.byOrder, "the trunk to branches of the fifth order")};
}

std::vector<std::string> BudGrowth::socketSymbols(const Node&) const {
    return {std::string(leafSymbol), std::string(flowerSymbol)};
}

std::optional<StarterMaterial> BudGrowth::starterMaterial() const {
    return branchType().starterMaterial();
}

WoodSurface BudGrowth::woodOf(const Node& node) const {
    const auto value = [&](Key<Number> key) { return static_cast<float>(node[key].value); };
    return {.weld = node[weld],
            .weldFrom = value(weldFrom),
            .adaptive = true,
            .detail = value(detail),
            .flare = value(flare),
            .buttresses = static_cast<int>(node[buttresses].value),
            .buttressDepth = value(flare),
            .gnarl = value(gnarl)};
}

buds::Model BudGrowth::modelOf(const Growth& growth, std::span<const Socket> sockets) const {
    const Node& node = growth.settings.node();
    const auto value = [&](Key<Number> key) { return static_cast<float>(node[key].value); };
    const auto whole = [&](Key<Number> key) { return static_cast<int>(node[key].value); };
    const auto traitOf = [&](const TraitKeys& keys, float factor = 1) {
        return buds::Trait{factor * value(keys.value), node[keys.byAge], node[keys.bySize],
                           node[keys.byOrder]};
    };
    buds::Model model{.salt = growth.settings.random("buds").salt,
                      .sureLeader = growth.drawn,
                      .ageSpan = value(ageSpan),
                      .sizeSpan = value(sizeSpan),
                      .death = traitOf(death),
                      .flowering = traitOf(flowering),
                      .sleep = traitOf(sleep),
                      .branching = traitOf(branching),
                      .budLife = whole(budLife),
                      .internode = value(internode),
                      .shoot = traitOf(shoot),
                      .vigour = value(vigour),
                      .control = traitOf(control, 0.5F),
                      .acrotony = value(acrotony),
                      .shade = value(shade),
                      .shedding = value(shedding),
                      .phototropism = value(phototropism),
                      .towardsLight = growth.environment.towardsLight,
                      .arrangement = node[arrangement],
                      .whorl = whole(whorl),
                      .angle = value(angle),
                      .flatness = value(flatness),
                      .gravitropism = value(gravitropism),
                      .weakRise = value(weakRise),
                      .strongRise = value(strongRise),
                      .crookedness = value(crookedness)};
    for (const Socket& socket : sockets) {
        model.seeds.push_back({socket.id, socket.frame, socket.position, socket.scale,
                               growth.drawn ? 0 : growth.settings[delay].whole(socket)});
        model.floor = std::min(model.floor, socket.position.y);
    }
    model.floor += value(clearance);
    for (const auto& [name, salt] : growth.environment.reseeded.salts)
        model.reseeded[static_cast<std::uint64_t>(name)] =
            growth.environment.reseeded(static_cast<std::uint64_t>(name));
    // A drawn stem is moved onto its stroke afterwards, so it cannot know where these lie.
    if (growth.drawn)
        return model;
    if (node[stand])
        model.stand = {value(standRadius), value(standHeight), value(standArc),
                       directionOf(value(standDirection), 0)};
    if (node[wall])
        model.wall = {directionOf(value(wallDirection), 0), value(wallDistance), value(wallHeight)};
    if (node[prune])
        model.pruning = {whole(pruneAge),    whole(pruneEvery), value(pruneHeight),
                         value(pruneRadius), value(pruneLift),  whole(sprouts)};
    return model;
}

Result<Offspring> BudGrowth::grow(Growth& growth) const {
    const std::vector<std::string> symbols = socketSymbols(growth.settings.node());
    for (const std::string& symbol : growth.symbols)
        if (std::ranges::count(symbols, symbol) == 0)
            return fail({}, "a link names '{}', but its sockets are '{}' and '{}'", symbol, leafSymbol,
                        flowerSymbol);
    if (growth.sockets.size() > buds::mostBuds)
        return fail(tooLarge(1));
    growth.skeleton.sections[growth.node] = Curve::level(1);
    Buffer<Socket> sockets(growth.sockets.size());
    growth.sockets.forEachBlock(
        sockets.size(), growth.stop,
        [&](std::size_t first, std::span<const Socket> block) { std::ranges::copy(block, &sockets[first]); });
    if (growth.stop.stop_requested())
        return Offspring{};

    buds::Model model = modelOf(growth, sockets);
    double years = std::max(growth.settings.node()[age].value, growth.drawn ? 1.0 : 0.0);
    if (growth.drawn && growth.stemUnder(sockets[0]) != noStem) {
        years = std::max(years * drawnLimbAge, 1.0);
        // That curve keeps a trunk bare, and a limb is none.
        model.branching.bySize = Curve::level(1);
    }
    const buds::Moment moment(years);
    const auto simulation = buds::sharedCheckpoints().reach(model, moment.year, growth.stop);
    if (!simulation)
        return Offspring{};
    if (simulation->history.years < moment.year)
        return fail(tooLarge(simulation->history.years + 1));
    return plantBuds(*this, growth, std::move(sockets), *simulation, moment);
}

const BudGrowth& budGrowthType() {
    static const BudGrowth type;
    return type;
}

std::optional<Starter> budGrowthStarter(const NodeType* type, const Site& site) {
    if (type == &budGrowthType() && site.parent.type->info().role == Role::Stem)
        return Starter{{{"age", "5"},
                        {"internode", metres(site.room / 2)},
                        {"branching_by_size", "[[0,1],[1,1]]"},
                        {"flare", "0"},
                        {"buttresses", "0"},
                        {"gravitropism", "0.05"}}};
    if (type != &leafType() || site.parent.type != &budGrowthType())
        return std::nullopt;
    // It inherits all of its socket's size, and so swells as its shoot grows.
    return inCrown({{"form", "card"},
                    {"length", metres(site.room)},
                    {"stalk", "0"},
                    {"pitch.spread", "15"},
                    {"roll.spread", "30"},
                    {"inherit_size", "1"}});
}

} // namespace meristem
