#pragma once

#include "core/document/hand_edits.h"
#include "core/document/topology.h"

namespace meristem {

/// For asking what grows: links the root to each node that grows only where it is drawn. Those links come
/// last, and have no id.
inline Document withDrawnLinked(Document document) {
    std::vector<bool> grows = Topology(document).reach(0);
    for (const HandEdit& edit : document.edits.all()) {
        const std::size_t node = indexOf(document, edit.node);
        if (node < grows.size() && !grows[node] && !edit.changes.empty() &&
            std::holds_alternative<Draw>(edit.changes.front().change)) {
            document.links.push_back({.from = document.root().id, .to = edit.node, .kind = LinkKind::Tip});
            grows[node] = true;
        }
    }
    return document;
}

} // namespace meristem
