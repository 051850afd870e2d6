#pragma once

#include "core/texture/painters.h"

namespace meristem::tiling {

// Heights are in tiles. No noise has fewer than three cells across, since larger blotches betray the repeat.

using Surface = std::function<Texel(glm::vec2)>;

enum Stain { Furrow, Lichen, Moss };

/// Towards red above zero, and towards a cool grey below.
inline glm::vec3 warmed(float light, float warmth) {
    return light * (1.F + warmth * glm::vec3(1, 0.1F, -0.9F));
}

/// Another random value from a cell's own.
inline float again(float luck) {
    return 2 * glm::fract(luck * 97.3F) - 1;
}

/// In Flemish bond. At a density of 1, a tile holds 28 courses: about 2.1 m.
Surface brickwork(float density, float weathering, int size, Dice& dice);

} // namespace meristem::tiling
