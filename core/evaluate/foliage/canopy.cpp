#include "core/evaluate/foliage/canopy.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace meristem {
namespace {

constexpr std::size_t mostPoints = 20'000;
constexpr int mostCellsAcross = 22;
/// The layers of leaves that a line through a full crown meets, on average.
constexpr float fullCrown = 2.6F;
/// A sprig of this many leaves and twigs is half as dense.
constexpr float halfCrownPoints = 300;

/// Adds points whose weights, in w, sum to 1. Ids choose them, so that they stay as others come and go.
template <typename Part, typename Point>
void addSample(std::vector<glm::vec4>& points, std::span<const Part> parts, const Point& pointOf) {
    const std::uint64_t skipped = std::bit_ceil(parts.size() / mostPoints + 1) - 1;
    const std::size_t first = points.size();
    for (const Part& part : parts)
        if ((part.id & skipped) == 0)
            points.emplace_back(pointOf(part), 0);
    for (glm::vec4& point : std::span(points).subspan(first))
        point.w = 1 / static_cast<float>(points.size() - first);
}

/// Close to exp(-layers), and the same on every machine.
float passing(float layers) {
    return 1 / (1 + layers * (1 + layers * (0.5F + layers * 0.25F)));
}

/// Towards a cell's faces and corners.
std::vector<glm::ivec3> directions() {
    std::vector<glm::ivec3> steps{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (int corner = 0; corner < 8; ++corner)
        steps.push_back(2 * glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1);
    return steps;
}

} // namespace

template <typename Visit>
void Canopy::forCellsAround(glm::vec3 point, const Visit& visit) const {
    const glm::vec3 place =
        glm::max(glm::vec3(0), glm::min((point - m_origin) * m_cellsPerMetre, glm::vec3(m_size) - 1.001F));
    const glm::ivec3 low(place);
    const std::array<glm::vec3, 2> shares{1.F - (place - glm::vec3(low)), place - glm::vec3(low)};
    for (int z = 0; z < 2; ++z)
        for (int y = 0; y < 2; ++y) {
            const int row = indexOf(low + glm::ivec3(0, y, z));
            const float share = shares[y].y * shares[z].z;
            visit(row, shares[0].x * share);
            visit(row + 1, shares[1].x * share);
        }
}

Canopy::Canopy(const Skeleton& wood, std::span<const Organ> leaves, glm::vec3 towardsLight) {
    std::vector<glm::vec4> points;
    addSample(points, leaves, [](const Organ& leaf) { return leaf.placement.position; });
    // The latest stems are the twigs.
    addSample(points, std::span(wood.stems).last(std::min(wood.stems.size(), 8 * mostPoints)),
              [&](const Stem& stem) { return wood.samplesOf(stem).back().position; });
    Bounds bounds;
    for (const glm::vec4& point : points)
        bounds.include(glm::vec3(point));
    const glm::vec3 extent = bounds.size();
    int across = 2;
    while (across < mostCellsAcross && std::cmp_less(across * across * across, 4 * points.size()))
        ++across;
    m_cellsPerMetre = static_cast<float>(across) / std::max({extent.x, extent.y, extent.z, 1e-4F});
    m_size = glm::ivec3(extent * m_cellsPerMetre) + 3;
    m_origin = (bounds.empty() ? glm::vec3(0) : bounds.min) +
               (extent - glm::vec3(m_size - 1) / m_cellsPerMetre) / 2.F;
    m_cells.assign(static_cast<std::size_t>(indexOf(m_size - 1)) + 1, glm::vec4(0));

    const std::vector<float> layers = layersOf(points);
    const auto brightness = [&](glm::ivec3 step) {
        return std::max(0.5F + glm::dot(glm::normalize(glm::vec3(step)), towardsLight), 0.F);
    };
    const std::vector<glm::ivec3> steps = directions();
    float sky = 0;
    for (const glm::ivec3 step : steps)
        sky += brightness(step);
    for (const glm::ivec3 step : steps)
        addLightFrom(step, brightness(step) / sky, layers);
}

std::vector<float> Canopy::layersOf(std::span<const glm::vec4> points) const {
    std::vector<float> layers(m_cells.size());
    float total = 0;
    for (const glm::vec4& point : points) {
        total += point.w;
        forCellsAround(glm::vec3(point), [&](int cell, float share) { layers[cell] += share * point.w; });
    }
    // The crown's silhouette in cells, from its volume as the leaves see it, which ignores stray twigs.
    float crowding = 1e-12F;
    for (const float layer : layers)
        crowding += layer * layer;
    const float volume = total * total / crowding;
    float side = 1;
    for (int step = 0; step < 24; ++step)
        side = (2 * side + volume / (side * side)) / 3;
    const auto count = static_cast<float>(points.size());
    const float area = fullCrown * 1.6F * side * side * count / (count + halfCrownPoints);
    for (float& layer : layers)
        layer *= area / std::max(total, 1.F);
    return layers;
}

void Canopy::addLightFrom(glm::ivec3 step, float weight, std::span<const float> layers) {
    const float stride = glm::length(glm::vec3(step));
    const glm::vec4 gain(glm::vec3(step) / stride, weight);
    // The layers from each cell to the open. Cells are taken in the order that the light reaches them.
    std::vector<float> depths(layers.size());
    const auto ordered = [&](int i, int axis) { return step[axis] > 0 ? m_size[axis] - 1 - i : i; };
    for (int z = 0; z < m_size.z; ++z)
        for (int y = 0; y < m_size.y; ++y)
            for (int x = 0; x < m_size.x; ++x) {
                const glm::ivec3 cell(ordered(x, 0), ordered(y, 1), ordered(z, 2));
                const bool atEdge =
                    (x == 0 && step.x != 0) || (y == 0 && step.y != 0) || (z == 0 && step.z != 0);
                const float before = atEdge ? 0 : depths[indexOf(cell + step)];
                const int index = indexOf(cell);
                depths[index] = before + layers[index] * stride;
                m_cells[index] += gain * passing((before + depths[index]) / 2);
            }
}

Canopy::Exposure Canopy::at(glm::vec3 point) const {
    glm::vec4 sum(0);
    forCellsAround(point, [&](int cell, float share) { sum += m_cells[cell] * share; });
    // Where no side is more open than another, that leaves the sky.
    glm::vec3 side = glm::vec3(sum) / (glm::length(glm::vec3(sum)) + 0.05F);
    side.y = std::max(side.y, 0.F) + 0.2F;
    return {glm::normalize(side), sum.w};
}

} // namespace meristem
