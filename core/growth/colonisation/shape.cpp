#include "core/growth/colonisation/shape.h"

#include "core/base/parallel.h"
#include "core/growth/colonisation/tree.h"
#include "core/math/direction.h"
#include "core/math/hash.h"
#include "core/trace/surface_lookup.h"

#include <bit>
#include <numeric>
#include <utility>

namespace meristem::colonisation {
namespace {

/// Below this share of its bounding box, a volume is too thin to tell from its surface.
constexpr float leastVolume = 0.015F;
constexpr float leastYield = 0.002F;

/// Points that keep their distance, in a hashed grid.
class SpacedPoints {
public:
    SpacedPoints(std::size_t most, float gap, glm::vec3 corner)
        : m_gap(gap), m_corner(corner), m_latest(std::bit_ceil(2 * most), none) {}

    void offer(const Point& point) {
        const glm::vec3 place = (point.position - m_corner) / (2 * m_gap) + 1.F;
        for (int k = 0; k < 8; ++k) {
            const glm::ivec3 cell = glm::ivec3(place - 0.5F) + glm::ivec3(k & 1, k >> 1 & 1, k >> 2);
            for (std::uint32_t i = latestIn(cell); i != none; i = m_earlier[i])
                if (const glm::vec3 way = points[i].position - point.position;
                    glm::dot(way, way) < m_gap * m_gap)
                    return;
        }
        m_earlier.push_back(std::exchange(latestIn(place), static_cast<std::uint32_t>(points.size())));
        points.push_back(point);
    }

    std::vector<Point> points;

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    std::uint32_t& latestIn(glm::ivec3 cell) {
        const glm::uvec3 key(cell);
        return m_latest[(key.x + key.y * 19'349'663U + key.z * 83'492'791U) & (m_latest.size() - 1)];
    }

    float m_gap;
    glm::vec3 m_corner;
    std::vector<std::uint32_t> m_latest;
    std::vector<std::uint32_t> m_earlier;
};

/// Puts neighbours in space near each other in memory.
std::vector<Point> inBlocks(std::span<const Point> points, const Bounds& bounds) {
    constexpr int side = 16;
    const auto blockOf = [&](const Point& point) {
        const glm::ivec3 cell = glm::clamp(
            (point.position - bounds.min) / (bounds.size() + 1e-9F) * (side * 1.F), 0.F, side - 1.F);
        return (cell.y * side + cell.z) * side + cell.x;
    };
    std::vector<std::uint32_t> starts(side * side * side + 1);
    for (const Point& point : points)
        ++starts[blockOf(point) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Point> sorted(points.size());
    for (const Point& point : points)
        sorted[starts[blockOf(point)]++] = point;
    return sorted;
}

} // namespace

Shape::Shape(Form form, Fill fill, bool underside, const std::stop_token& stop)
    : m_form(std::move(form)), m_inverse(glm::inverse(m_form.axes)), m_fill(fill), m_underside(underside) {
    double area = 0;
    for (const std::shared_ptr<const Mesh>& mesh : m_form.meshes) {
        m_firstTriangles.push_back(m_areas.size());
        for (std::size_t i = 0; i < mesh->triangleCount() && !stop.stop_requested(); ++i) {
            const Corners corners = placed(*mesh, i);
            for (const glm::vec3 corner : corners)
                m_bounds.include(corner);
            area += glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
            m_areas.push_back(area);
        }
    }
    if (!(area > 0) || !std::isfinite(area) || stop.stop_requested())
        return;
    const glm::dvec3 size = m_bounds.size();
    m_yield = yieldOf(Fill::Volume);
    m_measure = m_yield * size.x * size.y * size.z;
    m_solid = m_yield >= leastVolume && m_measure > 0;
    if (m_fill == Fill::Volume && m_solid)
        return;
    m_fill = Fill::Surface;
    m_yield = yieldOf(Fill::Surface);
    m_measure = m_yield < leastYield ? 0 : m_yield * area;
}

Shape::Corners Shape::placed(const Mesh& mesh, std::size_t triangle) const {
    const glm::uvec3 corners = cornersOf(mesh, triangle);
    const auto at = [&](int k) { return m_form.origin + m_form.axes * mesh.vertices[corners[k]].position; };
    return {at(0), at(1), at(2)};
}

float Shape::spacing(std::size_t count) const {
    const double share = m_measure / static_cast<double>(count);
    return static_cast<float>(m_fill == Fill::Volume ? std::cbrt(share) : std::sqrt(share));
}

double Shape::countAt(float spacing) const {
    return m_measure / spacing / spacing / (m_fill == Fill::Volume ? spacing : 1);
}

std::optional<float> Shape::distanceAlong(const Ray& ray) const {
    const glm::vec3 way = m_inverse * ray.direction;
    const float stretch = glm::length(way);
    const auto hit = m_form.probe->firstHit(
        {m_inverse * (ray.origin - m_form.origin), way / stretch, ray.reach * stretch});
    return hit ? std::optional(hit->distance / stretch) : std::nullopt;
}

bool Shape::separates(glm::vec3 from, glm::vec3 to) const {
    const float distance = glm::distance(from, to);
    return distance > 0 && distanceAlong({from, (to - from) / distance, distance});
}

bool Shape::contains(glm::vec3 place) const {
    return m_form.probe->surrounds(m_inverse * (place - m_form.origin));
}

std::optional<Point> Shape::tryVolume(std::uint64_t luck) const {
    const glm::vec3 place = glm::mix(m_bounds.min, m_bounds.max, 0.5F + 0.5F * signedVector(luck));
    return contains(place) ? std::optional(Point{place, {}}) : std::nullopt;
}

std::optional<Point> Shape::trySurface(std::uint64_t luck) const {
    const double wanted = static_cast<double>(hashPair(luck, 2) >> 11) * 0x1p-53 * m_areas.back();
    const std::size_t triangle =
        std::upper_bound(m_areas.begin(), m_areas.end() - 1, wanted) - m_areas.begin();
    const std::size_t mesh =
        std::ranges::upper_bound(m_firstTriangles, triangle) - m_firstTriangles.begin() - 1;
    const auto [a, b, c] = placed(*m_form.meshes[mesh], triangle - m_firstTriangles[mesh]);
    glm::vec2 shares(unitFromHash(luck), unitFromHash(luck << 24));
    if (shares.x + shares.y > 1)
        shares = 1.F - shares;
    const glm::vec3 place = a + shares.x * (b - a) + shares.y * (c - a);
    glm::vec3 normal = unitOr(glm::cross(b - a, c - a), {0, 1, 0});

    // Winding is not trusted. The outside is the side that is open to the sky or, failing that, not within.
    const float lift = 2e-4F * glm::length(m_bounds.size());
    const auto isOpen = [&](glm::vec3 side) { return !distanceAlong({place + lift * side, side}); };
    bool front = m_solid && isOpen(normal);
    bool back = m_solid && isOpen(-normal);
    if (m_solid && front == back) {
        front = !contains(place + lift * normal);
        back = !contains(place - lift * normal);
        if (!front && !back)
            return std::nullopt;
    }
    // A sheet turns its back on the plant's foot.
    if (front == back ? glm::dot(normal, place + glm::vec3(0, lift, lift)) < 0 : back)
        normal = -normal;
    return m_underside || normal.y > -0.9F ? std::optional(Point{place, normal}) : std::nullopt;
}

std::optional<Point> Shape::tryPoint(Fill fill, std::uint64_t luck) const {
    return fill == Fill::Volume ? tryVolume(luck) : trySurface(luck);
}

float Shape::yieldOf(Fill fill) const {
    constexpr int tries = 2048;
    int found = 0;
    for (int i = 0; i < tries; ++i)
        found += tryPoint(fill, hashPair(i, 0)) ? 1 : 0;
    return static_cast<float>(found) / tries;
}

std::vector<Point> Shape::scatter(std::size_t count, std::uint64_t seed, const std::stop_token& stop) const {
    // At this gap, about two in five find room.
    SpacedPoints spaced(count, spacing(count) * (m_fill == Fill::Volume ? 0.68F : 0.62F), m_bounds.min);
    const auto mostTries = static_cast<std::size_t>(5.0 * static_cast<double>(count) / m_yield);
    std::vector<std::optional<Point>> batch(std::clamp<std::size_t>(count / 2, 16, 8192));
    for (std::size_t tried = 0; tried < mostTries && spaced.points.size() < count && !stop.stop_requested();
         tried += batch.size()) {
        forEachBlock(batch.size(), 512, stop, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i)
                batch[i] = tryPoint(m_fill, hashPair(tried + i, seed));
        });
        for (const std::optional<Point>& point : batch)
            if (point && spaced.points.size() < count)
                spaced.offer(*point);
    }
    return inBlocks(spaced.points, m_bounds);
}

} // namespace meristem::colonisation
