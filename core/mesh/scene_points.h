#pragma once

#include "core/mesh/scene.h"

namespace meristem {

/// Calls `visit(position)` for the vertices of a scene, with instances written out. With a `stride`, for one
/// in that many.
template <typename Visit>
void forEachPoint(const SceneGeometry& geometry, const Visit& visit, std::size_t stride = 1) {
    for (const ScenePart& part : geometry.parts) {
        const Buffer<Vertex>& vertices = part.mesh->vertices;
        for (std::size_t i = 0; i < part.vertexCount(); i += stride) {
            const glm::vec3 point = vertices[i % vertices.size()].position;
            if (part.instances.empty()) {
                visit(point);
            } else {
                const Placement& at = part.instances[i / vertices.size()];
                visit(at.position + at.rotation * (point * at.scale));
            }
        }
    }
}

} // namespace meristem
