#pragma once

#include "core/evaluate/component.h"
#include "core/evaluate/shaping/shaped_space.h"

namespace meristem {

/// Something wrong with a node, which the plant was grown in spite of.
struct Problem {
    NodeId node = NodeId::None;
    Error error;
};

inline constexpr std::string_view failedFormulaAdvice =
    "the formula does not always give a number: look for a division by zero, or the root or logarithm of a "
    "negative number";

struct GrownPlant {
    Skeleton skeleton;
    /// For each node, how many sockets it grew at.
    std::vector<std::size_t> instances;
    /// For each node, how many sockets it offered to 'each' links. A stem's count only if a link uses them.
    std::vector<std::size_t> sockets;
    /// Of a shaper that works at many sockets, a few that are spread among them.
    std::vector<ShapedSpace> spaces;
    std::vector<Problem> problems;
    bool overBudget = false;
    /// What the skeleton has been scaled by.
    double scale = 1;
    /// What growth has not spent.
    Budget left;
};

/// Expands the graph from its root, generation by generation. The result does not depend on the number of
/// threads, and is unusable once `stop` is requested.
GrownPlant grow(const Document& document, const Budget& budget = {}, const std::stop_token& stop = {},
                CardBaker* cards = nullptr, Naming naming = Naming::Skip);

} // namespace meristem
