#pragma once

#include "core/mesh/wood/relief.h"

namespace meristem::wood {

/// A limb's axis: two or more stations, close enough to choose its rings from.
using Path = std::vector<Station>;

/// Follows a limb's stems, and eases the bends that are too tight for its thickness.
void tracePath(const Limbs& limbs, std::uint32_t limb, const Relief& relief, Path& path);

/// The most stations that one joint or segment of a stem gives.
int mostStationsPerJoint(const WoodSurface& surface);

/// Whether a vector of this squared length can be brought to unit length.
inline bool hasDirection(float squared) {
    return squared > 1e-30F && squared < 1e30F;
}

/// `direction` at unit length, or `otherwise` if it has none.
inline glm::vec3 unitOr(glm::vec3 direction, const glm::vec3& otherwise) {
    const float squared = glm::dot(direction, direction);
    if (!hasDirection(squared)) [[unlikely]]
        return {otherwise.x, otherwise.y, otherwise.z};
    return direction * (1 / std::sqrt(squared));
}

inline Station mixed(const Station& a, const Station& b, float t) {
    const glm::vec3 heading = unitOr(glm::mix(a.heading, b.heading, t), a.heading);
    const glm::vec3 x = glm::mix(a.x, b.x, t);
    return {glm::mix(a.centre, b.centre, t),
            glm::mix(a.radius, b.radius, t),
            unitOr(x - heading * glm::dot(x, heading), a.x),
            glm::mix(a.along, b.along, t),
            heading,
            glm::mix(a.reach, b.reach, t),
            b.stem};
}

/// The station or ring below a place, and how far towards the next one that place lies.
template <typename Stations>
inline std::pair<std::size_t, float> spanAt(const Stations& stations, float along) {
    // Unlike upper_bound, this search has no branch to guess wrong.
    std::size_t below = 0;
    for (std::size_t count = stations.size() - 1; count > 1; count -= count / 2)
        below += stations[below + count / 2].along <= along ? count / 2 : 0;
    const float start = stations[below].along;
    return {below, glm::clamp((along - start) / (stations[below + 1].along - start), 0.F, 1.F)};
}

template <typename Stations>
Station stationAt(const Stations& stations, float along) {
    const auto [below, t] = spanAt(stations, along);
    return mixed(stations[below], stations[below + 1], t);
}

} // namespace meristem::wood
