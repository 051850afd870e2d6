#include "core/texture/sheet.h"

#include "core/math/rotation.h"
#include "core/texture/image_maps.h"
#include "core/texture/regions.h"
#include "core/texture/texture_image.h"

namespace meristem {
namespace {

/// Clockwise, where y runs down.
glm::dvec2 turned(glm::dvec2 vector, double degrees) {
    const SinCos turn = sinCos(static_cast<float>(degrees));
    return {vector.x * turn.cos - vector.y * turn.sin, vector.x * turn.sin + vector.y * turn.cos};
}

/// The median of a frame near the border. A scanner often leaves a dark line at the border itself.
glm::vec3 paperOf(const Texture& sheet) {
    constexpr int steps = 200;
    std::array<std::vector<float>, 3> channels;
    for (int step = 0; step < steps; ++step)
        for (const float inset : {0.01F, 0.04F, 0.96F, 0.99F}) {
            const float along = (static_cast<float>(step) + 0.5F) / steps;
            for (const glm::vec2 share : {glm::vec2(along, inset), glm::vec2(inset, along)})
                for (int channel = 0; channel < 3; ++channel)
                    channels[channel].push_back(levelsAt(sheet, share)[channel]);
        }
    glm::vec3 paper;
    for (int channel = 0; channel < 3; ++channel) {
        std::ranges::sort(channels[channel]);
        paper[channel] = channels[channel][channels[channel].size() / 2];
    }
    return paper;
}

/// Glints and pale veins can be as light as the paper.
void fillPinholes(Texture& sheet) {
    const Regions holes(sizeOf(sheet), maskOf(sheet, std::not_fn(isOpaque)));
    for (std::size_t i = 0; i < sheet.pixels.size(); ++i)
        if (holes.labels[i] != Regions::outside &&
            holes.regions[holes.labels[i]].area < sheet.pixels.size() / 10'000)
            sheet.pixels[i].a = 255;
}

void dropIntruders(Texture& cut) {
    const Regions parts(sizeOf(cut), maskOf(cut, [](glm::u8vec4 pixel) { return pixel.a >= 64; }));
    const auto largest = std::ranges::max_element(parts.regions, {}, &Regions::Region::area);
    for (std::size_t i = 0; i < cut.pixels.size(); ++i) {
        if (parts.labels[i] == Regions::outside)
            continue;
        const Regions::Region& part = parts.regions[parts.labels[i]];
        const bool atBorder = part.low.x == 0 || part.low.y == 0 || part.high.x == cut.width - 1 ||
                              part.high.y == cut.height - 1;
        if (&part != &*largest && (atBorder || part.area < largest->area / 200))
            cut.pixels[i].a = 0;
    }
}

} // namespace

Texture withoutPaper(Texture sheet) {
    if (sheet.hasCutout)
        return sheet;
    const glm::vec3 paper = paperOf(sheet);
    const float squared = std::max(glm::dot(paper, paper), 1.F);
    forEachPixel(sizeOf(sheet), [&](glm::ivec2, std::size_t index) {
        // A shadow is darker than the paper, but of its hue.
        const glm::vec3 colour = sheet.pixels[index];
        const glm::vec3 shaded = paper * glm::clamp(glm::dot(colour, paper) / squared, 0.55F, 1.25F);
        sheet.pixels[index].a = glm::distance(colour, shaded) > 24 ? 255 : 0;
    });
    fillPinholes(sheet);

    // A pixel at the margin is part paper. It takes the purest colour near it, and the rest goes into its
    // alpha.
    Texture matted = sheet;
    const auto purity = [&](glm::u8vec4 pixel) {
        return isOpaque(pixel) ? glm::distance(glm::vec3(pixel), paper) : 0;
    };
    forEachPixel(sizeOf(sheet), [&](glm::ivec2 at, std::size_t index) {
        const glm::u8vec4 own = sheet.pixels[index];
        if (!isOpaque(own))
            return;
        bool atMargin = false;
        forEachNear(at, 2, sizeOf(sheet),
                    [&](glm::ivec2, std::size_t other) { atMargin |= !isOpaque(sheet.pixels[other]); });
        if (!atMargin)
            return;
        glm::u8vec4 purest = own;
        forEachNear(at, 2, sizeOf(sheet), [&](glm::ivec2, std::size_t other) {
            purest = std::ranges::max(purest, sheet.pixels[other], {}, purity);
        });
        matted.pixels[index] =
            toPixel({glm::vec3(purest), 270 * purity(own) / std::max(purity(purest), 1.F)});
    });
    return bled(std::move(matted));
}

Result<Texture> loadSheet(const std::filesystem::path& colour, const std::filesystem::path& opacity) {
    Result<Texture> sheet = loadTexture(colour).map(bled);
    if (sheet && !opacity.empty())
        sheet = loadTexture(opacity).map([&](const Texture& mask) { return withOpacity(*sheet, mask); });
    return std::move(sheet).map(withoutPaper);
}

glm::dvec2 placeOnSheet(const TurnedBox& box, glm::dvec2 within) {
    return box.centre + turned(within * box.size, box.turn);
}

glm::dvec2 placeInBox(const TurnedBox& box, glm::dvec2 place) {
    return turned(place - box.centre, -box.turn) / box.size;
}

Texture cutFromSheet(const Texture& map, MapKind kind, glm::ivec2 sheetSize, const TurnedBox& box,
                     glm::ivec2 largest) {
    const glm::dvec2 pixels = box.size * static_cast<double>(map.width);
    const glm::ivec2 size = glm::clamp(glm::ivec2(glm::ceil(pixels)), glm::ivec2(1), largest);
    const glm::ivec2 taps = glm::clamp(glm::ivec2(glm::round(pixels / glm::dvec2(size))), 1, 4);
    const glm::dvec2 toShares(1, static_cast<double>(sheetSize.x) / sheetSize.y);
    const glm::vec2 corner = placeOnSheet(box, glm::dvec2(-0.5)) * toShares;
    const glm::mat2 axes(turned({box.size.x, 0}, box.turn) * toShares,
                         turned({0, box.size.y}, box.turn) * toShares);
    Texture cut = filledTexture(size);
    forEachPixel(size, [&](glm::ivec2 at, std::size_t index) {
        glm::vec4 sum(0);
        for (int y = 0; y < taps.y; ++y)
            for (int x = 0; x < taps.x; ++x) {
                const glm::vec2 share = corner + axes * shareOf(at * taps + glm::ivec2(x, y), size * taps);
                const bool onSheet = kind != MapKind::Colour || share == glm::clamp(share, 0.F, 1.F);
                sum += levelsAt(map, share) * glm::vec4(1, 1, 1, onSheet ? 1 : 0);
            }
        sum /= static_cast<float>(taps.x * taps.y);
        // A normal's y runs up, so the box's own turn undoes itself.
        const glm::vec3 normal = normalFromLevels(sum);
        cut.pixels[index] =
            kind == MapKind::Normal
                ? normalToPixel({turned(glm::vec2(normal), box.turn), std::max(normal.z, 0.01F)})
                : toPixel(sum);
    });
    if (kind != MapKind::Colour)
        return cut;
    dropIntruders(cut);
    return bled(std::move(cut));
}

} // namespace meristem
