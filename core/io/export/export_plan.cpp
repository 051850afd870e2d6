#include "core/io/export/export_plan.h"

#include "core/base/path_text.h"
#include "core/io/export/export_names.h"
#include "core/mesh/shaded_mesh.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace meristem {
namespace {

class Planner {
public:
    Planner(const Scene& scene, const ExportOptions& options, ExportPlan& plan)
        : m_scene(scene), m_options(options), m_plan(plan) {}

    void add(const ScenePart& part) {
        const std::size_t material = materialIndex(part.material);
        ExportObject& object = objectOf(part);
        auto surface = std::ranges::find(object.surfaces, material, &Surface::material);
        if (surface == object.surfaces.end())
            surface = object.surfaces.insert(surface, {.material = material});
        surface->parts.push_back(&part);
        object.counts.add(part);
        m_plan.counts.add(part);
        m_plan.hasOcclusion |= !bakedFor(m_scene, part).openness.empty();
    }

private:
    ExportObject& objectOf(const ScenePart& part) {
        std::size_t key = 0;
        std::string_view name = m_options.name;
        if (m_options.split == Split::ByNode) {
            key = static_cast<std::size_t>(part.node);
            name = part.name;
        } else if (m_options.split == Split::ByMaterial) {
            key = part.material;
            name = m_scene.materials[part.material].name;
        }
        const auto [entry, isNew] = m_objects.try_emplace(key, m_plan.objects.size());
        if (isNew)
            m_plan.objects.push_back({.name = m_objectNames.claim(nameFor(m_plan.format, name, "plant"))});
        return m_plan.objects[entry->second];
    }

    std::size_t materialIndex(std::size_t sceneIndex) {
        const auto [entry, isNew] = m_materials.try_emplace(sceneIndex, m_plan.materials.size());
        if (isNew)
            m_plan.materials.push_back(convert(m_scene.materials[sceneIndex]));
        return entry->second;
    }

    ExportMaterial convert(const SceneMaterial& source) {
        ExportMaterial material{.name =
                                    m_materialNames.claim(nameFor(m_plan.format, source.name, "material")),
                                .roughness = glm::clamp(source.roughness, 0.F, 1.F),
                                .translucency = glm::clamp(source.translucency, 0.F, 1.F),
                                .twoSided = source.twoSided,
                                .cutout = source.colourMap && source.colourMap->hasCutout};
        if (source.colourMap)
            addImage(material, source.colourMap, ImageRole::Colour);
        else
            material.linearColour = glm::convertSRGBToLinear(glm::clamp(source.colour, 0.F, 1.F));
        // Only glTF can state a cut-off, and that opacity is in the colour map.
        if (material.cutout && !m_plan.isGltf())
            addImage(material, source.colourMap, ImageRole::Opacity);
        if (source.normalMap)
            addImage(material, source.normalMap, ImageRole::Normal);
        if (source.roughnessMap)
            addImage(material, source.roughnessMap, ImageRole::Roughness);
        // Only glTF has a slot for it. Beside other files it can still be connected by hand.
        if (source.translucencyMap && material.translucency > 0 && (m_plan.isGltf() || !m_plan.embedImages))
            addImage(material, source.translucencyMap, ImageRole::Translucency);
        return material;
    }

    void addImage(ExportMaterial& material, const std::shared_ptr<const Texture>& texture, ImageRole role) {
        const auto [entry, isNew] = m_images.try_emplace({texture.get(), role}, m_plan.images.size());
        material.images.push_back(entry->second);
        if (!isNew)
            return;
        // The extension is part of the name, because oak.fbx and oak.obj may be different plants.
        constexpr std::array roleNames{"colour", "opacity", "normal", "roughness", "translucency"};
        const std::string name =
            fmt::format("{}_{}_{}_{}", m_plan.stem, pathText(m_plan.path.extension()).substr(1),
                        fileNamePart(material.name), roleNames.at(static_cast<std::size_t>(role)));
        m_plan.images.push_back({texture, role, m_fileNames.claim(name) + ".png"});
    }

    const Scene& m_scene;
    const ExportOptions& m_options;
    ExportPlan& m_plan;
    std::map<std::size_t, std::size_t> m_objects;
    std::map<std::size_t, std::size_t> m_materials;
    std::map<std::pair<const Texture*, ImageRole>, std::size_t> m_images;
    UniqueNames m_objectNames;
    UniqueNames m_materialNames;
    UniqueNames m_fileNames;
};

} // namespace

void MeshCounts::add(const ScenePart& part) {
    vertices += part.vertexCount();
    quads += part.copies() * part.mesh->quads.size();
    triangles += part.copies() * part.mesh->triangles.size();
}

std::filesystem::path ExportPlan::beside(std::string_view fileName) const {
    return path.parent_path() / pathFromText(fileName);
}

std::array<float, 256> occlusionGreys(MeshFormat format) {
    const bool isSrgb = format == MeshFormat::Fbx || format == MeshFormat::Obj;
    std::array<float, 256> greys{};
    for (std::size_t openness = 0; openness < greys.size(); ++openness) {
        const float open = static_cast<float>(openness) / 255;
        const float closed = 1 - open;
        // A glTF viewer multiplies it into the colour, and then adds shadows of its own. So there the crown's
        // outside, which sees half of the sky, stays almost as it is, and nothing goes black.
        greys[openness] =
            isSrgb ? glm::convertLinearToSRGB(glm::vec3(open)).x : 1 - 0.6F * closed * closed * closed;
    }
    // The conversion to sRGB falls a hair short.
    greys.back() = 1;
    return greys;
}

ExportPlan planExport(const Scene& scene, const std::filesystem::path& path, MeshFormat format,
                      const ExportOptions& options) {
    ExportPlan plan{.path = path,
                    .format = format,
                    .embedImages = options.embedTextures || format == MeshFormat::Glb,

                    .stem = companionStem(format, pathText(path.stem())),
                    .scene = &scene};
    Planner planner(scene, options, plan);
    for (const ScenePart& part : scene.geometry->parts) {
        // Assimp crashes on a mesh without faces.
        if (part.triangleCount() > 0)
            planner.add(part);
    }
    return plan;
}

} // namespace meristem
