#pragma once

#include "core/mesh/mesh.h"

#include <optional>
#include <span>

namespace meristem {

/// The unit vector `yaw` radians from +Z towards +X, and `pitch` radians above the horizon.
glm::vec3 directionAt(float yaw, float pitch);

/// The bounds of a box after a rigid motion.
Bounds transformed(const Bounds& box, const glm::mat4& motion);

/// Where the camera stands in a view along an axis. The front is +Z, and the right is +X.
enum class Side { Front, Back, Right, Left, Top, Bottom };

inline Side opposite(Side side) {
    return static_cast<Side>(static_cast<int>(side) ^ 1);
}

/// A camera that circles a target and stays upright. Screen positions run from -1 to 1, with y up.
class OrbitCamera {
public:
    void setAspect(float widthOverHeight) { m_aspect = widthOverHeight; }
    /// An orthographic view shows all of these, however close it comes.
    void setContents(const Bounds& contents) { m_contents = contents; }
    /// Things as far away as the target keep their size.
    void setOrthographic(bool orthographic) { m_orthographic = orthographic; }

    /// Keeps `pivot` where it is on screen.
    void orbit(glm::vec2 radians, glm::vec3 pivot);
    void lookFrom(Side side);
    /// Slides the target along the line of sight to the depth of a point. The picture stays as it is.
    void focusOn(glm::vec3 point);
    /// Moves what is as deep as `held` by `shift` on screen.
    void pan(glm::vec2 shift, glm::vec3 held);
    /// Scales the distance, and keeps `pivot` where it is on screen.
    void zoom(float factor, glm::vec3 pivot);
    /// Looks down on flat things and across at tall ones.
    void tiltFor(glm::vec3 size);
    /// Faces an upright drawing squarely, and anything else from a little to the side.
    void turnFor(glm::vec3 size);
    /// Fills the view with the points, without turning.
    void fit(std::span<const glm::vec3> points);

    [[nodiscard]] bool isOrthographic() const { return m_orthographic; }
    /// Empty unless it looks along an axis.
    [[nodiscard]] std::optional<Side> side() const;
    [[nodiscard]] glm::vec3 target() const { return m_target; }
    /// In an orthographic view, it is in front of all the contents.
    [[nodiscard]] glm::vec3 eye() const;
    /// Columns: right, up, backward.
    [[nodiscard]] glm::mat3 axes() const;
    [[nodiscard]] glm::vec3 right() const;
    [[nodiscard]] float distance() const { return m_distance; }
    /// The direction through a screen position, scaled to advance one metre in depth.
    [[nodiscard]] glm::vec3 ray(glm::vec2 screen) const;
    [[nodiscard]] glm::vec3 rayOrigin(glm::vec2 screen) const;
    /// Empty behind the eye of a perspective view.
    [[nodiscard]] std::optional<glm::vec2> project(glm::vec3 point) const;
    /// The point at a screen position that is as deep as `beside`.
    [[nodiscard]] glm::vec3 pointAt(glm::vec2 screen, glm::vec3 beside) const;
    /// The view's height in metres, at the depth of a point.
    [[nodiscard]] float heightAt(glm::vec3 point) const;
    /// From world to clip space, with near and far planes that hug `contents`.
    [[nodiscard]] glm::mat4 worldToClip(const Bounds& contents) const;
    /// The power of ten, in metres, that gives a readable grid from here.
    [[nodiscard]] float gridSpacing() const;

private:
    static constexpr float usualYaw = 0.5F;

    [[nodiscard]] glm::vec3 backward() const { return directionAt(m_yaw, m_pitch); }
    /// What spread() is multiplied by at a point.
    [[nodiscard]] float scaleAt(glm::vec3 point) const;
    /// Half the view's width and height, one metre away.
    [[nodiscard]] glm::vec2 spread() const;

    glm::vec3 m_target{0, 1.2F, 0};
    float m_distance = 7;
    float m_yaw = usualYaw;
    float m_pitch = 0.14F;
    float m_aspect = 1.5F;
    bool m_orthographic = false;
    Bounds m_contents;
};

} // namespace meristem
