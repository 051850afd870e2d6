#include "core/io/export/fbx_geometry.h"

#include "core/io/export/assimp_scene.h"
#include "core/io/export/little_endian.h"
#include "core/mesh/shaded_mesh.h"

#include <array>

namespace meristem {
namespace {

constexpr std::size_t facesPerSlice = 4096;

struct Slice {
    FbxRecord geometry;
    std::size_t firstVertex = 0;
};

Slice writeSlice(const Mesh& mesh, FaceRange faces, const AssimpWriter& writer) {
    auto part = std::make_unique<AssimpMesh>(mesh, faces, Quads::Keep);
    const std::size_t firstVertex = part->firstVertex();
    AssimpScene scene;
    scene.addObject("slice", std::move(part));
    FbxFile file(bytesOf(writer.writeToMemory(scene.get())));
    return {std::move(file["Objects"]["Geometry"]), firstVertex};
}

/// Copies the record's array to `target` from `start` on, and returns the copy. A gap is filled with zeros.
template <typename T>
std::span<T> copyArray(const FbxRecord& record, Buffer<T>& target, std::size_t start) {
    const std::string_view bytes = record.properties.at(0).arrayBytes();
    const std::size_t count = bytes.size() / sizeof(T);
    target.resize(std::max(target.size(), start), T{});
    target.resize(std::max(target.size(), start + count));
    std::memcpy(target.data() + start, bytes.data(), bytes.size());
    return {target.data() + start, count};
}

template <typename T>
std::span<T> appendArray(const FbxRecord& record, Buffer<T>& target) {
    return copyArray(record, target, target.size());
}

class JoinedArrays {
public:
    explicit JoinedArrays(const MeshCounts& counts) {
        m_positions.reserve(3 * counts.vertices);
        m_corners.reserve(counts.corners());
        m_normals.reserve(3 * counts.corners());
        m_uvs.reserve(2 * counts.vertices);
        m_uvIndices.reserve(counts.corners());
    }

    void beginSurface(std::size_t faceCount) {
        m_surfaceStart = m_positions.size() / 3;
        m_materials.resize(m_materials.size() + faceCount, m_surfaceCount++);
    }

    void addOpenness(std::span<const std::uint8_t> openness) {
        m_openness.resize(m_surfaceStart);
        m_openness.insert(m_openness.end(), openness.begin(), openness.end());
    }

    void add(Slice slice) {
        // Slices that share a vertex write it to the same place, so the mesh stays connected.
        const std::size_t firstVertex = m_surfaceStart + slice.firstVertex;
        copyArray(slice.geometry["Vertices"], m_positions, 3 * firstVertex);
        // The last corner of a face is stored as -1 - index.
        const auto shift = static_cast<std::int32_t>(firstVertex);
        for (std::int32_t& corner : appendArray(slice.geometry["PolygonVertexIndex"], m_corners))
            corner += corner < 0 ? -shift : shift;

        appendArray(slice.geometry["LayerElementNormal"]["Normals"], m_normals);
        if (m_normals.size() != 3 * m_corners.size())
            throw std::runtime_error("Assimp did not write one FBX normal for each face corner");

        FbxRecord& uvLayer = slice.geometry["LayerElementUV"];
        for (std::int32_t& index : appendArray(uvLayer["UVIndex"], m_uvIndices))
            index += static_cast<std::int32_t>(m_uvs.size() / 2);
        appendArray(uvLayer["UV"], m_uvs);
    }

    void store(FbxRecord& geometry, const std::stop_token& stop) {
        FbxRecord& materialLayer = geometry["LayerElementMaterial"];
        if (m_surfaceCount > 1)
            materialLayer["MappingInformationType"].properties = {FbxProperty::text("ByPolygon")};
        else
            m_materials.resize(1);

        const auto deflate = [](FbxRecord& record, const auto& values) -> std::function<void()> {
            return [&record, &values] { record.properties.at(0) = FbxProperty::array(values); };
        };
        // Each half begins with a long array, since that is where two threads start.
        const std::array tasks{deflate(geometry["LayerElementNormal"]["Normals"], m_normals),
                               deflate(geometry["PolygonVertexIndex"], m_corners),
                               deflate(geometry["LayerElementUV"]["UV"], m_uvs),
                               deflate(geometry["Vertices"], m_positions),
                               deflate(geometry["LayerElementUV"]["UVIndex"], m_uvIndices),
                               deflate(materialLayer["Materials"], m_materials)};
        forEachBlock(tasks.size(), 1, stop, [&](std::size_t i, std::size_t) { tasks[i](); });
        if (!m_openness.empty() && !stop.stop_requested())
            storeOcclusion(geometry);
    }

private:
    /// As a palette of greys, and an index into it for each corner.
    void storeOcclusion(FbxRecord& geometry) const {
        std::vector<double> palette;
        for (const double grey : occlusionGreys(MeshFormat::Fbx))
            palette.insert(palette.end(), {grey, grey, grey, 1});
        Buffer<std::int32_t> indices;
        indices.reserve(m_corners.size());
        for (const std::int32_t corner : m_corners)
            indices.push_back(m_openness[corner < 0 ? -1 - corner : corner]);
        const auto text = FbxProperty::text;
        geometry.children.insert(std::ranges::find(geometry.children, "LayerElementUV", &FbxRecord::name),
                                 {"LayerElementColor",
                                  {FbxProperty::integer(0)},
                                  {{"Version", {FbxProperty::integer(101)}},
                                   {"Name", {text("Occlusion")}},
                                   {"MappingInformationType", {text("ByPolygonVertex")}},
                                   {"ReferenceInformationType", {text("IndexToDirect")}},
                                   {"Colors", {FbxProperty::array(palette)}},
                                   {"ColorIndex", {FbxProperty::array(indices)}}}});
    }

    Buffer<double> m_positions;
    Buffer<std::int32_t> m_corners;
    Buffer<double> m_normals;
    Buffer<double> m_uvs;
    Buffer<std::int32_t> m_uvIndices;
    Buffer<std::int32_t> m_materials;
    Buffer<std::uint8_t> m_openness;
    std::size_t m_surfaceStart = 0;
    std::int32_t m_surfaceCount = 0;
};

} // namespace

Result<> fillFbxGeometry(FbxRecord& geometry, const ExportPlan& plan, const ExportObject& object,
                         const AssimpWriter& writer, ExportJob& job) {
    JoinedArrays arrays(object.counts);
    for (const Surface& surface : object.surfaces) {
        const Mesh mesh = flattenShaded(*plan.scene, surface.parts, job.stop());
        const std::size_t faceCount = allFaces(mesh).last;
        const auto facesOf = [&](std::size_t slice) {
            return FaceRange{slice * facesPerSlice, std::min(faceCount, (slice + 1) * facesPerSlice)};
        };
        arrays.beginSurface(faceCount);
        if (plan.hasOcclusion)
            arrays.addOpenness(flatOpenness(*plan.scene, surface.parts));
        Result<> joined = job.inOrder((faceCount + facesPerSlice - 1) / facesPerSlice,
                                      [&](std::size_t i) { return writeSlice(mesh, facesOf(i), writer); },
                                      [&](std::size_t i, Slice slice) {
                                          arrays.add(std::move(slice));
                                          job.advance(facesOf(i).last - facesOf(i).first);
                                          return Result<>();
                                      });
        if (!joined)
            return joined;
    }
    arrays.store(geometry, job.stop());
    job.advance(object.counts.faces());
    return job.checkNotCancelled();
}

} // namespace meristem
