#include "ui/viewport/navigator.h"

#include "ui/viewport/figure.h"
#include "ui/viewport/surface_probe.h"

#include <utility>

namespace meristem {

void Navigator::frameAll() {
    if (!m_view.isSquareOn())
        m_view.camera.tiltFor((plant().empty() ? figureBounds : plant()).size());
    fitAll();
}

void Navigator::frameAfresh() {
    if (!m_view.isSquareOn())
        m_view.camera.turnFor((plant().empty() ? figureBounds : plant()).size());
    frameAll();
}

void Navigator::keepInFrame() {
    if (!m_fitted || plant().empty())
        return;
    if (m_fitted->empty())
        return frameAfresh();
    Bounds both = *m_fitted;
    both.include(plant());
    const float size = glm::length(m_fitted->size());
    if (glm::length(both.size() - m_fitted->size()) > 0.06F * size ||
        glm::length(plant().size()) < 0.4F * size)
        fitAll();
}

void Navigator::frameSelection(const std::vector<glm::vec3>& besides) {
    std::vector<glm::vec3> points;
    for (const PreparedPart& part : m_view.scene->geometry->parts) {
        if (m_view.selects(part.node))
            std::ranges::transform(part.samples, std::back_inserter(points), &SurfaceSample::position);
    }
    if (points.empty() && besides.empty())
        return frameAll();
    if (points.empty() && !m_view.selection.empty())
        points = m_view.scene->geometry->surface;
    points.insert(points.end(), besides.begin(), besides.end());
    frame(std::move(points));
}

void Navigator::frameAgain() {
    m_view.camera.fit(m_framed);
}

void Navigator::lookFrom(Side side) {
    focusOnMiddle();
    m_returnsToPerspective = m_returnsToPerspective || !m_view.camera.isOrthographic();
    m_view.camera.setOrthographic(true);
    m_view.camera.lookFrom(side);
    if (m_fitted)
        fitAll();
    else
        frameAgain();
}

void Navigator::lookFromOpposite() {
    if (const std::optional<Side> side = m_view.camera.side(); side && m_view.isSquareOn())
        lookFrom(opposite(*side));
    else
        turn({glm::pi<float>(), 0});
}

void Navigator::toggleOrthographic() {
    focusOnMiddle();
    m_returnsToPerspective = false;
    m_view.camera.setOrthographic(!m_view.camera.isOrthographic());
    frameAgain();
}

void Navigator::grip(const Lens& lens, QPointF position, Motion motion) {
    const glm::vec3 target = m_view.camera.target();
    if (motion == Motion::Zoom)
        m_grip =
            lens.pointAt(position, surfaceNear(*m_view.scene->geometry, lens, position, 16).value_or(target));
    else if (isClose())
        m_grip = surfaceNear(*m_view.scene->geometry, lens, position, lens.size().width()).value_or(target);
    else
        m_grip = target;
}

void Navigator::move(const Lens& lens, Motion motion, QPointF pixels) {
    constexpr float radiansPerPixel = 0.007F;
    constexpr double zoomPerPixel = 0.005;
    if (motion == Motion::Orbit) {
        orbit(glm::vec2(-pixels.x(), pixels.y()) * radiansPerPixel, m_grip);
    } else if (motion == Motion::Pan) {
        m_view.camera.pan(lens.toScreen(pixels) - lens.toScreen({}), m_grip);
        roam();
    } else {
        // Maya comes nearer to the right, and Blender upwards.
        const double nearer = pixels.x() + (scheme == Scheme::Maya ? pixels.y() : -pixels.y());
        zoom(static_cast<float>(std::exp(-zoomPerPixel * nearer)));
    }
}

void Navigator::zoom(float factor) {
    m_view.camera.zoom(factor, m_grip);
    roam();
}

void Navigator::turn(glm::vec2 radians) {
    focusOnMiddle();
    orbit(radians, m_view.camera.target());
}

const Bounds& Navigator::plant() const {
    return m_view.scene->geometry->source->bounds;
}

bool Navigator::isClose() const {
    const glm::vec3 size = plant().size();
    return m_roaming &&
           m_view.camera.heightAt(m_view.camera.target()) < 0.8F * std::max({size.x, size.y, size.z});
}

void Navigator::focusOnMiddle() {
    if (!isClose())
        return;
    const Lens lens(m_view.camera, m_view.pixels);
    const QPointF middle = QRectF({}, lens.size()).center();
    if (const auto point = surfaceNear(*m_view.scene->geometry, lens, middle, middle.y()))
        m_view.camera.focusOn(*point);
}

void Navigator::orbit(glm::vec2 radians, glm::vec3 pivot) {
    if (std::exchange(m_returnsToPerspective, false)) {
        // What is as deep as the target stays in place when the projection changes.
        m_view.camera.focusOn(pivot);
        m_view.camera.setOrthographic(false);
    }
    m_view.camera.orbit(radians, pivot);
    m_framed.clear();
}

void Navigator::fitAll() {
    std::vector<glm::vec3> points = m_view.scene->geometry->surface;
    // Making room for the figure would shrink a small plant to a speck.
    const bool isTall = plant().max.y > figureBounds.max.y / 2;
    if (points.empty() || (m_view.options.figure && isTall)) {
        const glm::vec3 feet = figurePlacement(m_view.camera, points).position;
        const glm::vec3 side = m_view.camera.right() * figureBounds.max.x;
        points.insert(points.end(), {feet - side, feet + side + glm::vec3(0, figureBounds.max.y, 0)});
    }
    if (const auto& photo = m_view.photograph;
        photo && m_view.isSquareOn() && std::abs(glm::dot(photo->normal(), m_view.camera.ray({0, 0}))) > 0.5F)
        std::ranges::copy(photo->corners(), std::back_inserter(points));
    frame(std::move(points));
    m_fitted = plant();
}

void Navigator::frame(std::vector<glm::vec3> points) {
    m_framed = std::move(points);
    m_fitted.reset();
    m_roaming = false;
    frameAgain();
}

void Navigator::roam() {
    m_framed.clear();
    m_fitted.reset();
    m_roaming = true;
}

} // namespace meristem
