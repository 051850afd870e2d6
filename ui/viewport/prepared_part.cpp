#include "ui/viewport/prepared_part.h"

#include "core/mesh/shaded_mesh.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace meristem {
namespace {

template <typename T>
std::span<T> allocate(QByteArray& bytes, std::size_t count) {
    bytes.resize(static_cast<qsizetype>(count) * qsizetype{sizeof(T)});
    return {reinterpret_cast<T*>(bytes.data()), count};
}

std::span<const glm::uvec3> trianglesOf(const PreparedMesh& mesh) {
    return {reinterpret_cast<const glm::uvec3*>(mesh.indices.constData()), mesh.source->triangleCount()};
}

std::uint32_t scramble(std::size_t index) {
    auto bits = static_cast<std::uint32_t>(index) * 0x9e3779b1U;
    bits ^= bits >> 15;
    return bits * 0x85ebca6bU;
}

/// Items keep their rough place when the count changes, so rough frames do not flicker during a drag.
template <typename T, typename Make>
QByteArray shuffled(std::size_t count, const Make& make) {
    std::array<std::size_t, 256> starts{};
    for (std::size_t index = 0; index < count; ++index)
        ++starts[scramble(index) >> 24];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    QByteArray bytes;
    const std::span<T> items = allocate<T>(bytes, count);
    for (std::size_t index = 0; index < count; ++index)
        items[starts[scramble(index) >> 24]++] = make(index);
    return bytes;
}

float areaOf(const Mesh& mesh, glm::uvec3 triangle) {
    const glm::vec3 corner = mesh.vertices[triangle.x].position;
    return glm::length(glm::cross(mesh.vertices[triangle.y].position - corner,
                                  mesh.vertices[triangle.z].position - corner)) /
           2;
}

/// Splits faces wherever one uses only vertices beyond all those before it, and sorts the pieces by area.
template <typename Face>
std::vector<std::span<const Face>> stemsLargestFirst(const Mesh& mesh, const Buffer<Face>& faces) {
    struct Stem {
        std::size_t first;
        std::size_t count;
        float area;
    };
    std::vector<Stem> stems;
    unsigned highest = 0;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const Face& face = faces[index];
        if (stems.empty() || glm::all(glm::greaterThan(face, Face(highest))))
            stems.push_back({index, 0, 0});
        for (int corner = 0; corner < Face::length(); ++corner)
            highest = std::max(highest, face[corner]);
        ++stems.back().count;
        stems.back().area += areaOf(mesh, glm::uvec3(face));
    }
    std::ranges::stable_sort(stems, std::greater(), [](const Stem& stem) { return std::ilogb(stem.area); });
    std::vector<std::span<const Face>> sorted;
    sorted.reserve(stems.size());
    for (const Stem& stem : stems)
        sorted.emplace_back(faces.data() + stem.first, stem.count);
    return sorted;
}

/// The items that reach least and furthest along each axis.
template <typename Item>
std::array<const Item*, 6> extremes(std::span<const Item> items) {
    std::array<const Item*, 6> found{};
    found.fill(items.data());
    for (const Item& item : items) {
        for (int axis = 0; axis < 3; ++axis) {
            if (item.position[axis] < found[axis]->position[axis])
                found[axis] = &item;
            if (item.position[axis] > found[axis + 3]->position[axis])
                found[axis + 3] = &item;
        }
    }
    return found;
}

std::vector<SurfaceSample> sampleSurface(const PreparedMesh& mesh, std::span<const Placement> placements) {
    const Mesh& source = *mesh.source;
    const auto place = [](const Placement& placement, glm::vec3 point) {
        return placement.position + placement.rotation * (placement.scale * point);
    };
    const std::span<const glm::uvec3> triangles = trianglesOf(mesh);
    const std::size_t total = triangles.size() * placements.size();
    const std::size_t stride = std::max(total / 12000, std::min<std::size_t>(total / 256, 8)) + 1;

    std::vector<SurfaceSample> samples;
    for (std::size_t first = 0; first < total; first += stride) {
        const std::size_t index = std::min(first + (scramble(first) >> 8) % stride, total - 1);
        const Placement& placement = placements[index / triangles.size()];
        const glm::uvec3 triangle = triangles[index % triangles.size()];
        samples.push_back(
            {place(placement, source.vertices[triangle[static_cast<int>(samples.size() % 3)]].position),
             areaOf(source, triangle) * placement.scale * placement.scale * static_cast<float>(stride)});
    }
    const auto tips = extremes<Vertex>(source.vertices);
    for (const Placement* placement : extremes(placements)) {
        for (const Vertex* tip : tips)
            samples.push_back({place(*placement, tip->position), 0});
    }
    return samples;
}

} // namespace

std::shared_ptr<const PreparedMesh> prepareMesh(std::shared_ptr<const Mesh> mesh) {
    auto prepared = std::make_shared<PreparedMesh>();
    std::ranges::copy(mesh->vertices, allocate<Vertex>(prepared->vertices, mesh->vertices.size()).begin());
    prepared->tiles = std::ranges::any_of(mesh->vertices, [](const Vertex& vertex) {
        return std::max(std::abs(vertex.uv.x - 0.5F), std::abs(vertex.uv.y - 0.5F)) > 0.501F;
    });

    const std::span<glm::uvec3> triangles = allocate<glm::uvec3>(prepared->indices, mesh->triangleCount());
    std::uint32_t count = 0;
    for (const auto stem : stemsLargestFirst(*mesh, mesh->quads)) {
        for (const glm::uvec4& quad : stem) {
            triangles[count++] = {quad.x, quad.y, quad.z};
            triangles[count++] = {quad.z, quad.w, quad.x};
        }
        prepared->stemEnds.push_back(count);
    }
    for (const auto stem : stemsLargestFirst(*mesh, mesh->triangles)) {
        for (const glm::uvec3& triangle : stem)
            triangles[count++] = triangle;
        prepared->stemEnds.push_back(count);
    }
    prepared->source = std::move(mesh);
    return prepared;
}

PreparedPart preparePart(const ScenePart& part, std::shared_ptr<const PreparedMesh> mesh) {
    const Placement inPlace{glm::quat(1, 0, 0, 0), glm::vec3(0), 1};
    const std::span<const Placement> placements =
        part.instances.empty() ? std::span(&inPlace, 1) : std::span(part.instances);

    PreparedPart prepared{part.node, part.material, !part.instances.empty(), std::move(mesh)};
    prepared.instances = shuffled<Instance>(placements.size(), [&](std::size_t index) {
        const auto& [rotation, position, scale] = placements[index];
        return Instance{{rotation.x, rotation.y, rotation.z, rotation.w}, position, scale};
    });
    prepared.axes = shuffled<std::array<glm::vec3, 2>>(part.axes.size() / 2, [&](std::size_t index) {
        return std::array{part.axes[2 * index], part.axes[2 * index + 1]};
    });
    prepared.samples = sampleSurface(*prepared.mesh, placements);
    return prepared;
}

QByteArray prepareShade(const Scene& scene, const ScenePart& part) {
    const BakedValues baked = bakedFor(scene, part);
    const std::size_t count = std::max(baked.openness.size(), baked.outward.size());
    const auto shadeAt = [&](std::size_t index) {
        const glm::vec3 outward =
            baked.outward.empty() ? glm::vec3(0) : baked.outward[index] * baked.crownBlend;
        return Shade{outward * 127.F + 127.5F,
                     baked.openness.empty() ? std::uint8_t{255} : baked.openness[index]};
    };
    if (!part.instances.empty())
        return shuffled<Shade>(count, shadeAt);
    QByteArray bytes;
    for (std::size_t index = 0; Shade & shade : allocate<Shade>(bytes, count))
        shade = shadeAt(index++);
    return bytes;
}

QByteArray edgeIndices(const PreparedMesh& mesh) {
    const std::size_t quadHalves = 2 * mesh.source->quads.size();
    const std::span<const glm::uvec3> triangles = trianglesOf(mesh);
    QByteArray bytes;
    auto edge = allocate<glm::uvec2>(bytes, 3 * triangles.size() - quadHalves).begin();
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        const glm::uvec3 triangle = triangles[index];
        *edge++ = {triangle.x, triangle.y};
        *edge++ = {triangle.y, triangle.z};
        if (index >= quadHalves)
            *edge++ = {triangle.z, triangle.x};
    }
    return bytes;
}

} // namespace meristem
