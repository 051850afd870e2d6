#pragma once

#include "core/io/export/export_plan.h"

#include <assimp/scene.h>

#include <span>

namespace meristem {

/// Faces are numbered with the quads first.
struct FaceRange {
    std::size_t first = 0;
    std::size_t last = 0;
};

inline FaceRange allFaces(const Mesh& mesh) {
    return {0, mesh.quads.size() + mesh.triangles.size()};
}

enum class Quads { Keep, Split };

/// An aiMesh over flat arrays. Left to itself, Assimp allocates every face on its own.
class AssimpMesh {
public:
    /// Takes the faces, and the span of vertices that they use.
    AssimpMesh(const Mesh& source, FaceRange faces, Quads quads, std::size_t material = 0);
    AssimpMesh(const AssimpMesh&) = delete;
    AssimpMesh& operator=(const AssimpMesh&) = delete;
    ~AssimpMesh();

    /// The number, in the source, of this mesh's vertex 0.
    [[nodiscard]] std::size_t firstVertex() const { return m_firstVertex; }
    /// As vertex colours, from a value for each of the source's vertices.
    void setOcclusion(std::span<const std::uint8_t> openness, MeshFormat format);
    aiMesh* get() { return &m_mesh; }

private:
    void copyFaces(const Mesh& source, FaceRange faces, Quads quads);
    void copyVertices(const Mesh& source);

    Buffer<aiVector3D> m_positions;
    Buffer<aiVector3D> m_normals;
    Buffer<aiVector3D> m_uvs;
    Buffer<aiColor4D> m_colours;
    Buffer<unsigned> m_indices;
    Buffer<aiFace> m_faces;
    unsigned m_firstVertex = 0;
    aiMesh m_mesh;
};

/// An aiScene whose root has one child for each object.
class AssimpScene {
public:
    /// With one plain material, for writing geometry alone.
    AssimpScene();
    /// With the plan's materials, and its images if they are embedded.
    explicit AssimpScene(const ExportPlan& plan);
    AssimpScene(const AssimpScene&) = delete;
    AssimpScene& operator=(const AssimpScene&) = delete;
    ~AssimpScene();

    void addObject(const std::string& name, std::vector<std::unique_ptr<AssimpMesh>> meshes);
    void addObject(const std::string& name, std::unique_ptr<AssimpMesh> mesh);
    aiScene& get() { return m_scene; }

private:
    std::vector<std::unique_ptr<AssimpMesh>> m_meshes;
    std::vector<aiMesh*> m_meshPointers;
    aiScene m_scene;
};

} // namespace meristem
