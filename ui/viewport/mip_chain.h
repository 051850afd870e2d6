#pragma once

#include "core/texture/texture.h"

#include <QByteArray>

#include <vector>

namespace meristem {

struct MipLevel {
    glm::ivec2 size;
    /// RGBA, top row first.
    QByteArray pixels;
};

/// From the largest level that is worth showing down to one pixel.
using MipChain = std::vector<MipLevel>;

/// Averages in linear light. Every level of a cut-out covers as much as the original does, so foliage does
/// not thin out with distance, and see-through pixels take their neighbours' colour, so edges get no fringe.
MipChain colourMipChain(const Texture& texture);

/// For maps that hold numbers and not colours.
MipChain dataMipChain(const Texture& texture);

} // namespace meristem
