#include "core/io/export/export_checks.h"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace meristem {
namespace {

/// False for NaN too. The bound keeps a vertex finite when it is placed.
template <typename... Vectors>
bool usable(const Vectors&... vectors) {
    return (glm::all(glm::lessThan(glm::abs(vectors), Vectors(1e9F))) && ...);
}

bool usableVertex(const Vertex& vertex) {
    return usable(vertex.position, vertex.normal, vertex.uv);
}

bool usablePlacement(const Placement& placement) {
    const glm::quat& turn = placement.rotation;
    return usable(glm::vec4(placement.position, placement.scale), glm::vec4(turn.x, turn.y, turn.z, turn.w));
}

bool usableTexture(const std::shared_ptr<const Texture>& texture) {
    return !texture || (texture->width > 0 && texture->height > 0 &&
                        std::ssize(texture->pixels) == std::int64_t{texture->width} * texture->height);
}

Result<> checkMaterial(const SceneMaterial& material) {
    if (!usable(glm::vec4(material.colour, material.roughness)))
        return fail({.node = material.name}, "its colour or roughness is not a number (NaN) or is infinite");
    if (!usable(glm::vec2(material.translucency)))
        return fail({.node = material.name}, "its translucency is not a number (NaN) or is infinite");
    if (!usableTexture(material.colourMap) || !usableTexture(material.normalMap) ||
        !usableTexture(material.roughnessMap) || !usableTexture(material.translucencyMap))
        return fail({.node = material.name}, "one of its textures is empty or incomplete");
    return {};
}

constexpr std::size_t maxInt32 = std::numeric_limits<std::int32_t>::max();

Result<> checkFbxCapacity(const ExportPlan& plan) {
    // An array's length in bytes is a 32-bit number, and each corner has a normal of three doubles.
    constexpr std::size_t maxCorners = maxInt32 / sizeof(glm::dvec3);
    for (const ExportObject& object : plan.objects) {
        const std::size_t corners = std::max(object.counts.corners(), object.counts.vertices);
        if (corners > maxCorners)
            return fail({.node = object.name},
                        "too large for FBX: {} face corners, and one object holds at most {}. "
                        "Lower the detail, or split the plant by node",
                        corners, maxCorners);
    }
    return {};
}

Result<> checkGltfCapacity(const ExportPlan& plan) {
    // GLB states its length in 32 bits. An image counts as if it did not compress, and the rest is for JSON.
    constexpr std::size_t maxMegabytes = 4200;
    const MeshCounts& counts = plan.counts;
    std::size_t bytes = counts.vertices * (sizeof(Vertex) + (plan.hasOcclusion ? sizeof(glm::u8vec4) : 0)) +
                        (counts.faces() + counts.quads) * sizeof(glm::uvec3);
    for (const ExportImage& image : plan.images)
        bytes += plan.embedImages ? image.texture->pixels.size() * sizeof(glm::u8vec4) : 0;
    if (const std::size_t megabytes = bytes / 1'000'000; megabytes > maxMegabytes)
        return fail({}, "too large for glTF: {} MB, and at most {} MB fit. Lower the detail", megabytes,
                    maxMegabytes);
    return {};
}

} // namespace

Result<> checkScene(const Scene& scene) {
    if (scene.geometry->triangleCount() == 0)
        return fail({}, "nothing to export: the plant is empty");
    for (const ScenePart& part : scene.geometry->parts) {
        if (!std::ranges::all_of(part.mesh->vertices, usableVertex) ||
            !std::ranges::all_of(part.instances, usablePlacement))
            return fail({.node = part.name}, "a coordinate is not a number (NaN) or is far too large");
        if (Result<> material = checkMaterial(scene.materials.at(part.material)); !material)
            return material;
    }
    return {};
}

Result<> checkCapacity(const ExportPlan& plan) {
    if (plan.format == MeshFormat::Fbx)
        return checkFbxCapacity(plan);
    if (plan.format != MeshFormat::Obj)
        return checkGltfCapacity(plan);
    // Readers keep vertex numbers in 32 bits with a sign.
    if (plan.counts.vertices > maxInt32)
        return fail({}, "too large for OBJ: {} vertices, and at most {} fit. Lower the detail",
                    plan.counts.vertices, maxInt32);
    return {};
}

} // namespace meristem
