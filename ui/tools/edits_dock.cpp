#include "ui/tools/edits_dock.h"

#include "ui/controls/buttons.h"
#include "ui/controls/text.h"
#include "ui/tools/edit_words.h"

#include <QBoxLayout>
#include <QEvent>
#include <QHeaderView>
#include <QMainWindow>
#include <QMenu>
#include <QTreeView>

namespace meristem {

EditsDock::EditsDock(EditorModel& model, PartSelection& selection, QMainWindow& window)
    : QDockWidget(tr("Edits"), &window), m_model(model), m_selection(selection), m_window(window),
      m_list(new EditList(model, this)), m_view(new QTreeView),
      m_empty(plainLabel(
          tr("No hand edits yet. Choose a tool at the left of the 3D view, and drag, prune or draw on "
             "the plant. Each edit is listed here."),
          Tone::Dim)),
      m_summary(plainLabel({}, Tone::Dim)) {
    setObjectName("edits");
    m_empty->setObjectName("noEdits");
    m_empty->setWordWrap(true);
    m_empty->setAlignment(Qt::AlignCenter);
    m_empty->setMargin(12);
    makeView();
    auto* panel = new QWidget;
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_empty, 1);
    layout->addWidget(m_view, 1);
    layout->addWidget(makeFooter());
    setWidget(panel);
    hide();

    connect(m_list, &EditList::changed, this, &EditsDock::refresh);
    connect(&model, &EditorModel::documentChanged, this, &EditsDock::revealIfNew);
    connect(&model, &EditorModel::gestureChanged, this, &EditsDock::revealIfNew);
    connect(&model, &EditorModel::documentReplaced, this, [this] {
        m_view->clearSelection();
        m_revealed = false;
        if (m_model.document().edits.empty())
            hide();
        revealIfNew();
    });
    refresh();
}

void EditsDock::makeView() {
    m_view->setObjectName("editList");
    m_view->setModel(m_list);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setRootIsDecorated(false);
    m_view->setUniformRowHeights(true);
    m_view->setAllColumnsShowFocus(true);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_view->setMouseTracking(true);
    m_view->setMinimumHeight(48);
    m_view->header()->hide();
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(EditList::Words, QHeaderView::Stretch);
    m_view->header()->resizeSection(EditList::State, fontMetrics().horizontalAdvance(tr("000 dormant")) + 20);
    m_view->installEventFilter(this);
    m_view->viewport()->installEventFilter(this);

    const auto hover = [this](const QModelIndex& index) {
        m_hovered = index;
        pointOut();
    };
    connect(m_view, &QTreeView::entered, this, hover);
    connect(m_view, &QTreeView::viewportEntered, this, [hover] { hover({}); });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &EditsDock::refresh);
    connect(m_list, &EditList::rowsInserted, this, [this](const QModelIndex&, int, int last) {
        if (last == m_list->rowCount() - 1)
            m_view->scrollToBottom();
    });
}

QWidget* EditsDock::makeFooter() {
    for (const bool enabled : {true, false}) {
        m_switches << m_view->addAction(enabled ? tr("Switch on") : tr("Switch off"), this, [this, enabled] {
            m_model.apply(enabled ? tr("Switch edits on") : tr("Switch edits off"),
                          enableEdits(m_model.document(), selectedEdits(), enabled));
        });
    }
    m_clearSelected = m_view->addAction(icon("trash3"), tr("Clear selected edits"), this,
                                        [this] { clear(selectedEdits()); });
    m_clearSelected->setShortcuts({Qt::Key_Delete, Qt::Key_Backspace});
    m_clearSelected->setShortcutContext(Qt::WidgetShortcut);
    m_clearDormant = m_view->addAction(tr("Clear dormant edits"), this, [this] { clear(m_list->dormant()); });
    m_clearAll = m_view->addAction(tr("Clear all edits"), this, [this] {
        m_model.apply(tr("Clear all edits"), setEdits(m_model.document(), {}));
    });

    QToolButton* clearButton = iconButton("trash3", {}, "clearEdits");
    clearButton->setDefaultAction(m_clearSelected);
    QToolButton* more = iconButton("three-dots", tr("Switch or clear several edits"), "moreEdits");
    more->setMenu(new QMenu(more));
    more->menu()->addActions(m_view->actions());
    more->setPopupMode(QToolButton::InstantPopup);

    m_summary->setObjectName("editSummary");
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* footer = new QWidget;
    auto* row = new QHBoxLayout(footer);
    row->setContentsMargins(8, 2, 4, 2);
    row->setSpacing(2);
    row->addWidget(m_summary, 1);
    row->addWidget(clearButton);
    row->addWidget(more);
    return footer;
}

std::vector<int> EditsDock::selectedRows() const {
    std::vector<int> rows;
    // Qt's own list of rows takes time with the square of the ranges.
    for (const QItemSelectionRange& range : m_view->selectionModel()->selection())
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            rows.push_back(row);
    return rows;
}

std::vector<EditId> EditsDock::selectedEdits() const {
    std::vector<EditId> ids;
    for (const int row : selectedRows())
        ids.push_back(m_list->editAt(row).id);
    return ids;
}

void EditsDock::clear(std::span<const EditId> ids) {
    m_model.apply(ids.size() == 1 ? tr("Clear edit") : tr("Clear edits"),
                  removeEdits(m_model.document(), ids));
}

void EditsDock::refresh() {
    const int count = m_list->rowCount();
    const std::size_t dormant = m_list->dormant().size();
    m_view->setVisible(count > 0);
    m_empty->setVisible(count == 0);
    m_summary->parentWidget()->setVisible(count > 0);
    m_summary->setText(counted(count, "edit") + (dormant > 0 ? tr(", %L1 dormant").arg(dormant) : QString()));
    for (QAction* action : m_switches + QList{m_clearSelected})
        action->setEnabled(m_view->selectionModel()->hasSelection());
    m_clearDormant->setEnabled(dormant > 0);
    m_clearAll->setEnabled(count > 0);
    pointOut();
}

void EditsDock::pointOut() {
    std::vector<int> rows = m_view->hasFocus() ? selectedRows() : std::vector<int>();
    if (m_hovered.isValid())
        rows.push_back(m_hovered.row());
    std::vector<PartName> names;
    for (const int row : rows)
        std::ranges::copy(partsOf(m_list->editAt(row)), std::back_inserter(names));
    m_selection.pointOut(std::move(names));
}

bool EditsDock::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Leave || type == QEvent::Hide)
        m_hovered = QModelIndex();
    if (type == QEvent::Leave || type == QEvent::Hide || type == QEvent::FocusIn || type == QEvent::FocusOut)
        QMetaObject::invokeMethod(this, &EditsDock::pointOut, Qt::QueuedConnection);
    return QDockWidget::eventFilter(watched, event);
}

void EditsDock::revealIfNew() {
    // During a drag, it might change the size of the view under the pointer.
    if (m_model.inGesture() || m_model.document().edits.empty() || std::exchange(m_revealed, true) ||
        isVisible())
        return;
    // A layout that was saved before there was such a dock may have left it no place.
    if (m_window.dockWidgetArea(this) == Qt::NoDockWidgetArea && !isFloating())
        m_window.addDockWidget(Qt::LeftDockWidgetArea, this);
    show();
    if (m_window.tabifiedDockWidgets(this).empty())
        m_window.resizeDocks({this}, {std::clamp(m_window.height() / 3 - 110, 130, 260)}, Qt::Vertical);
}

} // namespace meristem
