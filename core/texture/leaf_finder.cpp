#include "core/texture/regions.h"
#include "core/texture/sheet.h"

#include <numeric>
#include <optional>

namespace meristem {
namespace {

/// One leaf's pixels, with a clear border.
struct Silhouette {
    glm::ivec2 size;
    std::vector<bool> mask;

    [[nodiscard]] glm::ivec2 pixelAt(std::size_t index) const { return {index % size.x, index / size.x}; }

    /// The distance of each of the leaf's pixels from the nearest where `source` holds.
    template <typename Source>
    [[nodiscard]] std::vector<float> distancesFrom(const Source& source) const {
        std::vector<float> distances(mask.size());
        for (std::size_t i = 0; i < mask.size(); ++i)
            distances[i] = source(i) ? 0 : 1e6F;
        for (const bool forward : {true, false})
            for (std::size_t step = 0; step < mask.size(); ++step) {
                const std::size_t i = forward ? step : mask.size() - 1 - step;
                const glm::ivec2 own = pixelAt(i);
                forEachNear(own, 1, size, [&](glm::ivec2 pixel, std::size_t other) {
                    distances[i] = std::min(
                        distances[i], distances[other] + (pixel.x == own.x || pixel.y == own.y ? 1 : 1.414F));
                });
            }
        return distances;
    }
};

/// The end of the longest thin part that keeps its width, as a stalk does and a tip does not.
std::optional<glm::dvec2> footOfStalk(const Silhouette& leaf) {
    const std::vector<float> depths = leaf.distancesFrom([&](std::size_t i) { return !leaf.mask[i]; });
    const float thin = std::max(0.2F * std::ranges::max(depths), 2.F);
    const std::vector<float> reaches = leaf.distancesFrom([&](std::size_t i) { return depths[i] > thin; });
    const float skin = 1.25F * thin + 1;
    std::vector<bool> outlying(leaf.mask.size());
    for (std::size_t i = 0; i < outlying.size(); ++i)
        outlying[i] = leaf.mask[i] && reaches[i] > skin;
    const Regions limbs(leaf.size, outlying);
    struct Limb {
        float reach = 0;
        std::size_t end = 0;
        std::size_t outerHalf = 0;
    };
    std::vector<Limb> found(limbs.regions.size());
    for (std::size_t i = 0; i < outlying.size(); ++i)
        if (outlying[i] && reaches[i] > found[limbs.labels[i]].reach)
            found[limbs.labels[i]] = {reaches[i], i};
    for (std::size_t i = 0; i < outlying.size(); ++i)
        if (outlying[i] && reaches[i] > (found[limbs.labels[i]].reach + skin) / 2)
            ++found[limbs.labels[i]].outerHalf;
    Limb stalk{1.3F * skin};
    for (std::size_t i = 0; i < found.size(); ++i)
        // A cone has a quarter of its area in its outer half, and a rod a half.
        if (found[i].reach > stalk.reach && 100 * found[i].outerHalf > 36 * limbs.regions[i].area)
            stalk = found[i];
    if (stalk.outerHalf == 0)
        return std::nullopt;
    glm::dvec3 sum(0);
    forEachNear(leaf.pixelAt(stalk.end), static_cast<int>(skin), leaf.size,
                [&](glm::ivec2 pixel, std::size_t i) {
                    if (outlying[i] && reaches[i] > stalk.reach - 2)
                        sum += glm::dvec3(pixel, 1);
                });
    return glm::dvec2(sum) / sum.z;
}

/// In the silhouette's pixels.
TurnedBox boxAround(const Silhouette& leaf) {
    std::vector<glm::dvec2> points;
    for (std::size_t i = 0; i < leaf.mask.size(); ++i)
        if (leaf.mask[i])
            points.emplace_back(leaf.pixelAt(i));
    const glm::dvec2 middle =
        std::accumulate(points.begin(), points.end(), glm::dvec2(0)) / static_cast<double>(points.size());
    const auto foot = footOfStalk(leaf);
    // Most blades are broadest below the middle, so the farthest point is the tip.
    const glm::dvec2 up = foot ? middle - *foot : std::ranges::max(points, {}, [&](glm::dvec2 point) {
                                                      return glm::distance(point, middle);
                                                  }) - middle;
    TurnedBox box{middle, {1, 1}, glm::degrees(std::atan2(up.x, -up.y))};
    double side = 0, top = 0, bottom = 0;
    for (const glm::dvec2 point : points) {
        const glm::dvec2 place = placeInBox(box, point);
        side = std::max(side, std::abs(place.x));
        top = std::min(top, place.y);
        bottom = std::max(bottom, place.y);
    }
    top -= 2 + 0.01 * (bottom - top);
    return {placeOnSheet(box, {0, (top + bottom) / 2}), {2.04 * side + 4, bottom - top}, box.turn};
}

} // namespace

std::vector<TurnedBox> findLeaves(const Texture& sheet) {
    const int shrink = (std::max(sheet.width, sheet.height) + 1999) / 2000;
    const glm::ivec2 size = (sizeOf(sheet) + shrink - 1) / shrink;
    std::vector<bool> mask(static_cast<std::size_t>(size.x) * size.y);
    for (std::size_t i = 0; i < sheet.pixels.size(); ++i)
        if (isOpaque(sheet.pixels[i]))
            mask[i / sheet.width / shrink * size.x + i % sheet.width / shrink] = true;
    const Regions patches(size, mask);

    std::vector<TurnedBox> leaves;
    for (int label = 0; label < std::ssize(patches.regions); ++label) {
        const Regions::Region& patch = patches.regions[label];
        Silhouette leaf{patch.high - patch.low + 3};
        const std::size_t room = static_cast<std::size_t>(leaf.size.x) * leaf.size.y;
        const bool isDust = patch.area < std::max<std::size_t>(mask.size() / 2000, 20);
        const bool linesTheBorder = (patch.low.x == 0 && patch.high.x == size.x - 1) ||
                                    (patch.low.y == 0 && patch.high.y == size.y - 1);
        if (isDust || patch.area < room / 100 || (linesTheBorder && patch.area < mask.size() / 12))
            continue;
        leaf.mask.resize(room);
        for (int y = patch.low.y; y <= patch.high.y; ++y)
            for (int x = patch.low.x; x <= patch.high.x; ++x)
                leaf.mask[static_cast<std::size_t>(y - patch.low.y + 1) * leaf.size.x + x - patch.low.x + 1] =
                    patches.labels[static_cast<std::size_t>(y) * size.x + x] == label;
        const TurnedBox box = boxAround(leaf);
        const double scale = static_cast<double>(shrink) / sheet.width;
        leaves.push_back({(box.centre + glm::dvec2(patch.low) - 0.5) * scale, box.size * scale, box.turn});
    }
    return leaves;
}

} // namespace meristem
