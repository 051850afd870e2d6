#pragma once

#include "core/base/ids.h"
#include "core/math/curve.h"
#include "core/math/rotation.h"
#include "core/mesh/mesh.h"
#include "core/mesh/tint.h"

#include <glm/gtc/type_precision.hpp>

#include <memory>
#include <span>

namespace meristem {

/// A place in Document::nodes.
using NodeIndex = std::uint16_t;

inline constexpr std::uint32_t noStem = std::numeric_limits<std::uint32_t>::max();

/// Anything thinner would leave faces with no area.
inline constexpr float thinnestRadius = 2e-5F;

/// What a stem or an organ grows on.
struct Attachment {
    std::uint32_t stem;
    /// From 0 at that stem's base to 1 at its tip.
    float along;
};

struct StemSample {
    glm::quat frame;
    glm::vec3 position;
    float radius;
};

/// The smooth curve from one sample to the next, `stride` further along the stem.
inline StemSample between(const StemSample& a, const StemSample& b, float t, float stride) {
    const float rest = 1 - t;
    return {blendFrames(a.frame, b.frame, t),
            glm::mix(a.position, b.position, t * t * (3 - 2 * t)) +
                t * rest * stride * (rest * headingOf(a.frame) - t * headingOf(b.frame)),
            glm::mix(a.radius, b.radius, t)};
}

/// The cross-section's shape. Its outline is Skeleton::sections[node].
struct Section {
    float flatness;
    std::uint16_t ribs;
    std::uint16_t sides;

    bool operator==(const Section&) const = default;
};

struct SceneMaterial;
struct WoodSurface;

/// What covers some of a node's parts instead of its main material.
struct Paint {
    NodeIndex node = 0;
    /// The node's material parameters. The first that names a material counts.
    std::vector<std::size_t> parameters;
    /// In sRGB, for when none does. Without it, the main material stays.
    std::optional<glm::u8vec3> colour;
    /// Stands in for the colour: a material that came with a mesh file.
    std::shared_ptr<const SceneMaterial> imported;
    /// Goes over whichever of those covers the parts.
    Tint tint{};

    bool operator==(const Paint&) const = default;
};

/// A place in Skeleton::paints, counted from 1. Zero is the node's main material.
using PaintIndex = std::uint16_t;

/// An unbranched length of wood. It always comes after the stem that it grows on.
struct Stem {
    std::uint64_t id;
    Attachment parent;
    std::uint32_t firstSample;
    /// There is one more sample than joints, evenly spaced unless the stem is a polyline.
    std::uint16_t joints;
    NodeIndex node;
    float length;
    float scale;
    /// The width of one repeat of the texture, in metres.
    float textureSize;
    /// Of da Vinci's rule. Zero where the stem does not follow it.
    float pipeExponent;
    Section section;
    std::uint16_t segments;
    /// It starts flush with the end of its parent, as the shoots of a fork do.
    bool continuesParent : 1;
    bool capped : 1;
    bool cappedAtBase : 1;
    /// It ends in splinters, and bears nothing.
    bool broken : 1;
    /// Its joints are straight and of any length, with a ring at each sample and mitred corners. A sample's
    /// heading halves the turn there, and `along` counts joints.
    bool polyline : 1;
    /// It lies along a stroke that the artist drew.
    bool drawn : 1;
    /// A root or a stub, which is added once all else has grown.
    bool outgrowth : 1;
    PaintIndex paint;
    /// Only where the id would not do as its name.
    PartName alias;

    [[nodiscard]] PartName name() const { return alias == PartName::None ? PartName{id} : alias; }

    [[nodiscard]] float stride() const { return length / static_cast<float>(joints); }

    /// The sample below a place on the stem, and how far towards the next one that place lies.
    [[nodiscard]] std::pair<std::uint32_t, float> locate(float along) const {
        const float place = along * static_cast<float>(joints);
        const int joint = std::min(static_cast<int>(place), joints - 1);
        return {firstSample + joint, place - static_cast<float>(joint)};
    }

    [[nodiscard]] unsigned caps() const { return (capped ? 1U : 0U) + (cappedAtBase ? 1U : 0U); }

    [[nodiscard]] std::size_t triangleCount() const {
        return std::size_t{section.sides} * (2 * std::size_t{segments} + caps());
    }
};

/// Vertices of a one-off mesh that hang from one place: from `firstVertex` up to the next piece's.
struct Piece {
    std::uint32_t firstVertex;
    Attachment parent;
};

struct Prototype {
    NodeIndex node = 0;
    std::shared_ptr<const Mesh> mesh;
    /// The organs that take this shape.
    std::size_t organs = 0;
    PaintIndex paint = 0;
    /// A shaper has bent it for one organ. Such meshes are joined, and not instanced.
    bool bent = false;
    /// For a mesh that stands in place and joins many shapes, such as a turtle's polygons.
    std::vector<Piece> pieces;
    /// While it is one piece on its own, the prototype that it was taken from.
    std::optional<std::uint32_t> pieceOf;
};

/// A place in Skeleton::clusters, counted from 1. Zero is none.
using ClusterIndex = std::uint32_t;

/// The organs that have grown from one socket, such as a flower or a compound leaf.
struct Cluster {
    PartName name;
    ClusterIndex outer;
    NodeIndex node;
};

struct Organ {
    Placement placement;
    std::uint64_t id;
    Attachment parent;
    std::uint32_t prototype;
    /// The innermost.
    ClusterIndex cluster;
};

/// What every generator writes to, and what the mesher reads.
struct Skeleton {
    Buffer<Stem> stems;
    Buffer<StemSample> samples;
    Buffer<Organ> organs;
    std::vector<Prototype> prototypes;
    /// For each node, its stems' radius around one rib.
    std::vector<Curve> sections;
    /// For each node, how its stems are welded and shaped. Null, or missing, for plain tubes.
    std::vector<std::shared_ptr<const WoodSurface>> surfaces;
    std::vector<Paint> paints;
    /// Empty unless growth was asked to name the parts. Each comes after the one around it.
    std::vector<Cluster> clusters;

    /// Parts are meshed and styled in groups: one for each node, then one for each paint.
    template <typename Part>
    [[nodiscard]] std::size_t groupOf(const Part& part) const {
        return part.paint == 0 ? part.node : sections.size() + part.paint - 1;
    }

    [[nodiscard]] std::span<const StemSample> samplesOf(const Stem& stem) const {
        return {samples.data() + stem.firstSample, std::size_t{stem.joints} + 1};
    }

    /// The smooth curve through a stem's samples. Children and mesh rings both sit on it, whatever the mesh's
    /// resolution.
    [[nodiscard]] StemSample sampleAt(const Stem& stem, float along) const {
        const auto [below, t] = stem.locate(along);
        StemSample sample = between(samples[below], samples[below + 1], t, stem.stride());
        if (stem.polyline)
            sample.position = glm::mix(samples[below].position, samples[below + 1].position, t);
        return sample;
    }
};

} // namespace meristem
