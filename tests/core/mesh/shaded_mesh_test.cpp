#include "core/mesh/shaded_mesh.h"
#include "tests/support/mesh_checks.h"
#include "tests/support/shaded_scene.h"

#include <gtest/gtest.h>

namespace meristem {
namespace {

TEST(BlendedNormals, ALeafShadesAsTheCrownFromOutsideWhicheverWayItFaces) {
    const glm::vec3 outward(0, 0, 1);
    const glm::vec3 normal(0.8F, 0, 0.6F);
    EXPECT_LT(glm::distance(blendedNormal(normal, outward, 0), normal), 1e-6);
    EXPECT_LT(glm::distance(blendedNormal(normal, outward, 1), outward), 1e-6);
    EXPECT_LT(glm::distance(-blendedNormal(-normal, outward, 1), outward), 1e-6);
    EXPECT_NEAR(blendedNormal(normal, outward, 0.5F).z, 0.8944, 1e-4);
    EXPECT_EQ(blendedNormal({1, 0, 0}, outward, 1), glm::vec3(1, 0, 0));
}

TEST(BlendedNormals, NoFaceIsFlippedAndOtherPartsKeepTheirs) {
    const Scene scene = shadedScene();
    const ScenePart* parts = scene.geometry->parts.data();
    const Mesh shaded = flattenShaded(scene, std::array{parts, parts + 1, parts + 2});
    const Mesh plain = flatten(*scene.geometry);
    EXPECT_EQ(survey(shaded).flipped + survey(shaded).badVertices, 0U);
    std::size_t changed = 0;
    for (std::size_t i = 0; i < plain.vertices.size(); ++i)
        changed += shaded.vertices[i].normal == plain.vertices[i].normal ? 0 : 1;
    EXPECT_EQ(changed, parts[1].vertexCount());
}

TEST(BakedValues, ThoseOfAnotherGeometryAreLeftOut) {
    const Scene scene = withParts(shadedScene(), [](auto& parts) { parts[1].instances.pop_back(); });
    const ScenePart& leaves = scene.geometry->parts[1];
    EXPECT_TRUE(bakedFor(scene, leaves).outward.empty());
    EXPECT_EQ(flatOpenness(scene, std::array{&leaves}), Buffer<std::uint8_t>(leaves.vertexCount(), 255));
}

} // namespace
} // namespace meristem
