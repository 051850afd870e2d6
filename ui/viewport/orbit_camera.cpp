#include "ui/viewport/orbit_camera.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace meristem {
namespace {

constexpr float fieldOfView = glm::radians(32.0F);
constexpr float steepestPitch = glm::radians(89.9F);
constexpr float nearestDistance = 0.002F;
constexpr float farthestDistance = 20000;

/// The yaw and pitch of each Side, in right angles.
constexpr glm::vec2 sideAngles[] = {{0, 0}, {2, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};

bool isUprightDrawing(glm::vec3 size) {
    return std::min(size.x, size.z) < 0.2F * std::min(size.y, std::max(size.x, size.z));
}

} // namespace

glm::vec3 directionAt(float yaw, float pitch) {
    return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
}

Bounds transformed(const Bounds& box, const glm::mat4& motion) {
    Bounds result;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 point = glm::mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
        result.include(glm::vec3(motion * glm::vec4(point, 1)));
    }
    return result;
}

void OrbitCamera::orbit(glm::vec2 radians, glm::vec3 pivot) {
    const glm::vec3 offset = glm::transpose(axes()) * (m_target - pivot);
    m_yaw += radians.x;
    m_pitch = std::clamp(m_pitch + radians.y, -steepestPitch, steepestPitch);
    m_target = pivot + axes() * offset;
}

void OrbitCamera::lookFrom(Side side) {
    const glm::vec2 angles = sideAngles[static_cast<int>(side)] * glm::half_pi<float>();
    m_yaw = angles.x;
    m_pitch = angles.y;
}

void OrbitCamera::focusOn(glm::vec3 point) {
    const float distance = std::clamp(scaleAt(point), nearestDistance, farthestDistance);
    m_target +=
        backward() * (m_orthographic ? glm::dot(point - m_target, backward()) : m_distance - distance);
    m_distance = distance;
}

void OrbitCamera::pan(glm::vec2 shift, glm::vec3 held) {
    m_target -= axes() * glm::vec3(shift * spread() * scaleAt(held), 0);
}

void OrbitCamera::zoom(float factor, glm::vec3 pivot) {
    const float distance = std::clamp(m_distance * factor, nearestDistance, farthestDistance);
    m_target = pivot + (m_target - pivot) * (distance / m_distance);
    m_distance = distance;
}

void OrbitCamera::turnFor(glm::vec3 size) {
    m_yaw = !isUprightDrawing(size) ? usualYaw : size.x < size.z ? glm::half_pi<float>() : 0;
}

void OrbitCamera::tiltFor(glm::vec3 size) {
    const float tallness = isUprightDrawing(size) ? 1 : size.y / std::max({size.x, size.z, 1e-6F});
    m_pitch = glm::radians(glm::mix(62.0F, 1.5F, glm::smoothstep(0.08F, 0.6F, tallness)));
}

void OrbitCamera::fit(std::span<const glm::vec3> points) {
    if (points.empty())
        return;
    constexpr float fill = 0.86F;
    const glm::vec2 slope = spread() * fill;
    const glm::mat3 toCamera = glm::transpose(axes());

    // Push the four sides of the view inwards until each touches a point. Opposite sides meet at the eye.
    glm::vec2 low(std::numeric_limits<float>::infinity());
    glm::vec2 high = -low;
    Bounds bounds;
    for (const glm::vec3& point : points) {
        const glm::vec3 local = toCamera * point;
        const glm::vec2 widening = m_orthographic ? glm::vec2(0) : slope * local.z;
        low = glm::min(low, glm::vec2(local) - widening);
        high = glm::max(high, glm::vec2(local) + widening);
        bounds.include(local);
    }
    const glm::vec2 eyeDepths = (high - low) / (2.0F * slope);
    const float middle = (bounds.min.z + bounds.max.z) / 2;
    m_target = axes() * glm::vec3((low + high) / 2.0F, middle);
    m_distance = std::clamp(std::max(eyeDepths.x, eyeDepths.y) - (m_orthographic ? 0 : middle),
                            nearestDistance, farthestDistance);
}

std::optional<Side> OrbitCamera::side() const {
    for (int index = 0; const glm::vec2 angles : sideAngles) {
        if (angles * glm::half_pi<float>() == glm::vec2(m_yaw, m_pitch))
            return static_cast<Side>(index);
        ++index;
    }
    return std::nullopt;
}

glm::vec3 OrbitCamera::eye() const {
    float standOff = 0;
    if (m_orthographic && !m_contents.empty()) {
        const glm::vec3 middle = (m_contents.min + m_contents.max) / 2.0F;
        standOff = std::max(glm::dot(middle - m_target, backward()) + glm::length(m_contents.size()), 0.0F);
    }
    return m_target + (m_distance + standOff) * backward();
}

glm::vec3 OrbitCamera::right() const {
    return {std::cos(m_yaw), 0, -std::sin(m_yaw)};
}

glm::vec3 OrbitCamera::ray(glm::vec2 screen) const {
    return m_orthographic ? -backward() : axes() * glm::vec3(screen * spread(), -1);
}

glm::vec3 OrbitCamera::rayOrigin(glm::vec2 screen) const {
    return m_orthographic ? pointAt(screen, eye()) : eye();
}

std::optional<glm::vec2> OrbitCamera::project(glm::vec3 point) const {
    const float scale = scaleAt(point);
    if (scale < 1e-4F * m_distance)
        return std::nullopt;
    return glm::vec2(glm::transpose(axes()) * (point - m_target)) / (spread() * scale);
}

glm::vec3 OrbitCamera::pointAt(glm::vec2 screen, glm::vec3 beside) const {
    return m_target +
           axes() * glm::vec3(screen * spread() * scaleAt(beside), glm::dot(beside - m_target, backward()));
}

float OrbitCamera::heightAt(glm::vec3 point) const {
    return 2 * spread().y * std::max(scaleAt(point), 1e-4F * m_distance);
}

glm::mat4 OrbitCamera::worldToClip(const Bounds& contents) const {
    const glm::mat4 toCamera = glm::translate(glm::mat4(glm::transpose(axes())), -eye());
    const Bounds local = transformed(contents, toCamera);
    if (m_orthographic) {
        const glm::vec2 half = spread() * m_distance;
        const float margin = 0.05F * glm::length(local.size()) + 1e-4F;
        return glm::ortho(-half.x, half.x, -half.y, half.y, -local.max.z - margin, margin - local.min.z) *
               toCamera;
    }
    const float nearPlane = std::max(-local.max.z * 0.9F, m_distance * 0.003F);
    const float farPlane = std::max(-local.min.z * 1.1F, nearPlane * 2);
    return glm::perspective(fieldOfView, m_aspect, nearPlane, farPlane) * toCamera;
}

float OrbitCamera::gridSpacing() const {
    const float reach = m_orthographic ? 0.6F * m_distance : std::max(m_distance, std::abs(eye().y));
    return std::pow(10.0F, std::floor(std::log10(reach / 7)));
}

glm::mat3 OrbitCamera::axes() const {
    return {right(), glm::cross(backward(), right()), backward()};
}

float OrbitCamera::scaleAt(glm::vec3 point) const {
    return m_distance - (m_orthographic ? 0 : glm::dot(point - m_target, backward()));
}

glm::vec2 OrbitCamera::spread() const {
    return glm::vec2(m_aspect, 1) * std::tan(fieldOfView / 2);
}

} // namespace meristem
