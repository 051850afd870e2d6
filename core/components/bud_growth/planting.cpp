#include "core/components/bud_growth/planting.h"

#include "core/evaluate/tinter.h"
#include "core/math/direction.h"

namespace meristem {
namespace {

using buds::Form;

/// The least that a stem can take. finishWood pays for the rest.
constexpr std::uint16_t fewestSides = 3;
constexpr std::uint64_t tipSlot = std::uint64_t{1} << 40;
constexpr std::uint64_t flowerSlot = std::uint64_t{7} << 40;

/// A socket in brief.
struct Perch {
    std::uint64_t id;
    Attachment on;
    std::uint32_t plant;
    float scale;
    /// Without it, the socket heads along the stem.
    std::optional<float> azimuth;
    std::uint32_t index = 0;
    std::uint32_t count = 1;
};

class PerchSockets : public SocketSource {
public:
    PerchSockets(const BudGrowth& type, const Growth& growth, std::shared_ptr<const Buffer<Socket>> plants,
                 std::vector<Perch> perches)
        : m_angle(growth.settings[type.childAngle]), m_size(growth.settings[type.childSize]),
          m_inRanks(growth.settings[type.arrangement] == buds::Arrangement::Distichous),
          m_skeleton(growth.skeleton), m_plants(std::move(plants)), m_perches(std::move(perches)) {}

    [[nodiscard]] std::size_t size() const override { return m_perches.size(); }

    void fill(std::size_t first, std::span<Socket> sockets) const override {
        for (Socket& socket : sockets) {
            const Perch& perch = m_perches[first++];
            const StemSample place = m_skeleton.sampleAt(m_skeleton.stems[perch.on.stem], perch.on.along);
            socket = tipSocket((*m_plants)[perch.plant], place.frame, place.position);
            socket.id = perch.id;
            socket.parent = perch.on;
            socket.parentRadius = place.radius;
            socket.along = perch.on.along;
            socket.age = 1 - perch.on.along;
            socket.index = perch.index;
            socket.count = perch.count;
            socket.cluster = 0;
            if (perch.azimuth) {
                socket.clearance = place.radius;
                socket.frame = m_inRanks ? swung(place.frame, *perch.azimuth, m_angle(socket))
                                         : pitched(rolled(place.frame, *perch.azimuth), m_angle(socket));
            }
            socket.scale = boundedScale(socket.scale * perch.scale * m_size(socket));
        }
    }

private:
    const NumberSampler& m_angle;
    const NumberSampler& m_size;
    bool m_inRanks;
    const Skeleton& m_skeleton;
    std::shared_ptr<const Buffer<Socket>> m_plants;
    std::vector<Perch> m_perches;
};

class Planting {
public:
    Planting(const BudGrowth& type, Growth& growth, Buffer<Socket> sockets,
             const buds::Simulation& simulation, buds::Moment moment)
        : m_type(type), m_growth(growth), m_skeleton(growth.skeleton), m_model(simulation.model),
          m_history(simulation.history), m_moment(moment),
          m_plants(std::make_shared<Buffer<Socket>>(std::move(sockets))),
          m_form(m_model, m_history, moment,
                 {number(type.radius), number(type.exponent), number(type.heartwood)}),
          m_firstStem(static_cast<std::uint32_t>(m_skeleton.stems.size())), m_thinning(m_plants->size(), 1) {}

    Offspring run() {
        addStems();
        forEachBlock(m_form.limbs.size(), 256, m_growth.stop, [&](std::size_t first, std::size_t last) {
            for (std::size_t limb = first; limb < last; ++limb)
                trace(m_form.limbs[limb], m_skeleton.stems[m_firstStem + limb]);
        });
        if (m_growth.stop.stop_requested())
            return {};
        const auto offer = [&](std::vector<Perch> perches) {
            return std::make_shared<PerchSockets>(m_type, m_growth, m_plants, std::move(perches));
        };
        Offspring offspring{offer(m_growth.wantsTip ? tips() : std::vector<Perch>()),
                            offer(m_growth.wantsEach ? leaves() : std::vector<Perch>())};
        for (const std::string& symbol : m_growth.symbols)
            offspring.named[symbol] = symbol == BudGrowth::flowerSymbol ? offer(flowers()) : offspring.each;
        return offspring;
    }

private:
    [[nodiscard]] float number(Key<Number> key) const {
        return static_cast<float>(m_growth.settings.node()[key].value);
    }

    [[nodiscard]] Attachment placeOn(std::uint32_t limb, float internodes) const {
        return {m_firstStem + limb, internodes / static_cast<float>(m_form.limbs[limb].internodes)};
    }

    /// Drops the limbs that the budget has no room for.
    void addStems() {
        Tinter tinter(m_skeleton);
        auto samples = static_cast<std::uint32_t>(m_skeleton.samples.size());
        std::size_t standing = 0;
        for (const Form::Limb& limb : m_form.limbs) {
            const buds::Axis& axis = m_history.axes[limb.axis];
            const Socket& plant = (*m_plants)[axis.plant];
            const auto joints = static_cast<std::uint16_t>(limb.internodes);
            Stem stem{.id = axis.id,
                      .parent = limb.parent == buds::none
                                    ? plant.parent
                                    : placeOn(limb.parent, static_cast<float>(limb.fork)),
                      .firstSample = samples,
                      .joints = joints,
                      .node = m_growth.node,
                      .scale = plant.scale,
                      .textureSize = number(m_type.textureSize),
                      .section = {0, 1, fewestSides},
                      .segments = joints,
                      .capped = true,
                      .polyline = true};
            if (m_growth.budget.spend({1, stem.triangleCount(), joints}) == 0)
                break;
            if (limb.parent == buds::none)
                m_thinning[axis.plant] = std::min(plant.parentRadius / m_form.nodesOf(limb)[0].radius, 1.F);
            tinter.tintStems({&stem, 1}, plant.tint);
            m_skeleton.stems.push_back(stem);
            samples += limb.internodes + 1;
            standing += limb.internodes;
        }
        m_form.limbs.resize(m_skeleton.stems.size() - m_firstStem);
        m_skeleton.samples.resize(samples);
        // Fallen wood took as long to grow, so it counts too.
        if (m_growth.budget.reached == Budget::Limit::None)
            m_growth.budget.spend({0, 0, m_form.internodesGrown - standing});
    }

    void trace(const Form::Limb& limb, Stem& stem) const {
        const std::span<const Form::Node> nodes = m_form.nodesOf(limb);
        const float thinning = m_thinning[m_history.axes[limb.axis].plant];
        glm::vec3 in(0);
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const glm::quat& frame = m_history.internodes[nodes[i].internode].frame;
            const glm::vec3 heading = headingOf(frame);
            const glm::vec3 step =
                i + 1 < nodes.size() ? nodes[i + 1].position - nodes[i].position : glm::vec3(0);
            const glm::vec3 out = unitOr(step, in);
            m_skeleton.samples[stem.firstSample + i] = {
                turnedTowards(frame, heading, unitOr(in + out, heading), 1), nodes[i].position,
                std::max(nodes[i].radius * thinning, thinnestRadius)};
            stem.length += glm::length(step);
            in = out;
        }
        stem.length = std::max(stem.length, thinnestRadius);
    }

    [[nodiscard]] std::vector<Perch> tips() const {
        std::vector<Perch> perches;
        for (std::uint32_t i = 0; i < m_form.limbs.size(); ++i) {
            const buds::Axis& axis = m_history.axes[m_form.limbs[i].axis];
            const int born = m_history.internodes[m_form.nodesOf(m_form.limbs[i])[0].internode].born;
            const float size = m_moment.blend([&](int year) { return year >= born && year < axis.ended; });
            if (size > 0)
                perches.push_back({hashPair(axis.id, tipSlot), {m_firstStem + i, 1}, axis.plant, size});
        }
        return perches;
    }

    /// The share of their size that the leaves at one of a limb's nodes have.
    [[nodiscard]] float leafiness(const Form::Limb& limb, std::size_t node) const {
        const std::span<const Form::Node> nodes = m_form.nodesOf(limb);
        const buds::Internode& own = m_history.internodes[nodes[node].internode];
        const int passed =
            node < limb.internodes ? m_history.internodes[nodes[node + 1].internode].born : buds::never;
        const int lastYear = std::max(own.born + static_cast<int>(number(m_type.leafYears)),
                                      std::min<int>(passed, m_history.axes[limb.axis].ended));
        return m_moment.grown(own) *
               m_moment.blend([&](int year) { return year < std::min<int>(lastYear, own.fell); });
    }

    [[nodiscard]] std::vector<Perch> leaves() const {
        const auto levels = static_cast<std::uint32_t>(number(m_type.leaves));
        const std::uint32_t members = m_model.arrangement == buds::Arrangement::Decussate ? 2 : 1;
        std::vector<Perch> perches;
        for (std::uint32_t i = 0; i < m_form.limbs.size() && !m_growth.stop.stop_requested(); ++i) {
            const Form::Limb& limb = m_form.limbs[i];
            const buds::Axis& axis = m_history.axes[limb.axis];
            for (std::uint32_t node = 0; node < limb.internodes && perches.size() <= m_growth.budget.parts;
                 ++node) {
                const float size = leafiness(limb, node + 1);
                for (std::uint32_t leaf = 0; size > 0 && leaf < levels * members; ++leaf) {
                    const std::uint32_t within = leaf / members;
                    const float height = static_cast<float>(node) +
                                         static_cast<float>(within + 1) / static_cast<float>(levels);
                    perches.push_back(
                        {hashPair(axis.id, std::uint64_t{node} << 8 | leaf), placeOn(i, height), axis.plant,
                         size, m_model.azimuthOf(node * levels + within, static_cast<int>(leaf % members)),
                         node * levels * members + leaf, limb.internodes * levels * members});
                }
            }
        }
        return perches;
    }

    /// They swell over their own year, and wither over the next.
    [[nodiscard]] std::vector<Perch> flowers() const {
        std::vector<Perch> perches;
        for (const buds::Flower& flower : m_history.flowers) {
            const buds::Internode& node = m_history.internodes[flower.internode];
            const float size =
                m_moment.blend([&](int year) { return year == flower.year && year < node.fell; });
            if (const std::uint32_t limb = m_form.limbOf[node.axis]; size > 0 && limb < m_form.limbs.size())
                perches.push_back({hashPair(flower.id, flowerSlot),
                                   placeOn(limb, static_cast<float>(node.rank + 1)),
                                   m_history.axes[node.axis].plant, size, flower.azimuth});
        }
        return perches;
    }

    const BudGrowth& m_type;
    Growth& m_growth;
    Skeleton& m_skeleton;
    const buds::Model& m_model;
    const buds::History& m_history;
    buds::Moment m_moment;
    std::shared_ptr<const Buffer<Socket>> m_plants;
    Form m_form;
    std::uint32_t m_firstStem;
    /// For each plant, what keeps it no thicker than the stem that it grows on.
    std::vector<float> m_thinning;
};

} // namespace

Offspring plantBuds(const BudGrowth& type, Growth& growth, Buffer<Socket> sockets,
                    const buds::Simulation& simulation, buds::Moment moment) {
    return Planting(type, growth, std::move(sockets), simulation, moment).run();
}

} // namespace meristem
