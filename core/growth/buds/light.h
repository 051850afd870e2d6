#pragma once

#include "core/growth/buds/model.h"

#include <span>
#include <stop_token>

namespace meristem::buds {

/// The leaves of one bud.
struct Tuft {
    glm::vec3 position;
    /// In square metres.
    float area;
};

struct Exposure {
    /// 1 under the open sky.
    float light;
    /// Out of the shade and towards the sun. Zero under the open sky with the sun overhead.
    glm::vec3 pull;
};

/// What each tuft gets, in the shade of the others, the stand and the wall. Shadows are carried down through
/// a grid from thirteen parts of the sky, so the time grows only with the number of tufts. `cell` is the
/// finest that the grid may be. It turns from year to year, which keeps its axes from showing in the crown.
std::vector<Exposure> exposuresOf(std::span<const Tuft> tufts, const Model& model, float cell, int year,
                                  const std::stop_token& stop);

} // namespace meristem::buds
