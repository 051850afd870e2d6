#include "core/evaluate/shaping/link_salts.h"

#include "core/components/card.h"

namespace meristem {

std::vector<LinkId> linkSalts(const Document& document) {
    const std::vector<Link>& links = document.links;
    // For each shaper, the places of its oldest links.
    std::map<NodeId, std::size_t> into;
    std::map<NodeId, std::size_t> outOf;
    for (const Node& node : document.nodes) {
        if (node.type->info().role != Role::Shaper && (!isCard(node) || isBakedCard(node)))
            continue;
        for (std::size_t i = 0; i < links.size(); ++i)
            for (const auto& [oldest, end] :
                 {std::pair(&into, links[i].to), std::pair(&outOf, links[i].from)})
                if (end == node.id && (!oldest->contains(end) || links[i].id < links[oldest->at(end)].id))
                    (*oldest)[end] = i;
    }
    const auto is = [](const auto& oldest, NodeId shaper, std::size_t link) {
        return oldest.contains(shaper) && oldest.at(shaper) == link;
    };

    std::vector<LinkId> salts(links.size(), LinkId::None);
    for (std::size_t i = 0; i < links.size(); ++i) {
        if (is(into, links[i].to, i))
            continue;
        salts[i] = links[i].id;
        for (std::size_t at = i; is(outOf, links[at].from, at) && into.contains(links[at].from);) {
            at = into.at(links[at].from);
            salts[i] = std::min(salts[i], links[at].id);
        }
    }
    return salts;
}

} // namespace meristem
