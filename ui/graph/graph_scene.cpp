#include "ui/graph/graph_scene.h"

#include "core/document/drawn_nodes.h"
#include "core/document/groups.h"
#include "core/document/topology.h"
#include "core/document/visibility.h"
#include "core/evaluate/baking/card_baker.h"
#include "ui/graph/graph_scope.h"

#include <set>

namespace meristem {
namespace {

template <typename Id, typename Item>
Item* itemIn(const std::map<Id, std::unique_ptr<Item>>& items, Id id) {
    const auto found = items.find(id);
    return found == items.end() ? nullptr : found->second.get();
}

template <typename Edit>
void change(LinkItem& item, Edit edit) {
    LinkLook look = item.look();
    edit(look);
    item.setLook(look);
}

/// The places in Document::nodes of a component, or of all those in a group.
std::vector<std::size_t> componentsOf(const Document& document, NodeId id) {
    std::vector<std::size_t> places;
    for (const NodeId member : withMembers(document, {&id, 1}))
        if (const std::size_t place = indexOf(document, member); place < document.nodes.size())
            places.push_back(place);
    return places;
}

} // namespace

GraphScene::GraphScene(EditorModel& model)
    : m_model(model), m_cameWithoutPositions(lacksPositions(model.document())) {
    // An index would be rebuilt at every step of a drag.
    setItemIndexMethod(NoIndex);
    connect(&model, &EditorModel::documentChanged, this, &GraphScene::followDocument);
    connect(&model, &EditorModel::documentReplaced, this, [this] {
        m_cameWithoutPositions = lacksPositions(m_model.document());
        m_selectedLinks.clear();
        m_open = NodeId::None;
        rebuild();
    });
    connect(&model, &EditorModel::plantChanged, this, &GraphScene::showReports);
    connect(&model, &EditorModel::selectionChanged, this, &GraphScene::followSelection);
    followDocument();
}

Document GraphScene::document() const {
    const Document& own = m_model.document();
    return m_cameWithoutPositions && lacksPositions(own) ? arrangedThroughout(own) : own;
}

void GraphScene::open(NodeId group) {
    if (std::exchange(m_open, group) == group)
        return;
    rebuild();
    Q_EMIT openGroupChanged();
}

void GraphScene::closeGroup() {
    if (const Node* group = m_model.document().find(m_open)) {
        open(group->group);
        select({group->id});
    }
}

NodeId GraphScene::standIn(NodeId id) const {
    return meristem::standIn(m_model.document(), m_open, id);
}

/// A node that is selected elsewhere, as by the inspector, is brought into view.
void GraphScene::followSelection() {
    m_selectedLinks.clear();
    if (const std::vector<NodeId>& nodes = m_model.selection(); !nodes.empty() && !item(nodes.back()))
        open(m_model.document().find(nodes.back())->group);
    showSelection();
}

NodeItem* GraphScene::item(NodeId id) const {
    return itemIn(m_nodeItems, id);
}

LinkItem* GraphScene::item(LinkId id) const {
    return itemIn(m_linkItems, id);
}

Hit GraphScene::hitAt(QPointF point) const {
    Hit hit;
    for (const auto& [id, node] : m_nodeItems)
        if (const NodePart part = node->partAt(point - node->pos()); part != NodePart::None)
            if (hit.node == NodeId::None || node->zValue() >= item(hit.node)->zValue())
                hit = {.node = id, .part = part};
    if (hit.node != NodeId::None)
        return hit;
    for (const auto& [id, link] : m_linkItems)
        if (link->pill().contains(point))
            hit = {.link = id, .onPill = true};
        else if (!hit.onPill && link->passesNear(point))
            hit = {.link = id};
    return hit;
}

std::vector<NodeId> GraphScene::nodesIn(const QRectF& area) const {
    std::vector<NodeId> ids;
    for (const auto& [id, node] : m_nodeItems)
        if (area.intersects(NodeItem::body.translated(node->pos())))
            ids.push_back(id);
    return ids;
}

std::vector<LinkId> GraphScene::pillsIn(const QRectF& area) const {
    std::vector<LinkId> ids;
    for (const auto& [id, link] : m_linkItems)
        if (area.contains(link->pill()))
            ids.push_back(id);
    return ids;
}

void GraphScene::select(std::vector<NodeId> nodes, std::vector<LinkId> links) {
    m_model.select(std::move(nodes));
    if (std::exchange(m_selectedLinks, links) != links)
        showSelection();
}

void GraphScene::setHover(const Hit& hit) {
    const auto show = [this](const Hit& shown, bool on) {
        if (NodeItem* node = item(shown.node))
            node->change([&](NodeLook& look) { look.hovered = on ? shown.part : NodePart::None; });
        if (LinkItem* link = item(shown.link))
            change(*link, [&](LinkLook& look) { look.hovered = on; });
    };
    if (hit != m_hover) {
        show(std::exchange(m_hover, hit), false);
        show(hit, true);
    }
}

void GraphScene::setDropTarget(NodeId id, DropTarget target) {
    for (const NodeId changed : {std::exchange(m_dropTarget, id), id})
        if (NodeItem* node = item(changed))
            node->change([&](NodeLook& look) { look.target = changed == id ? target : DropTarget::No; });
}

void GraphScene::previewMove(std::span<const NodeId> nodes, QPoint shift) {
    const std::set moved(nodes.begin(), nodes.end());
    for (const auto& [id, node] : m_nodeItems)
        node->setPos(m_positions.at(id) + (moved.contains(id) ? shift : QPoint()));
    routeLinks();
}

void GraphScene::followDocument() {
    const Document& current = m_model.document();
    std::vector<Outline> outlines;
    outlines.reserve(current.nodes.size());
    for (const auto* list : {&current.nodes, &current.groups})
        for (const Node& node : *list)
            outlines.push_back({node.id, node.type, node.name, node.position, node.hidden, node.solo,
                                node.lockedSeed.has_value(), node.group});
    if (outlines == m_outlines && current.links == m_links)
        return;
    m_outlines = std::move(outlines);
    m_links = current.links;
    rebuild();
}

void GraphScene::rebuild() {
    const Document shown = document();
    const bool closes = m_open != NodeId::None && std::ranges::count(shown.groups, m_open, &Node::id) == 0;
    if (closes)
        m_open = NodeId::None;
    m_view = viewOf(shown, m_open);
    const Topology topology(shown);
    const std::vector<bool> reached = Topology(withDrawnLinked(shown)).reach(0);

    auto oldNodes = std::exchange(m_nodeItems, {});
    m_positions.clear();
    const std::vector<bool> showing = shownNodes(withSoloThroughCards(shown));
    for (const Node& node : m_view.nodes) {
        const std::vector<std::size_t> own = componentsOf(shown, node.id);
        auto& kept = m_nodeItems[node.id] = std::move(oldNodes[node.id]);
        if (!kept || &kept->nodeType() != node.type) {
            kept = std::make_unique<NodeItem>(node.id, *node.type);
            addItem(kept.get());
        }
        m_positions[node.id] = QPointF(node.position.x, node.position.y);
        kept->change([&](NodeLook& look) {
            look.name = QString::fromStdString(node.name);
            look.hidden = node.hidden;
            look.solo = node.solo;
            look.locked = std::ranges::all_of(
                own, [&](std::size_t i) { return shown.nodes[i].lockedSeed.has_value(); });
            look.shows = std::ranges::any_of(own, [&](std::size_t i) { return showing[i]; });
            look.reached = std::ranges::any_of(own, [&](std::size_t i) { return reached[i]; });
            look.outside = node.group != m_open;
        });
    }
    oldNodes.clear();

    auto oldLinks = std::exchange(m_linkItems, {});
    for (std::size_t index = 0; index < m_links.size(); ++index) {
        const Link& link = m_links[index];
        if (!m_view.find(link.id))
            continue;
        auto& kept = m_linkItems[link.id] = std::move(oldLinks[link.id]);
        if (!kept)
            kept = std::make_unique<LinkItem>(*this);
        change(*kept, [&](LinkLook& look) {
            look.kind = link.kind;
            look.symbol = QString::fromStdString(link.symbol);
            look.depth = topology.closesCycle(index) ? std::optional(link.depth) : std::nullopt;
            look.dimmed = !reached[indexOf(shown, link.from)];
        });
    }
    oldLinks.clear();
    std::erase_if(m_selectedLinks, [&](LinkId id) { return !item(id); });

    previewMove({}, {});
    showReports();
    showSelection();
    Q_EMIT structureChanged();
    if (closes)
        Q_EMIT openGroupChanged();
}

LinkRouter GraphScene::router() const {
    std::vector<QPointF> centres;
    for (const auto& [id, node] : m_nodeItems)
        centres.push_back(node->pos());
    return LinkRouter(std::move(centres));
}

void GraphScene::routeLinks() {
    LinkRouter ways = router();
    struct Twins {
        int count = 0;
        int routed = 0;
    };
    std::map<std::pair<NodeId, NodeId>, Twins> pairs;
    for (const Link& link : m_view.links)
        ++pairs[{link.from, link.to}].count;
    for (const Link& link : m_view.links) {
        Twins& twins = pairs[{link.from, link.to}];
        item(link.id)->setRoute(ways.route(item(link.from)->pos() + NodeItem::output,
                                           item(link.to)->pos() + NodeItem::input, twins.routed++,
                                           twins.count));
    }
}

void GraphScene::showReports() {
    const Plant* plant = m_model.plant().get();
    std::map<NodeId, NodeReport> reports;
    NodeReport total;
    if (plant)
        for (const NodeReport& report : plant->nodes) {
            NodeReport& own = reports[standIn(report.node)];
            own.sockets = report.sockets;
            for (NodeReport* sum : {&own, &total}) {
                sum->stems += report.stems;
                sum->organs += report.organs;
                sum->triangles += report.triangles;
            }
        }
    const Document& whole = m_model.document();
    reports[whole.root().id] = total;
    const std::vector<bool> modelled = Topology(withDrawnLinked(withoutCardedTwigs(whole))).reach(0);
    for (const auto& entry : m_nodeItems)
        entry.second->change([&, id = entry.first](NodeLook& look) {
            const NodeReport& report = reports[id];
            const Role role = entry.second->nodeType().info().role;
            look.parts = role == Role::Multiplier || role == Role::Shaper ? report.sockets
                                                                          : report.stems + report.organs;
            look.triangles = report.triangles;
            look.carded =
                look.reached && whole.find(id) &&
                std::ranges::none_of(componentsOf(whole, id), [&](std::size_t i) { return modelled[i]; });
            look.problems = plant && !plant->problems.empty() ? m_model.problemsOf(id) : QString();
        });
}

void GraphScene::showSelection() {
    const std::set nodes(m_model.selection().begin(), m_model.selection().end());
    for (const auto& [id, node] : m_nodeItems) {
        const bool selected = nodes.contains(id);
        node->setZValue(selected ? 1 : 0);
        node->change([&](NodeLook& look) { look.selected = selected; });
    }
    const std::set links(m_selectedLinks.begin(), m_selectedLinks.end());
    for (const auto& [id, link] : m_linkItems)
        change(*link, [selected = links.contains(id)](LinkLook& look) { look.selected = selected; });
    Q_EMIT selectedChanged();
}

} // namespace meristem
