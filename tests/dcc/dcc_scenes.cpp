#include "tests/dcc/dcc_scenes.h"

#include "tests/support/plant_builder.h"
#include "tests/support/shaded_scene.h"

namespace meristem {
namespace {

const std::string awkward = "-a b#1%20\"q\"\n::Ästé木.ktx";

Scene awkwardlyNamed() {
    Scene scene = withParts(sampleScene(), [](std::vector<ScenePart>& parts) {
        parts[0].name = awkward;
        parts[1].name = "crown_$AssimpFbx$_Rotation";
    });
    scene.materials[1].name = scene.materials[2].name = awkward + '\\';
    scene.materials[3].name = "material_0";
    return scene;
}

} // namespace

std::vector<DccScene> dccScenes() {
    return {
        // Large enough for every writer to work in several pieces.
        {"one_object", [] { return sampleScene(1200, 5000); }},
        {"by_material", [] { return sampleScene(); }, {.split = Split::ByMaterial}},
        {"shaded", [] { return shadedScene(1200); }},
        {"awkward_names", awkwardlyNamed, {.split = Split::ByNode}, awkward},
        {"awkward_file_name", [] { return sampleScene(); }, {}, "Ästé 木 #1 50%"},
        {"oak", [] { return PlantBuilder("oak").plant().scene; }},
        {"sunflower", [] { return PlantBuilder("sunflower").plant().scene; }, {.split = Split::ByNode}},
    };
}

} // namespace meristem
