#pragma once

#include "ui/viewport/navigation.h"
#include "ui/viewport/view.h"
#include "ui/viewport/viewport_tool.h"

namespace meristem {

/// Moves a view's camera, and remembers what it was asked to show.
class Navigator {
public:
    explicit Navigator(View& view) : m_view(view) {}

    // As Viewport describes them.
    void frameAll();
    void frameAfresh();
    void keepInFrame();
    void frameSelection(const std::vector<glm::vec3>& besides);
    /// For a window that has changed its shape.
    void frameAgain();

    /// Orthographic, until the camera turns away from that side.
    void lookFrom(Side side);
    void lookFromOpposite();
    void toggleOrthographic();

    /// Chooses the point that the next movements turn about and keep under the pointer.
    void grip(const Lens& lens, QPointF position, Motion motion);
    /// Moves the camera as a drag by so many pixels does.
    void move(const Lens& lens, Motion motion, QPointF pixels);
    /// Below 1, it comes nearer to the gripped point.
    void zoom(float factor);
    /// About the middle of the view.
    void turn(glm::vec2 radians);

    Scheme scheme = Scheme::Meristem;

private:
    [[nodiscard]] const Bounds& plant() const;
    /// Whether the artist has come so near that the middle of the plant is no longer what matters.
    [[nodiscard]] bool isClose() const;
    void focusOnMiddle();
    void orbit(glm::vec2 radians, glm::vec3 pivot);
    void fitAll();
    void frame(std::vector<glm::vec3> points);
    void roam();

    View& m_view;
    /// What the camera keeps in frame when the window is resized, until the user moves it.
    std::vector<glm::vec3> m_framed;
    /// The plant's bounds when all of it was framed. Orbiting keeps them.
    std::optional<Bounds> m_fitted;
    /// The user has panned or zoomed since anything was framed.
    bool m_roaming = false;
    bool m_returnsToPerspective = false;
    glm::vec3 m_grip{0};
};

} // namespace meristem
