// After Liu, Zhang, Xu, Gotsman and Gortler, "A local/global approach to mesh parameterization" (2008), with
// Jacobi steps in place of the global solve. A face pulls only as far as it is stretched too much.

#include "core/mesh/wood/relax_bark.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace meristem::wood {
namespace {

constexpr int mostRounds = 48;
/// How much a face that is not stretched holds its corners back.
constexpr float slack = 0.1F;

/// Skew rises with stretch, from 0 to 1.
constexpr float skewOf(float stretch) {
    return (stretch - 1) / (stretch + 1);
}
constexpr float mostSkew = skewOf(1.95F);
constexpr float fairSkew = skewOf(1.6F);

struct Face {
    glm::uvec3 corners;
    /// How a value at each corner adds to its slope, in the triangle's plane.
    std::array<glm::vec2, 3> gradients;
    float area;
    /// Repeats in a metre, which it stays near.
    float scale;
};

/// How the bark lies on a face, as the sum of a part that only turns and scales it, and a part that mirrors
/// it.
struct Lay {
    Lay(const Face& face, std::span<const Vertex> vertices) {
        const glm::vec2 origin = vertices[face.corners[0]].uv;
        const glm::mat2 map = glm::outerProduct(vertices[face.corners[1]].uv - origin, face.gradients[1]) +
                              glm::outerProduct(vertices[face.corners[2]].uv - origin, face.gradients[2]);
        turn = glm::vec2(map[0].x + map[1].y, map[0].y - map[1].x) / 2.F;
        mirror = glm::vec2(map[0].x - map[1].y, map[0].y + map[1].x) / 2.F;
    }

    [[nodiscard]] bool isStretched() const {
        return glm::dot(mirror, mirror) > mostSkew * mostSkew * glm::dot(turn, turn);
    }

    glm::vec2 turn;
    glm::vec2 mirror;
};

Face faceOf(std::span<const Vertex> vertices, glm::uvec3 corners) {
    const glm::vec3 first = vertices[corners[1]].position - vertices[corners[0]].position;
    const glm::vec3 second = vertices[corners[2]].position - vertices[corners[0]].position;
    const float base = glm::length(first);
    const float area = glm::length(glm::cross(first, second));
    const glm::vec2 b(1 / base, -glm::dot(first, second) / (base * area));
    const glm::vec2 c(0, base / area);
    return {corners, {-b - c, b, c}, area};
}

template <typename Visit>
void forEachTriangle(const Mesh& mesh, const Visit& visit) {
    for (const glm::uvec4 quad : mesh.quads) {
        visit(glm::uvec3(quad.x, quad.y, quad.z));
        visit(glm::uvec3(quad.x, quad.z, quad.w));
    }
    for (const glm::uvec3 triangle : mesh.triangles)
        visit(triangle);
}

using Marks = std::vector<std::uint8_t>;

/// The stretched faces and those around them.
struct Patch {
    std::vector<Face> faces;
    /// The vertices that may move.
    std::vector<std::uint32_t> loose;
};

/// `originals` takes each copy at a seam to its original, and any other vertex to itself.
Patch findPatch(const Mesh& mesh, std::span<const std::uint32_t> originals) {
    // Marks the corners of the faces that pass a test.
    const auto cornersWhere = [&](const auto& test) {
        Marks marks(originals.size());
        forEachTriangle(mesh, [&](glm::uvec3 face) {
            if (test(face))
                marks[originals[face.x]] = marks[originals[face.y]] = marks[originals[face.z]] = 1;
        });
        return marks;
    };
    const auto touches = [&](const Marks& marks, glm::uvec3 face) {
        return (marks[originals[face.x]] | marks[originals[face.y]] | marks[originals[face.z]]) != 0;
    };
    const Marks stretched = cornersWhere([&](glm::uvec3 face) {
        const Vertex& a = mesh.vertices[face.x];
        const Vertex& b = mesh.vertices[face.y];
        const Vertex& c = mesh.vertices[face.z];
        return evennessOf(b.position - a.position, c.position - a.position, b.uv - a.uv, c.uv - a.uv) < 0.8F;
    });
    Patch patch;
    if (std::ranges::find(stretched, 1) == stretched.end())
        return patch;
    const Marks loose = cornersWhere([&](glm::uvec3 face) { return touches(stretched, face); });
    forEachTriangle(mesh, [&](glm::uvec3 corners) {
        if (!touches(loose, corners))
            return;
        Face face = faceOf(mesh.vertices, corners);
        face.scale = glm::length(Lay(face, mesh.vertices).turn);
        if (std::isnormal(face.scale))
            patch.faces.push_back(face);
    });
    for (std::uint32_t i = 0; i < loose.size(); ++i)
        if (loose[originals[i]] != 0)
            patch.loose.push_back(i);
    return patch;
}

} // namespace

void relaxBark(Mesh& mesh, std::span<const Seam> seams, float textureSize) {
    std::vector<std::uint32_t> originals(mesh.vertices.size());
    std::iota(originals.begin(), originals.end(), 0);
    for (const auto [original, copy] : seams)
        originals[copy] = original;
    const auto [faces, loose] = findPatch(mesh, originals);
    if (faces.empty())
        return;
    // For each vertex, a weighted sum of moves, and the sum of the weights.
    std::vector<glm::vec3> pulls(originals.size(), glm::vec3(0));
    std::vector<glm::vec2> speeds(loose.size(), glm::vec2(0));
    float enough = 0;
    for (int round = 0; round < mostRounds; ++round) {
        for (const std::uint32_t vertex : loose)
            pulls[vertex] = glm::vec3(0);
        float stretched = 0;
        for (const Face& face : faces) {
            const Lay lay(face, mesh.vertices);
            stretched += lay.isStretched() ? face.area : 0;
            const float scale = glm::length(lay.turn) + 1e-6F * face.scale;
            const float excess =
                std::max(1 - fairSkew * scale / (glm::length(lay.mirror) + 1e-6F * face.scale), 0.F);
            const float least = std::max(0.8F * face.scale, 0.8F / textureSize);
            const float growth = std::max(std::min(scale, 1.25F * face.scale), least) / scale - 1;
            const glm::vec2 turn = lay.turn * growth;
            const glm::vec2 mirror = -excess * lay.mirror;
            const glm::mat2 error(turn.x + mirror.x, turn.y + mirror.y, mirror.y - turn.y, turn.x - mirror.x);
            const float weight = face.area * (slack + std::min(8 * excess + 2 * std::abs(growth), 1.F));
            for (int i = 0; i < 3; ++i)
                pulls[originals[face.corners[i]]] +=
                    weight *
                    glm::vec3(error * face.gradients[i], glm::dot(face.gradients[i], face.gradients[i]));
        }
        if (round == 0)
            enough = stretched / 20;
        if (stretched <= enough)
            return;
        for (std::size_t i = 0; i < loose.size(); ++i) {
            const glm::vec3 pull = pulls[originals[loose[i]]];
            const glm::vec2 move = glm::vec2(pull) / pull.z;
            if (std::isfinite(move.x + move.y))
                mesh.vertices[loose[i]].uv += speeds[i] = 0.82F * speeds[i] + 0.7F * move;
        }
    }
}

} // namespace meristem::wood
