#include "core/evaluate/baking/card_baker.h"

#include "core/components/card.h"
#include "core/components/plant.h"
#include "core/document/edits.h"
#include "core/document/groups.h"
#include "core/document/topology.h"

#include <utility>

namespace meristem {
namespace {

constexpr int draftResolution = 192;
/// All the variants are held at once, so each gets a part of a plant's budget.
constexpr std::size_t budgetShare = 8;

Budget twigBudget() {
    Budget budget;
    budget.parts /= budgetShare;
    budget.triangles /= budgetShare;
    return budget;
}

/// One modelled twig that stands upright and turns its leaves between the planes, without all that cannot
/// change it.
Document twigOf(const Document& document, std::size_t card) {
    const std::vector<bool> reached = Topology(document).reach(card);
    std::vector<NodeId> members;
    for (std::size_t i = 0; i < reached.size(); ++i)
        if (reached[i])
            members.push_back(document.nodes[i].id);
    Document twig = extract(withoutPhotograph(withFlagsOfGroups(document)), members);
    const NodeId root = twig.root().id;
    const NodeId own = document.nodes[card].id;
    std::erase_if(twig.links, [&](const Link& link) { return link.from == root; });
    twig.links.push_back({LinkId::None, root, own, LinkKind::Tip});
    for (Node& node : twig.nodes) {
        node.position = {};
        node.solo = node.solo && !isCard(node);
        if (node.id == own)
            node.values = addNode({}, cardType(), "card").value().document.root().values;
        if (isCard(node))
            node.values[cardType().baked.index] = false;
        // A twig alone has no crown to answer to, and its open side is that of the light.
        const auto number = [&](std::string_view key) {
            return node.type->findParameter(key)
                .map([&](std::size_t i) { return &std::get<Number>(node.values[i]); })
                .value_or(nullptr);
        };
        if (Number* light = number("face_light")) {
            light->value = glm::mix(light->value, 1.0, std::exchange(*number("face_outward"), {}).value);
            *number("shade_thinning") = {};
        }
    }
    const double planes = document.nodes[card][cardType().planes].value;
    const PlantType& plant = plantType();
    for (const auto& [key, value] : {std::pair(plant.scale, 1.0),
                                     {plant.lightElevation, 20},
                                     {plant.lightDirection, 90 * (planes - 1) / planes},
                                     {plant.occlusion, 0},
                                     {plant.crownNormals, 0}})
        twig.nodes.front().values[key.index] = Number{value};
    return twig;
}

} // namespace

bool CardBaker::prepare(const Document& document, Baking baking) {
    m_baking = baking;
    const CardType& type = cardType();
    std::erase_if(m_bakes, [&](const auto& entry) {
        return !document.find(entry.first) || !isBakedCard(*document.find(entry.first));
    });
    bool holds = true;
    for (std::size_t i = 0; i < document.nodes.size(); ++i) {
        const Node& node = document.nodes[i];
        if (!isBakedCard(node))
            continue;
        const auto whole = [&](Key<Number> key) { return static_cast<int>(node[key].value); };
        Order order{twigOf(document, i),
                    whole(type.variants),
                    {whole(type.planes), whole(type.corners), 512 << static_cast<int>(node[type.resolution])},
                    node.name};
        if (!m_bakes.contains(node.id))
            m_bakes.emplace(node.id, Bake{.pipeline = Pipeline(Axes::Omit, twigBudget())});
        Bake& bake = m_bakes.at(node.id);
        bake.asked = false;
        if (order != bake.order || std::ranges::any_of(bake.files, &FileStamp::isStale) ||
            (bake.atlas && bake.baking < baking)) {
            bake = {std::move(order), std::move(bake.pipeline)};
            holds = false;
        }
    }
    return holds;
}

std::shared_ptr<const CardAtlas> CardBaker::bake(NodeId card, float scale, const std::stop_token& stop) {
    Bake& bake = m_bakes.at(card);
    if (std::exchange(bake.asked, true) || (bake.atlas && bake.scale == scale))
        return bake.atlas;
    bake.atlas.reset();
    Document twig = bake.order.twig;
    twig.find(card)->values[cardType().size.index] = Number{scale};
    std::vector<Scene> scenes;
    for (int variant = 0; variant < bake.order.variants; ++variant) {
        std::optional<Plant> grown = bake.pipeline.run(twig, stop);
        if (!grown)
            return nullptr;

        bake.files = std::move(grown->files);
        bake.problems = std::move(grown->problems);
        if (grown->grown->overBudget)
            bake.problems.front().error.message +=
                fmt::format(". A twig on a card may have 1/{} of a whole plant's limits", budgetShare);
        if (!bake.problems.empty())
            return nullptr;
        scenes.push_back(std::move(grown->scene));
        // Unlike a new seed, this also varies the nodes whose seed is locked.
        for (Node& node : twig.nodes)
            node.reseed += 1000;
    }
    CardRecipe recipe = bake.order.recipe;
    if (m_baking == Baking::Draft) {
        recipe.resolution = draftResolution;
        recipe.rays = 1;
    }
    CardAtlas atlas = bakeCards(scenes, recipe, stop);
    if (stop.stop_requested())
        return nullptr;
    atlas.material.name = bake.order.name + " atlas";
    bake.scale = scale;
    bake.baking = m_baking;
    return bake.atlas = std::make_shared<CardAtlas>(std::move(atlas));
}

bool CardBaker::isDraft() const {
    return std::ranges::any_of(m_bakes, [](const auto& entry) {
        return entry.second.atlas && entry.second.baking == Baking::Draft;
    });
}

std::vector<Problem> CardBaker::problems() const {
    std::vector<Problem> all;
    for (const auto& [card, bake] : m_bakes)
        all.insert(all.end(), bake.problems.begin(), bake.problems.end());
    return all;
}

Document withoutCardedTwigs(Document document) {
    for (const Node& node : document.nodes)
        if (isBakedCard(node))
            std::erase_if(document.links, [&](const Link& link) { return link.from == node.id; });
    return document;
}

Document withSoloThroughCards(Document document) {
    if (std::ranges::none_of(document.nodes, isCard))
        return document;
    document = withFlagsOfGroups(std::move(document));
    const std::vector<Node> before = document.nodes;
    const Topology topology(document);
    for (std::size_t card = 0; card < before.size(); ++card) {
        if (!isCard(before[card]))
            continue;
        const std::vector<bool> reached = topology.reach(card);
        for (std::size_t i = 0; i < reached.size(); ++i) {
            document.nodes[i].solo |= reached[i] && before[card].solo && !before[i].hidden;
            document.nodes[card].solo |= reached[i] && before[i].solo;
        }
    }
    return document;
}

} // namespace meristem
