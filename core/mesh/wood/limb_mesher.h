#pragma once

#include "core/mesh/wood/openings.h"

#include <map>

namespace meristem::wood {

/// A limb that waits to be meshed.
struct Graft {
    std::uint32_t limb;
    /// Whether its parent has opened for it. Only then do the hull and the collar count.
    bool welded = false;
    Hull hull;
    Buffer<Vertex> collar;
};

/// Meshes limbs, one after another, into meshes of its own.
class LimbMesher {
public:
    explicit LimbMesher(const Limbs& limbs) : m_limbs(limbs) {}

    /// Of the limbs that ask to be welded to this one, meshes those that bear no others too, and adds the
    /// rest to `waiting`.
    void mesh(const Graft& graft, std::vector<Graft>& waiting, std::map<std::size_t, Mesh>& groups);

private:
    void meshAlone(const Graft& graft, std::map<std::size_t, Mesh>& groups);
    void weldGrafts(std::uint32_t limb, const Hull& hull);
    /// False if a fork found room but could not be cut. `collar` scales the collars.
    bool tryGrafts(std::uint32_t limb, const Hull& hull, float collar);
    void closeEnds(std::uint32_t limb, const Hull& hull, std::map<std::size_t, Mesh>& groups);
    /// Turns the normals of a band towards any face that points away from them.
    void mendNormals(std::uint32_t low, std::uint32_t lowSides, std::uint32_t high, std::uint32_t highSides);
    void addBand(std::uint32_t low, int lowSides, std::uint32_t high, int highSides);
    void evenBark(const Hull& hull);

    /// Leaves out the vertices that no face uses.
    void appendUsed(Mesh& to);
    /// Hands the faces to the groups of their stems, with the vertices that they use.
    void sortFaces(const Hull& hull, std::map<std::size_t, Mesh>& groups);

    const Limbs& m_limbs;
    // These keep their memory from one limb to the next.
    Path m_path;
    Hull m_hull;
    Mesh m_mesh;
    Openings m_openings;
    std::vector<std::uint32_t> m_ringStarts;
    /// These two never shrink, so that their elements keep their memory too.
    std::vector<Graft> m_grafts;
    std::vector<Footprint> m_footprints;
    /// For each footprint that is in use, its graft.
    std::vector<Graft*> m_placed;
    std::vector<std::uint32_t> m_newIndices;
};

struct MeshSize {
    std::size_t vertices = 0;
    std::size_t quads = 0;
    std::size_t triangles = 0;

    bool operator==(const MeshSize&) const = default;
};

inline MeshSize sizeOf(const Mesh& mesh) {
    return {mesh.vertices.size(), mesh.quads.size(), mesh.triangles.size()};
}

/// Adds what one mesh gained between two sizes to another.
void appendMesh(const Mesh& from, MeshSize start, MeshSize end, Mesh& to);

} // namespace meristem::wood
