#include "core/components/lsystem/lsystem.h"

#include "core/base/text.h"
#include "core/components/catalogue.h"
#include "core/components/lsystem/planter.h"
#include "core/components/plant.h"
#include "core/evaluate/grow.h"
#include "core/lsystem/outline.h"
#include "core/turtle/strokes.h"

#include <set>

namespace meristem {
namespace {

constexpr char32_t noLetter = 0xffff'ffff;
/// For a text that does not say.
constexpr double usualSteps = 4;
/// What setting one instance up costs, in the units of Budget::rewriting.
constexpr std::size_t workPerInstance = 1000;
/// Instances are drawn side by side while together they are about this small.
constexpr std::size_t workPerBatch = 8'000'000;

/// Derives and draws one generation.
class Generation {
public:
    Generation(const LSystemType& type, const LSystemModel& model, Growth& growth)
        : m_type(type), m_model(model), m_growth(growth), m_budget(growth.budget),
          m_planter(type, model, growth) {
        const Alphabet& alphabet = model.grammar.alphabet;
        for (const std::string& symbol : growth.symbols) {
            const auto found = std::ranges::find(alphabet, symbol, &Symbol::text);
            m_letters += found == alphabet.end() ? noLetter : found->letter;
        }
    }

    Result<Offspring> grow() {
        const std::size_t count = m_growth.sockets.size();
        PerSocket<Socket> sockets;
        for (std::size_t done = 0; done < count && m_budget.reached == Budget::Limit::None;) {
            const std::size_t together =
                done == 0 ? 1 : std::clamp<std::size_t>(workPerBatch / m_mostWork, 1, sockets.size());
            const std::span<Socket> batch(sockets.data(), std::min(together, count - done));
            m_growth.sockets.fill(done, batch);
            if (const Result<> grown = growBatch(batch); !grown || m_growth.stop.stop_requested())
                return grown.map([] { return Offspring{}; });
            done += batch.size();
        }
        return m_planter.finish();
    }

private:
    struct Attempt {
        Result<turtle::Drawing> drawing;
        std::size_t work = workPerInstance;
    };

    /// Each gets an equal share of the budget, so that the outcome does not depend on the threads. One that
    /// needs more is drawn again on its own.
    Result<> growBatch(std::span<const Socket> batch) {
        std::vector<Attempt> attempts(batch.size());
        forEachBlock(batch.size(), 1, m_growth.stop,
                     [&](std::size_t i, std::size_t) { attempts[i] = attempt(batch[i], batch.size()); });
        for (std::size_t i = 0;
             i < batch.size() && m_budget.reached == Budget::Limit::None && !m_growth.stop.stop_requested();
             ++i) {
            Attempt& one = attempts[i];
            if (batch.size() > 1 && (!one.drawing || one.drawing->full != turtle::Drawing::Full::No)) {
                m_budget.rewriting -= std::min(m_budget.rewriting, one.work);
                one = attempt(batch[i], 1);
            }
            const bool fits = one.work <= m_budget.rewriting;
            m_budget.rewriting -= std::min(m_budget.rewriting, one.work);
            m_mostWork = std::max(m_mostWork, one.work);
            if (!one.drawing) {
                Error error = one.drawing.error();
                error.place.key = error.place.key.empty() && !error.place.file.empty() ? "files" : "rules";
                return fail(std::move(error));
            }
            if (m_growth.stop.stop_requested())
                break;
            m_planter.plant(*one.drawing, batch[i]);
            for (const auto& buds : one.drawing->buds)
                m_buds += buds.size();
            if (!fits)
                m_budget.reached = Budget::Limit::Rewriting;
        }
        return {};
    }

    Attempt attempt(const Socket& socket, std::size_t sharers) {
        LSystemInstance instance(m_type, m_model, m_growth.settings, socket);
        turtle::Setup& setup = instance.setup;
        setup.looks = m_planter.looks();
        setup.sockets = m_letters;
        setup.wantsTips = m_growth.wantsTip || (m_growth.wantsEach && m_letters.empty());
        setup.limits = {(m_budget.parts - std::min(m_budget.parts, m_buds)) / sharers,
                        m_budget.triangles / sharers};

        const Reseeds& reseeded = m_growth.environment.reseeded;
        Attempt made;
        Result<Word> own;
        if (!m_sharedWord) {
            instance.options.lineage = needsLineage();
            instance.options.namesBranches = m_growth.environment.naming == Naming::All;
            if (!reseeded.salts.empty())
                instance.options.branchSalt = [&](std::uint64_t bracket) {
                    const auto name = static_cast<std::uint64_t>(turtle::branchName(bracket, setup));
                    return reseeded(name) ^ name;
                };
            instance.options.homomorphism = true;
            instance.options.kept = m_letters;
            instance.options.stop = m_growth.stop;
            const DerivationBudget share{DerivationBudget().modules / sharers, m_budget.rewriting / sharers};
            DerivationBudget left = share;
            own = instance.derive(left);
            made.work += share.work - left.work;
            if (!own)
                return {fail(own.error()), made.work};
        }
        made.drawing =
            turtle::draw(m_sharedWord ? *m_sharedWord : *own, m_model.grammar.alphabet, setup, m_growth.stop);
        made.work += made.drawing ? made.drawing->work : 0;
        // The first instance is always alone in its batch.
        if (!m_sharedWord && m_growth.sockets.size() > 1 && reseeded.salts.empty() &&
            !LSystemInstance::wordVaries(m_type, m_model, m_growth.settings))
            m_sharedWord = std::move(*own);
        return made;
    }

    [[nodiscard]] bool needsLineage() const {
        const Settings& settings = m_growth.settings;
        const bool turnsAtRandom = m_model.grammar.notation == Notation::Houdini &&
                                   std::ranges::count(m_model.grammar.alphabet, U'~', &Symbol::letter) > 0;
        return m_growth.wantsTip || m_growth.wantsEach || turnsAtRandom ||
               !settings[m_type.angleJitter].isZero() || !settings[m_type.lengthJitter].isZero() ||
               settings[m_type.thickness] == turtle::Thickness::Age;
    }

    const LSystemType& m_type;
    const LSystemModel& m_model;
    Growth& m_growth;
    Budget& m_budget;
    Planter m_planter;
    std::u32string m_letters;
    std::optional<Word> m_sharedWord;
    std::size_t m_mostWork = 1;
    /// Whatever grows at these will cost a part each.
    std::size_t m_buds = 0;
};

/// Stands in for an L-system, notes where it would first grow, and ends the growth.
class SocketFinder : public LSystemType {
public:
    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override {
        growth.sockets.fill(0, {&found.emplace(), 1});
        ending.request_stop();
        return Offspring{};
    }

    mutable std::optional<Socket> found;
    mutable std::stop_source ending;
};

std::optional<Socket> firstSocketOf(Document document, NodeId id, const std::stop_token& stop) {
    const SocketFinder finder;
    if (Node* node = document.find(id))
        node->type = &finder;
    const std::stop_callback passOn(stop, [&] { finder.ending.request_stop(); });
    grow(document, {}, finder.ending.get_token());
    return finder.found;
}

} // namespace

LSystemType::LSystemType()
    : Component({.key = "lsystem",
                 .help = "A plant grown by rewriting rules. Any of their letters can carry other components.",
                 .role = Role::Stem,
                 .icon = "braces-asterisk",
                 .title = "L-system"}) {}

Key<MaterialRef> LSystemType::colourMaterial(int index) {
    return material({.key = fmt::format("material_{}", index),
                     .help = fmt::format("For all that is drawn in colour {0}, as after ;({0}).", index)});
}

Notation LSystemType::notationOf(const Node& node) const {
    const NotationChoice chosen = node[notation];
    return chosen == NotationChoice::Automatic ? recogniseNotation(node[rules].text)
           : chosen == NotationChoice::Cpfg    ? Notation::Cpfg
           : chosen == NotationChoice::Houdini ? Notation::Houdini
                                               : Notation::Meristem;
}

Result<Grammar> LSystemType::grammarOf(const Node& node) const {
    return LSystemModel::of(*this, node).map([](LSystemModel model) { return std::move(model.grammar); });
}

double LSystemType::stepsOf(const Node& node, const Grammar& grammar) const {
    return node[steps].value >= 0 ? node[steps].value : grammar.steps.value_or(usualSteps);
}

Result<LSystemType::Derived> LSystemType::wordOf(const Document& document, const Node& node,
                                                 std::optional<double> stepCount,
                                                 const std::stop_token& stop) const {
    const Settings settings(node, document.seed);
    return LSystemModel::of(*this, node)
        .and_then([&](const LSystemModel& model) {
            const auto first = LSystemInstance::wordVaries(*this, model, settings)
                                   ? firstSocketOf(document, node.id, stop)
                                   : std::nullopt;
            LSystemInstance instance(*this, model, settings, first.value_or(PlantType::ground()));
            instance.options.steps = stepCount.value_or(instance.options.steps);
            instance.options.stop = stop;
            DerivationBudget budget;
            return instance.derive(budget).map([&](Word word) {
                return Derived{std::move(word), model.grammar.alphabet};
            });
        })
        .map_error([&](Error error) {
            error.place.node = node.name;
            return error;
        });
}

std::vector<std::string> LSystemType::socketSymbols(const Node& node) const {
    Alphabet alphabet;
    if (Result<Grammar> grammar = grammarOf(node))
        alphabet = std::move(grammar->alphabet);
    else
        for (const char32_t letter : outlineOf(node[rules].text, notationOf(node)).letters)
            alphabet.push_back({letter});
    // The letters that move the turtle are the least likely to be meant.
    std::ranges::stable_partition(alphabet, [](const Symbol& symbol) {
        return std::u32string_view(U"FfGg").find(symbol.letter) == std::u32string_view::npos;
    });
    std::vector<std::string> symbols;
    std::set<char32_t> seen;
    for (const Symbol& symbol : alphabet)
        if ((symbol.letter >= 128 || std::isalnum(static_cast<int>(symbol.letter))) &&
            seen.insert(symbol.letter).second)
            symbols.push_back(symbol.text());
    return symbols;
}

std::optional<StarterMaterial> LSystemType::starterMaterial() const {
    return branchType().starterMaterial();
}

Result<Offspring> LSystemType::grow(Growth& growth) const {
    return LSystemModel::of(*this, growth.settings.node()).and_then([&](const LSystemModel& model) {
        // Reading the text again for each depth of a recursion is work too.
        constexpr std::size_t workPerByte = 50;
        std::size_t bytes = growth.settings[rules].text.size();
        for (const auto& [name, text] : *growth.settings[files].texts)
            bytes += text.size() / 10;
        growth.budget.rewriting -= std::min(growth.budget.rewriting, workPerByte * bytes);
        return Generation(*this, model, growth).grow();
    });
}

const LSystemType& lsystemType() {
    static const LSystemType type;
    return type;
}

} // namespace meristem
