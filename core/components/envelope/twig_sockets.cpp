#include "core/components/envelope/twig_sockets.h"

#include "core/components/envelope/envelope.h"
#include "core/math/direction.h"

namespace meristem {
namespace {

using Twigs = std::shared_ptr<const std::vector<Twig>>;

Socket socketOn(const Skeleton& skeleton, const Twig& twig, float along) {
    const Stem& stem = skeleton.stems[twig.stem];
    const StemSample place = skeleton.sampleAt(stem, along);
    Socket socket = tipSocket({.scale = stem.scale,
                               .id = stem.id,
                               .parent = {twig.stem, along},
                               .depth = twig.depth,
                               .tint = twig.tint},
                              place.frame, place.position);
    socket.parentRadius = place.radius;
    return socket;
}

/// Turns a frame by a share of the way to heading along a surface and facing out of it.
glm::quat laidFlat(const glm::quat& frame, glm::vec3 outward, float share) {
    const glm::vec3 heading = headingOf(frame);
    const glm::vec3 across = unitOr(glm::cross(heading, outward), glm::cross(heading, faceOf(frame)));
    return blendFrames(frame, glm::quat_cast(glm::mat3(across, glm::cross(outward, across), outward)), share);
}

class TipSockets : public SocketSource {
public:
    TipSockets(const Skeleton& skeleton, Twigs twigs) : m_skeleton(skeleton), m_twigs(std::move(twigs)) {}

    [[nodiscard]] std::size_t size() const override { return m_twigs->size(); }

    void fill(std::size_t first, std::span<Socket> sockets) const override {
        for (Socket& socket : sockets)
            socket = socketOn(m_skeleton, (*m_twigs)[first++], 1);
    }

private:
    const Skeleton& m_skeleton;
    Twigs m_twigs;
};

class SpiralSockets : public SocketRuns {
public:
    SpiralSockets(const Growth& growth, Twigs twigs)
        : m_settings(growth.settings), m_skeleton(growth.skeleton), m_twigs(std::move(twigs)),
          m_children(static_cast<std::uint32_t>(m_settings.node()[envelopeType().children].value)) {
        for (const Twig& twig : *m_twigs)
            addRun(static_cast<std::size_t>(std::min(std::ceil(m_skeleton.stems[twig.stem].length / twig.gap),
                                                     static_cast<float>(m_children))));
    }

    void fill(std::size_t first, std::span<Socket> sockets) const override {
        forEachRun(first, sockets, [&](std::size_t run, std::size_t slot, std::span<Socket> part) {
            for (Socket& socket : part)
                socket = socketAt((*m_twigs)[run], static_cast<std::uint32_t>(slot++));
        });
    }

private:
    /// Slots count from the tip, so that they keep their ids as the twig grows.
    [[nodiscard]] Socket socketAt(const Twig& twig, std::uint32_t slot) const {
        const Envelope& type = envelopeType();
        const Stem& stem = m_skeleton.stems[twig.stem];
        Socket socket =
            socketOn(m_skeleton, twig, std::max(1 - static_cast<float>(slot) * twig.gap / stem.length, 0.F));
        socket.id = hashPair(stem.id, slot);
        socket.clearance = socket.parentRadius;
        socket.age = static_cast<float>(slot) / static_cast<float>(std::max(m_children, 2U) - 1);
        socket.along = 1 - socket.age;
        socket.index = m_children - 1 - slot;
        socket.count = m_children;
        const float azimuth = withinOneTurn(360 * unitFromHash(stem.id) + goldenAngle * slot);
        socket.frame = pitched(rolled(socket.frame, azimuth), m_settings[type.childAngle](socket));
        if (twig.outward != glm::vec3(0))
            socket.frame = laidFlat(socket.frame, twig.outward, m_settings[type.clipped](socket));
        socket.scale = boundedScale(socket.scale * m_settings[type.childSize](socket));
        return socket;
    }

    const Settings& m_settings;
    const Skeleton& m_skeleton;
    Twigs m_twigs;
    std::uint32_t m_children;
};

} // namespace

Offspring twigSockets(const Growth& growth, std::vector<Twig> twigs) {
    const auto held = std::make_shared<const std::vector<Twig>>(std::move(twigs));
    return {std::make_shared<TipSockets>(growth.skeleton, held),
            std::make_shared<SpiralSockets>(growth, held)};
}

} // namespace meristem
