#pragma once

#include "core/mesh/scene.h"
#include "core/mesh/skeleton.h"

#include <stop_token>

namespace meristem {

/// One of several pictures that share a texture.
struct TextureVariant {
    /// In UV space.
    glm::vec2 corner{0};
    glm::vec2 size{1};
    /// The width over the length that it gives an organ. Zero leaves the organ's own.
    float proportion = 0;

    bool operator==(const TextureVariant&) const = default;
};

/// How one group of the skeleton appears in the scene.
struct PartStyle {
    NodeId node = NodeId::None;
    std::string name;
    std::size_t material = 0;
    bool visible = true;
    /// Each organ is dealt one. With none, it wears the whole texture.
    std::vector<TextureVariant> variants;

    bool operator==(const PartStyle&) const = default;
};

/// Which of `count` variants an organ wears.
std::size_t variantOf(const Organ& organ, std::size_t count);

enum class Axes { Omit, Include };

/// Takes one style for each of the skeleton's groups. The result is unusable once `stop` is requested.
SceneGeometry buildGeometry(const Skeleton& skeleton, std::span<const PartStyle> styles, Axes axes,
                            const std::stop_token& stop);

} // namespace meristem
