#pragma once

// What the tools do, in the plant's own space. Each gives an edit with no id, for putEdit(). It has no
// changes if there is nothing to do. During a drag, keep the PlantParts from its start, and put each new edit
// in place of the last. Where several parts are given, those that grow on others of them simply follow.

#include "core/document/hand_edits.h"
#include "core/editing/plant_parts.h"

namespace meristem::gesture {

/// Takes the grabbed point towards `target`: stems bend, and organs move. `others` go the same way.
/// A stem bends only beyond the last place where an earlier bend has held it.
HandEdit drag(const PlantParts& parts, const Grab& grab, glm::vec3 target, std::span<const Part> others = {});

/// Slides stems by a share of their parents' length, and by degrees around them. A stem on the ground only
/// turns.
HandEdit slide(const PlantParts& parts, std::span<const Part> stems, float along, float around);

/// Shifts organs, and stems that stand on the ground, by a way in metres.
HandEdit move(const PlantParts& parts, std::span<const Part> chosen, glm::vec3 way);

/// Turns each part about its own pivot. The rotation is in the plant's space.
HandEdit turn(const PlantParts& parts, std::span<const Part> chosen, glm::quat rotation);

/// Turns each part about its own length.
HandEdit roll(const PlantParts& parts, std::span<const Part> chosen, float degrees);

/// Lengthens stems and scales organs.
HandEdit resize(const PlantParts& parts, std::span<const Part> chosen, float factor);

HandEdit thicken(const PlantParts& parts, std::span<const Part> stems, float factor);
HandEdit reseed(const PlantParts& parts, std::span<const Part> stems);

/// Removes whole parts. A stem can leave a short stub.
HandEdit prune(const PlantParts& parts, std::span<const Part> chosen, bool stub);

/// From the plant's space to the screen. Empty behind the eye. It is called from several threads.
using Projection = std::function<std::optional<glm::vec2>(glm::vec3)>;

/// Cuts each stem where it first crosses a stroke on the screen. With a stub it ends there, and otherwise at
/// its last side shoot.
HandEdit cut(const PlantParts& parts, const Projection& project, std::span<const glm::vec2> stroke,
             bool stub);

/// Adds foliage by a share of what is there or, below zero, thins it, wherever the stems pass within `radius`
/// of a stroke on the screen. Bare stems gain foliage only if the stroke touches none that has any.
HandEdit brush(const PlantParts& parts, const Projection& project, std::span<const glm::vec2> stroke,
               float radius, float amount);

/// Grows a stem along a stroke, from a grabbed stem or from the ground. The stroke may be of any length and
/// roughness. The edit's node is the one that grows there, and is None if the document has no such node: set
/// it then.
Result<HandEdit> draw(const PlantParts& parts, const Document& document, const std::optional<Grab>& from,
                      std::span<const StrokePoint> stroke);

} // namespace meristem::gesture
