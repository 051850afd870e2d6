#include "core/growth/buds/light.h"

#include "core/base/buffer.h"
#include "core/base/parallel.h"
#include "core/math/direction.h"

#include <array>
#include <numeric>

namespace meristem::buds {
namespace {

/// A part of the sky, as the cells that its rays cross for each layer.
struct Beam {
    int x;
    int z;
    float weight;
};

constexpr std::array<Beam, 13> beams{{{0, 0, 2.5F},
                                      {1, 0, 1.2F},
                                      {-1, 0, 1.2F},
                                      {0, 1, 1.2F},
                                      {0, -1, 1.2F},
                                      {1, 1, 1},
                                      {-1, 1, 1},
                                      {1, -1, 1},
                                      {-1, -1, 1},
                                      {2, 0, 0.9F},
                                      {-2, 0, 0.9F},
                                      {0, 2, 0.9F},
                                      {0, -2, 0.9F}}};

/// Sparse or far-flung plants get larger cells, so that the grid costs no more than they do.
constexpr double cellsPerTuft = 48;
constexpr double fewestCells = 32768;
constexpr double mostCells = 4e6;
constexpr std::size_t tuftsPerBlock = 4096;
/// A wall gives back this share of the light that it hides.
constexpr float wallAlbedo = 0.3F;

class Grid {
public:
    Grid(std::span<const Tuft> tufts, const glm::mat3& axes, float cell) : m_cell(cell) {
        glm::vec3 low(std::numeric_limits<float>::max());
        glm::vec3 high = -low;
        for (const Tuft& tuft : tufts) {
            low = glm::min(low, tuft.position * axes);
            high = glm::max(high, tuft.position * axes);
        }
        m_top = high.y;
        const double allowed =
            std::min(fewestCells + cellsPerTuft * static_cast<double>(tufts.size()), mostCells);
        const auto counts = [&] { return glm::floor(glm::dvec3(high - low) / double{m_cell}) + 3.0; };
        while (counts().x * counts().y * counts().z > allowed)
            m_cell *= 1.125F;
        m_size = counts();

        m_depths.resize(layerSize() * m_size.y);
        m_cells.resize(tufts.size());
        m_layerStarts.resize(m_size.y + 2);
        std::vector<int> layers(tufts.size());
        const float perCell = 1 / m_cell;
        for (std::size_t i = 0; i < tufts.size(); ++i) {
            const glm::ivec3 at =
                glm::min(glm::ivec3((tufts[i].position * axes - low) * perCell), m_size - 1);
            layers[i] = at.y;
            m_cells[i] = static_cast<std::uint32_t>((at.y * m_size.z + at.z) * m_size.x + at.x);
            m_depths[m_cells[i]] += tufts[i].area * perCell * perCell;
            ++m_layerStarts[at.y + 2];
        }
        std::partial_sum(m_layerStarts.begin(), m_layerStarts.end(), m_layerStarts.begin());
        m_places.resize(tufts.size());
        m_sortedCells.resize(tufts.size());
        for (std::size_t i = 0; i < tufts.size(); ++i) {
            m_places[i] = m_layerStarts[layers[i] + 1]++;
            m_sortedCells[m_places[i]] = m_cells[i];
        }
    }

    /// Writes what is left of a beam at each tuft, in the order of placeOf.
    void shine(Beam beam, float* arriving) const {
        // One sheet of rays slides over the layers, so that no ray is copied.
        const std::ptrdiff_t slide = std::ptrdiff_t{beam.z} * m_size.x + beam.x;
        const std::ptrdiff_t travel = std::abs(slide) * m_size.y;
        std::vector<float> rays(layerSize() + travel, 1);
        float* sheet = rays.data() + (slide < 0 ? travel : 0);
        const float path = std::sqrt(static_cast<float>(1 + beam.x * beam.x + beam.z * beam.z));
        const std::size_t area = layerSize();
        for (int layer = m_size.y; layer-- > 0; sheet += slide) {
            for (std::ptrdiff_t row = 0; row < m_size.z; ++row)
                std::fill_n(sheet + row * m_size.x + (beam.x > 0 ? m_size.x - beam.x : 0), std::abs(beam.x),
                            1.F);
            const std::size_t first = area * layer;
            for (std::uint32_t i = m_layerStarts[layer]; i < m_layerStarts[layer + 1]; ++i)
                arriving[i] = sheet[m_sortedCells[i] - first];
            const float* depths = &m_depths[first];
            // The least keeps the numbers from becoming denormal, and slow.
            for (std::size_t i = 0; i < area; ++i)
                sheet[i] = std::max(sheet[i] / (1 + path * depths[i]), 1e-6F);
        }
    }

    [[nodiscard]] std::uint32_t placeOf(std::size_t tuft) const { return m_places[tuft]; }
    [[nodiscard]] float top() const { return m_top; }

    /// The share that the other tufts in its cell leave it.
    [[nodiscard]] float withinCell(std::size_t tuft, float area) const {
        return 1 / (1 + 0.5F * std::max(m_depths[m_cells[tuft]] - area / (m_cell * m_cell), 0.F));
    }

private:
    [[nodiscard]] std::size_t layerSize() const { return static_cast<std::size_t>(m_size.x) * m_size.z; }

    float m_cell;
    float m_top = 0;
    glm::ivec3 m_size{};
    std::vector<float> m_depths;
    std::vector<std::uint32_t> m_cells;
    std::vector<std::uint32_t> m_places;
    std::vector<std::uint32_t> m_sortedCells;
    std::vector<std::uint32_t> m_layerStarts;
};

/// The stand and the wall, whose shadows need no grid.
class Surroundings {
public:
    Surroundings(const Model& model, float top) : m_model(model) {
        if (!model.stand)
            return;
        for (const Seed& seed : model.seeds)
            m_centre += seed.position / static_cast<float>(model.seeds.size());
        m_canopy = glm::mix(m_centre.y, top, model.stand->height);
        m_edge = model.stand->arc < 360 ? sinCos(model.stand->arc / 2).cos : -2;
    }

    [[nodiscard]] float passing(glm::vec3 from, glm::vec3 towards) const {
        if (const std::optional<Wall>& wall = m_model.wall) {
            const float gap = wall->distance - glm::dot(from, wall->side);
            const float approach = glm::dot(towards, wall->side);
            if (gap * approach > 0 && from.y + towards.y * gap / approach < wall->height)
                return wallAlbedo;
        }
        return m_model.stand ? throughStand(*m_model.stand, from, towards) : 1;
    }

private:
    [[nodiscard]] float throughStand(const Stand& stand, glm::vec3 from, glm::vec3 towards) const {
        const glm::vec3 level(1, 0, 1);
        const glm::vec3 out = (from - m_centre) * level;
        const glm::vec3 run = towards * level;
        const float room = stand.radius * stand.radius - glm::dot(out, out);
        float toEdge = 0;
        if (room > 0) {
            const float speed = glm::dot(run, run);
            if (speed < 1e-6F)
                return 1;
            const float away = glm::dot(out, run);
            toEdge = (std::sqrt(away * away + speed * room) - away) / speed;
        }
        const glm::vec3 entry = out + run * toEdge;
        const float depth = m_canopy - from.y - towards.y * toEdge;
        if (depth <= 0 || glm::dot(entry, stand.side) < m_edge * glm::length(entry))
            return 1;
        const float dimming = 1 + depth / (towards.y * stand.radius);
        return 1 / (dimming * dimming);
    }

    const Model& m_model;
    glm::vec3 m_centre{0};
    float m_canopy = 0;
    float m_edge = 0;
};

} // namespace

std::vector<Exposure> exposuresOf(std::span<const Tuft> tufts, const Model& model, float cell, int year,
                                  const std::stop_token& stop) {
    if (tufts.empty())
        return {};
    const glm::mat3 axes = glm::mat3_cast(rolled(noTurn, withinOneTurn(year * goldenAngle)));
    const Grid grid(tufts, axes, cell);
    Buffer<float> arriving(beams.size() * tufts.size());
    forEachBlock(beams.size(), 1, stop, [&](std::size_t beam, std::size_t) {
        grid.shine(beams[beam], &arriving[beam * tufts.size()]);
    });

    std::array<glm::vec3, beams.size()> directions{};
    std::array<float, beams.size()> weights{};
    float whole = 0;
    float upward = 0;
    for (std::size_t i = 0; i < beams.size(); ++i) {
        directions[i] = axes * glm::normalize(glm::vec3(beams[i].x, 1, beams[i].z));
        weights[i] = beams[i].weight * (1.2F + glm::dot(directions[i], model.towardsLight));
        whole += weights[i];
        upward += weights[i] * directions[i].y;
    }

    const Surroundings surroundings(model, grid.top());
    const bool isAlone = !model.stand && !model.wall;
    std::vector<Exposure> exposures(tufts.size());
    forEachBlock(tufts.size(), tuftsPerBlock, stop, [&](std::size_t first, std::size_t last) {
        for (std::size_t tuft = first; tuft < last; ++tuft) {
            float light = 1e-9F;
            glm::vec3 from(0);
            for (std::size_t i = 0; i < beams.size(); ++i) {
                const float part = weights[i] * arriving[i * tufts.size() + grid.placeOf(tuft)] *
                                   (isAlone ? 1 : surroundings.passing(tufts[tuft].position, directions[i]));
                light += part;
                from += part * directions[i];
            }
            exposures[tuft] = {light / whole * grid.withinCell(tuft, tufts[tuft].area),
                               from / light - glm::vec3(0, upward / whole, 0)};
        }
    });
    return exposures;
}

} // namespace meristem::buds
