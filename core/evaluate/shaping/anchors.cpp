#include "core/evaluate/shaping/anchors.h"

namespace meristem {
namespace {

/// Set in Attachment::stem where that names an anchor.
constexpr std::uint32_t anchorBit = 1U << 31;
constexpr int deepestNesting = 500;

class AnchoredSockets : public SocketSource {
public:
    AnchoredSockets(std::shared_ptr<const SocketSource> source, std::size_t firstAnchor)
        : m_source(std::move(source)), m_firstAnchor(firstAnchor) {}

    [[nodiscard]] std::size_t size() const override { return m_source->size(); }

    void fill(std::size_t first, std::span<Socket> sockets) const override {
        m_source->fill(first, sockets);
        for (auto anchor = static_cast<AnchorIndex>(m_firstAnchor + first); Socket & socket : sockets)
            socket.parent.stem = anchorBit | anchor++;
    }

private:
    std::shared_ptr<const SocketSource> m_source;
    std::size_t m_firstAnchor;
};

} // namespace

Result<std::shared_ptr<const SocketSource>> Anchors::add(NodeIndex shaper,
                                                         std::shared_ptr<const SocketSource> sockets,
                                                         Skeleton& skeleton, const std::stop_token& stop) {
    claimNew(skeleton);
    const std::size_t first = all.size();
    all.resize(first + sockets->size());
    forEachBlock(sockets->size(), socketsPerBlock, stop, [&](std::size_t from, std::size_t to) {
        PerSocket<Socket> block;
        sockets->fill(from, {block.data(), to - from});
        for (std::size_t i = from; i < to; ++i) {
            Socket& socket = block[i - from];
            const AnchorIndex outer = resolve(socket.parent);
            all[first + i] = {socket, outer, shaper,
                              static_cast<std::uint16_t>(outer == noAnchor ? 1 : all[outer].level + 1)};
        }
    });
    if (!stop.stop_requested() &&
        std::ranges::any_of(std::span(all).subspan(first),
                            [](const Anchor& anchor) { return anchor.level > deepestNesting; })) {
        all.resize(first);
        return fail({}, "shapers can lie at most {} deep within each other. Lower the depth of the recursion",
                    deepestNesting);
    }
    return std::make_shared<AnchoredSockets>(std::move(sockets), first);
}

void Anchors::claim(Skeleton& skeleton) {
    if (!all.empty())
        claimNew(skeleton);
}

std::uint32_t Anchors::stemUnder(const Socket& socket) const {
    Attachment attachment = socket.parent;
    if (!all.empty())
        resolve(attachment);
    return attachment.stem;
}

AnchorIndex Anchors::resolve(Attachment& attachment) const {
    if (attachment.stem == noStem)
        return noAnchor;
    if ((attachment.stem & anchorBit) == 0)
        return ofStem[attachment.stem];
    const AnchorIndex anchor = attachment.stem & ~anchorBit;
    attachment = all[anchor].socket.parent;
    return anchor;
}

void Anchors::claimNew(Skeleton& skeleton) {
    while (ofStem.size() < skeleton.stems.size())
        ofStem.push_back(resolve(skeleton.stems[ofStem.size()].parent));
    while (ofOrgan.size() < skeleton.organs.size())
        ofOrgan.push_back(resolve(skeleton.organs[ofOrgan.size()].parent));
    while (ofPiece.size() < skeleton.prototypes.size()) {
        std::vector<AnchorIndex> anchors;
        for (Piece& piece : skeleton.prototypes[ofPiece.size()].pieces)
            anchors.push_back(resolve(piece.parent));
        ofPiece.push_back(std::move(anchors));
    }
}

} // namespace meristem
