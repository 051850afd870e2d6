#include "core/components/shapers/shapers.h"
#include "core/components/weber_penn/weber_penn.h"
#include "tests/support/mesh_checks.h"
#include "tests/support/plant_builder.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <tbb/global_control.h>

namespace meristem {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// One parameter to a line from line 3 on, from words such as Scale=10.
std::string speciesText(const std::string& words) {
    std::string text = "<?xml version='1.0' ?>\n<arbaro><species name='sample'>\n";
    std::istringstream stream(words);
    for (std::string word; stream >> word;)
        text += fmt::format("<param name='{}' value='{}'/>\n", word.substr(0, word.find('=')),
                            word.substr(word.find('=') + 1));
    return text + "</species></arbaro>\n";
}

Result<Input> openText(const std::string& text) {
    const ScratchFolder folder;
    return openInput(pathText(folder.write("sample.xml", text)));
}

PlantBuilder species(const std::string& words) {
    PlantBuilder plant;
    plant.document = must(openText(speciesText(words))).document;
    return plant;
}

/// Without the materials, whose textures would take most of the time.
Mesh meshOf(const std::string& words) {
    Document document = species(words).document;
    for (const Node& material : std::vector(document.materials))
        document = removeNodes(document, {&material.id, 1});
    return flatten(*must(evaluate(document)).scene.geometry);
}

std::string notesOn(const std::string& words) {
    std::string all;
    for (const Input input = must(openText(speciesText(words))); const Error& note : input.notes)
        all += note.text() + "\n";
    return all;
}

double numberIn(const PlantBuilder& plant, std::string_view node, std::string_view key) {
    const Node& found = *plant.document.find(node);
    return std::get<Number>(found.values[must(found.type->findParameter(key))]).value;
}

glm::vec3 headingAtBase(const PlantBuilder::GrownStem& stem) {
    return headingOf(stem.samples.front().frame);
}

constexpr glm::vec3 up{0, 1, 0};
const std::string bushy =
    "Leaves=4 0BaseSplits=2 0SplitAngle=30 0CurveRes=5 0CurveV=60 1SegSplits=0.3 "
    "1SplitAngle=40 1CurveRes=5 1CurveV=90 1LengthV=0.1 2CurveRes=3 AttractionUp=1 Shape=1 ";

TEST(Arbaro, OpensAsNamedNodesWithItsDefaults) {
    const PlantBuilder plant = species("Leaves=5");
    EXPECT_THAT(namesOf(plant.document.nodes), ElementsAre("plant", "trunk", "branches", "twigs", "leaves"));
    EXPECT_EQ(plant.document.find("leaves")->type, &leafType());
    EXPECT_EQ(numberIn(plant, "leaves", "width"), 0.5);
    EXPECT_EQ(numberIn(plant, "leaves", "stalk"), 0.5);
    EXPECT_EQ(numberIn(plant, "twigs", "face_outward"), 0.3);
    EXPECT_EQ(plant.stems("branches").size(), 10U);
    EXPECT_NEAR(plant.stems("trunk").at(0).samples.back().position.y, 10, 1e-4);
    EXPECT_EQ(notesOn("Leaves=5"), "");
}

TEST(Arbaro, SavesAsAPlantThatIsTheSame) {
    const ScratchFolder folder;
    const Document document = species(bushy).document;
    must(savePlant(document, folder / "saved.plant"));
    EXPECT_EQ(hashOf(grow(must(loadPlant(folder / "saved.plant"))).skeleton.samples),
              hashOf(grow(document).skeleton.samples));
}

TEST(Arbaro, ReadsFilesAsPeopleSaveThem) {
    const Document clean = species("Scale=4 1Branches=7").document;
    for (const char* text : {"\xef\xbb\xbf<arbaro>\r\n<species>\r\n<param name=\"Scale\" "
                             "value=\"4\"/>\r\n<param name='1Branches' value='7'/></species></arbaro>",
                             "\n\n <?xml version='1.0' encoding='ISO-8859-1'?><!-- caf\xe9 "
                             "--><ARBARO><Species name='x'><PARAM Value=' 4e0 ' Name=' scale'></PARAM>"
                             "<param name='1BRANCHES' value='7.0'/></Species></ARBARO>\n\n"})
        EXPECT_EQ(must(openText(text)).document, clean) << text;
}

TEST(Arbaro, NamesEachFaultWithItsLine) {
    const auto faultIn = [](const std::string& words) { return errorOf(openText(speciesText(words))); };
    EXPECT_THAT(faultIn("Scale=3 LeafScael=1 Colour=2"),
                AllOf(HasSubstr("sample.xml:4:"),
                      HasSubstr("unknown parameter 'LeafScael'. Did you mean 'LeafScale'?"),
                      HasSubstr("line 5"), HasSubstr("'Colour'")));
    EXPECT_THAT(faultIn("4Length=1"), HasSubstr("deeper ones repeat level 3"));
    EXPECT_THAT(faultIn("Scale=1,5"), HasSubstr("Scale: '1,5' is not a number"));
    EXPECT_THAT(faultIn("Scale=nan"), HasSubstr("not a number"));
    EXPECT_THAT(faultIn("Shape=9"), HasSubstr("Shape must be at most 8"));
    EXPECT_THAT(faultIn("1CurveRes=2.5"), HasSubstr("1CurveRes must be a whole number"));
    EXPECT_THAT(errorOf(openText("<svg/>")), HasSubstr("not an Arbaro species"));
    EXPECT_THAT(errorOf(openText("<arbaro><species/><species/></arbaro>")), HasSubstr("second <species>"));
    EXPECT_THAT(errorOf(openText("<arbaro><parm/></arbaro>")), HasSubstr("unknown element <parm>"));
    EXPECT_THAT(errorOf(openText("<arbaro><param name='Scale'/></arbaro>")), HasSubstr("Scale has no value"));
}

TEST(Arbaro, RefusesAFileThatIsCutShort) {
    const std::string text = speciesText("Scale=3");
    for (std::size_t size = 0; size + 1 < text.size(); ++size)
        EXPECT_FALSE(openText(text.substr(0, size))) << size;
}

TEST(Arbaro, NotesWhatItCannotUse) {
    EXPECT_THAT(notesOn("Levels=2 3Curve=20 AttractionUp=1"),
                HasSubstr("3Curve (line 4), AttractionUp (line 5)"));
    EXPECT_THAT(notesOn("Levels=1 Leaves=9"), HasSubstr("Leaves (line 4)"));
    EXPECT_THAT(notesOn("Scale=1 Scale=2"), HasSubstr("Scale is also on line 3"));
    EXPECT_THAT(notesOn("Leaves=1 LeafShape=maple"), HasSubstr("LeafShape 'maple'"));
    EXPECT_THAT(notesOn("LobeDepth=3"), HasSubstr("LobeDepth takes trunk.lobe_depth out of its range"));
}

TEST(Arbaro, CrownShapesSetTheLengthsOfBranches) {
    // One whorl, three quarters of the way down the crown.
    constexpr double widths[] = {0.75, 0.7657, 0.9391, 1, 0.875, 0.8333, 0.4, 0.9167, 0.7071};
    for (int shape = 0; shape < 9; ++shape) {
        const auto stems =
            species(fmt::format("Levels=2 BaseSize=0 0CurveRes=4 1Branches=4 1BranchDist=0 Shape={}", shape))
                .stems("branches");
        const auto second =
            std::ranges::find_if(stems, [](const Stem& stem) { return stem.parent.along == 0.25F; });
        ASSERT_NE(second, stems.end());
        EXPECT_NEAR(second->length, 5 * widths[shape], 1e-3) << shape;
    }
}

TEST(Arbaro, FractionsOfSplitsAddUpFromStemToStem) {
    const std::string words = "Levels=2 Shape=3 1Branches=20 1CurveRes=2 1SplitAngle=20 1SegSplits=";
    EXPECT_EQ(species(words + "0.25").stems("branches").size(), 25U);
    EXPECT_EQ(species(words + "2").stems("branches").size(), 60U);
    EXPECT_EQ(species("Levels=1 0CurveRes=4 0SegSplits=1 0SplitAngle=20").stems("trunk").size(), 8U);
}

TEST(Arbaro, BaseSplitsSpreadEvenlyAndShareTheBranches) {
    const PlantBuilder plant =
        species("Levels=2 Shape=3 0BaseSplits=3 0SplitAngle=30 0CurveRes=100 1Branches=40");
    const auto trunks = plant.stems("trunk");
    ASSERT_EQ(trunks.size(), 4U);
    EXPECT_NEAR(angleBetween(headingAtBase(trunks[1]), up), 30, 0.5);
    EXPECT_NEAR(turnBetween(headingAtBase(trunks[1]), headingAtBase(trunks[2])), 90, 0.1);
    EXPECT_EQ(plant.stems("branches").size(), 40U);
}

TEST(Arbaro, CurveBackUndoesTheCurve) {
    const auto tilt = [](const std::string& words) {
        return angleBetween(
            headingOf(species("Levels=1 0CurveRes=9 " + words).stems("trunk")[0].samples.back().frame), up);
    };
    EXPECT_NEAR(tilt("0Curve=45"), 40, 0.01);
    EXPECT_NEAR(tilt("0Curve=45 0CurveBack=-45"), 0, 0.01);
}

TEST(Arbaro, NegativeCurveVMakesAHelix) {
    const auto trunk = species("Levels=1 Flare=0 0CurveRes=4 0CurveV=-45").stems("trunk")[0];
    float widest = 0;
    for (std::size_t i = 1; i < trunk.samples.size(); ++i) {
        const StemSample& sample = trunk.samples[i];
        widest = std::max(widest, glm::length(glm::vec2(sample.position.x, sample.position.z)));
        EXPECT_NEAR(angleBetween(headingOf(sample.frame), up), 45, 0.1);
        EXPECT_LT(angleBetween(headingOf(sample.frame), sample.position - trunk.samples[i - 1].position), 15);
    }
    EXPECT_NEAR(widest, 2.5 / std::numbers::pi, 1e-3);
}

TEST(Arbaro, TaperRunsFromCylinderToBeads) {
    const auto radii = [](const std::string& words) {
        std::vector<float> found;
        for (const auto stems = species("Levels=1 0CurveRes=100 Flare=0 " + words).stems("trunk");
             const StemSample& sample : stems[0].samples)
            found.push_back(sample.radius);
        return found;
    };
    EXPECT_FLOAT_EQ(radii("0Taper=0").back(), 0.5F);
    EXPECT_FLOAT_EQ(radii("0Taper=1")[50], 0.25F);
    EXPECT_NEAR(radii("0Taper=2")[98], 0.4, 1e-4);
    EXPECT_NEAR(radii("0Taper=2.5")[45], 0.5, 1e-3);
    EXPECT_NEAR(radii("0Taper=2.5")[50], 0.25, 1e-2);
    EXPECT_NEAR(radii("Flare=-0.5 0Scale=2").front(), 0.505, 1e-4);
}

TEST(Arbaro, FlareAndLobesShapeTheBark) {
    const auto width = [](const std::string& words) {
        return species("Levels=1 " + words).plant().scene.geometry->bounds.size().z;
    };
    EXPECT_NEAR(width("Flare=0"), 1, 0.03);
    EXPECT_NEAR(width("Flare=1"), 2, 0.15);
    EXPECT_NEAR(width("Flare=0 Lobes=4 LobeDepth=0.2"), 1.2, 0.03);
}

TEST(Arbaro, NegativeRotateAlternatesAndNegativeDownAngleVRunsAlongTheParent) {
    const auto stems =
        species("Levels=2 Shape=3 1Branches=30 1Rotate=-120 1DownAngle=60 1DownAngleV=-40").stems("branches");
    EXPECT_NEAR(turnBetween(headingAtBase(stems[0]), headingAtBase(stems[1])), 120, 0.1);
    EXPECT_NEAR(turnBetween(headingAtBase(stems[1]), headingAtBase(stems[2])), 240, 0.1);
    EXPECT_NEAR(angleBetween(headingAtBase(stems.front()), up), 99, 2);
    EXPECT_NEAR(angleBetween(headingAtBase(stems.back()), up), 21, 2);
}

TEST(Arbaro, AttractionActsFromTheThirdLevelOn) {
    const PlantBuilder plant = species("Shape=3 1DownAngle=90 2DownAngle=0 2CurveRes=20 AttractionUp=-6");
    EXPECT_NEAR(headingOf(plant.stems("branches")[0].samples.back().frame).y, 0, 1e-3);
    EXPECT_LT(headingOf(plant.stems("twigs")[0].samples.back().frame).y, -0.99);
}

TEST(Arbaro, PruningKeepsEveryLevelWithinTheEnvelope) {
    const auto reach = [](const std::string& words) {
        float most = 0;
        for (const auto& stem :
             species("Shape=3 1Branches=40 1Length=1 1DownAngle=70 2Length=1 PruneWidth=0.2 " + words)
                 .stems("twigs"))
            most = std::max(
                most, glm::length(glm::vec2(stem.samples.back().position.x, stem.samples.back().position.z)));
        return most;
    };
    EXPECT_GT(reach(""), 8);
    EXPECT_THAT(reach("PruneRatio=1"), AllOf(testing::Gt(1.5), testing::Le(2)));
}

TEST(Arbaro, NegativeLeavesMakeAFanAtTheTip) {
    const PlantBuilder plant =
        species("Levels=2 Shape=3 1Branches=1 Leaves=-4 LeafDistrib=3 LeafBend=0 2Rotate=120 2DownAngle=0");
    const std::vector<Organ> leaves = plant.organs("leaves");
    ASSERT_EQ(leaves.size(), 4U);
    EXPECT_NEAR(
        angleBetween(headingOf(leaves[0].placement.rotation), headingOf(leaves[3].placement.rotation)), 90,
        0.1);
    EXPECT_LT(glm::distance(leaves[0].placement.position, plant.stems("branches")[0].samples.back().position),
              1e-4);
}

TEST(Arbaro, LeafQualityTradesCountForSizeAndLeafDistribFavoursTheTip) {
    const std::string words = "Levels=2 Shape=3 BaseSize=0 Leaves=40 ";
    const std::vector<Organ> leaves = species(words + "LeafDistrib=3 LeafQuality=0.25").organs("leaves");
    EXPECT_EQ(leaves.size(), 100U);
    EXPECT_FLOAT_EQ(leaves.at(0).placement.scale, 0.4F);
    EXPECT_NEAR(static_cast<double>(species(words + "LeafDistrib=0").organs("leaves").size()), 200, 6);
    EXPECT_EQ(species(words + "LeafShape=sphere").document.find("leaves")->type, &primitiveType());
}

TEST(Arbaro, DeepLevelsRepeatTheFourth) {
    const PlantBuilder plant =
        species("Levels=6 Shape=3 1Branches=2 2Branches=2 3Branches=4 3Length=0.6 3DownAngle=70");
    EXPECT_DOUBLE_EQ(numberIn(plant, "twigs 3", "length"), 0.54);
    EXPECT_EQ(numberIn(plant, "twigs 2", "child_angle"), 70);
    EXPECT_GT(plant.stems("twigs 3").size(), 2 * plant.stems("twigs 2").size() - 1);
}

TEST(Arbaro, RunawayCountsEndInAMessage) {
    for (const char* words : {"0SegSplits=9 0CurveRes=900 0SplitAngle=9", "1Branches=3000 2Branches=1000000",
                              "0Branches=1000000 0CurveRes=1000", "Levels=9 3Branches=200", "Leaves=-1000000",
                              "1Branches=40000 1CurveRes=1000 PruneRatio=1 PruneWidth=0"})
        EXPECT_THAT(
            grow(species(words).document, {.parts = 50'000, .triangles = 2'000'000, .joints = 500'000})
                .problems,
            ElementsAre(testing::Field(&Problem::error,
                                       testing::Field(&Error::message, HasSubstr("past its limit")))))
            << words;
}

TEST(WeberPenn, LeavesThreadsAndShapersChangeNoStem) {
    PlantBuilder plant = species(bushy + "PruneRatio=1");
    const auto lengths = [&] {
        std::vector<std::pair<std::uint64_t, float>> found;
        for (const auto& stem : plant.stems("twigs"))
            found.emplace_back(stem.id, stem.length);
        return found;
    };
    const auto before = lengths();
    const std::uint64_t samples = hashOf(grow(plant.document).skeleton.samples);
    const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    plant.set("twigs.children=9").set("leaves.length=1");
    EXPECT_EQ(hashOf(grow(plant.document).skeleton.samples), samples);

    plant.add(twistType(), "twist", {"strength=0.00001"});
    plant.document = must(insertAbove(plant.document, plant.id("twigs"), plant.id("twist")));
    const auto after = lengths();
    ASSERT_EQ(after.size(), before.size());
    for (std::size_t i = 0; i < after.size(); ++i) {
        EXPECT_EQ(after[i].first, before[i].first);
        EXPECT_NEAR(after[i].second, before[i].second, 0.02);
    }
}

TEST(WeberPenn, GrowsOnABranchAndCarriesOne) {
    PlantBuilder plant;
    plant.rod("trunk", {"children=3", "radius=0.05"})
        .on("plant")
        .add(weberPennType(), "limbs", {"children=4"})
        .on("trunk");
    plant.rod("twigs").on("limbs").add(primitiveType(), "fruit").on("limbs", LinkKind::Tip);
    EXPECT_EQ(plant.stems("twigs").size(), 12U);
    EXPECT_EQ(plant.organs("fruit").size(), 3U);
    EXPECT_LE(plant.stems("limbs").at(0).samples[0].radius, 0.05F);
}

RC_GTEST_PROP(Arbaro, AnySpeciesGivesASoundMesh, ()) {
    const auto pick = [](const std::string& name, const std::vector<double>& values) {
        return fmt::format("{}={} ", name, *rc::gen::elementOf(values));
    };
    std::string words = "1Branches=4 2Branches=3 " + pick("Shape", {0, 1, 5, 8}) +
                        pick("BaseSize", {0, 0.3, 1}) + pick("Leaves", {0, 2, -3}) +
                        pick("RatioPower", {-1, 0, 2}) + pick("Flare", {-1, 0, 2}) +
                        pick("PruneRatio", {0, 0.3, 1}) + pick("PruneWidthPeak", {0, 0.5, 1}) +
                        pick("AttractionUp", {0, 9, -3});
    for (const std::string level : {"0", "1", "2"})
        words += pick(level + "Taper", {0, 1, 1.5, 3}) + pick(level + "CurveV", {0, 200, -60}) +
                 pick(level + "CurveRes", {1, 3}) + pick(level + "SegSplits", {0, 0.4}) +
                 pick(level + "LengthV", {0, 1}) + pick(level + "DownAngle", {0, 60, 180});
    RC_LOG() << words;
    RC_ASSERT(survey(meshOf(words)).badVertices == 0U);
}

} // namespace
} // namespace meristem
