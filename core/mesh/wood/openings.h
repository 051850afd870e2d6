#pragma once

#include "core/mesh/wood/junction.h"
#include "core/mesh/wood/triangulation.h"

namespace meristem::wood {

/// Cuts footprints out of a limb's bands. It keeps its memory from one limb to the next.
class Openings {
public:
    /// `mesh` holds the hull's rings from `ringStarts`, and gets the vertices of the outlines and the faces of the
    /// bands that they touch.
    void cut(const Hull& hull, std::span<const std::uint32_t> ringStarts, std::span<const Footprint> footprints,
             Mesh& mesh);

    /// Whether the band above a ring has been given its faces.
    [[nodiscard]] bool covers(std::size_t ring) const { return m_covered[ring]; }
    /// The first vertex of a footprint's outline. Empty if it could not be cut, and the surface is whole there.
    [[nodiscard]] std::optional<std::uint32_t> rimOf(std::size_t footprint) const { return m_rims[footprint]; }

private:
    [[nodiscard]] Triangulation::Point pointAt(Spot spot) const;
    void addBands(std::span<const Footprint> footprints);
    void swallowCorners(const Footprint& footprint);
    bool insertOutline(const Footprint& footprint, Mesh& mesh);
    void addFaces(Mesh& mesh);

    const Hull* m_hull = nullptr;
    std::span<const std::uint32_t> m_ringStarts;
    Triangulation m_triangulation;
    std::vector<bool> m_covered;
    std::vector<std::optional<std::uint32_t>> m_rims;

    /// What a face that crosses the seam needs to know of a vertex.
    struct Wrap {
        float around;
        float repeats;
        /// The same vertex, a turn further round. Zero until there is one.
        std::uint32_t twin;
    };
    std::vector<Wrap> m_wraps;
};

} // namespace meristem::wood
