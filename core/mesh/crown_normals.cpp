#include "core/mesh/crown_normals.h"

#include "core/base/parallel.h"
#include "core/mesh/shading_sites.h"

namespace meristem {
namespace {

/// How much foliage there is, smoothed until only the crown's larger masses are left.
class FoliageDensity {
public:
    explicit FoliageDensity(const Bounds& bounds)
        : m_middle((bounds.min + bounds.max) / 2.F),
          m_cell(std::max({bounds.size().x, bounds.size().y, bounds.size().z, 1e-6F}) / (side - 2 * border)) {
    }

    void add(glm::vec3 position) { m_values[indexOf(glm::round(placeOf(position)))] += 1; }

    void smooth() {
        for (int pass = 0; pass < 3; ++pass)
            for (const std::size_t step : {1, side, side * side}) {
                const std::vector<float> before = m_values;
                for (std::size_t i = step; i + step < before.size(); ++i)
                    m_values[i] = (before[i - step] + before[i] + before[i + step]) / 3;
            }
    }

    [[nodiscard]] glm::vec3 outwardAt(glm::vec3 position) const {
        const glm::vec3 place = placeOf(position);
        const glm::ivec3 low(place);
        glm::vec3 fall(0);
        float density = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::ivec3 cell = low + glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2);
            const glm::vec3 shares = 1.F - glm::abs(place - glm::vec3(cell));
            const float* value = &m_values[indexOf(cell)];
            const auto fallAlong = [&](std::ptrdiff_t step) { return value[-step] - value[step]; };
            const float share = shares.x * shares.y * shares.z;
            fall += share * glm::vec3(fallAlong(1), fallAlong(side), fallAlong(std::ptrdiff_t{side} * side));
            density += share * *value;
        }
        // Deep inside, where it is level, leaves look up and away from the middle.
        const glm::vec3 outward = fall / density +
                                  0.6F * (position - m_middle) / (m_cell * (side / 2.F - border)) +
                                  glm::vec3(0, 0.25F, 0);
        return glm::length(outward) > 1e-6F ? glm::normalize(outward) : glm::vec3(0, 1, 0);
    }

private:
    static constexpr int side = 28;
    static constexpr int border = 5;

    [[nodiscard]] glm::vec3 placeOf(glm::vec3 position) const {
        return glm::clamp((position - m_middle) / m_cell + (side - 1) / 2.F, 1.F, side - 3.F);
    }
    static std::size_t indexOf(glm::ivec3 cell) { return cell.x + side * (cell.y + side * cell.z); }

    glm::vec3 m_middle;
    float m_cell;
    std::vector<float> m_values = std::vector<float>(std::size_t{side} * side * side);
};

} // namespace

std::vector<Buffer<glm::vec3>> crownNormals(const Scene& scene, const std::stop_token& stop) {
    std::vector<Buffer<glm::vec3>> values;
    Bounds bounds;
    for (const ScenePart& part : scene.geometry->parts) {
        const ShadingSites sites(part);
        Buffer<glm::vec3>& positions =
            values.emplace_back(scene.materials[part.material].twoSided ? sites.size() : 0);
        for (std::size_t site = 0; site < positions.size(); ++site)
            bounds.include(positions[site] = sites.position(site));
    }
    if (bounds.empty())
        return values;
    FoliageDensity density(bounds);
    for (const Buffer<glm::vec3>& positions : values)
        for (const glm::vec3 position : positions)
            density.add(position);
    density.smooth();
    for (Buffer<glm::vec3>& ofPart : values)
        forEachBlock(ofPart.size(), 4096, stop, [&](std::size_t first, std::size_t last) {
            for (std::size_t site = first; site < last; ++site)
                ofPart[site] = density.outwardAt(ofPart[site]);
        });
    return values;
}

} // namespace meristem
