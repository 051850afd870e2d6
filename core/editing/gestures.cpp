#include "core/editing/gestures.h"

#include "core/editing/holds.h"
#include "core/math/direction.h"

#include <algorithm>
#include <set>

namespace meristem::gesture {
namespace {

/// A part, with the frame and the unit that its offsets are in.
struct Held {
    Part part;
    /// Null for an organ.
    const Stem* stem;
    Placement hold;
    /// Of a stem's base or of an organ, or of a cluster's first.
    glm::quat frame;
};

/// `changeOf(held)` may give nothing for a part.
template <typename ChangeOf>
HandEdit editOf(const PlantParts& parts, std::span<const Part> chosen, const ChangeOf& changeOf) {
    const Skeleton& skeleton = parts.skeleton();
    const std::vector<std::uint32_t> organs = parts.firstOrgansOf(chosen);
    HandEdit edit;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        Held held{chosen[i], chosen[i].isStem() ? &skeleton.stems[chosen[i].index] : nullptr};
        if (held.stem) {
            const StemSample& base = skeleton.samples[held.stem->firstSample];
            held.hold = {base.frame, base.position, held.stem->length};
            held.frame = base.frame;
        } else {
            held.hold = holdAt(skeleton, skeleton.organs[organs[i]].parent,
                               static_cast<float>(parts.plant().grown->scale));
            held.frame = skeleton.organs[organs[i]].placement.rotation;
        }
        if (const std::optional<Change> change = changeOf(held)) {
            edit.node = edit.changes.empty() ? parts.nodeOf(chosen[i]) : edit.node;
            edit.changes.push_back({parts.nameOf(chosen[i]), *change});
        }
    }
    return edit;
}

std::vector<Part> stemsAmong(std::span<const Part> parts) {
    std::vector<Part> stems;
    std::ranges::copy_if(parts, std::back_inserter(stems), &Part::isStem);
    return stems;
}

glm::vec3 offsetIn(const Placement& hold, glm::vec3 way) {
    return glm::clamp(glm::conjugate(hold.rotation) * way / hold.scale, -1e4F, 1e4F);
}

Turn turnIn(const Placement& hold, const glm::quat& rotation) {
    return {unitFrame(glm::conjugate(hold.rotation) * rotation * hold.rotation)};
}

/// The places that earlier bends took hold of. They stay put when a stem is bent further out, as on a wire.
using Pins = std::multimap<PartName, float>;

Pins pinsOf(const HandEdits& edits) {
    Pins pins;
    for (const HandEdit& edit : edits.all())
        for (const PartChange& each : edit.changes)
            if (const auto* bend = std::get_if<Bend>(&each.change); bend && edit.enabled)
                pins.emplace(each.part, bend->along);
    return pins;
}

/// One that is close by is the same place, taken hold of again.
float pinBelow(const Pins& pins, PartName stem, float along) {
    constexpr float apart = 0.15F;
    float highest = 0;
    for (auto [pin, end] = pins.equal_range(stem); pin != end; ++pin)
        highest = pin->second < along - apart ? std::max(highest, pin->second) : highest;
    return highest;
}

float withinRange(float factor) {
    return glm::clamp(factor, static_cast<float>(factorRange.min), static_cast<float>(factorRange.max));
}

} // namespace

HandEdit drag(const PlantParts& parts, const Grab& grab, glm::vec3 target, std::span<const Part> others) {
    std::vector<Part> chosen{grab.part};
    chosen.insert(chosen.end(), others.begin(), others.end());
    const Pins pins = pinsOf(parts.plant().edits);
    return editOf(parts, parts.outermost(chosen), [&](const Held& held) {
        const glm::vec3 offset = offsetIn(held.hold, target - grab.point);
        if (!held.stem)
            return Change(Move{offset});
        const float along = held.part == grab.part ? grab.along : parts.shownOf(held.part.index);
        return Change(Bend{along, offset, pinBelow(pins, held.stem->name(), along)});
    });
}

HandEdit slide(const PlantParts& parts, std::span<const Part> stems, float along, float around) {
    return editOf(parts, parts.outermost(stemsAmong(stems)), [&](const Held& held) {
        const Attachment from = held.stem->parent;
        if (from.stem == noStem || held.stem->continuesParent)
            return Change(Slide{0, around});
        // Past a cut it would vanish.
        const float end = parts.shownOf(from.stem) > 0 ? parts.shownOf(from.stem) : 1;
        return Change(Slide{
            glm::clamp(from.along + along, 0.F, std::max(0.99F * end, from.along)) - from.along, around});
    });
}

HandEdit move(const PlantParts& parts, std::span<const Part> chosen, glm::vec3 way) {
    return editOf(parts, parts.outermost(chosen), [&](const Held& held) -> std::optional<Change> {
        if (held.stem && held.stem->parent.stem != noStem)
            return std::nullopt;
        const auto scale = static_cast<float>(parts.plant().grown->scale);
        return Move{
            offsetIn(held.stem ? holdAt(parts.skeleton(), held.stem->parent, scale) : held.hold, way)};
    });
}

HandEdit turn(const PlantParts& parts, std::span<const Part> chosen, glm::quat rotation) {
    return editOf(parts, parts.outermost(chosen),
                  [&](const Held& held) { return Change(turnIn(held.hold, rotation)); });
}

HandEdit roll(const PlantParts& parts, std::span<const Part> chosen, float degrees) {
    const Skeleton& skeleton = parts.skeleton();
    return editOf(parts, parts.outermost(chosen), [&](const Held& held) {
        glm::quat frame = held.frame;
        if (held.stem) {
            // About the line from base to tip, so that the tip stays.
            const glm::vec3 tip = skeleton.sampleAt(*held.stem, parts.shownOf(held.part.index)).position;
            frame =
                turnedTowards(frame, headingOf(frame), unitOr(tip - held.hold.position, headingOf(frame)), 1);
        } else if (held.part.kind == Part::Kind::Cluster &&
                   parts.nodeOf(held.part) !=
                       parts.nodeOf({Part::Kind::Organ, parts.firstOrgansOf({&held.part, 1})[0]})) {
            // No one organ bears a flower, whose length is its stalk's.
            frame = held.hold.rotation;
        }
        return Change(turnIn(held.hold, rolled(frame, degrees) * glm::conjugate(frame)));
    });
}

HandEdit resize(const PlantParts& parts, std::span<const Part> chosen, float factor) {
    // A stem's children keep their size, so every chosen stem takes part.
    std::vector<Part> organs;
    std::ranges::remove_copy_if(chosen, std::back_inserter(organs), &Part::isStem);
    std::vector<Part> all = stemsAmong(chosen);
    std::ranges::copy(parts.outermost(organs), std::back_inserter(all));
    return editOf(parts, all, [&](const Held&) { return Change(Resize{withinRange(factor)}); });
}

HandEdit thicken(const PlantParts& parts, std::span<const Part> stems, float factor) {
    const std::set<Part> chosen(stems.begin(), stems.end());
    return editOf(parts, stemsAmong(stems), [&](const Held& held) -> std::optional<Change> {
        if (held.stem->continuesParent && chosen.contains({Part::Kind::Stem, held.stem->parent.stem}))
            return std::nullopt;
        return Thicken{withinRange(factor)};
    });
}

HandEdit reseed(const PlantParts& parts, std::span<const Part> stems) {
    const Skeleton& skeleton = parts.skeleton();
    std::vector<Part> chosen = stemsAmong(stems);
    // Roots and stubs have no seed of their own, and neither has the rest of a turtle's line.
    std::erase_if(chosen, [&](Part part) { return skeleton.stems[part.index].outgrowth; });
    for (Part& part : chosen)
        while (skeleton.stems[part.index].polyline && skeleton.stems[part.index].continuesParent)
            part.index = skeleton.stems[part.index].parent.stem;
    return editOf(parts, parts.outermost(chosen), [](const Held&) { return Change(Reseed{}); });
}

HandEdit prune(const PlantParts& parts, std::span<const Part> chosen, bool stub) {
    return editOf(parts, parts.outermost(chosen), [&](const Held& held) {
        return Change(Cut{0, stub && held.stem});
    });
}

} // namespace meristem::gesture
