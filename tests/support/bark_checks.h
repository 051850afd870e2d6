#pragma once

#include "core/evaluate/pipeline.h"
#include "tests/support/mesh_checks.h"

#include <bit>
#include <map>
#include <unordered_map>

namespace meristem {

/// All of a plant's stems, in one mesh.
inline Mesh barkOf(const Plant& plant) {
    SceneGeometry stems;
    std::ranges::copy_if(plant.scene.geometry->parts, std::back_inserter(stems.parts),
                         [](const ScenePart& part) { return part.instances.empty(); });
    return flatten(stems);
}

/// How a mesh hangs together, once vertices with the same bits for their position count as one.
struct Closure {
    /// Edges that are not used exactly once in each direction.
    std::size_t badEdges = 0;
    /// Vertices whose faces form more than one fan.
    std::size_t pinchedVertices = 0;
    /// Separate surfaces.
    std::size_t shells = 0;
    /// Edges whose two sides differ in their normals.
    std::size_t creases = 0;
};

inline Closure closureOf(const Mesh& mesh) {
    std::map<std::array<std::uint32_t, 3>, std::uint64_t> places;
    std::vector<std::uint64_t> placeOf;
    for (const Vertex& vertex : mesh.vertices)
        placeOf.push_back(
            places.try_emplace(std::bit_cast<std::array<std::uint32_t, 3>>(vertex.position), places.size())
                .first->second);
    // Each edge, with its face's corners from the edge's start.
    std::unordered_map<std::uint64_t, glm::uvec3> edges;
    const auto keyOf = [&](unsigned from, unsigned to) { return placeOf[from] << 32 | placeOf[to]; };
    Closure found;
    std::vector<std::size_t> faces(places.size());
    std::vector<glm::uvec3> homes(places.size());
    for (glm::uvec3 face : trianglesOf(mesh))
        for (int i = 0; i < 3; ++i, face = {face.y, face.z, face.x}) {
            found.badEdges += edges.try_emplace(keyOf(face.x, face.y), face).second ? 0 : 1;
            ++faces[placeOf[face.x]];
            homes[placeOf[face.x]] = face;
        }
    for (const auto& [key, face] : edges) {
        const auto twin = edges.find(keyOf(face.y, face.x));
        found.badEdges += twin == edges.end() || placeOf[face.x] == placeOf[face.y] ? 1 : 0;
        if (twin != edges.end() && mesh.vertices[face.x].normal != mesh.vertices[twin->second.y].normal &&
            mesh.vertices[face.y].normal != mesh.vertices[twin->second.x].normal)
            ++found.creases;
    }
    if (found.badEdges > 0)
        return found;

    std::vector<bool> reached(places.size());
    for (std::uint64_t start = 0; start < places.size(); ++start) {
        if (reached[start] || faces[start] == 0)
            continue;
        ++found.shells;
        reached[start] = true;
        for (std::vector<std::uint64_t> open{start}; !open.empty();) {
            const std::uint64_t place = open.back();
            open.pop_back();
            std::size_t fan = 0;
            glm::uvec3 face = homes[place];
            do {
                if (!reached[placeOf[face.y]])
                    open.push_back(placeOf[face.y]);
                reached[placeOf[face.y]] = true;
                face = edges.at(keyOf(face.x, face.z));
                ++fan;
            } while (face != homes[place]);
            found.pinchedVertices += fan == faces[place] ? 0 : 1;
        }
    }
    return found;
}

/// How the texture lies on one triangle.
struct Texels {
    glm::vec3 centre;
    double area;
    /// The longest over the shortest diameter of what a circle in the texture becomes.
    double stretch;
    /// The mean width of one repeat, in metres.
    double size;
};

inline std::vector<Texels> texelsOf(const Mesh& mesh) {
    std::vector<Texels> all;
    for (const glm::uvec3 face : trianglesOf(mesh)) {
        const Vertex& a = mesh.vertices[face.x];
        const Vertex& b = mesh.vertices[face.y];
        const Vertex& c = mesh.vertices[face.z];
        const glm::dmat2x3 edges(b.position - a.position, c.position - a.position);
        const glm::dmat2x3 perRepeat = edges * glm::inverse(glm::dmat2(b.uv - a.uv, c.uv - a.uv));
        const double product = glm::length(glm::cross(perRepeat[0], perRepeat[1]));
        const double half =
            (glm::dot(perRepeat[0], perRepeat[0]) + glm::dot(perRepeat[1], perRepeat[1])) / (2 * product);
        all.push_back({(a.position + b.position + c.position) / 3.F,
                       glm::length(glm::cross(edges[0], edges[1])) / 2,
                       half + std::sqrt(std::max(half * half - 1, 0.0)), std::sqrt(product)});
    }
    return all;
}

/// The share of the area that passes a test.
template <typename Test>
double shareOf(std::span<const Texels> texels, const Test& test) {
    double passed = 0;
    double all = 0;
    for (const Texels& face : texels) {
        passed += test(face) ? face.area : 0;
        all += face.area;
    }
    return passed / all;
}

} // namespace meristem
