#include "core/evaluate/baking/shading_baker.h"

#include "core/components/plant.h"
#include "core/mesh/crown_normals.h"
#include "core/trace/occlusion.h"

#include <utility>

namespace meristem {

std::shared_ptr<const SceneShading> ShadingBaker::shade(const Scene& scene, const Node& root, Baking baking,
                                                        const std::stop_token& stop) {
    const auto occlusion = static_cast<float>(root[plantType().occlusion].value);
    const auto crownBlend = static_cast<float>(root[plantType().crownNormals].value);
    if (m_geometry.lock() != scene.geometry) {
        *this = {};
        m_geometry = scene.geometry;
    }
    m_isDraft = false;
    if (scene.geometry->parts.empty() || (occlusion == 0 && crownBlend == 0))
        return nullptr;

    std::vector<Cover> covers;
    for (const ScenePart& part : scene.geometry->parts) {
        const SceneMaterial& material = scene.materials[part.material];
        covers.push_back({material.colourMap && material.colourMap->hasCutout ? material.colourMap : nullptr,
                          material.twoSided});
    }
    if (!std::ranges::equal(covers, m_covers, {}, &Cover::twoSided, &Cover::twoSided))
        m_outward.clear();
    m_opennessHolds = m_opennessHolds && covers == m_covers;
    m_covers = std::move(covers);

    if (crownBlend > 0 && m_outward.empty()) {
        auto outward = crownNormals(scene, stop);
        if (stop.stop_requested())
            return nullptr;
        m_outward = std::move(outward);
        m_shading.reset();
    }
    if (occlusion > 0 && !m_opennessHolds && baking == Baking::Final) {
        auto openness = bakeOpenness(scene, stop);
        if (stop.stop_requested())
            return nullptr;
        m_openness = std::move(openness);
        m_opennessHolds = true;
        m_shading.reset();
    }
    m_isDraft = occlusion > 0 && !m_opennessHolds;
    if (const glm::vec2 strengths(occlusion, crownBlend);
        std::exchange(m_strengths, strengths) == strengths && m_shading)
        return m_shading;

    auto shading = std::make_shared<SceneShading>();
    for (std::size_t i = 0; i < m_covers.size(); ++i) {
        PartShading& part = shading->parts.emplace_back();
        if (occlusion > 0 && !m_openness.empty())
            part.openness = m_openness[i];
        for (std::uint8_t& value : part.openness)
            value =
                static_cast<std::uint8_t>(std::lround(glm::mix(255.F, static_cast<float>(value), occlusion)));
        if (crownBlend > 0 && !m_outward[i].empty()) {
            part.outward = m_outward[i];
            part.crownBlend = crownBlend;
        }
    }
    return m_shading = std::move(shading);
}

Document withoutBakedShading(Document document) {
    for (const Key<Number> key : {plantType().occlusion, plantType().crownNormals})
        document.nodes.front().values[key.index] = Number{0};
    return document;
}

} // namespace meristem
