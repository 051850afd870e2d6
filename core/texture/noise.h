#pragma once

#include "core/math/hash.h"

#include <glm/glm.hpp>

#include <array>
#include <memory>
#include <vector>

namespace meristem {

/// Random values in turn, for one texture. Patterns are laid out on one thread, so a stream is safe here.
class Dice {
public:
    explicit Dice(int seed) : m_seed(seed) {}

    std::uint64_t salt() { return hashPair(++m_throws, m_seed); }
    /// From -1 to 1.
    float roll() { return signedFromHash(salt()); }

private:
    std::uint64_t m_seed;
    std::uint64_t m_throws = 0;
};

/// A random vector for each cell of a grid that repeats in the unit square.
class RandomGrid {
public:
    RandomGrid(glm::vec2 cells, Dice& dice);

    struct Place {
        /// A place in the components. The neighbours lie around it, `stride` to a row, with one more to the
        /// right.
        int cell;
        glm::vec2 within;
    };

    /// `uv` may lie a few squares outside.
    [[nodiscard]] Place locate(glm::vec2 uv) const {
        const glm::vec2 shifted = uv + m_shift;
        const glm::vec2 place = (shifted - glm::vec2(glm::ivec2(shifted))) * m_cells;
        const glm::ivec2 cell(place);
        return {(cell.y + 1) * m_stride + cell.x + 1, place - glm::vec2(cell)};
    }

    [[nodiscard]] const float* component(int axis) const { return m_components[axis].data(); }
    [[nodiscard]] int stride() const { return m_stride; }
    [[nodiscard]] glm::vec2 cells() const { return m_cells; }

private:
    glm::vec2 m_cells;
    /// Keeps the lines of different grids apart.
    glm::vec2 m_shift;
    int m_stride;
    std::array<std::vector<float>, 3> m_components;
};

/// Gradient noise, from about -1 to 1, that repeats in the unit square. GLM's takes ten times as long.
class TilingNoise {
public:
    /// Each octave is twice as fine as the last, and `gain` times as strong.
    TilingNoise(glm::vec2 cells, Dice& dice, int octaves = 1, float gain = 0.5F);

    [[nodiscard]] float operator()(glm::vec2 uv) const;

    /// At the middle of each pixel of a square, bottom row first.
    [[nodiscard]] std::vector<float> sampled(int size) const;

private:
    std::vector<RandomGrid> m_octaves;
    float m_gain;
};

/// The same for a noise that is read only at a square's own pixels, which is several times faster.
class PixelNoise {
public:
    PixelNoise(int size, glm::vec2 cells, Dice& dice, int octaves = 1, float gain = 0.5F)
        : m_size(size), m_values(std::make_shared<std::vector<float>>(
                            TilingNoise(cells, dice, octaves, gain).sampled(size))) {}

    [[nodiscard]] float operator()(glm::vec2 uv) const {
        const glm::ivec2 pixel(uv * static_cast<float>(m_size));
        return (*m_values)[static_cast<std::size_t>(pixel.y) * m_size + pixel.x];
    }

private:
    int m_size;
    std::shared_ptr<const std::vector<float>> m_values;
};

/// Voronoi cells that repeat in the unit square.
class TilingCells {
public:
    TilingCells(glm::vec2 cells, Dice& dice) : m_grid(cells, dice) {}

    struct Cell {
        /// From the cell's seed, in cells.
        glm::vec2 offset;
        /// From -1 to 1, and the same all over the cell.
        float luck;
        /// The distance to the cell's border, in UV.
        float inset;
    };

    [[nodiscard]] Cell operator()(glm::vec2 uv) const;

private:
    RandomGrid m_grid;
};

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower.
inline float ramp(float from, float to, float value) {
    const float t = std::min(std::max((value - from) / (to - from), 0.F), 1.F);
    return t * t * (3 - 2 * t);
}

} // namespace meristem
