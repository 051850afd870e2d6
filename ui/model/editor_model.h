#pragma once

#include "core/evaluate/pipeline.h"

#include <QObject>
#include <QUndoStack>

namespace meristem {

/// What the panels share: the document with its history, the selection, and the plant that last grew.
class EditorModel : public QObject {
    Q_OBJECT

public:
    EditorModel();

    [[nodiscard]] const Document& document() const { return *m_document; }
    [[nodiscard]] QUndoStack& history() { return m_history; }

    /// Starts over with another document, and no history.
    void reset(Document document);

    /// Edits of one series undo as one while no other edit comes between them, as a burst of typing does.
    enum class Series { None };
    [[nodiscard]] Series newSeries() { return Series{++m_gestures}; }

    /// The one way to edit. Makes an undo step named `action`, unless nothing changes. An error goes to
    /// refused(), and gives false.
    bool apply(const QString& action, Result<Document> edited, Series series = Series::None);

    /// All the edits between these two, such as those of one drag, undo as one.
    void beginGesture();
    void endGesture();
    void setGesture(bool active) { active ? beginGesture() : endGesture(); }
    [[nodiscard]] bool inGesture() const { return m_gesture != 0; }

    /// Components, and never one that is not in the document. The inspector shows the last.
    [[nodiscard]] const std::vector<NodeId>& selection() const { return m_selection; }
    /// Nodes that are selected with their parts open no dock, which would shrink the plant under the pointer.
    enum class Selected { AsNodes, WithParts };
    void select(std::vector<NodeId> nodes, Selected how = Selected::AsNodes);
    [[nodiscard]] bool selectedWithParts() const { return m_selected == Selected::WithParts; }

    /// Null until the first has grown. It may lag behind the document.
    [[nodiscard]] const std::shared_ptr<const Plant>& plant() const { return m_plant; }
    void setPlant(std::shared_ptr<const Plant> plant);
    [[nodiscard]] const NodeReport* reportOn(NodeId node) const;
    /// What is wrong with a node or its material, if anything.
    [[nodiscard]] QString problemsOf(NodeId node) const;

Q_SIGNALS:
    /// Sent by reset(), after documentChanged().
    void documentReplaced();
    void documentChanged();
    void selectionChanged();
    void plantChanged();
    void gestureChanged(bool active);
    void refused(const QString& reason);
    /// The artist wants to edit the selected node's text.
    void textRequested();

private:
    class Edit;

    void show(std::shared_ptr<const Document> document);

    std::shared_ptr<const Document> m_document;
    std::shared_ptr<const Plant> m_plant;
    std::vector<NodeId> m_selection;
    Selected m_selected = Selected::AsNodes;
    QUndoStack m_history;
    int m_gesture = 0;
    int m_gestures = 0;
};

} // namespace meristem
