#pragma once

#include "core/trace/mesh_probe.h"

namespace meristem::colonisation {

enum class Fill { Volume, Surface };

/// A place that draws branches towards it.
struct Point {
    glm::vec3 position;
    /// The surface's normal. Zero within a volume.
    glm::vec3 outward;
};

/// Triangles, and where they stand. They may be open, overlap each other or be wound either way.
struct Form {
    std::vector<std::shared_ptr<const Mesh>> meshes;
    /// Of those meshes, as they are.
    std::shared_ptr<const MeshProbe> probe;
    glm::mat3 axes{1};
    glm::vec3 origin{0};
};

/// The space that branches grow into. Safe to use from several threads.
class Shape {
public:
    /// What has next to no volume is filled as a surface. Without `underside`, no points lie on what faces
    /// down.
    Shape(Form form, Fill fill, bool underside, const std::stop_token& stop);

    [[nodiscard]] Fill fill() const { return m_fill; }
    [[nodiscard]] bool isSolid() const { return m_solid; }
    /// Whether there is nowhere to put a point.
    [[nodiscard]] bool empty() const { return !(m_measure > 0); }

    /// The side of the cube or square that each of `count` points has to itself.
    [[nodiscard]] float spacing(std::size_t count) const;
    [[nodiscard]] double countAt(float spacing) const;
    /// At most `count` points, and nearly as many, at random but never crowded.
    [[nodiscard]] std::vector<Point> scatter(std::size_t count, std::uint64_t seed,
                                             const std::stop_token& stop) const;

    [[nodiscard]] bool contains(glm::vec3 place) const;
    /// How far along a ray the first surface lies.
    [[nodiscard]] std::optional<float> distanceAlong(const Ray& ray) const;
    [[nodiscard]] bool separates(glm::vec3 from, glm::vec3 to) const;

private:
    using Corners = std::array<glm::vec3, 3>;

    [[nodiscard]] Corners placed(const Mesh& mesh, std::size_t triangle) const;
    [[nodiscard]] std::optional<Point> tryVolume(std::uint64_t luck) const;
    [[nodiscard]] std::optional<Point> trySurface(std::uint64_t luck) const;
    [[nodiscard]] std::optional<Point> tryPoint(Fill fill, std::uint64_t luck) const;
    /// The share of tries that give a point.
    [[nodiscard]] float yieldOf(Fill fill) const;

    Form m_form;
    glm::mat3 m_inverse;
    Fill m_fill;
    bool m_underside;
    bool m_solid = false;
    Bounds m_bounds;
    /// The area up to and with each triangle, and the number of triangles before each mesh.
    std::vector<double> m_areas;
    std::vector<std::size_t> m_firstTriangles;
    float m_yield = 0;
    /// The volume or the area that points can lie in.
    double m_measure = 0;
};

} // namespace meristem::colonisation
