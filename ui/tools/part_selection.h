#pragma once

#include "ui/model/editor_model.h"
#include "ui/tools/highlight.h"

namespace meristem {

/// The stems and organs that are selected, and those that a list points out. Both are kept by name, and are
/// looked for in a new plant only when someone asks.
class PartSelection : public QObject {
    Q_OBJECT

public:
    explicit PartSelection(EditorModel& model);

    /// Of the model's plant. Null while there is none.
    const PlantParts* parts() const;

    /// Those that the plant shows, in its order.
    const std::vector<Part>& selected() const;
    /// The part if it is selected, or else the selected cluster that it is in.
    std::optional<Part> selectedAround(Part part) const;

    enum class How { Replace, Add, Remove };
    /// Selects their nodes too.
    void select(std::span<const Part> chosen, How how = How::Replace);
    void clear() { select({}); }

    void pointOut(std::vector<PartName> names);

    /// The selected nodes, unless their outline would smother something.
    [[nodiscard]] std::vector<NodeId> nodesToOutline() const;
    /// Of the selection or, if that is empty, of what is pointed out.
    [[nodiscard]] std::vector<glm::vec3> pointsToFrame() const;
    void paint(QPainter& painter, const Lens& lens);

Q_SIGNALS:
    /// Also when the plant has changed.
    void changed();

private:
    /// What follows from some names in the current plant.
    struct Found {
        std::vector<Part> parts;
        Highlight highlight;
    };

    Found& foundSelected() const;
    Found& foundPointedOut() const;
    void forget();

    EditorModel& m_model;
    mutable std::optional<PlantParts> m_parts;
    std::vector<PartName> m_names;
    std::vector<PartName> m_pointedOut;
    mutable std::optional<Found> m_foundSelected;
    mutable std::optional<Found> m_foundPointedOut;
};

} // namespace meristem
