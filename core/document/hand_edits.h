#pragma once

// A hand edit is an offset from what the sliders grow. Places along a stem run from 0 at its base to 1 at
// its tip, before any cut. A stem's offsets are in the frame of its base, and an organ's in that of the stem
// where it hangs, so that they follow whatever moves those.

#include "core/document/document.h"

#include <glm/gtc/quaternion.hpp>

namespace meristem {

/// Curves a stem, without stretching it, so that one place comes as near as it can to another.
struct Bend {
    float along = 1;
    /// In lengths of the stem.
    glm::vec3 offset{0};
    /// Up to here it stays as it is.
    float from = 0;
    bool operator==(const Bend&) const = default;
};

/// Moves a stem along its parent, and some degrees around it.
struct Slide {
    float along = 0;
    float around = 0;
    bool operator==(const Slide&) const = default;
};

/// Shifts an organ, or a stem that stands on the ground. In metres, before any scaling.
struct Move {
    glm::vec3 offset{0};
    bool operator==(const Move&) const = default;
};

/// About the part's base.
struct Turn {
    glm::quat rotation{1, 0, 0, 0};
    bool operator==(const Turn&) const = default;
};

/// Lengthens a stem, or scales an organ.
struct Resize {
    float factor = 1;
    bool operator==(const Resize&) const = default;
};

struct Thicken {
    float factor = 1;
    bool operator==(const Thicken&) const = default;
};

/// Grows a stem, and all that it carries, by other random values.
struct Reseed {
    bool operator==(const Reseed&) const = default;
};

/// Removes an organ, or a stem from one place on. Without a stub, it goes back to its last side shoot.
struct Cut {
    float along = 0;
    bool stub = false;
    bool operator==(const Cut&) const = default;
};

/// Adds to the foliage on a stretch of a stem by a share of the usual amount or, below zero, thins it.
struct Brush {
    float from = 0;
    float to = 1;
    float amount = 0;
    bool operator==(const Brush&) const = default;
};

struct StrokePoint {
    glm::vec3 position{0};
    /// Multiplies the radius that the stem would have there.
    float thickness = 1;
    bool operator==(const StrokePoint&) const = default;
};

/// Grows a new stem of the edit's node, on a stem or on the ground.
struct Draw {
    PartName name = PartName::None;
    float along = 0;
    /// From the place where it starts, in the frame there, and in metres before any scaling.
    std::vector<StrokePoint> stroke;
    /// That frame as it was seen. It tells the new stem which way is up before its parent has been bent.
    glm::quat rotation{1, 0, 0, 0};
    bool operator==(const Draw&) const = default;
};

using Change = std::variant<Bend, Slide, Move, Turn, Resize, Thicken, Reseed, Cut, Brush, Draw>;

/// As files have them, in the order of Change.
inline constexpr std::array<std::string_view, std::variant_size_v<Change>> changeNames = {
    "bend", "slide", "move", "turn", "resize", "thicken", "reseed", "cut", "brush", "draw"};

struct PartChange {
    /// None is the ground.
    PartName part = PartName::None;
    Change change;
    bool operator==(const PartChange&) const = default;
};

/// What one stroke of a tool did.
struct HandEdit {
    EditId id = EditId::None;
    bool enabled = true;
    /// The node of its first part, or the node that it draws with. None once that is deleted.
    NodeId node = NodeId::None;
    std::vector<PartChange> changes;
    bool operator==(const HandEdit&) const = default;
};

inline constexpr std::size_t mostHandEdits = 10'000;
/// In all the edits together.
inline constexpr std::size_t mostChanges = 200'000;
inline constexpr std::size_t mostStrokePoints = 256;
inline constexpr std::size_t mostDrawnStems = 1000;
inline constexpr Range factorRange{0.01, 100};
inline constexpr Range brushRange{-1, 10};

Result<> checkChange(const PartChange& change);

/// An id that no edit has.
EditId nextEditId(const Document& document);

/// Replaces the edit that has this id, or else adds it at the end. One with no id gets the next, and one with
/// no changes is removed.
Result<Document> putEdit(Document document, HandEdit edit);

/// Checks the list, and gives it to the document.
Result<Document> setEdits(Document document, std::vector<HandEdit> edits);

Document removeEdits(Document document, std::span<const EditId> ids);
Document enableEdits(Document document, std::span<const EditId> ids, bool enabled);

/// Only the changes that growth itself follows: Reseed and Draw.
HandEdits growingEdits(const HandEdits& edits);

} // namespace meristem
