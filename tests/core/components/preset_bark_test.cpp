#include "core/mesh/wood/wood_surface.h"
#include "tests/support/bark_checks.h"
#include "tests/support/plant_builder.h"

#include <gmock/gmock.h>

namespace meristem {
namespace {

bool hasBark(const Document& document, const Node& node) {
    const auto material = std::ranges::find(document.materials, node.material(), &Node::id);
    return node.type->findParameter("weld_from") && material != document.materials.end() &&
           material->name.find("bark") != std::string::npos;
}

/// The size of the texels on one joint of a stem: the median by area, in repeats of the size that was asked
/// for.
std::optional<double> texelSizeOn(const Stem& stem, const StemSample& from, const StemSample& to,
                                  std::span<const Texels> faces) {
    const glm::vec3 axis = to.position - from.position;
    const float reach = glm::length(axis) + 2 * from.radius;
    std::vector<Texels> own;
    double area = 0;
    for (const Texels& face : faces) {
        if (std::abs(face.centre.y - from.position.y) > reach ||
            std::abs(face.centre.x - from.position.x) > reach)
            continue;
        const float t = glm::dot(face.centre - from.position, axis) / glm::dot(axis, axis);
        const float out = glm::distance(face.centre, from.position + t * axis) / from.radius;
        if (t >= 0 && t <= 1 && out > 0.7F && out < 1.3F) {
            own.push_back(face);
            area += face.area;
        }
    }
    // A few faces may all belong to a neighbour.
    if (own.size() < 8)
        return std::nullopt;
    std::ranges::sort(own, {}, &Texels::size);
    area /= 2;
    return std::ranges::find_if(own, [&](const Texels& face) { return (area -= face.area) <= 0; })->size /
           stem.textureSize;
}

/// From joints that are at least one repeat around.
std::vector<double> texelSizesOf(const Document& document, const Plant& plant) {
    const Skeleton& skeleton = plant.skeleton();
    std::map<NodeId, std::vector<Texels>> faces;
    for (const ScenePart& part : plant.scene.geometry->parts)
        std::ranges::copy(texelsOf(*part.mesh), std::back_inserter(faces[part.node]));
    std::vector<std::pair<const Stem*, const StemSample*>> joints;
    for (const Stem& stem : skeleton.stems)
        // The first joints of a limb lie in its collar, or within its parent.
        for (const StemSample& end :
             skeleton.samplesOf(stem).subspan(stem.parent.stem == noStem ? 1 : 1 + stem.joints / 3))
            if (surfaceOf(skeleton, stem.node) && 2 * std::numbers::pi * end.radius >= 1.1 * stem.textureSize)
                joints.emplace_back(&stem, &end);
    std::vector<double> sizes;
    for (std::size_t i = 0; i < joints.size(); i += joints.size() / 60 + 1)
        if (const auto size = texelSizeOn(*joints[i].first, joints[i].second[-1], *joints[i].second,
                                          faces[document.nodes[joints[i].first->node].id]))
            sizes.push_back(*size);
    return sizes;
}

// Plants of plain tubes alone keep the bark that they were saved with, so those are welded here.
TEST(PresetBark, IsSoundAndItsTexelsAreEven) {
    int checked = 0;
    for (const std::string& name : presetNames()) {
        SCOPED_TRACE(name);
        PlantBuilder preset(name);
        std::vector<std::string> nodes;
        for (const Node& node : preset.document.nodes)
            if (hasBark(preset.document, node))
                nodes.push_back(node.name);
        if (nodes.empty() || name == "bench-tree")
            continue;
        const bool isPlain = grow(preset.document).skeleton.surfaces.empty();
        for (const std::string& node : nodes) {
            preset.document.find(preset.id(node))->solo = true;
            if (isPlain)
                preset.set(node + ".weld=true");
            if (isPlain && preset.document.find(preset.id(node))->type == &branchType())
                preset.set(node + ".adaptive=true");
        }
        const Plant plant = Pipeline().run(preset.document, {}, Baking::Draft).value();
        const Mesh bark = barkOf(plant);
        const MeshSurvey found = survey(bark);
        EXPECT_EQ(found.badVertices + found.withoutArea, 0U);
        EXPECT_EQ(found.flipped, 0U);

        const std::vector<Texels> faces = texelsOf(bark);
        EXPECT_GT(shareOf(faces, [](const Texels& face) { return face.stretch < 2; }), 0.992);
        EXPECT_GT(shareOf(faces, [](const Texels& face) { return face.stretch < 3; }), 0.998);
        if (const std::vector<double> sizes = texelSizesOf(preset.document, plant); !sizes.empty()) {
            EXPECT_LT(std::ranges::max(sizes), 2 * std::ranges::min(sizes));
            ++checked;
        }
    }
    EXPECT_GE(checked, 2);
}

} // namespace
} // namespace meristem
