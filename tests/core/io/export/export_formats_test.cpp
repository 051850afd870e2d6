#include "core/io/export/export_names.h"
#include "core/io/export/fbx_file.h"
#include "core/io/export/little_endian.h"
#include "tests/core/io/export/export_fixture.h"
#include "tests/support/shaded_scene.h"

#include <QtGui/QImage>

#include <libdeflate.h>
#include <nlohmann/json.hpp>

namespace meristem {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

template <typename T>
std::vector<T> valuesOf(std::string_view bytes) {
    std::vector<T> values(bytes.size() / sizeof(T));
    std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
}

template <typename T>
std::vector<T> inflated(const FbxRecord& record) {
    ByteReader reader(record.properties.at(0).bytes());
    const std::size_t elementSize = reader.number<char>() == 'd' ? 8 : 4;
    std::string bytes(elementSize * reader.number<std::uint32_t>(), '\0');
    EXPECT_EQ(reader.number<std::uint32_t>(), 1U);
    const std::string_view stream = reader.take(reader.number<std::uint32_t>());
    libdeflate_decompressor* inflater = libdeflate_alloc_decompressor();
    EXPECT_EQ(libdeflate_zlib_decompress(inflater, stream.data(), stream.size(), bytes.data(), bytes.size(),
                                         nullptr),
              LIBDEFLATE_SUCCESS);
    libdeflate_free_decompressor(inflater);
    return valuesOf<T>(bytes);
}

/// A scene of several slices, with a second material whose leaves all coincide, so that welding would show.
class ExportedMesh : public Export {
protected:
    ExportedMesh() {
        m_scene = withParts(sampleScene(1100), [](auto& parts) {
            parts.pop_back();
            parts[1].instances = Buffer<Placement>(5000, parts[1].instances[0]);
        });
        m_flat = flatten(*m_scene.geometry);
    }

    /// Every face's vertex numbers: part after part, quads before triangles.
    [[nodiscard]] std::vector<std::vector<unsigned>> faces() const {
        std::vector<std::vector<unsigned>> list;
        for (const glm::uvec4 quad : m_flat.quads)
            list.push_back({quad.x, quad.y, quad.z, quad.w});
        auto place = list.begin() + std::ssize(m_scene.geometry->parts[0].mesh->quads);
        for (const glm::uvec3 triangle : m_flat.triangles)
            place = list.insert(place, {triangle.x, triangle.y, triangle.z}) + 1;
        return list;
    }

    Mesh m_flat;
};

TEST_F(ExportedMesh, FbxHoldsEveryCornerExactly) {
    save("a.fbx");
    FbxFile file(m_folder.read("a.fbx"));
    FbxRecord& geometry = file["Objects"]["Geometry"];
    const auto positions = inflated<glm::dvec3>(geometry["Vertices"]);
    const auto corners = inflated<int>(geometry["PolygonVertexIndex"]);
    const auto normals = inflated<glm::dvec3>(geometry["LayerElementNormal"]["Normals"]);
    const auto uvs = inflated<glm::dvec2>(geometry["LayerElementUV"]["UV"]);
    const auto uvIndices = inflated<unsigned>(geometry["LayerElementUV"]["UVIndex"]);

    EXPECT_EQ(positions.size(), m_flat.vertices.size());
    std::size_t corner = 0;
    for (const std::vector<unsigned>& face : faces()) {
        for (const unsigned index : face) {
            const Vertex& vertex = m_flat.vertices[index];
            ASSERT_EQ(corners.at(corner), static_cast<int>(index == face.back() ? ~index : index));
            ASSERT_EQ(positions.at(index), glm::dvec3(vertex.position));
            ASSERT_EQ(normals.at(corner), glm::dvec3(vertex.normal));
            ASSERT_EQ(uvs.at(uvIndices.at(corner++)), glm::dvec2(vertex.uv));
        }
    }
    EXPECT_EQ(corner, corners.size());
}

TEST_F(Export, FbxHoldsOcclusionInSrgbAndBlendedNormals) {
    m_scene = shadedScene(1100);
    save("a.fbx");
    FbxFile file(m_folder.read("a.fbx"));
    FbxRecord& geometry = file["Objects"]["Geometry"];
    const auto positions = inflated<glm::dvec3>(geometry["Vertices"]);
    const auto corners = inflated<int>(geometry["PolygonVertexIndex"]);
    const auto normals = inflated<glm::dvec3>(geometry["LayerElementNormal"]["Normals"]);
    const auto palette = inflated<glm::dvec4>(geometry["LayerElementColor"]["Colors"]);
    const auto colours = inflated<unsigned>(geometry["LayerElementColor"]["ColorIndex"]);
    ASSERT_EQ(colours.size(), corners.size());
    const std::vector<ScenePart>& parts = m_scene.geometry->parts;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto vertex = static_cast<std::size_t>(corners[i] < 0 ? ~corners[i] : corners[i]);
        const double grey = palette.at(colours[i]).r;
        if (vertex < parts[0].vertexCount()) {
            ASSERT_EQ(colours[i], trunkOpenness(static_cast<float>(positions[vertex].y)));
        } else if (vertex < parts[0].vertexCount() + parts[1].vertexCount()) {
            // A fifth of the light.
            ASSERT_NEAR(grey, 0.4845, 1e-3);
            ASSERT_NEAR(std::abs(normals[i].y), 1, 1e-5);
        } else {
            ASSERT_EQ(grey, 1);
        }
    }
}

TEST_F(Export, GltfPassesLightWithoutBecomingGlassOrGlowing) {
    m_scene = shadedScene();
    save("a.gltf");
    const Json gltf = Json::parse(m_folder.read("a.gltf"));
    const auto fileOf = [&](const Json& slot) {
        return gltf["images"]
                   [gltf["textures"][slot.at("index").get<std::size_t>()]["source"].get<std::size_t>()]["uri"]
                       .get<std::string>();
    };
    const Json& leaf = gltf["materials"][1];
    EXPECT_EQ(gltf["extensionsUsed"], Json::array({"KHR_materials_diffuse_transmission"}));
    EXPECT_FALSE(gltf.contains("extensionsRequired") || leaf.contains("emissiveTexture") ||
                 leaf.contains("occlusionTexture"));
    EXPECT_FALSE(gltf["materials"][0].contains("extensions"));
    EXPECT_EQ(fileOf(leaf["pbrMetallicRoughness"].at("metallicRoughnessTexture")),
              "a_gltf_leaf_roughness.png");
    EXPECT_EQ(leaf["pbrMetallicRoughness"].value("roughnessFactor", 1.0), 1);

    const Json& passing = leaf.at("extensions").at("KHR_materials_diffuse_transmission");
    EXPECT_NEAR(passing.at("diffuseTransmissionFactor").get<double>(), 0.4, 1e-6);
    EXPECT_EQ(fileOf(passing.at("diffuseTransmissionColorTexture")), "a_gltf_leaf_colour.png");
    const QImage map = QImage::fromData(
        QByteArray::fromStdString(m_folder.read(fileOf(passing.at("diffuseTransmissionTexture")))));
    EXPECT_EQ(qAlpha(map.pixel(0, 0)), 0);
    EXPECT_EQ(qAlpha(map.pixel(63, 0)), 255);
}

TEST_F(Export, AMapLiesBesideAFormatWithNoSlotForIt) {
    m_scene = shadedScene();
    EXPECT_THAT(save("a.obj"),
                testing::IsSupersetOf({"a_obj_leaf_translucency.png", "a_obj_leaf_roughness.png"}));
    EXPECT_THAT(save("a.fbx", {.embedTextures = true}), ElementsAre("a.fbx"));
}

TEST_F(ExportedMesh, ObjHoldsEveryCorner) {
    save("a.obj");
    std::map<std::string, std::vector<glm::vec3>> vectors;
    std::vector<std::string> faceLines;
    std::istringstream text(m_folder.read("a.obj"));
    for (std::string keyword, rest; text >> keyword && std::getline(text, rest);) {
        if (keyword == "f") {
            faceLines.push_back(rest);
        } else if (keyword[0] == 'v') {
            glm::vec3& vector = vectors[keyword].emplace_back(0.F);
            std::istringstream(rest) >> vector.x >> vector.y >> vector.z;
        }
    }
    for (std::size_t i = 0; i < m_flat.vertices.size(); ++i) {
        ASSERT_EQ(vectors["v"].at(i), m_flat.vertices[i].position);
        ASSERT_EQ(glm::vec2(vectors["vt"].at(i)), m_flat.vertices[i].uv);
        ASSERT_LT(glm::distance(vectors["vn"].at(i), m_flat.vertices[i].normal), 1e-4);
    }
    std::vector<std::string> expected;
    for (const std::vector<unsigned>& face : faces()) {
        expected.emplace_back();
        for (const unsigned index : face)
            expected.back() += fmt::format(" {0}/{0}/{0}", index + 1);
    }
    EXPECT_TRUE(faceLines == expected);
}

TEST_F(ExportedMesh, GltfKeepsLeavesApartAndCountsVFromTheTop) {
    save("a.gltf");
    const Json gltf = Json::parse(m_folder.read("a.gltf"));
    const std::string data = m_folder.read("a.bin");
    const auto bytes = [&](const Json& accessor) {
        const Json& view =
            gltf["bufferViews"]
                [gltf["accessors"][accessor.get<std::size_t>()]["bufferView"].get<std::size_t>()];
        return std::string_view(data).substr(view["byteOffset"], view["byteLength"]);
    };
    const Json& leaves = gltf["meshes"][0]["primitives"][1];
    const auto triangles = valuesOf<glm::uvec3>(bytes(leaves["indices"]));
    ASSERT_EQ(triangles.size(), 10000U);
    EXPECT_THAT(std::vector(triangles.end() - 2, triangles.end()),
                ElementsAre(glm::uvec3(19996, 19997, 19998), glm::uvec3(19996, 19998, 19999)));
    EXPECT_EQ(valuesOf<glm::vec3>(bytes(leaves["attributes"]["POSITION"])).back(),
              m_flat.vertices.back().position);
    EXPECT_EQ(valuesOf<glm::vec2>(bytes(leaves["attributes"]["TEXCOORD_0"])).back(), glm::vec2(0, 0));
}

TEST_F(Export, FbxHasNoTimeStampAndNoPathOfThisMachine) {
    save("a.fbx");
    const std::string bytes = m_folder.read("a.fbx");
    FbxFile file(bytes);
    EXPECT_EQ(file["FBXHeaderExtension"]["CreationTimeStamp"]["Year"].properties.at(0),
              FbxProperty::integer(1970));
    EXPECT_EQ(file["Objects"]["Texture"]["RelativeFilename"].properties.at(0).asText(),
              "a_fbx_bark_colour.png");
    EXPECT_EQ(bytes.find(pathText(m_folder.path())), std::string::npos);
    EXPECT_EQ(bytes.size() % 16, 0U);
}

TEST_F(Export, GltfStatesCutOutsAndSidesAndEncodesItsPaths) {
    save("a #%.ktx.gltf");
    const Json gltf = Json::parse(m_folder.read("a #%.ktx.gltf"));
    const Json& bark = gltf["materials"][0];
    const Json& leaf = gltf["materials"][1];
    EXPECT_EQ(leaf["alphaMode"], "MASK");
    EXPECT_EQ(leaf["doubleSided"], true);
    EXPECT_EQ(bark.value("alphaMode", "OPAQUE"), "OPAQUE");
    EXPECT_FALSE(bark.value("doubleSided", false));
    EXPECT_EQ(gltf["images"][0]["uri"], "a%20%23%25.ktx_gltf_bark_colour.png");
    EXPECT_EQ(gltf["buffers"][0]["uri"], "a%20%23%25.ktx.bin");
    EXPECT_FALSE(gltf.contains("extensionsRequired"));
}

TEST_F(Export, SplitsIntoNamedObjects) {
    const auto objects = [&](const ExportOptions& options) {
        save("a.gltf", options);
        std::vector<std::string> found;
        for (const Json gltf = Json::parse(m_folder.read("a.gltf")); const Json& mesh : gltf["meshes"])
            found.push_back(fmt::format("{} {}", mesh["name"].get<std::string>(), mesh["primitives"].size()));
        return found;
    };
    EXPECT_THAT(objects({.name = "oak"}), ElementsAre("oak 3"));
    EXPECT_THAT(objects({.split = Split::ByNode}), ElementsAre("trunk 1", "crown 2"));
    m_scene.materials[3].name = "Leaf";
    EXPECT_THAT(objects({.split = Split::ByMaterial}), ElementsAre("bark 1", "leaf 1", "Leaf_2 1"));
}

TEST_F(Export, ObjHasAnOpacityMapThatReadsAsGreyOrAsAlpha) {
    m_scene.materials[2].colourMap =
        std::make_shared<Texture>(Texture{1, 2, {{9, 8, 7, 128}, {9, 8, 7, 127}}, true});
    save("a.obj");
    EXPECT_THAT(m_folder.read("a.mtl"),
                HasSubstr("map_Kd a_obj_leaf_colour.png\nmap_d a_obj_leaf_opacity.png\n"));
    EXPECT_THAT(m_folder.read("a.mtl"), HasSubstr("\nnorm a_obj_bark_normal.png\n"));
    const auto image = [&](const char* name) {
        return QImage::fromData(QByteArray::fromStdString(m_folder.read(name)));
    };
    EXPECT_EQ(image("a_obj_leaf_opacity.png").pixel(0, 0), qRgba(255, 255, 255, 255));
    EXPECT_EQ(image("a_obj_leaf_opacity.png").pixel(0, 1), qRgba(0, 0, 0, 0));
    EXPECT_EQ(image("a_obj_leaf_colour.png").pixel(0, 0), qRgba(9, 8, 7, 255));
    EXPECT_EQ(image("a_obj_leaf_colour.png").pixel(0, 1), qRgba(9, 8, 7, 0));
    EXPECT_FALSE(image("a_obj_bark_colour.png").hasAlphaChannel());
}

TEST(ExportNames, LoseOnlyWhatTheFormatCannotCarry) {
    const std::string name = "Äst #1::\"5%\"\n\\";
    EXPECT_EQ(nameFor(MeshFormat::Glb, name, ""), "Äst #1::\"5%\"_\\");
    EXPECT_EQ(nameFor(MeshFormat::Fbx, name, ""), "Äst #1__\"5%\"_\\");
    EXPECT_EQ(nameFor(MeshFormat::Obj, name, ""), "Äst__1::\"5%\"__");
    EXPECT_EQ(nameFor(MeshFormat::Glb, "", "plant"), "plant");
    EXPECT_EQ(nameFor(MeshFormat::Glb, "caf\xE9!", ""), "caf\xEF\xBF\xBD!");
    EXPECT_EQ(nameFor(MeshFormat::Glb, std::string(199, 'a') + "木", ""), std::string(199, 'a'));
    EXPECT_EQ(companionStem(MeshFormat::Fbx, "red oak #2"), "red oak #2");
    EXPECT_THAT(companionStem(MeshFormat::Obj, "-red oak"), testing::StartsWith("_red_oak_"));
}

} // namespace
} // namespace meristem
