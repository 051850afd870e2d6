#include "core/growth/colonisation/limbs.h"

#include "core/math/direction.h"
#include "core/math/hash.h"

namespace meristem::colonisation {
namespace {

constexpr int mostJoints = 96;
/// A twig's end, as a share of its radius.
constexpr float tipShare = 0.6F;

class Carver {
public:
    Carver(Tree tree, std::span<const glm::quat> frames, const Wood& wood)
        : m_tree(std::move(tree)), m_flow(flowOf(m_tree, wood.shed)), m_frames(frames), m_wood(wood),
          m_seats(m_tree.size(), {noStem, 0}) {
        smooth(m_tree, m_flow);
        std::uint32_t mostTips = 1;
        for (std::size_t i = 0; i < m_tree.size(); ++i)
            if (m_flow.tips[i] > 0) {
                mostTips = std::max(mostTips, m_flow.tips[i]);
                m_longest = std::max(m_longest, m_tree[i].path);
            }
        m_twigRadius = wood.radius / pipes(mostTips);
    }

    Limbs carve(const std::stop_token& stop) {
        for (std::uint32_t i = 0; i < m_tree.size() && !stop.stop_requested(); ++i)
            if (const std::uint32_t from = m_tree[i].parent;
                from != noJoint && m_flow.tips[i] > 0 &&
                (m_tree[from].parent == noJoint ||
                 (m_flow.leader[from] != i && m_seats[from].stem != noStem)))
                addLimb(i);
        return std::move(m_result);
    }

private:
    /// A joint of the limb in hand.
    struct Knot {
        glm::vec3 position;
        float radius;
        float path;
    };

    [[nodiscard]] float pipes(std::uint32_t tips) const {
        return tips == 1 ? 1 : std::pow(static_cast<float>(tips), 1 / m_wood.exponent);
    }

    [[nodiscard]] float front() const { return m_wood.grown * m_longest; }

    /// Wood thickens from when the front passes it until all has grown.
    [[nodiscard]] float radiusNow(float radius, float path) const {
        const float age = m_wood.grown < 1 ? (front() - path) / std::max(m_longest - path, 1e-9F) : 1;
        return glm::mix(tipShare * m_twigRadius, radius, glm::clamp(age, 0.F, 1.F));
    }

    /// The course of a limb when it is fully grown. It bows by its own id, and its tip stays in place.
    void traceKnots(std::uint32_t first, std::uint64_t id) {
        const std::uint32_t from = m_tree[first].parent;
        m_knots = {{m_tree[from].position, m_twigRadius * pipes(m_flow.tips[first]), m_tree[from].path}};
        m_run.clear();
        for (std::uint32_t i = first; i != noJoint; i = m_flow.leader[i]) {
            m_run.push_back(i);
            m_knots.push_back({m_tree[i].position, m_twigRadius * pipes(m_flow.tips[i]), m_tree[i].path});
        }
        m_knots.back().radius *= tipShare;
        const float length = std::max(m_knots.back().path - m_knots[0].path, 1e-12F);
        const float bow = std::min(m_wood.bow * length, m_wood.widestBow);
        const glm::vec3 arc = bow * signedVector(hashPair(id, 1));
        const glm::vec3 wave = bow * signedVector(hashPair(id, 2));
        for (std::size_t k = 1; k + 1 < m_knots.size(); ++k) {
            const float t = (m_knots[k].path - m_knots[0].path) / length;
            m_knots[k].position += 4 * t * (1 - t) * (arc + wave * sinCos(540 * t).sin);
            m_tree[m_run[k - 1]].position = m_knots[k].position;
        }
    }

    /// Samples the knots evenly, as far as they have grown. Returns the length that this gives.
    float laySamples(std::span<StemSample> samples, float end) const {
        float length = 0;
        for (std::size_t i = 0, k = 1; i < samples.size(); ++i) {
            const float path = glm::mix(m_knots[0].path, end,
                                        static_cast<float>(i) / static_cast<float>(samples.size() - 1));
            while (k + 1 < m_knots.size() && m_knots[k].path < path)
                ++k;
            const Knot& low = m_knots[k - 1];
            const Knot& high = m_knots[k];
            const float t = glm::clamp((path - low.path) / std::max(high.path - low.path, 1e-12F), 0.F, 1.F);
            samples[i].position = glm::mix(low.position, high.position, t);
            samples[i].radius = radiusNow(glm::mix(low.radius, high.radius, t), path);
            length += i > 0 ? glm::distance(samples[i - 1].position, samples[i].position) : 0;
        }
        return length;
    }

    static void turnSamples(std::span<StemSample> samples, glm::quat frame) {
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const glm::vec3 before = headingOf(frame);
            const glm::vec3 heading = unitOr(samples[std::min(i + 1, samples.size() - 1)].position -
                                                 samples[i - (i > 0 ? 1 : 0)].position,
                                             before);
            // No turn is the shortest to the very opposite way.
            if (glm::dot(before, heading) < -0.9F)
                frame = pitched(frame, 180);
            samples[i].frame = frame = turnedTowards(frame, headingOf(frame), heading, 1);
        }
    }

    void addLimb(std::uint32_t first) {
        const std::uint32_t from = m_tree[first].parent;
        const Attachment seat = m_seats[from];
        const bool isTrunk = seat.stem == noStem;
        // A limb that is reseeded hands that on to all that it bears.
        const std::uint64_t name = m_tree[isTrunk ? from : first].id;
        const std::uint64_t id = isTrunk ? name : m_wood.reseeded(name ^ m_salts[seat.stem]);
        traceKnots(first, id);
        const float start = m_knots[0].path;
        const float end = std::min(m_knots.back().path, front());
        if (end - start < 0.02F * m_wood.stride)
            return;

        // Rings that are much closer than the wood is thick would crease it.
        const float stride = std::max(m_wood.stride, 1.5F * m_knots[0].radius);
        const int joints =
            static_cast<int>(std::clamp<float>(std::round((end - start) / stride), 1, mostJoints));
        const std::size_t firstSample = m_result.samples.size();
        m_result.samples.resize(firstSample + joints + 1);
        const std::span<StemSample> samples = std::span(m_result.samples).subspan(firstSample);
        const float length = laySamples(samples, end);
        if (isTrunk) {
            turnSamples(samples, m_frames[from]);
        } else {
            const StemSample base = sampleAt(seat);
            const glm::vec3 shift = base.position - samples[0].position;
            for (int i = 0; i <= joints; ++i) {
                samples[i].position += shift * (static_cast<float>(joints - i) / static_cast<float>(joints));
                samples[i].radius = std::min(samples[i].radius, base.radius);
            }
            turnSamples(samples, base.frame);
        }

        const auto index = static_cast<std::uint32_t>(m_result.limbs.size());
        for (const std::uint32_t joint : m_run)
            if (m_tree[joint].path < end)
                m_seats[joint] = {index, (m_tree[joint].path - start) / (end - start)};
        m_salts.push_back(id ^ name);
        m_result.limbs.push_back({id, isTrunk ? from : m_result.limbs[seat.stem].root, seat,
                                  static_cast<std::uint32_t>(firstSample), static_cast<std::uint16_t>(joints),
                                  length, m_tree[m_run.back()].heading});
    }

    [[nodiscard]] StemSample sampleAt(Attachment seat) const {
        const Limb& limb = m_result.limbs[seat.stem];
        const Stem stem{.firstSample = limb.firstSample, .joints = limb.joints, .length = limb.length};
        const auto [below, t] = stem.locate(seat.along);
        return between(m_result.samples[below], m_result.samples[below + 1], t, stem.stride());
    }

    Tree m_tree;
    Flow m_flow;
    std::span<const glm::quat> m_frames;
    const Wood& m_wood;
    /// Where each joint lies on a limb, once that has grown.
    std::vector<Attachment> m_seats;
    float m_longest = 0;
    float m_twigRadius = 0;
    std::vector<std::uint64_t> m_salts;
    std::vector<Knot> m_knots;
    std::vector<std::uint32_t> m_run;
    Limbs m_result;
};

} // namespace

Limbs limbsOf(Tree tree, std::span<const glm::quat> frames, const Wood& wood, const std::stop_token& stop) {
    return stop.stop_requested() ? Limbs{} : Carver(std::move(tree), frames, wood).carve(stop);
}

} // namespace meristem::colonisation
