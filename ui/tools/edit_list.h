#pragma once

#include "core/document/hand_edits.h"
#include "ui/model/editor_model.h"

#include <QAbstractTableModel>

#include <map>

namespace meristem {

/// One row for each hand edit, with how much of it the plant shows.
class EditList : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Words, State };

    EditList(EditorModel& model, QObject* parent);

    [[nodiscard]] const HandEdit& editAt(int row) const { return *m_rows[row]; }
    /// Those that are switched on, and of which the plant shows nothing.
    [[nodiscard]] std::vector<EditId> dormant() const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& = {}) const override { return 2; }
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void changed();

private:
    void followDocument();
    void followPlant();
    void announce();
    /// How many of its changes find no part.
    [[nodiscard]] std::size_t missingOf(const HandEdit& edit) const;
    [[nodiscard]] bool isDormant(const HandEdit& edit) const;
    [[nodiscard]] QString stateOf(const HandEdit& edit) const;
    [[nodiscard]] QString explain(const HandEdit& edit) const;

    EditorModel& m_model;
    /// Holds what the rows point to.
    HandEdits m_edits;
    std::vector<const HandEdit*> m_rows;
    /// For each edit that the plant does not show in full, the plant's version of it and how much is missing.
    std::map<EditId, std::pair<const HandEdit*, std::size_t>> m_missing;
    HandEdits m_plantsEdits;
};

} // namespace meristem
