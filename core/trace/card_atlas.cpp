#include "core/trace/card_atlas.h"

#include "core/base/parallel.h"
#include "core/math/outline.h"
#include "core/math/rotation.h"
#include "core/math/srgb.h"
#include "core/mesh/scene_points.h"
#include "core/texture/cutout.h"
#include "core/texture/pixels.h"
#include "core/trace/tracer.h"

namespace meristem {
namespace {

/// The share of a cell's side that stays empty at each edge, so that small mip levels do not mix the cells.
constexpr float margin = 0.02F;

/// A square of the atlas, and the rectangle of a face's plane that it shows.
struct Cell {
    /// Its top left pixel.
    glm::ivec2 corner;
    int side;
    glm::vec2 low;
    glm::vec2 size;
};

struct Maps {
    explicit Maps(int side)
        : colour(filledTexture({side, side})), normal(colour), roughness(colour), translucency(colour) {
        colour.hasCutout = true;
    }

    Texture colour;
    Texture normal;
    Texture roughness;
    Texture translucency;
};

std::vector<glm::vec2> outlineOf(const SceneGeometry& twig, const glm::quat& turn, int corners) {
    const glm::mat3 axes = glm::mat3_cast(turn);
    constexpr std::size_t mostHeld = 100'000;
    std::vector<glm::vec2> points;
    forEachPoint(twig, [&](glm::vec3 point) {
        points.emplace_back(point * axes);
        if (points.size() % mostHeld == 0)
            points = convexHull(std::move(points));
    });
    return enclosingPolygon(convexHull(std::move(points)), corners);
}

/// A flat twig that is seen from its edge makes no card.
bool isBroad(std::span<const glm::vec2> outline, const Bounds& twig) {
    float doubleArea = 0;
    for (std::size_t i = 2; i < outline.size(); ++i)
        doubleArea += glm::determinant(glm::mat2(outline[i - 1] - outline[0], outline[i] - outline[0]));
    return doubleArea > 1e-4F * glm::dot(twig.size(), twig.size());
}

Cell cellAround(std::span<const glm::vec2> outline, glm::ivec2 corner, int side) {
    Bounds box;
    for (const glm::vec2 point : outline)
        box.include(glm::vec3(point, 0));
    const glm::vec2 size = glm::vec2(box.size()) / (1 - 2 * margin);
    return {corner, side, glm::vec2(box.min) - size * margin, size};
}

void paintCell(const Tracer& tracer, const Bounds& twig, const glm::quat& turn, const Cell& cell, int rays,
               Maps& maps, const std::stop_token& stop) {
    const glm::mat3 axes = glm::mat3_cast(turn);
    const float front = glm::length(glm::max(glm::abs(twig.min), glm::abs(twig.max))) * 1.01F;
    const auto pixelSize = cell.size / static_cast<float>(cell.side);
    forEachBlock(cell.side, 1, stop, [&](std::size_t row, std::size_t) {
        for (int column = 0; column < cell.side; ++column) {
            Surface sum{};
            float hits = 0;
            for (int ray = 0; ray < rays * rays; ++ray) {
                const glm::vec2 within =
                    (glm::vec2(ray % rays, ray / rays) + 0.5F) / static_cast<float>(rays);
                const glm::vec2 place =
                    cell.low + (glm::vec2(column, cell.side - 1 - row) + within) * pixelSize;
                const auto surface = tracer.trace({axes * glm::vec3(place, front), -axes[2]});
                if (!surface)
                    continue;
                // Leaves shade those behind them a little, from another side for each ray, which gives depth.
                const SinCos side = sinCos(goldenAngle * ray);
                const glm::vec3 towardsLight = axes * glm::vec3(0.28F * side.sin, 0.28F * side.cos, 0.96F);
                const bool shaded =
                    tracer.isBlocked(tracer.leaving(surface->position, surface->faceNormal, towardsLight));
                sum.colour += surface->colour * (shaded ? 0.6F : 1);
                sum.normal += surface->normal * axes;
                sum.roughness += surface->roughness;
                sum.translucency += surface->translucency;
                ++hits;
            }
            if (hits == 0)
                continue;
            const std::size_t pixel = (cell.corner.y + row) * maps.colour.width + cell.corner.x + column;
            const auto bytes = [](glm::vec3 shares) { return glm::u8vec4(glm::round(shares * 255.F), 255); };
            // Halfway to flat, since a card cannot show a leaf that it sees from the edge.
            const glm::vec3 normal =
                glm::normalize(glm::vec3(glm::vec2(sum.normal), std::max(sum.normal.z, 0.F) + hits / 2));
            maps.colour.pixels[pixel] = {srgbOf(sum.colour / hits),
                                         std::lround(255 * hits / static_cast<float>(rays * rays))};
            maps.normal.pixels[pixel] = bytes(normal / 2.F + 0.5F);
            // Halfway to matte, or a whole card would catch the light at once, as no real twig does.
            maps.roughness.pixels[pixel] = bytes(glm::vec3(sum.roughness / hits + 1) / 2.F);
            maps.translucency.pixels[pixel] = bytes(glm::vec3(sum.translucency / hits));
        }
    });
}

std::shared_ptr<const Texture> opaque(Texture map) {
    bleedColour(map);
    for (glm::u8vec4& pixel : map.pixels)
        pixel.a = 255;

    return std::make_shared<Texture>(std::move(map));
}

SceneMaterial materialOf(Maps maps) {
    glm::dvec3 colour(0);
    glm::dvec2 finish(0);
    double weight = 1e-9;
    for (std::size_t i = 0; i < maps.colour.pixels.size(); ++i) {
        const double alpha = maps.colour.pixels[i].a;
        colour += glm::dvec3(maps.colour.pixels[i]) * alpha;
        finish += glm::dvec2(maps.roughness.pixels[i].g, maps.translucency.pixels[i].g) * alpha;
        weight += 255 * alpha;
    }
    // Thin needles cover less than half of any pixel, and the cut-off would lose them.
    restoreCoverage(maps.colour, weight / (255.0 * 255.0 * static_cast<double>(maps.colour.pixels.size())));
    bleedColour(maps.colour);
    SceneMaterial material{.colour = colour / weight,
                           .roughness = static_cast<float>(finish.x / weight),
                           .twoSided = true,
                           .colourMap = std::make_shared<Texture>(std::move(maps.colour)),
                           .normalMap = opaque(std::move(maps.normal)),
                           .roughnessMap = opaque(std::move(maps.roughness))};
    // Scaled so that the material's own amount is the leaves', for formats that take no map.
    const int most =
        std::ranges::max(maps.translucency.pixels, {}, [](glm::u8vec4 pixel) { return pixel.g; }).g;
    if (most > 0) {
        for (glm::u8vec4& pixel : maps.translucency.pixels)
            pixel = {glm::ivec3(pixel.g * 255 / most), pixel.a};
        material.translucency = static_cast<float>(most) / 255;
        material.translucencyMap = opaque(std::move(maps.translucency));
    }
    return material;
}

} // namespace

CardAtlas bakeCards(std::span<const Scene> twigs, const CardRecipe& recipe, const std::stop_token& stop) {
    const int columns =
        static_cast<int>(std::ceil(std::sqrt(static_cast<double>(twigs.size()) * recipe.planes)));
    const int side = recipe.resolution / std::max(columns, 1);
    Maps maps(recipe.resolution);
    CardAtlas atlas;
    int cells = 0;
    for (const Scene& twig : twigs) {
        const Tracer tracer(twig, stop);
        std::vector<CardFace> faces;
        for (int plane = 0; plane < recipe.planes && !stop.stop_requested(); ++plane) {
            CardFace face{
                rolled(noTurn, 180.F * static_cast<float>(plane) / static_cast<float>(recipe.planes))};
            face.outline = outlineOf(*twig.geometry, face.turn, recipe.corners);
            if (!isBroad(face.outline, twig.geometry->bounds))
                continue;
            const Cell cell =
                cellAround(face.outline, glm::ivec2(cells % columns, cells / columns) * side, side);
            ++cells;
            const glm::vec2 bottomLeft(cell.corner.x, recipe.resolution - cell.corner.y - side);
            for (const glm::vec2 point : face.outline)
                face.uvs.push_back((bottomLeft + (point - cell.low) / cell.size * static_cast<float>(side)) /
                                   static_cast<float>(recipe.resolution));
            paintCell(tracer, twig.geometry->bounds, face.turn, cell, recipe.rays, maps, stop);
            faces.push_back(std::move(face));
        }
        if (!faces.empty())
            atlas.cards.push_back(std::move(faces));
    }
    if (!stop.stop_requested())
        atlas.material = materialOf(std::move(maps));
    return atlas;
}

} // namespace meristem
