#include "core/growth/colonisation/tree.h"

#include "core/math/direction.h"
#include "core/math/hash.h"

namespace meristem::colonisation {

glm::vec3 signedVector(std::uint64_t luck) {
    return {signedFromHash(luck), signedFromHash(luck << 24), signedFromHash(hashPair(luck, 1))};
}

Flow flowOf(const Tree& tree, bool shed) {
    Flow flow{std::vector<std::uint32_t>(tree.size()), std::vector(tree.size(), noJoint)};
    // A trunk keeps the lead unless it is much the thinner.
    const auto claim = [&](std::size_t joint) { return flow.tips[joint] * (tree[joint].onTrunk ? 12 : 1); };
    for (std::size_t i = tree.size(); i-- > 0;) {
        const std::uint32_t parent = tree[i].parent;
        if (parent == noJoint)
            continue;
        if (flow.tips[i] == 0 && (!shed || tree[i].arrived))
            flow.tips[i] = 1;
        if (flow.tips[i] == 0)
            continue;
        flow.tips[parent] += flow.tips[i];
        if (flow.leader[parent] == noJoint || claim(i) >= claim(flow.leader[parent]))
            flow.leader[parent] = static_cast<std::uint32_t>(i);
    }
    return flow;
}

Tree divided(const Tree& tree, float longest, std::uint64_t salt) {
    Tree finer;
    finer.reserve(2 * tree.size());
    std::vector<std::uint32_t> moved;
    moved.reserve(tree.size());
    for (Joint joint : tree) {
        if (joint.parent != noJoint) {
            const Joint& parent = tree[joint.parent];
            joint.parent = moved[joint.parent];
            if (glm::distance(parent.position, joint.position) > longest) {
                // The first half keeps the id, since a stem is named after its first joint.
                Joint& half = finer.emplace_back(joint);
                half.position = (parent.position + joint.position) / 2.F;
                half.closed = parent.closed || joint.closed;
                joint.id = hashPair(joint.id, salt);
                joint.parent = static_cast<std::uint32_t>(finer.size() - 1);
            }
        }
        moved.push_back(static_cast<std::uint32_t>(finer.size()));
        finer.push_back(joint);
    }
    return finer;
}

void smooth(Tree& tree, const Flow& flow) {
    for (std::size_t i = 0; i < tree.size(); ++i) {
        Joint& joint = tree[i];
        if (joint.parent == noJoint)
            continue;
        const Joint& parent = tree[joint.parent];
        if (flow.leader[i] != noJoint) {
            const glm::vec3 next = tree[flow.leader[i]].position;
            const float before = glm::distance(parent.position, joint.position);
            const float share = before / (before + glm::distance(joint.position, next) + 1e-20F);
            joint.position = (joint.position + glm::mix(parent.position, next, share)) / 2.F;
        }
        if (!joint.arrived)
            joint.heading = unitOr(joint.position - parent.position, joint.heading);
        joint.path = parent.path + glm::distance(joint.position, parent.position);
    }
}

} // namespace meristem::colonisation
