#pragma once

#include "core/mesh/scene_shading.h"
#include "tests/support/sample_scene.h"

namespace meristem {

inline std::uint8_t trunkOpenness(float height) {
    return static_cast<std::uint8_t>(90 + 50 * height);
}

/// The sample scene with a trunk that darkens downward, and translucent leaves that see a fifth of the sky
/// and take the normal of a flat crown. Nothing is baked for the berries.
inline Scene shadedScene(unsigned trunkRings = 4) {
    Scene scene = sampleScene(trunkRings);
    auto shading = std::make_shared<SceneShading>();
    shading->parts.resize(3);
    for (const Vertex& vertex : scene.geometry->parts[0].mesh->vertices)
        shading->parts[0].openness.push_back(trunkOpenness(vertex.position.y));
    const std::size_t leaves = scene.geometry->parts[1].instances.size();
    shading->parts[1] = {Buffer<std::uint8_t>(leaves, 51), Buffer<glm::vec3>(leaves, {0, 1, 0}), 1};
    scene.shading = shading;

    SceneMaterial& leaf = scene.materials[2];
    leaf.translucency = 0.8F;
    leaf.translucencyMap = sampleTexture(false, [](glm::vec2 uv) { return glm::vec4(glm::vec3(uv.x), 1); });
    leaf.roughnessMap = sampleTexture(false, [](glm::vec2 uv) { return glm::vec4(glm::vec3(uv.y), 1); });
    return scene;
}

} // namespace meristem
