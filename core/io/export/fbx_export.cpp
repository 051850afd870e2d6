#include "core/io/export/fbx_export.h"

#include "core/io/export/assimp_scene.h"
#include "core/io/export/fbx_geometry.h"
#include "core/io/export/little_endian.h"

namespace meristem {
namespace {

/// Everything but the bulk of the geometry: each object has only its first face and its first material.
FbxFile writeOutline(const ExportPlan& plan, const AssimpWriter& writer) {
    AssimpScene scene(plan);
    for (const ExportObject& object : plan.objects) {
        const Surface& surface = object.surfaces.front();
        // The real name comes later, because Assimp drops a node whose name holds "_$AssimpFbx$".
        scene.addObject("object", std::make_unique<AssimpMesh>(*surface.parts.front()->mesh, FaceRange{0, 1},
                                                               Quads::Keep, surface.material));
    }
    // Centimetres in a unit. Assimp ignores the value unless it is a double.
    scene.get().mMetaData = new aiMetadata;
    scene.get().mMetaData->Add("UnitScaleFactor", 100.0);
    return FbxFile(bytesOf(writer.writeToMemory(scene.get())));
}

void setName(FbxRecord& object, std::string_view name) {
    object.properties.at(1) = FbxProperty::text(fmt::format("{}{}\1{}", name, '\0', object.name));
}

/// To the time that Assimp gives as the file's creation, so that the same plant makes the same bytes.
void fixTimeStamp(FbxRecord& stamp) {
    for (const auto& [field, value] :
         {std::pair{"Year", 1970}, {"Month", 1}, {"Day", 1}, {"Hour", 10}, {"Minute", 0}, {"Second", 0}})
        stamp[field].properties = {FbxProperty::integer(value)};
}

void finishMaterials(FbxRecord& objects, const ExportPlan& plan) {
    // Assimp cannot set this factor, and its default of 1 is four times as shiny as Blender's own.
    const auto text = FbxProperty::text;
    for (FbxRecord* material : objects.all("Material"))
        (*material)["Properties70"].children.push_back(
            {"P", {text("SpecularFactor"), text("Number"), text(""), text("A"), FbxProperty::real(0.25)}});

    // FBX knows only transparency, so this arrives as a custom property.
    for (std::size_t i = 0; FbxRecord * material : objects.all("Material"))
        if (const float translucency = plan.materials.at(i++).translucency; translucency > 0)
            (*material)["Properties70"].children.push_back({"P",
                                                            {text("Translucency"), text("Number"), text(""),
                                                             text("A+U"), FbxProperty::real(translucency)}});

    // Importers name their images after these records, which Assimp leaves nameless.
    for (const char* kind : {"Texture", "Video"}) {
        for (FbxRecord* image : objects.all(kind))
            setName(*image, (*image)["RelativeFilename"].properties.at(0).asText());
    }
    // Autodesk's SDK takes the name from here instead, and its users may drop a texture that has none.
    for (FbxRecord* texture : objects.all("Texture"))
        (*texture)["TextureName"].properties = {texture->properties.at(1)};
}

void finishLayers(FbxRecord& geometry, bool hasColours) {
    geometry["LayerElementUV"]["Name"].properties = {FbxProperty::text("UVMap")};
    // Assimp 5 lists a colour layer whether or not there is one.
    std::erase_if(geometry["Layer"].children, [](FbxRecord& element) {
        return element.name == "LayerElement" &&
               element["Type"].properties.at(0).asText() == "LayerElementColor";
    });
    if (hasColours)
        geometry["Layer"].children.push_back({"LayerElement",
                                              {},
                                              {{"Type", {FbxProperty::text("LayerElementColor")}},
                                               {"TypedIndex", {FbxProperty::integer(0)}}}});
}

} // namespace

Result<> exportFbx(const ExportPlan& plan, ExportJob& job) {
    const AssimpWriter writer("fbx");
    FbxFile file = writeOutline(plan, writer);
    fixTimeStamp(file["FBXHeaderExtension"]["CreationTimeStamp"]);
    FbxRecord& objects = file["Objects"];
    finishMaterials(objects, plan);

    const std::vector<FbxRecord*> models = objects.all("Model");
    const std::vector<FbxRecord*> geometries = objects.all("Geometry");
    const std::vector<FbxRecord*> materials = objects.all("Material");
    job.beginStage(0.95F, 2 * plan.counts.faces());
    for (std::size_t i = 0; i < plan.objects.size(); ++i) {
        const ExportObject& object = plan.objects[i];
        FbxRecord& model = *models.at(i);
        FbxRecord& geometry = *geometries.at(i);
        setName(model, object.name);
        setName(geometry, object.name);
        finishLayers(geometry, plan.hasOcclusion);
        // Faces number their materials in the order of these connections.
        for (const Surface& surface : std::span(object.surfaces).subspan(1))
            file["Connections"].children.push_back(
                {"C",
                 {FbxProperty::text("OO"), materials.at(surface.material)->properties.at(0),
                  model.properties.at(0)}});
        if (Result<> filled = fillFbxGeometry(geometry, plan, object, writer, job); !filled)
            return filled;
    }
    return file.write([&](std::string_view bytes) { return job.write(plan.path, bytes); });
}

} // namespace meristem
