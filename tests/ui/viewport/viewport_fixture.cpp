#include "tests/ui/viewport/viewport_fixture.h"

#include <QScreen>
#include <QSettings>
#include <QTest>

namespace meristem {

ScenePart card(NodeId node, std::size_t material, glm::vec3 foot, float side) {
    auto mesh = std::make_shared<Mesh>();
    for (const glm::vec2 uv : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1)})
        mesh->vertices.push_back({foot + side * glm::vec3(uv.x - 0.5F, uv.y, 0), {0, 0, 1}, uv});
    mesh->quads.emplace_back(0, 1, 2, 3);
    return {.node = node, .material = material, .mesh = mesh};
}

Placement placedAt(glm::vec3 position, float scale) {
    return {glm::quat(1, 0, 0, 0), position, scale};
}

Scene sceneOf(std::vector<ScenePart> parts) {
    auto geometry = std::make_shared<SceneGeometry>();
    for (const ScenePart& part : parts) {
        for (const Placement& at :
             part.instances.empty() ? Buffer<Placement>{placedAt({})} : part.instances) {
            for (const Vertex& vertex : part.mesh->vertices)
                geometry->bounds.include(at.position + at.rotation * (at.scale * vertex.position));
        }
    }
    geometry->parts = std::move(parts);
    return {geometry, {{.colour = red}, {.colour = blue}}};
}

std::shared_ptr<Texture> cutout(int side, const std::function<bool(int, int)>& opaque) {
    auto texture = std::make_shared<Texture>(Texture{.width = side, .height = side, .hasCutout = true});
    for (int index = 0; index < side * side; ++index)
        texture->pixels.push_back(opaque(index % side, index / side) ? glm::u8vec4(230, 12, 12, 255)
                                                                     : glm::u8vec4(0));
    return texture;
}

Patch patchWhere(const QImage& picture, const std::function<bool(QPoint)>& passes) {
    Patch patch;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            if (passes({x, y})) {
                ++patch.area;
                patch.box |= QRect(x, y, 1, 1);
            }
        }
    }
    return patch;
}

Patch redIn(const QImage& picture) {
    return patchWhere(picture, [&](QPoint at) {
        const QRgb pixel = picture.pixel(at);
        return qRed(pixel) > 50 + std::max(qGreen(pixel), qBlue(pixel));
    });
}

Patch blueIn(const QImage& picture) {
    return patchWhere(picture, [&](QPoint at) {
        const QRgb pixel = picture.pixel(at);
        return qBlue(pixel) > 30 + 2 * std::max(qGreen(pixel), qRed(pixel));
    });
}

Patch difference(const QImage& a, const QImage& b) {
    EXPECT_EQ(a.size(), b.size());
    return patchWhere(a, [&](QPoint at) { return a.pixel(at) != b.pixel(at); });
}

void ViewportTest::SetUp() {
    QSettings().remove("viewport");
    open();
}

void ViewportTest::open() {
    m_window = std::make_unique<QMainWindow>();
    m_field = new QLineEdit;
    m_viewport = new Viewport;
    m_window->setMenuWidget(m_field);
    m_window->setCentralWidget(m_viewport);
    m_window->resize(480, 360);
    m_window->show();
    m_window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(m_window.get()));
    ASSERT_NE(surface(), nullptr) << "OpenGL 3.3 is missing";
    ASSERT_TRUE(QTest::qWaitForWindowExposed(surface()));
}

void ViewportTest::set(const Scene& scene) {
    m_prepared = prepareScene(scene, m_prepared.get());
    m_viewport->setScene(m_prepared);
}

QImage ViewportTest::look(const Scene& scene) {
    set(scene);
    m_viewport->frameAll();
    return m_viewport->capture();
}

QAction* ViewportTest::action(const char* name) const {
    return m_viewport->findChild<QAction*>(name);
}

QWindow* ViewportTest::surface() const {
    for (QWindow* window : m_window->windowHandle()->findChildren<QWindow*>()) {
        if (window->inherits("meristem::SceneWindow"))
            return window;
    }
    return nullptr;
}

QImage ViewportTest::onScreen() const {
    return surface()
        ->screen()
        ->grabWindow(surface()->winId())
        .toImage()
        .convertToFormat(QImage::Format_RGB32);
}

void ViewportTest::drag(Qt::MouseButton button, QPoint by, Qt::KeyboardModifiers modifiers,
                        QPoint start) const {
    QTest::mousePress(surface(), button, modifiers, start);
    QTest::mouseEvent(QTest::MouseMove, surface(), Qt::NoButton, modifiers, start + by);
    QTest::mouseRelease(surface(), button, modifiers, start + by);
}

} // namespace meristem
