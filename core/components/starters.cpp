#include "core/components/starters.h"

#include "core/components/bud_growth/bud_growth.h"
#include "core/components/card.h"
#include "core/components/catalogue.h"
#include "core/components/envelope/envelope.h"
#include "core/components/phyllotaxis.h"
#include "core/components/phyllotaxis_starters.h"
#include "core/components/spheres/spheres.h"
#include "core/components/starter.h"
#include "core/components/weber_penn/starter.h"
#include "core/components/weber_penn/weber_penn.h"
#include "core/document/assignment.h"
#include "core/document/drawn_nodes.h"
#include "core/document/topology.h"

#include <cmath>

namespace meristem {
namespace {

/// A side branch's length, as a share of its parent's.
constexpr double sideShare = 0.48;

std::size_t placeOf(const Node& node, std::string_view key) {
    return node.type->findParameter(key).value();
}

Starter trunk() {
    return {{{"radius", "0.065"},
             {"taper", "[[0,1.05],[0.3,0.85],[1,0.16]]"},
             {"flare", "0.4"},
             {"buttresses", "5"},
             {"buttress_depth", "0.3"},
             {"gnarl", "0.25"},
             {"weld", "true"},
             {"adaptive", "true"},
             {"texture_size", "0.3"},
             {"crookedness", "7"},
             {"joints", "16"},
             {"segments", "16"},
             {"sides", "10"},
             {"children", "18"},
             {"start", "0.32"},
             {"end", "1"},
             {"child_angle", R"({"value":66,"spread":8,"curve":[[0,1.1],[0.8,0.75],[1,0.2]]})"},
             {"child_size", R"({"value":1,"spread":0.1,"curve":[[0,1],[0.4,0.95],[1,0.5]]})"},
             {"gravitropism", "0.7"},
             {"phototropism", "0"}}};
}

Starter flowerStalk() {
    return {{{"length", "1.4"},
             {"radius", "0.014"},
             {"taper", "[[0,1],[1,0.6]]"},
             {"crookedness", "3"},
             {"curvature", "-55"},
             {"gravitropism", "2.5"},
             {"gravity_along", "[[0,2],[0.6,1.5],[0.85,-1.2],[1,-2]]"},
             {"joints", "20"},
             {"segments", "20"},
             {"children", "14"},
             {"start", "0.12"},
             {"end", "0.85"},
             {"phototropism", "0"}},
            StarterMaterial{"stalk", {{"colour", "#62833a"}}}};
}

Starter sideBranch(const Site& site) {
    const bool isLimb = site.order == 1;
    const char* rings = isLimb ? "8" : "4";
    return {{{"length", metres(numberOf(site.parent, "length") * (isLimb ? sideShare : 0.44))},
             {"radius", metres(numberOf(site.parent, "radius") * (isLimb ? 0.38 : 0.42))},
             {"taper", "[[0,1],[1,0.28]]"},
             {"crookedness", "18"},
             {"crooks", isLimb ? "4" : "2"},
             {"roll.spread", "180"},
             {"joints", rings},
             {"segments", rings},
             {"sides", isLimb ? "6" : "4"},
             {"weld", "true"},
             {"weld_from", metres(numberOf(site.parent, "length") / 250)},
             {"adaptive", "true"},
             {"texture_size", metres(numberOf(site.parent, "texture_size"))},
             {"children", site.order <= 2 ? "12" : "6"},
             {"end", "1"},
             {"child_angle", R"({"value":52,"spread":12,"curve":[[0,1.1],[0.85,0.9],[1,0.3]]})"},
             {"child_size", R"({"value":1,"spread":0.15,"curve":[[0,1],[1,0.65]]})"},
             {"gravitropism", "0.4"}}};
}

/// A cushion that closes underneath, so that it is whole from every side.
Starter flowerHead(double radius, int count) {
    return {{{"count", fmt::to_string(count)},
             {"model", "ridley"},
             {"radius", metres(radius)},
             {"profile", "[[0,0.8],[0.55,0.68],[1,0.25],[0.6,0.02],[0.05,-0.04]]"},
             {"organ_size", "[[0,0.65],[0.4,1],[1,1]]"}}};
}

Starter florets() {
    return {{{"fit", "true"},
             {"fill", "1.1"},
             {"height", "1.3"},
             {"sink", "0.5"},
             {"sides", "6"},
             {"segments", "4"}},
            StarterMaterial{"florets", {{"colour", "#d9982b"}, {"roughness", "0.6"}}}};
}

Starter petals(const Site& site) {
    const double radius = numberOf(site.parent, "radius");
    const bool inZone = !site.symbol.empty();
    Starter starter{{{"length", metres(radius * (site.symbol == "bracts" ? 0.7
                                                 : inZone                ? 1.3
                                                                         : 1.1))},
                     {"width", inZone ? "0.36" : "0.55"},
                     {"outline", "[[0,0.35],[0.5,1],[0.85,0.65],[1,0]]"},
                     {"fold", "28"},
                     {"curl", inZone ? "25" : "-20"},
                     {"face_light", "0"},
                     {"pitch.spread", "5"}},
                    petalMaterial()};
    if (!inZone)
        starter.values.emplace_back("length.curve", "[[0,0.25],[0.45,0.8],[1,1.4]]");
    if (site.symbol == "bracts")
        starter.material =
            StarterMaterial{"bracts", {{"pattern", "veins"}, {"colour", "#5a8032"}, {"two_sided", "true"}}};
    return starter;
}

/// Petals fan out from upright to level, which a disc does not make them do, and a cushion overdoes. The head
/// does the tilting, so that it can close them into a bud.
void fanOutPetals(Document& document, NodeId head) {
    const Node& node = *document.find(head);
    const bool isDisc = node[phyllotaxis().model] == PhyllotaxisModel::Vogel;
    if (node[phyllotaxis().childAngle] == Number{})
        document = assign(document, head, "child_angle",
                          isDisc ? R"({"value":85,"curve":[[0,0],[1,1]]})"
                                 : R"({"value":-75,"curve":[[0,0],[0.48,0],[0.57,0.5],[0.68,1],[1,1]]})")
                       .value();
}

Starter onHead(const NodeType* type, const Site& site) {
    const double radius = numberOf(site.parent, "radius");
    if (type == &primitiveType())
        return florets();
    if (type == &leafType())
        return petals(site);
    if (type == &phyllotaxisType())
        return flowerHead(radius / std::sqrt(numberOf(site.parent, "count") + 1), 24);
    if (type == &branchType())
        return {{{"length", metres(radius * 2)},
                 {"radius", metres(radius / 40)},
                 {"taper", "[[0,1],[1,0.6]]"},
                 {"children", "4"},
                 {"joints", "4"},
                 {"segments", "4"},
                 {"sides", "4"}}};
    return {};
}

Starter starterFor(const NodeType* type, const Site& site) {
    if (type == &weberPennType())
        return weberPennStarter(site);
    if (auto starter = spheresStarter(type, site))
        return std::move(*starter);
    if (type == &leafType() && site.parent.type == &weberPennType())
        return {{{"stalk", "0.2"}, {"segments", "4"}, {"inherit_size", "0"}}};
    if (auto starter = envelopeStarter(type, site))
        return std::move(*starter);
    if (auto starter = budGrowthStarter(type, site))
        return std::move(*starter);
    if (auto starter = organStarter(type, site))
        return std::move(*starter);
    if (site.parent.type->info().role == Role::Root)
        return type == &branchType() ? trunk() : Starter{};
    if (site.parent.type == &phyllotaxisType())
        return site.kind == LinkKind::Each ? onHead(type, site) : Starter{};
    if (site.parent.type != &branchType())
        return {};
    if (type == &branchType())
        return sideBranch(site);
    if (type == &phyllotaxisType())
        return flowerHead(0.08 * std::sqrt(numberOf(site.parent, "length")),
                          site.order == 1 && site.kind == LinkKind::Tip ? 300 : 40);
    return {};
}

/// The defaults with these values over them. The node keeps its materials.
std::vector<Value> startingValues(const Node& node, const Assignments& values) {
    Document alone = addNode({}, *node.type, "alone").value().document;
    for (const auto& [key, text] : values) {
        const NodeId id = alone.root().id;
        alone = assign(std::move(alone), id, key, text).value();
    }
    for (const Key<MaterialRef> key : node.type->materialKeys())
        alone.nodes.front().values[key.index] = node[key];
    return alone.root().values;
}

void start(Document& document, std::size_t index, const Starter& starter) {
    Node& node = document.nodes[index];
    node.values = startingValues(node, starter.values);
    if (starter.material)
        document = withStarterMaterial(document, node.id, *starter.material);
}

bool carries(const Document& document, NodeId parent, const NodeType& type) {
    return std::ranges::any_of(document.links, [&](const Link& link) {
        return link.from == parent && document.find(link.to)->type == &type;
    });
}

/// The site that a link from `parent` leads to. `own` is the parent's, unless that is the root.
Site siteOn(const Node& parent, const std::optional<Site>& own, const Link& link) {
    constexpr double roomOnGround = 0.4;
    if (own &&
        (parent.type == &variationType() || isCard(parent) || parent.type->info().role == Role::Shaper))
        return *own;
    const bool inTuft = own && own->onRibs && parent.type == &ringType();
    return {parent,
            link.kind,
            (own ? own->order : 0) + (parent.type == &branchType() ? 1 : 0),
            link.symbol,
            roomOn(parent, own ? own->room : roomOnGround),
            link.kind == LinkKind::Each && (inTuft || parent.type == &revolutionType())};
}

/// Parents come first, since their children are measured by them.
void startNewGrowth(const Document& before, Document& after) {
    const Topology topology(after);
    const std::vector<bool> grew = Topology(before).reach(0);
    const auto isAsStarted = [&](std::size_t node, const Assignments& values) {
        return after.nodes[node].values == startingValues(after.nodes[node], values);
    };
    std::vector<std::optional<Site>> sites(after.nodes.size());
    std::vector<std::size_t> open{0};
    for (std::size_t next = 0; next < open.size(); ++next) {
        const std::size_t parent = open[next];
        const NodeId parentId = after.nodes[parent].id;
        for (const auto [link, child] : topology.edgesFrom(parent)) {
            if (sites[child])
                continue;
            open.push_back(child);
            const bool isNew = !grew[child] && isAsStarted(child, {});
            const NodeType* type = after.nodes[child].type;
            const LinkKind kind = after.links[link].kind;
            const bool isFlower =
                type == &phyllotaxisType() || type == &ringType() || type == &revolutionType();
            if (isNew && isFlower && kind == LinkKind::Tip && after.nodes[parent].type == &branchType() &&
                !carries(after, parentId, branchType()) && isAsStarted(parent, trunk().values))
                start(after, parent, flowerStalk());
            if (isNew && type == &leafType() && kind == LinkKind::Each &&
                after.nodes[parent].type == &phyllotaxisType() && !after.nodes[parent][phyllotaxis().zoned]) {
                if (carries(after, parentId, primitiveType()))
                    takeAsRays(after, link);
                else
                    fanOutPetals(after, parentId);
            }
            const Site& site =
                sites[child].emplace(siteOn(after.nodes[parent], sites[parent], after.links[link]));
            if (isNew)
                start(after, child, starterFor(type, site));
        }
    }
}

void shrinkNewRecursions(const Document& before, Document& after) {
    const Topology topology(after);
    for (const Link& link : after.links) {
        const Link* old = before.find(link.id);
        if (link.kind != LinkKind::Each ||
            (old && old->from == link.from && old->to == link.to && old->kind == link.kind) ||
            !topology.reach(indexOf(after, link.to))[indexOf(after, link.from)])
            continue;
        Node& parent = *after.find(link.from);
        const Node& child = *after.find(link.to);
        const auto key = parent.type->findParameter("child_size");
        if (!key)
            continue;
        auto& size = std::get<Number>(parent.values[*key]);
        if (size.value != 1 || !size.formula.empty())
            continue;
        const double share =
            parent.type == &branchType() && child.type == &branchType()
                ? sideShare * std::min(numberOf(parent, "length") / numberOf(child, "length"), 1.0)
                : 0.25;
        size.value = std::ceil(share * 100) / 100;
        size.spread = std::round(size.spread * share * 100) / 100;
    }
}

} // namespace

double numberOf(const Node& node, std::string_view key) {
    return std::get<Number>(node.values[placeOf(node, key)]).value;
}

std::string metres(double length) {
    return fmt::format("{:.2g}", std::clamp(length, 0.0001, 100.0));
}

StarterMaterial petalMaterial() {
    return {"petals",
            {{"pattern", "petal"}, {"colour", "#d8506e"}, {"translucency", "0.35"}, {"two_sided", "true"}}};
}

Document suitToPlaces(const Document& before, Document after) {
    after = withDrawnLinked(std::move(after));
    startNewGrowth(withDrawnLinked(before), after);
    std::erase_if(after.links, [](const Link& link) { return link.id == LinkId::None; });
    shrinkNewRecursions(before, after);
    fillNamedZones(before, after);
    return after;
}

} // namespace meristem
