// Dual contouring with one vertex for each sheet of the surface in a cell, and one quad across each edge of
// the grid that the surface cuts.

#include "core/mesh/fusion/patch.h"

#include "core/math/direction.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace meristem::fusion {
namespace {

/// Bit n is set if corner n lies inside.
using Pattern = unsigned;

/// An edge of a cell is named by its axis and its lower corner.
constexpr int edgeOf(int axis, int corner) {
    return axis * 8 + (corner & ~(1 << axis));
}

glm::ivec3 offsetOf(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}

/// How the surface passes through a cell with one pattern.
struct Sheets {
    int count = 0;
    /// For each edge, the sheet that cuts it, or -1.
    std::array<std::int8_t, 24> ofEdge{};
    /// A face that one sheet crosses twice, as its axis times 2 plus its side, or -1.
    int doubleFace = -1;
};

/// The corners of a face in order, each with the edge that leads to the next.
std::array<std::pair<int, int>, 4> rimOf(int face) {
    const int u = (face / 2 + 1) % 3;
    const int v = (face / 2 + 2) % 3;
    const int first = face % 2 << face / 2;
    return {{{first, edgeOf(u, first)},
             {first | 1 << u, edgeOf(v, first | 1 << u)},
             {first | 1 << u | 1 << v, edgeOf(u, first | 1 << v)},
             {first | 1 << v, edgeOf(v, first)}}};
}

/// Where two opposite corners of a face lie inside, the surface keeps them apart.
Sheets sheetsOf(Pattern pattern) {
    const auto inside = [&](int corner) { return (pattern >> corner & 1) != 0; };
    std::array<int, 24> labels{};
    labels.fill(-1);
    for (int edge = 0; edge < 24; ++edge)
        if (inside(edge % 8) != inside(edge % 8 | 1 << edge / 8))
            labels[edge] = edge;
    for (int face = 0; face < 6; ++face) {
        const auto rim = rimOf(face);
        for (int entry = 0; entry < 4; ++entry) {
            if (inside(rim[entry].first) || !inside(rim[(entry + 1) % 4].first))
                continue;
            int exit = entry + 1;
            while (inside(rim[(exit + 1) % 4].first))
                ++exit;
            const int joined = labels[rim[exit % 4].second];
            const int kept = labels[rim[entry].second];
            std::ranges::replace(labels, joined, kept);
        }
    }
    Sheets sheets;
    sheets.ofEdge.fill(-1);
    for (int edge = 0; edge < 24; ++edge) {
        if (labels[edge] < 0)
            continue;
        const auto first = std::ranges::find(labels, labels[edge]) - labels.begin();
        sheets.ofEdge[edge] = first == edge ? static_cast<std::int8_t>(sheets.count++) : sheets.ofEdge[first];
    }
    for (int face = 0; face < 6; ++face) {
        const auto rim = rimOf(face);
        const int label = labels[rim[0].second];
        if (label >= 0 && std::ranges::all_of(rim, [&](auto side) { return labels[side.second] == label; }))
            sheets.doubleFace = face;
    }
    return sheets;
}

const Sheets& sheetsFor(Pattern pattern) {
    static const auto table = [] {
        std::array<Sheets, 256> all;
        for (Pattern each = 0; each < all.size(); ++each)
            all[each] = sheetsOf(each);
        return all;
    }();
    return table[pattern];
}

Pattern patternOf(const Corners& values) {
    Pattern pattern = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
        pattern |= (values[i] < 0 ? 1U : 0U) << i;
    return pattern;
}

/// Points and cells are counted from one below the block's corner, since its quads reach into those.
class Contourer {
public:
    Contourer(const Field& field, Joints joints, glm::ivec3 corner)
        : m_field(field), m_joints(joints), m_origin(corner - 1) {}

    Patch run(const std::stop_token& stop) {
        sample(stop);
        constexpr unsigned ownPoints = ((1U << blockSize) - 1) << 1;
        for (int z = 1; z <= blockSize; ++z)
            for (int y = 1; y <= blockSize && !stop.stop_requested(); ++y) {
                const unsigned row = m_inside[z][y];
                const std::array<unsigned, 3> beyond{row >> 1, m_inside[z][y + 1], m_inside[z + 1][y]};
                for (int axis = 0; axis < 3; ++axis)
                    for (unsigned cut = (row ^ beyond[axis]) & ownPoints; cut != 0; cut &= cut - 1)
                        addQuad({std::countr_zero(cut), y, z}, axis);
            }
        return std::move(m_patch);
    }

private:
    static constexpr int side = blockSize + 2;
    static constexpr std::size_t points = std::size_t{side} * side * side;
    /// Covers a part's cells, the points that give their normals, and the ball that sideOf() is asked about.
    static constexpr float partRadius = 4.2F;

    struct Cell {
        const Sheets* sheets = nullptr;
        std::uint32_t firstSite = 0;
    };

    /// A place on the surface. It becomes one vertex for each texture coordinate that it has.
    struct Site {
        glm::vec3 position;
        glm::vec3 normal;
        std::uint32_t joint;
        glm::vec2 uv;
        bool shared;
        std::uint32_t lastVertex = noStem;
    };

    static std::size_t indexOf(glm::ivec3 point) { return (point.z * side + point.y) * side + point.x; }
    [[nodiscard]] bool isInside(glm::ivec3 point) const {
        return (m_inside[point.z][point.y] >> point.x & 1) != 0;
    }
    [[nodiscard]] Corners evaluate(Joints joints, glm::ivec3 cell) const {
        return m_field.around(joints, glm::vec3(m_origin + cell) + 0.5F, 0.5F).values;
    }

    void sample(const std::stop_token& stop) {
        for (int eighth = 0; eighth < 8; ++eighth) {
            const glm::ivec3 low = offsetOf(eighth) * 8;
            const auto joints = m_field.within(m_joints, glm::vec3(m_origin + low) + 4.F, partRadius + 3.5F);
            for (int part = 0; part < 8 && !joints.empty() && !stop.stop_requested(); ++part)
                samplePart(joints, low + offsetOf(part) * 4);
        }
    }

    void samplePart(Joints among, glm::ivec3 first) {
        std::vector<std::uint32_t>& joints = m_nearby[partOf(first)];
        joints = m_field.within(among, glm::vec3(m_origin + first) + 2.F, partRadius);
        // The ball holds its points and their neighbours. If no edge there is cut, only the side matters.
        const Side all = m_field.sideOf(joints, glm::vec3(m_origin + first) + 1.5F, 3.3F);
        for (int cube = 0; cube < 8 && all != Side::Outside; ++cube) {
            const glm::ivec3 cell = first + offsetOf(cube) * 2;
            const Corners values =
                all == Side::Inside ? Corners{-1, -1, -1, -1, -1, -1, -1, -1} : evaluate(joints, cell);
            for (int corner = 0; corner < 8; ++corner) {
                const glm::ivec3 point = cell + offsetOf(corner);
                m_values[indexOf(point)] = values[corner];
                m_inside[point.z][point.y] |= (values[corner] < 0 ? 1U : 0U) << point.x;
            }
        }
    }

    static std::size_t partOf(glm::ivec3 cell) { return (cell.z / 4 * 4 + cell.y / 4) * 4 + cell.x / 4; }

    const Cell& cellAt(glm::ivec3 place) {
        Cell& cell = m_cells[indexOf(place)];
        if (cell.sheets)
            return cell;
        Corners values;
        for (int corner = 0; corner < 8; ++corner)
            values[corner] = m_values[indexOf(place + offsetOf(corner))];
        const Pattern pattern = patternOf(values);
        cell = {&sheetsFor(pattern), static_cast<std::uint32_t>(m_sites.size())};
        // If the cell beyond crosses that face twice too, four quads would meet in one edge. Both then keep
        // the outer corners apart instead.
        if (const int face = cell.sheets->doubleFace; face >= 0)
            if (const glm::ivec3 beyond = place + offsetOf(1 << face / 2) * (face % 2 * 2 - 1);
                sheetsFor(patternOf(evaluate(m_joints, beyond))).doubleFace == (face ^ 1))
                cell.sheets = &sheetsFor(pattern ^ 255);
        for (int sheet = 0; sheet < cell.sheets->count; ++sheet)
            addSite(place, values, *cell.sheets, sheet);
        return cell;
    }

    void addSite(glm::ivec3 place, const Corners& values, const Sheets& sheets, int sheet) {
        glm::vec4 sum(0);
        for (int edge = 0; edge < 24; ++edge)
            if (const int axis = edge / 8, low = edge % 8; sheets.ofEdge[edge] == sheet) {
                glm::vec3 crossing(offsetOf(low));
                // Kept off the corners, where the sites of several cells would fall together.
                crossing[axis] =
                    glm::clamp(values[low] / (values[low] - values[low | 1 << axis]), 0.1F, 0.9F);
                sum += glm::vec4(crossing, 1);
            }
        glm::vec3 position = glm::vec3(m_origin + place) + glm::vec3(sum) / sum.w;

        // One step of Newton's method takes it onto the true surface.
        constexpr float half = 0.3F;
        const auto [nearby, joint] = m_field.around(m_nearby[partOf(place)], position, half);
        glm::vec3 slope(0);
        for (int corner = 0; corner < 8; ++corner)
            slope += (glm::vec3(offsetOf(corner)) - 0.5F) * (nearby[corner] / (4 * half));
        const glm::vec3 normal = unitOr(slope, {0, 1, 0});
        const float height = std::accumulate(nearby.begin(), nearby.end(), 0.F) / 8;
        position -= normal * glm::clamp(height / std::max(glm::length(slope), 0.7F), -0.3F, 0.3F);

        const bool shared =
            std::min({place.x, place.y, place.z}) == 0 || std::max({place.x, place.y, place.z}) == blockSize;
        m_sites.push_back({position, normal, joint, m_field.uvBy(joint, position), shared});
    }

    void addQuad(glm::ivec3 point, int axis) {
        const int u = 1 << (axis + 1) % 3;
        const int v = 1 << (axis + 2) % 3;
        const std::array<int, 4> around =
            isInside(point) ? std::array{0, u, u | v, v} : std::array{0, v, u | v, u};
        std::array<std::uint32_t, 4> sites{};
        std::uint32_t joint = noStem;
        for (std::size_t i = 0; i < 4; ++i) {
            const Cell& cell = cellAt(point - offsetOf(around[i]));
            sites[i] = cell.firstSite + cell.sheets->ofEdge[edgeOf(axis, around[i])];
            joint = std::min(joint, m_sites[sites[i]].joint);
        }
        const auto diagonal = [&](std::size_t i) {
            return glm::distance(m_sites[sites[i]].position, m_sites[sites[i + 2]].position);
        };
        if (diagonal(1) < diagonal(0))
            std::ranges::rotate(sites, sites.begin() + 1);

        // The whole quad lies in one stem's texture, and on one side of its seam.
        const float repeats = m_field.repeatsAround(joint);
        std::array<glm::vec2, 4> uvs{};
        float highest = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            const Site& site = m_sites[sites[i]];
            uvs[i] = m_field.stemOf(site.joint) == m_field.stemOf(joint) ? site.uv
                                                                         : m_field.uvBy(joint, site.position);
            if (m_field.mapping() == FusedMapping::BaseToTip)
                uvs[i].y = site.uv.y;
            highest = std::max(highest, uvs[i].x);
        }
        glm::uvec4& quad = m_patch.quads.emplace_back();
        for (int i = 0; i < 4; ++i) {
            uvs[i].x += highest - uvs[i].x > repeats / 2 ? repeats : 0;
            quad[i] = vertexOf(m_sites[sites[i]], uvs[i]);
        }
    }

    std::uint32_t vertexOf(Site& site, glm::vec2 uv) {
        for (std::uint32_t known = site.lastVertex; known != noStem; known = m_earlier[known])
            if (m_patch.vertices[known].uv == uv)
                return known;
        const Grid& grid = m_field.grid();
        m_earlier.push_back(site.lastVertex);
        site.lastVertex = static_cast<std::uint32_t>(m_patch.vertices.size());
        m_patch.vertices.push_back({grid.origin + site.position * grid.cell, site.normal, uv});
        m_patch.shared.push_back(site.shared);
        return site.lastVertex;
    }

    const Field& m_field;
    Joints m_joints;
    glm::ivec3 m_origin;
    /// The joints that count in each part of four cells by four by four.
    std::array<std::vector<std::uint32_t>, 64> m_nearby;
    std::vector<float> m_values = std::vector<float>(points, 1);
    /// A bit for each point, in rows along X.
    std::array<std::array<unsigned, side>, side> m_inside{};
    std::vector<Cell> m_cells = std::vector<Cell>(points);
    std::vector<Site> m_sites;
    /// For each vertex, the one before it at its site.
    std::vector<std::uint32_t> m_earlier;
    Patch m_patch;
};

} // namespace

Patch patchOf(const Field& field, Joints joints, glm::ivec3 corner, const std::stop_token& stop) {
    return Contourer(field, joints, corner).run(stop);
}

} // namespace meristem::fusion
