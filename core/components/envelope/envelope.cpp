#include "core/components/envelope/envelope.h"

#include "core/components/catalogue.h"
#include "core/components/envelope/twig_sockets.h"
#include "core/evaluate/tinter.h"
#include "core/growth/colonisation/colonise.h"
#include "core/growth/colonisation/limbs.h"

namespace meristem {
namespace {

using colonisation::Limb;
using colonisation::Limbs;

/// About as many points are grown at once, and are shown of a plant that is past its limit.
constexpr std::size_t pointsPerBatch = 30'000;

/// One shape, and the sockets that grow into it.
struct Stand {
    /// One that all its trunks start from, or one for each.
    std::vector<Socket> sockets;
    /// From the shape's space to the plant's.
    Placement placement;
    std::size_t points;
    Limbs wood;
};

class Planter {
public:
    Planter(Growth& growth, const colonisation::Shape& shape)
        : m_growth(growth), m_settings(growth.settings), m_shape(&shape),
          m_isShared(m_settings[m_type.shared] && !growth.drawn) {}

    Offspring plant() {
        std::vector<Stand> stands = planStands();
        for (std::size_t next = 0; next < stands.size();) {
            const std::size_t first = next;
            for (std::size_t points = 0; next < stands.size() && points < pointsPerBatch; ++next)
                points += stands[next].points;
            forEachBlock(next - first, 1, m_growth.stop,
                         [&](std::size_t i, std::size_t) { growStand(stands[first + i]); });
            for (std::size_t i = first; i < next; ++i)
                if (m_growth.stop.stop_requested() || !addStems(std::exchange(stands[i], {})))
                    return twigSockets(m_growth, std::move(m_twigs));
        }
        return twigSockets(m_growth, std::move(m_twigs));
    }

private:
    [[nodiscard]] int trunksInRow() const {
        return m_growth.drawn ? 1 : static_cast<int>(m_settings.node()[m_type.trunks].value);
    }

    /// Points and trunks count as parts, so that too many are refused before any has grown.
    std::vector<Stand> planStands() {
        std::vector<Stand> stands;
        std::size_t parts = 0;
        for (std::size_t i = 0; i < m_growth.sockets.size() && !m_growth.stop.stop_requested(); ++i) {
            Socket socket{};
            m_growth.sockets.fill(i, {&socket, 1});
            if (!m_isShared || stands.empty()) {
                stands.push_back(
                    {.placement = m_isShared ? Placement{noTurn, {}, 1}
                                             : Placement{socket.frame, socket.position, socket.scale},
                     .points = static_cast<std::size_t>(m_settings[m_type.points].whole(socket))});
                parts += stands.back().points;
            }
            stands.back().sockets.push_back(socket);
            parts += m_isShared ? 1 : trunksInRow();
            if (parts > m_growth.budget.parts) {
                m_growth.budget.reached = Budget::Limit::Parts;
                stands.resize(
                    std::min(stands.size(), pointsPerBatch / (stands[0].points + trunksInRow()) + 1));
                for (Stand& stand : stands) {
                    stand.points = std::min(stand.points, pointsPerBatch);
                    stand.sockets.resize(std::min(stand.sockets.size(), pointsPerBatch));
                }
                break;
            }
        }
        if (m_growth.drawn && !stands.empty())
            suitToStroke(stands[0]);
        return stands;
    }

    /// A limb that is drawn on the node's own wood is one more limb, with twigs like the others'.
    void suitToStroke(Stand& stand) {
        const std::uint32_t parent = m_growth.stemUnder(stand.sockets[0]);
        if (parent == noStem || m_growth.skeleton.stems[parent].node != m_growth.node)
            return;
        const float spacing = m_shape->spacing(stand.points);
        const float scale = m_growth.skeleton.stems[parent].scale;
        const float length = std::exchange(stand.placement.scale, scale) / scale;
        m_shape =
            &m_spindle.emplace(spindleForm(length, m_growth.stop), m_shape->fill(), true, m_growth.stop);
        const auto all = static_cast<double>(stand.points);
        const double count = std::min(std::max(m_shape->countAt(spacing), 8.0), all);
        stand.points = static_cast<std::size_t>(count);
        m_shareOfWood = static_cast<float>(count / all);
    }

    void growStand(Stand& stand) const {
        const Socket& first = stand.sockets[0];
        const auto number = [&](Key<Number> key) { return m_settings[key](first); };
        const std::uint64_t seed = hashPair(first.id, m_settings.random("colonisation").salt);
        std::vector<colonisation::Root> roots;
        std::vector<glm::quat> frames;
        if (m_isShared) {
            for (const Socket& socket : stand.sockets) {
                roots.push_back({socket.id, socket.position, headingOf(socket.frame)});
                frames.push_back(socket.frame);
            }
        } else {
            roots = rowAt(first);
            frames.resize(roots.size(), noTurn);
        }

        const colonisation::Habit habit{.points = stand.points,
                                        .step = number(m_type.step),
                                        .leader = m_spindle ? 1 : number(m_type.leader),
                                        .branchAngle = number(m_type.branchAngle),
                                        .crookedness = number(m_type.crookedness),
                                        .tropism = glm::conjugate(stand.placement.rotation) *
                                                   glm::vec3(0, number(m_type.gravitropism), 0)};
        const float exponent = number(m_type.exponent);
        const colonisation::Wood wood{.radius = number(m_type.radius) * std::pow(m_shareOfWood, 1 / exponent),
                                      .exponent = exponent,
                                      .stride = habit.step * m_shape->spacing(stand.points),
                                      .bow = 0.07F * habit.crookedness,
                                      .widestBow = 0.2F * habit.crookedness * m_shape->spacing(200),
                                      .grown = m_spindle ? 1 : number(m_type.grown),
                                      .shed = m_shape->fill() == Envelope::Fill::Surface,
                                      .reseeded = std::cref(m_growth.environment.reseeded)};
        stand.wood =
            limbsOf(colonise(*m_shape, roots, habit, seed, m_growth.stop), frames, wood, m_growth.stop);
    }

    [[nodiscard]] std::vector<colonisation::Root> rowAt(const Socket& socket) const {
        const int count = trunksInRow();
        const Node& node = m_settings.node();
        const glm::vec3 across = rolled(noTurn, static_cast<float>(node[m_type.turn].value)) *
                                 glm::vec3(node[m_type.width].value, 0, 0);
        const glm::vec3 middle =
            count > 1 ? glm::vec3(node[m_type.shiftX].value, 0, node[m_type.shiftZ].value) : glm::vec3(0);
        std::vector<colonisation::Root> roots;
        roots.reserve(count);
        for (int i = 0; i < count; ++i) {
            const std::uint64_t id =
                i == 0 ? socket.id
                       : m_growth.environment.reseeded(hashPair(socket.id, std::uint64_t{2} << 40 | i));
            const float place = (static_cast<float>(i) + 0.5F) / static_cast<float>(count) - 0.5F;
            roots.push_back({id, middle + across * place, {0, 1, 0}});
        }
        return roots;
    }

    /// Says whether they all fit the budget.
    bool addStems(const Stand& stand) {
        Skeleton& skeleton = m_growth.skeleton;
        const Node& node = m_settings.node();
        const auto [turn, origin, scale] = stand.placement;
        const auto firstStem = static_cast<std::uint32_t>(skeleton.stems.size());
        const auto gap =
            static_cast<float>(node[m_type.leafy].value * scale * m_shape->spacing(stand.points) /
                               std::max(node[m_type.children].value, 1.0));
        const bool isClipped = m_shape->fill() == Envelope::Fill::Surface && !m_growth.drawn;
        std::vector<float> thinning;
        for (const Limb& limb : stand.wood.limbs) {
            const Socket& socket = stand.sockets[m_isShared ? limb.root : 0];
            const auto samples = std::span(stand.wood.samples).subspan(limb.firstSample, limb.joints + 1U);
            const bool isTrunk = limb.parent.stem == noStem;
            // The least that it can take. finishWood pays for the rest.
            const Stem stem{.id = limb.id,
                            .parent = isTrunk ? socket.parent
                                              : Attachment{firstStem + limb.parent.stem, limb.parent.along},
                            .firstSample = static_cast<std::uint32_t>(skeleton.samples.size()),
                            .joints = limb.joints,
                            .node = m_growth.node,
                            .length = std::max(limb.length * scale, thinnestRadius),
                            .scale = m_isShared ? socket.scale : scale,
                            .textureSize = static_cast<float>(node[m_type.textureSize].value),
                            .section = {0, 1, 3},
                            .segments = 1};
            if (m_growth.stop.stop_requested() ||
                m_growth.budget.spend({1, stem.triangleCount(), stem.joints}) == 0)
                return false;
            thinning.push_back(isTrunk ? std::min(socket.parentRadius / samples[0].radius, scale)
                                       : thinning[limb.parent.stem]);
            for (const StemSample& sample : samples)
                skeleton.samples.push_back({unitFrame(turn * sample.frame),
                                            origin + turn * (sample.position * scale),
                                            std::max(sample.radius * thinning.back(), thinnestRadius)});
            m_twigs.push_back({static_cast<std::uint32_t>(skeleton.stems.size()),
                               isClipped ? turn * limb.outward : glm::vec3(0), gap, socket.depth,
                               socket.tint});
            skeleton.stems.push_back(stem);
            m_tinter.tintStems({&skeleton.stems.back(), 1}, socket.tint);
        }
        return true;
    }

    const Envelope& m_type = envelopeType();
    Growth& m_growth;
    const Settings& m_settings;
    const colonisation::Shape* m_shape;
    bool m_isShared;
    /// For a drawn limb: its own shape, and how much of a whole plant's twigs it bears.
    std::optional<colonisation::Shape> m_spindle;
    float m_shareOfWood = 1;
    Tinter m_tinter{m_growth.skeleton};
    std::vector<Twig> m_twigs;
};

} // namespace

Envelope::Envelope()
    : Component({.key = "envelope",
                 .help =
                     "Branches that grow to fill a shape, or to end on its surface: a crown, a topiary or "
                     "a hedge.",
                 .role = Role::Stem,
                 .icon = "cloud-fill"}) {}

Key<Number> Envelope::side(std::string key, double initial, std::string help) {
    return uniform(
        number(initial, {std::move(key), std::move(help), {0.05, 10}, {0.001, 1000}, Unit::Metres}));
}

Key<Number> Envelope::offset(std::string key, double initial, std::string help) {
    return uniform(number(initial, {std::move(key), std::move(help), {-5, 5}, {-1000, 1000}, Unit::Metres}));
}

Key<Number> Envelope::angle(std::string key, std::string help) {
    return uniform(number(0, {std::move(key), std::move(help), {-180, 180}, {-360, 360}, Unit::Degrees}));
}

std::optional<StarterMaterial> Envelope::starterMaterial() const {
    return branchType().starterMaterial();
}

WoodSurface Envelope::woodOf(const Node& node) const {
    return {.weld = node[weld],
            .weldFrom = static_cast<float>(node[weldFrom].value),
            .adaptive = true,
            .flare = static_cast<float>(node[flare].value)};
}

Result<Offspring> Envelope::grow(Growth& growth) const {
    const Node& node = growth.settings.node();
    auto form = envelopeForm(node, growth.stop);
    if (!form)
        return fail(form.error());
    const bool coversUnderside = node[underside] || node[fill] == Fill::Volume;
    const colonisation::Shape space(std::move(*form), node[fill], coversUnderside, growth.stop);
    if (growth.stop.stop_requested())
        return Offspring{};
    if (space.empty())
        return fail({.key = node[shape] == Shape::Mesh ? "file" : "shape"},
                    "the shape has no surface for twigs to reach{}",
                    coversUnderside ? "" : " but its underside");
    growth.skeleton.sections[growth.node] = Curve::level(1);
    return Planter(growth, space).plant();
}

const Envelope& envelopeType() {
    static const Envelope type;
    return type;
}

} // namespace meristem
