#pragma once

#include "ui/tools/edit_list.h"
#include "ui/tools/part_selection.h"

#include <QDockWidget>

class QLabel;
class QMainWindow;
class QTreeView;

namespace meristem {

/// Lists the hand edits. It opens when a plant gets its first.
class EditsDock : public QDockWidget {
    Q_OBJECT

public:
    EditsDock(EditorModel& model, PartSelection& selection, QMainWindow& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void makeView();
    QWidget* makeFooter();
    [[nodiscard]] std::vector<int> selectedRows() const;
    [[nodiscard]] std::vector<EditId> selectedEdits() const;
    void clear(std::span<const EditId> ids);
    void refresh();
    void pointOut();
    void revealIfNew();

    EditorModel& m_model;
    PartSelection& m_selection;
    QMainWindow& m_window;
    EditList* m_list;
    QTreeView* m_view;
    QLabel* m_empty;
    QLabel* m_summary;
    QAction* m_clearSelected = nullptr;
    QAction* m_clearDormant = nullptr;
    QAction* m_clearAll = nullptr;
    QList<QAction*> m_switches;
    QPersistentModelIndex m_hovered;
    /// For this document. If the artist then closes it, it stays closed.
    bool m_revealed = false;
};

} // namespace meristem
