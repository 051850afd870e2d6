#include "core/evaluate/passes.h"

#include "core/mesh/wood/wood_surface.h"

#include <numeric>

namespace meristem {
namespace {

/// For each stem, the stems that grow on it, from its base to its tip.
class Children {
public:
    explicit Children(std::span<const Stem> stems) : m_starts(stems.size() + 2), m_children(stems.size()) {
        for (const Stem& stem : stems)
            if (stem.parent.stem != noStem)
                ++m_starts[stem.parent.stem + 2];
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        for (std::uint32_t i = 0; i < stems.size(); ++i)
            if (stems[i].parent.stem != noStem)
                m_children[m_starts[stems[i].parent.stem + 1]++] = i;
        for (std::size_t i = 0; i < stems.size(); ++i)
            std::ranges::sort(of(i), {}, [&](std::uint32_t child) {
                return std::pair(stems[child].parent.along, stems[child].id);
            });
    }

    std::span<std::uint32_t> of(std::size_t stem) {
        return {m_children.data() + m_starts[stem], m_children.data() + m_starts[stem + 1]};
    }

private:
    std::vector<std::uint32_t> m_starts;
    std::vector<std::uint32_t> m_children;
};

std::vector<double> woodCarried(std::span<const Stem> stems) {
    std::vector<double> wood(stems.size());
    for (std::size_t i = stems.size(); i-- > 0;) {
        wood[i] += stems[i].length;
        if (stems[i].parent.stem != noStem)
            wood[stems[i].parent.stem] += wood[i];
    }
    return wood;
}

} // namespace

void applyDaVincisRule(Skeleton& skeleton) {
    const std::span<const Stem> stems = skeleton.stems;
    if (std::ranges::none_of(stems, [](const Stem& stem) { return stem.pipeExponent > 0; }))
        return;
    Children children(stems);
    const std::vector<double> wood = woodCarried(stems);
    // What each stem's grown radius is multiplied by at its base.
    std::vector<float> factors(stems.size(), 1);
    std::vector<double> weights;

    for (std::size_t i = 0; i < stems.size(); ++i) {
        const Stem& stem = stems[i];
        const std::span<std::uint32_t> own = children.of(i);
        const bool followsRule = stem.pipeExponent > 0;
        const auto sharesWood = [&](std::uint32_t child) {
            return followsRule && !stems[child].continuesParent;
        };

        weights.clear();
        for (const std::uint32_t child : own) {
            const glm::vec3 heading = headingOf(skeleton.sampleAt(stem, stems[child].parent.along).frame);
            const float cosine =
                glm::dot(heading, headingOf(skeleton.samples[stems[child].firstSample].frame));
            weights.push_back(wood[child] * (sharesWood(child) ? 0.55 + 0.45 * cosine : 1));
        }
        double beyond = std::reduce(weights.begin(), weights.end());

        // The factor steps down at each child. Samples take it only afterwards, since children read them.
        std::vector<float> sampleFactors(stem.joints + std::size_t{1}, factors[i]);
        float factor = factors[i];
        std::size_t sample = 0;
        for (std::size_t k = 0; k < own.size(); ++k) {
            const Stem& child = stems[own[k]];
            if (!sharesWood(own[k]))
                continue;
            // The stem keeps a share even at its very tip, where its taper alone should close it.
            const double total = beyond + stem.length * std::max(1 - child.parent.along, 0.05F);
            const auto root = [&](double share) {
                return static_cast<float>(std::pow(share, 1.0 / stem.pipeExponent));
            };
            const float radius = skeleton.sampleAt(stem, child.parent.along).radius * factor;
            factors[own[k]] = radius * root(weights[k] / total) / skeleton.samples[child.firstSample].radius;
            for (; static_cast<float>(sample) <= child.parent.along * static_cast<float>(stem.joints);
                 ++sample)
                sampleFactors[sample] = factor;
            factor *= root(std::max(1 - weights[k] / total, 1e-6));
            beyond = std::max(beyond - weights[k], 0.0);
        }
        std::fill(sampleFactors.begin() + static_cast<std::ptrdiff_t>(sample), sampleFactors.end(), factor);

        for (std::size_t k = 0; k <= stem.joints; ++k) {
            float& radius = skeleton.samples[stem.firstSample + k].radius;
            radius = std::max(radius * sampleFactors[k], thinnestRadius);
        }
        // Where no rule applies, a child thins only as far as it must to stay within its parent.
        for (const std::uint32_t child : own) {
            if (stems[child].continuesParent)
                factors[child] = factor;
            else if (!followsRule && factor < 1)
                factors[child] = std::clamp(skeleton.sampleAt(stem, stems[child].parent.along).radius /
                                                skeleton.samples[stems[child].firstSample].radius,
                                            factor, 1.F);
        }
    }
}

void scaleSkeleton(Skeleton& skeleton, float factor) {
    if (factor == 1)
        return;
    for (Stem& stem : skeleton.stems) {
        stem.length *= factor;
        stem.scale *= factor;
        stem.textureSize *= factor;
    }
    for (std::shared_ptr<const WoodSurface>& surface : skeleton.surfaces)
        if (surface) {
            auto scaled = std::make_shared<WoodSurface>(*surface);
            scaled->weldFrom *= factor;
            surface = std::move(scaled);
        }
    for (StemSample& sample : skeleton.samples) {
        sample.position *= factor;
        sample.radius *= factor;
    }
    for (Organ& organ : skeleton.organs) {
        organ.placement.position *= factor;
        organ.placement.scale *= factor;
    }
}

} // namespace meristem
