#pragma once

#include "core/growth/buds/model.h"

#include <limits>

namespace meristem::buds {

inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// Year 1 runs from age 0 to age 1.
using Year = std::uint16_t;
inline constexpr Year never = std::numeric_limits<Year>::max();

/// All that one apex has grown. The first axes are the seeds', in their order.
struct Axis {
    std::uint64_t id = 0;
    std::uint32_t plant = 0;
    std::uint16_t order = 0;
    /// When its apex died, flowered or fell.
    Year ended = never;
};

/// It comes after the one that it grows on, and never moves.
struct Internode {
    glm::quat frame;
    glm::vec3 end;
    /// The length of wood from the foot to its end, before the plant's scale.
    float way;
    std::uint32_t parent;
    std::uint32_t axis;
    /// Its place on its axis, from 0.
    std::uint16_t rank;
    Year born;
    Year fell;
    /// Its place in its year's shoot, and the internodes of that shoot.
    std::uint8_t place;
    std::uint8_t of;
};

struct Flower {
    std::uint64_t id;
    std::uint32_t internode;
    Year year;
    /// Around the axis. An apex has none.
    std::optional<float> azimuth;
};

/// Nothing is ever taken out, only dated, so it holds every age up to `years`.
struct History {
    std::vector<Axis> axes;
    std::vector<Internode> internodes;
    std::vector<Flower> flowers;
    int years = 0;
};

} // namespace meristem::buds
