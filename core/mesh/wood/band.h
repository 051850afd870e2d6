#pragma once

#include <cstdint>

namespace meristem::wood {

/// Walks the triangles between two rings, once round. `visit(low, high, onLow)` gets the corner that each
/// starts at on either ring. It is (low, low + 1, high) if `onLow`, and otherwise (low, high + 1, high).
template <typename Visit>
void forEachTriangleOfBand(std::uint32_t lowSides, std::uint32_t highSides, const Visit& visit) {
    for (std::uint32_t low = 0, high = 0; low < lowSides || high < highSides;) {
        const bool onLow = (2 * low + 1) * highSides <= (2 * high + 1) * lowSides;
        visit(low, high, onLow);
        ++(onLow ? low : high);
    }
}

} // namespace meristem::wood
