#pragma once

#include "core/mesh/scene.h"

#include <stop_token>

namespace meristem {

/// For each part, and each of its ShadingSites, the way out of the crown: that in which the foliage thins out
/// fastest. Empty for a part that is not foliage, which a two-sided material marks. The result is unusable
/// once `stop` is requested.
std::vector<Buffer<glm::vec3>> crownNormals(const Scene& scene, const std::stop_token& stop = {});

} // namespace meristem
