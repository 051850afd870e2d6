#include "core/evaluate/grow.h"

#include "core/components/branch/finish_wood.h"
#include "core/components/plant.h"
#include "core/document/topology.h"
#include "core/editing/drawn_stems.h"
#include "core/editing/marked_sockets.h"
#include "core/evaluate/obstacles/obstacles.h"
#include "core/evaluate/passes.h"
#include "core/evaluate/shaper.h"
#include "core/evaluate/shaping/link_salts.h"
#include "core/evaluate/shaping/shaping.h"

#include <map>
#include <set>

namespace meristem {
namespace {

/// For each node that a recursion has come back to, how many times.
using Repeats = std::map<std::size_t, int>;

constexpr int mostShapersInRow = 100;
constexpr int afterShapers = std::numeric_limits<int>::max();

/// Paths that reach a node in the same state grow together. Generations grow in this order.
struct Generation {
    /// It leads to no stem, and so waits until the wood has its final thickness.
    bool foliage;
    /// Shapers add nothing to it.
    int depth;
    /// Shapers go first, in the order that they follow each other. Other nodes have afterShapers.
    int turn;
    std::size_t node;
    Repeats repeats;
    /// For a drawn stem, which grows on its own: its place in Grower::m_starts.
    std::optional<std::size_t> start;

    auto operator<=>(const Generation&) const = default;
};

struct Wanted {
    bool tip = false;
    bool each = false;
    /// Those that the links to each socket name.
    std::set<std::string> symbols;

    void add(const Link& link) {
        (link.kind == LinkKind::Each ? each : tip) = true;
        if (link.kind == LinkKind::Each && !link.symbol.empty())
            symbols.insert(link.symbol);
    }
};

struct Route {
    Topology::Edge edge;
    Wanted sockets;
};

bool isShaping(const Node& node) {
    return node.type->info().role == Role::Shaper;
}

std::string describeLimit(const Budget& budget, Budget::Limit limit) {
    switch (limit) {
    case Budget::Limit::Triangles:
        return fmt::format("{} triangles", fmt::group_digits(budget.triangles));
    case Budget::Limit::Joints:
        return fmt::format("{} joints", fmt::group_digits(budget.joints));
    case Budget::Limit::Generations:
        return fmt::format("{} generations", fmt::group_digits(budget.generations));
    case Budget::Limit::Rewriting:
        return fmt::format("{} operations for L-systems", fmt::group_digits(budget.rewriting));
    default:
        return fmt::format("{} stems and organs", fmt::group_digits(budget.parts));
    }
}

class Grower {
public:
    Grower(const Document& document, const Budget& budget, std::stop_token stop, CardBaker* cards,
           Naming naming)
        : m_document(document), m_topology(document), m_drawn(document, m_topology),
          m_salts(linkSalts(document)), m_allowance(budget), m_budget(budget), m_stop(std::move(stop)),
          m_environment(plantType().environment(document.root())) {
        m_environment.cards = cards;
        m_environment.naming = naming;
        m_environment.reseeded = reseedsOf(document);
        m_settings.reserve(document.nodes.size());
        for (std::size_t node = 0; node < document.nodes.size(); ++node) {
            m_settings.emplace_back(document.nodes[node], document.seed);
            m_isFoliage.push_back(!leadsToStem(node));
        }
        m_plant.instances.resize(document.nodes.size());
        m_plant.sockets.resize(document.nodes.size());
        m_plant.skeleton.sections.resize(document.nodes.size());
    }

    GrownPlant run() {
        m_waiting[{m_isFoliage[0], 0, afterShapers, 0, {}}];
        startDrawings({}, noStem);
        growWhile(false);
        if (!m_stop.stop_requested())
            applyDaVincisRule(m_plant.skeleton);
        growWhile(true);
        Obstacles obstacles(m_anchors, m_plant, m_settings, m_budget, m_stop);
        for (Problem& problem : applyShapers(m_plant.skeleton, std::move(m_anchors), m_settings, m_budget,
                                             m_stop, m_plant.spaces))
            report(indexOf(m_document, problem.node), std::move(problem.error));
        settleWood(m_plant.skeleton, m_settings, m_stop);
        if (const auto node = obstacles.turnAside())
            reportLimit(*node);
        if (const auto node = finishWood(m_plant.skeleton, m_settings, m_budget, m_stop))
            reportLimit(*node);
        if (const auto node = obstacles.finish())
            reportLimit(*node);
        m_drawn.finish(m_plant.skeleton, m_stop);
        m_plant.left = m_budget;
        m_plant.overBudget = m_budget.reached != Budget::Limit::None;
        m_plant.scale = m_document.root()[plantType().scale].value;
        if (!m_stop.stop_requested())
            scaleSkeleton(m_plant.skeleton, static_cast<float>(m_plant.scale));
        for (std::size_t node = 0; node < m_settings.size(); ++node)
            for (const std::size_t parameter : m_settings[node].failedFormulas())
                report(node, {std::string(failedFormulaAdvice),
                              {.key = m_document.nodes[node].type->parameters()[parameter].key}});
        return std::move(m_plant);
    }

private:
    [[nodiscard]] bool leadsToStem(std::size_t start) const {
        const std::vector<bool> reached = m_topology.reach(start);
        for (std::size_t node = 0; node < reached.size(); ++node)
            if (reached[node] && m_document.nodes[node].type->info().role == Role::Stem)
                return true;
        return false;
    }

    void report(std::size_t index, Error error) {
        const Node& node = m_document.nodes[index];
        if (std::ranges::count(m_plant.problems, node.id, &Problem::node) == 0)
            m_plant.problems.push_back({node.id, std::move(error)});
    }

    void reportLimit(std::size_t node) {
        report(node, {fmt::format("this takes the plant past its limit of {}. Lower a count, a resolution or "
                                  "the depth of a recursion",
                                  describeLimit(m_allowance, m_budget.reached))});
    }

    void growWhile(bool foliage) {
        while (!m_waiting.empty() && m_waiting.begin()->first.foliage == foliage &&
               m_budget.reached == Budget::Limit::None && !m_stop.stop_requested()) {
            auto next = m_waiting.extract(m_waiting.begin());
            if (m_budget.generations-- == 0)
                m_budget.reached = Budget::Limit::Generations;
            else
                growGeneration(next.key(), std::move(next.mapped()));
            if (m_budget.reached != Budget::Limit::None)
                reportLimit(next.key().node);
        }
    }

    /// `parent` is the generation of the stem that they start on.
    void startDrawings(const Generation& parent, std::uint32_t stem) {
        for (DrawnStems::Start& start : m_drawn.startingOn(m_plant.skeleton, stem)) {
            Generation own{false,          parent.depth + 1, start.route.size() > 1 ? 0 : afterShapers,
                           start.route[0], parent.repeats,   m_starts.size()};
            for (const std::size_t node : start.repeated)
                ++own.repeats[node];
            start.socket.depth = parent.depth;
            m_waiting[own].add(std::make_shared<StoredSockets>(Buffer<Socket>{start.socket}), LinkId::None);
            m_starts.push_back(std::move(start));
        }
    }

    /// A drawn stem's socket follows no link, but goes straight to the next node of its route.
    void handOnDrawing(Generation generation, std::span<const std::size_t> route,
                       const Offspring& offspring) {
        generation.node = route[++generation.turn];
        generation.turn = generation.turn + 1 < std::ssize(route) ? generation.turn : afterShapers;
        if (offspring.each->size() > 0)
            m_waiting[generation].add(offspring.each, LinkId::None);
    }

    /// The sockets as hand edits need them.
    Sockets marked(const Generation& generation, Sockets sockets, bool bearsAny) {
        const Role role = m_document.nodes[generation.node].type->info().role;
        if (role == Role::Stem && !m_environment.reseeded.salts.empty())
            return reseededSockets(std::move(sockets), m_environment.reseeded);
        if (m_environment.naming == Naming::Skip || !generation.foliage || !bearsAny ||
            (role != Role::Organ && role != Role::Multiplier))
            return sockets;
        const std::size_t count = m_budget.atMost(sockets.size());
        return clusteredSockets(std::move(sockets), count, static_cast<NodeIndex>(generation.node),
                                m_plant.skeleton, m_stop);
    }

    void growGeneration(const Generation& generation, Sockets arrived) {
        const std::vector<Route> routes = routesFrom(generation);
        const Sockets sockets = marked(generation, std::move(arrived), !routes.empty());
        const DrawnStems::Start* start = generation.start ? &m_starts[*generation.start] : nullptr;
        const auto firstStem = static_cast<std::uint32_t>(m_plant.skeleton.stems.size());
        Growth growth{m_settings[generation.node],
                      static_cast<NodeIndex>(generation.node),
                      sockets,
                      std::ranges::any_of(routes, [](const Route& route) { return route.sockets.tip; }),
                      std::ranges::any_of(routes, [](const Route& route) { return route.sockets.each; }),
                      m_environment,
                      m_plant.skeleton,
                      m_budget,
                      m_stop};
        for (const Route& route : routes)
            for (const std::string& symbol : route.sockets.symbols)
                if (std::ranges::count(growth.symbols, symbol) == 0)
                    growth.symbols.push_back(symbol);
        const Node& node = m_document.nodes[generation.node];
        growth.stemUnder = [this](const Socket& socket) { return m_anchors.stemUnder(socket); };
        growth.memory = &m_memories[node.type];
        const auto& type = dynamic_cast<const Component&>(*node.type);
        auto offspring =
            start && !isShaping(node) ? m_drawn.grow(start->drawing, type, growth) : type.grow(growth);
        if (offspring && isShaping(node))
            offspring = anchored(generation, offspring->each, growth.wantsTip || growth.wantsEach);
        if (m_stop.stop_requested())
            return;
        m_anchors.claim(m_plant.skeleton);
        if (!offspring)
            return report(generation.node, offspring.error());
        if (start && isShaping(node))
            return handOnDrawing(generation, start->route, *offspring);
        restoreNames(std::span(m_plant.skeleton.stems).subspan(firstStem), m_environment.reseeded);
        for (std::uint32_t stem = firstStem; !m_drawn.empty() && stem < m_plant.skeleton.stems.size(); ++stem)
            startDrawings(generation, stem);
        m_plant.instances[generation.node] += generation.node == 0 ? 1 : sockets.size();
        m_plant.sockets[generation.node] += offspring->each ? offspring->each->size() : 0;
        // A multiplier's named sockets are among those that it offers to all.
        if (m_document.nodes[generation.node].type->info().role != Role::Multiplier)
            for (const auto& [symbol, source] : offspring->named)
                m_plant.sockets[generation.node] += source->size();
        handOn(generation, routes, *offspring);
    }

    void handOn(const Generation& generation, std::span<const Route> routes, const Offspring& offspring) {

        for (const auto& [edge, wanted] : routes) {
            const bool shapes = generation.turn != afterShapers;
            const int turn = shapes ? generation.turn + 1 : 0;
            Generation next{m_isFoliage[edge.target], generation.depth + (shapes ? 0 : 1),
                            isShaping(m_document.nodes[edge.target]) ? turn : afterShapers, edge.target,
                            generation.repeats};
            if (m_topology.closesCycle(edge.link))
                ++next.repeats[edge.target];
            const auto offer = [&, link = m_salts[edge.link]](const auto& source) {
                if (source->size() > 0)
                    m_waiting[next].add(source, link);
            };
            const bool byName = !offspring.named.empty() && !wanted.symbols.empty();
            if (byName)
                for (const std::string& symbol : wanted.symbols)
                    offer(offspring.named.at(symbol));
            else if (wanted.each)
                offer(offspring.each);
            if (wanted.tip && (byName || !wanted.each || offspring.tip != offspring.each))
                offer(offspring.tip);
        }
    }

    /// A shaper that is switched off leaves no trace on its sockets.
    Result<Offspring> anchored(const Generation& generation,
                               const std::shared_ptr<const SocketSource>& sockets, bool isUsed) {
        if (generation.turn >= mostShapersInRow)
            return fail({}, "at most {} shapers can follow each other", mostShapersInRow);
        const Node& node = m_document.nodes[generation.node];
        const Shaper* shaper = shaperOf(node);
        if (!isUsed || node.hidden ||
            (shaper && m_settings[generation.node][shaper->keys().strength].isZero()))
            return Offspring{sockets, sockets};
        return m_anchors.add(static_cast<NodeIndex>(generation.node), sockets, m_plant.skeleton, m_stop)
            .map([](const auto& marked) {
                return Offspring{marked, marked};
            });
    }

    [[nodiscard]] bool mayFollow(Topology::Edge edge, const Repeats& repeats) const {
        const auto found = repeats.find(edge.target);
        return !m_topology.closesCycle(edge.link) ||
               (found == repeats.end() ? 0 : found->second) < m_document.links[edge.link].depth;
    }

    [[nodiscard]] LinkKind kindOf(Topology::Edge edge) const { return m_document.links[edge.link].kind; }

    /// A last link takes the sockets where the recursion would have gone on, or the tip if there is none.
    [[nodiscard]] Wanted socketsOfLastLinks(const Generation& generation) const {
        const auto recurses = [&](Topology::Edge edge) { return kindOf(edge) != LinkKind::Last; };
        const auto open = [&](Topology::Edge edge) {
            return recurses(edge) && mayFollow(edge, generation.repeats);
        };
        Wanted wanted;
        for (const Topology::Edge& edge : m_topology.edgesFrom(generation.node)) {
            if (open(edge) && m_topology.reach(edge.target, open)[generation.node])
                return {};
            if (recurses(edge) && m_topology.reach(edge.target, recurses)[generation.node])
                wanted.add(m_document.links[edge.link]);
        }
        wanted.tip = wanted.tip || !wanted.each;
        return wanted;
    }

    [[nodiscard]] std::vector<Route> routesFrom(const Generation& generation) const {
        std::vector<Route> routes;
        std::optional<Wanted> last;
        for (const Topology::Edge& edge : m_topology.edgesFrom(generation.node)) {
            if (!mayFollow(edge, generation.repeats))
                continue;
            const LinkKind kind = kindOf(edge);
            if (kind == LinkKind::Last && !last)
                last = socketsOfLastLinks(generation);
            routes.push_back({edge, kind == LinkKind::Last ? *last : Wanted{}});
            if (kind != LinkKind::Last)
                routes.back().sockets.add(m_document.links[edge.link]);
        }
        return routes;
    }

    const Document& m_document;
    const Topology m_topology;
    DrawnStems m_drawn;
    std::vector<DrawnStems::Start> m_starts;
    const std::vector<LinkId> m_salts;
    const Budget m_allowance;
    Budget m_budget;
    std::stop_token m_stop;
    Environment m_environment;
    std::vector<Settings> m_settings;
    std::vector<bool> m_isFoliage;
    GrownPlant m_plant;
    Anchors m_anchors;
    std::map<const NodeType*, std::any> m_memories;
    std::map<Generation, Sockets> m_waiting;
};

} // namespace

GrownPlant grow(const Document& document, const Budget& budget, const std::stop_token& stop, CardBaker* cards,
                Naming naming) {
    return Grower(document, budget, stop, cards, naming).run();
}

} // namespace meristem
