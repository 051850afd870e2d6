#include "app/commands.h"
#include "core/base/text.h"
#include "core/components/lsystem/lsystem.h"

namespace meristem {
namespace {

Result<const Node*> chooseLSystem(const Input& input, const std::string& name) {
    std::vector<const Node*> nodes;
    std::vector<std::string> names;
    for (const Node& node : input.document.nodes)
        if (isLSystem(node)) {
            names.push_back(node.name);
            if (name.empty() || sameWord(name, node.name))
                nodes.push_back(&node);
        }
    if (names.empty())
        return fail({}, "'{}' has no L-system to derive", input.name);
    if (nodes.empty())
        return fail({}, "there is no L-system named '{}'. {}", name, suggestion(name, names));
    if (nodes.size() > 1)
        return fail({}, "'{}' has several L-systems. Name one with --node: {}", input.name,
                    fmt::join(names, ", "));
    return nodes[0];
}

} // namespace

Result<> runDerive(const InputOptions& options, std::optional<double> steps, const std::string& node,
                   bool countOnly) {
    return openInput(options).and_then([&](const Input& input) {
        return chooseLSystem(input, node)
            .and_then(
                [&](const Node* chosen) { return lsystemType().wordOf(input.document, *chosen, steps); })
            .map([&](const LSystemType::Derived& derived) {
                fmt::print("{}\n", countOnly ? fmt::to_string(derived.word.kinds.size())
                                             : wordToText(derived.word, derived.alphabet));
            });
    });
}

} // namespace meristem
