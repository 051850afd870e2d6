#pragma once

#include "core/mesh/wood/hull.h"

#include <functional>

namespace meristem::wood {

/// Where a limb leaves its parent's surface.
struct Exit {
    /// Where its axis does.
    Spot spot;
    float parentRadius;
    /// Along the parent, and around it.
    glm::vec3 forward;
    glm::vec3 aside;
    /// Where its two sides do: the one towards the parent's base, and the one towards its tip.
    glm::vec2 alongParent;
    glm::vec2 alongLimb;
    /// How wide the collar is on those two sides.
    glm::vec2 collar;
    /// How far the collar fills the corner on those two sides, from 0 for a round hollow to 1 for none.
    glm::vec2 fullness;
    /// How far along it the limb is clear of its collar.
    float clear;
};

/// A coarse parent strays from its true axis, where the limb starts. This draws the limb's base onto the
/// parent's mesh, if that lies within `slack`. `base` is how far along the parent it starts.
void seatOn(const Hull& parent, float base, float slack, Path& path);

/// Empty if the limb does not leave through the parent's side.
std::optional<Exit> findExit(const Hull& parent, const Path& path, float base, float collar);

/// The outline of a collar on its parent.
struct Footprint {
    Spot centre;
    float girth;
    /// Metres around and along from the centre, anticlockwise: a point for each side of the limb.
    std::vector<glm::vec2> outline;
    /// The same, where the limb would meet its parent if it had no collar.
    std::vector<glm::vec2> waist;
    glm::vec2 low;
    glm::vec2 high;
    /// The parent's vertices on the outline, once there is a collar.
    std::vector<Vertex> rim;

    [[nodiscard]] Spot spotOf(glm::vec2 point) const {
        return {centre.around + point.x / girth, centre.along + point.y};
    }
};

/// Finds room on the parent among the footprints that are `taken`, with a narrower collar or a little aside
/// if need be. `footprint` becomes the first that has room and is accepted.
bool placeFootprint(const Hull& parent, const Hull& limb, const Exit& exit, std::span<const Footprint> taken,
                    const std::function<bool()>& accept, Footprint& footprint);

} // namespace meristem::wood
