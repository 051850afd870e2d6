#include "core/evaluate/material_builder.h"

#include "core/base/recent_cache.h"
#include "core/base/shared_cache.h"
#include "core/components/material.h"
#include "core/evaluate/material_plan.h"
#include "core/texture/image_maps.h"
#include "core/texture/pixels.h"
#include "core/texture/sheet.h"
#include "core/texture/texture_image.h"
#include "core/texture/tinted_texture.h"

namespace meristem {
namespace {

using TexturePointer = std::shared_ptr<const Texture>;

TexturePointer share(Texture texture) {
    return std::make_shared<Texture>(std::move(texture));
}

struct MapSlot {
    TexturePointer SceneMaterial::*map;
    Key<ImageFile> MaterialType::*image;
    MapKind kind;
};

constexpr std::array<MapSlot, 4> mapSlots{
    {{&SceneMaterial::colourMap, &MaterialType::colourMap, MapKind::Colour},
     {&SceneMaterial::normalMap, &MaterialType::normalMap, MapKind::Normal},
     {&SceneMaterial::roughnessMap, &MaterialType::roughnessMap, MapKind::Grey},
     {&SceneMaterial::translucencyMap, &MaterialType::translucencyMap, MapKind::Grey}}};

} // namespace

/// Each step from one texture to the next is cached, so an edit redoes only those that follow from it.
class MaterialBuilder::Workshop {
public:
    void nextRound() {
        m_patterns.nextRound();
        m_coloured.nextRound();
        m_images.nextRound();
        m_derived.nextRound();
    }

    SceneMaterial build(const Document& document, const Node& node, std::vector<Problem>& problems) {
        const MaterialType& type = materialType();
        SceneMaterial material{.name = node.name,
                               .colour = glm::vec3(node[type.baseColour].srgb) / 255.F,
                               .roughness = static_cast<float>(node[type.roughness].value),
                               .twoSided = node[type.twoSided],
                               .translucency = static_cast<float>(node[type.translucency].value)};
        for (const MapSlot& slot : mapSlots)
            material.*slot.map = image(node, type.*slot.image, slot.kind, problems);
        const TexturePointer opacity = image(node, type.opacityMap, MapKind::Colour, problems);

        std::vector<SceneMaterial> cells;
        for (const PatternRecipe& recipe : recipesOf(document, node))
            cells.push_back(withPattern(material, recipe, colouringOf(node)));
        if (cells.empty())
            cells.push_back(material);
        if (opacity)
            for (SceneMaterial& cell : cells)
                cutOut(cell, opacity);
        if (!picksOf(node).empty() && material.colourMap)
            cells = picked(cells.front(), picksOf(node));
        return packed(cells);
    }

    TexturePointer tinted(const TexturePointer& colour, Tint tint) {
        return m_derived.get({Step::Tint, {colour}, {static_cast<double>(tint.key())}},
                             [&] { return share(tintedTexture(*colour, tint)); });
    }

private:
    enum class Step { Tint, Roughness, Translucency, Opacity, Paper, Pick, Pack };
    /// A step, with the textures and the numbers that it takes.
    using Derivation = std::tuple<Step, std::vector<TexturePointer>, std::vector<double>>;

    TexturePointer image(const Node& node, Key<ImageFile> key, MapKind kind, std::vector<Problem>& problems) {
        const std::filesystem::path& path = node[key].path;
        if (path.empty())
            return nullptr;
        std::error_code missing;
        const auto& texture =
            m_images.get({path, std::filesystem::last_write_time(path, missing),
                          std::filesystem::file_size(path, missing), kind},
                         [&] {
                             return loadTexture(path).map([&](Texture loaded) {
                                 return share(kind == MapKind::Grey     ? greyed(std::move(loaded))
                                              : kind == MapKind::Colour ? bled(std::move(loaded))
                                                                        : std::move(loaded));
                             });
                         });
        if (!texture)
            problems.push_back({node.id,
                                {texture.error().message,
                                 {.node = node.name, .key = node.type->parameters()[key.index].key}}});
        return texture.value_or(nullptr);
    }

    /// Fills the slots that the artist's images leave free.
    SceneMaterial withPattern(SceneMaterial material, const PatternRecipe& recipe,
                              const Colouring& colouring) {
        // Cards, variations and exports have pipelines of their own, which need the same patterns.
        static SharedCache<PatternRecipe, PatternMaps> patterns;
        static SharedCache<std::pair<PatternRecipe, Colouring>, Texture> coloured;
        const auto& maps =
            m_patterns.get(recipe, [&] { return patterns.get(recipe, [&] { return makePattern(recipe); }); });
        material.colourMap = m_coloured.get({recipe, colouring}, [&] {
            return coloured.get({recipe, colouring}, [&] { return colourPattern(*maps, colouring); });
        });
        if (std::holds_alternative<std::monostate>(recipe.subject))
            return material;
        const TexturePointer normals(maps, &maps->normals);
        if (!material.normalMap)
            material.normalMap = normals;
        if (!material.roughnessMap)
            material.roughnessMap = m_derived.get({Step::Roughness, {normals}, {material.roughness}}, [&] {
                return share(roughnessOf(*maps, material.roughness));
            });
        if (!material.translucencyMap && material.translucency > 0)
            material.translucencyMap = m_derived.get({Step::Translucency, {normals}, {}},
                                                     [&] { return share(translucencyOf(*maps)); });
        return material;
    }

    void cutOut(SceneMaterial& material, const TexturePointer& opacity) {
        const glm::vec3 plain = material.colourMap ? glm::vec3(0) : material.colour * 255.F;
        material.colourMap =
            m_derived.get({Step::Opacity, {material.colourMap, opacity}, {plain.r, plain.g, plain.b}}, [&] {
                const Texture ground = filledTexture({1, 1}, toPixel({plain, 255}));
                return share(withOpacity(material.colourMap ? *material.colourMap : ground, *opacity));
            });
    }

    std::vector<SceneMaterial> picked(SceneMaterial sheet, std::span<const TurnedBox> picks) {
        if (!sheet.colourMap->hasCutout)
            sheet.colourMap = m_derived.get({Step::Paper, {sheet.colourMap}, {}},
                                            [&] { return share(withoutPaper(*sheet.colourMap)); });
        const glm::ivec2 largest = Atlas(picks.size()).largestCell();
        std::vector<SceneMaterial> cells;
        for (const TurnedBox& box : picks) {
            SceneMaterial& cell = cells.emplace_back(sheet);
            for (const MapSlot& slot : mapSlots)
                if (TexturePointer& map = cell.*slot.map)
                    map = m_derived.get({Step::Pick,
                                         {map, sheet.colourMap},
                                         {box.centre.x, box.centre.y, box.size.x, box.size.y, box.turn,
                                          static_cast<double>(picks.size())}},
                                        [&] {
                                            return share(cutFromSheet(
                                                *map, slot.kind, sizeOf(*sheet.colourMap), box, largest));
                                        });
        }
        return cells;
    }

    SceneMaterial packed(std::span<const SceneMaterial> cells) {
        SceneMaterial material = cells.front();
        for (const MapSlot& slot : mapSlots) {
            if (cells.size() == 1 || !(material.*slot.map))
                continue;
            std::vector<TexturePointer> maps;
            std::vector<const Texture*> pictures;
            for (const SceneMaterial& cell : cells)
                pictures.push_back(maps.emplace_back(cell.*slot.map).get());
            material.*slot.map = m_derived.get({Step::Pack, maps, {}},
                                               [&] { return share(Atlas(cells.size()).pack(pictures)); });
        }
        return material;
    }

    RecentCache<PatternRecipe, std::shared_ptr<const PatternMaps>> m_patterns;
    RecentCache<std::pair<PatternRecipe, Colouring>, TexturePointer> m_coloured;
    RecentCache<std::tuple<std::filesystem::path, std::filesystem::file_time_type, std::uintmax_t, MapKind>,
                Result<TexturePointer>>
        m_images;
    RecentCache<Derivation, TexturePointer> m_derived;
};

MaterialBuilder::MaterialBuilder() : m_workshop(std::make_shared<Workshop>()) {}

std::vector<SceneMaterial> MaterialBuilder::build(const Document& document, std::vector<Problem>& problems) {
    m_workshop->nextRound();
    std::vector<SceneMaterial> materials;
    for (const Node& material : document.materials) {
        const bool used = std::ranges::any_of(
            document.nodes, [&](const Node& node) { return node.usesMaterial(material.id); });
        materials.push_back(used ? m_workshop->build(document, material, problems)
                                 : SceneMaterial{material.name});
    }
    materials.push_back({.name = "no material", .colour = glm::vec3(0.63F), .twoSided = true});
    return materials;
}

SceneMaterial MaterialBuilder::tinted(SceneMaterial material, Tint tint) {
    material.colour = tint.over(material.colour);
    const glm::u8vec3 srgb = glm::round(material.colour * 255.F);
    material.name += fmt::format(" {:02x}{:02x}{:02x}", srgb.r, srgb.g, srgb.b);
    if (material.colourMap)
        material.colourMap = m_workshop->tinted(material.colourMap, tint);
    return material;
}

} // namespace meristem
