#pragma once

#include "core/lsystem/grammar.h"

#include <glm/glm.hpp>

#include <functional>
#include <stop_token>

namespace meristem {

/// A turtle that draws nothing, and answers the queries ?P, ?H, ?L and ?U.
class PoseTracker {
public:
    virtual ~PoseTracker() = default;
    virtual void restart() = 0;
    /// Takes the modules in turn, after homomorphism.
    virtual void step(Kind kind, std::span<const float> parameters) = 0;
    /// The position, heading, left or up vector, for the letter P, H, L or U.
    [[nodiscard]] virtual glm::dvec3 answer(char32_t letter) const = 0;
};

/// What a derivation may still use up. The defaults come to about two seconds and one gigabyte.
struct DerivationBudget {
    /// In any one word.
    std::size_t modules = 32'000'000;
    /// About one for each module that is rewritten and each operation that is evaluated.
    std::size_t work = 400'000'000;
};

inline constexpr double mostSteps = 100'000;

struct DeriveOptions {
    /// A fraction takes one more step, in part: see Lineage::growth. Heirs' parameters are blended.
    double steps = 0;
    std::uint64_t seed = 0;
    /// The chance that a module which a rule has just made turns, or is left out, otherwise than it says.
    double mutation = 0;
    /// Asks for Word::lineage. Random rules and fractional steps fill it in any case.
    bool lineage = false;
    /// Asks for it on each [ at least. Unless something else needs it, the other ids count the modules.
    bool namesBranches = false;
    /// For the id of a [, what to mix into the ids of all within its branch, or zero. May be empty.
    std::function<std::uint64_t(std::uint64_t)> branchSalt;
    /// Gives the word to draw, not the one that rules rewrite.
    bool homomorphism = false;
    /// Letters that homomorphism leaves as they are.
    std::u32string kept;
    /// Needed only by rules with queries.
    PoseTracker* tracker = nullptr;
    std::stop_token stop;
};

/// Takes what it uses from `budget`. Fails once `options.stop` is requested. An error in a rule has its line.
Result<Word> derive(const Grammar& grammar, const DeriveOptions& options, DerivationBudget& budget);

} // namespace meristem
