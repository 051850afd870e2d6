#include "tests/support/scratch_folder.h"

#include <QImage>
#include <QProcess>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace meristem {
namespace {

using testing::HasSubstr;

class CommandLine : public testing::Test {
protected:
    struct Outcome {
        int status;
        std::string output;
        std::string errors;
    };

    /// Runs in the scratch folder, with no display.
    [[nodiscard]] Outcome run(const QString& arguments) const {
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(QString::fromStdString(pathText(folder.path())));
        process.start(MERISTEM_PROGRAM, QProcess::splitCommand(arguments));
        process.waitForFinished(-1);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
    }

    std::string succeed(const QString& arguments) const {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_EQ(outcome.errors, "");
        return outcome.output;
    }

    [[nodiscard]] nlohmann::json info(const QString& arguments) const {
        return nlohmann::json::parse(succeed("info --json " + arguments));
    }

    const ScratchFolder folder;
};

TEST_F(CommandLine, ListsThePresets) {
    std::set<std::string> files;
    for (const auto& file : std::filesystem::directory_iterator(MERISTEM_TESTS_DIR "/../resources/presets"))
        files.insert(pathText(file.path().stem()) + "\n");
    EXPECT_GE(files.size(), 40U);
    EXPECT_EQ(succeed("presets"), std::accumulate(files.begin(), files.end(), std::string()));
}

TEST_F(CommandLine, DescribesTheComponents) {
    const auto branch = nlohmann::json::parse(succeed("components --json"))[0];
    EXPECT_EQ(branch["type"], "branch");
    const auto& length = branch["parameters"][0];
    EXPECT_EQ(length["key"], "length");
    EXPECT_EQ(length["type"], "number");
    EXPECT_EQ(length["default"], 2);
    EXPECT_EQ(length["min"], 0.05);
    EXPECT_EQ(length["max"], 25);
    EXPECT_EQ(length["unit"], "m");
    EXPECT_THAT(succeed("components"), HasSubstr("divergence = 137.50776"));
}

TEST_F(CommandLine, TheManualsReferencePageIsCurrent) {
    EXPECT_EQ(succeed("components --markdown"), readFile(MERISTEM_TESTS_DIR "/../docs/components.md"));
}

TEST_F(CommandLine, InfoFollowsItsOptions) {
    const auto disc = info("--set head.count=34 --set head.radius=2 vogel-disc --repeat 3");
    EXPECT_EQ(disc["organs"], 34);
    EXPECT_EQ(disc["stems"], 0);
    EXPECT_EQ(disc["nodes"][1]["values"]["count"], 34);
    EXPECT_EQ(disc["nodes"][2]["count"], 34);
    EXPECT_NEAR(disc["bounds"]["max"][0].get<double>(), 2, 0.4);
    EXPECT_EQ(disc["milliseconds"].size(), 3U);

    EXPECT_NE(info("oak --seed 2")["bounds"], info("oak")["bounds"]);
    EXPECT_EQ(info("oak --seed 010")["seed"], 10);
    const auto bounds = info("pine --height 7")["bounds"];
    EXPECT_NEAR(bounds["max"][1].get<double>(), 7, 1e-4);
    EXPECT_EQ(info("vogel-disc --set head.count=0")["bounds"].dump(), R"({"max":[0,0,0],"min":[0,0,0]})");
    EXPECT_THAT(succeed("info bench-tree"), HasSubstr("triangles  1,015,408"));
}

TEST_F(CommandLine, OneThreadAndFourWriteTheSameBytes) {
    for (const char* format : {"fbx", "obj", "glb", "gltf", "csv"})
        for (const char* input :
             {"oak --set limbs.thickness=da_vinci --set leaves.curl.spread=20", "sunflower"}) {
            std::map<int, std::map<std::string, std::size_t>> written;
            for (const int threads : {1, 4}) {
                succeed(QString("export %1 --threads %2 -o plant.%3").arg(input).arg(threads).arg(format));
                for (const std::string& name : folder.names()) {
                    written[threads][name] = std::hash<std::string>()(folder.read(name));
                    std::filesystem::remove(folder / name);
                }
            }
            EXPECT_FALSE(written[1].empty());
            EXPECT_EQ(written[1], written[4]) << input << ' ' << format;
        }
}

TEST_F(CommandLine, RendersWithNoDisplay) {
    succeed("render daisy -o a.png --size 40X30 --samples 2 --transparent");
    succeed("render daisy -o b.jpg --size 20x50 --samples 1 --target -0.1,0.2,0 --zoom 3 --azimuth -90 "
            "--no-ground");
    const QImage cutOut(QString::fromStdString(pathText(folder / "a.png")));
    EXPECT_EQ(cutOut.size(), QSize(40, 30));
    EXPECT_EQ(qAlpha(cutOut.pixel(0, 29)), 0);
    EXPECT_EQ(QImage(QString::fromStdString(pathText(folder / "b.jpg"))).size(), QSize(20, 50));

    for (const char* wrong : {"--size 800", "--size 0x10", "--size 9000x10", "--size 1x2x3", "--samples 0",
                              "--zoom 0", "--target 1,2", "--sun-height nan"})
        EXPECT_EQ(run(QString("render daisy -o c.png ") + wrong).status, 2) << wrong;
    EXPECT_THAT(run("render daisy -o nowhere/c.png").errors, HasSubstr("nowhere"));
    EXPECT_THAT(folder.names(), testing::ElementsAre("a.png", "b.jpg"));
}

TEST_F(CommandLine, SavesAChangedPlant) {
    succeed("export oak --seed 9 --set trunk.length=5 -o short.plant");
    EXPECT_EQ(info("short.plant")["bounds"], info("oak --seed 9 --set trunk.length=5")["bounds"]);
}

TEST_F(CommandLine, AnErrorNamesItsCauseAndHarmsNoEarlierFile) {
    folder.write("old.fbx", "precious");
    folder.write("broken.plant", "{\n  \"meristem\": 1,,\n}");
    const std::pair<const char*, const char*> cases[] = {
        {"export oka -o old.fbx", "no file or preset named 'oka'"},
        {"export broken.plant -o old.fbx", "broken.plant:2:17: "},
        {"export oak -o old.fbx --set trunk.length=-1", "trunk.length: -1 is out of range"},
        {"export oak -o old.fbx --set bark.colour_map=gone.png", "gone.png is missing"},
        {"export oak -o old.fbx --set twigs.children=100000", "this takes the plant past its limit"},
        {"export oak -o nowhere/oak.fbx", "nowhere"},
        {"export oak -o oak.stl", "must end in"},
        {"info oak --height -2", "above zero"},
        {"info oak --height 0.001", "a height of 0.001 m is out of range"},
        {"info oak --height 1e9", "this plant scales from"},
        {"preset", "Did you mean 'presets'?"},
        {"oak", "needs a display"}};
    for (const auto& [arguments, message] : cases) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 1) << arguments;
        EXPECT_THAT(outcome.errors, HasSubstr(message));
        EXPECT_EQ(outcome.output, "");
    }
    EXPECT_THAT(folder.names(), testing::ElementsAre("broken.plant", "old.fbx"));
    EXPECT_EQ(folder.read("old.fbx"), "precious");
}

TEST_F(CommandLine, SaysWhatHideAndSoloLeaveOut) {
    succeed("export sunflower -o whole.plant");
    auto plant = nlohmann::json::parse(folder.read("whole.plant"));
    for (auto& node : plant["nodes"])
        node["hidden"] = node["name"] == "rays" || node["name"] == "leaves";
    folder.write("bare.plant", plant.dump());
    for (const char* arguments :
         {"export bare.plant -o a.obj", "export bare.plant -o a.csv", "info bare.plant"}) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.errors, "meristem: left out because of hide or solo: leaves, petal\n");
    }
    succeed("export bare.plant -o copy.plant");
}

TEST_F(CommandLine, BlamesTheMistypedWord) {
    const std::pair<const char*, const char*> cases[] = {
        {"exprot oak", "'exprot'. Did you mean 'export'?"},
        {"exprot oak --split node -o a.fbx", "'exprot'. Did you mean 'export'?"},
        {"--seed 2 inof oak", "'inof'. Did you mean 'info'?"},
        {"info --hieght 3 oak", "'--hieght'. Did you mean '--height'?"},
        {"--sed 3 oak", "'--sed'. Did you mean '--se"},
        {"export oak --ouput=a.fbx", "'--ouput'. Did you mean '--output'?"},
        {"info oak --height 1,5", "write it with a point"},
        {"info oak --height nan", "'nan' is not a number"}};
    for (const auto& [arguments, message] : cases) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.errors, HasSubstr(message));
    }
}

TEST_F(CommandLine, AWrongCallExitsWithTwo) {
    for (const char* arguments :
         {"export oak", "info", "info oak --seed -1", "info oak --threads 0", "info oak --colour",
          "info oak pine", "export oak -o a.fbx --split leaf", "oak presets"})
        EXPECT_EQ(run(arguments).status, 2) << arguments;
}

TEST_F(CommandLine, DerivesAWord) {
    folder.write("abc.txt", "axiom: ABC\r\nsteps: 2\r\nA→AB, B→BC, C→A\r\nhomomorphism\r\nA→F");
    EXPECT_EQ(succeed("derive abc.txt"), "ABBCBCAAB\n");
    EXPECT_EQ(succeed("derive abc.txt --steps 1"), "ABBCA\n");
    EXPECT_EQ(succeed("derive abc.txt --count"), "9\n");
    EXPECT_EQ(run("derive abc.txt --steps -1").status, 2);
    EXPECT_THAT(run("derive abc.txt --steps 99").errors, HasSubstr("limit of 32"));
    EXPECT_THAT(run("derive oak").errors, HasSubstr("no L-system"));
    folder.write("bad.txt", "axiom: A\nA -> [A");
    EXPECT_THAT(run("derive bad.txt").errors, HasSubstr("bad.txt:2:6"));
}

} // namespace
} // namespace meristem
