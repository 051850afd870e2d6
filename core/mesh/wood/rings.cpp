// Turns a path into a hull: which stations get rings, with how many sides, and how the bark lies on them.

#include "core/math/hash.h"
#include "core/mesh/wood/hull.h"

namespace meristem::wood {
namespace {

/// Keeps the search for the next ring from growing with the square of the stations.
constexpr std::size_t longestSkip = 32;

/// Whether one straight segment can stand for the stations from `from` to `to`.
bool spans(const Path& path, std::size_t from, std::size_t to, float tolerance, bool toPoint) {
    const Station& low = path[from];
    const Station& high = path[to];
    const float thickest = std::max(low.radius, high.radius);
    // Steeper tapers and turns than these would distort the bark.
    if (!toPoint && thickest > 1.8F * std::min(low.radius, high.radius))
        return false;
    if (glm::dot(low.heading, high.heading) < 0.7F || glm::dot(low.x, high.x) < 0.7F)
        return false;
    const glm::vec3 swing = (high.x - low.x) * thickest;
    if (glm::dot(swing, high.x - low.x) > 16 * tolerance)
        return false;
    const float perMetre = 1 / (high.along - low.along);
    for (std::size_t i = from + 1; i < to; ++i) {
        const float t = (path[i].along - low.along) * perMetre;
        const glm::vec3 off = path[i].centre - glm::mix(low.centre, high.centre, t);
        if (glm::dot(off, off) > 9 * tolerance * tolerance ||
            std::abs(path[i].radius - glm::mix(low.radius, high.radius, t)) > 1.5F * tolerance)
            return false;
    }
    return true;
}

/// Puts a station at a distance, in place of any that would crowd it.
std::size_t insertStation(Path& path, float along) {
    const auto [below, t] = spanAt(path, along);
    const Station station = mixed(path[below], path[below + 1], t);
    const auto crowds = [&](std::size_t i) {
        return i > 0 && i + 1 < path.size() && std::abs(path[i].along - along) < 0.3F * station.radius;
    };
    const std::size_t first = crowds(below) ? below : below + 1;
    const std::size_t last = crowds(below + 1) ? below + 2 : below + 1;
    const auto place = path.erase(path.begin() + static_cast<std::ptrdiff_t>(first),
                                  path.begin() + static_cast<std::ptrdiff_t>(last));
    path.insert(place, station);
    return first;
}

/// The slope at the middle one of three places.
float slopeAt(glm::vec3 places, glm::vec3 values) {
    const float before = places.y - places.x;
    const float after = places.z - places.y;
    if (before == 0 || after == 0)
        return (values.z - values.x) / (before + after);
    // The gentler slope counts for more, so that no normal leans past the faces beside it.
    const glm::vec2 slopes((values.y - values.x) / before, (values.z - values.y) / after);
    const glm::vec2 weights = 1.F / (1.F + glm::abs(slopes));
    return glm::dot(slopes, weights) / (weights.x + weights.y);
}

void findSlopes(Hull& hull) {
    std::vector<Ring>& rings = hull.rings;
    for (std::size_t i = 0; i < rings.size(); ++i) {
        const std::size_t below = i > 0 ? i - 1 : i;
        const std::size_t above = std::min(i + 1, rings.size() - 1);
        Ring& ring = rings[i];
        const glm::vec3 places(rings[below].along, ring.along, rings[above].along);
        const glm::vec3 radii(rings[below].radius, ring.radius, rings[above].radius);
        ring.slope = slopeAt(places, radii);
        if (hull.corners.empty())
            continue;
        Hull::Corner* corners = &hull.corners[ring.firstCorner];
        const auto sides = static_cast<float>(ring.sides);
        for (int k = 0; k < ring.sides; ++k) {
            const float around = static_cast<float>(k) / sides;
            const float rise = corners[k + 1 < ring.sides ? k + 1 : 0].height -
                               corners[k > 0 ? k - 1 : ring.sides - 1].height;
            const glm::vec3 heights(hull.cornerAt(below, around).height, corners[k].height,
                                    hull.cornerAt(above, around).height);
            corners[k].slope = {rise * sides / (2 * fullTurn * corners[k].height),
                                slopeAt(places, radii * heights)};
        }
    }
}

float girthOf(const Hull& hull, const Ring& ring) {
    const auto sides = static_cast<float>(ring.sides);
    const float side = fullTurn / sides * (1 - 1.6F / (sides * sides));
    float sum = hull.corners.empty() ? side * sides : 0;
    for (int k = 0; k < ring.sides && !hull.corners.empty(); ++k) {
        const float here = hull.corners[ring.firstCorner + k].height;
        const float next = hull.corners[ring.firstCorner + (k + 1 < ring.sides ? k + 1 : 0)].height;
        sum += std::sqrt(side * side * here * next + (next - here) * (next - here));
    }
    return sum * ring.radius * (0.64F + 0.36F * hull.squash);
}

/// Bark shows no seam only with a whole number of repeats around it. So a limb keeps its number while its
/// texels stay within bounds, and then slides to another: a tile is let out along the grain, like a dart.
void layBark(const Limbs& limbs, std::uint32_t limb, Hull& hull) {
    constexpr float smallest = 0.72F;
    constexpr float largest = 1.45F;
    // In repeats for each tile of length. Faster would shear the bark beside the dart.
    constexpr float fastestSlide = 0.72F;
    std::vector<Ring>& rings = hull.rings;
    const auto tilesBefore = [&](std::size_t i) {
        return glm::length(
                   glm::vec2(rings[i].along - rings[i - 1].along, rings[i].radius - rings[i - 1].radius)) /
               limbs.stem(rings[i].stem).textureSize;
    };
    // Until they are laid, V holds the girth in tiles, and `repeats` the most from which a slide comes in
    // time.
    for (std::size_t i = rings.size(); i-- > 0;) {
        rings[i].v = girthOf(hull, rings[i]) / limbs.stem(rings[i].stem).textureSize;
        rings[i].repeats = std::max(rings[i].v * (1 / smallest), 1.F);
        if (i + 1 < rings.size())
            rings[i].repeats = std::clamp(rings[i + 1].repeats + fastestSlide * tilesBefore(i + 1),
                                          std::max(rings[i].v * (1 / 1.3F), 1.F), rings[i].repeats);
    }
    const auto wholeFor = [](float tiles) { return std::max(std::round(tiles / 1.1F + 0.18F), 1.F); };
    const auto ground = std::ranges::find_if(rings, [](const Ring& ring) { return ring.along >= 0; });
    // A collar is wider than the ring above it.
    float wanted =
        wholeFor(hull.firstClear > 0 ? std::max(1.12F * rings[hull.firstClear].v, rings[0].v) : ground->v);
    // A foot starts with the repeats that suit the trunk above it, as far as its own size allows.
    if (hull.firstClear == 0)
        wanted = std::min(wanted, std::max(std::floor(ground->repeats), std::ceil(ground->v / largest)));
    hull.isWide = 3 * rings[0].v > 1;
    float lastWidth = 0;
    for (std::size_t i = 0; i < rings.size(); ++i) {
        Ring& ring = rings[i];
        const float tiles = ring.v;
        const float most = ring.repeats;
        const float length = i == 0 ? 0 : tilesBefore(i);
        ring.repeats = wanted;
        if (i > hull.firstClear && ring.along > 0) {
            if (wanted > most || tiles > largest * wanted)
                wanted = std::min(wholeFor(tiles), std::floor(most));
            const float before = rings[i - 1].repeats;
            ring.repeats = std::clamp(wanted, before - fastestSlide * length, before + fastestSlide * length);
            // On a very steep taper, shear is the lesser harm.
            ring.repeats = std::clamp(ring.repeats, tiles / (1.02F * largest),
                                      std::max(tiles / (0.97F * smallest), 1.F));
        }
        // Texels take up half of the change in width as stretch, and half as size. On thin stems they shrink.
        const float across = tiles / ring.repeats;
        const float width = std::clamp(std::sqrt(across), across / 1.2F, across * 1.18F);
        ring.v = i == 0 ? Random{2}.unit(limbs.stem(limb).id)
                        : rings[i - 1].v + length / std::max(std::sqrt(width * lastWidth), length / 1000);
        lastWidth = width;
    }
}

} // namespace

void chooseRings(const Limbs& limbs, std::uint32_t limb, const Relief& relief, Path& path, float clear,
                 Hull& hull) {
    const std::size_t clearStation = clear > 0 ? insertStation(path, clear) : 0;
    const std::uint32_t lastStem = path.back().stem;
    const bool broken = limbs.stem(lastStem).broken;
    const bool hasGrafts = !limbs.grafts(limb).empty();
    hull.squash = 1 - limbs.stem(limb).section.flatness;
    hull.pointed = limbs.surface(lastStem).adaptive && !broken && !hasGrafts &&
                   path.back().radius < 0.7F * std::min(limbs.tolerance(lastStem), path[0].radius);
    hull.rings.clear();
    hull.firstClear = 0;
    hull.floor.clear();
    hull.slantedRows = 0;
    hull.uShift = 0;
    hull.barkWay = 1;
    const auto grainOf = [&](std::size_t i) {
        return relief.grainAt(path[i].stem, path[i].along, path[i].radius);
    };
    const auto isNeeded = [&](std::size_t i) {
        const Skeleton& skeleton = limbs.skeleton();
        return i == clearStation || path[i].along == 0 || !limbs.surface(path[i].stem).adaptive ||
               skeleton.groupOf(limbs.stem(path[i].stem)) != skeleton.groupOf(limbs.stem(path[i + 1].stem));
    };
    int sides = 0;
    for (std::size_t from = 0;;) {
        const Relief::Grain grain = grainOf(std::max(from, clearStation));
        const int wanted = std::max(grain.sides, broken                              ? 6
                                                 : hasGrafts                         ? 5
                                                 : clear > 0 && from <= clearStation ? 4
                                                                                     : 3);
        // Each change costs a band of triangles among the quads, so small ones are put off.
        if (8 * wanted > 9 * sides || 4 * wanted <= 3 * sides)
            sides = wanted;
        if (from == clearStation)
            hull.firstClear = hull.rings.size();
        Ring& ring = hull.rings.emplace_back();
        static_cast<Station&>(ring) = path[from];
        ring.sides = sides;
        ring.circle = circleOf(sides).data();
        ring.zAxis = path[from].z();
        if (from + 1 == path.size())
            break;
        const float tolerance = limbs.tolerance(path[from + 1].stem);
        const float furthest = path[from].along + 1.3F * grain.spacing;
        std::size_t to = from + 1;
        while (to + 1 < path.size() && to < from + longestSkip && !isNeeded(to) &&
               path[to + 1].along < furthest &&
               spans(path, from, to + 1, tolerance, hull.pointed && to + 2 == path.size()))
            ++to;
        from = to;
    }
}

void shapeRings(const Limbs& limbs, std::uint32_t limb, const Relief& relief, Hull& hull) {
    hull.corners.clear();
    if (!std::ranges::all_of(hull.rings, [&](const Ring& ring) { return relief.isRound(ring); })) {
        std::array<float, mostSides> heights;
        for (Ring& ring : hull.rings) {
            const std::span<float> own = std::span(heights).first(static_cast<std::size_t>(ring.sides));
            relief.shape(ring, own);
            ring.firstCorner = static_cast<std::uint32_t>(hull.corners.size());
            for (const float height : own)
                hull.corners.push_back({height});
        }
    }
    findSlopes(hull);
    layBark(limbs, limb, hull);
}

} // namespace meristem::wood
