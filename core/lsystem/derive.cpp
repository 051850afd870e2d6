#include "core/lsystem/derive.h"

#include "core/lsystem/batch_rewriter.h"
#include "core/lsystem/plain_expansion.h"
#include "core/lsystem/rewriter.h"
#include "core/math/hash.h"

namespace meristem {
namespace {

class Derivation {
public:
    Derivation(const Grammar& grammar, const DeriveOptions& options, DerivationBudget& budget)
        : m_rules(*grammar.rules), m_asksTurtle(grammar.asksTurtle), m_options(options),
          m_steps(static_cast<std::size_t>(std::ceil(options.steps))),
          m_needsLineage(options.lineage || m_rules.needs.chance || m_rules.needs.age ||
                         options.mutation > 0 || static_cast<double>(m_steps) != options.steps),
          m_withLineage(m_needsLineage || options.namesBranches), m_machine(m_rules, options, budget),
          m_rewriter(m_rules, options, m_machine, m_withLineage) {}

    Word run() {
        runBlocks(&System::start, "start");
        m_word = m_rewriter.axiom();
        if (!m_withLineage && expandsPlainly(m_rules, m_steps))
            m_word = expandPlainly(m_rules, m_word, m_steps, m_machine);
        else
            takeSteps();
        runBlocks(&System::end, "end");
        // cpfg answers only at the start of a step.
        if (m_rules.notation != Notation::Cpfg)
            answerQueries();
        if (m_options.homomorphism && std::ranges::any_of(m_rules.systems, [](const System& system) {
                return !system.homomorphism.rules.empty();
            }))
            m_rewriter.applyHomomorphism(m_word);
        m_word.kinds.pop_back();
        // What is drawn must not depend on whether its branches are named.
        for (std::size_t i = 0; m_withLineage && !m_needsLineage && i < m_word.kinds.size(); ++i)
            if (m_rules.alphabet[m_word.kinds[i]].letter != '[')
                m_word.lineage[i] = {i, 0, 1};
        return std::move(m_word);
    }

private:
    void runBlocks(Block System::*block, std::string_view purpose) {
        for (const System& system : m_rules.systems)
            if (!(system.*block).empty()) {
                m_machine.enter(
                    hashText(purpose, static_cast<std::uint64_t>(m_machine.slots[StepSlot])) + system.id, 0);
                m_machine.run(system.*block);
            }
    }

    void answerQueries() {
        if (m_options.tracker && m_asksTurtle)
            m_rewriter.answerQueries(m_word, *m_options.tracker);
    }

    void takeSteps() {
        std::optional<BatchRewriter> batches;
        if (!m_withLineage && BatchRewriter::suits(m_rules))
            batches.emplace(m_rules, m_machine);

        for (std::size_t step = 1; step <= m_steps && !m_machine.stopped; ++step) {
            answerQueries();
            m_machine.slots[StepSlot] = static_cast<double>(step);
            runBlocks(&System::startEach, "start each");
            if (batches) {
                batches->step(m_word);
                if (!m_rules.systems[0].decomposition.rules.empty())
                    m_rewriter.decompose(m_word);
            } else {
                m_rewriter.step(m_word, static_cast<float>(
                                            std::min(1.0, m_options.steps - static_cast<double>(step - 1))));
            }
            runBlocks(&System::endEach, "end each");
        }
    }

    const CompiledRules& m_rules;
    bool m_asksTurtle;
    const DeriveOptions& m_options;
    std::size_t m_steps;
    bool m_needsLineage;
    bool m_withLineage;
    Machine m_machine;
    Rewriter m_rewriter;
    /// Until the end, its kinds end in CompiledRules::none().
    Word m_word;
};

} // namespace

Result<Word> derive(const Grammar& grammar, const DeriveOptions& options, DerivationBudget& budget) {
    if (!(options.steps >= 0 && options.steps <= mostSteps))
        return fail({}, "the steps have to be from 0 to {}", mostSteps);
    try {
        return Derivation(grammar, options, budget).run();
    } catch (const RuleFault& fault) {
        return fail(grammar.rules->files.errorOf(fault));
    } catch (const Error& error) {
        return fail(error);
    }
}

} // namespace meristem
