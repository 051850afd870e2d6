#include "core/components/obstacle.h"
#include "core/components/shapers/shapers.h"
#include "core/components/spheres/spheres.h"
#include "core/growth/spheres/energy.h"
#include "tests/support/artist.h"
#include "tests/support/bark_checks.h"
#include "tests/support/sculptor.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <tbb/task_arena.h>

#include <set>

namespace meristem {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

PlantBuilder colony(const Words& settings = {}) {
    PlantBuilder plant;
    plant.add(spheresType(), "s", settings).on("plant", LinkKind::Tip);
    return plant;
}

/// One straight stem.
PlantBuilder chain(Words settings) {
    settings.insert(settings.begin(),
                    {"branching=0", "wander=0", "gravity=0", "repulsion=0", "ground_charge=0"});
    return colony(settings);
}

Buffer<StemSample> spheresOf(const PlantBuilder& plant) {
    return grow(plant.document).skeleton.samples;
}

glm::vec3 middleOf(const PlantBuilder& plant) {
    const Buffer<StemSample> all = spheresOf(plant);
    glm::vec3 sum(0);
    for (const StemSample& sphere : all)
        sum += sphere.position;
    return sum / static_cast<float>(all.size());
}

Bounds boundsOf(const PlantBuilder& plant) {
    Bounds bounds;
    for (const StemSample& sphere : spheresOf(plant))
        bounds.include(sphere.position);
    return bounds;
}

TEST(SphereEnergy, TheChosenDirectionIsTheLowestOfTheExactSum) {
    const Random random{7};
    const auto anyPoint = [&](std::uint64_t id) {
        return glm::vec3(random.signedUnit(3 * id), random.signedUnit(3 * id + 1),
                         random.signedUnit(3 * id + 2));
    };
    spheres::ChargeTree tree(0.01F);
    std::vector<spheres::PointCharge> all;
    for (std::uint32_t i = 0; i < 1500; ++i) {
        all.push_back({anyPoint(i), 0.03F});
        tree.add({all.back(), 0.03F, i});
    }
    const spheres::Agent agent{
        .charge = 1.5F, .repulsion = 0.7F, .reach = 30, .gravity = 0.3F, .stiffness = 3};
    const spheres::Surroundings around{
        .groundLevel = -1.4F, .groundCharge = 5, .charges = {{{1, 1, 0}, -2, 1}}};
    for (std::uint32_t trial = 0; trial < 6; ++trial) {
        const spheres::Bud bud{anyPoint(5000 + trial) * 1.2F, glm::normalize(anyPoint(6000 + trial)), 0.03F,
                               0.03F};
        const auto energyAt = [&](glm::dvec3 direction) {
            const glm::dvec3 place = glm::dvec3(bud.position) + direction * 0.03;
            double field = -2 / (0.03 * std::hypot(glm::distance(place, glm::dvec3(1, 1, 0)), 1)) -
                           5 * std::log(place.y + 1.4 + 0.03);
            for (const auto& [position, charge] : all) {
                const double soft =
                    std::min(std::hypot(glm::distance(place, glm::dvec3(position)), 0.03), 0.9) / 0.9;
                field += 0.7 * charge * (1 / soft + 2 * soft - soft * soft * soft / 3) / 0.9;
            }
            return 1.5 * field + 0.3 * direction.y - 3 * glm::dot(direction, glm::dvec3(bud.heading));
        };
        // A search that knows no gradient, and no tree.
        glm::dvec3 best = bud.heading;
        double least = energyAt(best);
        for (std::uint32_t i = 0; i < 400; ++i) {
            const glm::dvec3 other =
                glm::normalize(best + glm::dvec3(anyPoint(9000 + i)) * std::pow(0.987, i));
            if (const double energy = energyAt(other); energy < least)
                std::tie(best, least) = std::pair(other, energy);
        }
        std::vector<spheres::PointCharge> scratch;
        EXPECT_LT(angleBetween(spheres::Energy(bud, agent, around, tree, scratch).lowest(), best), 3)
            << trial;
        EXPECT_LT(scratch.size(), all.size() / 4);
    }
}

TEST(Spheres, EachIsShiftedAndSmallerUntilTheSmallest) {
    const auto own = spheresOf(chain({"radius=0.1", "shrink=0.1", "shift=1.5", "smallest=0.3"}));
    ASSERT_EQ(own.size(), 13U);
    for (std::size_t i = 1; i < own.size(); ++i) {
        EXPECT_NEAR(own[i].radius, 0.9 * own[i - 1].radius, 1e-6);
        EXPECT_NEAR(own[i].position.y - own[i - 1].position.y, 1.5 * own[i - 1].radius, 1e-6);
    }
}

TEST(Spheres, DeadOnesReviveAtTheirRateAfterTheirDelay) {
    const Words rules{"shrink=0",
                      "fork_shrink=0",
                      "spacing=0",
                      "steps=1000",
                      "delay=7",
                      "irregularity=1",
                      "branching=0.2",
                      "branching.formula=depth == 0 ? value : 0",
                      "shrink.formula=depth * 0.2"};
    const auto stems = chain(rules).stems("s");
    EXPECT_NEAR(static_cast<double>(stems.size()), 200, 25);
    for (const auto& branch : std::span(stems).subspan(1)) {
        const auto origin = std::lround(branch.parent.along * 1000);
        EXPECT_EQ(branch.samples[0].position, stems[0].samples[origin].position);
        EXPECT_NEAR(branch.samples[0].radius, 0.8 * 0.03, 1e-6);
        EXPECT_EQ(branch.joints, std::min(7L, 1000 - origin - 7));
    }
}

TEST(Spheres, TheFieldPushesAndPulls) {
    EXPECT_GT(middleOf(colony({"ground_charge=10"})).y, 1.2 * middleOf(colony({"ground_charge=-3"})).y);
    EXPECT_GT(middleOf(colony({"charges=one", "charge_1_strength=-3"})).x, 0.1);
    EXPECT_LT(middleOf(colony({"charges=one", "charge_1_strength=3"})).x, -0.1);
    EXPECT_LT(middleOf(colony({"charges=one", "charge_1_strength=-3", "charge=-1", "ground_charge=0"})).x,
              -0.1);
    EXPECT_EQ(middleOf(colony({"charges=one", "charge_1_strength=0", "charge_2_strength=5"})),
              middleOf(colony()));
    EXPECT_GE(boundsOf(colony({"gravity=3"})).min.y, 0);
    EXPECT_LT(boundsOf(colony({"gravity=3", "solid_ground=false"})).min.y, -0.1);
}

TEST(Spheres, EachTipHasItsOwnGravityAndPlane) {
    const auto stems = colony({"repulsion=0", "spacing=0", "ground_charge=0", "solid_ground=false",
                               "gravity=0", "gravity.spread=30", "wander=0", "fork_bend=0"})
                           .stems("s");
    std::map<bool, int> rising;
    for (const auto& stem : stems)
        if (const float rise = headingOf(stem.samples.back().frame).y; std::abs(rise) > 0.99F)
            ++rising[rise > 0];
    EXPECT_GT(std::min(rising[true], rising[false]), std::ssize(stems) / 5);

    EXPECT_LT(boundsOf(colony({"plane=upright"})).size().z, 1e-5);
    EXPECT_GT(boundsOf(colony({"plane=upright"})).size().x, 0.3);
    EXPECT_LT(boundsOf(colony({"plane=level"})).size().y, 1e-5);
    for (const auto& stem : colony({"plane=upright", "hold.formula=depth == 0"}).stems("s"))
        EXPECT_EQ(std::abs(stem.samples.back().position.z) < 1e-6F, stem.parent.stem == noStem);
}

TEST(Spheres, TipsAvoidOtherStemsOrStopShortOfThem) {
    const auto piercings = [](const char* repulsion, const char* spacing) {
        const auto stems = colony({"plane=upright", "smallest=0.15", repulsion, spacing}).stems("s");
        int count = 0;
        for (std::size_t i = 0; i < stems.size(); ++i)
            for (std::size_t k = 0; k < i; ++k)
                for (const StemSample& a : std::span(stems[i].samples).subspan(1))
                    for (const StemSample& b : std::span(stems[k].samples).subspan(1))
                        count +=
                            stems[i].parent.stem != k && glm::distance(a.position, b.position) < a.radius;
        return count;
    };
    const int heedless = piercings("repulsion=0", "spacing=0");
    EXPECT_GT(heedless, 20 + 20 * piercings("repulsion=0", "spacing=1.3"));
    EXPECT_GT(heedless, 2 * piercings("repulsion=2", "spacing=0"));
}

TEST(Spheres, ALaterStateExtendsAnEarlierOneAndFractionsLieBetween) {
    const auto early = colony({"steps=25"}).stems("s");
    const auto between = colony({"steps=25.5"}).stems("s");
    const auto late = colony({"steps=40"}).stems("s");
    ASSERT_GT(late.size(), early.size());
    for (std::size_t i = 0; i < early.size(); ++i) {
        EXPECT_EQ(early[i].id, late[i].id);
        for (std::size_t k = 0; k < early[i].samples.size(); ++k)
            EXPECT_EQ(early[i].samples[k].position, late[i].samples[k].position);
    }
    EXPECT_LT(glm::distance(between[0].samples[26].position,
                            (late[0].samples[25].position + late[0].samples[26].position) / 2.F),
              1e-6);
    EXPECT_TRUE(colony({"steps=0", "surface=union"}).plant().scene.geometry->parts.empty());
}

TEST(Spheres, OnlyTheSeedChangesTheBytes) {
    PlantBuilder plant = colony({"surface=union", "smallest=0.1", "most_triangles=30000"});
    const auto bytesOn = [&](int threads) {
        return tbb::task_arena(threads).execute([&] {
            const Mesh mesh = barkOf(plant.plant());
            return std::pair(hashOf(mesh.vertices), hashOf(mesh.quads));
        });
    };
    const auto first = bytesOn(1);
    EXPECT_EQ(bytesOn(4), first);
    ++plant.document.seed;
    EXPECT_NE(bytesOn(1), first);
}

TEST(Spheres, KeepToTheirLimits) {
    PlantBuilder endless = colony({"shrink=0", "branch_size=1", "fork_shrink=0", "branching=1", "spacing=0",
                                   "steps=5000", "most_spheres=3000"});
    const Skeleton skeleton = grow(endless.document).skeleton;
    EXPECT_EQ(skeleton.samples.size() - skeleton.stems.size(), 3000U);
    EXPECT_THAT(grow(endless.document, {.parts = 100}).problems.at(0).error.message, HasSubstr("100 stems"));
    EXPECT_THAT(grow(colony({"surface=union"}).document, {.triangles = 30'000}).problems.at(0).error.message,
                HasSubstr("30,000 triangles"));
    EXPECT_THAT(colony({"surface=union", "detail=20", "most_triangles=20000"}).plant().total().triangles,
                testing::AllOf(testing::Le(20'000U), testing::Gt(10'000U)));
    std::stop_source cancelled;
    cancelled.request_stop();
    EXPECT_FALSE(Pipeline().run(endless.set("s.most_spheres=1000000").document, cancelled.get_token()));
}

TEST(Spheres, ANewNodeBearsLeavesOnItsSurfaceAtAnySocket) {
    Artist bush{&branchType(), &spheresType(), &leafType()};
    const Plant plant = bush.chain().plant();
    const Skeleton& skeleton = plant.skeleton();
    std::set<std::uint64_t> ids;
    for (const Stem& stem : skeleton.stems)
        EXPECT_TRUE(ids.insert(stem.id).second);
    EXPECT_GT(skeleton.organs.size(), 200U);
    for (const Organ& leaf : skeleton.organs) {
        const StemSample on = skeleton.sampleAt(skeleton.stems[leaf.parent.stem], leaf.parent.along);
        EXPECT_NEAR(glm::distance(leaf.placement.position, on.position), on.radius, 1e-4);
        EXPECT_TRUE(ids.insert(leaf.id).second);
    }
}

TEST(Spheres, TakeHandEdits) {
    Sculptor artist(colony({"surface=union", "detail=0.5"}));
    const auto limb = [&, name = artist.parts().skeleton().stems[1].name()] { return artist.named(name); };
    const auto surfaceNear = [&](glm::vec3 point) {
        return std::ranges::any_of(barkOf(*artist.plant).vertices, [&](const Vertex& vertex) {
            return glm::distance(vertex.position, point) < 0.03F;
        });
    };
    const glm::vec3 grown = artist.at(limb(), 1).position;
    artist.apply(gesture::reseed(artist.parts(), std::array{limb()}));
    EXPECT_GT(glm::distance(artist.at(limb(), 1).position, grown), 0.01);

    const glm::vec3 target(0.45F, 0.1F, 0);
    EXPECT_FALSE(surfaceNear(target));
    const EditId bend = artist.apply(gesture::drag(artist.parts(), artist.grab(limb(), 1), target));
    EXPECT_LT(glm::distance(artist.at(limb(), 1).position, target), 0.1);
    EXPECT_TRUE(surfaceNear(artist.at(limb(), 1).position));
    artist.set("s.shrink=0.013");
    EXPECT_EQ(artist.applied(bend), 1U);

    const glm::vec3 bent = artist.at(limb(), 1).position;
    artist.apply(gesture::prune(artist.parts(), std::array{limb()}, false));
    EXPECT_FALSE(surfaceNear(bent));

    const Grab from = artist.grab(artist.named(artist.parts().skeleton().stems[0].name()), 0.05F);
    const glm::vec3 start = artist.at(from.part, from.along).position;
    const glm::vec3 end = start + glm::vec3(-0.5F, 0.05F, 0);
    EXPECT_LT(glm::distance(artist.at(artist.named(artist.draw(from, {start, end})), 1).position, end), 0.02);
    EXPECT_TRUE(surfaceNear(end));
    EXPECT_EQ(closureOf(barkOf(*artist.plant)).badEdges, 0U);
}

TEST(SphereUnion, OfOneChainIsACapsuleWithTrueNormalsAndEvenTexels) {
    const Mesh mesh = barkOf(chain({"radius=0.1", "shrink=0", "steps=10", "surface=union", "detail=4",
                                    "solid_ground=false", "texture_size=0.314"})
                                 .plant());
    for (const Vertex& vertex : mesh.vertices) {
        const glm::vec3 out = vertex.position - glm::vec3(0, glm::clamp(vertex.position.y, 0.F, 1.F), 0);
        ASSERT_NEAR(glm::length(out), 0.1, 0.001);
        ASSERT_LT(angleBetween(out, vertex.normal), 2);
    }
    EXPECT_TRUE(mesh.triangles.empty());
    EXPECT_NEAR(survey(mesh).volume, std::numbers::pi * (0.01 + 0.004 / 3), 0.001);
    EXPECT_GT(
        shareOf(texelsOf(mesh),
                [](const Texels& face) { return face.stretch < 1.2 && std::abs(face.size - 0.314) < 0.03; }),
        0.85);
}

TEST(SphereUnion, IsOneShellThatBlendsSwellsAndFollowsShapers) {
    const auto volumeOf = [](const PlantBuilder& plant) {
        const Mesh mesh = barkOf(plant.plant());
        EXPECT_EQ(closureOf(mesh).shells, 1U);
        EXPECT_GT(shareOf(texelsOf(mesh), [](const Texels& face) { return face.stretch < 2; }), 0.85);
        return survey(mesh).volume;
    };
    PlantBuilder plant = colony({"surface=union", "smallest=0.4", "blend=0", "shift=1.5"});
    const double plain = volumeOf(plant);
    EXPECT_GT(volumeOf(PlantBuilder(plant).set("s.blend=1.5")), 1.05 * plain);
    EXPECT_LT(volumeOf(PlantBuilder(plant).set("s.beads=1")), 0.9 * plain);

    PlantBuilder drawn;
    drawn.add(attractorType(), "pull", {"point_x=2", "radius=5"}).on("plant", LinkKind::Tip);
    drawn.add(spheresType(), "s", {"surface=union", "smallest=0.4"}).on("pull");
    EXPECT_NEAR(drawn.plant().scene.geometry->bounds.max.x, boundsOf(drawn).max.x, 0.03);
}

TEST(SphereUnion, KeepsOutOfAnObstacle) {
    PlantBuilder plant;
    plant.add(obstacleType(), "wall", {"position_x=1.6"}).on("plant", LinkKind::Tip);
    plant.add(spheresType(), "s", {"surface=union", "detail=0.7"}).on("wall");
    EXPECT_LT(plant.plant().scene.geometry->bounds.max.x, 0.1);
    EXPECT_GT(plant.set("wall.position_x=5").plant().scene.geometry->bounds.max.x, 0.15);
}

RC_GTEST_PROP(SphereUnion, IsClosedAndSoundForAnyRules, ()) {
    PlantBuilder plant = colony({"surface=union", "most_spheres=120", "most_triangles=2500"});
    plant.document.seed = *rc::gen::inRange(0, 1000);
    const auto parameters = spheresType().parameters().first(spheresType().surface.index);
    for (int i = 0; i < 6; ++i) {
        const Parameter& any =
            parameters[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, parameters.size()))];
        if (std::holds_alternative<Number>(any.initial) && any.key != "most_spheres")
            plant.set(
                fmt::format("s.{}={}", any.key,
                            *rc::gen::element(any.hard.min, any.slider.min, any.slider.max, any.hard.max)));
    }
    plant.set(fmt::format("s.blend={}", *rc::gen::element(0, 1, 6)));
    plant.set(fmt::format("s.beads={}", *rc::gen::element(0, 1)));
    const Mesh mesh = barkOf(plant.plant());
    const MeshSurvey found = survey(mesh);
    const Closure closure = closureOf(mesh);
    RC_ASSERT(found.badVertices + found.withoutArea + found.flipped == 0U);
    RC_ASSERT(closure.badEdges + closure.pinchedVertices == 0U);
    RC_ASSERT(mesh.triangleCount() <= 2500U);
}

} // namespace
} // namespace meristem
