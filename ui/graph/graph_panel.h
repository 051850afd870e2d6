#pragma once

#include "ui/graph/component_palette.h"
#include "ui/graph/name_editor.h"

namespace meristem {

/// The structure graph with its palette. Its shortcuts work while the graph itself has the focus.
class GraphPanel : public QWidget {
    Q_OBJECT

public:
    explicit GraphPanel(EditorModel& model);
    ~GraphPanel() override;

    /// For the Edit and the Node menu, separators included.
    [[nodiscard]] QList<QAction*> editActions() const { return m_editActions; }
    [[nodiscard]] QList<QAction*> nodeActions() const {
        return m_addActions + m_groupActions + m_flagActions + m_viewActions;
    }

    void useMesh(const std::filesystem::path& file) { m_commands.useMesh(file); }

    [[nodiscard]] QGraphicsView* view() const { return m_view.get(); }
    /// In the coordinates of view()->viewport().
    [[nodiscard]] QPoint nodeCentre(NodeId node) const;
    [[nodiscard]] QPoint outputPort(NodeId node) const;

    /// It grows on the selected node, or else from the ground.
    void addGroupFile(const QString& file);

    [[nodiscard]] QSize sizeHint() const override { return {400, 800}; }

Q_SIGNALS:
    /// They are now a node, which is selected.
    void rulesPasted();
    void nodesAdded();

private:
    using Condition = std::function<bool()>;
    using Setter = void (GraphCommands::*)(std::span<const NodeId>, bool);

    QAction* makeAction(const QString& text, const QIcon& picture, const QList<QKeySequence>& keys,
                        const std::function<void()>& run, const Condition& enabled = {});
    /// Checked while `flag` is set on all the selected components.
    QAction* makeToggle(const QString& text, const QKeySequence& key, bool NodeLook::*flag, Setter set);
    QAction* makeSeparator();
    void makeEditActions();
    void makeAddActions();
    void makeFlagActions();
    void makeViewActions();
    void makeGroupActions();
    /// The bar that names the open group, and closes it.
    void makeWayOut();
    void offerGroups(QMenu& menu, const NewNodeSite& site);
    /// Asks for the file if none is given.
    void addGroupFile(const QString& file, NewNodeSite site);
    [[nodiscard]] Condition hasComponents() const;

    void search(const NewNodeSite& site);
    void showNodeMenu(QPoint global);
    void showCanvasMenu(QPoint global, QPoint scenePoint);
    /// It is deleted when it closes, and closes when the document is replaced.
    template <typename Popup>
    void showPopup(Popup* popup, QPoint global);

    GraphScene m_scene;
    GraphCommands m_commands;
    std::unique_ptr<GraphView> m_view;
    NameEditor* m_nameEditor;
    ComponentPalette* m_palette;
    QList<QAction*> m_editActions;
    QList<QAction*> m_addActions;
    QList<QAction*> m_groupActions;
    QList<QAction*> m_flagActions;
    QList<QAction*> m_viewActions;
    QAction* m_paste = nullptr;
};

} // namespace meristem
