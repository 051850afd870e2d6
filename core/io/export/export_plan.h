#pragma once

#include "core/io/export/export_scene.h"

#include <array>

namespace meristem {

enum class ImageRole { Colour, Opacity, Normal, Roughness, Translucency };

struct ExportImage {
    std::shared_ptr<const Texture> texture;
    ImageRole role = ImageRole::Colour;
    std::string fileName;
    /// Empty until the image has been encoded.
    std::string png;
};

struct ExportMaterial {
    std::string name;
    /// White under a colour map, for the readers that multiply the two.
    glm::vec3 linearColour{1};
    float roughness = 0;
    float translucency = 0;
    bool twoSided = false;
    bool cutout = false;
    /// Indices into ExportPlan::images.
    std::vector<std::size_t> images;
};

/// The parts of one object that share a material.
struct Surface {
    /// An index into ExportPlan::materials.
    std::size_t material = 0;
    std::vector<const ScenePart*> parts;
};

struct MeshCounts {
    std::size_t vertices = 0;
    std::size_t quads = 0;
    std::size_t triangles = 0;

    void add(const ScenePart& part);
    [[nodiscard]] std::size_t faces() const { return quads + triangles; }
    [[nodiscard]] std::size_t corners() const { return 4 * quads + 3 * triangles; }
};

struct ExportObject {
    std::string name;
    std::vector<Surface> surfaces;
    MeshCounts counts;
};

/// What an export will hold, under names that are unique and that its format can carry. It points into the
/// scene that it was made from.
struct ExportPlan {
    std::filesystem::path path;
    MeshFormat format = MeshFormat::Fbx;
    bool embedImages = false;

    /// How the names of the files beside the main one begin.
    std::string stem;
    std::vector<ExportObject> objects;
    std::vector<ExportMaterial> materials;
    std::vector<ExportImage> images;
    MeshCounts counts;
    const Scene* scene = nullptr;
    /// Some part has occlusion, so every vertex gets a colour.
    bool hasOcclusion = false;

    [[nodiscard]] bool isGltf() const { return format == MeshFormat::Gltf || format == MeshFormat::Glb; }
    [[nodiscard]] std::filesystem::path beside(std::string_view fileName) const;
};

/// For each openness, the grey of a vertex from 0 to 1, as the format's readers expect it.
std::array<float, 256> occlusionGreys(MeshFormat format);

ExportPlan planExport(const Scene& scene, const std::filesystem::path& path, MeshFormat format,
                      const ExportOptions& options);

} // namespace meristem
