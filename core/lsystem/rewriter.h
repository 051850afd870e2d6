#pragma once

#include "core/lsystem/word_index.h"
#include "core/lsystem/word_writer.h"

namespace meristem {

/// Rewrites one module after another, which serves for any rules. The kinds of the words that it takes and
/// gives end in CompiledRules::none().
class Rewriter {
public:
    Rewriter(const CompiledRules& rules, const DeriveOptions& options, Machine& machine, bool withLineage);

    Word axiom();
    /// `share` is 1, or the fraction of a last step.
    void step(Word& word, float share);
    /// For a step whose productions have been applied by other means, without lineage.
    void decompose(Word& word);
    void applyHomomorphism(Word& word);
    /// Walks the tracker over the word as it would be drawn, and fills in the queries' parameters.
    void answerQueries(Word& word, PoseTracker& tracker);

private:
    /// A place in a word.
    struct Cursor {
        std::size_t module = 0;
        std::size_t parameter = 0;
    };

    /// The modules of the whole word that contexts stand beside. For a production, `after` is `first`.
    struct Neighbourhood {
        std::size_t first;
        std::size_t after;
    };

    /// A successor that is being decomposed, on top of `m_pending`.
    struct Frame {
        Cursor start;
        Cursor at;
        std::size_t end;
        std::uint64_t key;
    };

    void begin(const Word& word, std::vector<WordIndex>& indices);
    void advance(const Word& word, Cursor& at, std::size_t count) const;
    void copy(const Word& word, Cursor& at, std::size_t count);
    void copyInert(const Word& word, Cursor& at, const std::vector<std::uint8_t>& inert);
    void switchSystem(const Word& word, Cursor at);

    bool matches(const Rule& rule, const Word& word, Cursor at, std::size_t end, Neighbourhood around);
    const Rule* choose(const RuleSet& set, const Word& word, Cursor at, std::size_t end, Neighbourhood around,
                       std::uint64_t key);
    void write(const Successor& successor, const Lineage& parent, const Lineage& child, WordWriter& out);
    void saltBranches(std::span<const Kind> kinds, Lineage* lineage) const;
    void apply(const Rule& rule, const Word& word, Cursor at, Lineage child, WordWriter& out);
    void mutate(WordWriter& out, Cursor from);
    void expand(const RuleSet& set, const Rule& rule, const Word& word, Cursor at, std::uint64_t key);
    bool expandIfAnyMatches(const RuleSet& set, const Word& word, Cursor& at, std::uint64_t key);
    void expandPending(const RuleSet& set, Neighbourhood around, std::uint64_t key, std::size_t depth);
    void drawModule(const Word& word, Cursor& at);

    [[nodiscard]] const System& system() const { return m_rules.systems[m_systems.back()]; }
    [[nodiscard]] Lineage lineageAt(const Word& word, Cursor at) const {
        return m_withLineage ? word.lineage[at.module] : Lineage{};
    }

    const CompiledRules& m_rules;
    const KindTraits* m_traits;
    const DeriveOptions& m_options;
    Machine& m_machine;
    bool m_withLineage;

    /// For each system.
    std::vector<WordIndex> m_stepIndices, m_drawIndices;
    std::vector<WordIndex>* m_indices = nullptr;
    /// For each kind, whether a pass goes over it.
    std::vector<std::uint8_t> m_inertInStep, m_inertInDecomposition, m_inertInDrawing, m_kept;
    std::vector<std::size_t> m_systems{0};
    /// What ages are counted up to.
    double m_now = 0;
    Buffer<glm::vec3> m_positions;

    WordWriter m_out;
    WordWriter m_pending;
    std::vector<Frame> m_frames;
    std::vector<std::pair<const Rule*, double>> m_pool;
};

} // namespace meristem
