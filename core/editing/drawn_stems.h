#pragma once

#include "core/document/hand_edits.h"
#include "core/document/topology.h"
#include "core/evaluate/component.h"

namespace meristem {

/// Grows the stems that the artist has drawn. Each grows as any shoot of its node would, at the scale that
/// suits the stroke's length. Its leading stems are then laid along the stroke before anything grows on them,
/// so that what does knows which way is up.
class DrawnStems {
public:
    /// Both must outlive it.
    DrawnStems(const Document& document, const Topology& topology);

    struct Start {
        std::size_t drawing;
        Socket socket;
        /// The shapers that its siblings pass, and then its own node.
        std::vector<std::size_t> route;
        /// The nodes that a recursion comes back to on the way.
        std::vector<std::size_t> repeated;
    };

    [[nodiscard]] bool empty() const { return m_drawings.empty(); }
    /// Those that start on a stem, or with noStem on the ground. The sockets' depth is left at zero.
    [[nodiscard]] std::vector<Start> startingOn(const Skeleton& skeleton, std::uint32_t stem) const;

    /// `growth` has the drawing's one socket.
    [[nodiscard]] Result<Offspring> grow(std::size_t drawing, const Component& type, const Growth& growth);

    /// Puts them back on their strokes, which shapers and sag take them off, and gives them their thickness.
    void finish(Skeleton& skeleton, const std::stop_token& stop) const;

private:
    struct Drawing {
        const Draw* draw;
        std::size_t node;
        /// Of its base, within the frame of its stroke. Known once it has grown.
        glm::quat base = noTurn;
    };

    void findRoute(std::size_t from, Start& start) const;

    const Document& m_document;
    const Topology& m_topology;
    std::vector<Drawing> m_drawings;
    std::multimap<PartName, std::size_t> m_byParent;
};

} // namespace meristem
