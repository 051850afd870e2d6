#pragma once

#include "core/evaluate/grow.h"
#include "core/mesh/scene.h"

namespace meristem {

/// Turns a document's materials into the scene's, and makes or reads each texture only once.
class MaterialBuilder {
public:
    MaterialBuilder();

    /// One for each of Document::materials, then a plain one for nodes that have none. An image that cannot
    /// be read is left out, and added to `problems`.
    std::vector<SceneMaterial> build(const Document& document, std::vector<Problem>& problems);

    /// Follows build().
    SceneMaterial tinted(SceneMaterial material, Tint tint);

private:
    class Workshop;

    std::shared_ptr<Workshop> m_workshop;
};

} // namespace meristem
