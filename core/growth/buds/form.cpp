#include "core/growth/buds/form.h"

namespace meristem::buds {
namespace {

/// A shorter piece of an internode would leave faces with no area.
constexpr float leastGrown = 0.01F;
constexpr int straighteningRounds = 6;

struct Load {
    /// The pipes at an internode's base.
    float below = 0;
    /// At its top, without those of the branches that have fallen from there.
    float above = 0;
};

std::vector<Load> loadsOf(std::span<const Internode> internodes, Moment moment, float memory) {
    std::vector<Load> loads(internodes.size());
    for (std::size_t i = internodes.size(); i-- > 0;) {
        const Internode& node = internodes[i];
        loads[i].below += moment.grown(node);
        loads[i].above += moment.grown(node);
        if (node.parent == none)
            continue;
        const float standing = node.fell < internodes[node.parent].fell ? moment.standing(node) : 1;
        loads[node.parent].below += loads[i].below * glm::mix(memory, 1.F, standing);
        loads[node.parent].above += loads[i].below * standing;
    }
    return loads;
}

/// New wood fills the crooks of a limb as it thickens.
void straighten(std::span<Form::Node> nodes, float internode) {
    const auto weightAt = [&](std::size_t i) {
        return glm::clamp(3 * nodes[i].radius / internode - 0.1F, 0.F, 0.5F);
    };
    for (int round = 0; round < straighteningRounds; ++round)
        for (std::size_t i = 1; i + 1 < nodes.size() && weightAt(i) > 0; ++i)
            nodes[i].position = glm::mix(nodes[i].position,
                                         (nodes[i - 1].position + nodes[i + 1].position) / 2.F, weightAt(i));
}

} // namespace

Form::Form(const Model& model, const History& history, Moment moment, const Pipes& pipes)
    : limbOf(history.axes.size(), none) {
    const std::span<const Internode> internodes(
        history.internodes.begin(),
        std::ranges::upper_bound(history.internodes, moment.year, {},
                                 [](const Internode& node) { return int{node.born}; }));
    internodesGrown = internodes.size();
    const auto isShown = [&](const Internode& node) {
        return moment.standing(node) > 0 && moment.grown(node) >= leastGrown;
    };
    for (const Internode& node : internodes) {
        if (!isShown(node))
            continue;
        if (node.rank == 0) {
            const Internode* fork = node.parent == none ? nullptr : &internodes[node.parent];
            limbOf[node.axis] = static_cast<std::uint32_t>(limbs.size());
            limbs.push_back({node.axis, fork ? limbOf[fork->axis] : none, fork ? fork->rank + 1U : 0, 0, 0});
        }
        ++limbs[limbOf[node.axis]].internodes;
    }
    std::uint32_t count = 0;
    for (Limb& limb : limbs) {
        limb.firstNode = count;
        count += limb.internodes + 1;
    }
    nodes.resize(count);

    const std::vector<Load> loads = loadsOf(internodes, moment, pipes.memory);
    for (std::uint32_t i = 0; i < internodes.size(); ++i) {
        const Internode& node = internodes[i];
        if (!isShown(node))
            continue;
        const Seed& seed = model.seeds[history.axes[node.axis].plant];
        const auto radiusOf = [&](float load) {
            return pipes.radius * seed.scale * moment.standing(node) * std::pow(load, 1 / pipes.exponent);
        };
        const glm::vec3 start = node.parent == none ? seed.position : internodes[node.parent].end;
        const std::uint32_t place = limbs[limbOf[node.axis]].firstNode + node.rank;
        if (node.rank == 0)
            nodes[place] = {start, radiusOf(loads[i].below), i};
        nodes[place + 1] = {glm::mix(start, node.end, moment.grown(node)), radiusOf(loads[i].above), i};
    }

    for (const Limb& limb : limbs) {
        const std::span<Node> own(&nodes[limb.firstNode], std::size_t{limb.internodes} + 1);
        if (limb.parent != none) {
            const glm::vec3 shift =
                nodes[limbs[limb.parent].firstNode + limb.fork].position - own[0].position;
            for (Node& node : own)
                node.position += shift;
        }
        straighten(own, model.internode * model.seeds[history.axes[limb.axis].plant].scale);
    }
}

} // namespace meristem::buds
