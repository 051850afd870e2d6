#pragma once

#include "core/mesh/skeleton.h"

namespace meristem {

/// How light reaches each place in a crown, on a coarse grid. The wood shows where the rest of the foliage
/// will be, and the crown is taken to be as dense as a full tree's. So the result depends neither on the
/// leaves' size nor on what other leaves have grown.
class Canopy {
public:
    Canopy(const Skeleton& wood, std::span<const Organ> leaves, glm::vec3 towardsLight);

    struct Exposure {
        /// Of unit length, and never downward.
        glm::vec3 openSide;
        /// The share of the sky's light that arrives.
        float light;
    };

    [[nodiscard]] Exposure at(glm::vec3 point) const;

private:
    /// Calls `visit(cell, weight)` for the eight cells round a point.
    template <typename Visit>
    void forCellsAround(glm::vec3 point, const Visit& visit) const;
    [[nodiscard]] int indexOf(glm::ivec3 cell) const {
        return (cell.z * m_size.y + cell.y) * m_size.x + cell.x;
    }
    /// How many layers of leaves each cell holds.
    [[nodiscard]] std::vector<float> layersOf(std::span<const glm::vec4> points) const;
    void addLightFrom(glm::ivec3 step, float weight, std::span<const float> layers);

    glm::vec3 m_origin{0};
    float m_cellsPerMetre = 1;
    glm::ivec3 m_size{0};
    /// The sum of the directions that light comes from, and the light.
    std::vector<glm::vec4> m_cells;
};

} // namespace meristem
