#include "core/components/weber_penn/level_sockets.h"

namespace meristem::weber_penn {
namespace {

class ChildPlacer {
public:
    ChildPlacer(const WeberPenn& type, const Growth& growth, const GrownShoot& grown,
                std::span<Socket> sockets)
        : m_type(type), m_settings(growth.settings), m_skeleton(growth.skeleton), m_grown(grown),
          m_shoot(grown.shoot), m_forking(*m_shoot.forking), m_sockets(sockets) {}

    void alongStems() {
        const bool bearsStems = m_settings[m_type.bears] == WeberPenn::Bearing::Stems;
        const float spacing = m_settings[m_type.spacing](m_shoot.socket);
        std::vector<Turning> turnings{Turning(m_settings[m_type.arrangement] == WeberPenn::Order::Alternate)};
        m_shoot.brood.spreadOver(m_forking, [&](std::size_t at, std::size_t count, float start) {
            const Forking::Joint& joint = m_forking.joints[at];
            if (m_forking.startsFork(joint))
                turnings.push_back(turnings[m_forking.limbs[joint.limb].parent].forFork());
            for (std::size_t i = 0; i < count; ++i) {
                const std::uint64_t id = idOf(joint, i);
                const float slot =
                    static_cast<float>(i) + 0.5F + (bearsStems ? 0.25F : 0.5F) * m_random.signedUnit(id);
                const float where = start + slot * (1 - start) * spacing / static_cast<float>(count);
                Socket& socket = addSocket(at, where, id);
                const float angle = m_settings[m_type.childAngle](socket) +
                                    m_settings[m_type.angleFall](socket) * (1 - 2 * socket.along);
                socket.frame = pitched(
                    rolled(socket.frame, turnings[joint.limb].next(m_settings[m_type.childTurn](socket))),
                    angle);
                if (bearsStems)
                    socket.scale *= crownWidth(distanceOf(joint, where));
                else
                    poseLeaf(socket);
            }
        });
    }

    void inFans() {
        const std::size_t count = m_sockets.size() / m_forking.limbs.size();
        const auto leaves = static_cast<float>(count);
        const float opening = m_settings[m_type.fanAngle](m_shoot.socket);
        const float scatter = m_settings[m_type.fanScatter](m_shoot.socket);
        for (std::size_t at = 0; at < m_forking.joints.size(); ++at)
            for (std::size_t i = 0; i < count && m_forking.joints[at].index + 1 == m_forking.jointsInRow;
                 ++i) {
                Socket& socket = addSocket(at, 1, idOf(m_forking.joints[at], i));
                socket.along = (static_cast<float>(i) + 0.5F) / leaves;
                socket.clearance = 0;
                // The middle leaf of an odd fan goes straight on, as a single grain on its stalk must.
                if (2 * i + 1 != count)
                    socket.frame =
                        pitched(yawed(socket.frame, opening * (socket.along - 0.5F) +
                                                        scatter / leaves * m_random.signedUnit(socket.id)),
                                m_settings[m_type.childAngle](socket));
                poseLeaf(socket);
            }
    }

private:
    [[nodiscard]] std::uint64_t idOf(const Forking::Joint& joint, std::size_t ordinal) const {
        return hashPair(m_skeleton.stems[m_grown.firstStem + joint.limb].id,
                        std::uint64_t{joint.index} << 24 | ordinal);
    }

    [[nodiscard]] float distanceOf(const Forking::Joint& joint, float where) const {
        return (static_cast<float>(joint.index) + where) * m_shoot.sampling.stride;
    }

    [[nodiscard]] float crownWidth(float distance) const {
        const float length = m_shoot.lineage.length;
        const float bare = m_shoot.lineage.bare * m_settings[m_type.crownHeight](m_shoot.socket) *
                           m_shoot.socket.scale * static_cast<float>(m_settings.node()[m_type.length].value);
        return length == bare ? 0
                              : widthOf(m_settings[m_type.crown], (length - distance) / (length - bare),
                                        m_grown.envelope);
    }

    /// It heads along the stem. `where` can pass the joint's end, on a stem that is buried in its parent.
    Socket& addSocket(std::size_t at, float where, std::uint64_t id) {
        const Forking::Joint& joint = m_forking.joints[at];
        const int start = m_forking.limbs[joint.limb].start;
        const Attachment parent{m_grown.firstStem + joint.limb,
                                glm::clamp((static_cast<float>(joint.index - start) + where) /
                                               static_cast<float>(m_forking.jointsInRow - start),
                                           0.F, 1.F)};
        const StemSample sample = m_skeleton.sampleAt(m_skeleton.stems[parent.stem], parent.along);
        const Lineage& lineage = m_shoot.lineage;
        const float distance = distanceOf(joint, where);
        const float along =
            glm::clamp((distance / lineage.length - lineage.bare) / (1 - lineage.bare), 0.F, 1.F);
        // Species' angles are measured from the straight joint. Leaves follow the curve, or a frond would
        // have steps.
        const bool followsCurve =
            m_settings[m_type.bears] != WeberPenn::Bearing::Stems && m_shoot.sampling.coil == 0;
        Socket& socket = m_sockets[m_placed];
        socket = {.frame = followsCurve ? sample.frame : m_grown.steps[at].frame,
                  .position = sample.position,
                  .scale = lineage.childScale,
                  .id = id,
                  .parent = parent,
                  .parentRadius = m_shoot.sampling.girth.radiusAt(distance),
                  .clearance = sample.radius,
                  .along = along,
                  .age = 1 - along,
                  .index = m_placed++,
                  .count = static_cast<std::uint32_t>(m_sockets.size()),
                  .depth = m_shoot.socket.depth + 1,
                  .tint = m_shoot.socket.tint};
        socket.scale *= m_settings[m_type.childSize](socket);
        return socket;
    }

    void poseLeaf(Socket& socket) const {
        if (const float share = m_settings[m_type.faceOutward](socket); share > 0)
            socket.frame = facingOutward(socket.frame, socket.position - m_grown.envelope.foot, share);
        socket.clearance += m_settings[m_type.childOffset](socket);
    }

    const WeberPenn& m_type;
    const Settings& m_settings;
    const Skeleton& m_skeleton;
    const GrownShoot& m_grown;
    const Shoot& m_shoot;
    const Forking& m_forking;
    std::span<Socket> m_sockets;
    std::uint32_t m_placed = 0;
    Random m_random = m_settings.random("scattered children");
};

} // namespace

void placeTips(const Skeleton& skeleton, const GrownShoot& grown, std::span<Socket> tips) {
    Socket apex = grown.shoot.socket;
    apex.scale = boundedScale(grown.shoot.scale);
    for (std::uint32_t stem = grown.firstStem; Socket & tip : tips) {
        const StemSample& end = skeleton.samplesOf(skeleton.stems[stem]).back();
        apex.id = skeleton.stems[stem].id;
        apex.parent = {stem++, 1};
        tip = tipSocket(apex, end.frame, end.position);
        tip.parentRadius = end.radius;
    }
}

void placeChildren(const WeberPenn& type, const Growth& growth, const GrownShoot& grown,
                   std::span<Socket> sockets) {
    ChildPlacer placer(type, growth, grown, sockets);
    if (growth.settings[type.bears] == WeberPenn::Bearing::Fan)
        placer.inFans();
    else
        placer.alongStems();
    for (Socket& socket : sockets)
        socket.scale = socket.scale > 0 ? boundedScale(socket.scale) : 0;
}

} // namespace meristem::weber_penn
