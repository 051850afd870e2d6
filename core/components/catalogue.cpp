#include "core/components/catalogue.h"

#include "core/components/bud_growth/bud_growth.h"
#include "core/components/card.h"
#include "core/components/envelope/envelope.h"
#include "core/components/lsystem/lsystem.h"
#include "core/components/material.h"
#include "core/components/needles.h"
#include "core/components/obstacle.h"
#include "core/components/plant.h"
#include "core/components/shapers/shapers.h"
#include "core/components/spheres/spheres.h"
#include "core/components/weber_penn/weber_penn.h"
#include "core/document/assignment.h"

namespace meristem {
namespace {

Result<Addition> addMaterial(Document document, const StarterMaterial& starter) {
    auto addition = addNode(std::move(document), materialType(), starter.name);
    if (addition)
        for (const auto& [key, text] : starter.values)
            addition->document = assign(addition->document, addition->added.front(), key, text).value();
    return addition;
}

bool isOnMultiplier(const Document& document, NodeId id) {
    return std::ranges::any_of(document.links, [&](const Link& link) {
        return link.to == id && document.find(link.from)->type->info().role == Role::Multiplier;
    });
}

Result<Addition> provideMaterial(Document document, const Component& type, const StarterMaterial& starter) {
    for (auto node = document.nodes.rbegin(); node != document.nodes.rend(); ++node)
        if (const NodeId material = node->material();
            node->type == &type && material != NodeId::None && !isOnMultiplier(document, node->id))
            return Addition{std::move(document), {material}};
    return addMaterial(std::move(document), starter);
}

} // namespace

std::span<const Component* const> components() {
    static const std::array all = std::to_array<const Component*>(
        {&branchType(),   &compoundLeafType(), &hornType(),        &leafType(),      &lsystemType(),
         &meshType(),     &needlesType(),      &phyllotaxisType(), &primitiveType(), &revolutionType(),
         &ringType(),     &variationType(),    &cardType(),        &weberPennType(), &budGrowthType(),
         &envelopeType(), &spheresType(),      &tropismType(),     &attractorType(), &latticeType(),
         &noiseType(),    &twistType(),        &obstacleType()});
    return all;
}

std::vector<const NodeType*> nodeTypes() {
    std::vector<const NodeType*> types(components().begin(), components().end());
    types.insert(types.end(), {&plantType(), &materialType()});
    return types;
}

Document emptyDocument() {
    return addNode({}, plantType(), "plant").value().document;
}

Result<Addition> addComponent(Document document, const Component& type, glm::ivec2 position) {
    const auto starter = type.starterMaterial();
    if (!starter)
        return addNode(std::move(document), type, type.info().key, position);

    const auto material = provideMaterial(std::move(document), type, *starter);
    if (!material)
        return material;
    auto addition = addNode(material->document, type, type.info().key, position);
    if (addition)
        addition->document.nodes.back().values[type.materialKeys().front().index] =
            MaterialRef{material->added.front()};
    return addition;
}

Document withStarterMaterial(const Document& document, NodeId id, const StarterMaterial& starter) {
    const Node& node = *document.find(id);
    const NodeId old = node.material();
    Document changed = document;
    if (old != NodeId::None && std::ranges::count(document.nodes, old, &Node::material) == 1) {
        const auto usual = dynamic_cast<const Component&>(*node.type).starterMaterial();
        if (!usual || document.find(old)->values != addMaterial({}, *usual)->document.materials[0].values)
            return document;
        changed = removeNodes(std::move(changed), {&old, 1});
    }
    const auto known = std::ranges::find(changed.materials, starter.name, &Node::name);
    auto material =
        known != changed.materials.end() ? Addition{changed, {known->id}} : addMaterial(changed, starter);
    if (!material)
        return document;
    material->document.find(id)->values[node.type->materialKeys().front().index] =
        MaterialRef{material->added.front()};
    return material->document;
}

} // namespace meristem
