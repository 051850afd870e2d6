#pragma once

#include "core/base/error.h"
#include "core/evaluate/socket.h"

namespace meristem {

/// A place in Anchors::all.
using AnchorIndex = std::uint32_t;
inline constexpr AnchorIndex noAnchor = std::numeric_limits<AnchorIndex>::max();

/// One shaper at one socket.
struct Anchor {
    Socket socket;
    /// The anchor that this one grew below.
    AnchorIndex outer;
    NodeIndex shaper;
    /// 1 for one that is below no other.
    std::uint16_t level;
};

/// Follows which parts grow below which shapers. A socket that has passed a shaper names its anchor in place
/// of its parent stem, so every component hands the anchor on without knowing of it.
struct Anchors {
    Buffer<Anchor> all;
    /// The innermost anchor of each part. They stay empty while there is no anchor.
    std::vector<AnchorIndex> ofStem;
    std::vector<AnchorIndex> ofOrgan;
    /// For each prototype, those of its pieces.
    std::vector<std::vector<AnchorIndex>> ofPiece;

    /// Anchors a shaper at each socket, and returns the sockets that say so.
    Result<std::shared_ptr<const SocketSource>> add(NodeIndex shaper,
                                                    std::shared_ptr<const SocketSource> sockets,
                                                    Skeleton& skeleton, const std::stop_token& stop);

    /// Notes the anchors of the parts that are new, and gives those parts their real parents.
    void claim(Skeleton& skeleton);

    [[nodiscard]] std::uint32_t stemUnder(const Socket& socket) const;

private:
    AnchorIndex resolve(Attachment& attachment) const;
    void claimNew(Skeleton& skeleton);
};

} // namespace meristem
