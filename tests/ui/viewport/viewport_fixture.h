#pragma once

#include "ui/viewport/viewport.h"
#include "ui/viewport/viewport_tool.h"

#include <QAction>
#include <QLineEdit>
#include <QMainWindow>
#include <QWindow>

#include <gtest/gtest.h>

namespace meristem {

inline constexpr glm::vec3 red{0.9F, 0.05F, 0.05F};
inline constexpr glm::vec3 blue{0.05F, 0.05F, 0.9F};

/// An upright square that faces +Z, with the middle of its lower edge at `foot`.
ScenePart card(NodeId node, std::size_t material, glm::vec3 foot = {}, float side = 2);
Placement placedAt(glm::vec3 position, float scale = 1);
/// Material 0 is red and material 1 is blue.
Scene sceneOf(std::vector<ScenePart> parts);
/// Red where `opaque(x, y)`, and see-through black elsewhere.
std::shared_ptr<Texture> cutout(int side, const std::function<bool(int, int)>& opaque);

/// The pixels of a picture that pass a test.
struct Patch {
    int area = 0;
    QRect box;
};
Patch patchWhere(const QImage& picture, const std::function<bool(QPoint)>& passes);
Patch redIn(const QImage& picture);
Patch blueIn(const QImage& picture);
Patch difference(const QImage& a, const QImage& b);

/// A viewport in a real window, below a text field.
class ViewportTest : public testing::Test {
protected:
    void SetUp() override;

    void open();
    void set(const Scene& scene);
    /// Sets the scene, frames it and captures it.
    QImage look(const Scene& scene);
    [[nodiscard]] QAction* action(const char* name) const;
    [[nodiscard]] QWindow* surface() const;
    [[nodiscard]] Lens lens() const { return m_viewport->lens().value(); }
    [[nodiscard]] QImage onScreen() const;
    void drag(Qt::MouseButton button, QPoint by, Qt::KeyboardModifiers modifiers = {},
              QPoint start = {20, 20}) const;

    std::unique_ptr<QMainWindow> m_window;
    Viewport* m_viewport = nullptr;
    QLineEdit* m_field = nullptr;
    std::shared_ptr<const PreparedScene> m_prepared;
};

} // namespace meristem
