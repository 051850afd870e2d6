#include "core/trace/surface_lookup.h"

#include "core/math/direction.h"
#include "core/math/srgb.h"

namespace meristem {
namespace {

/// Blends what `read` makes of the four nearest pixels. The texture repeats.
template <typename Read>
auto sample(const Texture& texture, glm::vec2 uv, const Read& read) {
    const glm::ivec2 size(texture.width, texture.height);
    const glm::vec2 place = glm::fract(glm::vec2(uv.x, -uv.y)) * glm::vec2(size) + 0.5F;
    const glm::ivec2 after(place);
    const glm::vec2 share = place - glm::vec2(after);
    const auto wrapped = [&](glm::ivec2 at) {
        return glm::ivec2(at.x < 0        ? size.x - 1
                          : at.x < size.x ? at.x
                                          : 0,
                          at.y < 0        ? size.y - 1
                          : at.y < size.y ? at.y
                                          : 0);
    };
    const glm::ivec2 low = wrapped(after - 1);
    const glm::ivec2 high = wrapped(after);
    const auto row = [&](int y) {
        const glm::u8vec4* pixels = &texture.pixels[static_cast<std::size_t>(y) * size.x];
        return glm::mix(read(pixels[low.x]), read(pixels[high.x]), share.x);
    };
    return glm::mix(row(low.y), row(high.y), share.y);
}

float greyAt(const Texture& texture, glm::vec2 uv) {
    return sample(texture, uv, [](glm::u8vec4 pixel) { return static_cast<float>(pixel.g); }) / 255;
}

struct Triangle {
    Triangle(const Mesh& mesh, glm::uvec3 corners)
        : a(mesh.vertices[corners.x]), b(mesh.vertices[corners.y]), c(mesh.vertices[corners.z]) {}

    template <typename T>
    [[nodiscard]] T at(T Vertex::*member, glm::vec2 shares) const {
        return a.*member + (b.*member - a.*member) * shares.x + (c.*member - a.*member) * shares.y;
    }

    const Vertex& a;
    const Vertex& b;
    const Vertex& c;
};

glm::vec3 bentByMap(glm::vec3 normal, const Triangle& triangle, const Texture& map, glm::vec2 uv) {
    const glm::vec3 side1 = triangle.b.position - triangle.a.position;
    const glm::vec3 side2 = triangle.c.position - triangle.a.position;
    const glm::vec2 uv1 = triangle.b.uv - triangle.a.uv;
    const glm::vec2 uv2 = triangle.c.uv - triangle.a.uv;
    const float hand = std::copysign(1.F, uv1.x * uv2.y - uv2.x * uv1.y);
    const auto tangent = [&](glm::vec3 along) {
        return unitOr(along - normal * glm::dot(along, normal), glm::vec3(0)) * hand;
    };
    const glm::vec3 lean = sample(map, uv, [](glm::u8vec4 pixel) { return glm::vec3(pixel); }) / 127.5F - 1.F;
    return unitOr(tangent(side1 * uv2.y - side2 * uv1.y) * lean.x +
                      tangent(side2 * uv1.x - side1 * uv2.x) * lean.y + normal * lean.z,
                  normal);
}

} // namespace

glm::uvec3 cornersOf(const Mesh& mesh, std::size_t triangle) {
    if (triangle >= 2 * mesh.quads.size())
        return mesh.triangles[triangle - 2 * mesh.quads.size()];
    const glm::uvec4 quad = mesh.quads[triangle / 2];
    return triangle % 2 == 0 ? glm::uvec3(quad) : glm::uvec3(quad.x, quad.z, quad.w);
}

bool isCutAway(const Mesh& mesh, const Texture& colourMap, MeshPoint point) {
    const glm::vec2 uv = Triangle(mesh, cornersOf(mesh, point.triangle)).at(&Vertex::uv, point.shares);
    return sample(colourMap, uv, [](glm::u8vec4 pixel) { return static_cast<float>(pixel.a); }) < 127.5F;
}

Surface surfaceAt(const Mesh& mesh, const SceneMaterial& material, const Placement& placement,
                  MeshPoint point, const Ray& ray) {
    const Triangle triangle(mesh, cornersOf(mesh, point.triangle));
    const glm::vec2 uv = triangle.at(&Vertex::uv, point.shares);
    glm::vec3 normal = unitOr(triangle.at(&Vertex::normal, point.shares), triangle.a.normal);
    const glm::vec3 face = unitOr(
        glm::cross(triangle.b.position - triangle.a.position, triangle.c.position - triangle.a.position),
        normal);
    if (material.normalMap)
        normal = bentByMap(normal, triangle, *material.normalMap, uv);

    Surface surface{
        .position = placement.position +
                    placement.rotation * (triangle.at(&Vertex::position, point.shares) * placement.scale),
        .faceNormal = placement.rotation * face,
        .normal = placement.rotation * normal,
        .colour = material.colourMap ? sample(*material.colourMap, uv,
                                              [](glm::u8vec4 pixel) { return linearOf(glm::u8vec3(pixel)); })
                                     : linearOf(glm::u8vec3(glm::round(material.colour * 255.F))),
        .roughness = material.roughnessMap ? greyAt(*material.roughnessMap, uv) : material.roughness,
        .translucency =
            material.translucency * (material.translucencyMap ? greyAt(*material.translucencyMap, uv) : 1),
        .distance = ray.reach};
    if (glm::dot(surface.faceNormal, ray.direction) > 0) {
        surface.faceNormal = -surface.faceNormal;
        surface.normal = -surface.normal;
    }
    return surface;
}

} // namespace meristem
