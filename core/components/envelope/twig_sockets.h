#pragma once

#include "core/evaluate/component.h"

namespace meristem {

/// One of an Envelope's stems, as its children need it.
struct Twig {
    std::uint32_t stem;
    /// The way out of the shape, or zero where its children are not laid into a surface.
    glm::vec3 outward;
    /// Between its sockets.
    float gap;
    std::uint32_t depth;
    Tint tint;
};

/// A socket at each twig's tip, and a spiral of them back from there.
Offspring twigSockets(const Growth& growth, std::vector<Twig> twigs);

} // namespace meristem
