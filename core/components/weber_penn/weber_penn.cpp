#include "core/components/weber_penn/weber_penn.h"

#include "core/components/catalogue.h"
#include "core/components/weber_penn/level_sockets.h"
#include "core/evaluate/tinter.h"

namespace meristem {
namespace {

using namespace weber_penn;

/// Where a shoot's parts go.
struct Places {
    std::uint32_t stem;
    std::uint32_t sample;
    std::size_t child;
};

class Generation {
public:
    Generation(const WeberPenn& type, Growth& growth, std::span<const Forking> forkings)
        : m_type(type), m_growth(growth), m_skeleton(growth.skeleton),
          m_family(std::any_cast<Family&>(*growth.memory)), m_level(type, growth, m_family, forkings),
          m_places{{static_cast<std::uint32_t>(m_skeleton.stems.size()),
                    static_cast<std::uint32_t>(m_skeleton.samples.size()), 0}},
          m_batch(std::clamp<std::size_t>(200'000 / forkings.front().joints.size(), 1, 8192)) {}

    /// A batch at a time, so that a runaway is refused without a look at all its sockets.
    void measure() {
        std::vector<Shoot> waiting;
        PerSocket<Socket> block;
        for (std::size_t done = 0; done < m_growth.sockets.size() && mayGoOn(); done += block.size()) {
            const std::span<Socket> sockets(block.data(),
                                            std::min(block.size(), m_growth.sockets.size() - done));
            m_growth.sockets.fill(done, sockets);
            for (const Socket& socket : sockets) {
                if (mayGoOn())
                    m_level.addClump(socket, m_growth.budget.parts + 1, waiting);
                if (waiting.size() >= m_batch)
                    admit(waiting);
            }
        }
        admit(waiting);
    }

    Offspring grow() {
        const Places first = m_places.front();
        const Places end = m_places.back();
        // They would be past the limit whatever grew at them, so they are not even made.
        const bool tooManyChildren = end.child > m_growth.budget.parts;
        if (tooManyChildren && mayGoOn())
            m_growth.budget.reached = Budget::Limit::Parts;
        m_skeleton.stems.resize(end.stem);
        m_skeleton.samples.resize(end.sample);
        m_family.lineages.resize(end.stem);
        Buffer<Socket> tips(m_growth.wantsTip ? end.stem - first.stem : 0);
        Buffer<Socket> children(mayGoOn() ? end.child : 0);
        forEachBlock(m_shoots.size(), 32, m_growth.stop, [&](std::size_t from, std::size_t to) {
            std::vector<Step> steps;
            for (std::size_t i = from; i < to; ++i) {
                const Shoot& shoot = m_shoots[i];
                const Places at = m_places[i];
                const std::size_t limbs = shoot.forking->limbs.size();
                m_level.grow(shoot, at.stem, at.sample, steps);
                std::fill_n(&m_family.lineages[at.stem], limbs, shoot.lineage);
                const GrownShoot grown{shoot, steps, at.stem, m_family.crowns[shoot.lineage.crown].envelope};
                if (!tips.empty())
                    placeTips(m_skeleton, grown, std::span(tips).subspan(at.stem - first.stem, limbs));
                if (!children.empty())
                    placeChildren(m_type, m_growth, grown,
                                  std::span(children).subspan(at.child, shoot.children));
            }
        });
        if (m_growth.stop.stop_requested())
            return {};
        Tinter tinter(m_skeleton);
        for (std::size_t i = 0; i < m_shoots.size(); ++i)
            tinter.tintStems(
                std::span(m_skeleton.stems).subspan(m_places[i].stem, m_shoots[i].forking->limbs.size()),
                m_shoots[i].socket.tint);
        std::erase_if(children, [](const Socket& socket) { return socket.scale == 0; });
        return {std::make_shared<StoredSockets>(std::move(tips)),
                std::make_shared<StoredSockets>(std::move(children))};
    }

private:
    [[nodiscard]] bool mayGoOn() const {
        return m_growth.budget.reached == Budget::Limit::None && !m_growth.stop.stop_requested();
    }

    void admit(std::vector<Shoot>& waiting) {
        for (std::size_t done = 0; done < waiting.size() && mayGoOn(); done += m_batch) {
            const std::span<Shoot> batch =
                std::span(waiting).subspan(done, std::min(m_batch, waiting.size() - done));
            forEachBlock(batch.size(), 64, m_growth.stop, [&](std::size_t from, std::size_t to) {
                std::vector<Step> steps;
                for (Shoot& shoot : batch.subspan(from, to - from))
                    m_level.measure(shoot, steps);
            });
            for (const Shoot& shoot : batch)
                if (mayGoOn() && m_growth.budget.spend(Level::costOf(shoot)) == 1 && shoot.isLargeEnough)
                    keep(shoot);
        }
        waiting.clear();
    }

    void keep(Shoot shoot) {
        // A stem with no crown to inherit starts one, if only so that its leaves know which way is outward.
        if (m_growth.settings[m_type.envelope] != WeberPenn::Enclosure::Inherited ||
            shoot.lineage.crown == 0) {
            m_family.crowns.push_back(m_level.crownOf(shoot));
            m_family.crowns.back().envelope.foot = shoot.foot;
            shoot.lineage.crown = static_cast<std::uint32_t>(m_family.crowns.size() - 1);
        }
        const Budget::Cost cost = Level::costOf(shoot);
        const Places at = m_places.back();
        m_places.push_back({static_cast<std::uint32_t>(at.stem + cost.parts),
                            static_cast<std::uint32_t>(at.sample + cost.joints + cost.parts),
                            at.child + shoot.children});
        m_shoots.push_back(shoot);
    }

    const WeberPenn& m_type;
    Growth& m_growth;
    Skeleton& m_skeleton;
    Family& m_family;
    const Level m_level;
    std::vector<Shoot> m_shoots;
    /// One for each shoot, and one past the last.
    std::vector<Places> m_places;
    std::size_t m_batch;
};

} // namespace

WeberPenn::WeberPenn()
    : Component(
          {.key = "weber_penn",
           .help = "One level of stems in Weber and Penn's model of trees, as Arbaro's species have them.",
           .role = Role::Stem,
           .icon = "diagram-3-fill",
           .title = "Weber-Penn"}) {}

std::optional<StarterMaterial> WeberPenn::starterMaterial() const {
    return branchType().starterMaterial();
}

std::optional<WoodSurface> WeberPenn::woodOf(const Node& node) const {
    const auto value = [&](Key<Number> key) { return static_cast<float>(node[key].value); };
    const WoodSurface wood{.weld = node[weld],
                           .weldFrom = value(weldFrom),
                           .adaptive = node[adaptive],
                           .detail = value(detail),
                           .flare = std::max(value(flare), 0.F),
                           .flareHeight = value(flareHeight),
                           .gnarl = value(gnarl)};
    return wood.weld || wood.adaptive || wood.hasRelief() ? std::optional(wood) : std::nullopt;
}

Result<Offspring> WeberPenn::grow(Growth& growth) const {
    const Node& node = growth.settings.node();
    const double depth = node[lobes].value > 0 ? node[lobeDepth].value : 0;
    growth.skeleton.sections[growth.node] =
        depth > 0 ? Curve{{{0, 1 + depth, 0}, {0.5, 1 - depth, 0}, {1, 1 + depth, 0}}} : Curve::level(1);

    constexpr std::size_t fewestTrianglesPerJoint = 6;
    const std::vector<Forking> forkings = forkingsOf(
        {static_cast<int>(node[joints].value), node[forks].value, static_cast<int>(node[baseForks].value)},
        growth.budget.triangles / fewestTrianglesPerJoint);
    if (forkings.empty()) {
        growth.budget.reached = Budget::Limit::Triangles;
        const auto none = std::make_shared<StoredSockets>(Buffer<Socket>());
        return Offspring{none, none};
    }
    if (!growth.memory->has_value())
        growth.memory->emplace<Family>();
    Generation generation(*this, growth, forkings);
    generation.measure();
    return generation.grow();
}

Key<Number> WeberPenn::angle(std::string key, double initial, Range slider, std::string help,
                             std::optional<Condition> when) {
    return number(initial, {.key = std::move(key),
                            .help = std::move(help),
                            .slider = slider,
                            .hard = {-1e5, 1e5},
                            .unit = Unit::Degrees,
                            .when = when});
}

Key<Number> WeberPenn::times(std::string key, double initial, Range slider, Range hard, std::string help,
                             std::optional<Condition> when) {
    return number(
        initial,
        {.key = std::move(key), .help = std::move(help), .slider = slider, .hard = hard, .when = when});
}

Key<Outline> WeberPenn::outline(std::string key, Outline initial, std::string help, Condition when) {
    return choice(initial,
                  {"cone", "sphere", "dome", "cylinder", "tapered_cylinder", "flame", "vase", "broad_flame",
                   "envelope", "receding"},
                  {.key = std::move(key), .help = std::move(help), .when = when});
}

const WeberPenn& weberPennType() {
    static const WeberPenn type;
    return type;
}

} // namespace meristem
