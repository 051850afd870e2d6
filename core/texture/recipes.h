#pragma once

#include <compare>
#include <variant>

namespace meristem {

/// Brickwork tiles, weathers and is overgrown as the barks are.
enum class BarkKind { Furrowed, Plated, Smooth, Birch, Fibrous, Ringed, Brick };

/// Tiles both ways, with its grain along V.
struct BarkRecipe {
    BarkKind kind = BarkKind::Furrowed;
    /// Multiplies the number of ridges, plates or rings in a tile.
    float density = 1;
    float weathering = 0.5F;
    float moss = 0;
    float lichen = 0;

    auto operator<=>(const BarkRecipe&) const = default;
};

enum class LeafShape { Ovate, Elliptic, Lanceolate, Cordate, Deltoid, Lobed, Palmate, Strap };

/// Leaves, petals and needles grow up from the middle of the bottom edge.
struct LeafRecipe {
    LeafShape shape = LeafShape::Ovate;
    /// Otherwise the blade covers the whole texture, with no margin or stalk, for a mesh to cut to shape.
    bool cutOut = true;
    /// More than one make a sprig.
    int leaves = 1;
    /// Multiplies the shape's usual width.
    float breadth = 1;
    /// On each side of a lobed leaf.
    int lobes = 4;
    /// Of a palmate one.
    int fingers = 5;
    float lobeDepth = 0.5F;
    float lobePoints = 0;
    int teeth = 0;
    float toothSize = 0.4F;
    int veins = 7;
    float veinArch = 0.4F;
    bool parallelVeins = false;
    /// As a share of the blade's length.
    float stalk = 0.2F;
    float mottling = 0.4F;
    float blemishes = 0;

    [[nodiscard]] bool hasParallelVeins() const { return parallelVeins || shape == LeafShape::Strap; }
    auto operator<=>(const LeafRecipe&) const = default;
};

enum class PetalShape { Round, Pointed, Notched, Fringed };

struct PetalRecipe {
    PetalShape shape = PetalShape::Round;
    bool cutOut = false;
    float streaks = 0;
    float spots = 0;
    float spotSize = 0.4F;
    /// How far up the petal its streaks and spots go.
    float reach = 0.7F;

    auto operator<=>(const PetalRecipe&) const = default;
};

struct NeedlesRecipe {
    auto operator<=>(const NeedlesRecipe&) const = default;
};

/// All that decides a pattern but its colours.
struct PatternRecipe {
    /// With none, it is a blank ground for colours that blend.
    std::variant<std::monostate, BarkRecipe, LeafRecipe, PetalRecipe, NeedlesRecipe> subject;
    /// The height in pixels. A narrow leaf's width is a half or a quarter of it.
    int size = 512;
    int seed = 0;
    /// Multiplies the depth of the normal map.
    float relief = 1;

    auto operator<=>(const PatternRecipe&) const = default;
};

} // namespace meristem
