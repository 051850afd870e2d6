#include "core/evaluate/foliage/season.h"

#include <algorithm>

namespace meristem {
namespace {

/// Smaller organs cannot be seen, and would have faces with no area.
constexpr float leastSize = 0.05F;

/// One organ's way through the year.
struct Clock {
    float now;
    Lateness lateness;

    /// From 0 to 1, for a change that takes each organ `duration`, and all of them from `start` to `end`.
    [[nodiscard]] float progress(float start, float end, float duration) const {
        return std::clamp((now - glm::mix(start, end - duration, lateness.growing)) / duration, 0.F, 1.F);
    }

    [[nodiscard]] bool hasFallen(float first, float last) const {
        return now > glm::mix(first, last, lateness.falling);
    }
};

Tint wash(glm::u8vec3 colour, float share) {
    return {colour, static_cast<std::uint8_t>(share * 255)};
}

Tint autumnTint(const OrganYear& year, float turned) {
    const auto [first, second] = year.autumnColours;
    if (turned < 0.4F)
        return wash(first, 0.45F);
    if (turned < 0.6F)
        return wash(first, 0.92F);
    return wash(turned < 0.8F ? glm::u8vec3((glm::ivec3(first) + glm::ivec3(second)) / 2) : second, 0.96F);
}

Phase leaf(const OrganYear& year, const Clock& clock) {
    if (clock.hasFallen(4, 4.95F))
        return {0};
    if (const float unfolded = clock.progress(0.3F, 1.75F, 0.9F); unfolded < 1)
        return {unfolded, wash(year.youngColour, unfolded < 0.65F ? 0.75F : 0.38F)};
    const float turned = std::min(clock.progress(3.05F, 4.7F, 0.8F), 1.1F - 0.6F * clock.lateness.finishing);
    return {1, turned > 0 ? autumnTint(year, turned) : Tint{}};
}

Phase bud(const Clock& clock) {
    return {(1 + 0.3F * clock.progress(0, 0.5F, 0.3F)) * (1 - clock.progress(0.4F, 0.98F, 0.3F))};
}

Phase blossom(const Clock& clock) {
    return {clock.hasFallen(1.25F, 1.9F) ? 0 : clock.progress(0.1F, 0.98F, 0.5F)};
}

Phase fruit(const OrganYear& year, const Clock& clock) {
    if (clock.hasFallen(3.4F, 4.6F))
        return {0};
    constexpr float steps = 4;
    const float unripe = std::ceil((1 - clock.progress(2.2F, 2.98F, 0.45F)) * steps) / steps;
    return {clock.progress(1.3F, 2.9F, 1.3F), unripe > 0 ? wash(year.youngColour, 0.95F * unripe) : Tint{}};
}

Phase phaseAt(const OrganYear& year, const Clock& clock) {
    switch (year.kind) {
    case Seasonal::Leaf:
        return leaf(year, clock);
    case Seasonal::Bud:
        return bud(clock);
    case Seasonal::Blossom:
        return blossom(clock);
    case Seasonal::Fruit:
        return fruit(year, clock);
    default:
        return {};
    }
}

} // namespace

std::string_view seasonName(double season) {
    return seasonNames[static_cast<std::size_t>(std::lround(std::clamp<double>(season, 0, lastSeason)))];
}

Phase phaseOf(const OrganYear& year, float season, Lateness lateness) {
    const float now = season - year.delay * std::min({1.F, season, lastSeason - season});
    const Phase phase = phaseAt(year, {now, lateness});
    return phase.size < leastSize ? Phase{0} : phase;
}

} // namespace meristem
