#include "core/components/organ.h"

#include "core/base/vectorised.h"
#include "core/components/bud_sockets.h"
#include "core/evaluate/tinter.h"

namespace meristem {
namespace {

constexpr std::size_t mostShapes = 81;
constexpr float leastSize = 0.0001F;

/// The shapes that a generation's organs take, and which each one has.
struct Shapes {
    std::vector<OrganShape> shapes;
    /// Empty if there is only one.
    std::vector<std::uint8_t> ofOrgan;
};

/// Rounds each varying number to one of a few levels, so that thousands of organs can be instances.
Shapes chooseShapes(const Growth& growth, std::vector<Key<Number>> keys, std::size_t count) {
    const OrganShape plain(growth.settings.node());
    std::erase_if(keys, [&](Key<Number> key) { return growth.settings[key].isPlain(); });
    if (keys.empty())
        return {{plain}};

    std::vector<std::vector<float>> values(keys.size(), std::vector<float>(count));
    growth.sockets.forEachBlock(count, growth.stop, [&](std::size_t first, std::span<const Socket> block) {
        for (std::size_t k = 0; k < keys.size(); ++k)
            std::copy_n(growth.settings[keys[k]](block).begin(), block.size(), &values[k][first]);
    });

    std::vector<std::size_t> codes(count);
    constexpr std::size_t levelsByKeys[] = {32, 9, 4, 3, 2, 2, 1};
    const std::size_t levels = levelsByKeys[std::min(keys.size(), std::size(levelsByKeys)) - 1];
    const bool exact = count <= mostShapes;
    for (std::size_t k = 0; k < keys.size() && !exact; ++k) {
        const auto [low, high] = std::ranges::minmax(values[k]);
        const float step = (high - low) / static_cast<float>(levels);
        for (std::size_t i = 0; i < count && step > 0; ++i) {
            const std::size_t level =
                std::min(static_cast<std::size_t>((values[k][i] - low) / step), levels - 1);
            values[k][i] = low + (static_cast<float>(level) + 0.5F) * step;
            codes[i] = codes[i] * levels + level;
        }
    }

    Shapes chosen;
    std::array<std::optional<std::uint8_t>, mostShapes> shapeOfCode;
    for (std::size_t i = 0; i < count; ++i) {
        auto& shape = shapeOfCode[exact ? i : codes[i]];
        if (!shape) {
            shape = static_cast<std::uint8_t>(chosen.shapes.size());
            OrganShape& added = chosen.shapes.emplace_back(plain);
            for (std::size_t k = 0; k < keys.size(); ++k)
                added.set(keys[k], values[k][i]);
        }
        chosen.ofOrgan.push_back(*shape);
    }
    return chosen;
}

/// Moves each organ from its parent's axis to the surface, and turns it there. It leaves the scale at 1.
MERISTEM_VECTORISED void pose(const Settings& settings, const OrganType::PlacementKeys& keys, glm::vec3 light,
                              std::span<const Socket> sockets, Placement* __restrict placements) {
    const std::size_t count = sockets.size();
    const PerSocket<float> pitch = settings[keys.pitch](sockets);
    const PerSocket<float> yaw = settings[keys.yaw](sockets);
    const PerSocket<float> roll = settings[keys.roll](sockets);
    const PerSocket<float> faceLight = settings[keys.faceLight](sockets);
    // Packed, since the vectoriser cannot gather from whole sockets.
    PerSocket<StemSample> bases;
    for (std::size_t i = 0; i < count; ++i)
        bases[i] = {sockets[i].frame, sockets[i].position, sockets[i].clearance};
    for (std::size_t i = 0; i < count; ++i) {
        const StemSample& base = bases[i];
        const glm::quat frame = rolled(yawed(pitched(base.frame, pitch[i]), yaw[i]), roll[i]);
        placements[i] = {turnedTowards(frame, faceOf(frame), light, faceLight[i]),
                         base.position + headingOf(base.frame) * base.radius, 1};
    }
}

/// Closes the gaps of the organs whose size is zero. An array that is empty stays so.
template <typename T>
void dropAbsent(Buffer<T>& items, std::span<const float> sizes, std::size_t first = 0) {
    if (sizes.empty() || items.empty())
        return;
    std::size_t kept = first;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        items[kept] = items[first + i];
        kept += sizes[i] > 0 ? 1 : 0;
    }
    items.resize(kept);
}

} // namespace

OrganShape::OrganShape(const Node& node) {
    for (const Value& value : node.values) {
        const auto* number = std::get_if<Number>(&value);
        m_values.push_back(number ? static_cast<float>(number->value) : 0);
    }
}

OrganType::PlacementKeys OrganType::declarePlacement(double faceLight) {
    group("Placement");
    const auto angle = [&](std::string key, std::string help) {
        return number(0, {.key = std::move(key),
                          .help = std::move(help),
                          .slider = {-90, 90},
                          .hard = {-360, 360},
                          .unit = Unit::Degrees});
    };
    PlacementKeys keys;
    keys.pitch = angle("pitch", "Tips it backwards, away from its parent's tip or centre.");
    keys.yaw = angle("yaw", "Swings it sideways.");
    keys.roll = angle("roll", "Turns it about its own length.");
    keys.faceLight = number(faceLight, {.key = "face_light",
                                        .help = "How far it turns its upper side to the light.",
                                        .slider = {0, 1},
                                        .hard = {0, 1}});
    keys.inheritSize = number(1, {.key = "inherit_size",
                                  .help = "How much it shrinks and grows along with its parent.",
                                  .slider = {0, 1},
                                  .hard = {0, 1}});
    keys.fit =
        toggle(false, {.key = "fit",
                       .help = "On a phyllotaxis, takes its size from the room between its neighbours."});
    keys.fill = number(1, {.key = "fill",
                           .help = "Its width, as a share of that room.",
                           .slider = {0.2, 2},
                           .hard = {0.01, 100},
                           .unit = Unit::Times,
                           .when = is(keys.fit, true)});
    keys.habit = declareHabit();
    return keys;
}

Key<Number> OrganType::declareSize(std::string key, double initial, std::string help) {
    return number(initial, {.key = std::move(key),
                            .help = std::move(help),
                            .slider = {0.005, std::max(1.0, 5 * initial)},
                            .hard = {0, 1000},
                            .unit = Unit::Metres});
}

Key<Number> OrganType::declareShare(std::string key, double initial, std::string help) {
    return number(initial,
                  {.key = std::move(key), .help = std::move(help), .slider = {0, 1}, .hard = {0, 1}});
}

Key<Number> OrganType::declareChildSize(Number initial) {
    return number(std::move(initial), {.key = "child_size",
                                       .help = "Scales each child, without moving it.",
                                       .slider = {0, 2},
                                       .hard = {0, 100},
                                       .unit = Unit::Times});
}

Result<Offspring> OrganType::grow(Growth& growth) const {
    const Keys own = keys();
    if (const std::string& key = parameters()[own.size.index].key; growth.settings[own.size].isZero())
        return fail({.key = key}, "its {} is zero, so there is nothing to see", key);
    const Shapes shapes = chooseShapes(growth, own.shape, growth.budget.atMost(growth.sockets.size()));

    std::vector<OrganModel> models;
    for (const OrganShape& shape : shapes.shapes) {
        if (growth.stop.stop_requested())
            return Offspring{};
        auto made = model(growth.settings, shape);
        if (!made)
            return fail(made.error());
        if (!made->kept)
            made->kept = std::make_shared<Mesh>(std::move(made->mesh));
        models.push_back(std::move(*made));
    }
    return place(growth, std::move(models), shapes.ofOrgan);
}

Result<Offspring> OrganType::place(Growth& growth, std::vector<OrganModel> models,
                                   std::span<const std::uint8_t> modelOfOrgan, PaintIndex paint) const {
    const Keys own = keys();
    std::size_t triangles = 0;
    for (const OrganModel& each : models)
        triangles = std::max(triangles, each.kept->triangleCount());
    if (triangles == 0)
        return fail({}, "its shape has no surface");

    Skeleton& skeleton = growth.skeleton;
    const auto firstPrototype = static_cast<std::uint32_t>(skeleton.prototypes.size());
    for (const OrganModel& each : models)
        skeleton.prototypes.push_back({growth.node, each.kept, 0, paint});

    const std::size_t count = growth.budget.spend({.triangles = triangles}, growth.sockets.size());
    const std::size_t first = skeleton.organs.size();
    skeleton.organs.resize(first + count);
    Buffer<Socket> bases(growth.wantsTip || growth.wantsEach ? count : 0);
    Buffer<Tint> tints(count);
    const Settings& settings = growth.settings;
    const bool fits = settings[own.placement.fit];
    growth.sockets.forEachBlock(count, growth.stop, [&](std::size_t done, std::span<const Socket> block) {
        PerSocket<Placement> placements;
        pose(settings, own.placement, growth.environment.towardsLight, block, placements.data());
        const PerSocket<float> size = settings[own.size](block);
        const PerSocket<float> inherited = settings[own.placement.inheritSize](block);
        const PerSocket<float> fill = settings[own.placement.fill](block);
        for (std::size_t i = 0; i < block.size(); ++i) {
            const Socket& socket = block[i];
            const std::uint32_t shape = modelOfOrgan.empty() ? 0 : modelOfOrgan[done + i];
            Organ& organ = skeleton.organs[first + done + i];
            // Field by field: built whole, it goes through the stack and costs four times as much.
            organ.placement = placements[i];
            organ.id = socket.id;
            organ.parent = socket.parent;
            organ.prototype = firstPrototype + shape;
            organ.cluster = socket.cluster;
            tints[done + i] = socket.tint;
            organ.placement.scale = fits && socket.room > 0 ? socket.room * fill[i] / models[shape].width
                                                            : std::max(size[i], leastSize) *
                                                                  glm::mix(1.F, socket.scale, inherited[i]);
        }
        if (!bases.empty())
            std::ranges::copy(block, &bases[done]);
    });
    if (growth.stop.stop_requested())
        return Offspring{};

    const Buffer<float> sizes =
        applyHabit(own.placement.habit.of(settings.node()),
                   {std::span(skeleton.organs).subspan(first), tints, *models.front().kept}, growth);
    if (growth.stop.stop_requested())
        return Offspring{};
    for (std::size_t i = 0; i < bases.size() && !sizes.empty(); ++i) {
        bases[i].scale = boundedScale(bases[i].scale * sizes[i]);
        bases[i].tint = tints[i];
    }
    dropAbsent(skeleton.organs, sizes, first);
    dropAbsent(bases, sizes);
    dropAbsent(tints, sizes);

    const std::span<Organ> organs = std::span(skeleton.organs).subspan(first);
    if (modelOfOrgan.empty())
        skeleton.prototypes[firstPrototype].organs = organs.size();
    else
        for (const Organ& organ : organs)
            ++skeleton.prototypes[organ.prototype].organs;
    Offspring offspring = socketsOn(growth, {organs, firstPrototype, std::move(models), std::move(bases)});
    Tinter(skeleton).tintOrgans(organs, tints);
    return offspring;
}

Offspring OrganType::socketsOn(const Growth& growth, Placed placed) const {
    const Keys own = keys();
    const float usualSize = std::max(static_cast<float>(growth.settings.node()[own.size].value), leastSize);
    Buffer<Socket> tips = std::move(placed.bases);
    Buffer<BudSockets::Bearer> bearers(own.children && growth.wantsEach ? tips.size() : 0);
    forEachBlock(tips.size(), 1024, growth.stop, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) {
            const Placement& at = placed.organs[i].placement;
            const std::uint32_t shape = placed.organs[i].prototype - placed.firstPrototype;
            const OrganModel& made = placed.models[shape];
            Socket& tip = tips[i];
            tip = tipSocket(tip, at.rotation * made.tipFrame,
                            at.position + at.rotation * (made.tip * at.scale));
            if (own.children)
                tip.scale = boundedScale(at.scale / usualSize);
            if (!bearers.empty())
                bearers[i] = {tip, at, shape};
        }
    });
    const auto sockets = std::make_shared<StoredSockets>(std::move(tips));
    if (!own.children || bearers.empty() || growth.stop.stop_requested())
        return {sockets, sockets};
    return {sockets, std::make_shared<BudSockets>(growth.settings, *own.children, std::move(placed.models),
                                                  std::move(bearers))};
}

} // namespace meristem
