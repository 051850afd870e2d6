#include "core/components/branch/outgrowths.h"

#include "core/mesh/wood/path.h"

namespace meristem {
namespace {

constexpr int rootJoints = 20;

class Outgrowths {
public:
    Outgrowths(const Branch& type, const Settings& settings, std::uint32_t stem, Skeleton& skeleton,
               Budget& budget)
        : m_type(type), m_settings(settings), m_index(stem), m_host(skeleton.stems[stem]),
          m_skeleton(skeleton), m_budget(budget) {}

    bool addRoots() {
        const auto count = static_cast<int>(number(m_type.buttresses));
        if (m_host.parent.stem != noStem || number(m_type.rootLength) == 0)
            return true;
        const StemSample base = m_skeleton.samples[m_host.firstSample];
        for (int i = 0; i < count; ++i) {
            const auto [around, size] = wood::buttressOf(m_host, i, count);
            const SinCos side = sinCos(360 * around);
            const glm::vec3 out = base.frame * glm::vec3(side.sin, 0, side.cos);
            const float foot =
                base.radius * (1 + number(m_type.flare)) * (1 + 0.75F * size * number(m_type.buttressDepth));
            const float radius = base.radius * number(m_type.rootSize) * size;
            // It starts high on the axis, and comes down through its buttress.
            const float height = std::min(0.45F * foot + 0.3F * radius, m_host.length);
            const Root root{hashPair(m_host.id, std::uint64_t{3} << 40 | static_cast<std::uint64_t>(i)),
                            {m_index, height / m_host.length},
                            m_skeleton.sampleAt(m_host, height / m_host.length).position,
                            glm::degrees(std::atan2(out.x, out.z)),
                            foot + number(m_type.rootLength) * m_host.scale * size,
                            radius,
                            foot,
                            base.position.y};
            if (!addRoot(root) || !addRootlet(root))
                return false;
        }
        return true;
    }

    bool addStubs() {
        const auto count = static_cast<int>(number(m_type.stubs));
        for (int i = 0; i < count; ++i) {
            const Random random{hashPair(m_host.id, std::uint64_t{4} << 40 | static_cast<std::uint64_t>(i))};
            const float share = (static_cast<float>(i) + random.unit(1)) / static_cast<float>(count);
            const float along = glm::mix(number(m_type.stubStart), number(m_type.stubEnd), share);
            const StemSample host = m_skeleton.sampleAt(m_host, along);
            const float radius = std::max(
                host.radius * number(m_type.stubSize) * (0.65F + 0.6F * random.unit(2)), thinnestRadius);
            const float angle = 68 + 14 * random.signedUnit(3);
            const float length = (1.1F * host.radius + radius / 2) / sinCos(angle).sin +
                                 radius * (1.3F + number(m_type.stubLength) * (0.3F + 1.4F * random.unit(4)));
            glm::quat frame =
                pitched(rolled(host.frame, withinOneTurn(i * goldenAngle + 60 * random.unit(5))), angle);
            if (!addStem(random.salt, {m_index, along}, 2, length, true))
                return false;
            glm::vec3 position = host.position;
            for (int joint = 0; joint <= 2; ++joint) {
                m_skeleton.samples.push_back(
                    {frame, position, radius * (1.1F - 0.13F * static_cast<float>(joint))});
                position += headingOf(frame) * (length / 2);
                frame = swung(frame, 360 * random.unit(6), 7);
            }
        }
        return true;
    }

private:
    struct Root {
        std::uint64_t id;
        Attachment parent;
        glm::vec3 base;
        /// About the Y axis.
        float azimuth;
        float length;
        float radius;
        /// How far it runs within its parent.
        float hidden;
        float ground;
    };

    [[nodiscard]] float number(Key<Number> key) const {
        return static_cast<float>(m_settings.node()[key].value);
    }

    bool addStem(std::uint64_t id, Attachment parent, std::uint16_t joints, float length, bool broken) {
        const bool adaptive = m_settings[m_type.adaptive];
        const Stem stem{.id = id,
                        .parent = parent,
                        .firstSample = static_cast<std::uint32_t>(m_skeleton.samples.size()),
                        .joints = joints,
                        .node = m_host.node,
                        .length = std::max(length, thinnestRadius),
                        .scale = m_host.scale,
                        .textureSize = m_host.textureSize,
                        .section = {0, 1, static_cast<std::uint16_t>(std::max(m_host.section.sides / 2, 3))},
                        .segments = adaptive ? std::uint16_t{1} : joints,
                        .capped = true,
                        .broken = broken,
                        .outgrowth = true,
                        .paint = m_host.paint};
        if (m_budget.spend({1, stem.triangleCount(), joints}) == 0)
            return false;
        m_skeleton.stems.push_back(stem);
        return true;
    }

    /// It winds over the ground, half sunk, and dives at its end.
    bool addRoot(const Root& root) {
        if (!addStem(root.id, root.parent, rootJoints, root.length, false))
            return false;
        const Random random{root.id};
        const float stride = root.length / rootJoints;
        const auto shareAt = [&](int joint) {
            return std::max(stride * static_cast<float>(joint) - root.hidden, 0.F) /
                   (root.length - root.hidden);
        };
        const auto radiusAt = [&](int joint) {
            const float rest = 1 - std::min(shareAt(joint), 1.F);
            return std::max(root.radius * (0.16F + rest * (0.34F + 0.5F * rest * rest)), thinnestRadius);
        };
        const auto wave = [&](float share, float waves, std::uint64_t salt) {
            return sinCos(360 * (share * waves * (0.7F + 0.6F * random.unit(salt)) + random.unit(salt + 1)))
                .sin;
        };
        const auto directionAfter = [&](int joint, glm::vec3 position) {
            const float share = shareAt(joint + 1);
            const float free = std::min(4 * share, 1.F);
            const float descent =
                std::max(1 - stride * static_cast<float>(joint + 1) / (1.35F * root.hidden), 0.F);
            const float lying = radiusAt(joint + 1) *
                                (number(m_type.rootRise) * 1.6F - 0.7F + 0.5F * free * wave(share, 2, 1) -
                                 3 * glm::smoothstep(0.72F, 1.1F, share));
            const float height =
                glm::mix(root.ground + lying, root.base.y, descent * (0.6F + 0.4F * descent));
            const float rise = glm::clamp((height - position.y) / stride, -0.8F, 0.6F);
            const SinCos course =
                sinCos(root.azimuth + free * (26 * wave(share, 1.2F, 3) + 14 * wave(share, 3, 5)));
            const float level = std::sqrt(1 - rise * rise);
            return glm::vec3(course.sin * level, rise, course.cos * level);
        };
        glm::vec3 position = root.base;
        glm::vec3 in = directionAfter(0, position);
        glm::quat frame = noTurn;
        for (int joint = 0; joint <= rootJoints; ++joint) {
            const glm::vec3 out = directionAfter(joint, position);
            frame = turnedTowards(frame, headingOf(frame), wood::unitOr(in + out, out), 1);
            m_skeleton.samples.push_back({frame, position, radiusAt(joint)});
            position += out * stride;
            in = out;
        }
        return true;
    }

    /// Branches the root that was added last.
    bool addRootlet(const Root& root) {
        const auto index = static_cast<std::uint32_t>(m_skeleton.stems.size() - 1);
        const Random random{hashPair(root.id, 1)};
        const float shown = root.length - root.hidden;
        const float along = (root.hidden + shown * (0.2F + 0.2F * random.unit(1))) / root.length;
        const StemSample host = m_skeleton.sampleAt(m_skeleton.stems[index], along);
        const glm::vec3 heading = headingOf(host.frame);
        return addRoot(
            {random.salt,
             {index, along},
             host.position,
             glm::degrees(std::atan2(heading.x, heading.z)) + std::copysign(48.F, random.signedUnit(2)),
             2 * host.radius + 0.55F * shown,
             0.68F * host.radius,
             2 * host.radius,
             root.ground});
    }

    const Branch& m_type;
    const Settings& m_settings;
    std::uint32_t m_index;
    /// A copy, since the stems move as they are added to.
    const Stem m_host;
    Skeleton& m_skeleton;
    Budget& m_budget;
};

} // namespace

bool addOutgrowths(const Branch& type, const Settings& settings, std::uint32_t stem, Skeleton& skeleton,
                   Budget& budget) {
    Outgrowths outgrowths(type, settings, stem, skeleton, budget);
    return outgrowths.addRoots() && outgrowths.addStubs();
}

} // namespace meristem
