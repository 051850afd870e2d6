#pragma once

#include "core/evaluate/pipeline.h"
#include "core/trace/card_atlas.h"

#include <map>

namespace meristem {

/// Bakes the twigs of a document's cards when growth asks for them, and keeps each bake for as long as it
/// holds.
class CardBaker {
public:
    /// Call it before growing. False if the last growth's cards will no longer do.
    bool prepare(const Document& document, Baking baking);

    /// The twigs are grown at `scale`, unless this node has been baked since prepare(). Null if the twig has
    /// problems, or `stop` was requested.
    std::shared_ptr<const CardAtlas> bake(NodeId card, float scale, const std::stop_token& stop);

    /// Whether any card shows a rough bake.
    [[nodiscard]] bool isDraft() const;
    [[nodiscard]] std::vector<Problem> problems() const;

private:
    /// All that a bake follows from.
    struct Order {
        Document twig;
        int variants = 0;
        CardRecipe recipe;
        std::string name;

        bool operator==(const Order&) const = default;
    };

    struct Bake {
        Order order;
        Pipeline pipeline;
        float scale = 0;
        Baking baking = Baking::Draft;
        std::shared_ptr<const CardAtlas> atlas;
        std::vector<Problem> problems;
        std::vector<FileStamp> files;
        /// This growth has asked for it.
        bool asked = false;
    };

    std::map<NodeId, Bake> m_bakes;
    Baking m_baking = Baking::Final;
};

/// The document without the links that leave its baked cards, so that their twigs do not grow.
Document withoutCardedTwigs(Document document);

/// A solo card shows its twig, and a solo part of the twig shows the card.
Document withSoloThroughCards(Document document);

} // namespace meristem
