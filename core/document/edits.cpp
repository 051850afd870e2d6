#include "core/document/edits.h"

#include "core/base/text.h"
#include "core/document/groups.h"
#include "core/document/hand_edits.h"
#include "core/document/topology.h"

#include <map>
#include <utility>

namespace meristem {
namespace {

template <typename Id>
bool contains(std::span<const Id> ids, Id id) {
    return std::ranges::find(ids, id) != ids.end();
}

/// The lowest id above those in use or, should that not fit, the lowest free one.
template <typename Id>
Id freeId(const Document& document, std::uint32_t highest) {
    std::uint32_t id = highest + 1;
    while (id == 0 || document.find(Id{id}))
        ++id;
    return Id{id};
}

template <typename Item>
std::uint32_t highestId(const std::vector<Item>& items) {
    return items.empty() ? 0 : static_cast<std::uint32_t>(std::ranges::max_element(items, {}, &Item::id)->id);
}

std::string freeName(const Document& document, std::string_view wish) {
    if (!document.find(wish))
        return std::string(wish);
    if (const std::size_t space = wish.find_last_not_of("0123456789");
        space < wish.size() && wish[space] == ' ')
        wish = wish.substr(0, space);
    std::size_t length = std::min(wish.size(), longestName - 5);
    while (length < wish.size() && continuesLetter(wish[length]))
        --length;
    for (int number = 2;; ++number)
        if (std::string name = fmt::format("{} {}", wish.substr(0, length), number); !document.find(name))
            return name;
}

Result<NodeId> insertNode(Document& document, Node node) {
    const Role role = node.type->info().role;
    auto& list = role == Role::Material ? document.materials
                 : role == Role::Group  ? document.groups
                                        : document.nodes;
    if (list.size() >= mostNodes)
        return fail({}, "a plant can have at most {} components, and as many materials and groups",
                    mostNodes);
    node.id = freeId<NodeId>(document, std::max({highestId(document.nodes), highestId(document.materials),
                                                 highestId(document.groups)}));
    node.name = freeName(document, node.name);
    list.push_back(std::move(node));
    return list.back().id;
}

Result<> insertLink(Document& document, Link link) {
    if (document.links.size() >= mostLinks)
        return fail({}, "a plant can have at most {} links", mostLinks);
    link.id = freeId<LinkId>(document, highestId(document.links));
    return checkLink(document, link).map([&] { document.links.push_back(link); });
}

bool hasLink(const Document& document, NodeId from, NodeId to, LinkKind kind,
             const std::string& symbol = {}) {
    return std::ranges::any_of(document.links, [&](const Link& link) {
        return link.from == from && link.to == to && link.kind == kind && link.symbol == symbol;
    });
}

bool recursesAtEachSocket(const Document& document, NodeId id) {
    const Topology topology(document);
    const std::size_t node = indexOf(document, id);
    return std::ranges::any_of(topology.edgesFrom(node), [&](Topology::Edge edge) {
        return document.links[edge.link].kind == LinkKind::Each && topology.reach(edge.target)[node];
    });
}

/// A symbol that no link from the node has yet. By custom a leaf takes L or the rim of a head, and a flower
/// or a fruit K or the centre.
std::string likelySymbol(const Document& document, NodeId from, NodeId to) {
    const Node* parent = document.find(from);
    const Node* child = document.find(to);
    std::vector<std::string> symbols =
        parent && child ? parent->type->socketSymbols(*parent) : std::vector<std::string>();
    const auto rank = [&](const std::string& symbol) {
        const bool taken = std::ranges::any_of(
            document.links, [&](const Link& link) { return link.from == from && link.symbol == symbol; });
        using Custom = std::array<std::string_view, 4>;
        const Custom custom = child->type->info().terminal ? Custom{"K", "seeds", "florets", "flowers"}
                                                           : Custom{"L", "rays", "bracts", "leaves"};
        return std::pair(taken, std::ranges::find(custom, symbol) - custom.begin());
    };
    return symbols.empty() ? "" : *std::ranges::min_element(symbols, {}, rank);
}

bool hasSlider(const Document& document, NodeId id) {
    return std::ranges::any_of(document.groups, [id](const Node& group) {
        return std::ranges::count(group.sliders, id, &Slider::node) > 0;
    });
}

tl::unexpected<Error> alreadyLinked(const Document& document, NodeId child) {
    return fail({}, "'{}' already grows there", document.find(child)->name);
}

tl::unexpected<Error> noSuchLink() {
    return fail({}, "that link is no longer in the plant");
}

tl::unexpected<Error> noSuchNode() {
    return fail({}, "that node is no longer in the plant");
}

} // namespace

Result<> checkName(const Document& document, NodeId id, std::string_view name) {
    const auto letters = static_cast<std::size_t>(std::ranges::count_if(name, std::not_fn(continuesLetter)));
    if (letters == 0 || letters > longestName)
        return fail({}, "a name has from 1 to {} characters", longestName);
    // --set NODE.KEY=VALUE splits at the first equals sign.
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' ' || letter == '='; }))
        return fail({}, "a name cannot hold '=', tabs, line breaks or other control characters");
    if (const Node* other = document.find(name); other && other->id != id)
        return fail({}, "the name '{}' is already taken", other->name);
    return {};
}

Result<> checkLink(const Document& document, const Link& link) {
    for (const NodeId end : {link.from, link.to}) {
        const Node* node = document.find(end);
        if (!node)
            return noSuchNode();
        if (node->type->info().role == Role::Material || isGroup(*node))
            return fail({}, "'{}' is a {}, and links join components", node->name, node->type->info().key);
    }
    if (link.to == document.root().id)
        return fail({}, "'{}' is the root, and cannot grow on anything", document.root().name);
    const bool namesZones = document.find(link.from)->type->info().role == Role::Multiplier;
    const bool isWord =
        link.symbol.size() >= 3 && link.symbol.size() <= longestName &&
        std::ranges::all_of(link.symbol, [](char letter) { return letter >= 'a' && letter <= 'z'; });
    if (!namesZones && std::ranges::count_if(link.symbol, std::not_fn(continuesLetter)) > 1 && !isWord)
        return fail({}, "a link's symbol is one letter, or a word of three or more small ones, not '{}'",
                    link.symbol);
    if (link.depth < 0 || link.depth > deepestRecursion)
        return fail({}, "a link's depth must be from 0 to {}", deepestRecursion);
    return {};
}

Result<Addition> addNode(Document document, const NodeType& type, std::string_view name,
                         glm::ivec2 position) {
    Node node{.type = &type, .name = std::string(name), .position = position};
    for (const Parameter& parameter : type.parameters())
        node.values.push_back(parameter.initial);
    return insertNode(document, std::move(node)).map([&](NodeId id) {
        return Addition{std::move(document), {id}};
    });
}

Document removeNodes(Document document, std::span<const NodeId> ids) {
    const std::vector<NodeId> all = withMembers(document, ids);
    const auto goes = [&, root = document.root().id](NodeId id) {
        return id != root && contains<NodeId>(all, id);
    };
    for (auto* list : {&document.nodes, &document.materials})
        std::erase_if(*list, [&](const Node& node) { return goes(node.id); });
    std::erase_if(document.links, [&](const Link& link) { return goes(link.from) || goes(link.to); });
    for (Node& node : document.nodes)
        node.replaceMaterials([&](NodeId material) { return goes(material) ? NodeId::None : material; });
    // Edits stay, since their parts may come back. A later node must not take them over with the id.
    std::vector<HandEdit> edits = document.edits.all();
    for (HandEdit& edit : edits)
        edit.node = goes(edit.node) ? NodeId::None : edit.node;
    document.edits = HandEdits(std::move(edits));
    return withoutEmptyGroups(std::move(document));
}

Result<Document> renameNode(Document document, NodeId id, std::string_view name) {
    Node* node = document.find(id);
    if (!node)
        return noSuchNode();
    if (auto checked = checkName(document, id, trimmed(name)); !checked)
        return fail(checked.error());
    node->name = trimmed(name);
    return document;
}

Result<Document> setValue(Document document, NodeId id, std::size_t parameter, Value value) {
    Node* node = document.find(id);
    if (!node)
        return noSuchNode();
    const Parameter& declared = node->type->parameters()[parameter];
    const Place place{.node = node->name, .key = declared.key};
    if (const auto checked = declared.check(value); !checked)
        return fail({checked.error().message, place});
    if (const auto* material = std::get_if<MaterialRef>(&value); material && material->id != NodeId::None)
        if (std::ranges::count(document.materials, material->id, &Node::id) == 0)
            return fail(place, "there is no such material");
    node->values[parameter] = std::move(value);
    return document;
}

Document changeNodes(Document document, std::span<const NodeId> ids,
                     const std::function<void(Node&)>& change) {
    for (const NodeId id : ids)
        if (Node* node = document.find(id))
            change(*node);
    return document;
}

LinkKind likelyLinkKind(const Document& document, NodeId from, NodeId to) {
    const Node* parent = document.find(from);
    const Node* child = document.find(to);
    if (!parent || !child)
        return LinkKind::Tip;
    if (!parent->type->socketSymbols(*parent).empty())
        return LinkKind::Each;
    const Role role = parent->type->info().role;
    if (role == Role::Shaper)
        return LinkKind::Each;
    const bool isAxis = role == Role::Stem || parent->type->info().bearsChildren;
    if ((!isAxis && role != Role::Multiplier) || hasLink(document, from, to, LinkKind::Each))
        return LinkKind::Tip;
    if (child->type->info().role != Role::Stem && child->type->info().role != Role::Shaper &&
        recursesAtEachSocket(document, from))
        return LinkKind::Last;
    // What suits a stem's end also suits a rib: a thorn, a tuft or a bud. The first child takes the ribs.
    if (parent->type->info().bearsChildren && std::ranges::count(document.links, from, &Link::from) == 0)
        return LinkKind::Each;
    return isAxis && child->type->info().terminal ? LinkKind::Tip : LinkKind::Each;
}

Result<Document> addLink(Document document, NodeId from, NodeId to, LinkKind kind) {
    const std::string symbol = kind == LinkKind::Each ? likelySymbol(document, from, to) : "";
    if (hasLink(document, from, to, kind, symbol))
        return alreadyLinked(document, to);
    return insertLink(document, {.from = from, .to = to, .kind = kind, .symbol = symbol}).map([&] {
        return std::move(document);
    });
}

Result<Document> changeLink(Document document, Link link) {
    const auto old = std::ranges::find(document.links, link.id, &Link::id);
    if (old == document.links.end())
        return noSuchLink();
    if (link.kind != LinkKind::Each)
        link.symbol.clear();
    else if (link.symbol.empty() || link.from != old->from)
        link.symbol = likelySymbol(document, link.from, link.to);
    if (auto checked = checkLink(document, link); !checked)
        return fail(checked.error());
    if (hasLink(removeLinks(document, {&link.id, 1}), link.from, link.to, link.kind, link.symbol))
        return alreadyLinked(document, link.to);
    *old = std::move(link);
    return document;
}

Result<Document> insertIntoLink(Document document, LinkId id, NodeId between) {
    const Link* old = document.find(id);
    if (!old)
        return noSuchLink();
    Link before = *old;
    const Link after{id, between, std::exchange(before.to, between), LinkKind::Each, before.depth};
    return changeLink(std::move(document), after).and_then([&](Document changed) -> Result<Document> {
        if (hasLink(changed, before.from, between, before.kind, before.symbol))
            return changed;
        return insertLink(changed, before).map([&] { return std::move(changed); });
    });
}

Result<Document> insertAbove(Document document, NodeId id, NodeId shaper) {
    if (id == document.root().id) {
        for (Link& link : document.links)
            link.from = link.from == id ? shaper : link.from;
        return addLink(std::move(document), id, shaper, LinkKind::Tip);
    }
    const Topology topology(document);
    std::optional<LinkId> first;
    for (std::size_t i = 0; i < document.links.size(); ++i)
        if (Link& link = document.links[i]; link.to == id && !topology.closesCycle(i)) {
            link.to = first ? shaper : id;
            first = first.value_or(link.id);
        }
    return first ? insertIntoLink(std::move(document), *first, shaper)
                 : addLink(std::move(document), shaper, id, LinkKind::Each);
}

Document removeLinks(Document document, std::span<const LinkId> ids) {
    std::erase_if(document.links, [&](const Link& link) { return contains(ids, link.id); });
    return document;
}

Document extract(Document document, std::span<const NodeId> ids) {
    document.edits = {};
    const std::vector<NodeId> chosen = withMembers(document, ids);
    document = changeNodes(std::move(document), chosen, [&](Node& node) {
        node.group = contains<NodeId>(chosen, node.group) ? node.group : NodeId::None;
    });
    std::vector<NodeId> kept = chosen;
    for (const Node& node : document.nodes)
        if (contains<NodeId>(chosen, node.id))
            for (const Key<MaterialRef> key : node.type->materialKeys())
                kept.push_back(node[key].id);
    std::vector<NodeId> others;
    for (const auto* list : {&document.nodes, &document.materials})
        for (const Node& node : *list)
            if (!contains<NodeId>(kept, node.id))
                others.push_back(node.id);
    return removeNodes(std::move(document), others);
}

Result<Addition> paste(Document document, const Document& fragment, glm::ivec2 shift) {
    std::map<NodeId, NodeId> newIds{{NodeId::None, NodeId::None}};
    for (const Node& material : fragment.materials) {
        const Node* own = document.find(material.name);
        const auto id = own && own->values == material.values && !hasSlider(fragment, material.id) &&
                                !hasSlider(document, own->id)
                            ? own->id
                            : insertNode(document, material);
        if (!id)
            return fail(id.error());
        newIds[material.id] = *id;
    }
    std::vector<NodeId> added;
    for (Node node : std::span(fragment.nodes).subspan(1)) {
        node.position += shift;
        node.replaceMaterials([&](NodeId material) { return newIds.at(material); });
        const auto id = insertNode(document, node);
        if (!id)
            return fail(id.error());
        added.push_back(newIds[node.id] = *id);
    }
    for (Node group : fragment.groups) {
        group.position += shift;
        for (Slider& slider : group.sliders)
            slider.node = newIds.at(slider.node);
        const auto id = insertNode(document, group);
        if (!id)
            return fail(id.error());
        added.push_back(newIds[group.id] = *id);
    }
    document =
        changeNodes(std::move(document), added, [&](Node& node) { node.group = newIds.at(node.group); });
    for (Link link : fragment.links) {
        if (link.from == fragment.root().id)
            continue;
        link.from = newIds.at(link.from);
        link.to = newIds.at(link.to);
        if (auto inserted = insertLink(document, link); !inserted)
            return fail(inserted.error());
    }
    return Addition{std::move(document), added};
}

} // namespace meristem
