#include "core/components/material.h"
#include "core/io/export_plant.h"
#include "core/io/plant_format.h"
#include "tests/support/plant_builder.h"
#include "tests/support/scratch_folder.h"

#include <QStringEncoder>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace meristem {
namespace {

using testing::HasSubstr;

const std::string smallPlant = R"({
  "meristem": 1,
  "nodes": [
    {"name": "stem", "type": "branch", "values": {"length": 3, "crown": "dome"}},
    {"name": "plant", "type": "plant"}
  ],
  "links": [{"id": 4, "from": "plant", "to": "stem", "kind": "tip"}]
}
)";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

TEST(PlantFile, PresetsAreStoredWholeAsTheEditorSavesThem) {
    for (const std::string& name : presetNames())
        EXPECT_EQ(documentToText(must(loadPreset(name))),
                  readFile(fmt::format(MERISTEM_TESTS_DIR "/../resources/presets/{}.plant", name)))
            << name;
}

TEST(PlantFile, KeepsEverythingThroughASave) {
    PlantBuilder plant("sunflower");
    plant.set("stalk.length=0.30000000000000004")
        .set(R"(stalk.taper={"points": [[0, 1, -2.5], [1, 0.1]], "smooth": false})")
        .link("stalk", "stalk", LinkKind::Last, 7);
    plant.document.seed = 4294967295;
    Node& node = plant.document.nodes[2];
    node.name = "\"Bl\\ätter\" 葉";
    node.hidden = node.solo = true;
    node.reseed = 3;
    node.lockedSeed = 0;
    const ScratchFolder folder;
    must(savePlant(plant.document, folder / "ü.plant"));
    EXPECT_TRUE(must(loadPlant(folder / "ü.plant")) == plant.document);
}

TEST(PlantFile, ImagesMoveWithTheirFolder) {
    const ScratchFolder folder;
    PlantBuilder oak = plainOak();
    oak.set("bark.colour_map=" + pathText(folder.write("old/maps/bark.png", "")));
    must(savePlant(oak.document, folder / "old/oak.plant"));
    EXPECT_THAT(folder.read("old/oak.plant"), HasSubstr(R"("colour_map": "maps/bark.png")"));

    std::filesystem::rename(folder / "old", folder / "new");
    EXPECT_EQ((*must(loadPlant(folder / "new/oak.plant")).find("bark"))[materialType().colourMap].path,
              folder / "new/maps/bark.png");
}

TEST(PlantFile, ReadsAlikeHoweverItWasSaved) {
    const QByteArray utf16 = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
        QString::fromStdString(smallPlant));
    const Document expected = must(documentFromText(smallPlant));
    EXPECT_EQ(expected.root().name, "plant");
    const ScratchFolder folder;
    for (const std::string& bytes :
         {replaced(smallPlant, "\n", "\r\n"), "\xef\xbb\xbf" + smallPlant, utf16.toStdString(),
          replaced(replaced(smallPlant, "length", "Length"), "branch", "BRANCH"),
          replaced(smallPlant, ": 3", ": 3.0e0")})
        EXPECT_TRUE(must(loadPlant(folder.write("a.plant", bytes))) == expected);
}

TEST(PlantFile, NamesTheCauseAndThePlace) {
    const std::array<const char*, 3> cases[] = {
        {R"("length": 3,)", R"("length": 3 ")", "a.plant:4:"},
        {R"("meristem": 1,)", R"("meristem": 2, "future": 1,)", "a newer Meristem saved it, in format 2"},
        {R"("meristem": 1,)", "", "not a Meristem plant"},
        {R"("tip"})", R"("tip", })", "no comma before this closing bracket"},
        {R"("meristem": 1,)", R"("meristem": 1, // mine)", "cannot hold comments"},
        {"length", "lenght", "stem: a branch has no parameter 'lenght'"},
        {": 3", ": -3", "stem.length: -3 is out of range"},
        {": 3", R"(: "three")", R"(stem.length: expected a number, but found "three")"},
        {": 3", ": 1e999", "1e999"},
        {R"("crown": "dome")", R"("LENGTH": 4)", "is given twice"},
        {R"("branch")", R"("brunch")", "Did you mean 'branch'?"},
        {R"("kind")", R"("kin")", "entry 1 of 'links': unknown key 'kin'"},
        {R"("to": "stem")", R"("to": "trunk")", "there is no node 'trunk'"},
        {R"("type": "plant")", R"("type": "leaf")", "one node of type 'plant'"},
        {R"("name": "plant")", R"("name": "Stem")", "already taken"},
        {R"("tip"})", R"("tip"}, {"id": 4, "from": "stem", "to": "stem", "kind": "tip"})",
         "already has the id 4"},
        {"dome", "d\xf6me", "not UTF-8"}};
    const ScratchFolder folder;
    for (const auto& [from, to, message] : cases)
        EXPECT_THAT(errorOf(loadPlant(folder.write("a.plant", replaced(smallPlant, from, to)))),
                    HasSubstr(message))
            << to;
    EXPECT_THAT(errorOf(loadPlant(folder / "none.plant")), HasSubstr("none.plant: cannot open it"));
    EXPECT_THAT(errorOf(loadPlant(folder.path())), HasSubstr("a folder"));
    EXPECT_THAT(errorOf(documentFromText(std::string(100'000, '['))), HasSubstr("nests"));
    EXPECT_THAT(errorOf(loadPlant(folder.write("big.plant", std::string((64 << 20) + 1, ' ')))),
                HasSubstr("64 MB"));
}

TEST(PlantFile, RefusesEveryTruncation) {
    EXPECT_EQ(errorOf(documentFromText("")), "the file is empty");
    for (std::size_t length = smallPlant.find('{') + 1; length + 1 < smallPlant.size(); ++length)
        for (const std::string& tail : {std::string(), std::string(9, '\0')})
            EXPECT_THAT(errorOf(documentFromText(smallPlant.substr(0, length) + tail)),
                        HasSubstr("the file is damaged: it ends too soon"))
                << length;
    EXPECT_THAT(errorOf(documentFromText("v 0 0 0")), HasSubstr("or is not a Meristem plant"));
}

TEST(PlantFile, RefusesAValueOfTheWrongTypeAnywhere) {
    const auto file = nlohmann::json::parse(documentToText(must(loadPreset("vogel-disc"))));
    const auto leaves = file.flatten();
    for (const auto& leaf : leaves.items()) {
        auto damaged = file;
        damaged[nlohmann::json::json_pointer(leaf.key())] = {{"odd", {1}}};
        EXPECT_FALSE(documentFromText(damaged.dump())) << leaf.key();
    }
}

TEST(Csv, ListsWhatShowsAndKeepsNamesAsText) {
    PlantBuilder plant;
    plant.rod("stem", {"length=2", "children=3"})
        .on("plant")
        .add(leafType(), "leaf", {"length=0.25"})
        .on("stem")
        .add(leafType(), "unseen")
        .on("stem");
    plant.document.nodes[2].name = "+a,\"b\"";
    plant.document.nodes[3].hidden = true;
    const ScratchFolder folder;
    must(exportPlant(plant.document, folder / "rows.CSV", {}));

    const QStringList rows = QString::fromStdString(folder.read("rows.CSV")).split('\n', Qt::SkipEmptyParts);
    ASSERT_EQ(rows.size(), 5);
    EXPECT_EQ(rows[0], "id,node,kind,x,y,z,qx,qy,qz,qw,scale");
    EXPECT_EQ(rows[1].toStdString(), fmt::format("{},stem,stem,0,0,0,0,0,0,1,1", plant.stems("stem")[0].id));
    EXPECT_THAT(rows[2].toStdString(),
                testing::AllOf(HasSubstr(R"(,"'+a,""b""",organ,)"), testing::EndsWith(",0.25")));
}

} // namespace
} // namespace meristem
