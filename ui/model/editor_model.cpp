#include "ui/model/editor_model.h"

#include "core/components/catalogue.h"
#include "core/document/groups.h"

namespace meristem {
namespace {

/// Says whether there were any.
bool dropUnselectable(std::vector<NodeId>& ids, const Document& document) {
    return std::erase_if(ids, [&](NodeId id) {
               const Node* node = document.find(id);
               return !node || node->type->info().role == Role::Material;
           }) > 0;
}

} // namespace

class EditorModel::Edit : public QUndoCommand {
public:
    Edit(EditorModel& model, const QString& action, Document after, Series series)
        : QUndoCommand(action), m_model(model),
          m_gesture(model.inGesture() ? model.m_gesture : static_cast<int>(series)),
          m_before(model.m_document), m_after(std::make_shared<Document>(std::move(after))) {}

    void undo() override { m_model.show(m_before); }
    void redo() override { m_model.show(m_after); }
    [[nodiscard]] int id() const override { return m_gesture == 0 ? -1 : m_gesture; }

    bool mergeWith(const QUndoCommand* later) override {
        m_after = static_cast<const Edit*>(later)->m_after;
        setObsolete(*m_after == *m_before);
        return true;
    }

private:
    EditorModel& m_model;
    int m_gesture;
    std::shared_ptr<const Document> m_before;
    std::shared_ptr<const Document> m_after;
};

EditorModel::EditorModel() : m_document(std::make_shared<Document>(emptyDocument())) {}

void EditorModel::reset(Document document) {
    endGesture();
    select({});
    m_history.clear();
    m_plant.reset();
    show(std::make_shared<Document>(std::move(document)));
    Q_EMIT documentReplaced();
}

bool EditorModel::apply(const QString& action, Result<Document> edited, Series series) {
    if (!edited) {
        Q_EMIT refused(QString::fromStdString(edited.error().text()));
        return false;
    }
    if (*edited != document())
        m_history.push(new Edit(*this, action, std::move(*edited), series));
    return true;
}

void EditorModel::beginGesture() {
    m_gesture = ++m_gestures;
    Q_EMIT gestureChanged(true);
}

void EditorModel::endGesture() {
    if (std::exchange(m_gesture, 0) != 0)
        Q_EMIT gestureChanged(false);
}

void EditorModel::select(std::vector<NodeId> nodes, Selected how) {
    dropUnselectable(nodes, document());
    const bool inAnotherWay = std::exchange(m_selected, how) != how;
    if (std::exchange(m_selection, nodes) != nodes || inAnotherWay)
        Q_EMIT selectionChanged();
}

void EditorModel::setPlant(std::shared_ptr<const Plant> plant) {
    m_plant = std::move(plant);
    Q_EMIT plantChanged();
}

const NodeReport* EditorModel::reportOn(NodeId node) const {
    if (!m_plant)
        return nullptr;
    const auto found = std::ranges::find(m_plant->nodes, node, &NodeReport::node);
    return found == m_plant->nodes.end() ? nullptr : &*found;
}

QString EditorModel::problemsOf(NodeId id) const {
    QStringList messages;
    if (!document().find(id) || !m_plant)
        return {};
    const std::vector<NodeId> members = withMembers(document(), {&id, 1});
    for (const Problem& problem : m_plant->problems)
        if (std::ranges::any_of(members, [&](NodeId member) {
                return problem.node == member || document().find(member)->usesMaterial(problem.node);
            }))
            messages << QString::fromStdString(problem.error.text());
    return messages.join('\n');
}

void EditorModel::show(std::shared_ptr<const Document> document) {
    m_document = std::move(document);
    // The selection is pruned before anyone hears of either change.
    const bool pruned = dropUnselectable(m_selection, *m_document);
    Q_EMIT documentChanged();
    if (pruned)
        Q_EMIT selectionChanged();
}

} // namespace meristem
