#pragma once

#include "core/base/parallel.h"

#include <glm/glm.hpp>

#include <vector>

namespace meristem {

/// Calls `work(pixel, index)` in parallel for every pixel of an image, whose top row comes first.
template <typename Work>
void forEachPixel(glm::ivec2 size, const Work& work) {
    forEachBlock(size.y, 16, {}, [&](std::size_t first, std::size_t last) {
        for (std::size_t row = first; row < last; ++row)
            for (int column = 0; column < size.x; ++column)
                work(glm::ivec2(column, row), row * size.x + column);
    });
}

/// What lies past an image's border: its other side, or more of the same.
enum class Edges { Tile, Extend };

inline int withinEdges(int place, int count, Edges edges) {
    if (place >= 0 && place < count)
        return place;
    return edges == Edges::Tile ? (place % count + count) % count : std::clamp(place, 0, count - 1);
}

/// A number for each pixel, top row first.
struct Field {
    explicit Field(glm::ivec2 pixels) : size(pixels), values(static_cast<std::size_t>(size.x) * size.y) {}

    float& operator[](glm::ivec2 pixel) {
        return values[static_cast<std::size_t>(pixel.y) * size.x + pixel.x];
    }
    float operator[](glm::ivec2 pixel) const {
        return values[static_cast<std::size_t>(pixel.y) * size.x + pixel.x];
    }

    glm::ivec2 size;
    std::vector<float> values;
};

/// Close to a Gaussian blur, in a time that does not depend on the radius, which is in pixels.
Field blurred(Field field, glm::vec2 radius, Edges edges);

} // namespace meristem
