#include "core/components/material.h"
#include "tests/support/plant_builder.h"

#include <gmock/gmock.h>

namespace meristem {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <typename T>
const T& valueOf(const Document& document, std::string_view node, std::string_view key) {
    return std::get<T>(document.find(node)->values[must(document.find(node)->type->findParameter(key))]);
}

TEST(Declarations, AreCompleteAndValid) {
    for (const NodeType* type : nodeTypes())
        for (const Parameter& parameter : type->parameters()) {
            SCOPED_TRACE(type->info().key + "." + parameter.key);
            EXPECT_THAT(parameter.key, testing::MatchesRegex("[a-z][a-z0-9_]*"));
            EXPECT_EQ(std::ranges::count(type->parameters(), parameter.key, &Parameter::key), 1);
            EXPECT_THAT(parameter.help, testing::EndsWith("."));
            EXPECT_EQ(errorOf(parameter.check(parameter.initial)), "no error");
            for (const NamedShape& shape : parameter.shapes)
                EXPECT_EQ(errorOf(parameter.check(shape.shape)), "no error");
            EXPECT_LE(parameter.hard.min, parameter.slider.min);
            EXPECT_GE(parameter.hard.max, parameter.slider.max);
            if (const auto* number = std::get_if<Number>(&parameter.initial)) {
                EXPECT_EQ(std::clamp(number->value, parameter.slider.min, parameter.slider.max),
                          number->value);
            }
        }
}

TEST(Edits, NewComponentsGetFreeNamesAndShareAMaterial) {
    Document document = emptyDocument();
    for (const Component* type : {&branchType(), &branchType(), &leafType(), &phyllotaxisType()})
        document = must(addComponent(document, *type, {})).document;
    EXPECT_THAT(namesOf(document.nodes), ElementsAre("plant", "branch", "branch 2", "leaf", "phyllotaxis"));
    EXPECT_THAT(namesOf(document.materials), ElementsAre("bark", "foliage"));
    EXPECT_EQ(document.find("branch 2")->material(), document.find("bark")->id);
    EXPECT_TRUE((*document.find("foliage"))[materialType().twoSided]);
}

TEST(Edits, RemovingTakesLinksAndReferencesAlongButSparesTheRoot) {
    const PlantBuilder oak = plainOak();
    const Document left = removeNodes(
        oak.document, std::array{oak.id("plant"), oak.id("limbs"), oak.document.find("bark")->id});
    EXPECT_THAT(namesOf(left.nodes), ElementsAre("plant", "trunk", "branches", "twigs", "leaves"));
    EXPECT_EQ(left.links.size(), oak.document.links.size() - 2);
    EXPECT_EQ(left.find("trunk")->material(), NodeId::None);
}

TEST(Edits, NamesAreUniqueAndUsable) {
    const PlantBuilder oak = plainOak();
    const auto rename = [&](std::string_view name) {
        return renameNode(oak.document, oak.id("trunk"), name);
    };
    EXPECT_THAT(errorOf(rename("BARK")), HasSubstr("already taken"));
    EXPECT_THAT(errorOf(rename("  ")), HasSubstr("from 1 to 60"));
    EXPECT_THAT(errorOf(rename("a=b")), HasSubstr("'='"));
    EXPECT_EQ(must(rename(" Trunk ")).nodes[1].name, "Trunk");
}

TEST(Edits, ALinkGetsTheKindThatIsMostLikelyMeant) {
    PlantBuilder plant;
    plant.rod("stem").add(leafType(), "leaf").add(phyllotaxisType(), "head").add(primitiveType(), "seed");
    const auto kind = [&](const char* from, const char* to) {
        return likelyLinkKind(plant.document, plant.id(from), plant.id(to));
    };
    EXPECT_EQ(kind("plant", "stem"), LinkKind::Tip);
    EXPECT_EQ(kind("stem", "leaf"), LinkKind::Each);
    EXPECT_EQ(kind("stem", "head"), LinkKind::Tip);
    EXPECT_EQ(kind("head", "seed"), LinkKind::Each);
    plant.link("stem", "stem", LinkKind::Each);
    EXPECT_EQ(kind("stem", "leaf"), LinkKind::Last);
}

TEST(Edits, NothingLinksToTheRootOrTwiceAlike) {
    const PlantBuilder oak = plainOak();
    EXPECT_THAT(errorOf(addLink(oak.document, oak.id("trunk"), oak.id("plant"), LinkKind::Tip)),
                HasSubstr("root"));
    EXPECT_THAT(errorOf(addLink(oak.document, oak.id("trunk"), oak.id("limbs"), LinkKind::Each)),
                HasSubstr("already"));
}

TEST(Edits, PastingKeepsInnerLinksAndBringsOnlyTheMaterialsThatDiffer) {
    const PlantBuilder oak = plainOak();
    const Document fragment = extract(oak.document, std::array{oak.id("twigs"), oak.id("leaves")});

    const Addition twice = must(paste(oak.document, fragment, {5, 5}));
    EXPECT_EQ(twice.document.materials, oak.document.materials);
    EXPECT_EQ(twice.document.links.back().from, twice.document.find("twigs 2")->id);
    EXPECT_EQ(twice.document.links.back().to, twice.document.find("leaves 2")->id);

    const Document pine = must(paste(PlantBuilder("pine").document, fragment, {})).document;
    EXPECT_EQ(pine.find(pine.find("leaves")->material())->name, "foliage 2");
    EXPECT_EQ(pine.find("foliage 2")->values, oak.document.find("foliage")->values);
}

TEST(Assignment, SetsEveryKindOfValue) {
    PlantBuilder oak = plainOak();
    for (const char* text :
         {"Trunk.LENGTH = +7.5", "trunk.length.spread=1", "trunk.length.formula=value * (index == 0)",
          "trunk.length=8", "trunk.cap=off", "trunk.arrangement=Whorled", "trunk.taper=[[0,1],[1,0.5]]",
          "bark.colour=#FF8000", "leaves.material=bark"})
        oak.set(text);
    EXPECT_EQ(valueOf<Number>(oak.document, "trunk", "length"), (Number{8, 1, {}, "value * (index == 0)"}));
    EXPECT_FALSE(valueOf<bool>(oak.document, "trunk", "cap"));
    EXPECT_EQ(valueOf<Choice>(oak.document, "trunk", "arrangement").index, 3);
    EXPECT_EQ(valueOf<Curve>(oak.document, "trunk", "taper"), Curve::line(1, 0.5));
    EXPECT_EQ(valueOf<Colour>(oak.document, "bark", "colour").srgb, glm::u8vec3(255, 128, 0));
    EXPECT_EQ(oak.document.find("leaves")->material(), oak.document.find("bark")->id);
}

TEST(Assignment, FindsANameWithDots) {
    PlantBuilder plant;
    plant.rod("a").rod("a.length").set("a.length.radius=0.5");
    EXPECT_EQ(valueOf<Number>(plant.document, "a.length", "radius").value, 0.5);
}

TEST(Assignment, NamesWhatIsWrong) {
    const std::pair<const char*, const char*> cases[] = {
        {"trunk", "NODE.KEY=VALUE"},
        {"trunc.length=1", "no node named 'trunc'. Did you mean 'trunk'?"},
        {"trunk.lenght=1", "trunk: a branch has no parameter 'lenght'. Did you mean 'length'?"},
        {"trunk.length=-1", "trunk.length: -1 is out of range: it must be from 0.0001 to 10000"},
        {"trunk.length=1,5", "with a point"},
        {"trunk.length=nan", "not a number"},
        {"trunk.length.sprad=1", "Did you mean 'spread'?"},
        {"trunk.length.formula=valu*2", "formula, column 1: 'valu' is not a variable"},
        {"trunk.children=2.5", "not a whole number"},
        {"trunk.crown=square", "Choose from: even, conical"},
        {"trunk.taper=[[0.5,1],[0.2,1]]", "left to right"},
        {"trunk.cap.spread=1", "a toggle has no 'spread'"},
        {"plant.scale.spread=1", "takes no spread"},
        {"bark.colour=brown", "a colour such as"}};
    const PlantBuilder oak = plainOak();
    for (const auto& [text, message] : cases)
        EXPECT_THAT(errorOf(assign(oak.document, text)), HasSubstr(message)) << text;
}

} // namespace
} // namespace meristem
