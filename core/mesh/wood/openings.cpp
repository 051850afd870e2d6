#include "core/mesh/wood/openings.h"

namespace meristem::wood {
namespace {

constexpr double stepsAround = 0x1p32;
constexpr double stepsAlong = 0x1p29;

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
    const double base = m_hull->rings.front().along;
    return {static_cast<std::uint32_t>(static_cast<std::int64_t>(spot.around * stepsAround)),
            static_cast<std::int32_t>((spot.along - base) / (m_hull->rings.back().along - base) * stepsAlong)};
}

void Openings::addBands(std::span<const Footprint> footprints) {
    const std::vector<Ring>& rings = m_hull->rings;
    m_covered.assign(rings.size(), false);
    for (const Footprint& footprint : footprints) {
        const float margin = 0.1F * (footprint.high.x - footprint.low.x);
        const std::size_t first = spanAt(rings, footprint.centre.along + footprint.low.y - margin).first;
        const std::size_t last = spanAt(rings, footprint.centre.along + footprint.high.y + margin).first;
        for (std::size_t ring = std::max(first, m_hull->firstClear); ring <= last; ++ring)
            m_covered[ring] = true;
    }
    const auto prepare = [&](std::size_t index) {
        const Ring& ring = rings[index];
        const auto sides = static_cast<std::uint32_t>(ring.sides);
        for (std::uint32_t i = 0; i < sides; ++i)
            m_wraps[m_ringStarts[index] + i] = {static_cast<float>(i) / static_cast<float>(sides), ring.repeats,
                                                i == 0 ? m_ringStarts[index] + sides : 0};
        return Triangulation::Ring{m_ringStarts[index], sides, pointAt({0, ring.along}).along};
    };
    for (std::size_t ring = 0; ring < rings.size(); ++ring)
        if (m_covered[ring])
            m_triangulation.addBand(prepare(ring), prepare(ring + 1));
}

/// A ring's corner just outside an outline would leave slivers. It is moved inside, and goes with the cut.
void Openings::swallowCorners(const Footprint& footprint) {
    const std::vector<Ring>& rings = m_hull->rings;
    const std::size_t first = std::max<std::size_t>(spanAt(rings, footprint.centre.along + footprint.low.y).first, 1);
    const std::size_t last = spanAt(rings, footprint.centre.along + footprint.high.y).first + 1;
    for (std::size_t index = first; index <= last; ++index) {
        if (!m_covered[index - 1] || !m_covered[index])
            continue;
        const Ring& ring = rings[index];
        const auto sides = static_cast<float>(ring.sides);
        const auto finest = static_cast<float>(std::max({rings[index - 1].sides, ring.sides, rings[index + 1].sides}));
        const float reach = 0.15F * std::min({footprint.girth / finest, ring.along - rings[index - 1].along,
                                              rings[index + 1].along - ring.along,
                                              footprint.high.x - footprint.low.x});
        const float along = ring.along - footprint.centre.along;
        if (along < footprint.low.y - reach || along > footprint.high.y + reach)
            continue;
        const float from = std::ceil(footprint.spotOf(footprint.low - reach).around * sides);
        const float to = footprint.spotOf(footprint.high + reach).around * sides;
        for (auto corner = static_cast<int>(from); static_cast<float>(corner) <= to; ++corner) {
            const glm::vec2 place((static_cast<float>(corner) / sides - footprint.centre.around) * footprint.girth,
                                  along);
            const glm::vec2 nearest = nearestOn(footprint.outline, place);
            if (glm::distance(nearest, place) < reach)
                m_triangulation.move(
                    m_ringStarts[index] + static_cast<std::uint32_t>((corner + 2 * ring.sides) % ring.sides),
                    pointAt(footprint.spotOf(nearest * std::max(1 - 0.2F * reach / glm::length(nearest), 0.5F))));
        }
    }
}

bool Openings::insertOutline(const Footprint& footprint, Mesh& mesh) {
    const std::vector<Ring>& rings = m_hull->rings;
    const std::size_t band = spanAt(rings, footprint.centre.along).first;
    const auto sides = static_cast<float>(rings[band].sides);
    // An edge that runs around the limb cuts into it, and one that runs along it does not. So the long cells
    // of a band count as square.
    const float squeeze = 0.7F * std::min(footprint.girth / sides / (rings[band + 1].along - rings[band].along), 1.F);
    const double aspect =
        squeeze * (rings.back().along - rings.front().along) / stepsAlong * stepsAround / footprint.girth;
    const auto widest = static_cast<std::uint32_t>(1.3 * stepsAround / sides);
    std::uint32_t near =
        m_ringStarts[band] + static_cast<std::uint32_t>(glm::fract(footprint.centre.around) * sides + 0.5F) %
                                 static_cast<std::uint32_t>(rings[band].sides);
    bool complete = true;
    for (const glm::vec2 point : footprint.outline) {
        Spot spot = footprint.spotOf(point);
        spot.around = glm::fract(spot.around);
        if (m_triangulation.insert(pointAt(spot), near, aspect, widest))
            near = static_cast<std::uint32_t>(mesh.vertices.size());
        else
            complete = false;
        mesh.vertices.push_back(m_hull->vertexAt(spot));
        m_wraps.push_back({spot.around, m_hull->repeatsAt(spot.along), 0});
    }
    return complete;
}

void Openings::addFaces(Mesh& mesh) {
    const auto unwrap = [&](auto face) {
        float furthest = 0;
        for (int i = 0; i < face.length(); ++i)
            furthest = std::max(furthest, m_wraps[face[i]].around);
        for (int i = 0; i < face.length(); ++i) {
            Wrap& wrap = m_wraps[face[i]];
            if (furthest - wrap.around < 0.5F)
                continue;
            if (wrap.twin == 0) {
                wrap.twin = static_cast<std::uint32_t>(mesh.vertices.size());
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
            mesh.quads.push_back(unwrap(glm::uvec4(b, triangles[++i].corners[1], c, a)));
        else
            mesh.triangles.push_back(unwrap(glm::uvec3(a, b, c)));
    }
}

void Openings::cut(const Hull& hull, std::span<const std::uint32_t> ringStarts,
                   std::span<const Footprint> footprints, Mesh& mesh) {
    m_hull = &hull;
    m_ringStarts = ringStarts;
    const auto firstInserted = static_cast<std::uint32_t>(mesh.vertices.size());
    m_triangulation.reset(firstInserted);
    m_wraps.resize(firstInserted);
    addBands(footprints);
    for (const Footprint& footprint : footprints)
        swallowCorners(footprint);

    m_rims.clear();
    for (const Footprint& footprint : footprints) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        m_rims.push_back(insertOutline(footprint, mesh) ? std::optional(first) : std::nullopt);
    }
    const auto forEachRim = [&](const auto& step) {
        for (std::size_t i = 0; i < footprints.size(); ++i)
            if (m_rims[i] && !step(*m_rims[i], static_cast<std::uint32_t>(footprints[i].outline.size())))
                m_rims[i].reset();
    };
    forEachRim([&](std::uint32_t first, std::uint32_t count) {
        for (std::uint32_t i = 0; i < count; ++i)
            if (!m_triangulation.connect(first + i, first + (i + 1) % count))
                return false;
        return true;
    });
    forEachRim([&](std::uint32_t first, std::uint32_t count) {
        return m_triangulation.cutOut(first, count, firstInserted);
    });
    // On a coarse limb, a triangle that is sound when unrolled can stand on edge in space.
    m_triangulation.improve(
        [&](std::uint32_t first, std::uint32_t second, std::uint32_t third) {
            const Vertex& a = mesh.vertices[first];
            const Vertex& b = mesh.vertices[second];
            const Vertex& c = mesh.vertices[third];
            const glm::vec3 facing = unitOr(glm::cross(b.position - a.position, c.position - a.position), -a.normal);
            return std::min({glm::dot(facing, a.normal), glm::dot(facing, b.normal), glm::dot(facing, c.normal)});
        },
        0.6F);
    addFaces(mesh);
}

} // namespace meristem::wood
