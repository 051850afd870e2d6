#include "core/editing/marked_sockets.h"

#include "core/document/hand_edits.h"

namespace meristem {
namespace {

/// Calls `mark(index, socket)` for each socket that it hands out.
template <typename Mark>
class MarkedSockets : public SocketSource {
public:
    MarkedSockets(Sockets sockets, Mark mark) : m_sockets(std::move(sockets)), m_mark(std::move(mark)) {}

    [[nodiscard]] std::size_t size() const override { return m_sockets.size(); }

    void fill(std::size_t first, std::span<Socket> sockets) const override {
        m_sockets.fill(first, sockets);
        for (Socket& socket : sockets)
            m_mark(first++, socket);
    }

private:
    Sockets m_sockets;
    Mark m_mark;
};

template <typename Mark>
Sockets marked(Sockets sockets, Mark mark) {
    Sockets outer;
    outer.add(std::make_shared<MarkedSockets<Mark>>(std::move(sockets), std::move(mark)), LinkId::None);
    return outer;
}

} // namespace

Reseeds reseedsOf(const Document& document) {
    Reseeds reseeds;
    for (const HandEdit& edit : document.edits.all())
        for (const PartChange& each : edit.changes)
            if (edit.enabled && std::holds_alternative<Reseed>(each.change))
                reseeds.salts[each.part] = edit.id;
    return reseeds;
}

Sockets reseededSockets(Sockets sockets, const Reseeds& reseeds) {
    return marked(std::move(sockets),
                  [&reseeds](std::size_t, Socket& socket) { socket.id = reseeds(socket.id); });
}

void restoreNames(std::span<Stem> stems, const Reseeds& reseeds) {
    if (reseeds.salts.empty() || stems.empty())
        return;
    std::map<PartName, PartName> originals;
    for (const auto& [name, salt] : reseeds.salts)
        originals[PartName{reseeds(static_cast<std::uint64_t>(name))}] = name;
    for (Stem& stem : stems)
        if (const auto found = originals.find(stem.name()); found != originals.end())
            stem.alias = found->second;
}

Sockets clusteredSockets(Sockets sockets, std::size_t count, NodeIndex node, Skeleton& skeleton,
                         const std::stop_token& stop) {
    const std::size_t before = skeleton.clusters.size();
    skeleton.clusters.resize(before + count);
    sockets.forEachBlock(count, stop, [&](std::size_t first, std::span<const Socket> block) {
        for (const Socket& socket : block)
            skeleton.clusters[before + first++] = {PartName{socket.id}, socket.cluster, node};
    });
    return marked(std::move(sockets), [before, count](std::size_t index, Socket& socket) {
        if (index < count)
            socket.cluster = static_cast<ClusterIndex>(before + index + 1);
    });
}

} // namespace meristem
