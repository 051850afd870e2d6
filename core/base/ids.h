#pragma once

#include <cstdint>

namespace meristem {

/// The permanent id of a component or a material within its document.
enum class NodeId : std::uint32_t { None = 0 };

/// The permanent id of a link. It enters the id of everything that grows through the link.
enum class LinkId : std::uint32_t { None = 0 };

/// What hand edits know a stem, an organ or a cluster by. Neither sliders nor seeds change it.
enum class PartName : std::uint64_t { None = 0 };

/// The id of a hand edit within its document.
enum class EditId : std::uint32_t { None = 0 };

} // namespace meristem
