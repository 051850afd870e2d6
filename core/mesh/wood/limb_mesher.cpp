#include "core/mesh/wood/limb_mesher.h"

#include "core/mesh/wood/band.h"
#include "core/mesh/wood/collar.h"
#include "core/mesh/wood/ends.h"

#include <utility>

namespace meristem::wood {
namespace {

/// Makes room at the end of a buffer, and returns where it starts.
template <typename T>
T* extend(Buffer<T>& buffer, std::size_t count) {
    // It grows in few steps, since each copies all that it holds.
    if (buffer.size() + count > buffer.capacity())
        buffer.reserve((buffer.capacity() < (1U << 20) ? 4 : 2) * buffer.capacity() + count);
    buffer.resize(buffer.size() + count);
    return buffer.data() + (buffer.size() - count);
}

/// Whether a band is so bent or twisted that its faces may lean further than the normals at their corners.
bool isKinked(const Ring& low, const Ring& high) {
    const bool isShort = high.along - low.along < 2 * std::max(low.radius, high.radius);
    return std::min(glm::dot(low.heading, high.heading), glm::dot(low.x, high.x)) < (isShort ? 0.95F : 0.7F);
}

} // namespace

void LimbMesher::mendNormals(std::uint32_t low, std::uint32_t lowSides, std::uint32_t high,
                             std::uint32_t highSides) {
    Buffer<Vertex>& vertices = m_mesh.vertices;
    const auto mend = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const glm::vec3 facing = unitOr(glm::cross(vertices[b].position - vertices[a].position,
                                                   vertices[c].position - vertices[a].position),
                                        glm::vec3(0));
        for (int round = 0; round < 4 && !facesOut(vertices[a], vertices[b], vertices[c]); ++round)
            for (const std::uint32_t corner : {a, b, c})
                vertices[corner].normal = glm::normalize(vertices[corner].normal + 0.25F * facing);
    };
    forEachTriangleOfBand(lowSides, highSides, [&](std::uint32_t i, std::uint32_t k, bool onLow) {
        const std::uint32_t lowNext = low + (i + 1) % lowSides;
        const std::uint32_t highNext = high + (k + 1) % highSides;
        if (lowSides != highSides) {
            mend(low + i % lowSides, onLow ? lowNext : highNext, high + k % highSides);
        } else if (onLow) {
            mend(low + i, lowNext, highNext);
            mend(low + i, highNext, high + k);
        }
    });
    vertices[low + lowSides].normal = vertices[low].normal;
    vertices[high + highSides].normal = vertices[high].normal;
}

void appendMesh(const Mesh& from, MeshSize start, MeshSize end, Mesh& to) {
    const auto shifted = [shift = static_cast<std::uint32_t>(to.vertices.size() - start.vertices)](
                             auto face) { return face + shift; };
    std::copy(from.vertices.data() + start.vertices, from.vertices.data() + end.vertices,
              extend(to.vertices, end.vertices - start.vertices));
    std::transform(from.quads.data() + start.quads, from.quads.data() + end.quads,
                   extend(to.quads, end.quads - start.quads), shifted);
    std::transform(from.triangles.data() + start.triangles, from.triangles.data() + end.triangles,
                   extend(to.triangles, end.triangles - start.triangles), shifted);
}

void LimbMesher::appendUsed(Mesh& to) {
    m_newIndices.assign(m_mesh.vertices.size(), 0);
    const auto mark = [&](const auto& faces) {
        for (const auto& face : faces)
            for (int i = 0; i < face.length(); ++i)
                m_newIndices[face[i]] = 1;
    };
    mark(m_mesh.quads);
    mark(m_mesh.triangles);
    auto next = static_cast<std::uint32_t>(to.vertices.size());
    extend(to.vertices, m_mesh.vertices.size());
    for (std::size_t i = 0; i < m_mesh.vertices.size(); ++i) {
        to.vertices[next] = m_mesh.vertices[i];
        next += std::exchange(m_newIndices[i], next);
    }
    to.vertices.resize(next);
    const auto renumbered = [&](auto face) {
        for (int i = 0; i < face.length(); ++i)
            face[i] = m_newIndices[face[i]];
        return face;
    };
    std::ranges::transform(m_mesh.quads, extend(to.quads, m_mesh.quads.size()), renumbered);
    std::ranges::transform(m_mesh.triangles, extend(to.triangles, m_mesh.triangles.size()), renumbered);
}

void LimbMesher::addBand(std::uint32_t low, int lowSides, std::uint32_t high, int highSides) {
    const auto sides = static_cast<std::uint32_t>(lowSides);
    if (lowSides == highSides) {
        glm::uvec4* quads = extend(m_mesh.quads, sides);
        for (std::uint32_t i = 0; i < sides; ++i)
            quads[i] = glm::uvec4(low, low + 1, high + 1, high) + i;
        return;
    }
    forEachTriangleOfBand(
        sides, static_cast<std::uint32_t>(highSides), [&](std::uint32_t i, std::uint32_t k, bool onLow) {
            m_mesh.triangles.emplace_back(low + i, onLow ? low + i + 1 : high + k + 1, high + k);
        });
}

void LimbMesher::weldGrafts(std::uint32_t limb, const Hull& hull) {
    const MeshSize whole = sizeOf(m_mesh);
    // Another width puts the outline's corners elsewhere, which is mostly all that it takes.
    for (const float collar : {1.F, 0.7F, 1.25F}) {
        m_mesh.vertices.resize(whole.vertices);
        m_mesh.quads.resize(whole.quads);
        m_mesh.triangles.resize(whole.triangles);
        if (tryGrafts(limb, hull, collar))
            return;
    }
}

bool LimbMesher::tryGrafts(std::uint32_t limb, const Hull& hull, float collar) {
    m_placed.clear();
    const std::span<const std::uint32_t> children = m_limbs.grafts(limb);
    m_grafts.resize(std::max(m_grafts.size(), children.size()));
    m_footprints.resize(m_grafts.size());
    for (std::size_t i = 0; i < children.size(); ++i) {
        const std::uint32_t child = children[i];
        Graft& graft = m_grafts[i];
        graft.limb = child;
        graft.welded = false;
        const Relief relief(m_limbs, child);
        tracePath(m_limbs, child, relief, m_path);
        const float base = m_limbs.distanceTo(m_limbs.stem(child).parent);
        seatOn(hull, base, std::min(6 * m_limbs.tolerance(limb), m_path.back().along / 4), m_path);
        const std::optional<Exit> exit = findExit(hull, m_path, base, collar * m_limbs.surface(child).collar);
        if (!exit)
            continue;
        graft.hull.rings.reserve(m_path.size() + 1);
        chooseRings(m_limbs, child, relief, m_path, exit->clear, graft.hull);
        shapeRings(m_limbs, child, relief, graft.hull);
        Footprint& footprint = m_footprints[m_placed.size()];
        const auto takesCollar = [&] {
            if (buildCollar(hull, graft.hull, *exit, footprint, graft.collar))
                return true;
            // A fuller collar is less likely to fold.
            Exit full = *exit;
            full.fullness = glm::vec2(0.75F);
            return buildCollar(hull, graft.hull, full, footprint, graft.collar);
        };
        if (placeFootprint(hull, graft.hull, *exit, std::span(m_footprints).first(m_placed.size()),
                           std::cref(takesCollar), footprint))
            m_placed.push_back(&graft);
    }
    if (m_placed.empty())
        return true;
    m_openings.cut(hull, m_ringStarts, std::span(m_footprints).first(m_placed.size()), m_mesh);
    bool forksOpened = true;
    for (std::size_t i = 0; i < m_placed.size(); ++i) {
        m_placed[i]->welded = m_openings.isOpen(i);
        forksOpened =
            forksOpened && (m_placed[i]->welded || !m_limbs.stem(m_placed[i]->limb).continuesParent);
    }
    return forksOpened;
}

void LimbMesher::sortFaces(const Hull& hull, std::map<std::size_t, Mesh>& groups) {
    // V rises along the limb, so it tells which stem a face lies on.
    std::vector<std::pair<float, Mesh*>> runs;
    for (std::size_t i = hull.firstClear + 1; i < hull.rings.size(); ++i)
        if (Mesh* mesh = &groups[m_limbs.skeleton().groupOf(m_limbs.stem(hull.rings[i].stem))];
            runs.empty() || runs.back().second != mesh)
            runs.emplace_back(hull.rings[i - 1].v, mesh);
    if (runs.size() == 1)
        return appendUsed(*runs[0].second);
    std::map<Mesh*, Mesh> faces;
    const auto sort = [&](auto Mesh::*kind) {
        for (const auto& face : m_mesh.*kind) {
            float v = 0;
            for (int i = 0; i < face.length(); ++i)
                v += hull.barkWay * m_mesh.vertices[face[i]].uv.y / static_cast<float>(face.length());
            const auto after = std::ranges::upper_bound(runs.begin() + 1, runs.end(), v, {},
                                                        &std::pair<float, Mesh*>::first);
            (faces[after[-1].second].*kind).push_back(face);
        }
    };
    sort(&Mesh::quads);
    sort(&Mesh::triangles);
    for (auto& [mesh, own] : faces) {
        m_mesh.quads.swap(own.quads);
        m_mesh.triangles.swap(own.triangles);
        appendUsed(*mesh);
    }
}

void LimbMesher::closeEnds(std::uint32_t limb, const Hull& hull, std::map<std::size_t, Mesh>& groups) {
    const Skeleton& skeleton = m_limbs.skeleton();
    const std::vector<Ring>& rings = hull.rings;
    const Stem& first = m_limbs.stem(limb);
    const Stem& last = m_limbs.stem(rings.back().stem);
    const WoodSurface& surface = m_limbs.surface(rings.back().stem);
    if (hull.pointed) {
        closeInPoint(rings.end()[-2], m_ringStarts.back(), rings.back().centre, m_mesh);
    } else if (last.broken) {
        Stem bare = last;
        bare.paint = surface.breakPaint;
        breakOff(hull, m_ringStarts.back(), last, m_mesh, groups[skeleton.groupOf(bare)]);
    } else if (last.capped || surface.weld) {
        closeTip(rings.back(), m_ringStarts.back(), m_mesh);
    }
    if (hull.firstClear == 0 && (first.cappedAtBase || m_limbs.surface(limb).weld))
        closeBase(rings[0], 0, first, m_mesh);
}

void LimbMesher::evenBark(const Hull& hull) {
    std::vector<Seam> seams;
    if (!m_placed.empty())
        seams.assign(m_openings.seams().begin(), m_openings.seams().end());
    const auto sides = static_cast<std::uint32_t>(hull.rings[hull.firstClear].sides);
    for (std::uint32_t row = 0; row < m_ringStarts[hull.firstClear]; row += sides + 1)
        seams.push_back({row, row + sides});
    for (std::size_t i = hull.firstClear; i < m_ringStarts.size(); ++i)
        seams.push_back({m_ringStarts[i], m_ringStarts[i] + static_cast<std::uint32_t>(hull.rings[i].sides)});
    relaxBark(m_mesh, seams, m_limbs.stem(hull.rings[0].stem).textureSize);
}

void LimbMesher::mesh(const Graft& graft, std::vector<Graft>& waiting, std::map<std::size_t, Mesh>& groups) {
    meshAlone(graft, groups);
    for (Graft& child : std::span(m_grafts).first(m_limbs.grafts(graft.limb).size()))
        if (m_limbs.grafts(child.limb).empty())
            meshAlone(child, groups);
        else
            waiting.push_back(std::move(child));
}

void LimbMesher::meshAlone(const Graft& graft, std::map<std::size_t, Mesh>& groups) {
    const bool welded = graft.welded;
    const std::span<const Vertex> collar = std::span(graft.collar).first(welded ? graft.collar.size() : 0);
    if (!welded) {
        const Relief relief(m_limbs, graft.limb);
        tracePath(m_limbs, graft.limb, relief, m_path);
        chooseRings(m_limbs, graft.limb, relief, m_path, 0, m_hull);
        shapeRings(m_limbs, graft.limb, relief, m_hull);
    }
    const Hull& hull = welded ? graft.hull : m_hull;
    const std::vector<Ring>& rings = hull.rings;
    m_mesh.vertices.assign(collar.begin(), collar.end());
    m_mesh.quads.clear();
    m_mesh.triangles.clear();
    m_ringStarts.resize(rings.size() - (hull.pointed ? 1 : 0));
    for (std::size_t i = hull.firstClear; i < m_ringStarts.size(); ++i) {
        m_ringStarts[i] = static_cast<std::uint32_t>(m_mesh.vertices.size());
        hull.writeRing(i, extend(m_mesh.vertices, static_cast<std::size_t>(rings[i].sides) + 1));
    }
    // Mending one band moves the normals of its neighbours.
    for (std::size_t i = hull.firstClear + 1; i < m_ringStarts.size(); ++i)
        if (isKinked(rings[i - 1], rings[i]))
            for (const std::size_t band :
                 {i, std::max(i - 1, hull.firstClear + 1), std::min(i + 1, m_ringStarts.size() - 1), i})
                mendNormals(m_ringStarts[band - 1], rings[band - 1].sides, m_ringStarts[band],
                            rings[band].sides);

    const int baseSides = rings[hull.firstClear].sides;
    const auto width = static_cast<std::uint32_t>(baseSides) + 1;

    // Before the openings, which copy some of the vertices that a break moves.
    closeEnds(graft.limb, hull, groups);
    weldGrafts(graft.limb, hull);
    const bool opened = !m_placed.empty();
    const std::size_t covered = opened && m_openings.coversSlantedRows() ? hull.slantedRows * width : 0;
    for (std::uint32_t row = 0; row + covered < collar.size(); row += width)
        addBand(row, baseSides, row + width, baseSides);
    for (std::size_t i = hull.firstClear; i + 1 < m_ringStarts.size(); ++i)
        if (!opened || !m_openings.covers(i))
            addBand(m_ringStarts[i], rings[i].sides, m_ringStarts[i + 1], rings[i + 1].sides);

    if (hull.isWide || !hull.corners.empty())
        evenBark(hull);

    if (opened || m_limbs.next(graft.limb) != noStem)
        sortFaces(hull, groups);
    else
        appendMesh(m_mesh, {}, sizeOf(m_mesh), groups[m_limbs.skeleton().groupOf(m_limbs.stem(graft.limb))]);
}

} // namespace meristem::wood
