#include "core/texture/noise.h"

#include "core/mesh/lanes.h"
#include "core/texture/field.h"

namespace meristem {
namespace {

constexpr float mostCells = 640;
constexpr float firstStrength = 1.7F;

float eased(float share) {
    return share * share * (3 - 2 * share);
}

/// The noise along one side of a cell, at some height within it: its value, and its slope across.
glm::vec2 sideOf(const RandomGrid& grid, int cell, float up) {
    const auto fromCorner = [&](int corner, float above) {
        // A little height at the corners hides the grid, where plain gradient noise is always zero.
        return glm::vec2(grid.component(1)[corner] * above + 0.25F * grid.component(2)[corner],
                         grid.component(0)[corner]);
    };
    return glm::mix(fromCorner(cell, up), fromCorner(cell + grid.stride(), up - 1), eased(up));
}

float between(glm::vec2 left, glm::vec2 right, float across) {
    return glm::mix(left.x + left.y * across, right.x + right.y * (across - 1), eased(across));
}

} // namespace

RandomGrid::RandomGrid(glm::vec2 cells, Dice& dice)
    : m_cells(glm::clamp(glm::round(cells), 1.F, mostCells)), m_shift{5 + dice.roll(), 5 + dice.roll()},
      m_stride(static_cast<int>(m_cells.x) + 3) {
    const glm::ivec2 count(m_cells);
    const std::uint64_t salt = dice.salt();
    for (std::vector<float>& values : m_components)
        values.resize(static_cast<std::size_t>(m_stride) * (count.y + 2));
    forEachPixel({m_stride, count.y + 2}, [&](glm::ivec2 at, std::size_t index) {
        const std::uint64_t hash = hashPair(withinEdges(at.y - 1, count.y, Edges::Tile) << 16 |
                                                withinEdges(at.x - 1, count.x, Edges::Tile),
                                            salt);
        for (int axis = 0; axis < 3; ++axis)
            m_components[axis][index] = signedFromHash(hash << 20 * axis);
    });
}

TilingNoise::TilingNoise(glm::vec2 cells, Dice& dice, int octaves, float gain) : m_gain(gain) {
    for (int octave = 0; octave < octaves; ++octave, cells *= 2.1F)
        m_octaves.emplace_back(cells, dice);
}

float TilingNoise::operator()(glm::vec2 uv) const {
    float sum = 0;
    float strength = firstStrength;
    for (const RandomGrid& grid : m_octaves) {
        const auto [cell, within] = grid.locate(uv);
        sum += strength * between(sideOf(grid, cell, within.y), sideOf(grid, cell + 1, within.y), within.x);
        strength *= m_gain;
    }
    return sum;
}

std::vector<float> TilingNoise::sampled(int size) const {
    const auto count = static_cast<std::size_t>(size);
    std::vector<float> sums(count * count);
    float strength = firstStrength;
    for (const RandomGrid& grid : m_octaves) {
        std::vector<RandomGrid::Place> diagonal;
        std::vector<int> columns;
        for (int i = 0; i < size; ++i) {
            diagonal.push_back(
                grid.locate(glm::vec2((static_cast<float>(i) + 0.5F) / static_cast<float>(size))));
            columns.push_back(diagonal.back().cell % grid.stride());
        }
        forEachBlock(count, 64, {}, [&](std::size_t first, std::size_t last) {
            std::vector<glm::vec2> sides(grid.stride());
            for (std::size_t row = first; row < last; ++row) {
                for (int i = 0; i < grid.stride(); ++i)
                    sides[i] = strength *
                               sideOf(grid, diagonal[row].cell - columns[row] + i, diagonal[row].within.y);
                for (std::size_t i = 0; i < count; ++i)
                    sums[row * count + i] +=
                        between(sides[columns[i]], sides[columns[i] + 1], diagonal[i].within.x);
            }
        });
        strength *= m_gain;
    }
    return sums;
}

// It looks at three rows of four seeds, a row at a time.
TilingCells::Cell TilingCells::operator()(glm::vec2 uv) const {
    constexpr float stray = 0.45F;
    const RandomGrid::Place place = m_grid.locate(uv);
    const glm::vec2 within = place.within;
    const int first = place.cell - m_grid.stride() - 1;
    std::array<float, 12> right, up, squares;
    for (int row = 0; row < 3; ++row) {
        const auto seeds = [&](int axis) {
            return stray * Lanes::load_unaligned(m_grid.component(axis) + first + row * m_grid.stride());
        };
        const Lanes x = within.x - Lanes{-0.5F, 0.5F, 1.5F, 2.5F} - seeds(0);
        const Lanes y = within.y + 0.5F - static_cast<float>(row) - seeds(1);
        x.store_unaligned(&right[4 * row]);
        y.store_unaligned(&up[4 * row]);
        (x * x + y * y).store_unaligned(&squares[4 * row]);
    }
    const auto nearest = static_cast<int>(std::ranges::min_element(squares) - squares.begin());
    Lanes least(1);
    for (int i = 0; i < 12; i += 4) {
        const Lanes x = (Lanes::load_unaligned(&right[i]) - right[nearest]) * m_grid.cells().x;
        const Lanes y = (Lanes::load_unaligned(&up[i]) - up[nearest]) * m_grid.cells().y;
        const Lanes past = (Lanes::load_unaligned(&squares[i]) - squares[nearest]) * 0.5F;
        const Lanes normal = x * x + y * y;
        least = xsimd::min(least, xsimd::select(normal > 0, past * past / normal, Lanes(1)));
    }
    std::array<float, 4> insets;
    least.store_unaligned(insets.data());
    return {{right[nearest], up[nearest]},
            m_grid.component(2)[first + nearest / 4 * m_grid.stride() + nearest % 4],
            std::sqrt(std::ranges::min(insets))};
}

} // namespace meristem
