#pragma once

#include "core/mesh/carriage.h"

#include <functional>

namespace meristem {

/// Whether any mesh joins several shapes, as a turtle's polygons are joined.
bool hasPieces(const Skeleton& skeleton);

/// Empty where nothing has moved.
using CarriageAt = std::function<std::optional<Carriage>(Attachment)>;

/// Moves each such shape with the place that it hangs from, in a skeleton that has not been scaled.
void carryPieces(std::span<Prototype> prototypes, const CarriageAt& carriageAt);

/// Makes each such shape an organ of its own, at the end of the list, so that it can be moved or removed as
/// any other. Its placement is that of the whole, and not at its base.
void separatePieces(Skeleton& skeleton);

/// A copy in which they are, or the skeleton itself if it has none.
std::shared_ptr<const Skeleton> separated(std::shared_ptr<const Skeleton> skeleton);

/// Undoes that, with the pieces where they now are.
void joinPieces(Skeleton& skeleton);

/// Where an organ, or a separated piece, is attached.
glm::vec3 baseOf(const Skeleton& skeleton, const Organ& organ);

} // namespace meristem
