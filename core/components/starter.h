#pragma once

#include "core/evaluate/component.h"

namespace meristem {

/// Keys and values, in the words of --set.
using Assignments = std::vector<std::pair<std::string, std::string>>;

/// What a new node starts with.
struct Starter {
    Assignments values;
    std::optional<StarterMaterial> material;
};

/// Where a node grows. A Variation is seen through.
struct Site {
    Node parent;
    LinkKind kind;
    /// How many stems lie between it and the ground.
    int order;
    /// What the link names, such as a zone.
    std::string symbol;
    /// The length, in metres, of a leaf that would suit the place.
    double room = 0;
    /// On the ribs of a Revolution, or in a Ring that is.
    bool onRibs = false;
};

double numberOf(const Node& node, std::string_view key);

/// Two digits, as an artist would type them, and within the range of every length.
std::string metres(double length);

StarterMaterial petalMaterial();

/// Leaves that make up a crown, and follow the year.
Starter inCrown(Assignments values);

/// Site::room for the children of a node, given that of its own place.
double roomOn(const Node& node, double ownRoom);

/// For a Compound, Horn, Mesh, Revolution or Ring, and for what grows on one.
std::optional<Starter> organStarter(const NodeType* type, const Site& site);

} // namespace meristem
