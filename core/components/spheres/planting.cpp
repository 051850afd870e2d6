// Turns a Spheres node's numbers into rules, and the shoots that grow by them into stems and sockets.

#include "core/components/spheres/spheres.h"
#include "core/evaluate/tinter.h"
#include "core/growth/spheres/aggregate.h"
#include "core/math/direction.h"

namespace meristem {
namespace {

constexpr std::uint64_t childSlots = std::uint64_t{13} << 40;

class NodeRules : public spheres::Rules {
public:
    NodeRules(const SpheresType& type, const Growth& growth, const Socket& base)
        : m_type(type), m_settings(growth.settings), m_reseeded(growth.environment.reseeded), m_base(base),
          m_scale(base.scale) {
        const float wanted = m_settings[type.radius](base);
        // A drawn limb is scaled to its stroke, but its twigs and leaves stay like those around it.
        if (growth.drawn && growth.stemUnder(base) != noStem)
            m_scale = growth.skeleton.stems[growth.stemUnder(base)].scale;
        const float share = m_settings[type.smallest](base);
        const float radius = std::max(std::min(wanted * base.scale, base.parentRadius), thinnestRadius);
        m_seed = {.id = base.id,
                  .salt = m_settings.random("spheres").salt,
                  .frame = base.frame,
                  .radius = radius,
                  .smallest = growth.drawn ? glm::clamp(share * wanted * m_scale, share * radius,
                                                        std::max(share, 0.7F) * radius)
                                           : share * radius,
                  .steps = m_settings[type.steps](base),
                  .mostSpheres = static_cast<std::size_t>(m_settings[type.mostSpheres].whole(base)),
                  .surroundings = surroundings()};
    }

    [[nodiscard]] const spheres::Seed& seed() const { return m_seed; }
    /// What its stems and their children inherit.
    [[nodiscard]] float scale() const { return m_scale; }

    [[nodiscard]] spheres::Budding budding(const spheres::Place& place) const override {
        const Socket sphere = asSocket(place);
        // An agent's spread is drawn once for the whole shoot.
        Socket tip = sphere;
        tip.id = place.shoot;
        return {.agent = {.charge = m_settings[m_type.charge](tip),
                          .repulsion = m_settings[m_type.repulsion](tip),
                          .reach = m_settings[m_type.reach](tip),
                          .gravity = m_settings[m_type.gravity](tip),
                          .stiffness = m_settings[m_type.stiffness](tip),
                          .hold = m_settings[m_type.plane] == SpheresType::Plane::Free
                                      ? 0
                                      : m_settings[m_type.hold](tip)},
                .shift = m_settings[m_type.shift](sphere),
                .shrink = m_settings[m_type.shrink](sphere),
                .branching = m_settings[m_type.branching](sphere),
                .irregularity = m_settings[m_type.irregularity](tip),
                .wander = m_settings[m_type.wander](tip),
                .spacing = m_settings[m_type.spacing](tip)};
    }

    [[nodiscard]] spheres::Revival revival(const spheres::Place& place) const override {
        const Socket branch = asSocket(place);
        return {.delay = static_cast<std::uint32_t>(m_settings[m_type.delay].whole(branch)),
                .size = m_settings[m_type.branchSize](branch),
                .angle = m_settings[m_type.branchAngle](branch),
                .divergence = m_settings[m_type.divergence](branch),
                .forkShrink = m_settings[m_type.forkShrink](branch),
                .forkBend = m_settings[m_type.forkBend](branch)};
    }

    [[nodiscard]] std::uint64_t idOf(std::uint64_t name) const override { return m_reseeded(name); }

private:
    /// As curves and formulas read it.
    [[nodiscard]] Socket asSocket(const spheres::Place& place) const {
        return {.position = m_base.position + place.position,
                .scale = place.radius / m_seed.radius,
                .id = place.sphere,
                .along = place.progress,
                .age = 1 - place.progress,
                .index = place.index,
                .count = place.step,
                .depth = place.order};
    }

    [[nodiscard]] spheres::Surroundings surroundings() const {
        const bool isLevel = m_settings[m_type.plane] == SpheresType::Plane::Level;
        spheres::Surroundings around{.groundLevel = -m_base.position.y,
                                     .groundCharge = m_settings[m_type.groundCharge](m_base),
                                     .solidGround = m_settings[m_type.solidGround],
                                     .planeNormal = isLevel ? headingOf(m_base.frame) : faceOf(m_base.frame)};
        const auto at = [&](Key<Number> key) { return m_settings[key](m_base); };
        for (const auto& [strength, position, range] :
             std::span(m_type.placed).first(static_cast<std::size_t>(m_settings[m_type.charges])))
            around.charges.push_back(
                {glm::vec3(at(position[0]), at(position[1]), at(position[2])) - m_base.position, at(strength),
                 at(range)});
        return around;
    }

    const SpheresType& m_type;
    const Settings& m_settings;
    const Reseeds& m_reseeded;
    Socket m_base;
    float m_scale;
    spheres::Seed m_seed;
};

/// In spheres, with the last one's fraction.
float lengthOf(const spheres::Shoot& shoot) {
    return static_cast<float>(shoot.spheres.size() - 2) + shoot.lastShare;
}

/// Children keep their places, counted from a stem's base, while its tip grows on.
class SphereSockets : public SocketRuns {
public:
    SphereSockets(const SpheresType& type, const Growth& growth)
        : m_type(type), m_settings(growth.settings), m_skeleton(growth.skeleton) {}

    /// `tip` is at the stem's end, and not yet scaled as a child.
    void addStem(const Socket& tip, float length) {
        const float density = m_settings[m_type.children](tip);
        const float reach = m_settings[m_type.childReach](tip);
        const auto first = static_cast<std::uint32_t>(std::max(length - reach, 0.F) * density);
        const auto count = static_cast<std::uint32_t>(length * density) - first;
        m_runs.push_back({tip, length, density, reach, first, count});
        addRun(count);
    }

    void fill(std::size_t first, std::span<Socket> sockets) const override {
        forEachRun(first, sockets, [&](std::size_t run, std::size_t index, std::span<Socket> part) {
            for (Socket& socket : part)
                socket = childOf(m_runs[run], static_cast<std::uint32_t>(index++));
        });
    }

private:
    struct Run {
        Socket tip;
        float length;
        float density;
        float reach;
        std::uint32_t first;
        std::uint32_t count;
    };

    [[nodiscard]] Socket childOf(const Run& run, std::uint32_t index) const {
        const Stem& stem = m_skeleton.stems[run.tip.parent.stem];
        const std::uint32_t slot = run.first + index;
        const float place = std::min(static_cast<float>(slot + 1) / run.density, run.length);
        const auto whole = static_cast<float>(stem.joints - 1);
        const float joints = place <= whole ? place : whole + (place - whole) / (run.length - whole);
        Socket socket = run.tip;
        socket.parent.along = std::min(joints / static_cast<float>(stem.joints), 1.F);
        const StemSample sample = m_skeleton.sampleAt(stem, socket.parent.along);
        const float behind = run.length - place;
        socket.position = sample.position;
        socket.id = hashPair(stem.id, childSlots | slot);
        socket.parentRadius = socket.clearance = sample.radius;
        socket.age = std::min(behind / std::min(run.reach, run.length), 1.F);
        socket.along = 1 - socket.age;
        socket.index = index;
        socket.count = run.count;
        socket.frame = pitched(rolled(sample.frame, withinOneTurn(goldenAngle * slot)),
                               m_settings[m_type.childAngle](socket));
        // They swell behind the tip, and dwindle before they are shed.
        const float swelling = glm::clamp(0.5F + std::min(behind, run.reach - behind) / 2, 0.F, 1.F);
        socket.scale = boundedScale(socket.scale * m_settings[m_type.childSize](socket) * swelling);
        return socket;
    }

    const SpheresType& m_type;
    const Settings& m_settings;
    const Skeleton& m_skeleton;
    std::vector<Run> m_runs;
};

class Planting {
public:
    Planting(const SpheresType& type, Growth& growth)
        : m_type(type), m_growth(growth), m_skeleton(growth.skeleton), m_tinter(growth.skeleton),
          m_children(std::make_shared<SphereSockets>(type, growth)) {}

    void plant(std::span<const spheres::Shoot> shoots, const Socket& base, const NodeRules& rules) {
        const Settings& settings = m_growth.settings;
        const auto first = static_cast<std::uint32_t>(m_skeleton.stems.size());
        const float sides = settings[m_type.sides](base);
        for (const spheres::Shoot& shoot : shoots) {
            const auto joints = static_cast<std::uint16_t>(shoot.spheres.size() - 1);
            const bool isFirst = shoot.parent == spheres::none;
            const float slimness = std::sqrt(shoot.spheres[0].radius / rules.seed().radius);
            Stem stem{
                .id = shoot.id,
                .parent = base.parent,
                .firstSample = static_cast<std::uint32_t>(m_skeleton.samples.size()),
                .joints = joints,
                .node = m_growth.node,
                .scale = rules.scale(),
                .textureSize = settings[m_type.textureSize](base),
                .section = {0, 1,
                            static_cast<std::uint16_t>(glm::clamp(sides * slimness + 0.5F, 3.F, sides))},
                .segments = joints,
                .capped = true,
                .polyline = true};
            if (m_growth.stop.stop_requested() ||
                m_growth.budget.spend({1, stem.triangleCount(), joints}) == 0)
                break;
            StemSample root{base.frame, base.position, shoot.spheres[0].radius};
            float narrowing = 1;
            if (!isFirst) {
                const Stem& parent = m_skeleton.stems[first + shoot.parent];
                stem.parent = {first + shoot.parent,
                               static_cast<float>(shoot.origin) / static_cast<float>(parent.joints)};
                root = m_skeleton.samplesOf(parent)[shoot.origin];
                narrowing = root.radius / shoots[shoot.parent].spheres[shoot.origin].radius;
            }
            stem.length = addSamples(shoot, base, root.frame, narrowing);
            m_skeleton.stems.push_back(stem);
            offer(shoot, base, &shoot - shoots.data(), shoots.size());
        }
        m_tinter.tintStems(std::span(m_skeleton.stems).subspan(first), base.tint);
    }

    Offspring finish() { return {std::make_shared<StoredSockets>(std::move(m_tips)), m_children}; }

private:
    /// Gives their length. A branch is narrowed at least as much as its parent is where it starts.
    float addSamples(const spheres::Shoot& shoot, const Socket& base, glm::quat frame, float narrowing) {
        const std::span<const spheres::Sphere> own = shoot.spheres;
        const float taper = m_growth.settings[m_type.taper](base);
        const auto wayFrom = [&](std::size_t i) {
            return unitOr(own[i + 1].position - own[i].position, headingOf(frame));
        };
        float length = 0;
        for (std::size_t i = 0; i < own.size(); ++i) {
            const glm::vec3 before = wayFrom(i - (i > 0 ? 1 : 0));
            const glm::vec3 heading = unitOr(before + wayFrom(std::min(i, own.size() - 2)), before);
            frame = turnedTowards(frame, headingOf(frame), heading, 1);
            const float left = std::max(lengthOf(shoot) - static_cast<float>(i), 0.F);
            const float share = left < taper ? 1 - 0.75F * (1 - left / taper) * (1 - left / taper) : 1;
            m_skeleton.samples.push_back(
                {frame, base.position + own[i].position,
                 std::max(own[i].radius * std::min(share, narrowing), thinnestRadius)});
            length += i > 0 ? glm::distance(own[i - 1].position, own[i].position) : 0;
        }
        return std::max(length, std::numeric_limits<float>::min());
    }

    void offer(const spheres::Shoot& shoot, const Socket& base, std::size_t index, std::size_t count) {
        const StemSample& end = m_skeleton.samples.back();
        Socket tip = base;
        tip.id = shoot.id;
        tip.scale = m_skeleton.stems.back().scale;
        tip.parent = {static_cast<std::uint32_t>(m_skeleton.stems.size() - 1), 1};
        tip = tipSocket(tip, end.frame, end.position);
        tip.parentRadius = end.radius;
        tip.index = static_cast<std::uint32_t>(index);
        tip.count = static_cast<std::uint32_t>(count);
        if (m_growth.wantsEach)
            m_children->addStem(tip, lengthOf(shoot));
        if (!m_growth.wantsTip)
            return;
        if (m_growth.settings[m_type.surface] == SpheresType::Surface::Union)
            tip.clearance = end.radius;
        tip.scale = boundedScale(tip.scale * m_growth.settings[m_type.childSize](tip) *
                                 std::min(lengthOf(shoot) / 2, 1.F));
        m_tips.push_back(tip);
    }

    const SpheresType& m_type;
    Growth& m_growth;
    Skeleton& m_skeleton;
    Tinter m_tinter;
    Buffer<Socket> m_tips;
    std::shared_ptr<SphereSockets> m_children;
};

} // namespace

Result<Offspring> SpheresType::grow(Growth& growth) const {
    growth.skeleton.sections[growth.node] = Curve::level(1);
    Planting planting(*this, growth);
    // Sockets grow side by side, as many as hold about a million spheres, and are paid for in their order.
    const auto together = static_cast<std::size_t>(
        std::clamp<double>(1e6 / growth.settings.node()[mostSpheres].value, 1, socketsPerBlock));
    for (std::size_t done = 0; done < growth.sockets.size() && growth.budget.reached == Budget::Limit::None;
         done += together) {
        std::vector<Socket> bases(std::min(together, growth.sockets.size() - done));
        growth.sockets.fill(done, bases);
        std::vector<NodeRules> rules;
        rules.reserve(bases.size());
        for (const Socket& base : bases)
            rules.emplace_back(*this, growth, base);
        std::vector<std::vector<spheres::Shoot>> grown(bases.size());
        forEachBlock(bases.size(), 1, growth.stop, [&](std::size_t i, std::size_t) {
            grown[i] = spheres::aggregate(rules[i].seed(), rules[i], growth.stop);
        });
        if (growth.stop.stop_requested())
            return Offspring{};
        for (std::size_t i = 0; i < bases.size() && growth.budget.reached == Budget::Limit::None; ++i)
            planting.plant(grown[i], bases[i], rules[i]);
    }
    return planting.finish();
}

} // namespace meristem
