#pragma once

#include "core/mesh/wood/limbs.h"

namespace meristem::wood {

inline constexpr float fullTurn = 2 * std::numbers::pi_v<float>;
inline constexpr int mostSides = 256;

/// From `b` to `a` the short way round, in turns.
inline float turnsApart(float a, float b) {
    return glm::fract(a - b + 0.5F) - 0.5F;
}

/// A place on a limb's axis. Its surface lies at `centre + radius * (x sin a + z cos a)`.
struct Station {
    glm::vec3 centre;
    float radius;
    glm::vec3 x;
    /// Metres from the limb's base. Below zero where a trunk goes on under the ground.
    float along;
    glm::vec3 heading;
    /// The same distance, counted in radii.
    float reach;
    std::uint32_t stem;

    [[nodiscard]] glm::vec3 z() const { return glm::cross(x, heading); }
};

/// A ridge at the foot of a trunk, which a root may carry on.
struct Buttress {
    /// Its place around the stem, in turns.
    float around;
    /// About 1.
    float size;
};

Buttress buttressOf(const Stem& stem, int index, int count);

/// Whether a stem starts its node's growth there, and is no fork, root or stub of it. Only those get a foot.
bool leadsItsNode(const Skeleton& skeleton, const Stem& stem);

/// The sides that keep a round stem within a tolerance.
int sidesFor(float radius, float tolerance);

/// All that takes a limb's surface away from a round tube, and how fine a mesh that calls for.
class Relief {
public:
    Relief(const Limbs& limbs, std::uint32_t limb);

    [[nodiscard]] bool hasFoot() const { return m_footHeight > 0; }
    /// What the flare multiplies the radius by.
    [[nodiscard]] float flareAt(float along) const {
        return hasFoot() ? 1 + m_surface.flare * footAt(along, m_footHeight) : 1;
    }
    [[nodiscard]] bool isRound(const Station& station) const;

    struct Grain {
        int sides;
        /// The longest that a segment may be, in metres.
        float spacing;
    };
    [[nodiscard]] Grain grainAt(std::uint32_t stem, float along, float radius) const;
    /// No station of the stem gets more, if it is no thicker than `radius`.
    static int mostSidesOf(const Stem& stem, const WoodSurface& surface, bool ribbed, float radius,
                           float tolerance);

    /// What the radius is multiplied by at each corner of a ring.
    void shape(const Station& station, std::span<float> corners) const;

private:
    struct Knot {
        float around;
        float along;
        /// As a share of the stem's radius.
        float size;
    };

    [[nodiscard]] float footAt(float along, float height) const;
    void addButtresses(const Station& station, std::span<float> corners) const;
    void addNoise(const Station& station, std::span<float> corners) const;
    void addKnots(const Station& station, std::span<float> corners) const;

    const Limbs& m_limbs;
    const WoodSurface& m_surface;
    const Stem& m_first;
    float m_footHeight = 0;
    std::vector<Knot> m_knots;
};

} // namespace meristem::wood
