#pragma once

#include "core/mesh/wood/junction.h"
#include "core/mesh/wood/relax_bark.h"
#include "core/mesh/wood/triangulation.h"

namespace meristem::wood {

/// Cuts footprints out of a limb's bands. It keeps its memory from one limb to the next.
class Openings {
public:
    /// `mesh` holds the hull's rings from `ringStarts`, and gets the vertices of the outlines and the faces
    /// of the bands that they touch.
    void cut(const Hull& hull, std::span<const std::uint32_t> ringStarts,
             std::span<const Footprint> footprints, Mesh& mesh);

    /// Whether the band above a ring has been given its faces.
    [[nodiscard]] bool covers(std::size_t ring) const { return m_covered[ring]; }
    [[nodiscard]] bool coversSlantedRows() const { return m_coversSlantedRows; }
    /// Where a footprint could not be cut cleanly, the surface is whole.
    [[nodiscard]] bool isOpen(std::size_t footprint) const { return m_open[footprint]; }
    /// The vertices that it has doubled.
    [[nodiscard]] std::span<const Seam> seams() const { return m_seams; }

private:
    [[nodiscard]] Triangulation::Point pointAt(Spot spot) const;
    void addBands(std::span<const Footprint> footprints);
    void swallowCorners(const Footprint& footprint);
    bool cutOutline(const Footprint& footprint, Mesh& mesh);
    Triangulation::Ring prepare(const Ring& ring, std::uint32_t first);
    void addSlantedRows();
    /// Returns a quality that no changed face is below.
    float triangulate(std::span<const Footprint> footprints, Mesh& mesh);
    [[nodiscard]] float qualityOf(const Mesh& mesh, glm::uvec3 face) const;
    /// Gives up the footprints that have left a face turned inward.
    void dropFlawed(std::span<const Footprint> footprints, const Mesh& mesh);
    void addFaces(Mesh& mesh);

    const Hull* m_hull = nullptr;
    double m_stepsPerMetre = 0;
    std::span<const std::uint32_t> m_ringStarts;
    std::uint32_t m_firstInserted = 0;
    Triangulation m_triangulation;
    std::vector<bool> m_covered;
    bool m_coversSlantedRows = false;
    /// For each footprint. False once it is given up.
    std::vector<bool> m_open;
    std::vector<Triangulation::Point> m_outline;

    /// What a face that crosses the seam needs to know of a vertex.
    struct Wrap {
        float around;
        float repeats;
        /// The same vertex, a turn further round. Zero until there is one.
        std::uint32_t twin;
    };
    std::vector<Wrap> m_wraps;
    std::vector<Seam> m_seams;
};

} // namespace meristem::wood
