#include "core/mesh/build_geometry.h"

#include "core/math/hash.h"
#include "core/mesh/flatten.h"
#include "core/mesh/lanes.h"
#include "core/mesh/stem_mesher.h"
#include "core/mesh/variant_mesh.h"

#include <map>

namespace meristem {
namespace {

/// The organs that share a prototype and a variant of their texture.
struct Batch {
    const Prototype* prototype;
    /// Null for the whole texture.
    const TextureVariant* variant;
    Buffer<Placement> placements;
};

std::vector<Batch> batchesOf(const Skeleton& skeleton, std::span<const PartStyle> styles) {
    std::vector<Batch> batches;
    std::vector<std::size_t> firsts{0};
    for (const Prototype& prototype : skeleton.prototypes) {
        const std::vector<TextureVariant>& variants = styles[skeleton.groupOf(prototype)].variants;
        const std::size_t count = std::max<std::size_t>(variants.size(), 1);
        for (std::size_t i = 0; i < count; ++i)
            batches.emplace_back(Batch{&prototype, variants.empty() ? nullptr : &variants[i]})
                .placements.reserve(prototype.organs / count);
        firsts.push_back(batches.size());
    }
    for (const Organ& organ : skeleton.organs) {
        const std::size_t first = firsts[organ.prototype];
        const std::size_t count = firsts[organ.prototype + 1] - first;
        batches[first + variantOf(organ, count)].placements.push_back(organ.placement);
    }
    return batches;
}

std::vector<Buffer<glm::vec3>> axesByGroup(const Skeleton& skeleton, std::size_t groups) {
    std::vector<Buffer<glm::vec3>> axes(groups);
    for (const Stem& stem : skeleton.stems) {
        const auto samples = skeleton.samplesOf(stem);
        Buffer<glm::vec3>& lines = axes[skeleton.groupOf(stem)];
        for (std::size_t i = 1; i < samples.size(); ++i)
            lines.insert(lines.end(), {samples[i - 1].position, samples[i].position});
    }
    return axes;
}

Bounds boundsOf(const Mesh& mesh) {
    Lanes low = toLanes(Bounds().min);
    Lanes high = toLanes(Bounds().max);
    for (const Vertex& vertex : mesh.vertices) {
        low = xsimd::min(low, positionLanes(vertex));
        high = xsimd::max(high, positionLanes(vertex));
    }
    return {fromLanes(low), fromLanes(high)};
}

/// Exact, yet it looks at the vertices of only those instances that might stick out.
Bounds widened(Bounds bounds, const ScenePart& part, const std::stop_token& stop) {
    if (part.instances.empty()) {
        bounds.include(boundsOf(*part.mesh));
        return bounds;
    }
    float reach = 0;
    for (const Vertex& vertex : part.mesh->vertices)
        reach = std::max(reach, glm::length(vertex.position));
    for (const Placement& placement : part.instances) {
        const glm::vec3 slack = glm::min(placement.position - bounds.min, bounds.max - placement.position);
        if (std::min({slack.x, slack.y, slack.z}) >= reach * placement.scale)
            continue;
        if (stop.stop_requested())
            break;
        const glm::mat3 scaled = glm::mat3_cast(placement.rotation) * placement.scale;
        for (const Vertex& vertex : part.mesh->vertices)
            bounds.include(placement.position + scaled * vertex.position);
    }
    return bounds;
}

} // namespace

std::size_t variantOf(const Organ& organ, std::size_t count) {
    constexpr std::uint64_t salt = 0x76617269616e74;
    return count == 1 ? 0 : hashPair(organ.id, salt) % count;
}

SceneGeometry buildGeometry(const Skeleton& skeleton, std::span<const PartStyle> styles, Axes axes,
                            const std::stop_token& stop) {
    std::vector<bool> visible;
    for (const PartStyle& style : styles)
        visible.push_back(style.visible);
    std::vector<Mesh> tubes = meshStems(skeleton, visible, stop);
    if (stop.stop_requested())
        return {};

    SceneGeometry geometry;
    const auto addPart = [&](const PartStyle& style, std::shared_ptr<const Mesh> mesh) -> ScenePart& {
        return geometry.parts.emplace_back(
            ScenePart{style.node, style.name, style.material, std::move(mesh)});
    };
    auto lines = axes == Axes::Include ? axesByGroup(skeleton, styles.size())
                                       : std::vector<Buffer<glm::vec3>>(styles.size());
    for (std::size_t group = 0; group < styles.size(); ++group)
        if (tubes[group].triangleCount() > 0)
            addPart(styles[group], std::make_shared<Mesh>(std::move(tubes[group]))).axes =
                std::move(lines[group]);

    std::map<std::size_t, std::vector<ScenePart>> bentByGroup;
    for (Batch& batch : batchesOf(skeleton, styles)) {
        const Prototype& prototype = *batch.prototype;
        const std::size_t group = skeleton.groupOf(prototype);
        if (!visible[group] || batch.placements.empty() || prototype.mesh->triangleCount() == 0)
            continue;
        const auto mesh = batch.variant
                              ? std::make_shared<const Mesh>(wearing(*prototype.mesh, *batch.variant))
                              : prototype.mesh;
        if (prototype.bent)
            bentByGroup[group].push_back({.mesh = mesh, .instances = std::move(batch.placements)});
        else
            addPart(styles[group], mesh).instances = std::move(batch.placements);
    }
    for (auto& [group, organs] : bentByGroup)
        addPart(styles[group], std::make_shared<Mesh>(flatten(SceneGeometry{std::move(organs)})));

    for (const ScenePart& part : geometry.parts)
        geometry.bounds = widened(geometry.bounds, part, stop);
    return geometry;
}

} // namespace meristem
