#include "core/evaluate/sag.h"

#include "core/mesh/pieces.h"

namespace meristem {
namespace {

/// Of green wood, in kilograms for each cubic metre.
constexpr double density = 800;
/// Young's modulus over gravity. It is far below that of a plank, because living wood creeps.
constexpr double stiffness = 2e7;
/// The share of a shoot after which its tip starts to lift.
constexpr float liftStart = 0.5F;

struct Load {
    double mass = 0;
    /// The mass times its centre.
    glm::dvec3 moment{0};

    void operator+=(const Load& other) {
        mass += other.mass;
        moment += other.moment;
    }
};

/// For each joint, by its first sample, all that lies beyond that sample.
std::vector<Load> loadsOf(const Skeleton& skeleton, std::span<const Sag> ofNode) {
    std::vector<Load> loads(skeleton.samples.size());
    for (std::size_t i = skeleton.stems.size(); i-- > 0;) {
        const Stem& stem = skeleton.stems[i];
        for (std::size_t k = stem.firstSample + stem.joints; k-- > stem.firstSample;) {
            const StemSample& from = skeleton.samples[k];
            const StemSample& to = skeleton.samples[k + 1];
            const double mass =
                glm::distance(from.position, to.position) *
                (density * std::numbers::pi * from.radius * to.radius + ofNode[stem.node].weight);
            loads[k] += {mass, glm::dvec3(from.position + to.position) * (mass / 2)};
            loads[k] += loads[k + 1];
        }
        if (stem.parent.stem != noStem)
            loads[skeleton.stems[stem.parent.stem].locate(stem.parent.along).first] +=
                loads[stem.firstSample];
    }
    return loads;
}

/// For each stem, the length of its shoot before it and after it, through any forks.
std::vector<glm::vec2> restOfShoots(std::span<const Stem> stems) {
    std::vector<glm::vec2> rests(stems.size(), glm::vec2(0));
    for (std::size_t i = 0; i < stems.size(); ++i)
        if (stems[i].continuesParent)
            rests[i].x = rests[stems[i].parent.stem].x + stems[stems[i].parent.stem].length;
    for (std::size_t i = stems.size(); i-- > 0;)
        if (stems[i].continuesParent)
            rests[stems[i].parent.stem].y =
                std::max(rests[stems[i].parent.stem].y, rests[i].y + stems[i].length);
    return rests;
}

/// A turn of about `radians` for a level direction, which takes none past `goal`.
glm::quat turnOf(glm::vec3 direction, glm::vec3 goal, double radians) {
    const glm::vec3 axis = glm::cross(direction, goal) * static_cast<float>(radians / (2 + 2 * radians));
    return unitFrame(glm::quat(1, axis));
}

void bendStem(const Stem& stem, Sag sag, glm::vec2 rest, glm::quat turn, std::span<const StemSample> stiff,
              std::span<const Load> loads, std::span<StemSample> bent) {
    const auto liftAt = [&](std::size_t sample) {
        const float share =
            (rest.x + stem.stride() * static_cast<float>(sample)) / (rest.x + stem.length + rest.y);
        const float past = std::max(share - liftStart, 0.F) / (1 - liftStart);
        return sag.tipLift * radiansPerDegree * past * past;
    };
    bent[0].frame = unitFrame(turn * stiff[0].frame);
    for (std::size_t k = 0; k < stem.joints; ++k) {
        const glm::vec3 step = stiff[k + 1].position - stiff[k].position;
        const glm::vec3 before = turn * step;
        const glm::dvec3 lever = loads[k].moment - glm::dvec3(stiff[k].position) * loads[k].mass;
        if (const double torque = glm::length(lever); sag.give > 0 && torque > 0) {
            const double squared = static_cast<double>(stiff[k].radius) * stiff[k].radius;
            const double resistance = stiffness * std::numbers::pi / 4 * squared * squared;
            turn = turnOf(turn * glm::vec3(lever / torque), {0, -1, 0},
                          sag.give * torque * glm::length(step) / resistance) *
                   turn;
        }
        if (const float lift = liftAt(k + 1) - liftAt(k); lift > 0)
            turn = turnOf(turn * headingOf(stiff[k].frame), {0, 1, 0}, lift) * turn;
        turn = unitFrame(turn);
        bent[k + 1].position = bent[k].position + (before + turn * step) / 2.F;
        bent[k + 1].frame = unitFrame(turn * stiff[k + 1].frame);
    }
}

} // namespace

void applySag(Skeleton& skeleton, std::span<const Sag> ofNode) {
    const auto bends = [](Sag sag) { return sag.give > 0 || sag.tipLift > 0; };
    if (std::ranges::none_of(ofNode, bends))
        return;
    const std::vector<Load> loads = loadsOf(skeleton, ofNode);
    const std::vector<glm::vec2> rests = restOfShoots(skeleton.stems);
    const Skeleton stiff{.samples = skeleton.samples};
    std::vector<bool> moved(skeleton.stems.size());
    for (std::size_t i = 0; i < moved.size(); ++i) {
        const Stem& stem = skeleton.stems[i];
        const bool isCarried = stem.parent.stem != noStem && moved[stem.parent.stem];
        moved[i] = isCarried || bends(ofNode[stem.node]);
        if (!moved[i])
            continue;
        const std::span<StemSample> samples =
            std::span(skeleton.samples).subspan(stem.firstSample, stem.joints + 1U);
        glm::quat turn = noTurn;
        if (isCarried) {
            const Carriage carry(stiff, skeleton, stem.parent);
            samples[0].position = carry(samples[0].position);
            turn = carry.turn;
        }
        bendStem(stem, ofNode[stem.node], rests[i], turn, stiff.samplesOf(stem),
                 std::span(loads).subspan(stem.firstSample), samples);
    }
    const CarriageAt carriageAt = [&](Attachment place) {
        return place.stem != noStem && moved[place.stem] ? std::optional(Carriage(stiff, skeleton, place))
                                                         : std::nullopt;
    };
    for (Organ& organ : skeleton.organs)
        if (const auto carry = carriageAt(organ.parent);
            carry && skeleton.prototypes[organ.prototype].pieces.empty()) {
            organ.placement = (*carry)(organ.placement);
            organ.placement.rotation = unitFrame(organ.placement.rotation);
        }
    carryPieces(skeleton.prototypes, carriageAt);
}

} // namespace meristem
