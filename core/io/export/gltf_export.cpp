#include "core/io/export/gltf_export.h"

#include "core/io/export/assimp_scene.h"
#include "core/io/export/assimp_writer.h"
#include "core/io/export/little_endian.h"
#include "core/mesh/shaded_mesh.h"

#include <QByteArray>

#include <nlohmann/json.hpp>

#include <cstring>

// Assimp's writer copies its whole buffer for every array that it adds, so its time grows with the square of
// the number of meshes, and it cannot be interrupted. So it writes the materials and each surface as separate
// pieces, in parallel, and the pieces are joined here.

namespace meristem {
namespace {

using Json = nlohmann::json;

constexpr std::size_t fileHeaderSize = 12;
constexpr std::size_t chunkHeaderSize = 8;

/// A GLB file from Assimp.
struct Piece {
    Buffer<char> file;
    Json json;
    /// Points into `file`. Its length is a multiple of four.
    std::string_view data;
    /// They follow `data` in the buffer.
    std::string colours;
};

std::unique_ptr<Piece> writePiece(AssimpScene& scene, const AssimpWriter& writer) {
    auto piece = std::make_unique<Piece>(Piece{.file = writer.writeToMemory(scene.get())});
    ByteReader reader(bytesOf(piece->file));
    const auto nextChunk = [&reader] {
        const auto size = reader.number<std::uint32_t>();
        reader.take(4); // The chunk's type.
        return reader.take(size);
    };
    reader.take(fileHeaderSize);
    piece->json = Json::parse(nextChunk());
    if (reader.offset() < piece->file.size())
        piece->data = nextChunk();
    return piece;
}

/// Assimp would write four floats for each. Here a colour is three bytes and one of padding, with no alpha to
/// disturb a cut-out.
void addOcclusion(Piece& piece, std::span<const std::uint8_t> openness) {
    const std::array greys = occlusionGreys(MeshFormat::Gltf);
    Json& attributes = piece.json.at("meshes").at(0).at("primitives").at(0).at("attributes");
    Json& accessors = piece.json.at("accessors");
    Json& views = piece.json.at("bufferViews");
    const std::size_t count = accessors.at(attributes.at("POSITION").get<std::size_t>()).at("count");
    constexpr std::size_t stride = 4;
    piece.colours.resize(stride * count);
    for (std::size_t i = 0; i < count; ++i)
        std::memset(&piece.colours[stride * i], static_cast<int>(std::lround(255 * greys[openness[i]])),
                    stride);

    constexpr int unsignedByte = 5121;
    constexpr int vertexArray = 34962;
    attributes["COLOR_0"] = accessors.size();
    accessors.push_back({{"bufferView", views.size()},
                         {"componentType", unsignedByte},
                         {"normalized", true},
                         {"count", count},
                         {"type", "VEC3"}});
    views.push_back({{"buffer", 0},
                     {"byteOffset", piece.data.size()},
                     {"byteLength", piece.colours.size()},
                     {"byteStride", stride},
                     {"target", vertexArray}});
}

std::unique_ptr<Piece> writeSurface(const ExportPlan& plan, const Surface& surface,
                                    const AssimpWriter& writer, const std::stop_token& stop) {
    AssimpScene scene;
    std::size_t firstVertex = 0;
    if (const Mesh mesh = flattenShaded(*plan.scene, surface.parts, stop); !stop.stop_requested()) {
        // Quads are split here: Assimp's own step may choose the other diagonal.
        auto copy = std::make_unique<AssimpMesh>(mesh, allFaces(mesh), Quads::Split);
        firstVertex = copy->firstVertex();
        scene.addObject("surface", std::move(copy));
    }
    if (stop.stop_requested())
        return nullptr;
    std::unique_ptr<Piece> piece = writePiece(scene, writer);
    if (plan.hasOcclusion) {
        const Buffer<std::uint8_t> openness = flatOpenness(*plan.scene, surface.parts);
        addOcclusion(*piece, std::span(openness).subspan(firstVertex));
    }
    return piece;
}

constexpr const char* translucencyExtension = "KHR_materials_diffuse_transmission";

/// Also moves the two maps that Assimp was given in borrowed slots.
void finishMaterial(Json& material, const ExportMaterial& source) {
    // Assimp renames a material that is called like one of its own ids.
    material["name"] = source.name;
    const auto move = [&](const char* from, Json& owner, const char* to) {
        if (!material.contains(from))
            return false;
        owner[to] = {{"index", material[from].at("index")}};
        material.erase(from);
        return true;
    };
    Json& surface = material["pbrMetallicRoughness"];
    if (move("occlusionTexture", surface, "metallicRoughnessTexture"))
        surface["roughnessFactor"] = 1;
    if (source.translucency == 0)
        return;
    // Not KHR_materials_transmission, which makes glass. At one half, as much passes as is reflected.
    Json& passing = material["extensions"][translucencyExtension];
    passing["diffuseTransmissionFactor"] = source.translucency / 2;
    passing["diffuseTransmissionColorFactor"] = {source.linearColour.r, source.linearColour.g,
                                                 source.linearColour.b};
    if (surface.contains("baseColorTexture"))
        passing["diffuseTransmissionColorTexture"] = surface["baseColorTexture"];
    move("emissiveTexture", passing, "diffuseTransmissionTexture");
}

/// Assimp leaves spaces, # and % as they are.
std::string uriOf(const std::string& fileName) {
    return QByteArray::fromStdString(fileName).toPercentEncoding().toStdString();
}

class Document {
public:
    Document(const ExportPlan& plan, const AssimpWriter& writer) : m_plan(plan) {
        AssimpScene scene(plan);
        keep(writePiece(scene, writer));
        m_json = std::move(m_pieces.front()->json);
        // Assimp always declares an extension for polygons, and demands one if a path holds ".ktx".
        m_json.erase("extensionsUsed");
        m_json.erase("extensionsRequired");
        for (std::size_t i = 0; i < plan.materials.size(); ++i) {
            finishMaterial(m_json["materials"].at(i), plan.materials[i]);
            if (plan.materials[i].translucency > 0)
                m_json["extensionsUsed"] = {translucencyExtension};
        }
        if (!plan.embedImages && !plan.images.empty()) {
            for (Json& image : m_json["images"])
                image["uri"] = uriOf(image.at("uri"));
        }
        // The objects take the place of its root, which would arrive as an empty parent.
        m_json["nodes"] = Json::array();
        m_json["scenes"] = Json::array({Json::object()});
        for (std::size_t i = 0; i < plan.objects.size(); ++i) {
            m_json["scenes"][0]["nodes"].push_back(i);
            m_json["nodes"].push_back({{"name", plan.objects[i].name}, {"mesh", i}});
            m_json["meshes"].push_back({{"name", plan.objects[i].name}});
        }
    }

    void addSurface(std::size_t object, std::size_t material, std::unique_ptr<Piece> piece) {
        const auto shift = [](Json& number, std::size_t by) { number = number.get<std::size_t>() + by; };
        Json& primitive = piece->json.at("meshes").at(0).at("primitives").at(0);
        primitive["material"] = material;
        shift(primitive.at("indices"), m_json["accessors"].size());
        for (Json& accessor : primitive.at("attributes"))
            shift(accessor, m_json["accessors"].size());
        m_json["meshes"][object]["primitives"].push_back(primitive);

        for (Json& accessor : piece->json.at("accessors")) {
            shift(accessor.at("bufferView"), m_json["bufferViews"].size());
            m_json["accessors"].push_back(accessor);
        }
        for (Json& view : piece->json.at("bufferViews")) {
            shift(view.at("byteOffset"), m_dataSize);
            m_json["bufferViews"].push_back(view);
        }
        keep(std::move(piece));
    }

    Result<> write(ExportJob& job) {
        m_json["buffers"] = Json::array({{{"byteLength", m_dataSize}}});
        if (m_plan.format == MeshFormat::Glb)
            return job.write(m_plan.path, glbFront()).and_then([&] { return writeData(m_plan.path, job); });

        const std::string dataFile = m_plan.stem + ".bin";
        m_json["buffers"][0]["uri"] = m_plan.embedImages ? dataUri() : uriOf(dataFile);
        return job.write(m_plan.path, m_json.dump(2) + '\n').and_then([&] {
            return m_plan.embedImages ? Result<>() : writeData(m_plan.beside(dataFile), job);
        });
    }

private:
    void keep(std::unique_ptr<Piece> piece) {
        m_dataSize += piece->data.size() + piece->colours.size();
        m_pieces.push_back(std::move(piece));
    }

    /// All that comes before the data.
    [[nodiscard]] std::string glbFront() const {
        std::string json = m_json.dump();
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t value) { return packed(static_cast<std::uint32_t>(value)); };
        const std::size_t fileSize = fileHeaderSize + 2 * chunkHeaderSize + json.size() + m_dataSize;
        return "glTF" + word(2) + word(fileSize) + word(json.size()) + "JSON" + json + word(m_dataSize) +
               "BIN" + '\0';
    }

    [[nodiscard]] std::string dataUri() const {
        QByteArray data;
        data.reserve(static_cast<qsizetype>(m_dataSize));
        for (const auto& piece : m_pieces)
            data.append(QByteArrayView(piece->data)).append(QByteArrayView(piece->colours));
        return "data:application/octet-stream;base64," + data.toBase64().toStdString();
    }

    Result<> writeData(const std::filesystem::path& path, ExportJob& job) const {
        Result<> state;
        for (const auto& piece : m_pieces)
            state = state.and_then([&] { return job.write(path, piece->data); }).and_then([&] {
                return job.write(path, piece->colours);
            });
        return state;
    }

    const ExportPlan& m_plan;
    Json m_json;
    std::vector<std::unique_ptr<Piece>> m_pieces;
    std::size_t m_dataSize = 0;
};

} // namespace

Result<> exportGltf(const ExportPlan& plan, ExportJob& job) {
    struct Member {
        std::size_t object;
        const Surface* surface;
    };
    std::vector<Member> members;
    for (std::size_t i = 0; i < plan.objects.size(); ++i) {
        for (const Surface& surface : plan.objects[i].surfaces)
            members.push_back({i, &surface});
    }

    const AssimpWriter writer("glb2");
    Document document(plan, writer);
    job.beginStage(0.8F, members.size());
    return job
        .inOrder(
            members.size(),
            [&](std::size_t i) { return writeSurface(plan, *members[i].surface, writer, job.stop()); },
            [&](std::size_t i, std::unique_ptr<Piece> piece) {
                document.addSurface(members[i].object, members[i].surface->material, std::move(piece));
                job.advance(1);
                return Result<>();
            })
        .and_then([&] { return document.write(job); });
}

} // namespace meristem
