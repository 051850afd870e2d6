#include "core/texture/leaf_flank.h"

#include "core/math/rotation.h"

namespace meristem {
namespace {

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
        } else if (leaf.teeth > 0 && !leaf.hasParallelVeins())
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
        if (m_leaf.hasParallelVeins())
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
                const float along = static_cast<float>(i) / static_cast<float>(path.size() - 1);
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
        float kept = 1 + (m_leaf.shape == LeafShape::Lobed ? 0.08F : 0.025F) * m_wobble({0.8F * share, 0}) *
                             ramp(0, 0.1F, share);
        if (m_depth > 0) {
            const float phase = phaseAt(share);
            const float off = 2 * std::abs(phase - std::round(phase));
            const float round = ramp(0, 1, 0.35F * off + 0.65F * off * off * off);
            const float pointed = std::pow(sinCos(90 * off).sin, 0.85F);
            kept *= 1 - m_depth * glm::mix(round, pointed, m_points) * ramp(0, 0.6F, phase) *
                            (0.9F + 0.2F * m_wobble({share, 0.9F})) * (1 - 0.3F * share * share);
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

} // namespace

LeafFigure drawFlank(const LeafRecipe& leaf, Polyline envelope, Dice& dice) {
    Flank flank(leaf, std::move(envelope), dice);
    LeafFigure figure{flank.margin()};
    flank.addVeins(figure);
    return figure;
}

} // namespace meristem
