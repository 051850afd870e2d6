#pragma once

#include "core/mesh/tint.h"

#include <array>
#include <string_view>

namespace meristem {

/// A season is a number, whose whole values stand for these.
inline constexpr std::array<std::string_view, 6> seasonNames{"buds",  "blossom", "summer",
                                                             "fruit", "autumn",  "bare"};
inline constexpr float summer = 2;
inline constexpr float lastSeason = seasonNames.size() - 1;

/// The name of the nearest stage.
std::string_view seasonName(double season);

/// What an organ is through the year.
enum class Seasonal { Always, Leaf, Bud, Blossom, Fruit };

struct OrganYear {
    Seasonal kind = Seasonal::Always;
    /// In stages, from -1 to 1. The year's two ends stay where they are.
    float delay = 0;
    /// In sRGB: of a leaf that unfolds, and of unripe fruit.
    glm::u8vec3 youngColour{};
    std::array<glm::u8vec3, 2> autumnColours{};
};

/// Each is from 0 for the first organs to 1 for the last.
struct Lateness {
    float growing;
    float falling;
    /// A leaf that is late in this falls before it has reached its last colour.
    float finishing = 0;
};

struct Phase {
    /// A share of the full size. Zero while the organ is not there.
    float size = 1;
    /// One of a few that do not depend on the season, so that their textures are made once.
    Tint tint{};
};

Phase phaseOf(const OrganYear& year, float season, Lateness lateness);

} // namespace meristem
