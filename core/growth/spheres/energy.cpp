#include "core/growth/spheres/energy.h"

#include "core/math/direction.h"

#include <algorithm>

namespace meristem::spheres {
namespace {

/// In strides.
constexpr float nearWithin = 4;
constexpr int refinements = 3;

/// The slope of -1 / sqrt(d^2 + core^2), over d.
float falloff(float squaredDistance, float core) {
    const float soft = squaredDistance + core * core;
    return 1 / (soft * std::sqrt(soft));
}

glm::vec3 anyAcross(glm::vec3 direction) {
    return glm::normalize(
        glm::cross(direction, std::abs(direction.z) < 0.9F ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0)));
}

} // namespace

Energy::Energy(const Bud& bud, const Agent& agent, const Surroundings& surroundings, const ChargeTree& tree,
               std::vector<PointCharge>& scratch)
    : m_bud(bud), m_agent(agent), m_surroundings(surroundings) {
    const glm::vec3 ahead = bud.position + bud.heading * bud.stride;
    scratch.clear();
    if (agent.repulsion * agent.charge != 0)
        tree.gather(ahead, agent.reach * bud.radius, scratch);
    std::size_t nearby = 0;
    for (PointCharge& charge : scratch)
        if (const glm::vec3 way = charge.position - ahead;
            glm::dot(way, way) < nearWithin * nearWithin * bud.stride * bud.stride)
            std::swap(charge, scratch[nearby++]);
    m_near = std::span(scratch).first(nearby);

    glm::vec3 field(0);
    for (const auto& [position, strength, range] : surroundings.charges) {
        const glm::vec3 way = ahead - position;
        field += way * (strength * range * range * falloff(glm::dot(way, way), range));
    }
    const float height = ahead.y - surroundings.groundLevel;
    field.y += surroundings.groundCharge * bud.radius / (height + std::copysign(bud.radius, height));
    m_steady = bud.heading * agent.stiffness + pushOf(std::span(scratch).subspan(nearby), ahead) + bud.whim +
               (field * agent.charge - glm::vec3(0, agent.gravity, 0)) * (bud.stride / bud.radius);
}

// Coulomb's law, softened within a radius, times (1 - d^2 / reach^2)^2.
glm::vec3 Energy::pushOf(std::span<const PointCharge> charges, glm::vec3 place) const {
    // In radii, so that no cube of a length leaves a float's range.
    const float perRadius = 1 / m_bud.radius;
    const float perSquaredReach = 1 / (m_agent.reach * m_agent.reach);
    glm::vec3 push(0);
    for (const auto& [position, charge] : charges) {
        const glm::vec3 way = (place - position) * perRadius;
        const float square = glm::dot(way, way);
        const float fade = std::max(1 - (square + 1) * perSquaredReach, 0.F);
        push += way * (charge * falloff(square, 1) * fade * fade);
    }
    return push * (m_agent.repulsion * m_agent.charge * perRadius * (m_bud.stride * perRadius));
}

glm::vec3 Energy::descent(glm::vec3 direction) const {
    return m_steady + pushOf(m_near, m_bud.position + direction * m_bud.stride);
}

glm::vec3 Energy::held(glm::vec3 vector) const {
    const glm::vec3 normal = m_surroundings.planeNormal;
    return vector - normal * (m_agent.hold * glm::dot(vector, normal));
}

glm::vec3 Energy::lowest() const {
    // At the lowest point, the energy falls along the direction itself.
    glm::vec3 direction = unitOr(held(descent(m_bud.heading)), anyAcross(m_surroundings.planeNormal));
    for (int i = 0; i < refinements; ++i)
        direction = unitOr(direction / 2.F + unitOr(held(descent(direction)), direction), direction);
    return aboveGround(direction);
}

glm::vec3 Energy::aboveGround(glm::vec3 direction) const {
    const float room = m_bud.position.y - m_bud.radius - m_surroundings.groundLevel;
    const float steepest = std::min(-room / m_bud.stride, 0.F);
    if (!m_surroundings.solidGround || direction.y >= steepest)
        return direction;
    const glm::vec3 level = unitOr({direction.x, 0, direction.z}, {1, 0, 0});
    return level * std::sqrt(std::max(1 - steepest * steepest, 0.F)) + glm::vec3(0, steepest, 0);
}

} // namespace meristem::spheres
