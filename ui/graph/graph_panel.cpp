#include "ui/graph/graph_panel.h"

#include "core/components/catalogue.h"
#include "ui/controls/text.h"
#include "ui/graph/component_search.h"
#include "ui/graph/graph_style.h"
#include "ui/graph/link_menu.h"
#include "ui/style/icons.h"

#include <QMenu>
#include <QToolBar>
#include <QVBoxLayout>

namespace meristem {

GraphPanel::GraphPanel(EditorModel& model)
    : m_scene(model), m_commands(m_scene), m_view(std::make_unique<GraphView>(m_scene, m_commands)),
      m_nameEditor(new NameEditor(*m_view, m_scene, m_commands)), m_palette(new ComponentPalette(*m_view)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_palette);
    layout->addWidget(view());
    setFocusProxy(view());

    makeEditActions();
    makeAddActions();
    makeGroupActions();
    makeWayOut();
    makeFlagActions();
    makeViewActions();

    connect(&m_commands, &GraphCommands::rulesPasted, this, &GraphPanel::rulesPasted);
    connect(&m_commands, &GraphCommands::added, this, &GraphPanel::nodesAdded);
    connect(m_view.get(), &GraphView::searchRequested, this, &GraphPanel::search);
    connect(m_view.get(), &GraphView::renameRequested, m_nameEditor, &NameEditor::open);
    connect(m_view.get(), &GraphView::nodeMenuRequested, this, &GraphPanel::showNodeMenu);
    connect(m_view.get(), &GraphView::canvasMenuRequested, this, &GraphPanel::showCanvasMenu);
    connect(m_view.get(), &GraphView::linkMenuRequested, this, [this](LinkId link, QPoint global) {
        showPopup(makeLinkMenu(m_scene, m_commands, link, view()), global);
    });
}

GraphPanel::~GraphPanel() {
    // Losing the focus with a view that is half gone would commit the name.
    delete m_nameEditor;
}

QPoint GraphPanel::nodeCentre(NodeId node) const {
    return m_view->mapFromScene(m_scene.item(node)->pos());
}

QPoint GraphPanel::outputPort(NodeId node) const {
    return m_view->mapFromScene(m_scene.item(node)->pos() + NodeItem::output);
}

QAction* GraphPanel::makeAction(const QString& text, const QIcon& picture, const QList<QKeySequence>& keys,
                                const std::function<void()>& run, const Condition& enabled) {
    auto* action = new QAction(picture, text, this);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    m_view->addAction(action);
    connect(action, &QAction::triggered, this, run);
    if (enabled) {
        action->setEnabled(enabled());
        connect(&m_scene, &GraphScene::selectedChanged, action, [=] { action->setEnabled(enabled()); });
    }
    return action;
}

QAction* GraphPanel::makeToggle(const QString& text, const QKeySequence& key, bool NodeLook::*flag,
                                Setter set) {
    const auto isSet = [this, flag] {
        const std::vector<NodeId> nodes = m_commands.selectedComponents();
        return !nodes.empty() &&
               std::ranges::all_of(nodes, [&](NodeId node) { return m_scene.item(node)->look().*flag; });
    };
    QAction* action = makeAction(
        text, {}, {key}, [this, set, isSet] { (m_commands.*set)(m_commands.selectedComponents(), !isSet()); },
        hasComponents());
    action->setCheckable(true);
    action->setChecked(isSet());
    connect(&m_scene, &GraphScene::selectedChanged, action, [=] { action->setChecked(isSet()); });
    return action;
}

QAction* GraphPanel::makeSeparator() {
    auto* separator = new QAction(this);
    separator->setSeparator(true);
    return separator;
}

GraphPanel::Condition GraphPanel::hasComponents() const {
    return [this] { return !m_commands.selectedComponents().empty(); };
}

void GraphPanel::makeEditActions() {
    const auto cut = [this] {
        m_commands.copy();
        m_commands.removeSelection("Cut");
    };
    const auto canDelete = [this] { return hasComponents()() || !m_scene.selectedLinks().empty(); };
    m_paste = makeAction("&Paste", icon("clipboard"), {QKeySequence::Paste}, [this] { m_commands.paste(); });
    // Rules can be pasted without a click on the graph first.
    m_paste->setShortcutContext(Qt::WindowShortcut);
    m_editActions = {
        makeAction("Cu&t", icon("scissors"), {QKeySequence::Cut}, cut, hasComponents()),
        makeAction(
            "&Copy", icon("files"), {QKeySequence::Copy}, [this] { m_commands.copy(); }, hasComponents()),
        m_paste,
        makeAction(
            "D&uplicate", {}, {Qt::CTRL | Qt::Key_D}, [this] { m_commands.duplicate(); }, hasComponents()),
        makeAction(
            "&Delete", icon("trash3"), {Qt::Key_Delete, Qt::Key_Backspace},
            [this] { m_commands.removeSelection("Delete"); }, canDelete),
        makeSeparator(),
        makeAction("Select &all", {}, {QKeySequence::SelectAll}, [this] { m_commands.selectAll(); }),
        makeAction(
            "Re&name", icon("pencil"), {Qt::Key_F2}, [this] { m_nameEditor->open(m_commands.currentNode()); },
            [this] { return m_commands.currentNode() != NodeId::None; })};
}

void GraphPanel::makeAddActions() {
    m_addActions << makeAction("&Add…", icon("search"), {Qt::Key_Tab, Qt::SHIFT | Qt::Key_A}, [this] {
        const NodeId parent = m_commands.currentNode();
        search({parent, parent == NodeId::None ? m_view->pointerInScene() : std::nullopt});
    });
    auto* shapers = new QMenu("Shape it", this);
    shapers->setIcon(icon("wind", colourOf(Role::Shaper)));
    shapers->setToolTipsVisible(true);
    shapers->menuAction()->setIconText("Shape");
    shapers->menuAction()->setToolTip("Shape\nBends, twists or moulds the selected node and all that grows "
                                      "on it, or else the whole plant.");
    for (const Component* type : components()) {
        QAction* action = makeAction(addText(*type), iconOf(*type), {},
                                     [this, type] { m_commands.add(*type, {m_commands.currentNode()}); });
        if (type->info().role == Role::Shaper) {
            action->setToolTip(plainToolTip(toQString(type->info().help)));
            shapers->addAction(action);
            continue;
        }
        action->setIconText(titleOf(*type));
        action->setToolTip(titleOf(*type) + '\n' + QString::fromStdString(type->info().help) +
                           "\nClick to grow it on the selected node, or drag it into the graph.");
        m_palette->addComponent(*type, action);
        m_addActions << action;
    }
    m_palette->addMenu(*shapers);
    m_addActions << shapers->menuAction();
}

void GraphPanel::makeFlagActions() {
    m_flagActions = {makeSeparator(),
                     makeToggle("&Hide", Qt::Key_H, &NodeLook::hidden, &GraphCommands::setHidden),
                     makeToggle("&Solo", Qt::Key_S, &NodeLook::solo, &GraphCommands::setSolo),
                     makeAction(
                         "&Reseed", icon("dice-5"), {Qt::Key_R},
                         [this] { m_commands.reseed(m_commands.selectedComponents()); }, hasComponents()),
                     makeToggle("Loc&k seed", Qt::Key_K, &NodeLook::locked, &GraphCommands::setLocked)};
}

void GraphPanel::makeViewActions() {
    auto* corner = new QToolBar;
    corner->setIconSize({16, 16});
    corner->setStyleSheet("QToolBar { border-top-left-radius: 6px; }");
    auto* overlay = new QVBoxLayout(view());
    overlay->setContentsMargins({});
    overlay->addWidget(corner, 0, Qt::AlignBottom | Qt::AlignRight);
    m_viewActions = {makeSeparator()};
    for (QAction* action :
         {makeAction("Arran&ge", icon("diagram-3"), {Qt::Key_L}, [this] { m_commands.arrange(); }),
          makeAction("&Fit graph", icon("fullscreen"), {Qt::Key_A}, [this] { m_view->fit(); })}) {
        action->setToolTip(QString("%1 (%2)").arg(action->iconText(), action->shortcut().toString()));
        corner->addAction(action);
        m_viewActions << action;
    }
}

template <typename Popup>
void GraphPanel::showPopup(Popup* popup, QPoint global) {
    popup->setAttribute(Qt::WA_DeleteOnClose);
    connect(&m_scene.model(), &EditorModel::documentReplaced, popup, &QWidget::close);
    popup->popup(global);
}

void GraphPanel::search(const NewNodeSite& site) {
    auto* popup = new ComponentSearch(view());
    connect(popup, &ComponentSearch::chosen, this,
            [this, site](const Component& type) { m_commands.add(type, site); });
    connect(popup, &ComponentSearch::groupChosen, this,
            [this, site](const QString& file) { addGroupFile(file, site); });
    const QRect visible = m_view->viewport()->rect();
    QPoint pixel = site.position                 ? m_view->mapFromScene(*site.position)
                   : site.parent != NodeId::None ? outputPort(site.parent) + QPoint(0, 12)
                                                 : visible.center();
    if (!visible.contains(pixel))
        pixel = visible.center();
    showPopup(popup, m_view->viewport()->mapToGlobal(pixel - QPoint(popup->width() / 2, 0)));
}

void GraphPanel::showNodeMenu(QPoint global) {
    auto* menu = new QMenu(view());
    menu->addMenu(icon("plus-lg"), "Grow on it")->addActions(m_addActions);
    menu->addActions(m_groupActions);
    menu->addActions(m_flagActions);
    menu->addSeparator();
    menu->addActions(m_editActions);
    showPopup(menu, global);
}

void GraphPanel::showCanvasMenu(QPoint global, QPoint scenePoint) {
    auto* menu = new QMenu(view());
    for (const Component* type : components())
        menu->addAction(iconOf(*type), addText(*type), this,
                        [this, type, scenePoint] { m_commands.add(*type, {.position = scenePoint}); });
    offerGroups(*menu->addMenu("Add group"), {.position = scenePoint});
    menu->addSeparator();
    menu->addAction(m_paste);
    menu->addActions(m_viewActions);
    showPopup(menu, global);
}

} // namespace meristem
