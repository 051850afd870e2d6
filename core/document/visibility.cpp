#include "core/document/visibility.h"

#include "core/document/drawn_nodes.h"
#include "core/document/groups.h"
#include "core/document/topology.h"

namespace meristem {
namespace {

bool isMultiplier(const Node& node) {
    return node.type->info().role == Role::Multiplier;
}

} // namespace

std::vector<bool> shownNodes(const Document& grouped) {
    const Document document = withDrawnLinked(withFlagsOfGroups(grouped));
    const std::vector<Node>& nodes = document.nodes;
    const Topology topology(document);
    const std::vector<bool> grows = topology.reach(0);
    const std::vector<bool> growsInTheOpen = topology.reach(0, [&](Topology::Edge edge) {
        const Node& node = nodes[edge.target];
        return !isMultiplier(node) || !node.hidden || node.solo;
    });
    std::vector<bool> onSolo(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i)
        if (nodes[i].solo && (isMultiplier(nodes[i]) || nodes[i].type->info().role == Role::Shaper)) {
            const std::vector<bool> placed = topology.reach(i);
            std::transform(placed.begin(), placed.end(), onSolo.begin(), onSolo.begin(), std::logical_or());
        }

    std::vector<bool> shown;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const bool wanted = document.shows(nodes[i]) || (onSolo[i] && !nodes[i].hidden);
        shown.push_back(nodes[i].solo || (wanted && growsInTheOpen[i] == grows[i]));
    }
    return shown;
}

std::vector<std::string> namesLeftOut(const Document& document) {
    const std::vector<bool> shown = shownNodes(document);
    const std::vector<bool> grows = Topology(withDrawnLinked(document)).reach(0);
    std::vector<std::string> names;
    for (std::size_t i = 0; i < shown.size(); ++i)
        if (grows[i] && !shown[i] && !document.nodes[i].type->materialKeys().empty())
            names.push_back(document.nodes[i].name);
    return names;
}

} // namespace meristem
