#include "core/growth/weber_penn/forking.h"

#include "core/math/hash.h"

#include <optional>

namespace meristem::weber_penn {
namespace {

class Forker {
public:
    Forker(const ForkRule& rule, std::size_t mostJoints) : m_rule(rule), m_mostJoints(mostJoints) {}

    std::optional<Forking> next() {
        m_forking = {m_rule.joints};
        m_joints = 0;
        if (!addLimb({}, 0, 1))
            return std::nullopt;
        return std::move(m_forking);
    }

private:
    int forksAfter(int index) {
        if (index + 1 == m_rule.joints)
            return 0;
        return index == 0 && m_rule.baseForks > 0
                   ? m_rule.baseForks
                   : static_cast<int>(roundCarrying(m_rule.forksPerJoint, m_carry));
    }

    bool addLimb(Forking::Limb limb, std::uint32_t previous, float share) {
        limb.jointsBefore = static_cast<std::uint32_t>(m_joints);
        if ((m_joints += m_rule.joints - limb.start) > m_mostJoints)
            return false;
        const auto self = static_cast<std::uint32_t>(m_forking.limbs.size());
        m_forking.limbs.push_back(limb);
        for (int index = limb.start; index < m_rule.joints; ++index) {
            const auto forks = static_cast<std::uint16_t>(forksAfter(index));
            m_forking.joints.push_back({previous, self, static_cast<std::uint16_t>(index), forks, share});
            previous = static_cast<std::uint32_t>(m_forking.joints.size() - 1);
            share /= static_cast<float>(forks + 1);
            for (std::uint16_t ordinal = 1; ordinal <= forks; ++ordinal)
                if (!addLimb({.slot = hashPair(limb.slot, static_cast<std::uint64_t>(index) << 16 | ordinal),
                              .parent = self,
                              .start = static_cast<std::uint16_t>(index + 1),
                              .ordinal = ordinal},
                             previous, share))
                    return false;
        }
        return true;
    }

    ForkRule m_rule;
    std::size_t m_mostJoints;
    double m_carry = 0;
    Forking m_forking;
    std::size_t m_joints = 0;
};

} // namespace

std::vector<Forking> forkingsOf(const ForkRule& rule, std::size_t mostJoints) {
    constexpr std::size_t enoughJoints = 100'000;
    const std::size_t enoughStems = rule.forksPerJoint > 0 ? 240 : 1;
    Forker forker(rule, mostJoints);
    std::vector<Forking> forkings;
    for (std::size_t joints = 0; forkings.size() < enoughStems && joints < enoughJoints;) {
        auto forking = forker.next();
        if (!forking)
            return {};
        joints += forking->joints.size();
        forkings.push_back(std::move(*forking));
    }
    return forkings;
}

} // namespace meristem::weber_penn
