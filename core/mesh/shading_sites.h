#pragma once

#include "core/mesh/scene.h"

namespace meristem {

/// The places that a part's shading is baked for: its instances or, if it has none, its vertices.
class ShadingSites {
public:
    explicit ShadingSites(const ScenePart& part) : m_part(part) {
        if (part.instances.empty())
            return;
        for (const Vertex& vertex : part.mesh->vertices)
            m_middle += vertex.position / static_cast<float>(part.mesh->vertices.size());
        for (const Vertex& vertex : part.mesh->vertices)
            m_radius = std::max(m_radius, glm::distance(vertex.position, m_middle));
    }

    [[nodiscard]] std::size_t size() const {
        return m_part.instances.empty() ? m_part.mesh->vertices.size() : m_part.instances.size();
    }

    [[nodiscard]] glm::vec3 position(std::size_t site) const {
        if (m_part.instances.empty())
            return m_part.mesh->vertices[site].position;
        const Placement& at = m_part.instances[site];
        return at.position + at.rotation * (m_middle * at.scale);
    }

    /// How far an instance reaches from its site. Zero for a vertex.
    [[nodiscard]] float radius(std::size_t site) const {
        return m_part.instances.empty() ? 0 : m_radius * m_part.instances[site].scale;
    }

private:
    const ScenePart& m_part;
    glm::vec3 m_middle{0};
    float m_radius = 0;
};

} // namespace meristem
