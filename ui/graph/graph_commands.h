#pragma once

#include "core/document/edits.h"
#include "ui/graph/graph_scene.h"

namespace meristem {

class Component;

/// Where a new component goes.
struct NewNodeSite {
    /// What it grows on, if anything.
    NodeId parent = NodeId::None;
    /// Without one, it takes a free spot under its parent.
    std::optional<QPoint> position;
};

/// What the artist can do in the graph. Each is one undo step.
class GraphCommands : public QObject {
    Q_OBJECT

public:
    explicit GraphCommands(GraphScene& scene) : m_scene(scene), m_model(scene.model()) {}

    /// The last of the selection, if any.
    [[nodiscard]] NodeId currentNode() const;
    /// The selection without the root, which has no geometry and cannot be copied or deleted, and without
    /// what lies outside the open group.
    [[nodiscard]] std::vector<NodeId> selectedComponents() const;

    [[nodiscard]] std::vector<NodeId> selectedGroups() const;

    /// A shaper or a card with a parent and no position goes above that node, and so takes it in.
    void add(const Component& type, NewNodeSite site);
    /// Above a node, or into a link.
    void addShaper(const Component& type, NodeId above, LinkId link = LinkId::None);
    /// Takes the document of a group file.
    void addGroup(const Document& saved, NewNodeSite site);
    void group();
    void ungroup();
    /// Gives the file to the current node if that is a Mesh, and otherwise to a new one that grows on it.
    void useMesh(const std::filesystem::path& file);
    void move(std::span<const NodeId> nodes, QPoint shift);
    void rename(NodeId node, const QString& name);
    void arrange();

    /// Either end may be a group.
    [[nodiscard]] LinkKind likelyKind(NodeId from, NodeId to) const;
    /// The document with this link, which is new if it has no id. Either end may be a group.
    [[nodiscard]] Result<Document> withLink(const Link& link) const;
    void putLink(const QString& action, const Link& link);
    void removeLink(LinkId link);

    void selectAll();
    void removeSelection(const QString& action);
    void copy();
    /// Takes components, or the rules of an L-system.
    void paste();
    /// The copies grow on the same parents. The clipboard is left alone.
    void duplicate();

    void setHidden(std::span<const NodeId> nodes, bool hidden);
    void setSolo(std::span<const NodeId> nodes, bool solo);
    void setLocked(std::span<const NodeId> nodes, bool locked);
    void reseed(std::span<const NodeId> nodes);

Q_SIGNALS:
    /// New nodes are now the selection.
    void added();
    void rearranged();
    void rulesPasted();

private:
    /// With a position, and with a component for its parent.
    [[nodiscard]] NewNodeSite settled(NewNodeSite site) const;
    [[nodiscard]] Result<Addition> pastedAtFreeSpot(const Document& fragment) const;
    [[nodiscard]] Result<Addition> withComponent(const Component& type, NewNodeSite site) const;
    void pasteRules(const std::string& rules);
    bool insert(const QString& action, Result<Addition> addition);
    void change(const QString& action, std::span<const NodeId> nodes, const std::function<void(Node&)>& edit);

    GraphScene& m_scene;
    EditorModel& m_model;
};

} // namespace meristem
