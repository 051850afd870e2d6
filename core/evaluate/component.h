#pragma once

#include "core/evaluate/budget.h"
#include "core/evaluate/settings.h"

#include <any>

namespace meristem {

class CardBaker;

/// Whether every part gets a name that hand edits can know it by. That takes time, and moves nothing.
enum class Naming { Skip, All };

/// The stems that the artist has given another seed.
struct Reseeds {
    std::map<PartName, EditId> salts;

    /// The id that a stem of this name grows by.
    [[nodiscard]] std::uint64_t operator()(std::uint64_t name) const {
        const auto found = salts.find(PartName{name});
        return found == salts.end()
                   ? name
                   : hashPair(name, std::uint64_t{5} << 40 | static_cast<std::uint32_t>(found->second));
    }
};

/// What holds for the whole plant.
struct Environment {
    glm::vec3 towardsLight{0, 1, 0};
    /// The time of year, as the Plant's slider gives it.
    float season = 0;
    /// Without one, twigs stay modelled.
    CardBaker* cards = nullptr;
    Naming naming = Naming::Skip;
    /// Sockets have passed through this already. A generator applies it to the ids that it makes itself.
    Reseeds reseeded;
};

/// One generation of one node: where it grows, and what it writes to.
struct Growth {
    const Settings& settings;
    NodeIndex node;
    const Sockets& sockets;
    /// Whether a link will use these sockets.
    bool wantsTip;
    bool wantsEach;
    const Environment& environment;
    Skeleton& skeleton;
    Budget& budget;
    std::stop_token stop;
    /// The named sockets that links will use.
    std::vector<std::string> symbols;
    /// The stem that a socket lies on, or noStem. Below a shaper, the socket itself does not say.
    std::function<std::uint32_t(const Socket&)> stemUnder;
    /// What this type of component keeps for its later generations. It starts empty.
    std::any* memory = nullptr;
    /// The artist has drawn this one, so chance must not kill it.
    bool drawn = false;
};

/// The sockets that a generation offers. Those that are not wanted may be null. They may refer to the
/// settings and the skeleton.
struct Offspring {
    std::shared_ptr<const SocketSource> tip;
    std::shared_ptr<const SocketSource> each;
    /// For a link that names one of Growth::symbols, these stand in for `each`.
    std::map<std::string, std::shared_ptr<const SocketSource>> named;
};

/// A material for a new node to start with.
struct StarterMaterial {
    std::string name;
    std::vector<std::pair<std::string, std::string>> values;
};

class Component : public NodeType {
public:
    /// Grows at as many sockets as the budget allows. An error's place need only hold a parameter's key.
    [[nodiscard]] virtual Result<Offspring> grow(Growth& growth) const = 0;

    [[nodiscard]] virtual std::optional<StarterMaterial> starterMaterial() const { return std::nullopt; }

protected:
    using NodeType::NodeType;
};

} // namespace meristem
