#include "core/mesh/wood/openings.h"

#include "core/mesh/wood/hull_sampler.h"

namespace meristem::wood {
namespace {

constexpr double stepsAround = 0x1p32;
constexpr double stepsAlong = 0x1p29;
/// Below this, a face may be turned inward.
constexpr float doubtfulQuality = 0.02F;

/// The point of an outline that is nearest to a place.
glm::vec2 nearestOn(std::span<const glm::vec2> outline, glm::vec2 place) {
    glm::vec2 nearest = outline[0];
    glm::vec2 before = outline.back();
    for (const glm::vec2 corner : outline) {
        const glm::vec2 edge = corner - before;
        const glm::vec2 point =
            before + edge * glm::clamp(glm::dot(place - before, edge) / glm::dot(edge, edge), 0.F, 1.F);
        if (glm::dot(point - place, point - place) < glm::dot(nearest - place, nearest - place))
            nearest = point;
        before = corner;
    }
    return nearest;
}

} // namespace

Triangulation::Point Openings::pointAt(Spot spot) const {
    return {static_cast<std::uint32_t>(static_cast<std::int64_t>(spot.around * stepsAround)),
            static_cast<std::int32_t>((double{spot.along} - m_hull->rings.front().along) * m_stepsPerMetre)};
}

void Openings::addBands(std::span<const Footprint> footprints) {
    const std::vector<Ring>& rings = m_hull->rings;
    m_covered.assign(rings.size(), false);
    m_coversSlantedRows = false;
    for (const Footprint& footprint : footprints) {
        const float margin = 0.1F * (footprint.high.x - footprint.low.x);
        const std::size_t first = spanAt(rings, footprint.centre.along + footprint.low.y - margin).first;
        const std::size_t last = spanAt(rings, footprint.centre.along + footprint.high.y + margin).first;
        m_coversSlantedRows = m_coversSlantedRows || (first < m_hull->firstClear && m_hull->slantedRows > 0);
        for (std::size_t ring = std::max(first, m_hull->firstClear);
             ring <= std::max(last, m_hull->firstClear); ++ring)
            m_covered[ring] = true;
    }
    if (m_coversSlantedRows)
        addSlantedRows();
    for (std::size_t ring = 0; ring < rings.size(); ++ring)
        if (m_covered[ring])
            m_triangulation.addBand(prepare(rings[ring], m_ringStarts[ring]),
                                    prepare(rings[ring + 1], m_ringStarts[ring + 1]));
}

Triangulation::Ring Openings::prepare(const Ring& ring, std::uint32_t first) {
    const auto sides = static_cast<std::uint32_t>(ring.sides);
    const float step = 1 / static_cast<float>(sides);
    for (std::uint32_t i = 0; i < sides; ++i)
        m_wraps[first + i] = {static_cast<float>(i) * step, ring.repeats, i == 0 ? first + sides : 0};
    return {first, sides, pointAt({0, ring.along}).along};
}

/// They lie just before the first clear ring, and are like it but for where their corners are.
void Openings::addSlantedRows() {
    const Ring& ring = m_hull->rings[m_hull->firstClear];
    const auto sides = static_cast<std::uint32_t>(ring.sides);
    const auto startOf = [&](std::size_t row) {
        return m_ringStarts[m_hull->firstClear] -
               static_cast<std::uint32_t>(m_hull->slantedRows - row) * (sides + 1);
    };
    for (std::size_t row = 0; row < m_hull->slantedRows; ++row) {
        m_triangulation.addBand(prepare(ring, startOf(row)), prepare(ring, startOf(row + 1)));
        for (std::uint32_t side = 0; side < sides; ++side)
            m_triangulation.move(startOf(row) + side, pointAt({m_wraps[startOf(row) + side].around,
                                                               m_hull->alongSlantedRow(row, side)}));
    }
}

/// A ring's corner just outside an outline would leave slivers. It is moved inside, and goes with the cut.
void Openings::swallowCorners(const Footprint& footprint) {
    const std::vector<Ring>& rings = m_hull->rings;
    const std::size_t first =
        std::max<std::size_t>(spanAt(rings, footprint.centre.along + footprint.low.y).first, 1);
    const std::size_t last = spanAt(rings, footprint.centre.along + footprint.high.y).first + 1;
    for (std::size_t index = first; index <= last; ++index) {
        if (!m_covered[index - 1] || !m_covered[index])
            continue;
        const Ring& ring = rings[index];
        const auto sides = static_cast<float>(ring.sides);
        const auto finest =
            static_cast<float>(std::max({rings[index - 1].sides, ring.sides, rings[index + 1].sides}));
        const float reach =
            0.19F * std::min({footprint.girth / finest, ring.along - rings[index - 1].along,
                              rings[index + 1].along - ring.along, footprint.high.x - footprint.low.x});
        const float along = ring.along - footprint.centre.along;
        if (along < footprint.low.y - reach || along > footprint.high.y + reach)
            continue;
        const float from = std::ceil(footprint.spotOf(footprint.low - reach).around * sides);
        const float to = footprint.spotOf(footprint.high + reach).around * sides;
        for (auto corner = static_cast<int>(from); static_cast<float>(corner) <= to; ++corner) {
            const glm::vec2 place(
                (static_cast<float>(corner) / sides - footprint.centre.around) * footprint.girth, along);
            const glm::vec2 nearest = nearestOn(footprint.outline, place);
            if (glm::distance(nearest, place) < reach)
                m_triangulation.move(
                    m_ringStarts[index] + static_cast<std::uint32_t>((corner + 2 * ring.sides) % ring.sides),
                    pointAt(
                        footprint.spotOf(nearest * std::max(1 - 0.2F * reach / glm::length(nearest), 0.5F))));
        }
    }
}

bool Openings::cutOutline(const Footprint& footprint, Mesh& mesh) {
    const std::vector<Ring>& rings = m_hull->rings;
    const std::size_t band = std::max(spanAt(rings, footprint.centre.along).first, m_hull->firstClear);
    const auto sides = static_cast<float>(rings[band].sides);
    // An edge that runs around the limb cuts into it, and one that runs along it does not. So the long cells
    // of a band count as square.
    const float squeeze =
        0.7F * std::min(footprint.girth / sides / (rings[band + 1].along - rings[band].along), 1.F);
    const double aspect = squeeze * stepsAround / (m_stepsPerMetre * footprint.girth);
    const std::uint32_t near =
        m_ringStarts[band] + static_cast<std::uint32_t>(glm::fract(footprint.centre.around) * sides) %
                                 static_cast<std::uint32_t>(rings[band].sides);
    m_outline.clear();
    HullSampler surface(*m_hull);
    for (std::size_t i = 0; i < footprint.outline.size(); ++i) {
        Spot spot = footprint.spotOf(footprint.outline[i]);
        spot.around = glm::fract(spot.around);
        m_outline.push_back(pointAt(spot));
        mesh.vertices.push_back(footprint.rim[i]);
        m_wraps.push_back({spot.around, surface.repeatsAt(spot.along), 0});
    }
    return m_triangulation.cutOut(m_outline, near, aspect);
}

[[gnu::flatten]] void Openings::addFaces(Mesh& mesh) {
    m_seams.clear();
    const auto unwrap = [&](auto face) {
        float furthest = 0;
        float nearest = 1;
        for (int i = 0; i < face.length(); ++i) {
            furthest = std::max(furthest, m_wraps[face[i]].around);
            nearest = std::min(nearest, m_wraps[face[i]].around);
        }
        if (furthest - nearest < 0.5F)
            return face;
        for (int i = 0; i < face.length(); ++i) {
            Wrap& wrap = m_wraps[face[i]];
            if (furthest - wrap.around < 0.5F)
                continue;
            if (wrap.twin == 0) {
                wrap.twin = static_cast<std::uint32_t>(mesh.vertices.size());
                m_seams.push_back({face[i], wrap.twin});
                mesh.vertices.push_back(Vertex(mesh.vertices[face[i]]));
                mesh.vertices.back().uv.x += wrap.repeats * m_hull->barkWay;
            }
            face[i] = wrap.twin;
        }
        return face;
    };
    const auto triangles = m_triangulation.triangles();
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const auto [a, b, c] = triangles[i].corners;
        if (triangles[i].removed)
            continue;
        if (triangles[i].startsQuad && !triangles[i + 1].changed && !triangles[i + 1].removed)
            mesh.quads.emplace_back() = unwrap(glm::uvec4(b, triangles[++i].corners[1], c, a));
        else
            mesh.triangles.emplace_back() = unwrap(glm::uvec3(a, b, c));
    }
}

/// From 1 for a face that lies flat under its normals with even bark, down to below 0 for one that faces
/// inward.
float Openings::qualityOf(const Mesh& mesh, glm::uvec3 face) const {
    const Vertex& a = mesh.vertices[face.x];
    const Vertex& b = mesh.vertices[face.y];
    const Vertex& c = mesh.vertices[face.z];
    const glm::vec3 first = b.position - a.position;
    const glm::vec3 second = c.position - a.position;
    const glm::vec3 facing = glm::cross(first, second);
    const float area = glm::length(facing);
    const float flatness = std::min(glm::dot(facing, a.normal),
                                    std::min(glm::dot(facing, b.normal), glm::dot(facing, c.normal)));
    if (!(flatness > 0))
        return area > 0 ? flatness / area : -1;
    const auto barkTo = [&](std::uint32_t corner) {
        const float apart = m_wraps[face.x].around - m_wraps[corner].around;
        const auto turns = static_cast<float>(static_cast<int>(1.9999F * apart));
        return mesh.vertices[corner].uv - a.uv +
               glm::vec2(turns * m_hull->barkWay * m_wraps[corner].repeats, 0);
    };
    const float evenness = evennessOf(first, second, barkTo(face.y), barkTo(face.z));
    return std::min(flatness / area, evenness * evenness * evenness);
}

void Openings::dropFlawed(std::span<const Footprint> footprints, const Mesh& mesh) {
    const std::vector<bool> wereOpen = m_open;
    for (const Triangulation::Triangle& triangle : m_triangulation.triangles()) {
        const auto [a, b, c] = triangle.corners;
        if (!triangle.changed || triangle.removed || triangle.quality >= doubtfulQuality ||
            facesOut(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]))
            continue;
        const glm::vec3 place = mesh.vertices[std::max({a, b, c})].position;
        std::pair<float, std::size_t> nearest(std::numeric_limits<float>::infinity(), 0);
        for (std::size_t i = 0; i < footprints.size(); ++i)
            for (const Vertex& vertex :
                 std::span(footprints[i].rim).first(wereOpen[i] ? footprints[i].rim.size() : 0))
                nearest = std::min(nearest, {glm::distance(vertex.position, place), i});
        m_open[nearest.second] = false;
    }
}

void Openings::cut(const Hull& hull, std::span<const std::uint32_t> ringStarts,
                   std::span<const Footprint> footprints, Mesh& mesh) {
    m_hull = &hull;
    m_stepsPerMetre = stepsAlong / (double{hull.rings.back().along} - hull.rings.front().along);
    m_ringStarts = ringStarts;
    m_firstInserted = static_cast<std::uint32_t>(mesh.vertices.size());
    m_open.assign(footprints.size(), true);
    const auto openCount = [&] { return std::count(m_open.begin(), m_open.end(), true); };
    // A footprint that is given up has left its hole or its moved corners behind, so the rest are cut again
    // without it.
    constexpr int mostRounds = 8;
    for (int round = 1;; ++round) {
        const auto before = openCount();
        if (triangulate(footprints, mesh) < doubtfulQuality && round < mostRounds)
            dropFlawed(footprints, mesh);
        if (round == mostRounds || openCount() == before)
            break;
    }
    addFaces(mesh);
}

float Openings::triangulate(std::span<const Footprint> footprints, Mesh& mesh) {
    mesh.vertices.resize(m_firstInserted);
    m_triangulation.reset(m_firstInserted);
    m_wraps.resize(m_firstInserted);
    addBands(footprints);
    for (std::size_t i = 0; i < footprints.size(); ++i)
        if (m_open[i])
            swallowCorners(footprints[i]);
    for (std::size_t i = 0; i < footprints.size(); ++i)
        m_open[i] = m_open[i] && cutOutline(footprints[i], mesh);
    // On a coarse limb, a triangle that is sound when unrolled can stand on edge in space.
    return m_triangulation.improve(
        [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
            return qualityOf(mesh, {a, b, c});
        },
        0.55F);
}

} // namespace meristem::wood
