#include "ui/rules/rules_dock.h"

#include "core/components/lsystem/lsystem.h"

#include <QAction>

namespace meristem {

RulesDock::RulesDock(EditorModel& model, QWidget* window)
    : QDockWidget(tr("Rules"), window), m_panel(new RulesPanel(model)) {
    setObjectName("rulesDock");
    setWidget(m_panel);
    // Height is what the viewport above it is short of.
    setFeatures(features() | DockWidgetVerticalTitleBar);
    connect(&m_panel->rules(), &OpenRules::switched, this, &RulesDock::followRules);
    connect(&model, &EditorModel::selectionChanged, this, [this, &model] {
        if (!model.selectedWithParts() && !model.selection().empty() &&
            isLSystem(*model.document().find(model.selection().back())))
            reveal();
    });
    connect(&model, &EditorModel::textRequested, this, [this] {
        reveal();
        m_panel->focusText();
    });
    connect(&model, &EditorModel::documentReplaced, this, [&model] {
        const std::vector<Node>& nodes = model.document().nodes;
        if (const auto first = std::ranges::find_if(nodes, isLSystem); first != nodes.end())
            model.select({first->id});
    });
}

void RulesDock::followRules() {
    const bool hasRules = m_panel->rules().node() != nullptr;
    toggleViewAction()->setEnabled(hasRules);
    setVisible(hasRules);
}

void RulesDock::reveal() {
    show();
    raise();
}

} // namespace meristem
