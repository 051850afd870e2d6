#pragma once

#include "core/document/hand_edits.h"
#include "ui/tools/tool.h"
#include "ui/viewport/viewport_tool.h"

namespace meristem {

/// One press of a tool and all that the pointer has done since. Its edit follows from this alone, so the
/// plant may change under it.
struct ToolDrag {
    Tool tool;
    ToolOptions options;
    /// These three are as they were at the press.
    Document document;
    PlantParts parts;
    Lens lens;
    std::optional<Grab> grab;
    /// The grabbed part, and any that go with it.
    std::vector<Part> chosen;
    /// Never empty.
    std::vector<Pointer> path;

    /// Takes the same parts in a newer plant, if that has the grabbed one.
    void carryOver(const PlantParts& newer);
};

struct DragOutcome {
    /// For the undo step.
    QString action;
    /// To show beside the pointer.
    QString amount;
    /// The drag's document with its edit.
    Result<Document> document;
};

DragOutcome outcomeOf(const ToolDrag& drag);

/// Where a stem that is drawn from this position would stand. Empty in the sky, and far from the plant.
std::optional<glm::vec3> groundAt(const Lens& lens, QPointF position);

} // namespace meristem
