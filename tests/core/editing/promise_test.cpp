#include "core/components/lsystem/lsystem.h"
#include "core/components/weber_penn/weber_penn.h"
#include "core/io/plant_format.h"
#include "tests/support/mesh_checks.h"
#include "tests/support/random_edits.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <tbb/task_arena.h>

#include <set>

namespace meristem {
namespace {

struct Subject {
    PlantBuilder plant;
    /// Each takes a whole number from 2 to 5.
    std::vector<std::string> sliders;
};

/// One for each generator, with no pass over the whole plant.
Subject anySubject() {
    PlantBuilder plant;
    switch (*rc::gen::inRange(0, 4)) {
    case 0:
        plant
            .add(branchType(), "trunk",
                 {"length=5", "radius=0.2", "forks=1", "children=5", "weld=true", "adaptive=true", "stubs=2"})
            .on("plant", LinkKind::Tip)
            .add(branchType(), "limbs", {"children=3", "child_size=0.5", "weld=true", "joints=3"})
            .on("trunk")
            .link("limbs", "limbs", LinkKind::Each, 1)
            .add(ringType(), "whorl", {"count=3"})
            .on("limbs", LinkKind::Tip)
            .add(leafType(), "leaves")
            .on("whorl");
        return {plant, {"trunk.children", "trunk.length", "limbs.children", "limbs.joints", "plant.scale"}};
    case 1:
        plant.add(weberPennType(), "trunk", {"children=4"})
            .on("plant", LinkKind::Tip)
            .add(weberPennType(), "limbs", {"children=3", "forks=0.3"})
            .on("trunk")
            .add(leafType(), "leaves")
            .on("limbs");
        return {plant, {"trunk.children", "trunk.length", "limbs.joints"}};
    case 2:
        plant
            .add(lsystemType(), "rules",
                 {"rules=steps: 3\nangle: 25\naxiom: X\nX -> F[+X][-X{.f.+f.}]/FX\nF -> FF"})
            .on("plant", LinkKind::Tip);
        return {plant, {"rules.steps", "rules.angle", "plant.scale"}};
    default:
        plant
            .add(lsystemType(), "rules",
                 {"rules=steps: 3\naxiom: FA\nA -> [+FLA][-FA] : 0.6\nA -> [&FA]FLA : 0.4"})
            .on("plant", LinkKind::Tip)
            .add(leafType(), "leaves")
            .on("rules");
        return {plant, {"rules.steps", "rules.angle_jitter"}};
    }
}

void editAtRandom(Sculptor& hand, const Subject& subject) {
    RandomEdits random(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    for (int step = 0; step < 6; ++step)
        if (*rc::gen::element(false, false, true))
            hand.set(fmt::format("{}={}", *rc::gen::elementOf(subject.sliders),
                                 *rc::gen::resize(100, rc::gen::inRange(2, 6))));
        else
            hand.apply(random.next(hand.parts(), hand.builder.document));
}

std::uint64_t meshOf(const Plant& plant) {
    return hashOf(flatten(*plant.scene.geometry).vertices);
}

RC_GTEST_PROP(HandEdits, LeaveEveryOtherStemWhereItWouldHaveBeen, ()) {
    const Subject subject = anySubject();
    Sculptor hand(subject.plant);
    editAtRandom(hand, subject);
    RC_ASSERT(survey(flatten(*hand.plant->scene.geometry)).badVertices == 0U);

    std::set<PartName> edited;
    Document plain = hand.builder.document;
    plain.edits = {};
    for (const HandEdit& edit : hand.builder.document.edits.all())
        for (const PartChange& each : edit.changes)
            if (!std::holds_alternative<Draw>(each.change) && !std::holds_alternative<Brush>(each.change))
                edited.insert(each.part);
    const Skeleton before = grow(plain, {}, {}, nullptr, Naming::All).skeleton;
    const Skeleton& after = hand.plant->skeleton();
    std::map<PartName, const Stem*> stems;
    for (const Stem& stem : after.stems)
        RC_ASSERT(stems.emplace(stem.name(), &stem).second);
    std::vector<bool> touched;
    for (const Stem& stem : before.stems) {
        touched.push_back(edited.contains(stem.name()) ||
                          (stem.parent.stem != noStem && touched[stem.parent.stem]));
        if (!touched.back()) {
            RC_ASSERT(stems.contains(stem.name()));
            RC_ASSERT(std::ranges::equal(before.samplesOf(stem), after.samplesOf(*stems.at(stem.name())), {},
                                         &StemSample::position, &StemSample::position));
        }
    }
    for (const Stem& stem : after.stems)
        if (stem.parent.stem != noStem) {
            const Stem& parent = after.stems[stem.parent.stem];
            RC_ASSERT(glm::distance(after.samplesOf(stem)[0].position,
                                    after.sampleAt(parent, stem.parent.along).position) <
                      0.03F * parent.length + 1e-3F);
        }
}

RC_GTEST_PROP(HandEdits, SaveExactlyAndLeaveNoTraceOnceCleared, ()) {
    const Subject subject = anySubject();
    Sculptor hand(subject.plant);
    editAtRandom(hand, subject);
    const Document edited = hand.builder.document;

    const std::string text = documentToText(edited, {});
    const Document reopened = must(documentFromText(text, {}));
    RC_ASSERT(documentToText(reopened, {}) == text);
    RC_ASSERT(tbb::task_arena(1).execute([&] { return meshOf(must(evaluate(reopened))); }) ==
              meshOf(*hand.plant));

    std::vector<EditId> ids;
    for (const HandEdit& edit : edited.edits.all())
        ids.push_back(edit.id);
    hand.builder.document = enableEdits(edited, ids, false);
    hand.regrow();
    RC_ASSERT(meshOf(*hand.plant) == meshOf(must(evaluate(removeEdits(edited, ids)))));
}

TEST(HandEdits, NamingThePartsChangesNoPreset) {
    for (const std::string& name : presetNames()) {
        const Document document = must(loadPreset(name));
        if (!document.edits.empty() || name == "bench-tree")
            continue;
        const Skeleton plain = grow(document).skeleton;
        const Skeleton named = grow(document, {}, {}, nullptr, Naming::All).skeleton;
        EXPECT_EQ(hashOf(plain.samples), hashOf(named.samples)) << name;
        EXPECT_TRUE(std::ranges::equal(plain.stems, named.stems, {}, &Stem::id, &Stem::id)) << name;
        EXPECT_TRUE(std::ranges::equal(plain.organs, named.organs, {}, &Organ::id, &Organ::id)) << name;
    }
}

} // namespace
} // namespace meristem
