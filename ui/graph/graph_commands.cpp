#include "ui/graph/graph_commands.h"

#include "core/base/text.h"
#include "core/components/card.h"
#include "core/components/catalogue.h"
#include "core/components/envelope/envelope.h"
#include "core/components/mesh_organ.h"
#include "core/components/starters.h"
#include "core/document/groups.h"
#include "core/document/topology.h"
#include "core/io/plant_format.h"
#include "ui/graph/graph_scope.h"
#include "ui/graph/graph_style.h"
#include "ui/rules/new_lsystem.h"

#include <QClipboard>
#include <QGuiApplication>

namespace meristem {
namespace {

glm::ivec2 freeSpotFor(const Document& document, NodeId parentId) {
    const Node* parent = document.find(parentId);
    const int lowest =
        std::ranges::max(document.nodes, {}, [](const Node& node) { return node.position.y; }).position.y;
    const glm::ivec2 above = parent ? parent->position : glm::ivec2(document.root().position.x, lowest);
    const glm::ivec2 wish = above + glm::ivec2(0, rowPitch);
    return wish + shiftToFreeSpot(document, {&wish, 1});
}

Result<Addition> linked(Addition addition, NodeId from, NodeId to, LinkKind kind) {
    return addLink(std::move(addition.document), from, to, kind).map([&](Document document) {
        return Addition{std::move(document), std::move(addition.added)};
    });
}

} // namespace

NodeId GraphCommands::currentNode() const {
    return m_model.selection().empty() || !m_scene.item(m_model.selection().back())
               ? NodeId::None
               : m_model.selection().back();
}

std::vector<NodeId> GraphCommands::selectedComponents() const {
    std::vector<NodeId> nodes = m_model.selection();
    std::erase_if(nodes, [&](NodeId id) {
        return id == m_model.document().root().id || !m_scene.item(id) || m_scene.item(id)->look().outside;
    });
    return nodes;
}

NewNodeSite GraphCommands::settled(NewNodeSite site) const {
    const Document& document = m_model.document();
    if (site.parent == NodeId::None && document.nodes.size() == 1)
        site.parent = document.root().id;
    const glm::ivec2 spot = freeSpotFor(m_scene.view(), site.parent);
    return {outletOf(document, site.parent), site.position.value_or(QPoint(spot.x, spot.y))};
}

Result<Addition> GraphCommands::pastedAtFreeSpot(const Document& fragment) const {
    std::vector<glm::ivec2> positions;
    for (const NodeId id : membersOf(fragment, NodeId::None))
        if (id != fragment.root().id)
            positions.push_back(fragment.find(id)->position);
    return meristem::paste(m_scene.document(), fragment, shiftToFreeSpot(m_scene.view(), positions));
}

Result<Addition> GraphCommands::withComponent(const Component& type, NewNodeSite site) const {
    const Document document = m_scene.document();
    site = settled(site);
    auto addition = addComponent(document, type, {site.position->x(), site.position->y()});
    if (addition && site.parent != NodeId::None) {
        const NodeId child = addition->added.front();
        const Document loose = addition->document;
        addition = linked(*addition, site.parent, child, likelyLinkKind(loose, site.parent, child));
        if (addition)
            addition->document = suitToPlaces(loose, addition->document);
    }
    return addition;
}

void GraphCommands::add(const Component& type, NewNodeSite site) {
    if (type.info().role == Role::Shaper && !site.position &&
        (site.parent != NodeId::None || m_scene.openGroup() == NodeId::None))
        return addShaper(type, site.parent == NodeId::None ? m_model.document().root().id : site.parent);
    if (&type == &cardType() && !site.position && site.parent != NodeId::None)
        return addShaper(type, site.parent);
    insert(addText(type), withComponent(type, site));
}

void GraphCommands::useMesh(const std::filesystem::path& file) {
    const Document& document = m_model.document();
    const Node* current = document.find(currentNode());
    if (current && (current->type == &meshType() || current->type == &envelopeType())) {
        m_model.apply("Change file", setMeshFile(document, current->id, file));
        return;
    }
    insert(addText(meshType()), withComponent(meshType(), {current ? current->id : document.root().id})
                                    .and_then([&](const Addition& addition) {
                                        return setMeshFile(addition.document, addition.added.front(), file)
                                            .map([&](Document changed) {
                                                return Addition{std::move(changed), addition.added};
                                            });
                                    }));
}

void GraphCommands::move(std::span<const NodeId> nodes, QPoint shift) {
    if (!shift.isNull())
        change("Move", nodes, [&](Node& node) { node.position += glm::ivec2(shift.x(), shift.y()); });
}

void GraphCommands::rename(NodeId node, const QString& name) {
    m_model.apply("Rename", renameNode(m_model.document(), node, name.toStdString()));
}

void GraphCommands::arrange() {
    m_model.apply("Arrange", arrangedWithin(m_scene.document(), m_scene.openGroup()));
    Q_EMIT rearranged();
}

LinkKind GraphCommands::likelyKind(NodeId from, NodeId to) const {
    const Document& document = m_model.document();
    // A flower's parts all go where its head does.
    const NodeId child = std::ranges::max(inletsOf(document, to), {}, [&](NodeId id) {
        return document.find(id) && document.find(id)->type->info().terminal;
    });
    return likelyLinkKind(document, outletOf(document, from), child);
}

Result<Document> GraphCommands::withLink(const Link& link) const {
    Result<Document> document = m_scene.document();
    const std::vector<NodeId> inlets = inletsOf(*document, link.to);
    const NodeId outlet = outletOf(*document, link.from);
    if (link.id != LinkId::None) {
        for (const LinkId id : bundled(*document, m_scene.openGroup(), {&link.id, 1}))
            document = document.and_then([&](const Document& before) {
                const Link* old = before.find(id);
                const auto stays = [&](NodeId Link::*end) {
                    return old && m_scene.standIn(old->*end) == m_scene.standIn(link.*end);
                };
                const Link moved{id,
                                 stays(&Link::from) ? old->from : outlet,
                                 stays(&Link::to) ? old->to : inlets.front(),
                                 link.kind,
                                 link.depth,
                                 link.symbol};
                // Led to one node, a bundle becomes one link.
                const auto changed = changeLink(before, moved);
                return changed || id == link.id ? changed : removeLinks(before, {&id, 1});
            });
        return document;
    }
    for (const NodeId inlet : inlets)
        document = document.and_then(
            [&](const Document& before) { return addLink(before, outlet, inlet, link.kind); });
    return document.map(
        [&](const Document& linked) { return withOneSymbol(linked, m_model.document().links.size()); });
}

void GraphCommands::putLink(const QString& action, const Link& link) {
    if (const Link* old = m_model.document().find(link.id); !old || *old != link)
        m_model.apply(action, withLink(link).map(std::bind_front(suitToPlaces, m_model.document())));
}

void GraphCommands::removeLink(LinkId link) {
    m_model.apply("Delete link", removeLinks(m_scene.document(),
                                             bundled(m_model.document(), m_scene.openGroup(), {&link, 1})));
}

void GraphCommands::selectAll() {
    m_scene.select(membersOf(m_model.document(), m_scene.openGroup()));
}

void GraphCommands::removeSelection(const QString& action) {
    m_model.apply(action,
                  removeNodes(removeLinks(m_scene.document(), bundled(m_model.document(), m_scene.openGroup(),
                                                                      m_scene.selectedLinks())),
                              selectedComponents()));
}

void GraphCommands::copy() {
    QGuiApplication::clipboard()->setText(
        QString::fromStdString(documentToText(extract(m_scene.document(), selectedComponents()))));
}

void GraphCommands::paste() {
    const std::string text = QGuiApplication::clipboard()->text().toStdString();
    const auto fragment = documentFromText(text);
    if (text.empty() || (fragment && fragment->nodes.size() == 1))
        insert("Paste", fail({}, "there is nothing to paste: copy some components or rules first"));
    else if (!fragment && !trimmed(text).starts_with('{') && looksLikeRules(text))
        pasteRules(text);
    else if (!fragment)
        insert("Paste", fail({}, "the clipboard holds no components or rules that can be pasted ({})",
                             fragment.error().text()));
    else
        insert("Paste",
               pastedAtFreeSpot(lacksPositions(*fragment) ? arrangedThroughout(*fragment) : *fragment));
}

void GraphCommands::pasteRules(const std::string& rules) {
    const Document document = m_scene.document();
    if (insert("Paste rules", withLSystem(document, rules, freeSpotFor(m_scene.view(), document.root().id))))
        Q_EMIT rulesPasted();
}

void GraphCommands::duplicate() {
    const Document document = m_scene.document();
    const Document fragment = extract(document, selectedComponents());
    auto addition = pastedAtFreeSpot(fragment);
    const Topology topology(document);
    // The place among the copies, counted from 1. The fragment's root is not copied.
    const auto copyOf = [&](NodeId id) { return indexOf(fragment, id) % fragment.nodes.size(); };
    for (std::size_t index = 0; addition && index < document.links.size(); ++index) {
        const Link& link = document.links[index];
        if (copyOf(link.from) == 0 && copyOf(link.to) != 0 && !topology.closesCycle(index)) {
            const NodeId copy = addition->added[copyOf(link.to) - 1];
            addition = linked(std::move(*addition), link.from, copy, link.kind);
            if (addition)
                addition->document.links.back().symbol = link.symbol;
        }
    }
    insert("Duplicate", std::move(addition));
}

void GraphCommands::setHidden(std::span<const NodeId> nodes, bool hidden) {
    change(hidden ? "Hide" : "Show", nodes, [&](Node& node) { node.hidden = hidden; });
}

void GraphCommands::setSolo(std::span<const NodeId> nodes, bool solo) {
    change(solo ? "Solo" : "End solo", nodes, [&](Node& node) { node.solo = solo; });
}

void GraphCommands::setLocked(std::span<const NodeId> nodes, bool locked) {
    change(locked ? "Lock seed" : "Unlock seed", withMembers(m_model.document(), nodes), [&](Node& node) {
        if (locked && !isGroup(node))
            node.lockedSeed = node.lockedSeed.value_or(m_model.document().seed);
        else
            node.lockedSeed.reset();
    });
}

void GraphCommands::reseed(std::span<const NodeId> nodes) {
    change("Reseed", withMembers(m_model.document(), nodes),
           [](Node& node) { node.reseed += isGroup(node) ? 0 : 1; });
}

bool GraphCommands::insert(const QString& action, Result<Addition> addition) {
    const NodeId open = m_scene.openGroup();
    const auto withinOpenGroup = [open](Addition& made) {
        Document document = changeNodes(std::move(made.document), made.added, [open](Node& node) {
            node.group = node.group == NodeId::None ? open : node.group;
        });
        std::erase_if(made.added, [&](NodeId id) { return document.find(id)->group != open; });
        return checkNesting(document).map([&] { return std::move(document); });
    };
    if (!m_model.apply(action, addition.and_then(withinOpenGroup)))
        return false;
    m_scene.select(addition->added);
    Q_EMIT added();
    return true;
}

void GraphCommands::change(const QString& action, std::span<const NodeId> nodes,
                           const std::function<void(Node&)>& edit) {
    m_model.apply(action, changeNodes(m_scene.document(), nodes, edit));
}

} // namespace meristem
