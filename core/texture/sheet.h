#pragma once

// A sheet is a scan or a photograph of several leaves.

#include "core/base/error.h"
#include "core/math/turned_box.h"
#include "core/texture/texture.h"

#include <filesystem>

namespace meristem {

/// Cuts away the plain paper behind the leaves, with their shadows on it, unless the sheet has a cut-out.
Texture withoutPaper(Texture sheet);

/// Cut out by its opacity map, by its alpha, or from its paper. `opacity` may be empty.
Result<Texture> loadSheet(const std::filesystem::path& colour, const std::filesystem::path& opacity);

/// A box around each leaf of a cut-out sheet, with the stalk's foot in the middle of its bottom edge. They
/// come in the order of their tops.
std::vector<TurnedBox> findLeaves(const Texture& sheet);

/// From a box's own space, which runs from -0.5 to 0.5 rightward and downward, to the sheet's, and back.
glm::dvec2 placeOnSheet(const TurnedBox& box, glm::dvec2 within);
glm::dvec2 placeInBox(const TurnedBox& box, glm::dvec2 place);

enum class MapKind { Colour, Normal, Grey };

/// What a box holds of one of a sheet's maps, upright and in at most `largest` pixels. `sheetSize` is that of
/// the colour map. Bits of other leaves that reach into the box are cut away.
Texture cutFromSheet(const Texture& map, MapKind kind, glm::ivec2 sheetSize, const TurnedBox& box,
                     glm::ivec2 largest);

} // namespace meristem
