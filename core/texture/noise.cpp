#include "core/texture/noise.h"

#include "core/texture/field.h"

namespace meristem {
namespace {

constexpr float mostCells = 640;

template <typename Visit>
void forEachSeed(const RandomGrid& grid, RandomGrid::Place place, const Visit& visit) {
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x) {
            const glm::vec3 seed = place.cell[y * grid.stride() + x];
            visit(place.within - glm::vec2(x, y) - 0.5F - 0.45F * glm::vec2(seed), seed.z);
        }
}

} // namespace

RandomGrid::RandomGrid(glm::vec2 cells, Dice& dice)
    : m_cells(glm::clamp(glm::round(cells), 1.F, mostCells)), m_shift{5 + dice.roll(), 5 + dice.roll()},
      m_stride(static_cast<int>(m_cells.x) + 2) {
    const glm::ivec2 count(m_cells);
    const std::uint64_t salt = dice.salt();
    m_vectors.reserve(static_cast<std::size_t>(m_stride) * (count.y + 2));
    for (int y = -1; y <= count.y; ++y)
        for (int x = -1; x <= count.x; ++x) {
            const std::uint64_t hash =
                hashPair(withinEdges(y, count.y, Edges::Tile) << 16 | withinEdges(x, count.x, Edges::Tile), salt);
            m_vectors.emplace_back(signedFromHash(hash), signedFromHash(hash << 20), signedFromHash(hash << 40));
        }
}

TilingNoise::TilingNoise(glm::vec2 cells, Dice& dice, int octaves, float gain) : m_gain(gain) {
    for (int octave = 0; octave < octaves; ++octave, cells *= 2.1F)
        m_octaves.emplace_back(cells, dice);
}

float TilingNoise::operator()(glm::vec2 uv) const {
    float sum = 0;
    float strength = 1.7F;
    for (const RandomGrid& grid : m_octaves) {
        const RandomGrid::Place place = grid.locate(uv);
        const auto fromCorner = [&](int x, int y) {
            const glm::vec3 corner = place.cell[y * grid.stride() + x];
            // A little height at the corners hides the grid, where plain gradient noise is always zero.
            return glm::dot(glm::vec2(corner), place.within - glm::vec2(x, y)) + 0.25F * corner.z;
        };
        const glm::vec2 blend = place.within * place.within * (3.F - 2.F * place.within);
        sum += strength * glm::mix(glm::mix(fromCorner(0, 0), fromCorner(1, 0), blend.x),
                                   glm::mix(fromCorner(0, 1), fromCorner(1, 1), blend.x), blend.y);
        strength *= m_gain;
    }
    return sum;
}

TilingCells::Cell TilingCells::nearest(glm::vec2 uv) const {
    Cell cell{};
    float least = 100;
    forEachSeed(m_grid, m_grid.locate(uv), [&](glm::vec2 offset, float luck) {
        if (const float squared = glm::dot(offset, offset); squared < least) {
            least = squared;
            cell = {offset, luck};
        }
    });
    return cell;
}

TilingCells::Cell TilingCells::operator()(glm::vec2 uv) const {
    Cell cell = nearest(uv);
    float least = 1;
    forEachSeed(m_grid, m_grid.locate(uv), [&](glm::vec2 offset, float) {
        const glm::vec2 apart = offset - cell.offset;
        const glm::vec2 normal = apart * m_grid.cells();
        const float past = glm::dot(offset + cell.offset, apart) / 2;
        const float squared = glm::dot(normal, normal);
        least = std::min(least, squared > 0 ? past * past / squared : 1);
    });
    cell.inset = std::sqrt(least);
    return cell;
}

} // namespace meristem
