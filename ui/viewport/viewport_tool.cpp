#include "ui/viewport/viewport_tool.h"

namespace meristem {

Lens::Lens(const OrbitCamera& camera, QSizeF size) : m_camera(camera), m_size(size.expandedTo({1, 1})) {
    m_camera.setAspect(static_cast<float>(m_size.width() / m_size.height()));
}

glm::vec3 Lens::forward() const {
    return m_camera.ray({0, 0});
}

std::optional<QPointF> Lens::project(glm::vec3 point) const {
    const std::optional<glm::vec2> screen = m_camera.project(point);
    if (!screen)
        return std::nullopt;
    return QPointF((1 + screen->x) * m_size.width() / 2, (1 - screen->y) * m_size.height() / 2);
}

std::optional<QLineF> Lens::project(glm::vec3 from, glm::vec3 to) const {
    if (!m_camera.isOrthographic()) {
        const auto clearance = [&](glm::vec3 point) {
            return glm::dot(point - m_camera.eye(), forward()) - 0.02F * m_camera.distance();
        };
        const float first = clearance(from);
        const float last = clearance(to);
        if (first < 0 && last < 0)
            return std::nullopt;
        if (first < 0 || last < 0)
            (first < 0 ? from : to) = glm::mix(from, to, first / (first - last));
    }
    const auto start = project(from);
    const auto end = project(to);
    return start && end ? std::optional(QLineF(*start, *end)) : std::nullopt;
}

PickRay Lens::rayAt(QPointF position, float pixels) const {
    const glm::vec2 screen = toScreen(position);
    PickRay ray{m_camera.rayOrigin(screen), glm::normalize(m_camera.ray(screen))};
    if (m_camera.isOrthographic())
        ray.radius = pixels * metresPerPixel(ray.origin);
    else
        ray.spread = pixels * metresPerPixel(ray.at(m_camera.distance())) / m_camera.distance();
    return ray;
}

float Lens::metresPerPixel(glm::vec3 point) const {
    return m_camera.heightAt(point) / static_cast<float>(m_size.height());
}

glm::vec3 Lens::pointAt(QPointF position, glm::vec3 beside) const {
    return m_camera.pointAt(toScreen(position), beside);
}

glm::vec2 Lens::toScreen(QPointF position) const {
    return {2 * position.x() / m_size.width() - 1, 1 - 2 * position.y() / m_size.height()};
}

} // namespace meristem
