#pragma once

#include "core/math/ray.h"
#include "ui/viewport/orbit_camera.h"

#include <QLineF>
#include <QPointF>
#include <QSizeF>

#include <optional>
#include <vector>

class QPainter;

namespace meristem {

/// The camera as tools see it. Positions are in the 3D window's logical pixels, with y down. A copy is safe
/// to use on any thread.
class Lens {
public:
    Lens(const OrbitCamera& camera, QSizeF size);

    [[nodiscard]] QSizeF size() const { return m_size; }
    /// The unit vector that it looks along.
    [[nodiscard]] glm::vec3 forward() const;
    /// Empty behind the eye.
    [[nodiscard]] std::optional<QPointF> project(glm::vec3 point) const;
    /// The part of a line that is in front of the eye.
    [[nodiscard]] std::optional<QLineF> project(glm::vec3 from, glm::vec3 to) const;
    /// It reaches `pixels` to each side.
    [[nodiscard]] PickRay rayAt(QPointF position, float pixels = 0) const;
    [[nodiscard]] float metresPerPixel(glm::vec3 point) const;
    /// The point under a position that is as far from the eye's plane as `beside`.
    [[nodiscard]] glm::vec3 pointAt(QPointF position, glm::vec3 beside) const;
    /// As the camera takes positions.
    [[nodiscard]] glm::vec2 toScreen(QPointF position) const;
    [[nodiscard]] const OrbitCamera& camera() const { return m_camera; }

private:
    OrbitCamera m_camera;
    QSizeF m_size;
};

struct Pointer {
    QPointF position;
    Qt::KeyboardModifiers modifiers;
    /// From 0 to 1. Only a pen has one.
    std::optional<float> pressure;
};

/// Something that takes the left button in the viewport, and paints over the picture. The camera gets
/// whatever no tool takes, and all that is done with Alt or with another button.
class ViewportTool {
public:
    virtual ~ViewportTool() = default;

    /// With no button down. Returns true to hide the pointer from the tools after it, which then get leave().
    virtual bool hover(const Lens&, const Pointer&) { return false; }
    virtual void leave() {}
    /// Returns true to take the drag, which ends in release() or cancel().
    virtual bool press(const Lens&, const Pointer&) { return false; }
    virtual void drag(const Lens&, const Pointer&) {}
    virtual void release(const Lens&, const Pointer&) {}
    /// Escape or another button has ended the drag. The document must go back to what it was.
    virtual void cancel() {}
    /// A press that no tool took was released without a drag. Returns true if it has used that.
    virtual bool click(const Lens&, const Pointer&) { return false; }
    /// Comes after the second press and its release.
    virtual bool doubleClick(const Lens&, const Pointer&) { return false; }

    /// Called after Viewport::updateOverlay(), and whenever the camera has moved. It redraws no plant.
    virtual void paint(QPainter&, const Lens&) {}
    /// Points that Frame Selection should take in, besides the selected geometry.
    [[nodiscard]] virtual std::vector<glm::vec3> extent(const Lens&) const { return {}; }
    [[nodiscard]] virtual std::optional<Qt::CursorShape> cursor() const { return std::nullopt; }
};

} // namespace meristem
