#pragma once

#include "ui/gizmos/handles.h"

namespace meristem {

void paintGuides(QPainter& painter, const Lens& lens, std::span<const Guide> guides);
/// `lit` is for the one under the pointer.
void paintHandle(QPainter& painter, const Lens& lens, const Handle& handle, bool lit);

} // namespace meristem
