#include "core/lsystem/rewriter.h"

#include "core/math/hash.h"

namespace meristem {
namespace {

// These keep a module's several random choices apart. Saved plants depend on them.
constexpr std::uint64_t choiceSalt = 0x9e3779b97f4a7c15;
constexpr std::uint64_t ruleSalt = 0xc2b2ae3d27d4eb4f;
constexpr std::uint64_t decompositionSalt = 1ULL << 40;
constexpr std::uint64_t homomorphismSalt = 1ULL << 41;
constexpr std::uint64_t mutationSalt = 1ULL << 42;

/// The work of a step, or of trying a module's rules, beyond the rules' own costs.
constexpr std::size_t overhead = 4;
/// Of one new module's history, most of which goes on fresh memory.
constexpr std::size_t lineageCost = 12;

} // namespace

Rewriter::Rewriter(const CompiledRules& rules, const DeriveOptions& options, Machine& machine,
                   bool withLineage)
    : m_rules(rules), m_traits(rules.traits.data()), m_options(options), m_machine(machine),
      m_withLineage(withLineage), m_out(machine, withLineage), m_pending(machine, withLineage) {
    for (const System& each : rules.systems) {
        m_stepIndices.push_back(WordIndex(rules, each, {&each.productions, &each.decomposition}));
        m_drawIndices.push_back(WordIndex(rules, each, {&each.homomorphism}));
    }
    for (Kind kind = 0; kind <= rules.none(); ++kind) {
        const auto unused = [&](RuleSet System::*set) {
            return std::ranges::all_of(rules.systems,
                                       [&](const System& each) { return (each.*set).byKind[kind].empty(); });
        };
        const SymbolRole role = m_traits[kind].role;
        const bool passive = kind != rules.none() && role < SymbolRole::EnterSystem;
        m_kept.push_back(kind != rules.none() &&
                         options.kept.find(rules.alphabet[kind].letter) != std::u32string::npos);
        m_inertInStep.push_back(passive && role != SymbolRole::Cut && unused(&System::productions) &&
                                unused(&System::decomposition));
        m_inertInDecomposition.push_back(passive && unused(&System::decomposition));
        m_inertInDrawing.push_back(passive && (m_kept.back() || unused(&System::homomorphism)));
    }
}

void Rewriter::begin(const Word& word, std::vector<WordIndex>& indices) {
    m_indices = &indices;
    m_systems = {0};
    for (WordIndex& index : indices) {
        m_machine.spend(overhead + word.kinds.size() * (1 + m_withLineage + index.cost()) / 2 +
                        word.parameters.size() / 8);
        index.findNeighbours(word);
        if (index.bindsParameters())
            index.findParameters(word);
    }
}

void Rewriter::advance(const Word& word, Cursor& at, std::size_t count) const {
    for (const std::size_t end = at.module + count; at.module < end; ++at.module)
        at.parameter += m_traits[word.kinds[at.module]].arity;
}

void Rewriter::copy(const Word& word, Cursor& at, std::size_t count) {
    const Cursor from = at;
    advance(word, at, count);
    m_out.append(word, from.module, count, from.parameter, at.parameter - from.parameter);
}

void Rewriter::copyInert(const Word& word, Cursor& at, const std::vector<std::uint8_t>& inert) {
    Cursor end = at;
    for (Kind kind; inert[kind = word.kinds[end.module]]; ++end.module)
        end.parameter += m_traits[kind].arity;
    if (end.module > at.module)
        m_out.append(word, at.module, end.module - at.module, at.parameter, end.parameter - at.parameter);
    at = end;
}

void Rewriter::switchSystem(const Word& word, Cursor at) {
    const SymbolRole role = m_traits[word.kinds[at.module]].role;
    if (role == SymbolRole::LeaveSystem && m_systems.size() > 1)
        m_systems.pop_back();
    if (role != SymbolRole::EnterSystem)
        return;
    const float id = std::trunc(word.parameters[at.parameter]);
    const auto found = std::ranges::find_if(
        m_rules.systems, [&](const System& each) { return static_cast<float>(each.id) == id; });
    if (found == m_rules.systems.end())
        throw Error{fmt::format("?({0}) calls for 'Lsystem: {0}', and there is none", id)};
    m_systems.push_back(found - m_rules.systems.begin());
}

bool Rewriter::matches(const Rule& rule, const Word& word, Cursor at, std::size_t end, Neighbourhood around) {
    const auto bind = [&](const Pattern& pattern, const float* parameters, std::size_t arity) {
        for (std::size_t i = 0; i < pattern.arity; ++i)
            m_machine.slots[pattern.firstSlot + i] = i < arity ? parameters[i] : 0;
    };
    m_machine.spend(rule.testCost);
    if (at.module + rule.predecessor.size() > end)
        return false;
    for (const Pattern& pattern : rule.predecessor) {
        const KindTraits& traits = m_traits[word.kinds[at.module++]];
        if (traits.family != pattern.kind)
            return false;
        bind(pattern, word.parameters.data() + at.parameter, traits.arity);
        at.parameter += traits.arity;
    }
    const WordIndex& index = (*m_indices)[m_systems.back()];
    if (!index.contextsFit(rule, around.first, around.after == around.first ? at.module : around.after,
                           [&](const Pattern& pattern, std::size_t module) {
                               bind(pattern, index.parametersOf(module), index.arityOf(module));
                           }))
        return false;
    if (!rule.before.empty())
        m_machine.run(rule.before);
    return !rule.condition || m_machine(*rule.condition) != 0;
}

const Rule* Rewriter::choose(const RuleSet& set, const Word& word, Cursor at, std::size_t end,
                             Neighbourhood around, std::uint64_t key) {
    const std::vector<std::uint32_t>& candidates = set.byKind[word.kinds[at.module]];
    if (candidates.empty())
        return nullptr;
    if (m_rules.needs.age)
        m_machine.slots[AgeSlot] = std::max(0.0, m_now - word.lineage[at.module].birth);
    m_machine.slots[IndexSlot] = static_cast<double>(around.first);
    if (around.first < m_positions.size())
        std::copy_n(&m_positions[around.first].x, 3, &m_machine.slots[PositionSlot]);

    // Houdini's weights are chances, and what they leave goes to the next rule that has none.
    const bool areChances = m_rules.notation == Notation::Houdini;
    const Rule* chosen = nullptr;
    double total = 0;
    std::uint64_t ruleKey = key;
    m_pool.clear();
    for (const std::uint32_t index : candidates) {
        const Rule& rule = set.rules[index];
        m_machine.enter(ruleKey += ruleSalt, rule.origin);
        if ((!rule.weight && total > 0 && !areChances) || !matches(rule, word, at, end, around))
            continue;
        if (!rule.weight) {
            chosen = &rule;
            break;
        }
        if (const double weight = m_machine(*rule.weight); weight > 0)
            m_pool.emplace_back(&rule, total += areChances && weight > 1 ? weight / 100 : weight);
    }
    if (total > 0) {
        m_machine.enter(key + choiceSalt, 0);
        const double drawn = m_machine.draw() * (areChances ? std::max(total, 1.0) : total);
        if (drawn < total || !areChances)
            chosen = std::find_if(m_pool.begin(), m_pool.end() - 1, [&](const auto& entry) {
                         return drawn < entry.second;
                     })->first;
    }
    if (chosen)
        m_machine.enter(key, chosen->origin);
    return chosen;
}

/// The new modules are like `child`, whose id is the key that theirs follow from.
void Rewriter::write(const Successor& successor, const Lineage& parent, const Lineage& child,
                     WordWriter& out) {
    const std::size_t count = successor.kinds.size();
    out.reserve(count, successor.parameters.size());
    Kind* kinds = out.word.kinds.data() + out.modules;
    if (count == 1)
        *kinds = successor.kinds[0];
    else
        std::ranges::copy(successor.kinds, kinds);
    for (const Expression& expression : successor.parameters)
        out.word.parameters[out.parameters++] = m_machine.parameter(m_machine(expression));
    for (std::size_t i = 0; m_withLineage && i < count; ++i)
        out.word.lineage[out.modules + i] =
            i == successor.heir ? parent
                                : Lineage{hashPair(child.id, successor.salts[i]), child.birth, child.growth};
    if (m_withLineage && m_options.branchSalt)
        saltBranches(successor.kinds, out.word.lineage.data() + out.modules);
    out.modules += count;
}

void Rewriter::saltBranches(std::span<const Kind> kinds, Lineage* lineage) const {
    for (std::size_t open = 0; open < kinds.size(); ++open) {
        const std::uint64_t salt =
            m_traits[kinds[open]].role == SymbolRole::Open ? m_options.branchSalt(lineage[open].id) : 0;
        for (std::size_t i = open + 1, depth = salt == 0 ? 0 : 1; depth > 0 && i < kinds.size(); ++i) {
            const SymbolRole role = m_traits[kinds[i]].role;
            depth = depth + (role == SymbolRole::Open) - (role == SymbolRole::Close);
            lineage[i].id = hashPair(lineage[i].id, salt);
        }
    }
}

/// `word` may be the one that is written to.
void Rewriter::apply(const Rule& rule, const Word& word, Cursor at, Lineage child, WordWriter& out) {
    m_machine.spend(overhead + rule.applyCost +
                    (m_withLineage ? lineageCost * rule.successor.kinds.size() : 0));
    if (!rule.after.empty())
        m_machine.run(rule.after);
    write(rule.successor, lineageAt(word, at), child, out);
}

/// Reverses turns, and leaves out F's and branches, each by the mutation chance.
void Rewriter::mutate(WordWriter& out, Cursor from) {
    Word& word = out.word;
    Cursor to = from;
    int skipping = 0;
    for (Cursor at = from; at.module < out.modules;) {
        const Cursor source = at;
        advance(word, at, 1);
        Kind kind = word.kinds[source.module];
        const KindTraits& traits = m_traits[kind];
        const Lineage lineage = word.lineage[source.module];
        m_machine.enter(lineage.id + mutationSalt, 0);
        const bool mutates = skipping == 0 && lineage.birth > m_now && m_machine.draw() < m_options.mutation;
        if (skipping > 0 || (mutates && traits.role == SymbolRole::Open)) {
            skipping += (traits.role == SymbolRole::Open) - (traits.role == SymbolRole::Close);
        } else if (!mutates || m_rules.alphabet[kind].letter != 'F') {
            word.kinds[to.module] = mutates ? traits.opposite : kind;
            word.lineage[to.module++] = lineage;
            for (std::size_t i = source.parameter; i < at.parameter; ++i)
                word.parameters[to.parameter++] = word.parameters[i];
        }
    }
    out.modules = to.module;
    out.parameters = to.parameter;
}

/// Moves what is pending to the output, depth first, with the set applied up to `depth` times.
void Rewriter::expandPending(const RuleSet& set, Neighbourhood around, std::uint64_t key, std::size_t depth) {
    const Word& word = m_pending.word;
    const bool drawing = &set == &system().homomorphism;
    m_frames = {{{}, {}, m_pending.modules, key}};
    while (!m_frames.empty()) {
        Frame& frame = m_frames.back();
        if (frame.at.module == frame.end) {
            m_pending.modules = frame.start.module;
            m_pending.parameters = frame.start.parameter;
            m_frames.pop_back();
            continue;
        }
        const Cursor at = frame.at;
        const Kind kind = word.kinds[at.module];
        if (m_frames.size() > depth || set.byKind[kind].empty() || (drawing && m_kept[kind])) {
            copy(word, frame.at, 1);
            continue;
        }
        Lineage child = lineageAt(word, at);
        child.id = m_withLineage ? hashPair(child.id, frame.key) : 0;
        const Rule* rule = choose(set, word, at, frame.end, around, child.id);
        if (!rule) {
            copy(word, frame.at, 1);
            continue;
        }
        advance(word, frame.at, rule->predecessor.size());
        const Cursor start{m_pending.modules, m_pending.parameters};
        m_machine.spend(overhead + rule->successor.kinds.size());
        apply(*rule, word, at, child, m_pending);
        m_frames.push_back({start, start, m_pending.modules, child.id});
    }
}

/// Applies one of a decomposition's or a homomorphism's rules at this place of the whole word.
[[gnu::noinline]] void Rewriter::expand(const RuleSet& set, const Rule& rule, const Word& word, Cursor at,
                                        std::uint64_t key) {
    Lineage child = lineageAt(word, at);
    child.id = key;
    apply(rule, word, at, child, set.depth > 1 ? m_pending : m_out);
    if (set.depth > 1)
        expandPending(set, {at.module, at.module + 1}, key, set.depth - 1);
}

bool Rewriter::expandIfAnyMatches(const RuleSet& set, const Word& word, Cursor& at, std::uint64_t key) {
    const Rule* rule =
        set.depth > 0 ? choose(set, word, at, word.kinds.size(), {at.module, at.module + 1}, key) : nullptr;
    if (rule) {
        expand(set, *rule, word, at, key);
        advance(word, at, rule->predecessor.size());
    }
    return rule != nullptr;
}

Word Rewriter::axiom() {
    m_machine.enter(ruleSalt, system().axiomOrigin);
    write(system().axiom, {}, {0, 0, 1}, m_out);
    Word word;
    m_out.swapWith(word, m_rules.none());
    return word;
}

[[gnu::flatten]] void Rewriter::step(Word& word, float share) {
    begin(word, m_stepIndices);
    const auto birth = static_cast<float>(m_machine.slots[StepSlot]);
    m_now = birth - 1;
    for (Cursor at; copyInert(word, at, m_inertInStep), word.kinds[at.module] != m_rules.none();) {
        const Cursor here = at;
        const Lineage parent = lineageAt(word, at);
        const std::uint64_t key =
            m_withLineage ? hashPair(parent.id, static_cast<std::uint64_t>(birth - parent.birth)) : 0;
        const RuleSet& decomposition = system().decomposition;
        if (const Rule* rule =
                choose(system().productions, word, at, word.kinds.size(), {at.module, at.module}, key)) {
            WordWriter& out = decomposition.rules.empty() ? m_out : m_pending;
            const Cursor start{out.modules, out.parameters};
            apply(*rule, word, at, {key, birth, share}, out);
            const Successor& successor = rule->successor;
            if (share < 1 && successor.heir < successor.kinds.size() &&
                successor.kinds[successor.heir] == word.kinds[at.module])
                for (std::size_t i = 0; i < m_traits[word.kinds[at.module]].arity; ++i) {
                    float& parameter =
                        out.word.parameters[start.parameter + successor.heirsFirstParameter + i];
                    parameter = glm::mix(word.parameters[at.parameter + i], parameter, share);
                }
            if (m_options.mutation > 0)
                mutate(out, start);
            advance(word, at, rule->predecessor.size());
            if (&out == &m_pending)
                expandPending(decomposition, {here.module, at.module}, key + decompositionSalt,
                              decomposition.depth);
        } else if (!expandIfAnyMatches(decomposition, word, at, key + decompositionSalt)) {
            m_traits[word.kinds[at.module]].role == SymbolRole::Cut
                ? advance(word, at, endOfCut(m_rules, word, at.module) - at.module)
                : copy(word, at, 1);
        }
        switchSystem(word, here);
    }
    m_out.swapWith(word, m_rules.none());
}

[[gnu::flatten]] void Rewriter::decompose(Word& word) {
    m_indices = &m_stepIndices;
    m_machine.spend(overhead + word.kinds.size() / 2);
    const RuleSet& set = system().decomposition;
    // Few modules decompose in any one step, so those between are copied in long runs.
    Cursor copied;
    for (Cursor at; word.kinds[at.module] != m_rules.none();) {
        const Cursor here = at;
        const Rule* rule = m_inertInDecomposition[word.kinds[at.module]] || set.depth == 0
                               ? nullptr
                               : choose(set, word, at, word.kinds.size(), {at.module, at.module + 1}, 0);
        at.parameter += m_traits[word.kinds[at.module++]].arity;
        if (rule) {
            m_out.append(word, copied.module, here.module - copied.module, copied.parameter,
                         here.parameter - copied.parameter);
            expand(set, *rule, word, here, 0);
            copied = at;
        }
    }
    if (copied.module == 0)
        return;
    m_out.append(word, copied.module, word.kinds.size() - 1 - copied.module, copied.parameter,
                 word.parameters.size() - copied.parameter);
    m_out.swapWith(word, m_rules.none());
}

/// Writes out what one module, or one predecessor, is drawn as.
void Rewriter::drawModule(const Word& word, Cursor& at) {
    const Cursor here = at;
    if (m_inertInDrawing[word.kinds[at.module]] ||
        !expandIfAnyMatches(system().homomorphism, word, at,
                            m_withLineage ? hashPair(word.lineage[at.module].id, homomorphismSalt) : 0))
        copy(word, at, 1);
    switchSystem(word, here);
}

void Rewriter::applyHomomorphism(Word& word) {
    begin(word, m_drawIndices);
    m_now = m_options.steps;
    for (Cursor at; copyInert(word, at, m_inertInDrawing), word.kinds[at.module] != m_rules.none();)
        drawModule(word, at);
    m_out.swapWith(word, m_rules.none());
}

void Rewriter::answerQueries(Word& word, PoseTracker& tracker) {
    constexpr std::size_t turtleCost = 6;
    begin(word, m_drawIndices);
    m_now = m_machine.slots[StepSlot];
    m_positions.resize(m_rules.needs.position ? word.kinds.size() : 0);
    tracker.restart();
    for (Cursor at; word.kinds[at.module] != m_rules.none();) {
        const Kind kind = word.kinds[at.module];
        if (m_rules.needs.position)
            m_positions[at.module] = tracker.answer('P');
        const Kind next = word.kinds[at.module + 1];
        if (m_traits[kind].role == SymbolRole::Query && m_traits[next].arity > 0 &&
            std::u32string_view(U"PHLU").find(m_rules.alphabet[next].letter) != std::u32string_view::npos) {
            // Adding zero turns -0 into 0.
            const glm::dvec3 answer = tracker.answer(m_rules.alphabet[next].letter) + 0.0;
            std::copy_n(&answer.x, std::min<int>(3, m_traits[next].arity), &word.parameters[at.parameter]);
        }
        drawModule(word, at);
        m_machine.spend(turtleCost * m_out.modules);
        for (Cursor drawn; drawn.module < m_out.modules; advance(m_out.word, drawn, 1)) {
            const Kind each = m_out.word.kinds[drawn.module];
            tracker.step(each, {m_out.word.parameters.data() + drawn.parameter, m_traits[each].arity});
        }
        m_out.modules = m_out.parameters = 0;
    }
}

} // namespace meristem
