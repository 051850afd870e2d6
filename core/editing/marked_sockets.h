#pragma once

#include "core/evaluate/component.h"

namespace meristem {

Reseeds reseedsOf(const Document& document);

/// The sockets with the ids that they grow by. `reseeds` must outlive them.
Sockets reseededSockets(Sockets sockets, const Reseeds& reseeds);

/// Gives reseeded stems their names back.
void restoreNames(std::span<Stem> stems, const Reseeds& reseeds);

/// Starts a cluster at each of the first `count` sockets, and returns the sockets that say so.
Sockets clusteredSockets(Sockets sockets, std::size_t count, NodeIndex node, Skeleton& skeleton,
                         const std::stop_token& stop);

} // namespace meristem
