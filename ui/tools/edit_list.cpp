#include "ui/tools/edit_list.h"

#include "core/editing/pose.h"
#include "ui/controls/text.h"
#include "ui/style/theme.h"
#include "ui/tools/edit_words.h"

namespace meristem {

EditList::EditList(EditorModel& model, QObject* parent) : QAbstractTableModel(parent), m_model(model) {
    connect(&model, &EditorModel::documentChanged, this, &EditList::followDocument);
    connect(&model, &EditorModel::plantChanged, this, &EditList::followPlant);
    connect(&model, &EditorModel::documentReplaced, this, &EditList::followPlant);
}

void EditList::followDocument() {
    const HandEdits edits = m_model.document().edits;
    std::vector<const HandEdit*> rows;
    for (const HandEdit& edit : edits.all())
        rows.push_back(&edit);
    // The rows before and after what has changed stay, and so keep their selection.
    const auto same = [](const HandEdit* a, const HandEdit* b) { return a->id == b->id; };
    const int first = static_cast<int>(std::ranges::mismatch(rows, m_rows, same).in1 - rows.begin());
    const auto kept =
        std::mismatch(rows.rbegin(), rows.rend() - first, m_rows.rbegin(), m_rows.rend() - first, same)
            .first -
        rows.rbegin();
    if (const int end = static_cast<int>(std::ssize(m_rows) - kept); end > first) {
        beginRemoveRows({}, first, end - 1);
        m_rows.erase(m_rows.begin() + first, m_rows.begin() + end);
        endRemoveRows();
    }
    const int end = static_cast<int>(std::ssize(rows) - kept);
    if (end > first)
        beginInsertRows({}, first, end - 1);
    m_rows = std::move(rows);
    m_edits = edits;
    if (end > first)
        endInsertRows();
    announce();
}

void EditList::followPlant() {
    const auto& plant = m_model.plant();
    m_missing.clear();
    m_plantsEdits = plant && plant->pose ? plant->edits : HandEdits();
    for (const HandEdit& edit : m_plantsEdits.all())
        if (const auto applied = plant->pose->applied.find(edit.id);
            applied != plant->pose->applied.end() && applied->second < edit.changes.size())
            m_missing[edit.id] = {&edit, edit.changes.size() - applied->second};
    announce();
}

void EditList::announce() {
    if (!m_rows.empty())
        Q_EMIT dataChanged(index(0, Words), index(rowCount() - 1, State));
    Q_EMIT changed();
}

std::size_t EditList::missingOf(const HandEdit& edit) const {
    const auto found = m_missing.find(edit.id);
    // The plant may have had another edit of this id.
    return found != m_missing.end() && *found->second.first == edit ? found->second.second : 0;
}

bool EditList::isDormant(const HandEdit& edit) const {
    return missingOf(edit) > 0 && missingOf(edit) == edit.changes.size();
}

std::vector<EditId> EditList::dormant() const {
    std::vector<EditId> ids;
    for (const HandEdit* edit : m_rows)
        if (isDormant(*edit))
            ids.push_back(edit->id);
    return ids;
}

QString EditList::stateOf(const HandEdit& edit) const {
    return !edit.enabled         ? tr("off")
           : isDormant(edit)     ? tr("dormant")
           : missingOf(edit) > 0 ? tr("%L1 dormant").arg(missingOf(edit))
                                 : QString();
}

QString EditList::explain(const HandEdit& edit) const {
    if (!edit.enabled)
        return tr("Switched off. Tick it to apply it again.");
    if (missingOf(edit) == 0)
        return tr("Untick it to see the plant without it. Delete clears it.");
    if (!isDormant(edit))
        return tr("%L1 of its %L2 changes are dormant, because the plant does not have their parts just now. "
                  "They apply again when those return.")
            .arg(missingOf(edit))
            .arg(edit.changes.size());
    if (!m_model.document().find(edit.node))
        return tr("Dormant, because its node has been deleted. It applies again if you undo that.");
    return tr(
        "Dormant, because the plant does not have its part just now: a slider, the seed or another edit "
        "has removed it. The edit is kept, and applies again when the part returns.");
}

int EditList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

Qt::ItemFlags EditList::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsUserCheckable, index.column() == Words);
}

QVariant EditList::data(const QModelIndex& index, int role) const {
    const HandEdit& edit = editAt(index.row());
    const bool isWords = index.column() == Words;
    switch (role) {
    case Qt::DisplayRole:
        return isWords ? describe(edit, m_model.document()) : stateOf(edit);
    case Qt::CheckStateRole:
        return isWords ? QVariant(edit.enabled ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::ToolTipRole:
        return plainToolTip(describe(edit, m_model.document()) + '\n' + explain(edit));
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (isWords ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    case Qt::ForegroundRole:
        return !isWords && missingOf(edit) > 0    ? theme::selection
               : !edit.enabled || isDormant(edit) ? theme::dimText
                                                  : theme::text;
    default:
        return {};
    }
}

bool EditList::setData(const QModelIndex& index, const QVariant& value, int role) {
    const bool enabled = value.toInt() == Qt::Checked;
    const EditId id = editAt(index.row()).id;
    return role == Qt::CheckStateRole && m_model.apply(enabled ? tr("Switch edit on") : tr("Switch edit off"),
                                                       enableEdits(m_model.document(), {&id, 1}, enabled));
}

} // namespace meristem
