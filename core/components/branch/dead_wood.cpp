#include "core/components/branch/dead_wood.h"

namespace meristem {
namespace {

PaintIndex paintIndexOf(Paint paint, Skeleton& skeleton) {
    const auto place = std::ranges::find(skeleton.paints, paint) - skeleton.paints.begin();
    if (place == std::ssize(skeleton.paints))
        skeleton.paints.push_back(std::move(paint));
    return static_cast<PaintIndex>(place + 1);
}

} // namespace

PaintIndex deadPaint(const Branch& type, const Settings& settings, NodeIndex node, Skeleton& skeleton) {
    const auto weathering = static_cast<float>(settings.node()[type.weathering].value);
    return paintIndexOf({.node = node,
                         .parameters = {type.deadSurface.index},
                         .tint = Tint{}.under({142, 136, 126}, weathering)},
                        skeleton);
}

PaintIndex breakPaint(const Branch& type, NodeIndex node, Skeleton& skeleton) {
    return paintIndexOf(
        {.node = node, .parameters = {type.deadSurface.index}, .tint = Tint{}.under({140, 120, 96}, 0.85F)},
        skeleton);
}

void spreadDeath(const Branch& type, std::span<const Settings> settings, Skeleton& skeleton) {
    const auto isBranch = [&](NodeIndex node) { return settings[node].node().type == &type; };
    std::vector<bool> marks{false};
    for (const Paint& paint : skeleton.paints)
        marks.push_back(isBranch(paint.node) &&
                        std::ranges::count(paint.parameters, type.deadSurface.index) > 0);
    if (std::ranges::count(marks, true) == 0)
        return;

    std::vector<bool> dead(skeleton.stems.size());
    const auto isOnDeadWood = [&](Attachment place) { return place.stem != noStem && dead[place.stem]; };
    std::vector<PaintIndex> paints(settings.size());
    for (std::size_t i = 0; i < dead.size(); ++i) {
        Stem& stem = skeleton.stems[i];
        dead[i] = marks[stem.paint] || isOnDeadWood(stem.parent);
        if (!dead[i] || marks[stem.paint] || !isBranch(stem.node))
            continue;
        if (paints[stem.node] == 0)
            paints[stem.node] = deadPaint(type, settings[stem.node], stem.node, skeleton);
        stem.paint = paints[stem.node];
    }
    std::erase_if(skeleton.organs, [&](const Organ& organ) {
        skeleton.prototypes[organ.prototype].organs -= isOnDeadWood(organ.parent) ? 1 : 0;
        return isOnDeadWood(organ.parent);
    });
}

} // namespace meristem
