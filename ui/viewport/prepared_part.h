#pragma once

#include "core/mesh/scene.h"

#include <QByteArray>

namespace meristem {

/// A Placement as the vertex shader reads it.
struct Instance {
    glm::vec4 rotation;
    glm::vec3 position;
    float scale;
};

struct PreparedMesh {
    std::shared_ptr<const Mesh> source;
    QByteArray vertices;
    /// Triangles, two for each quad and then the rest. The largest stems come first, so a rough frame that
    /// draws only the first part loses twigs and keeps the trunk.
    QByteArray indices;
    /// The triangle count at the end of each stem.
    std::vector<std::uint32_t> stemEnds;
    /// Some UVs lie outside the unit square.
    bool tiles = false;
};

/// A point on the surface, and the square metres that it stands for.
struct SurfaceSample {
    glm::vec3 position;
    float area;
};

struct PreparedPart {
    NodeId node = NodeId::None;
    std::size_t material = 0;
    bool isOrgans = false;
    std::shared_ptr<const PreparedMesh> mesh;
    /// At least one Instance. Shuffled, so that any first part is spread over the whole plant.
    QByteArray instances;
    /// Pairs of points, shuffled likewise.
    QByteArray axes;
    /// Spread over the part, and including its extremes.
    std::vector<SurfaceSample> samples;

    [[nodiscard]] std::size_t copies() const { return instances.size() / sizeof(Instance); }
};

std::shared_ptr<const PreparedMesh> prepareMesh(std::shared_ptr<const Mesh> mesh);

PreparedPart preparePart(const ScenePart& part, std::shared_ptr<const PreparedMesh> mesh);

/// What is baked for one instance, or for one vertex of a part that stands in place.
struct Shade {
    /// The crown's normal, as long as the blend towards it. Zero is stored as 127.
    glm::u8vec3 outward;
    std::uint8_t openness;
};

/// Shades in the order of the prepared instances or vertices. Empty if nothing is baked.
QByteArray prepareShade(const Scene& scene, const ScenePart& part);

/// Pairs of indices for the edges of the faces, in their order, without the quads' diagonals.
QByteArray edgeIndices(const PreparedMesh& mesh);

} // namespace meristem
