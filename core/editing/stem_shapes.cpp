#include "core/editing/stem_shapes.h"

#include "core/evaluate/shaping/long_joints.h"
#include "core/math/direction.h"

#include <algorithm>
#include <cmath>

namespace meristem {
namespace {

constexpr int jointsInCurve = 8;
constexpr int mostJoints = 128;

void requireJoints(Skeleton& skeleton, Stem& stem, float wanted) {
    const auto joints = static_cast<int>(std::min<float>(std::ceil(wanted), mostJoints));
    if (joints > stem.joints)
        divideJoints(skeleton, stem, (joints + stem.joints - 1) / stem.joints);
    else if (!stem.polyline)
        stem.segments = std::max(stem.segments, static_cast<std::uint16_t>(joints));
}

/// From the base to each sample.
std::vector<float> distancesOf(std::span<const StemSample> samples) {
    std::vector<float> distances{0};
    for (std::size_t i = 1; i < samples.size(); ++i)
        distances.push_back(distances.back() + glm::distance(samples[i - 1].position, samples[i].position));
    return distances;
}

/// A turn about a vector, by about its length in radians. It needs no sines.
glm::quat turnBy(glm::vec3 vector) {
    const glm::vec3 quarter = vector / 4.F;
    const float square = glm::dot(quarter, quarter);
    return glm::quat(1 - square, 2.F * quarter) / (1 + square);
}

/// Two curls that add up: one that is tightest at the base, as in a loaded beam, and one at the far end.
struct Curl {
    glm::vec3 low{0};
    glm::vec3 high{0};

    static glm::vec2 shares(float place) {
        const float u = glm::clamp(place, 0.F, 1.F);
        return {u * (2 - u), u * u};
    }

    [[nodiscard]] glm::quat at(float place) const {
        const glm::vec2 share = shares(place);
        return turnBy(low * share.x + high * share.y);
    }
};

/// The joints from the base to the place that is held, scaled to a length of 1.
class Arm {
public:
    Arm(std::span<const StemSample> samples, std::span<const float> distances, float length) {
        for (std::size_t i = 0; i + 1 < samples.size() && distances[i] < length; ++i) {
            const float stride = distances[i + 1] - distances[i];
            const float held = stride > 0 ? std::min((length - distances[i]) / stride, 1.F) : 0;
            m_joints.push_back({(samples[i + 1].position - samples[i].position) * (held / length),
                                (distances[i] + stride / 2) / length});
        }
    }

    /// First it only aims. If that overshoots the target, it then bows.
    [[nodiscard]] Curl reach(glm::vec3 target) const {
        constexpr int rounds = 24;
        constexpr float mostCurl = 9;
        Curl curl;
        const glm::vec3 aim = unitOr(target, glm::vec3(0));
        for (int round = 0; round < rounds; ++round) {
            const glm::vec3 now = unitOr(endOf(curl).end, glm::vec3(0));
            const glm::vec3 axis = glm::cross(now, aim);
            curl.low += glm::dot(now, aim) > 0 ? axis : unitOr(axis, axis);
            curl.low *= mostCurl / std::max(glm::length(curl.low), mostCurl);
        }
        if (glm::length(target) >= glm::length(endOf(curl).end))
            return curl;
        // Damped least squares, where a curl w moves the end by w x lever.
        const auto inertia = [](glm::vec3 lever) {
            return glm::mat3(glm::dot(lever, lever)) - glm::outerProduct(lever, lever);
        };
        for (int round = 0; round < rounds; ++round) {
            const auto [end, low, high] = endOf(curl);
            const glm::vec3 pull =
                glm::inverse(inertia(low) + inertia(high) + glm::mat3(0.04F)) * (target - end);
            curl.low += glm::cross(low, pull);
            curl.high += glm::cross(high, pull);
        }
        return curl;
    }

private:
    struct Joint {
        glm::vec3 step;
        float middle;
    };

    struct End {
        glm::vec3 end{0};
        glm::vec3 lowLever{0};
        glm::vec3 highLever{0};
    };

    [[nodiscard]] End endOf(const Curl& curl) const {
        End sum;
        for (const Joint& joint : m_joints) {
            const glm::vec3 step = curl.at(joint.middle) * joint.step;
            const glm::vec2 share = Curl::shares(joint.middle);
            sum = {sum.end + step, sum.lowLever + step * share.x, sum.highLever + step * share.y};
        }
        return sum;
    }

    std::vector<Joint> m_joints;
};

} // namespace

void bendStem(Skeleton& skeleton, Stem& stem, float rooted, float from, float along, glm::vec3 target) {
    requireJoints(skeleton, stem, jointsInCurve / std::max(along - from, 0.01F));
    const std::span<StemSample> all = samplesToChange(skeleton, stem);
    std::vector<float> distances = distancesOf(all);
    const auto distanceTo = [&](float place) {
        const auto [below, t] = stem.locate(place);
        return glm::mix(distances[below - stem.firstSample], distances[below - stem.firstSample + 1], t);
    };
    const float start = std::max(distanceTo(from), std::min(rooted, distanceTo(along) / 2));
    const auto fixed = static_cast<std::size_t>(
        std::upper_bound(distances.begin() + 1, distances.end() - 1, start * 1.001F) - distances.begin() - 1);
    const float held = distanceTo(along) - distances[fixed];
    if (held < thinnestRadius)
        return;
    const std::span<StemSample> samples = all.subspan(fixed);
    distances = distancesOf(samples);
    const Curl curl = Arm(samples, distances, held).reach((target - samples[0].position) / held);
    glm::vec3 before = samples[0].position;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        const glm::vec3 step = samples[i].position - before;
        before = samples[i].position;
        samples[i].position =
            samples[i - 1].position + curl.at((distances[i - 1] + distances[i]) / (2 * held)) * step;
        samples[i].frame = unitFrame(curl.at(distances[i] / held) * samples[i].frame);
    }
}

void turnFromParent(Skeleton& skeleton, Stem& stem, const glm::quat& turn) {
    const std::span<StemSample> samples = samplesToChange(skeleton, stem);
    for (StemSample& sample : samples.subspan(1))
        sample = {unitFrame(turn * sample.frame),
                  samples[0].position + turn * (sample.position - samples[0].position), sample.radius};
}

void lengthenStem(Skeleton& skeleton, Stem& stem, float factor) {
    // Edits multiply, and together must neither vanish nor overflow.
    factor = glm::clamp(stem.length * factor, std::min(stem.length, 1e-3F), std::max(stem.length, 1e4F)) /
             stem.length;
    const std::span<StemSample> samples = samplesToChange(skeleton, stem);
    for (StemSample& sample : samples.subspan(1))
        sample.position = samples[0].position + (sample.position - samples[0].position) * factor;
    stem.length *= factor;
}

void thickenStem(Skeleton& skeleton, Stem& stem, const std::function<float(float)>& factorAt) {
    const float radius = skeleton.samples[stem.firstSample].radius;
    float atBase = stem.continuesParent ? 1 : factorAt(0);
    if (stem.parent.stem != noStem) {
        const float room = 0.95F * parentRadiusOf(skeleton, stem);
        atBase = std::min(atBase, std::max(room / radius, 1.F));
    }
    atBase /= factorAt(0);
    if (atBase != 1)
        requireJoints(skeleton, stem, jointsInCurve);
    const std::span<StemSample> samples = samplesToChange(skeleton, stem);
    const std::vector<float> distances = distancesOf(samples);
    const float length = std::max(distances.back(), thinnestRadius);
    const float easing = std::min(std::max(6 * radius, length / 4), length);
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i].radius = glm::clamp(samples[i].radius * factorAt(distances[i] / length) *
                                           glm::mix(atBase, 1.F, glm::smoothstep(0.F, easing, distances[i])),
                                       thinnestRadius, std::max(samples[i].radius, 1e3F));
    // The stems that a turtle draws on from here may no longer cover its end.
    stem.capped = stem.capped || stem.polyline;
}

void layStem(Skeleton& skeleton, Stem& stem, const std::function<glm::vec3(float)>& course, int joints) {
    requireJoints(skeleton, stem, static_cast<float>(joints));
    const std::span<StemSample> samples = samplesToChange(skeleton, stem);
    std::vector<float> shares = distancesOf(samples);
    for (std::size_t i = 0; i < shares.size(); ++i)
        shares[i] = stem.polyline && shares.back() > 0
                        ? shares[i] / shares.back()
                        : static_cast<float>(i) / static_cast<float>(stem.joints);
    // The turn is handed on from sample to sample, so that the stem keeps its own twist and gains none.
    glm::quat turn = noTurn;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const glm::vec3 heading = turn * headingOf(samples[i].frame);
        const glm::vec3 way =
            course(shares[std::min(i + 1, shares.size() - 1)]) - course(shares[i - (i > 0)]);
        if (i > 0 || !stem.continuesParent)
            turn = turnedTowards(turn, heading, unitOr(way, heading), 1);
        samples[i].frame = unitFrame(turn * samples[i].frame);
        samples[i].position = course(shares[i]);
    }
    stem.length = std::max(distancesOf(samples).back(), thinnestRadius);
}

} // namespace meristem
