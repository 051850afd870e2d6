#pragma once

#include "core/document/document.h"
#include "core/mesh/build_geometry.h"
#include "core/texture/patterns.h"

namespace meristem {

/// The pictures that share a material's texture: none if it is plain or wears the artist's colour map.
/// Those for cards come first, and then those for whatever else uses the material.
std::vector<PatternRecipe> recipesOf(const Document& document, const Node& material);

Colouring colouringOf(const Node& material);

/// The material's picks, if it has a sheet to cut them from.
std::span<const TurnedBox> picksOf(const Node& material);

/// The parts of the material's texture that the organs of `user` wear.
std::vector<TextureVariant> variantsOf(const Document& document, const Node& material, const Node& user);

} // namespace meristem
