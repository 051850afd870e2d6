#include "core/mesh/scene_shading.h"
#include "tests/ui/viewport/viewport_fixture.h"
#include "ui/viewport/prepared_scene.h"

#include <QSlider>

namespace meristem {
namespace {

constexpr NodeId node{1};

Scene withShading(Scene scene, std::vector<PartShading> parts) {
    scene.shading = std::make_shared<SceneShading>(SceneShading{std::move(parts)});
    return scene;
}

std::shared_ptr<Texture> grey(std::uint8_t value) {
    return std::make_shared<Texture>(Texture{1, 1, {{value, value, value, 255}}});
}

/// A two-sided card that faces the camera, or away from it.
Scene leaf(bool facesAway = false) {
    ScenePart part = card(node, 0);
    part.instances = {{facesAway ? glm::quat(0, 0, 1, 0) : glm::quat(1, 0, 0, 0), {}, 1}};
    Scene scene = sceneOf({part});
    scene.materials[0].twoSided = true;
    scene.materials[0].colour = {0.5F, 0.03F, 0.03F};
    return scene;
}

class Shading : public ViewportTest {
protected:
    void SetUp() override {
        ViewportTest::SetUp();
        action("figure")->trigger();
    }

    /// The red of a point on the plant, given as shares of its box.
    int brightness(const Scene& scene, double across = 0.5, double down = 0.5) {
        if (m_box.isNull()) {
            Scene bright = scene;
            bright.materials[0].colour = red;
            m_box = redIn(look(bright)).box;
        }
        set(scene);
        const QPointF within(across * m_box.width(), down * m_box.height());
        return qRed(m_viewport->capture().pixel(m_box.topLeft() + within.toPoint()));
    }

    QRect m_box;
};

TEST_F(Shading, OcclusionDarkensTheVerticesThatItNames) {
    const Scene plain = sceneOf({card(node, 0)});
    const int top = brightness(plain, 0.5, 0.15);
    const int bottom = brightness(plain, 0.5, 0.85);
    PartShading baked;
    for (const Vertex& vertex : plain.geometry->parts[0].mesh->vertices)
        baked.openness.push_back(vertex.position.y > 1 ? 255 : 0);
    EXPECT_NEAR(brightness(withShading(plain, {baked}), 0.5, 0.15), top, 4);
    EXPECT_LT(brightness(withShading(plain, {baked}), 0.5, 0.85), bottom - 6);
    EXPECT_EQ(brightness(plain, 0.5, 0.85), bottom);
}

TEST_F(Shading, OcclusionDarkensTheInstancesThatItNames) {
    ScenePart row = card(node, 0, {}, 0.5F);
    PartShading baked;
    for (int i = 0; i < 8; ++i) {
        row.instances.push_back(placedAt({0.5F * static_cast<float>(i), 0, 0}));
        baked.openness.push_back(i < 4 ? 255 : 0);
    }
    const Scene plain = sceneOf({row});
    for (const double across : {0.2, 0.35, 0.7, 0.85}) {
        const int before = brightness(plain, across);
        const int lost = before - brightness(withShading(plain, {baked}), across);
        EXPECT_EQ(lost > 6, across > 0.5) << across;
    }
}

TEST_F(Shading, BothSidesOfALeafTakeTheCrownsNormal) {
    const auto lit = [&](bool facesAway, glm::vec3 outward) {
        return brightness(withShading(leaf(facesAway), {{{}, {glm::normalize(outward)}, 1}}));
    };
    // The sun stands high and to the left.
    const int towardsSun = lit(false, {-1, 1.5F, 1});
    EXPECT_GT(towardsSun, lit(false, {1, -0.3F, 1}) + 25);
    EXPECT_NEAR(lit(true, {-1, 1.5F, 1}), towardsSun, 2);
}

TEST_F(Shading, LightPassesThroughABacklitLeafWhereItsMapAllows) {
    Scene scene = leaf();
    brightness(scene);
    m_viewport->findChild<QSlider*>("sunDirection")->setValue(180);
    const int opaque = brightness(scene);
    scene.materials[0].translucency = 0.8F;
    EXPECT_GT(brightness(scene), opaque + 25);
    scene.materials[0].translucencyMap = grey(0);
    EXPECT_NEAR(brightness(scene), opaque, 1);
}

TEST_F(Shading, ARoughnessMapReplacesTheRoughness) {
    // This normal mirrors the sun into the camera, or nearly.
    Scene scene = withShading(leaf(), {{{}, {glm::normalize(glm::vec3(-0.1F, 0.45F, 0.9F))}, 1}});
    scene.materials[0].roughness = 0.4F;
    const int glossy = brightness(scene);
    scene.materials[0].roughness = 1;
    EXPECT_LT(brightness(scene), glossy - 3);
    scene.materials[0].roughnessMap = grey(102);
    EXPECT_NEAR(brightness(scene), glossy, 1);
}

TEST(PrepareScene, NewShadingKeepsTheGeometryAndTheShadesThatAreAlike) {
    const Scene plain = sceneOf({card(node, 0), card(node, 1)});
    const PartShading dark{Buffer<std::uint8_t>(4, 10)};
    const auto before = prepareScene(withShading(plain, {dark, dark}), nullptr);
    const auto after = prepareScene(withShading(plain, {dark, {Buffer<std::uint8_t>(4, 99)}}), before.get());
    EXPECT_EQ(after->geometry, before->geometry);
    EXPECT_TRUE(after->shades[0].isSharedWith(before->shades[0]));
    EXPECT_NE(after->shades[1], before->shades[1]);
}

} // namespace
} // namespace meristem
