#include "core/io/export/export_plan.h"
#include "core/mesh/shaded_mesh.h"
#include "tests/dcc/dcc_scenes.h"
#include "tests/support/scratch_folder.h"

#include <QProcess>
#include <QSysInfo>

#include <glm/gtc/color_space.hpp>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace meristem {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Texts = std::vector<std::string>;

const std::string here = MERISTEM_TESTS_DIR "/dcc/";

void run(const std::string& program, const Texts& arguments) {
    QStringList list;
    for (const std::string& argument : arguments)
        list << QString::fromStdString(argument);
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(QString::fromStdString(program), list);
    if (!process.waitForFinished(240'000))
        throw std::runtime_error(
            fmt::format("cannot run {}: {}", program, process.errorString().toStdString()));
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        throw std::runtime_error(fmt::format("{} failed:\n{}", program, process.readAll().toStdString()));
}

glm::vec3 vectorOf(const Json& json) {
    return {json.at(0).get<float>(), json.at(1).get<float>(), json.at(2).get<float>()};
}

int widthOf(const std::shared_ptr<const Texture>& texture) {
    return texture ? texture->width : 0;
}

std::uint8_t leastOpenness(const Scene& scene) {
    std::uint8_t least = 255;
    for (const ScenePart& part : scene.geometry->parts)
        for (const std::uint8_t openness : bakedFor(scene, part).openness)
            least = std::min(least, openness);
    return least;
}

class Reader : public testing::TestWithParam<DccScene> {
protected:
    /// A material of the scene, and how much of the plant has it.
    struct Use {
        const SceneMaterial* material = nullptr;
        std::size_t triangles = 0;
    };

    /// Each export gets a folder of its own, so that it cannot lean on another's textures. The plan tells
    /// the names that were given.
    ExportPlan exportAs(const std::string& extension, bool embed = false) {
        const fs::path folder = m_folder / fmt::format("{}{}", m_files.size(), extension);
        const fs::path path = folder / pathFromText(GetParam().fileStem + extension);
        fs::create_directory(folder);
        ExportOptions options = GetParam().options;
        options.embedTextures = embed;
        if (const auto written = exportScene(m_scene, path, options); !written)
            throw std::runtime_error(written.error().text());
        m_files.push_back(pathText(path));
        return planExport(m_scene, path, *meshFormatOf(path), options);
    }

    /// Runs a script over the exports so far.
    Json reportsOf(const std::string& program, Texts arguments) {
        arguments.push_back(pathText(m_folder / "report.json"));
        arguments.insert(arguments.end(), m_files.begin(), m_files.end());
        run(program, arguments);
        return Json::parse(m_folder.read("report.json"));
    }

    [[nodiscard]] std::map<std::string, Use> usesOf(const ExportPlan& plan) const {
        std::map<std::string, Use> uses;
        for (const ExportObject& object : plan.objects) {
            for (const Surface& surface : object.surfaces) {
                Use& use = uses[plan.materials[surface.material].name];
                for (const ScenePart* part : surface.parts)
                    use = {&m_scene.materials[part->material], use.triangles + part->triangleCount()};
            }
        }
        return uses;
    }

    /// Both corners agree only if the plant is upright, at size and in place.
    void expectBounds(const Bounds& found) const {
        const Bounds& bounds = m_scene.geometry->bounds;
        const float tolerance = 0.005F * glm::length(bounds.size());
        EXPECT_NEAR(found.size().y, bounds.size().y, 0.01F * bounds.size().y + 1e-5F);
        EXPECT_LT(glm::distance(found.min, bounds.min), tolerance);
        EXPECT_LT(glm::distance(found.max, bounds.max), tolerance);
    }

    static void expectObjects(const Texts& found, const ExportPlan& plan) {
        Texts names;
        for (const ExportObject& object : plan.objects)
            names.push_back(object.name);
        EXPECT_THAT(found, testing::UnorderedElementsAreArray(names));
    }

    ScratchFolder m_folder;
    Scene m_scene = GetParam().make();
    Texts m_files;
};

void expectBlenderMaterial(const Json& found, const SceneMaterial& material, MeshFormat format) {
    const bool cutout = material.colourMap && material.colourMap->hasCutout;
    EXPECT_EQ(found["colour"].value("width", 0), widthOf(material.colourMap));
    EXPECT_EQ(found["alpha"].value("width", 0), cutout ? widthOf(material.colourMap) : 0);
    // Blender does not read the keyword for a normal map in OBJ.
    if (format != MeshFormat::Obj) {
        EXPECT_EQ(found["normal"].value("width", 0), widthOf(material.normalMap));
    }
    if (!material.colourMap) {
        EXPECT_LT(
            glm::distance(vectorOf(found["colour"]["value"]), glm::convertSRGBToLinear(material.colour)),
            1e-3);
    }
    if (!cutout) {
        EXPECT_EQ(found["alpha"]["value"][0], 1);
    }
    const auto roughnessMap = format == MeshFormat::Obj ? nullptr : material.roughnessMap;
    EXPECT_EQ(found["roughness"].value("width", 0), widthOf(roughnessMap));
    if (roughnessMap) {
        EXPECT_EQ(found["roughness"]["space"], "Non-Color");
    } else {
        EXPECT_NEAR(found["roughness"]["value"][0].get<float>(), material.roughness, 1e-3);
    }
    EXPECT_EQ(found["metallic"], 0);
    EXPECT_EQ(found["specular"], 0.5);
}

TEST_P(Reader, Blender) {
    const std::vector plans{exportAs(".fbx"), exportAs(".fbx", true), exportAs(".obj"), exportAs(".gltf"),
                            exportAs(".glb")};
    const Json reports = reportsOf("blender", {"--background", "--factory-startup", "--python-exit-code", "1",
                                               "--python", here + "blender_report.py", "--"});
    for (std::size_t i = 0; i < plans.size(); ++i) {
        const ExportPlan& plan = plans[i];
        const Json& report = reports.at(i);
        SCOPED_TRACE(m_files[i]);
        expectBounds({vectorOf(report["min"]), vectorOf(report["max"])});
        expectObjects(report["objects"].get<Texts>(), plan);
        if (plan.format == MeshFormat::Fbx || plan.format == MeshFormat::Obj) {
            EXPECT_EQ(report["quads"], plan.counts.quads);
            // The glTF importer decides for itself, from the normals.
            EXPECT_EQ(report["flatFaces"], 0);
        }
        // Blender gives colours as linear values, whatever the file holds.
        const std::uint8_t least = leastOpenness(m_scene);
        EXPECT_NEAR(report["darkest"].get<float>(),
                    plan.isGltf() ? occlusionGreys(plan.format)[least] : least / 255.F, 0.01);
        std::size_t triangles = 0;
        EXPECT_EQ(report["materials"].size(), plan.materials.size());
        for (const auto& [name, use] : usesOf(plan)) {
            SCOPED_TRACE(name);
            const Json& found = report["materials"].at(name);
            expectBlenderMaterial(found, *use.material, plan.format);
            EXPECT_EQ(found["triangles"], use.triangles);
            triangles += found["triangles"].get<std::size_t>();
        }
        EXPECT_EQ(triangles, m_scene.geometry->triangleCount());
    }
}

/// Has FBX2glTF, which is built on Autodesk's SDK, convert a file. It reports success for an empty scene too.
Json convertWithSdk(const std::string& file, const ScratchFolder& folder) {
#if defined(_WIN32)
    const std::string program = here + "node_modules/fbx2gltf/bin/Windows_NT/FBX2glTF.exe";
#elif defined(__APPLE__)
    const std::string program = here + "node_modules/fbx2gltf/bin/Darwin/FBX2glTF";
#else
    const std::string program = here + "node_modules/fbx2gltf/bin/Linux/FBX2glTF";
#endif
    // The package comes without the permission.
    fs::permissions(pathFromText(program), fs::perms::owner_exec, fs::perm_options::add);
    run(program, {"--long-indices", "always", "--input", file, "--output", pathText(folder / "sdk")});
    return Json::parse(folder.read("sdk_out/sdk.gltf"));
}

TEST_P(Reader, AutodeskSdk) {
    if (QSysInfo::currentCpuArchitecture() != "x86_64")
        GTEST_SKIP() << "FBX2glTF exists only for x86-64";
    for (const bool embed : {false, true}) {
        SCOPED_TRACE(embed ? "embedded" : "beside");
        const ExportPlan plan = exportAs(".fbx", embed);
        const Json gltf = convertWithSdk(m_files.back(), m_folder);
        const auto item = [&](const char* list, const Json& index) {
            return gltf.at(list).at(index.get<std::size_t>());
        };

        Bounds bounds;
        Texts objects;
        std::map<std::string, std::size_t> triangles;
        for (const Json& index : gltf.at("nodes").at(0).at("children")) {
            const Json node = item("nodes", index);
            objects.push_back(node.at("name"));
            EXPECT_EQ(node.at("rotation"), Json({0, 0, 0, 1}));
            for (const Json mesh = item("meshes", node.at("mesh"));
                 const Json& primitive : mesh.at("primitives")) {
                for (const char* corner : {"min", "max"})
                    bounds.include(
                        vectorOf(node.at("scale")) *
                        vectorOf(item("accessors", primitive.at("attributes").at("POSITION")).at(corner)));
                EXPECT_EQ(primitive.at("attributes").contains("COLOR_0"), plan.hasOcclusion);
                triangles[item("materials", primitive.at("material")).at("name")] +=
                    item("accessors", primitive.at("indices")).at("count").get<std::size_t>() / 3;
            }
        }
        expectBounds(bounds);
        expectObjects(objects, plan);

        const std::map<std::string, Use> uses = usesOf(plan);
        EXPECT_EQ(gltf.at("materials").size(), uses.size());
        for (const Json& found : gltf.at("materials")) {
            const Use& use = uses.at(found.at("name"));
            const Json& surface = found.at("pbrMetallicRoughness");
            EXPECT_EQ(triangles[found.at("name")], use.triangles);
            EXPECT_EQ(surface.contains("baseColorTexture"), use.material->colourMap != nullptr);
            EXPECT_EQ(found.contains("normalTexture"), use.material->normalMap != nullptr);
            EXPECT_EQ(surface.at("baseColorFactor").at(3), 1);
        }
        // It copies each image that it finds.
        for (const Json& image : gltf.value("images", Json::array()))
            EXPECT_TRUE(fs::remove(m_folder / ("sdk_out/" + image.at("uri").get<std::string>()))) << image;
    }
}

TEST_P(Reader, GltfValidator) {
    const std::vector plans{exportAs(".gltf"), exportAs(".gltf", true), exportAs(".glb")};
    const Json reports = reportsOf("node", {here + "validate_gltf.js"});
    for (std::size_t i = 0; i < plans.size(); ++i) {
        const Json& report = reports.at(i);
        SCOPED_TRACE(m_files[i]);
        EXPECT_EQ(report["issues"]["numErrors"], 0) << report["issues"].dump(2);
        EXPECT_EQ(report["info"]["totalTriangleCount"], m_scene.geometry->triangleCount());
        const auto wasRead = [](const Json& resource) { return resource.contains("image"); };
        const Json& resources = report["info"]["resources"];
        EXPECT_EQ(std::count_if(resources.begin(), resources.end(), wasRead), std::ssize(plans[i].images));
    }
}

INSTANTIATE_TEST_SUITE_P(Dcc, Reader, testing::ValuesIn(dccScenes()), testing::PrintToStringParamName());

} // namespace
} // namespace meristem
