#include "ui/materials/swatch_picture.h"

#include "core/math/srgb.h"
#include "core/texture/pixels.h"
#include "core/texture/texture_image.h"

#include <numbers>

namespace meristem {
namespace {

struct SurfacePoint {
    glm::vec2 uv;
    /// The directions of rising U and V, and the normal.
    glm::mat3 frame{1};
    bool backlit = false;
};

glm::vec4 shaded(const SceneMaterial& material, const SurfacePoint& point, Edges edges) {
    const auto read = [&](const std::shared_ptr<const Texture>& map, glm::vec4 plain) {
        return map ? levelsAt(*map, {point.uv.x, 1 - point.uv.y}, edges) : plain;
    };
    const glm::u8vec4 colour = toPixel(read(material.colourMap, glm::vec4(material.colour, 1) * 255.F));
    if (!isOpaque(colour))
        return glm::vec4(0);
    const glm::vec3 albedo = linearOf(glm::u8vec3(colour));
    if (point.backlit)
        return {albedo * (0.3F +
                          6 * material.translucency * read(material.translucencyMap, glm::vec4(255)).r / 255),
                1};
    const glm::vec3 light = glm::normalize(glm::vec3(-0.5F, 0.5F, 0.7F));
    const glm::vec3 normal = glm::normalize(
        point.frame * normalFromLevels(read(material.normalMap, {128, 128, 255, 255})) + 1e-4F);
    const float roughness =
        std::max(read(material.roughnessMap, glm::vec4(255 * material.roughness)).r / 255, 0.2F);
    const float gloss = 2 / std::pow(roughness, 4.F) - 1;
    const float glint =
        0.005F * (gloss + 2) *
        std::pow(std::max(glm::dot(normal, glm::normalize(light + glm::vec3(0, 0, 1))), 0.F), gloss);
    return {0.3F * albedo + (1.15F * albedo + glint) * std::max(glm::dot(normal, light), 0.F), 1};
}

// Places are in heights of the picture, from its centre, with y upward.

std::optional<SurfacePoint> onTrunk(glm::vec2 place, float width) {
    constexpr float tilesAcross = 2.6F;
    constexpr float widestAngle = 1;
    const float sine = place.x / (width / 2) * std::sin(widestAngle);
    const float angle = std::asin(sine);
    const float radius = width / 2 / std::sin(widestAngle);
    const float tile = 2 * widestAngle * radius / tilesAcross;
    return SurfacePoint{glm::vec2(angle * radius, place.y) / tile,
                        {std::cos(angle), 0, -sine, 0, 1, 0, sine, 0, std::cos(angle)}};
}

std::optional<SurfacePoint> onBall(glm::vec2 place) {
    place /= 0.48F;
    if (glm::length(place) >= 1)
        return std::nullopt;
    const glm::vec3 normal(place, std::sqrt(1 - glm::dot(place, place)));
    const glm::vec3 across = glm::normalize(glm::vec3(normal.z + 1e-6F, 0, -normal.x));
    return SurfacePoint{0.5F + glm::vec2(std::atan2(normal.x, normal.z), std::asin(normal.y)) /
                                   std::numbers::pi_v<float>,
                        {across, glm::cross(normal, across), normal}};
}

/// Leaves side by side, as large as they fit.
class LeafRow {
public:
    LeafRow(const SwatchSubject& subject, float width)
        : m_leaves(subject.variants), m_endsBacklit(subject.material.translucency > 0) {
        constexpr std::size_t mostShown = 6;
        m_leaves.resize(std::clamp<std::size_t>(m_leaves.size(), 1, mostShown));
        if (m_endsBacklit)
            m_leaves.push_back(m_leaves.front());
        const Texture* map = subject.material.colourMap.get();
        for (TextureVariant& leaf : m_leaves) {
            if (leaf.proportion == 0)
                leaf.proportion = map ? leaf.size.x * static_cast<float>(map->width) /
                                            (leaf.size.y * static_cast<float>(map->height))
                                      : 1;
            m_length += leaf.proportion + gap;
        }
        m_scale = std::min(width / m_length, 1.F);
    }

    std::optional<SurfacePoint> operator()(glm::vec2 place) const {
        place = place / m_scale + glm::vec2(m_length - gap, 1) / 2.F;
        for (const TextureVariant& leaf : m_leaves) {
            if (const glm::vec2 uv(place.x / leaf.proportion, place.y); uv == glm::clamp(uv, 0.F, 1.F))
                return SurfacePoint{.uv = leaf.corner + uv * leaf.size,
                                    .backlit = m_endsBacklit && &leaf == &m_leaves.back()};
            place.x -= leaf.proportion + gap;
        }
        return std::nullopt;
    }

private:
    static constexpr float gap = 0.05F;

    std::vector<TextureVariant> m_leaves;
    bool m_endsBacklit;
    float m_length = 0;
    float m_scale = 1;
};

} // namespace

QImage drawSwatch(const SwatchSubject& subject, QSize size) {
    constexpr int taps = 3;
    Texture picture = filledTexture({size.width(), size.height()});
    const float width = static_cast<float>(picture.width) / static_cast<float>(picture.height);
    const LeafRow onLeaves(subject, width);
    forEachPixel(sizeOf(picture), [&](glm::ivec2 pixel, std::size_t index) {
        glm::vec4 sum(0);
        for (int tap = 0; tap < taps * taps; ++tap) {
            const glm::vec2 place =
                (shareOf(pixel * taps + glm::ivec2(tap % taps, tap / taps), sizeOf(picture) * taps) - 0.5F) *
                glm::vec2(width, -1);
            if (const auto point = subject.form == SwatchForm::Trunk    ? onTrunk(place, width)
                                   : subject.form == SwatchForm::Leaves ? onLeaves(place)
                                                                        : onBall(place))
                sum += shaded(subject.material, *point,
                              subject.form == SwatchForm::Trunk ? Edges::Tile : Edges::Extend);
        }
        if (sum.a > 0)
            picture.pixels[index] = {srgbOf(glm::min(glm::vec3(sum) / sum.a, 1.F)),
                                     255 * sum.a / (taps * taps)};
    });
    return imageOf(picture);
}

} // namespace meristem
