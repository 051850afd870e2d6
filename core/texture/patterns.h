#pragma once

#include "core/texture/recipes.h"
#include "core/texture/texture.h"

#include <array>

namespace meristem {

/// A pattern before it has a colour. All four are of one size.
struct PatternMaps {
    /// What each channel of the colour is multiplied by, where `neutralTone` stands for 1, and the cut-out.
    Texture tone;
    /// The shares of Colouring::stains, and in alpha the distance from the margin.
    Texture stains;
    Texture normals;
    /// Red multiplies the roughness, as a tone does. Green is the share of light that passes.
    Texture finish;
};

inline constexpr int neutralTone = 128;

PatternMaps makePattern(const PatternRecipe& recipe);

/// The width over the height at which a leaf or a petal is true to its shape.
float proportionOf(const PatternRecipe& recipe);

/// A second colour, and how much of it there is.
struct Blush {
    std::array<int, 3> srgb{};
    /// The share of the texture that it spreads over, or of a stain its strength.
    double reach = 0;

    auto operator<=>(const Blush&) const = default;
};

struct Colouring {
    std::array<int, 3> srgb{};
    /// One half shows the tone as it was made.
    double contrast = 0.5;
    /// These fade in towards a border.
    Blush base;
    Blush tip;
    Blush edge;
    /// Bark's furrows, lichen and moss; a leaf's veins and blemishes; a petal's streaks and spots.
    std::array<Blush, 3> stains;

    [[nodiscard]] bool blends() const { return base.reach + tip.reach + edge.reach > 0; }
    auto operator<=>(const Colouring&) const = default;
};

Texture colourPattern(const PatternMaps& maps, const Colouring& colouring);

/// Grey, and varying about `roughness`.
Texture roughnessOf(const PatternMaps& maps, float roughness);

/// Grey.
Texture translucencyOf(const PatternMaps& maps);

} // namespace meristem
