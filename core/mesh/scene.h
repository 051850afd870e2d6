#pragma once

#include "core/base/ids.h"
#include "core/mesh/mesh.h"
#include "core/texture/texture.h"

#include <memory>
#include <string>

namespace meristem {

struct SceneMaterial {
    std::string name;
    /// sRGB. A colour map replaces it: the two are never multiplied, since FBX and OBJ readers do not agree
    /// on that.
    glm::vec3 colour{0.5F};
    float roughness = 0.8F;
    bool twoSided = false;
    /// sRGB. May be null.
    std::shared_ptr<const Texture> colourMap;
    /// Tangent space, green towards rising V (the OpenGL convention). May be null.
    std::shared_ptr<const Texture> normalMap;
    /// Linear and grey. It replaces `roughness`. May be null.
    std::shared_ptr<const Texture> roughnessMap;
    /// How much of the light from behind passes through, from 0 to 1.
    float translucency = 0;
    /// Linear and grey. It multiplies `translucency`. May be null.
    std::shared_ptr<const Texture> translucencyMap;
};

/// The stems of one node, or all of its organs that share a shape. Never empty.
struct ScenePart {
    NodeId node = NodeId::None;
    std::string name;
    /// An index into Scene::materials.
    std::size_t material = 0;
    std::shared_ptr<const Mesh> mesh;
    /// Empty for stems, whose mesh already stands in place.
    Buffer<Placement> instances;
    /// The stems' centre lines, as pairs of points. Filled only on request.
    Buffer<glm::vec3> axes;

    [[nodiscard]] std::size_t copies() const { return std::max<std::size_t>(instances.size(), 1); }
    [[nodiscard]] std::size_t triangleCount() const { return copies() * mesh->triangleCount(); }
    [[nodiscard]] std::size_t vertexCount() const { return copies() * mesh->vertices.size(); }
};

struct SceneGeometry {
    std::vector<ScenePart> parts;
    Bounds bounds;

    [[nodiscard]] std::size_t triangleCount() const;
    [[nodiscard]] std::size_t vertexCount() const;
};

struct SceneShading;

/// All that the viewport and the exporters see of a plant, so an export cannot differ from the preview.
/// Geometry and textures that an edit did not touch keep their addresses from one scene to the next.
struct Scene {
    std::shared_ptr<const SceneGeometry> geometry = std::make_shared<SceneGeometry>();
    /// May hold materials that no part uses.
    std::vector<SceneMaterial> materials;
    /// Null if nothing is baked.
    std::shared_ptr<const SceneShading> shading;
};

} // namespace meristem
