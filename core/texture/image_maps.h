#pragma once

#include "core/texture/texture.h"

#include <span>

namespace meristem {

/// Spreads the colour of what is opaque under what is cut away, so that filtering leaves no dark or pale rim.
Texture bled(Texture texture);

/// The lightness in all three channels. What is see-through is black.
Texture greyed(Texture texture);

/// Cut out by the lightness of `opacity` in place of its own alpha, and as fine as the finer of the two.
Texture withOpacity(const Texture& colour, const Texture& opacity);

/// Lays equal cells out in rows, from the top left.
struct Atlas {
    explicit Atlas(std::size_t cells);

    /// The bottom left corner of a cell, in UV space.
    [[nodiscard]] glm::vec2 cornerOf(std::size_t cell) const;
    [[nodiscard]] glm::vec2 cellSize() const { return 1.F / glm::vec2(grid); }
    /// Stretches each picture over its cell.
    [[nodiscard]] Texture pack(std::span<const Texture* const> pictures) const;
    /// The most pixels that a cell may have each way.
    [[nodiscard]] glm::ivec2 largestCell() const { return 4096 / grid; }

    glm::ivec2 grid;
};

} // namespace meristem
