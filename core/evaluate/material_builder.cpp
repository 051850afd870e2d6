#include "core/evaluate/material_builder.h"

#include "core/base/recent_cache.h"
#include "core/components/material.h"
#include "core/texture/texture_image.h"
#include "core/texture/tinted_texture.h"

namespace meristem {

class MaterialBuilder::Workshop {
public:
    std::vector<SceneMaterial> build(const Document& document, std::vector<Problem>& problems);
    SceneMaterial tinted(SceneMaterial material, Tint tint);

private:
    using TexturePointer = std::shared_ptr<const Texture>;

    SceneMaterial build(const Node& node, std::vector<Problem>& problems);
    TexturePointer image(const Node& node, Key<ImageFile> key, std::vector<Problem>& problems);

    RecentCache<std::pair<TexturePointer, std::uint32_t>, TexturePointer> m_tinted;
    RecentCache<PatternRecipe, PatternMaps> m_patterns;
    RecentCache<std::pair<PatternRecipe, Colouring>, TexturePointer> m_coloured;
    RecentCache<std::pair<std::filesystem::path, std::filesystem::file_time_type>, Result<TexturePointer>>
        m_images;
};

MaterialBuilder::MaterialBuilder() : m_workshop(std::make_shared<Workshop>()) {}

std::vector<SceneMaterial> MaterialBuilder::build(const Document& document, std::vector<Problem>& problems) {
    return m_workshop->build(document, problems);
}

SceneMaterial MaterialBuilder::tinted(SceneMaterial material, Tint tint) {
    return m_workshop->tinted(std::move(material), tint);
}

std::vector<SceneMaterial> MaterialBuilder::Workshop::build(const Document& document,
                                                            std::vector<Problem>& problems) {
    m_patterns.nextRound();
    m_coloured.nextRound();
    m_images.nextRound();
    m_tinted.nextRound();
    std::vector<SceneMaterial> materials;
    for (const Node& material : document.materials) {
        const bool used = std::ranges::any_of(
            document.nodes, [&](const Node& node) { return node.usesMaterial(material.id); });
        materials.push_back(used ? build(material, problems) : SceneMaterial{material.name});
    }
    materials.push_back({.name = "no material", .colour = glm::vec3(0.63F), .twoSided = true});
    return materials;
}

SceneMaterial MaterialBuilder::Workshop::build(const Node& node, std::vector<Problem>& problems) {
    const MaterialType& type = materialType();
    const glm::u8vec3 colour = node[type.baseColour].srgb;
    SceneMaterial material{node.name,
                           glm::vec3(colour) / 255.F,
                           static_cast<float>(node[type.roughness].value),
                           node[type.twoSided],
                           image(node, type.colourMap, problems),
                           image(node, type.normalMap, problems)};
    const auto blush = [&](MaterialType::BlushKeys keys) {
        const glm::u8vec3 srgb = node[keys.colour].srgb;
        return node[type.blend] ? Blush{{srgb.r, srgb.g, srgb.b}, node[keys.reach].value} : Blush{};
    };
    const Colouring colouring{{colour.r, colour.g, colour.b},
                              node[type.contrast].value,
                              blush(type.baseBlush),
                              blush(type.tipBlush),
                              blush(type.edgeBlush)};
    if (material.colourMap || (node[type.pattern] == Pattern::None && !colouring.blends()))
        return material;

    const PatternRecipe recipe{node[type.pattern], static_cast<int>(node[type.leaves].value),
                               static_cast<int>(node[type.lobes].value)};
    const PatternMaps& maps = m_patterns.get(recipe, [&] {
        if (recipe.pattern == Pattern::None)
            return blankPattern();
        return recipe.pattern == Pattern::Bark ? barkPattern() : foliagePattern(recipe);
    });
    material.colourMap = m_coloured.get(
        {recipe, colouring}, [&] { return std::make_shared<Texture>(colourPattern(maps.tone, colouring)); });
    if (!material.normalMap)
        material.normalMap = maps.normals;
    return material;
}

SceneMaterial MaterialBuilder::Workshop::tinted(SceneMaterial material, Tint tint) {
    material.colour = tint.over(material.colour);
    const glm::u8vec3 srgb = glm::round(material.colour * 255.F);
    material.name += fmt::format(" {:02x}{:02x}{:02x}", srgb.r, srgb.g, srgb.b);
    if (material.colourMap)
        material.colourMap = m_tinted.get({material.colourMap, tint.key()}, [&] {
            return std::make_shared<Texture>(tintedTexture(*material.colourMap, tint));
        });
    return material;
}

MaterialBuilder::Workshop::TexturePointer
MaterialBuilder::Workshop::image(const Node& node, Key<ImageFile> key, std::vector<Problem>& problems) {
    const std::filesystem::path& path = node[key].path;
    if (path.empty())
        return nullptr;
    std::error_code missing;
    const auto& texture = m_images.get({path, std::filesystem::last_write_time(path, missing)}, [&] {
        return loadTexture(path).map(
            [](Texture loaded) -> TexturePointer { return std::make_shared<Texture>(std::move(loaded)); });
    });
    if (!texture)
        problems.push_back(
            {node.id,
             {texture.error().message, {.node = node.name, .key = node.type->parameters()[key.index].key}}});
    return texture.value_or(nullptr);
}

} // namespace meristem
