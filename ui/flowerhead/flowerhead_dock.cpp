#include "ui/flowerhead/flowerhead_dock.h"

#include "core/components/catalogue.h"
#include "ui/flowerhead/flowerhead_panel.h"

#include <QMainWindow>

namespace meristem {

FlowerheadDock::FlowerheadDock(EditorModel& model, QMainWindow& window)
    : QDockWidget(tr("Flowerhead"), &window), m_model(model), m_window(window) {
    setObjectName("flowerhead");
    setFeatures(features() | DockWidgetVerticalTitleBar);
    hide();
    // A Phyllotaxis has many parameters, so the inspector keeps its height.
    connect(toggleViewAction(), &QAction::toggled, &window, [&window](bool open) {
        window.setCorner(Qt::BottomRightCorner, open ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea);
    });
    connect(&model, &EditorModel::selectionChanged, this, &FlowerheadDock::follow);
    // Also undoes a saved layout that shows the dock before anything is selected.
    connect(&model, &EditorModel::documentReplaced, this, &FlowerheadDock::follow);
    connect(&model, &EditorModel::documentChanged, this, [this] {
        if (m_head != wantedHead())
            follow();
    });
}

NodeId FlowerheadDock::wantedHead() const {
    const Document& document = m_model.document();
    if (m_model.selectedWithParts())
        return document.find(m_head) ? m_head : NodeId::None;
    if (m_model.selection().empty())
        return NodeId::None;
    const NodeId selected = m_model.selection().back();
    if (document.find(selected)->type == &phyllotaxisType())
        return selected;
    const bool isChild = std::ranges::any_of(
        document.links, [&](const Link& link) { return link.from == m_head && link.to == selected; });
    return isChild ? m_head : NodeId::None;
}

void FlowerheadDock::follow() {
    const NodeId head = wantedHead();
    const bool changed = std::exchange(m_head, head) != head;
    if (changed) {
        // Later, since one of its own controls may be making the change.
        if (QWidget* old = widget()) {
            old->hide();
            old->deleteLater();
        }
        setWidget(head == NodeId::None ? nullptr : new FlowerheadPanel(m_model, head));
    }
    toggleViewAction()->setEnabled(head != NodeId::None);
    if (head == NodeId::None)
        return hide();
    if (!changed)
        return;
    widget()->show();
    show();
    raise();
    if (!std::exchange(m_sized, true))
        m_window.resizeDocks({this}, {std::clamp(m_window.height() * 35 / 100, 250, 400)}, Qt::Vertical);
}

} // namespace meristem
