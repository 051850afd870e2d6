#pragma once

#include "core/mesh/scene.h"

#include <span>
#include <stop_token>

namespace meristem {

struct CardRecipe {
    /// They cross on the Y axis, and the first faces Z.
    int planes = 1;
    int corners = 6;
    /// The atlas's side, in pixels.
    int resolution = 1024;
    /// Rays along each side of a pixel.
    int rays = 2;

    bool operator==(const CardRecipe&) const = default;
};

/// A flat picture of a twig.
struct CardFace {
    /// From the face's own space, where it lies in XY, to the twig's.
    glm::quat turn;
    /// Convex and anticlockwise.
    std::vector<glm::vec2> outline;
    std::vector<glm::vec2> uvs;
};

struct CardAtlas {
    /// The faces of each twig that has anything to show.
    std::vector<std::vector<CardFace>> cards;
    SceneMaterial material;
};

/// The outlines do not depend on the resolution or the rays. The result is unusable once `stop` is requested.
CardAtlas bakeCards(std::span<const Scene> twigs, const CardRecipe& recipe, const std::stop_token& stop = {});

} // namespace meristem
