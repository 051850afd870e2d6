#include "core/mesh/wood/wood_surface.h"
#include "core/trace/picture.h"
#include "tests/support/mesh_checks.h"
#include "tests/support/plant_builder.h"

#include <glm/gtx/intersect.hpp>
#include <gmock/gmock.h>

namespace meristem {
namespace {

class Presets : public testing::TestWithParam<std::string> {};

/// A trunk's foot and its roots go on under the ground.
double depthOfFeet(const Skeleton& skeleton) {
    double depth = 0;
    for (const Stem& stem : skeleton.stems)
        if (const WoodSurface* surface = surfaceOf(skeleton, stem.node); surface && surface->hasFoot())
            depth = std::max(depth, (surface->hasRoots ? 1.5 : 0.5) * skeleton.samplesOf(stem)[0].radius);
    return depth;
}

TEST_P(Presets, HaveSoundMeshesAndStandOnTheGroundForAnySeed) {
    PlantBuilder preset(GetParam());
    Pipeline pipeline;
    const Plant first = pipeline.run(preset.document, {}, Baking::Draft).value();
    const MeshSurvey found = survey(flatten(*first.scene.geometry));
    EXPECT_EQ(found.badVertices, 0U);
    EXPECT_EQ(found.withoutArea, 0U);
    EXPECT_EQ(found.flipped, 0U);

    for (preset.document.seed = 1; preset.document.seed <= 20; ++preset.document.seed) {
        const Plant plant = pipeline.run(preset.document, {}, Baking::Draft).value();
        EXPECT_TRUE(plant.problems.empty());
        EXPECT_GT(plant.scene.geometry->bounds.min.y, -0.01 * plant.height() - depthOfFeet(plant.skeleton()))
            << preset.document.seed;
        EXPECT_NEAR(plant.height(), first.height(), 0.25 * first.height()) << preset.document.seed;
    }
}

INSTANTIATE_TEST_SUITE_P(All, Presets, testing::ValuesIn(presetNames()));

TEST(GameTrees, CoverAsMuchAtThirtyThousandTrianglesAsWithModelledTwigs) {
    for (const char* name : {"oak", "pine"}) {
        PlantBuilder tree(name);
        const Scene cards = tree.set("plant.occlusion=0").plant().scene;
        const Scene modelled = tree.set("cards.baked=false").plant().scene;
        const PictureSettings settings{.size = {128, 128},
                                       .samples = 1,
                                       .camera = frame(*modelled.geometry, {}, 1),
                                       .transparent = true};
        const auto coverageOf = [&](const Scene& scene) {
            return static_cast<double>(std::ranges::count_if(renderPicture(scene, settings).value().pixels,
                                                             [](glm::u8vec4 pixel) { return pixel.a > 0; }));
        };
        EXPECT_LE(cards.geometry->triangleCount(), 30'000U) << name;
        EXPECT_GT(modelled.geometry->triangleCount(), 500'000U) << name;
        EXPECT_NEAR(coverageOf(cards) / coverageOf(modelled), 1, 0.15) << name;
    }
}

using Triangle = std::array<glm::dvec3, 3>;

std::vector<Triangle> trianglesOf(PlantBuilder plant, std::string_view node) {
    plant.document.find(plant.id(node))->solo = true;
    const Mesh mesh = flatten(*plant.plant().scene.geometry);
    std::vector<Triangle> triangles;
    const auto add = [&](unsigned a, unsigned b, unsigned c) {
        triangles.push_back(
            {mesh.vertices[a].position, mesh.vertices[b].position, mesh.vertices[c].position});
    };
    for (const glm::uvec3 face : mesh.triangles)
        add(face.x, face.y, face.z);
    for (const glm::uvec4 face : mesh.quads) {
        add(face.x, face.y, face.z);
        add(face.x, face.z, face.w);
    }
    return triangles;
}

int edgesThrough(const std::vector<Triangle>& piercing, const std::vector<Triangle>& pierced) {
    int count = 0;
    for (const Triangle& own : piercing)
        for (const auto& [a, b, c] : pierced)
            for (int edge = 0; edge < 3; ++edge) {
                glm::dvec2 where;
                double along = 0;
                if (glm::intersectRayTriangle(own[edge], own[(edge + 1) % 3] - own[edge], a, b, c, where,
                                              along) &&
                    along > 0 && along < 1)
                    ++count;
            }
    return count;
}

TEST(Sunflower, ItsBractsCutThroughNeitherThePetalsNorTheDarkDisc) {
    PlantBuilder flower("sunflower");
    for (flower.document.seed = 1; flower.document.seed <= 4; ++flower.document.seed) {
        const std::vector<Triangle> bracts = trianglesOf(flower, "bract");
        EXPECT_EQ(edgesThrough(bracts, trianglesOf(flower, "petal")), 0) << flower.document.seed;
        EXPECT_EQ(edgesThrough(bracts, trianglesOf(flower, "receptacle")), 0) << flower.document.seed;
        EXPECT_GT(edgesThrough(bracts, trianglesOf(flower, "cup")), 0) << "they are rooted in it";
    }
}

TEST(Daisy, HasThirtyFourRays) {
    PlantBuilder daisy("daisy");
    const Plant plant = daisy.plant();
    EXPECT_EQ(std::ranges::find(plant.nodes, daisy.id("ray"), &NodeReport::node)->organs, 34U);
}

TEST(BenchTree, HasTheCountsThatThePeersAreTimedOn) {
    const NodeReport total = PlantBuilder("bench-tree").plant().total();
    EXPECT_EQ(total.stems, 1U + 40 + 1000 + 24000);
    EXPECT_EQ(total.organs, 264'000U);
    EXPECT_EQ(total.triangles, 1'015'408U);
}

// A file in format 1 that uses every component. It must grow into this same plant in every later release.
TEST(SavedPlants, FormatOneGrowsAsItAlwaysHas) {
    const Plant plant = must(evaluate(must(loadPlant(MERISTEM_TESTS_DIR "/data/format-1.plant"))));
    const Skeleton& skeleton = plant.skeleton();
    glm::dvec3 sum(0);
    for (const Vertex& vertex : flatten(*plant.scene.geometry).vertices)
        sum += glm::abs(vertex.position);
    EXPECT_EQ(plant.total().triangles, 5880U);
    EXPECT_EQ(skeleton.organs.back().id, 10674173104447731457U);
    EXPECT_NEAR(sum.x, 4341.24, 0.05);
    EXPECT_NEAR(sum.y, 38265.71, 0.05);
    EXPECT_NEAR(sum.z, 4335.21, 0.05);
}

// These add roots, sag, dead wood, needles, seasons, cards and hand edits.
TEST(SavedPlants, TreesWithCardsGrowAsTheyAlwaysHave) {
    const std::tuple<std::string, std::size_t, std::size_t, double> saved[] = {
        {"apple", 311, 1542, 5135.39}, {"pine", 711, 2567, 28025.95}, {"edited", 248, 1141, 9803.95}};
    for (const auto& [name, stems, organs, spread] : saved) {
        const Plant plant = must(
            evaluate(must(loadPlant(MERISTEM_TESTS_DIR "/data/format-1-" + name + ".plant")), Baking::Draft));
        double sum = 0;
        for (const Organ& organ : plant.skeleton().organs)
            sum += glm::length(organ.placement.position);
        EXPECT_EQ(plant.total().stems, stems) << name;
        EXPECT_EQ(plant.total().organs, organs) << name;
        EXPECT_NEAR(sum, spread, 0.05) << name;
    }
}

} // namespace
} // namespace meristem
