#include "core/phyllotaxis/packing.h"

#include "core/base/parallel.h"
#include "core/math/point_index.h"

#include <map>
#include <numbers>
#include <span>

namespace meristem {

Packing::Packing(std::vector<Organ> organs, const std::stop_token& stop)
    : m_organs(std::move(organs)), m_nearby(m_organs.size()) {
    if (m_organs.empty())
        return;
    const PointIndex<Organ> index(m_organs);
    forEachBlock(m_organs.size(), 256, stop, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) {
            std::array<std::uint32_t, mostNeighbours + 1> found{};
            found.fill(static_cast<std::uint32_t>(i));
            index.findNearest(m_organs[i].position, found);
            std::ranges::stable_partition(found, [&](std::uint32_t other) { return other != i; });
            std::copy_n(found.begin(), mostNeighbours, m_nearby[i].neighbours.begin());
            judge(i);
        }
    });
}

// Neighbours that are n births apart lie on one of n like spirals.
void Packing::judge(std::size_t organ) {
    constexpr float inLine = 0.8F;
    const Organ& own = m_organs[organ];
    Nearby& nearby = m_nearby[organ];
    Parastichies& families = nearby.families;
    glm::vec3 nearest(0);
    for (const std::size_t other : nearby.neighbours) {
        if (other == organ)
            break;
        const glm::vec3 way = m_organs[other].position - own.position;
        const float distance = glm::length(way);
        nearby.overlaps = nearby.overlaps || distance < 0.99F * (own.radius + m_organs[other].radius);
        const auto births = static_cast<std::uint32_t>(std::max(other, organ) - std::min(other, organ));
        if (families.fewer == 0) {
            families.fewer = births;
            nearest = way;
        } else if (families.more == 0 && births != families.fewer &&
                   (births % families.fewer != 0 ||
                    std::abs(glm::dot(way, nearest)) < inLine * distance * glm::length(nearest))) {
            families = {std::min(families.fewer, births), std::max(families.fewer, births)};
        }
    }
}

Packing::Ring Packing::ringAt(std::size_t organ) const {
    const Organ& own = m_organs[organ];
    const Parastichies families = m_nearby[organ].families;
    const std::size_t reach = std::max({families.fewer, families.more, 4U}) * 3 / 4;
    const std::size_t first = organ - std::min(organ, reach);
    const std::size_t last = std::min(organ + reach + 1, m_organs.size());
    std::map<Parastichies, std::size_t> votes;
    for (std::size_t i = first; i < last; ++i)
        ++votes[m_nearby[i].families];
    const auto [winner, count] =
        *std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    return {winner.fewer > 0 && 3 * count >= last - first ? std::optional(winner) : std::nullopt,
            own.areaWithin > 0 ? densityOf(first, last) : 0};
}

bool Packing::areNeighbours(std::size_t a, std::size_t b) const {
    return std::ranges::count(m_nearby[a].neighbours, b) > 0;
}

std::size_t Packing::overlapping() const {
    return static_cast<std::size_t>(std::ranges::count_if(m_nearby, &Nearby::overlaps));
}

double Packing::densityOf(std::size_t first, std::size_t last) const {
    double covered = 0;
    float outer = 0;
    for (const Organ& organ : std::span(m_organs).subspan(first, last - first)) {
        covered += std::numbers::pi * organ.radius * organ.radius;
        outer = std::max(outer, organ.areaWithin);
    }
    float inner = 0;
    for (const Organ& organ : std::span(m_organs).first(first))
        inner = std::max(inner, organ.areaWithin);
    return outer > inner ? covered / (outer - inner) : 0;
}

} // namespace meristem
