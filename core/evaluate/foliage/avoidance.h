#pragma once

#include "core/mesh/skeleton.h"

#include <stop_token>

namespace meristem {

/// The room that an organ takes up at size 1.
struct OrganBody {
    glm::vec3 centre;
    float width;
};

OrganBody bodyOf(const Mesh& mesh);

/// Swings each organ about its base, to where the fewest of those before it are. One that has room stays, and
/// one of no size is passed over. `reach` is from 0 to 1.
void avoidNeighbours(std::span<Organ> organs, const OrganBody& body, float reach,
                     const std::stop_token& stop);

} // namespace meristem
