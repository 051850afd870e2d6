#include "core/components/weber_penn/level.h"

#include <cmath>

namespace meristem::weber_penn {
namespace {

constexpr float shortestStem = 1e-5F;
constexpr float thinnestStem = 1e-6F;
constexpr float mostSamplesPerJoint = 48;
constexpr float samplesPerCoil = 10;
/// Keeps a crown from having no height at all.
constexpr float mostBare = 0.9999F;

} // namespace

void Level::addClump(const Socket& socket, std::size_t most, std::vector<Shoot>& shoots) const {
    const auto count = static_cast<std::uint32_t>(m_settings[m_type.clump].whole(socket));
    const bool alternates = m_settings[m_type.clumpOrder] == WeberPenn::Order::Alternate;
    const auto usualTurn = static_cast<float>(m_settings.node()[m_type.clumpTurn].value);
    const float reach = m_settings[m_type.clumpRadius](socket) * socket.scale;
    Turning turning(alternates);
    for (std::uint32_t i = 0; i < std::min<std::size_t>(count, most); ++i) {
        Socket own = socket;
        own.id = m_growth.environment.reseeded(hashPair(socket.id, i));
        own.scale *= m_settings[m_type.size](socket);
        if (count > 1) {
            own.index = i;
            own.count = count;
        }
        if (reach > 0) {
            const SinCos side = sinCos(360 * m_clumpRandom.unit(hashPair(own.id, 0)));
            own.position +=
                socket.frame * glm::vec3(side.sin, 0, side.cos) * (reach * m_clumpRandom.unit(own.id));
        }
        // The first on a stem keeps the side that this gave it.
        const bool keepsSide = i == 0 && !alternates && m_growth.stemUnder(socket) != noStem;
        const float turn = m_settings[m_type.clumpTurn](own) - (keepsSide ? usualTurn : 0);
        own.frame = pitched(rolled(socket.frame, turning.next(turn)), m_settings[m_type.lean](own));
        shoots.push_back({own, socket.position});
    }
}

Lineage Level::parentOf(const Socket& socket) const {
    const std::uint32_t stem = m_growth.stemUnder(socket);
    if (stem == noStem)
        return {.childScale = socket.scale};
    if (stem < m_family.lineages.size() && m_family.lineages[stem].length > 0)
        return m_family.lineages[stem];
    const Stem& other = m_growth.skeleton.stems[stem];
    return {.length = other.length,
            .radius = m_growth.skeleton.samples[other.firstSample].radius,
            .childScale = other.scale,
            .rank = static_cast<std::uint32_t>(other.id)};
}

float Level::radiusOf(const Socket& socket, const Lineage& parent, float length) const {
    if (parent.length == 0 || m_settings[m_type.thickness] == WeberPenn::Sizing::FromLength)
        return length * m_settings[m_type.stoutness](socket);
    const float radius =
        parent.radius * std::pow(length / parent.length, m_settings[m_type.thinning](socket));
    return std::min(radius, std::isfinite(socket.parentRadius) ? socket.parentRadius : parent.radius);
}

Crown Level::crownOf(const Shoot& shoot) const {
    const Socket& socket = shoot.socket;
    if (m_settings[m_type.envelope] == WeberPenn::Enclosure::Inherited)
        return m_family.crowns[shoot.lineage.crown];
    return {{.foot = shoot.foot,
             .height = static_cast<float>(m_settings.node()[m_type.length].value) * socket.scale *
                       m_settings[m_type.crownHeight](socket),
             .bare = shoot.lineage.bare,
             .width = m_settings[m_type.envelopeWidth](socket),
             .peak = m_settings[m_type.envelopePeak](socket),
             .lowerPower = m_settings[m_type.lowerCurve](socket),
             .upperPower = m_settings[m_type.upperCurve](socket)},
            m_settings[m_type.envelope] == WeberPenn::Enclosure::Pruning,
            m_settings[m_type.healing](socket)};
}

Brood Level::broodOf(const Shoot& shoot, const Lineage& parent) const {
    const Socket& socket = shoot.socket;
    const float place = glm::mix(parent.bare, 1.F, socket.along);
    Brood brood{
        .count = m_settings[m_type.bare](socket) < 1 ? m_settings[m_type.children].precise(socket) : 0,
        .bare = shoot.lineage.bare,
        .buried = std::isfinite(socket.parentRadius) ? socket.parentRadius / shoot.sampling.stride : 0};
    if (m_settings[m_type.bears] != WeberPenn::Bearing::Stems) {
        brood.count *=
            std::clamp(widthOf(m_settings[m_type.leafiness], place, crownOf(shoot).envelope), 0.F, 100.F);
        brood.multiplies = true;
        brood.carry = m_roundingRandom.unit(socket.id) - 0.5;
        return brood;
    }
    if (m_settings[m_type.fewer] == WeberPenn::Thinning::WhenShort)
        brood.count *= 0.2 + 0.8 * std::min(shoot.scale / parent.childScale, 100.F);
    else if (m_settings[m_type.fewer] == WeberPenn::Thinning::TowardsTip)
        brood.count *= 1 - 0.5 * place;
    // A share that is 1 but for rounding must not cost a child.
    brood.count = std::floor(brood.count * (1 + 1e-6));
    // Nor may rounding decide which joint gets half a child.
    brood.carry = 1e-4;
    return brood;
}

void Level::trace(const Shoot& shoot, std::vector<Step>& steps) const {
    const Socket& socket = shoot.socket;
    traceCourse(*shoot.forking,
                {.curve = m_settings[m_type.curvature](socket),
                 .curveBack = m_settings[m_type.curveBack](socket),
                 .crookedness = m_settings[m_type.crookedness](socket),
                 .rise = m_settings[m_type.rise](socket),
                 .forkAngle = m_settings[m_type.forkAngle](socket),
                 .forkVariation = m_settings[m_type.forkVariation](socket),
                 .hasBaseForks = !m_settings[m_type.baseForks].isZero()},
                socket.frame, socket.id, m_bendRandom, steps);
}

void Level::measure(Shoot& shoot, std::vector<Step>& steps) const {
    const Socket& socket = shoot.socket;
    const auto number = [&](Key<Number> key) { return m_settings[key](socket); };
    const Lineage parent = parentOf(socket);
    const std::uint32_t rank =
        socket.index +
        (parent.rank == 0 ? 0 : static_cast<std::uint32_t>(hashPair(parent.rank, socket.depth)));
    shoot.forking = &m_forkings[rank % m_forkings.size()];
    const auto joints = static_cast<float>(shoot.forking->jointsInRow);

    const float uncut = number(m_type.length) * socket.scale;
    float cut = uncut;
    const Crown& crown = m_family.crowns[parent.crown];
    if (crown.prunes) {
        trace(shoot, steps);
        cut = prunedLength(*shoot.forking, steps, socket.position, uncut, crown.envelope);
    }
    const float radius = radiusOf(socket, parent, cut);
    shoot.isLargeEnough = cut > shortestStem && radius > thinnestStem;
    if (!shoot.isLargeEnough)
        return;
    const float length = glm::mix(uncut, cut, crown.healing);
    shoot.scale = length / static_cast<float>(m_settings.node()[m_type.length].value);
    shoot.lineage = {
        length, radius,      shoot.scale * number(m_type.vigour), std::min(number(m_type.bare), mostBare),
        rank,   parent.crown};

    const Girth girth{length, radius, number(m_type.taper), std::max(-number(m_type.flare), 0.F),
                      number(m_type.swell)};
    const float coil = number(m_type.coil);
    const float fine = std::max(std::ceil(girth.stepsNeeded() / joints), coil > 0 ? samplesPerCoil : 1);
    shoot.sampling = {socket.position, cut / joints, static_cast<int>(std::min(fine, mostSamplesPerJoint)),
                      coil, girth};
    shoot.rings = static_cast<std::uint16_t>(
        std::max(m_settings[m_type.rings].whole(socket), shoot.sampling.samplesPerJoint));
    shoot.sides = static_cast<std::uint16_t>(m_settings[m_type.sides].whole(socket));

    if (!m_growth.wantsEach)
        return;
    shoot.brood = broodOf(shoot, parent);
    if (m_settings[m_type.bears] == WeberPenn::Bearing::Fan)
        shoot.children = std::lround(shoot.brood.count) * shoot.forking->limbs.size();
    else
        shoot.brood.spreadOver(*shoot.forking,
                               [&](std::size_t, std::size_t children, float) { shoot.children += children; });
}

Budget::Cost Level::costOf(const Shoot& shoot) {
    const std::size_t limbs = shoot.forking->limbs.size();
    const std::size_t joints = shoot.forking->joints.size();
    // One that was pruned away has cost time all the same.
    if (!shoot.isLargeEnough)
        return {.joints = joints};
    return {limbs, shoot.sides * (2 * joints * shoot.rings + limbs), joints * shoot.sampling.samplesPerJoint};
}

void Level::grow(const Shoot& shoot, std::uint32_t firstStem, std::uint32_t firstSample,
                 std::vector<Step>& steps) const {
    const Forking& forking = *shoot.forking;
    const Sampling& sampling = shoot.sampling;
    Skeleton& skeleton = m_growth.skeleton;
    trace(shoot, steps);
    const std::span<StemSample> samples =
        std::span(skeleton.samples).subspan(firstSample, costOf(shoot).joints + forking.limbs.size());
    sampleCourse(forking, steps, sampling, samples);

    const auto jointsOf = [&](const Forking::Limb& limb) { return forking.jointsInRow - limb.start; };
    for (std::uint32_t i = 0; i < forking.limbs.size(); ++i) {
        const Forking::Limb& limb = forking.limbs[i];
        const int joints = jointsOf(limb);
        const Attachment fork{firstStem + limb.parent,
                              1 - static_cast<float>(joints) /
                                      static_cast<float>(jointsOf(forking.limbs[limb.parent]))};
        skeleton.stems[firstStem + i] = {
            .id = m_growth.environment.reseeded(limbId(shoot.socket.id, limb)),
            .parent = i == 0 ? shoot.socket.parent : fork,
            .firstSample = static_cast<std::uint32_t>(firstSample + sampling.firstSampleOf(forking, i)),
            .joints = static_cast<std::uint16_t>(joints * sampling.samplesPerJoint),
            .node = m_growth.node,
            .length = sampling.stride * static_cast<float>(joints) / sinCos(sampling.coil).cos,
            .scale = shoot.socket.scale,
            .textureSize = m_settings[m_type.textureSize](shoot.socket),
            .section = {0,
                        static_cast<std::uint16_t>(std::max(m_settings[m_type.lobes].whole(shoot.socket), 1)),
                        shoot.sides},
            .segments = static_cast<std::uint16_t>(joints * shoot.rings),
            .capped = true};
    }
}

} // namespace meristem::weber_penn
