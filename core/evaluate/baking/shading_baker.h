#pragma once

#include "core/evaluate/pipeline.h"
#include "core/mesh/scene_shading.h"

namespace meristem {

/// Bakes occlusion and crown normals, and keeps them for as long as they hold.
class ShadingBaker {
public:
    /// Null if the root asks for neither. Unusable once `stop` is requested.
    std::shared_ptr<const SceneShading> shade(const Scene& scene, const Node& root, Baking baking,
                                              const std::stop_token& stop);

    /// Whether the last shading's occlusion is missing, or was baked with other cut-outs.
    [[nodiscard]] bool isDraft() const { return m_isDraft; }

private:
    /// What the bakes read of a part's material.
    struct Cover {
        std::shared_ptr<const Texture> cutOut;
        bool twoSided;

        bool operator==(const Cover&) const = default;
    };

    /// Weak, since a stale bake must not keep a large mesh alive.
    std::weak_ptr<const SceneGeometry> m_geometry;
    std::vector<Cover> m_covers;
    std::vector<Buffer<std::uint8_t>> m_openness;
    bool m_opennessHolds = false;
    std::vector<Buffer<glm::vec3>> m_outward;
    glm::vec2 m_strengths{0};
    std::shared_ptr<const SceneShading> m_shading;
    bool m_isDraft = false;
};

/// For work that has no use for baked shading, such as growing or tracing a picture.
Document withoutBakedShading(Document document);

} // namespace meristem
