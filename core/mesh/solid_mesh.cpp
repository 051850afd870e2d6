#include "core/mesh/solid_mesh.h"

#include "core/math/rotation.h"
#include "core/mesh/grid_mesh.h"

namespace meristem {
namespace {

/// A distance from the axis and a height, and the normal in the same plane.
struct OutlinePoint {
    glm::vec2 position;
    glm::vec2 normal;
};

enum class Mapping { Wrapped, FromAbove };

void addRevolved(Mesh& mesh, int sides, int rows, Mapping mapping,
                 const std::function<OutlinePoint(float)>& outlineAt) {
    addGrid(mesh, sides, rows, [&](int column, int row) {
        const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(sides, rows);
        const SinCos around = sinCos(360.0 * column / sides);
        const auto spun = [&](glm::vec2 flat) {
            return glm::vec3(flat.x * around.sin, flat.y, flat.x * around.cos);
        };
        const OutlinePoint point = outlineAt(uv.y);
        const glm::vec3 position = spun(point.position);
        return Vertex{position, spun(point.normal),
                      mapping == Mapping::Wrapped ? uv : 0.5F + glm::vec2(position.x, -position.z)};
    });
}

void addBand(Mesh& mesh, int sides, glm::vec2 from, glm::vec2 to) {
    const glm::vec2 normal = glm::normalize(glm::vec2(to.y - from.y, from.x - to.x));
    addRevolved(mesh, sides, 1, from.y == to.y ? Mapping::FromAbove : Mapping::Wrapped, [&](float along) {
        return OutlinePoint{glm::mix(from, to, along), normal};
    });
}

void addBox(Mesh& mesh) {
    for (int face = 0; face < 6; ++face) {
        glm::vec3 normal(0);
        glm::vec3 up(0);
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        up[normal.y == 0 ? 1 : 2] = 1;
        addGrid(mesh, 1, 1, [&](int column, int row) {
            const glm::vec2 uv(column, row);
            const glm::vec3 corner =
                normal / 2.F + glm::cross(up, normal) * (uv.x - 0.5F) + up * (uv.y - 0.5F);
            return Vertex{corner + glm::vec3(0, 0.5F, 0), normal, uv};
        });
    }
}

} // namespace

Mesh solidMesh(Solid solid, int sides, int segments) {
    Mesh mesh;
    const auto addBands = [&](std::initializer_list<glm::vec2> outline) {
        for (const glm::vec2* point = outline.begin(); point + 1 != outline.end(); ++point)
            addBand(mesh, sides, point[0], point[1]);
    };
    switch (solid) {
    case Solid::Box:
        addBox(mesh);
        break;
    case Solid::Sphere:
        addRevolved(mesh, sides, segments, Mapping::Wrapped, [](float along) {
            const SinCos latitude = sinCos(180.0 * along);
            const glm::vec2 normal(latitude.sin, -latitude.cos);
            return OutlinePoint{(normal + glm::vec2(0, 1)) / 2.F, normal};
        });
        break;
    case Solid::Cone:
        addBands({{0, 0}, {0.5, 0}, {0, 1}});
        break;
    case Solid::Cylinder:
        addBands({{0, 0}, {0.5, 0}, {0.5, 1}, {0, 1}});
        break;
    case Solid::Disc:
        addBands({{0.5, 0}, {0, 0}});
        break;
    }
    return mesh;
}

} // namespace meristem
