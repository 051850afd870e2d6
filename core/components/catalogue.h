#pragma once

#include "core/document/edits.h"
#include "core/evaluate/component.h"

namespace meristem {

const Component& branchType();

const Component& compoundLeafType();
const Component& hornType();
const Component& leafType();
const Component& meshType();
const Component& phyllotaxisType();
const Component& primitiveType();
const Component& revolutionType();
const Component& ringType();
const Component& variationType();

/// The components that an artist can add.
std::span<const Component* const> components();

/// Those, then the root's type and the material's.
std::vector<const NodeType*> nodeTypes();

/// A document with only its root.
Document emptyDocument();

/// Adds a component that is ready to look at: it takes the material of the last one of its type that is not
/// in a flower head, or a new one that suits it.
Result<Addition> addComponent(Document document, const Component& type, glm::ivec2 position);

/// Gives a component the material of that name, which is made if need be. A material that the artist has
/// shaped for this component alone stays.
Document withStarterMaterial(const Document& document, NodeId id, const StarterMaterial& starter);

} // namespace meristem
