#include "core/evaluate/foliage/avoidance.h"

#include <algorithm>
#include <array>

namespace meristem {
namespace {

/// Counts organs in cells without end, which wrap round a table.
class Crowd {
public:
    Crowd(std::size_t organs, float cellSize)
        : m_counts(std::bit_ceil(std::clamp<std::size_t>(32 * organs, 1 << 16, 1 << 26))),
          m_cellsPerMetre(1 / cellSize) {}

    [[nodiscard]] int at(glm::vec3 point) const { return m_counts[wrapped(slotOf(point, 0))]; }

    /// To the eight nearest cells, so that one look finds a neighbour across a border too.
    void add(glm::vec3 point) {
        const std::uint32_t low = slotOf(point, 0.5F);
        for (const std::uint32_t row : {low, low + rowStep, low + layerStep, low + rowStep + layerStep})
            for (const std::uint32_t slot : {row, row + 1}) {
                std::uint8_t& count = m_counts[wrapped(slot)];
                count += count < 255 ? 1 : 0;
            }
    }

private:
    static constexpr std::uint32_t rowStep = 19'349'663;
    static constexpr std::uint32_t layerStep = 83'492'791;

    [[nodiscard]] std::size_t wrapped(std::uint32_t slot) const { return slot & (m_counts.size() - 1); }

    [[nodiscard]] std::uint32_t slotOf(glm::vec3 point, float back) const {
        // Above zero, dropping the fraction rounds down.
        constexpr double farthest = 1e9;
        const glm::uvec3 cell(
            glm::clamp(glm::dvec3(point * m_cellsPerMetre - back) + farthest, 0.0, 2 * farthest));
        return cell.x + cell.y * rowStep + cell.z * layerStep;
    }

    std::vector<std::uint8_t> m_counts;
    float m_cellsPerMetre;
};

struct Dodge {
    glm::quat turn;
    glm::vec3 centre;
};

/// The smallest first. Most swing sideways, which keeps a leaf's face to the light.
std::vector<Dodge> dodgesOf(const OrganBody& body, float reach) {
    constexpr std::array<glm::vec2, 8> yawsAndPitches{
        {{40, 0}, {-40, 0}, {0, 40}, {0, -40}, {80, 10}, {-80, 10}, {55, 45}, {-55, -45}}};
    std::vector<Dodge> dodges;
    for (const glm::vec2 angles : yawsAndPitches) {
        const glm::quat turn = pitched(yawed(noTurn, angles.x * reach), angles.y * reach);
        dodges.push_back({turn, turn * body.centre});
    }
    return dodges;
}

} // namespace

OrganBody bodyOf(const Mesh& mesh) {
    Bounds bounds;
    for (const Vertex& vertex : mesh.vertices)
        bounds.include(vertex.position);
    if (bounds.empty())
        return {{0, 0.5F, 0}, 1};
    const glm::vec3 size = bounds.size();
    return {(bounds.min + bounds.max) / 2.F, std::max({size.x, size.z, size.y / 4, 1e-4F})};
}

void avoidNeighbours(std::span<Organ> organs, const OrganBody& body, float reach,
                     const std::stop_token& stop) {
    double sizes = 0;
    std::size_t present = 0;
    for (const Organ& organ : organs) {
        sizes += organ.placement.scale;
        present += organ.placement.scale > 0 ? 1 : 0;
    }
    if (present < 2)
        return;
    Crowd crowd(present, 0.6F * body.width * static_cast<float>(sizes / static_cast<double>(present)));
    const std::vector<Dodge> dodges = dodgesOf(body, reach);
    for (Organ& organ : organs) {
        Placement& at = organ.placement;
        if (stop.stop_requested())
            return;
        if (at.scale == 0)
            continue;
        const glm::mat3 axes = glm::mat3_cast(at.rotation) * at.scale;
        glm::vec3 centre = at.position + axes * body.centre;
        int fewest = crowd.at(centre);
        const Dodge* best = nullptr;
        for (auto dodge = dodges.begin(); fewest > 0 && dodge != dodges.end(); ++dodge) {
            const glm::vec3 tried = at.position + axes * dodge->centre;
            if (const int others = crowd.at(tried); others < fewest) {
                fewest = others;
                centre = tried;
                best = &*dodge;
            }
        }
        if (best)
            at.rotation = at.rotation * best->turn;
        crowd.add(centre);
    }
}

} // namespace meristem
