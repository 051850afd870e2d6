#include "core/io/export/obj_export.h"

#include "core/io/export/assimp_scene.h"
#include "core/io/export/assimp_writer.h"
#include "core/mesh/shaded_mesh.h"

#include <assimp/IOStream.hpp>
#include <assimp/IOSystem.hpp>

#include <charconv>
#include <cmath>

// Assimp's own OBJ writer is slow and welds vertices, so this one is registered in its place.

namespace meristem {
namespace {

constexpr const char* formatId = "meristem-obj";
constexpr const char* callKey = "meristem-call";

/// What Assimp's signature for a writer has no room for.
struct Call {
    ExportJob& job;
    std::string library;
    Result<> state;
};

/// Lines of a known greatest length, written without a check for each character.
class Lines {
public:
    /// A face with four corners of three ten-digit numbers is the longest.
    static constexpr std::size_t longestLine = 136;

    Lines() = default;
    explicit Lines(std::size_t count) : m_text(count * longestLine) {}

    [[nodiscard]] std::string_view text() const { return {m_text.data(), m_size}; }

    template <typename... Items>
    void add(Items... items) {
        (put(items), ...);
    }

private:
    void put(char letter) { m_text[m_size++] = letter; }

    /// The shortest text that reads back as the same number, in any locale.
    template <typename Number>
    void put(Number number) {
        char* const text = m_text.data();
        m_size =
            static_cast<std::size_t>(std::to_chars(text + m_size, text + m_text.size(), number).ptr - text);
    }

    Buffer<char> m_text;
    std::size_t m_size = 0;
};

/// Four places keep a direction to a hundredth of a degree, and every step of a grey.
float brief(float value) {
    return std::rint(value * 1e4F) / 1e4F;
}

void addPosition(Lines& lines, const aiMesh& mesh, const aiVector3D& position) {
    lines.add('v', ' ', position.x, ' ', position.y, ' ', position.z);
    if (mesh.mColors[0]) {
        const aiColor4D& colour = mesh.mColors[0][&position - mesh.mVertices];
        lines.add(' ', brief(colour.r), ' ', brief(colour.g), ' ', brief(colour.b));
    }
    lines.add('\n');
}

void addUv(Lines& lines, const aiVector3D& uv) {
    lines.add('v', 't', ' ', uv.x, ' ', uv.y, '\n');
}

void addNormal(Lines& lines, const aiVector3D& normal) {

    lines.add('v', 'n', ' ', brief(normal.x), ' ', brief(normal.y), ' ', brief(normal.z), '\n');
}

void addFace(Lines& lines, const aiFace& face, unsigned firstNumber) {
    lines.add('f');
    for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
        const unsigned number = firstNumber + index;
        lines.add(' ', number, '/', number, '/', number);
    }
    lines.add('\n');
}

std::string libraryEntry(const aiMaterial& material) {
    aiColor3D colour;
    float roughness = 0;
    material.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    material.Get(AI_MATKEY_ROUGHNESS_FACTOR, roughness);
    // Ks and Ns are the values that Blender turns into its usual gloss and into this roughness.
    std::string text = fmt::format("newmtl {}\nKd {} {} {}\nKs 0.5 0.5 0.5\nNs {:.3f}\nd 1\nillum 2\n",
                                   material.GetName().C_Str(), colour.r, colour.g, colour.b,
                                   1000 * (1 - roughness) * (1 - roughness));
    // Not map_Bump: that means a height map, and Blender decodes it as sRGB, which tilts every normal.
    // It decodes map_Pr so too, which makes bark shine, so a roughness map only lies beside the file.
    for (const auto& [slot, keyword] : {std::pair{aiTextureType_DIFFUSE, "map_Kd"},
                                        {aiTextureType_OPACITY, "map_d"},
                                        {aiTextureType_NORMALS, "norm"}}) {
        if (aiString file; material.GetTexture(slot, 0, &file) == aiReturn_SUCCESS)
            text += fmt::format("{} {}\n", keyword, file.C_Str());
    }
    return text + '\n';
}

class ObjWriter {
public:
    ObjWriter(Assimp::IOStream& stream, Call& call) : m_stream(stream), m_call(call) {}

    void writeScene(const aiScene& scene) {
        put(fmt::format("mtllib {}\n", m_call.library));
        for (const aiNode* node : std::span(scene.mRootNode->mChildren, scene.mRootNode->mNumChildren)) {
            put(fmt::format("o {}\n", node->mName.C_Str()));
            for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
                const aiMesh& mesh = *scene.mMeshes[index];
                writeMesh(mesh, *scene.mMaterials[mesh.mMaterialIndex]);
            }
        }
    }

    void writeLibrary(const aiScene& scene) {
        for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials))
            put(libraryEntry(*material));
    }

private:
    void put(std::string_view text) { m_stream.Write(text.data(), 1, text.size()); }

    void writeMesh(const aiMesh& mesh, const aiMaterial& material) {
        writeLines(mesh.mVertices, mesh.mNumVertices,
                   [&](Lines& lines, const aiVector3D& position) { addPosition(lines, mesh, position); });
        writeLines(mesh.mTextureCoords[0], mesh.mNumVertices, addUv);
        writeLines(mesh.mNormals, mesh.mNumVertices, addNormal);
        put(fmt::format("usemtl {}\ns 1\n", material.GetName().C_Str()));
        writeLines(mesh.mFaces, mesh.mNumFaces,
                   [&](Lines& lines, const aiFace& face) { addFace(lines, face, m_nextNumber); });
        m_nextNumber += mesh.mNumVertices;
    }

    template <typename Item, typename AddLine>
    void writeLines(const Item* items, std::size_t count, const AddLine& addLine) {
        constexpr std::size_t linesPerBlock = 7000;
        const auto block = [&](std::size_t i) {
            return std::span(items + i * linesPerBlock, std::min(linesPerBlock, count - i * linesPerBlock));
        };
        const auto format = [&](std::size_t i) {
            Lines lines(block(i).size());
            for (const Item& item : block(i))
                addLine(lines, item);
            return lines;
        };
        const auto write = [&](std::size_t i, const Lines& lines) {
            put(lines.text());
            m_call.job.advance(block(i).size());
            return m_call.state;
        };
        if (m_call.state)
            m_call.state = m_call.job.inOrder((count + linesPerBlock - 1) / linesPerBlock, format, write);
    }

    Assimp::IOStream& m_stream;
    Call& m_call;
    unsigned m_nextNumber = 1;
};

void writeObj(const char* file, Assimp::IOSystem* system, const aiScene* scene,
              const Assimp::ExportProperties* properties) {
    Call& call = *static_cast<Call*>(properties->GetPropertyCallback(callKey)(nullptr));
    const auto open = [&](const char* name) { return std::unique_ptr<Assimp::IOStream>(system->Open(name)); };
    ObjWriter(*open(call.library.c_str()), call).writeLibrary(*scene);
    ObjWriter(*open(file), call).writeScene(*scene);
}

} // namespace

Result<> exportObj(const ExportPlan& plan, ExportJob& job) {
    AssimpScene scene(plan);
    for (const ExportObject& object : plan.objects) {
        std::vector<std::unique_ptr<AssimpMesh>> meshes;
        for (const Surface& surface : object.surfaces) {
            const Mesh mesh = flattenShaded(*plan.scene, surface.parts, job.stop());
            if (Result<> running = job.checkNotCancelled(); !running)
                return running;
            meshes.push_back(
                std::make_unique<AssimpMesh>(mesh, allFaces(mesh), Quads::Keep, surface.material));
            if (plan.hasOcclusion)
                meshes.back()->setOcclusion(flatOpenness(*plan.scene, surface.parts), plan.format);
        }
        scene.addObject(object.name, std::move(meshes));
    }

    Assimp::Exporter exporter;
    exporter.RegisterExporter({formatId, "Wavefront OBJ", "obj", writeObj});
    Call call{job, plan.stem + ".mtl"};
    Assimp::ExportProperties properties;
    properties.SetPropertyCallback(callKey, [&call](void*) { return &call; });

    job.beginStage(0.95F, 3 * plan.counts.vertices + plan.counts.faces());
    const auto stage = [&](const std::string& file, std::size_t, std::string_view bytes) {
        if (call.state)
            call.state = job.write(file == call.library ? plan.beside(file) : plan.path, bytes);
    };
    AssimpWriter(formatId, exporter).write(scene.get(), "main.obj", properties, stage);
    return call.state;
}

} // namespace meristem
