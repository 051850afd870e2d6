#pragma once

#include "ui/viewport/mip_chain.h"
#include "ui/viewport/sky_light.h"

namespace meristem {

struct PreparedGeometry {
    std::shared_ptr<const SceneGeometry> source;
    std::vector<PreparedPart> parts;
    SkyLight skyLight;
    /// The positions of all the parts' samples.
    std::vector<glm::vec3> surface;
};

struct PreparedMaterial {
    SceneMaterial source;
    /// Null if there is no such map, or if no part uses the material.
    std::shared_ptr<const MipChain> colourMap;
    std::shared_ptr<const MipChain> normalMap;
    std::shared_ptr<const MipChain> roughnessMap;
    std::shared_ptr<const MipChain> translucencyMap;

    /// By their names in the shaders.
    [[nodiscard]] std::vector<std::pair<const char*, std::shared_ptr<const MipChain>>> maps() const {
        return {{"colourMap", colourMap},
                {"normalMap", normalMap},
                {"roughnessMap", roughnessMap},
                {"translucencyMap", translucencyMap}};
    }

    [[nodiscard]] bool hasCutout() const { return colourMap && source.colourMap->hasCutout; }
};

struct PreparedScene {
    std::shared_ptr<const PreparedGeometry> geometry;
    std::vector<PreparedMaterial> materials;
    std::shared_ptr<const SceneShading> shading;
    /// For each part, as prepareShade() gives it.
    std::vector<QByteArray> shades;
};

} // namespace meristem
