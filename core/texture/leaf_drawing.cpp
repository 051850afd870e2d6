#include "core/math/rotation.h"
#include "core/texture/leaf_flank.h"

#include <array>

namespace meristem {
namespace {

Polyline flankOf(LeafShape shape, float breadth) {
    switch (shape) {
    case LeafShape::Elliptic:
        return smoothLine({{0, 0}, {0.42, 0.09}, {0.86, 0.28}, {1, 0.52}, {0.78, 0.74}, {0.26, 0.9}, {0, 1}},
                          0.25F * breadth);
    case LeafShape::Lanceolate:
        return smoothLine({{0, 0}, {0.5, 0.08}, {0.92, 0.24}, {1, 0.38}, {0.8, 0.6}, {0.36, 0.82}, {0, 1}},
                          0.1F * breadth);
    case LeafShape::Cordate:
        return smoothLine({{0, 0},
                           {0.14, -0.07},
                           {0.45, -0.12},
                           {0.83, -0.01},
                           {1, 0.25},
                           {0.86, 0.53},
                           {0.48, 0.76},
                           {0.15, 0.88},
                           {0, 1}},
                          0.48F * breadth);
    case LeafShape::Deltoid:
        return smoothLine(
            {{0, 0}, {0.45, 0.035}, {0.87, 0.13}, {1, 0.28}, {0.77, 0.5}, {0.4, 0.72}, {0.13, 0.87}, {0, 1}},
            0.39F * breadth);
    case LeafShape::Lobed:
        return smoothLine(
            {{0, 0}, {0.2, 0.03}, {0.52, 0.16}, {0.84, 0.38}, {1, 0.61}, {0.74, 0.83}, {0.26, 0.975}, {0, 1}},
            0.33F * breadth);
    case LeafShape::Strap:
        return smoothLine(
            {{0, 0}, {0.6, 0.01}, {0.8, 0.06}, {0.94, 0.18}, {1, 0.35}, {0.85, 0.65}, {0.45, 0.88}, {0, 1}},
            0.045F * breadth);
    default:
        return smoothLine(
            {{0, 0}, {0.45, 0.05}, {0.88, 0.2}, {1, 0.38}, {0.85, 0.6}, {0.46, 0.8}, {0.14, 0.92}, {0, 1}},
            0.3F * breadth);
    }
}

template <typename Move>
void moveAll(LeafFigure& figure, const Move& move) {
    std::ranges::transform(figure.outline, figure.outline.begin(), move);
    for (auto* veins : {&figure.mainVeins, &figure.minorVeins})
        for (Vein& vein : *veins)
            std::ranges::transform(vein.path, vein.path.begin(), move);
}

struct Rib {
    float degrees = 0;
    float length = 1;
    /// The left flank's, then the right one's.
    std::array<Polyline, 2> envelopes;
};

/// From left to right.
std::vector<Rib> fingersOf(const LeafRecipe& leaf, Dice& dice) {
    const auto outermost = static_cast<float>(leaf.fingers - 1) / 2;
    const float spread =
        std::min(std::min(47.F, 125 / outermost) * leaf.breadth, std::min(75.F, 145 / outermost));
    std::vector<Rib> ribs;
    for (float place = -outermost; place <= outermost; ++place) {
        const float degrees = spread * place;
        ribs.push_back({degrees, (1 - 0.47F * std::pow(std::abs(degrees) / 100, 1.8F) /
                                          (1 + 0.12F * outermost * std::abs(degrees) / 150)) *
                                     (1 + 0.07F * dice.roll())});
    }
    const SinCos half = sinCos(spread / 2);
    for (std::size_t i = 0; i < ribs.size(); ++i)
        for (const std::size_t side : {0, 1}) {
            const std::size_t next = i + 2 * side - 1;
            const bool outer = next >= ribs.size();
            const double notch = (0.97 - 0.82 * leaf.lobeDepth) *
                                 (outer ? 0.8 : std::min(ribs[next].length / ribs[i].length, 1.F));
            const glm::dvec2 sinus(notch * half.sin, notch * half.cos);
            const auto up = [&](double share) { return glm::mix(sinus.y, 1.0, share); };
            const double waist =
                glm::mix(sinus.x, up(0.3) * half.sin / half.cos, 0.25 * leaf.lobeDepth + 0.02);
            std::vector<glm::dvec2> points{sinus,
                                           {glm::mix(sinus.x, waist, 0.3) * 0.97, up(0.1)},
                                           {waist, up(0.34)},
                                           {0.72 * waist, up(0.58)},
                                           {0.24 * waist, up(0.8)},
                                           {0, 1}};
            if (outer)
                points = {{0, 0},
                          {0.4 * waist + 0.03, 0.04},
                          {1.15 * waist, 0.27},
                          {1.05 * waist, 0.58},
                          {0.34 * waist, 0.84},
                          {0, 1}};
            ribs[i].envelopes[side] = smoothLine(std::move(points), 1);
        }
    return ribs;
}

/// Leaves a clear border, and keeps the stalk's foot in the middle of the bottom edge.
void frame(LeafFigure& figure, float stalk, bool cutOut) {
    glm::vec2 high(0);
    float low = -stalk;
    for (const glm::vec2 point : figure.outline) {
        high = glm::max(high, {std::abs(point.x), point.y});
        low = std::min(low, point.y < -0.005F ? point.y - 0.02F : 0);
    }
    if (cutOut)
        high *= glm::vec2(1.04F, 1.02F);
    else {
        low = 0;
        figure.outline.clear();
    }
    figure.corner = {-high.x, low};
    figure.extent = {2 * high.x, high.y - low};
}

} // namespace

LeafFigure drawLeaf(const LeafRecipe& leaf, int seed) {
    Dice dice(seed);
    std::vector<Rib> ribs(1);
    if (leaf.shape == LeafShape::Palmate)
        ribs = fingersOf(leaf, dice);
    else {
        // The first seed has the breadth that was asked for, and the others stray from it.
        const float breadth = leaf.breadth * (seed == 0 ? 1 : 1 + 0.12F * Dice(seed + 2).roll());
        for (Polyline& envelope : ribs[0].envelopes)
            envelope = flankOf(leaf.shape, breadth * (1 + 0.04F * dice.roll()));
    }
    const float midrib =
        std::min(0.0075F, 0.07F * pointOn(ribs[0].envelopes[1], 0.4F).x + (ribs.size() > 1 ? 1.F : 0));

    LeafFigure figure;
    for (const Rib& rib : ribs) {
        const SinCos turn = sinCos(rib.degrees);
        const glm::vec2 along = rib.length * glm::vec2(turn.sin, turn.cos);
        figure.mainVeins.push_back({arc({0, 0}, along / 2.F, along * 0.99F), midrib * rib.length, 0.0007F});
        for (const float side : {-1.F, 1.F}) {
            LeafFigure half = drawFlank(leaf, rib.envelopes[side > 0], dice);
            moveAll(half, [&](glm::vec2 point) {
                return point.y * along + side * point.x * glm::vec2(along.y, -along.x);
            });
            if (side > 0)
                std::ranges::reverse(half.outline);
            std::ranges::copy(half.outline, std::back_inserter(figure.outline));
            std::ranges::move(half.mainVeins, std::back_inserter(figure.mainVeins));
            std::ranges::move(half.minorVeins, std::back_inserter(figure.minorVeins));
        }
    }
    // A modelled blade folds along the middle of its texture, so there the midrib stays straight.
    const float lean = leaf.cutOut ? 8 * midrib * dice.roll() : 0;
    moveAll(figure, [&](glm::vec2 point) {
        return point + glm::vec2(lean * point.y * point.y * (2 * point.y - 1), 0);
    });
    frame(figure, leaf.stalk, leaf.cutOut);
    if (leaf.cutOut) {
        const float foot = figure.corner.y;
        figure.stalk.push_back({arc({0, foot - 0.01F}, {0.12F * lean * foot, foot / 2}, {0, 0.03F}),
                                1.6F * midrib, 1.05F * midrib});
    }
    return figure;
}

LeafFigure drawPetal(const PetalRecipe& petal, int seed) {
    Dice dice(seed);
    const Polyline envelope =
        petal.shape == PetalShape::Pointed
            ? smoothLine({{0, 0}, {0.3, 0.015}, {0.55, 0.14}, {0.95, 0.4}, {0.9, 0.62}, {0.42, 0.86}, {0, 1}},
                         0.21F)
        : petal.shape == PetalShape::Notched ? smoothLine({{0, 0},
                                                           {0.14, 0.02},
                                                           {0.45, 0.17},
                                                           {0.92, 0.44},
                                                           {0.95, 0.72},
                                                           {0.55, 0.95},
                                                           {0.2, 0.99},
                                                           {0, 0.89}},
                                                          0.38F)
                                             : smoothLine({{0, 0},
                                                           {0.13, 0.02},
                                                           {0.42, 0.18},
                                                           {0.88, 0.44},
                                                           {0.98, 0.7},
                                                           {0.66, 0.92},
                                                           {0.25, 0.99},
                                                           {0, 1}},
                                                          0.42F);
    LeafFigure figure;
    for (const float side : {-1.F, 1.F}) {
        const TilingNoise waves({9, 1}, dice, 3);
        const TilingNoise fringe({36, 1}, dice);
        std::ranges::copy(traced(flankSteps,
                                 [&](float step) {
                                     const float share = side < 0 ? step : 1 - step;
                                     const float cut =
                                         petal.shape == PetalShape::Fringed
                                             ? 0.2F * std::abs(fringe({share, 0})) * ramp(0.45F, 0.65F, share)
                                             : 0;
                                     return pointOn(envelope, share) * glm::vec2(side, 1) *
                                            (1 + 0.008F * waves({share, 0}) * ramp(1, 0.9F, share) - cut);
                                 }),
                          std::back_inserter(figure.outline));
    }
    frame(figure, 0, petal.cutOut);
    return figure;
}

} // namespace meristem
