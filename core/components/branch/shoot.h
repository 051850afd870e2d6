#pragma once

#include "core/components/branch/branch.h"

namespace meristem {

/// How much one shoot will write, which is known before it grows.
struct ShootPlan {
    int forks;
    int relays;
    /// These are for each of its stems.
    std::uint16_t joints;
    std::uint16_t segments;
    std::uint16_t sides;
    std::size_t stems;
    /// The stems that nothing continues.
    std::size_t ends;
    std::size_t tips;
    bool dead;
    /// It is one stem, which ends early.
    bool broken;
};

/// The part of its shoot that a stem covers, from 0 at the base to 1 at the tips.
struct Stretch {
    std::uint32_t shoot;
    float from;
    float to;
};

/// Where a shoot writes. `stretch` and `tip` are null where those are not wanted.
struct ShootOutput {
    std::uint32_t shoot;
    std::uint32_t stem;
    std::uint32_t sample;
    Stretch* stretch;
    Socket* tip;
};

class ShootGrower {
public:
    ShootGrower(const Branch& type, const Growth& growth);

    [[nodiscard]] ShootPlan plan(const Socket& socket) const;
    [[nodiscard]] Budget::Cost cost(const ShootPlan& plan) const;
    void grow(const Socket& socket, const ShootPlan& plan, ShootOutput output) const;

private:
    class Shoot;

    const Branch& m_type;
    const Settings& m_settings;
    const Growth& m_growth;
    Random m_crookRandom;
    Random m_forkRandom;
    Random m_fateRandom;
    PaintIndex m_deadPaint;
};

} // namespace meristem
