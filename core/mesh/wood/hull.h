#pragma once

#include "core/mesh/wood/path.h"

namespace meristem::wood {

struct Ring : Station {
    int sides;
    /// circleOf(sides) and z(), which are kept for speed.
    const SinCos* circle;
    glm::vec3 zAxis;
    /// How much the radius grows in a metre.
    float slope;
    /// Into Hull::corners.
    std::uint32_t firstCorner;
    /// How many times the bark repeats around it, and the bark's V.
    float repeats;
    float v;
};

/// A point of a limb's surface.
struct Spot {
    /// In turns.
    float around;
    float along;
};

/// A limb's surface, as the rings that its mesh gets. Junctions are fitted to this and not to the ideal
/// shape, so that they lie flush at any detail.
struct Hull {
    /// Where the surface is not round.
    struct Corner {
        /// Multiplies the ring's radius.
        float height;
        /// How much the radius grows in a metre around the limb, and along it.
        glm::vec2 slope;
    };

    std::vector<Ring> rings;
    /// Empty if the limb is round.
    std::vector<Corner> corners;
    /// The first ring that is clear of the limb's parent. A collar replaces those before it.
    std::size_t firstClear = 0;
    /// Where each side of the collar has become the limb's own surface, and how many slanted rows lead from
    /// there to
    /// the first clear ring.
    std::vector<float> floor;
    std::size_t slantedRows = 0;
    /// Multiplies Z.
    float squash = 1;
    /// The last ring shrinks to a point.
    bool pointed = false;
    /// At least a third of a repeat of the bark fits around its base.
    bool isWide = false;
    /// Added to every U.
    float uShift = 0;
    /// -1 where the bark is turned upside down, so that it runs on from a parent that points the other way.
    float barkWay = 1;

    [[nodiscard]] bool isRound() const { return corners.empty() && squash == 1; }
    [[nodiscard]] float alongSlantedRow(std::size_t row, std::size_t side) const {
        return glm::mix(floor[side], rings[firstClear].along,
                        static_cast<float>(row) / static_cast<float>(slantedRows));
    }
    /// How far along the limb its own surface starts.
    [[nodiscard]] float floorAt(float around) const;
    /// Writes one more vertex than the ring has sides.
    void writeRing(std::size_t ring, Vertex* vertices) const;
    /// The band of faces above a ring has as many triangles as its two rings have sides.
    [[nodiscard]] std::size_t bandTriangles() const;

    struct Bearing {
        float along;
        /// From the axis, at right angles.
        glm::vec3 offset;
        /// The distance to the surface: below zero inside.
        float gap;
    };
    /// Where a point lies, seen from the nearest part of the axis. `ring` is where to start looking, and is
    /// left at the ring below the point.
    [[nodiscard]] Bearing bearingOf(glm::vec3 point, std::size_t& ring) const;
    [[nodiscard]] float aroundOf(const Station& station, glm::vec3 offset) const;
    /// `around` lies from -1 to 1.
    [[nodiscard]] Corner cornerAt(std::size_t ring, float around) const;
};

/// Whether a triangle clearly faces the way of its normals.
inline bool facesOut(const Vertex& a, const Vertex& b, const Vertex& c) {
    const glm::vec3 facing = glm::cross(b.position - a.position, c.position - a.position);
    const float agreement = glm::dot(facing, a.normal + b.normal + c.normal);
    return agreement * std::abs(agreement) > 1e-4F * glm::dot(facing, facing);
}

/// The directions of the corners of a ring. The first follows again, past the end.
std::span<const SinCos> circleOf(int sides);

/// Chooses as few of a path's stations as keep it within its tolerance. If `clear` is above zero, there is a
/// ring at that distance.
void chooseRings(const Limbs& limbs, std::uint32_t limb, const Relief& relief, Path& path, float clear,
                 Hull& hull);

/// Gives the chosen rings their relief, slopes and bark.
void shapeRings(const Limbs& limbs, std::uint32_t limb, const Relief& relief, Hull& hull);

} // namespace meristem::wood
