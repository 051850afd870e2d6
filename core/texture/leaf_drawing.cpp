#include "core/math/curve.h"
#include "core/math/rotation.h"
#include "core/texture/leaf_figure.h"
#include "core/texture/noise.h"

#include <numeric>

namespace meristem {
namespace {

constexpr int flankSteps = 720;
constexpr int veinSteps = 16;

template <typename PointAt>
Polyline traced(int steps, const PointAt& pointAt) {
    Polyline line;
    for (int step = 0; step <= steps; ++step)
        line.push_back(pointAt(static_cast<float>(step) / static_cast<float>(steps)));
    return line;
}

glm::vec2 pointOn(const Polyline& line, float share) {
    const float place = glm::clamp(share, 0.F, 1.F) * static_cast<float>(line.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), line.size() - 2);
    return glm::mix(line[before], line[before + 1], place - static_cast<float>(before));
}

std::vector<float> distancesAlong(const Polyline& line) {
    std::vector<float> distances{0};
    for (std::size_t i = 1; i < line.size(); ++i)
        distances.push_back(distances.back() + glm::distance(line[i - 1], line[i]));
    return distances;
}

Polyline inEvenSteps(const Polyline& line) {
    const std::vector<float> distances = distancesAlong(line);
    return traced(flankSteps, [&](float share) {
        const float wanted = share * distances.back();
        const auto after =
            std::lower_bound(distances.begin() + 1, distances.end() - 1, wanted) - distances.begin();
        return glm::mix(line[after], line[after - 1],
                        (distances[after] - wanted) /
                            std::max(distances[after] - distances[after - 1], 1e-9F));
    });
}

Polyline smoothLine(std::vector<glm::dvec2> points, float width) {
    // A profile rounds off the ends that lie on its axis, and a leaf's tip is sharp.
    for (glm::dvec2& point : points)
        point.x = point.x * width + 1;
    Polyline line;
    for (const glm::dvec2 point : Profile{std::move(points)}.trace(200))
        line.emplace_back(std::max(point.x - 1, 0.0), point.y);
    return inEvenSteps(line);
}

/// Averages each point with `reach` neighbours on either side. The ends stay.
Polyline rounded(const Polyline& line, int reach) {
    Polyline result = line;
    for (int i = 0; i < std::ssize(line); ++i) {
        const int span = std::min({reach, i, static_cast<int>(line.size()) - 1 - i});
        result[i] = std::accumulate(line.begin() + i - span, line.begin() + i + span + 1, glm::vec2(0)) /
                    static_cast<float>(2 * span + 1);
    }
    return result;
}

Polyline arc(glm::vec2 from, glm::vec2 pull, glm::vec2 to, int steps = veinSteps) {
    return traced(steps,
                  [&](float t) { return glm::mix(glm::mix(from, pull, t), glm::mix(pull, to, t), t); });
}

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

/// One side of a midrib that runs from the origin to (0, 1), with x outward.
class Flank {
public:
    Flank(const LeafRecipe& leaf, Polyline envelope, Dice& dice)
        : m_leaf(leaf), m_envelope(std::move(envelope)), m_dice(dice), m_wobble({7, 1}, dice, 2),
          m_shift(0.3F * dice.roll()) {
        if (leaf.shape == LeafShape::Lobed) {
            m_veins = leaf.lobes;
            m_depth = 0.95F * std::pow(leaf.lobeDepth, 0.7F);
            m_points = leaf.lobePoints;
        } else if (leaf.shape == LeafShape::Palmate) {
            m_veins = 2;
            m_depth = 0.55F * leaf.lobePoints;
        } else if (leaf.teeth > 0 && !isParallel())
            // Where veins run straight to the margin, each ends in a larger tooth.
            m_depth = 0.16F * leaf.toothSize * ramp(0.4F, 0, leaf.veinArch);
    }

    [[nodiscard]] Polyline margin() const {
        Polyline line = traced(flankSteps, [&](float share) { return marginAt(share); });
        if (m_leaf.shape == LeafShape::Lobed)
            line = rounded(inEvenSteps(line),
                           static_cast<int>((1 - m_points) * 70 / static_cast<float>(m_veins + 1)));
        if (m_leaf.teeth == 0)
            return line;
        const Polyline plain = line;
        const std::vector<float> distances = distancesAlong(plain);
        const float teeth =
            static_cast<float>(m_leaf.teeth) * (m_leaf.shape == LeafShape::Palmate ? 0.5F : 1);
        const float height = 0.55F * m_leaf.toothSize * std::min(distances.back() / teeth, 0.09F);
        for (std::size_t i = 2; i + 2 < line.size(); ++i) {
            const float share = distances[i] / distances.back();
            const float past = glm::fract(share * teeth + 0.5F * m_wobble({share, 0.3F}));
            const float tooth = past < 0.78F ? std::pow(past / 0.78F, 0.8F) : (1 - past) / 0.22F;
            const glm::vec2 ahead = glm::normalize(plain[i + 2] - plain[i - 2] + glm::vec2(0, 1e-9F));
            line[i] += (glm::vec2(ahead.y, -ahead.x) * (tooth - 0.5F) + 0.6F * ahead * tooth) * height *
                       ramp(0.04F, 0.2F, share) * ramp(1, 0.9F, share) *
                       (1 + 0.4F * m_wobble({3 * share, 0.7F}));
        }
        return line;
    }

    void addVeins(LeafFigure& figure) {
        if (isParallel())
            return addParallelVeins(figure);
        const bool lobed = m_leaf.shape == LeafShape::Lobed || m_leaf.shape == LeafShape::Palmate;
        // Lobes have lesser veins between theirs.
        const int between = m_leaf.shape == LeafShape::Palmate ? 2 : 1;
        const float arch = lobed ? 0.1F : m_leaf.veinArch;
        Polyline previous;
        // Below a sinus, veins run to meet those of the next finger.
        if (const glm::vec2 sinus = m_envelope.front(); sinus.x > 0)
            for (const float share : {0.4F, 0.68F, 0.95F}) {
                const glm::vec2 end = sinus * (share + 0.04F * m_dice.roll());
                const glm::vec2 foot(0, 0.55F * end.y);
                Polyline path = arc(foot, glm::mix(foot, end, glm::vec2(0.6F, 0.45F)), end);
                addRungs(figure, path, previous);
                figure.mainVeins.push_back({path, 0.002F * share, 0.0005F});
                previous = std::move(path);
            }
        for (int vein = 1; vein <= m_veins * between + between - 1; ++vein) {
            const float phase = static_cast<float>(vein) / static_cast<float>(between);
            const float share = shareAt(phase);
            const glm::vec2 foot = footOf(share);
            glm::vec2 end =
                marginAt(share + arch * 0.7F / static_cast<float>(m_veins + 1) * (1 - share * share));
            end = glm::mix(foot, end, m_leaf.cutOut ? 0.97F - 0.09F * arch : 1.15F);
            const glm::vec2 pull = glm::mix(foot, end, 0.5F) +
                                   (end.x * (arch - 0.15F + 0.1F * m_dice.roll())) * glm::vec2(0.35F, -0.3F);
            Polyline path = arc(foot, pull, end);
            for (std::size_t i = 0; i < path.size(); ++i) {
                const float along = static_cast<float>(i) / veinSteps;
                // It leaves the midrib at a glancing angle, and wanders a little.
                path[i].y += end.x * (0.012F * m_wobble({0.6F * along, share}) -
                                      (foot.y > 0.03F ? 0.09F * ramp(0.16F, -0.1F, along) : 0));
            }
            const float strength = std::sqrt(glm::distance(foot, end));
            figure.mainVeins.push_back({path, 0.0058F * strength, 0.0006F});
            addForks(figure, path, phase, vein == 1 ? 4 : 2, strength);
            addRungs(figure, path, previous);
            previous = std::move(path);
        }
    }

private:
    [[nodiscard]] bool isParallel() const { return m_leaf.parallelVeins || m_leaf.shape == LeafShape::Strap; }

    /// Veins end at whole phases, and the tip is one past the last.
    [[nodiscard]] float shareAt(float phase) const {
        const float even = glm::clamp(phase / static_cast<float>(m_veins + 1), 0.F, 1.F);
        const float stray =
            (m_shift + 0.22F * m_wobble({0.7F * even, 0.5F})) / static_cast<float>(m_veins + 1);
        return even + (m_lift * even + 4 * even * stray) * (1 - even);
    }

    /// Where a vein to this part of the margin leaves the midrib. The lowest ones fan out from its base.
    [[nodiscard]] glm::vec2 footOf(float share) const {
        const glm::vec2 point = pointOn(m_envelope, share);
        return {0, std::max(point.y - point.x * (m_leaf.shape == LeafShape::Lobed
                                                     ? 0.3F + 0.75F * share * share + 0.2F * share
                                                     : 0.3F + 0.8F * share),
                            0.004F)};
    }

    [[nodiscard]] float phaseAt(float share) const {
        float low = 0;
        auto high = static_cast<float>(m_veins + 1);
        for (int halving = 0; halving < 14; ++halving)
            (shareAt((low + high) / 2) < share ? low : high) = (low + high) / 2;
        return low;
    }

    /// Sinuses are cut along the veins' direction, so lobes lean with them and never cross.
    [[nodiscard]] glm::vec2 marginAt(float share) const {
        float kept = 1 + 0.025F * m_wobble({0.8F * share, 0}) * ramp(0, 0.1F, share);
        if (m_depth > 0) {
            const float phase = phaseAt(share);
            const float off = 2 * std::abs(phase - std::round(phase));
            const float round = ramp(0, 1, 0.35F * off + 0.65F * off * off * off);
            const float pointed = std::pow(sinCos(90 * off).sin, 0.85F);
            kept *= 1 - m_depth * glm::mix(round, pointed, m_points) * ramp(0, 0.6F, phase) *
                            (0.92F + 0.16F * m_wobble({share, 0.9F})) * (1 - 0.3F * share * share);
        }
        return glm::mix(footOf(share), pointOn(m_envelope, share), kept);
    }

    /// Branches from a vein's lower side to the margin.
    void addForks(LeafFigure& figure, const Polyline& path, float phase, int forks, float strength) {
        const bool lobed = m_depth > 0.15F;
        for (int fork = 1; fork <= forks; ++fork) {
            const float back = static_cast<float>(fork) / static_cast<float>(forks + 1);
            const glm::vec2 from =
                pointOn(path, 1 - back * (forks > 2 ? 0.95F : 0.6F) + 0.04F * m_dice.roll());
            const glm::vec2 to =
                glm::mix(from, marginAt(shareAt(phase - back * (lobed ? 0.36F : 0.7F))), 0.93F);
            const glm::vec2 pull =
                glm::mix(from, to, 0.5F) + glm::vec2(0.1F, -0.1F) * glm::distance(from, to);
            (forks > 2 && !lobed ? figure.mainVeins : figure.minorVeins)
                .push_back({arc(from, pull, to, 6), 0.0024F * strength, 0.0005F});
        }
    }

    /// The crooked cross veins that tie one side vein to the next.
    void addRungs(LeafFigure& figure, const Polyline& upper, const Polyline& lower) {
        if (lower.empty())
            return;
        const float rungs = distancesAlong(lower).back() / 0.036F;
        for (float rung = 0.7F; rung < rungs; rung += 1 + 0.4F * m_dice.roll()) {
            const glm::vec2 from = pointOn(lower, rung / rungs);
            glm::vec2 to =
                std::ranges::min(upper, {}, [&](glm::vec2 point) { return glm::distance(point, from); });
            if (from.x < 0.8F * glm::distance(from, to))
                to = {0, from.y + 0.3F * from.x};
            const float length = glm::distance(from, to);
            Polyline path = arc(from, glm::mix(from, to, 0.5F) + 0.12F * length, to, 5);
            for (std::size_t i = 1; i + 1 < path.size(); ++i)
                path[i] += 0.055F * length * glm::vec2{m_dice.roll(), m_dice.roll()};
            figure.minorVeins.push_back({std::move(path), 0.001F, 0.0007F});
        }
    }

    void addParallelVeins(LeafFigure& figure) {
        constexpr int perMainVein = 4;
        const float widest = std::ranges::max(m_envelope, {}, [](glm::vec2 point) { return point.x; }).x;
        const int count = m_veins * perMainVein;
        for (int vein = 1; vein <= count; ++vein) {
            const float across =
                (static_cast<float>(vein) + 0.25F * m_dice.roll()) / static_cast<float>(count + 1);
            const bool isMain = vein % perMainVein == 0;
            const float half =
                widest / static_cast<float>(count) * (isMain ? 0.26F : 0.16F) * (1 + 0.4F * m_dice.roll());
            (isMain ? figure.mainVeins : figure.minorVeins)
                .push_back({traced(48,
                                   [&](float share) {
                                       const glm::vec2 edge = pointOn(m_envelope, share);
                                       return m_leaf.cutOut
                                                  ? glm::vec2(edge.x * across,
                                                              glm::mix(std::max(edge.y, 0.F), edge.y, across))
                                                  : glm::vec2(widest * across, share);
                                   }),
                            half, 0.6F * half});
        }
    }

    const LeafRecipe& m_leaf;
    Polyline m_envelope;
    Dice& m_dice;
    TilingNoise m_wobble;
    /// Keeps the two sides' veins from meeting in pairs.
    float m_shift;
    int m_veins = m_leaf.veins;
    /// Moves the veins' ends up the margin, past a broad base that needs few of its own.
    float m_lift = m_leaf.shape == LeafShape::Cordate || m_leaf.shape == LeafShape::Deltoid ? 0.9F
                   : m_leaf.shape == LeafShape::Lobed                                       ? 0.1F
                                                                                            : 0.55F;
    float m_depth = 0;
    float m_points = 1;
};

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
                                     (1 + 0.04F * dice.roll())});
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
    else
        for (Polyline& envelope : ribs[0].envelopes)
            envelope = flankOf(leaf.shape, leaf.breadth * (1 + 0.04F * dice.roll()));
    const float midrib =
        std::min(0.0075F, 0.07F * pointOn(ribs[0].envelopes[1], 0.4F).x + (ribs.size() > 1 ? 1.F : 0));

    LeafFigure figure;
    for (const Rib& rib : ribs) {
        const SinCos turn = sinCos(rib.degrees);
        const glm::vec2 along = rib.length * glm::vec2(turn.sin, turn.cos);
        figure.mainVeins.push_back({arc({0, 0}, along / 2.F, along * 0.99F), midrib * rib.length, 0.0007F});
        for (const float side : {-1.F, 1.F}) {
            Flank flank(leaf, rib.envelopes[side > 0], dice);
            LeafFigure half{flank.margin()};
            flank.addVeins(half);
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
    const float lean = leaf.cutOut ? 6 * midrib * dice.roll() : 0;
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
