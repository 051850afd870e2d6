#pragma once

#include "ui/viewport/prepared_scene.h"
#include "ui/viewport/viewport_tool.h"

namespace meristem {

/// Infinite if the ray misses it.
float distanceTo(const ScenePart& part, const PickRay& ray);

/// The first surface under a position or, failing that, the one that is nearest on screen, if that is within
/// `pixels`. It builds no index, and so suits one question for each drag.
std::optional<glm::vec3> surfaceNear(const PreparedGeometry& geometry, const Lens& lens, QPointF position,
                                     double pixels);

} // namespace meristem
