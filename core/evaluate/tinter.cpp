#include "core/evaluate/tinter.h"

#include <array>

namespace meristem {
namespace {

/// Each may cost a texture. Past this many paints, the nearest tint stands in for a new one.
constexpr std::size_t mostPaints = 512;

float difference(Tint a, Tint b) {
    const auto weighted = [](Tint tint) { return glm::vec4(glm::vec3(tint.colour), 255) * tint.share(); };
    return glm::distance(weighted(a), weighted(b));
}

} // namespace

PaintIndex Tinter::tinted(NodeIndex node, PaintIndex paint, Tint tint) {
    const auto [entry, isNew] = m_paints.try_emplace({node, paint, tint.key()}, paint);
    if (!isNew)
        return entry->second;
    std::vector<Paint>& paints = m_skeleton.paints;
    Paint wanted = paint == 0 ? Paint{node} : paints[paint - 1];
    float least = difference(tint, {});
    for (std::size_t i = 0; i < paints.size(); ++i) {
        wanted.tint = paints[i].tint;
        if (const float off = difference(tint, wanted.tint); off < least && paints[i] == wanted) {
            least = off;
            entry->second = static_cast<PaintIndex>(i + 1);
        }
    }
    if (least > 0 && paints.size() < mostPaints) {
        wanted.tint = tint;
        paints.push_back(std::move(wanted));
        entry->second = static_cast<PaintIndex>(paints.size());
    }
    return entry->second;
}

void Tinter::tintStems(std::span<Stem> stems, Tint tint) {
    if (tint.amount > 0)
        for (Stem& stem : stems)
            stem.paint = tinted(stem.node, stem.paint, tint);
}

void Tinter::tintOrgans(std::span<Organ> organs, std::span<const Tint> tints) {
    std::vector<Prototype>& prototypes = m_skeleton.prototypes;
    struct Known {
        std::uint64_t key = 0;
        std::uint32_t prototype = 0;
    };
    // A whole crown has only a few tints, so this spares nearly every search.
    std::array<Known, 256> known;
    for (std::size_t i = 0; i < organs.size(); ++i) {
        if (tints[i].amount == 0)
            continue;
        const std::uint32_t plain = organs[i].prototype;
        const std::uint64_t key = std::uint64_t{plain} << 32 | tints[i].key();
        Known& entry = known[key * 0x9e3779b97f4a7c15U >> 56];
        if (entry.key != key)
            entry = {key, tintedPrototype(plain, tints[i])};
        --prototypes[plain].organs;
        ++prototypes[entry.prototype].organs;
        organs[i].prototype = entry.prototype;
    }
}

std::uint32_t Tinter::tintedPrototype(std::uint32_t plain, Tint tint) {
    std::vector<Prototype>& prototypes = m_skeleton.prototypes;
    const PaintIndex paint = tinted(prototypes[plain].node, prototypes[plain].paint, tint);
    const auto [entry, isNew] =
        m_prototypes.try_emplace({plain, paint}, static_cast<std::uint32_t>(prototypes.size()));
    if (isNew) {
        Prototype copy = prototypes[plain];
        copy.organs = 0;
        copy.paint = paint;
        prototypes.push_back(std::move(copy));
    }
    return entry->second;
}

} // namespace meristem
