#pragma once

#include "core/mesh/scene.h"

#include <stop_token>

namespace meristem {

/// For each part, and each of its ShadingSites, how open it lies to the sky: from 0 to 255, which the outside
/// of a crown reaches. The result is unusable once `stop` is requested.
std::vector<Buffer<std::uint8_t>> bakeOpenness(const Scene& scene, const std::stop_token& stop = {});

} // namespace meristem
