#include "core/io/plant_format.h"
#include "core/mesh/flatten.h"
#include "tests/support/random_edits.h"
#include "tests/ui/window/window_fixture.h"

namespace meristem {
namespace {

TEST_F(Editor, AnySequenceOfHandEditsAndSlidersUndoesThroughTheSameFilesAndMeshes) {
    PlantBuilder plant;
    plant.add(branchType(), "trunk", {"forks=1", "children=4"})
        .on("plant", LinkKind::Tip)
        .add(branchType(), "limbs", {"length=0.7", "children=4"})
        .on("trunk")
        .add(leafType(), "leaves")
        .on("limbs");
    must(savePlant(plant.document, folder / "small.plant"));
    open(pathText(folder / "small.plant"));
    const auto state = [&] {
        settle();
        return std::pair(documentToText(document(), {}),
                         hashOf(flatten(*model().plant()->scene.geometry).vertices));
    };

    RandomEdits random(1);
    std::vector states{state()};
    for (std::size_t step = 0; step < 60; ++step) {
        const Document before = document();
        const std::vector<HandEdit>& edits = before.edits.all();
        const std::vector some{edits.empty() ? EditId::None : edits[step * 7 % edits.size()].id};
        ASSERT_TRUE(model().apply(
            "Change", step % 10 == 3   ? assign(before, fmt::format("trunk.children={}", 2 + step % 7))
                      : step % 10 == 6 ? enableEdits(before, some, false)
                      : step % 10 == 9 ? removeEdits(before, some)
                                       : putEdit(before, random.next(PlantParts(model().plant()), before))));
        if (document() != before)
            states.push_back(state());
    }
    ASSERT_GT(states.size(), 40U);
    for (states.pop_back(); !states.empty(); states.pop_back()) {
        model().history().undo();
        ASSERT_TRUE(state() == states.back()) << states.size();
    }
    EXPECT_FALSE(model().history().canUndo());
}

} // namespace
} // namespace meristem
