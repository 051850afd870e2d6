#include "core/trace/daylight.h"

#include "core/math/hash.h"
#include "core/math/rotation.h"

#include <algorithm>

namespace meristem {
namespace {

constexpr int mostBounces = 4;
/// Wider than the real sun, for softer shadows.
constexpr float sunRadius = 0.03F;
constexpr glm::vec3 groundColour{0.27F, 0.26F, 0.22F};
constexpr glm::vec3 horizon{0.8F, 0.87F, 0.95F};
constexpr glm::vec3 zenith{0.3F, 0.48F, 0.86F};

/// A direction near `axis`: spread 1 covers its hemisphere by the cosine.
glm::vec3 scattered(glm::vec3 axis, float spread, glm::vec2 place) {
    const float radius = spread * std::sqrt(place.x);
    const SinCos around = sinCos(360 * place.y);
    const glm::vec3 side =
        glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
    return (side * around.cos + glm::cross(axis, side) * around.sin) * radius +
           axis * std::sqrt(1 - radius * radius);
}

float largest(glm::vec3 colour) {
    return std::max({colour.r, colour.g, colour.b});
}

/// Light that has passed through a leaf is yellower than light that it reflects. Pale petals keep their hue.
glm::vec3 transmitted(const Surface& surface) {
    const glm::vec3 colour = surface.colour;
    const glm::vec3 passed = colour *
                             glm::vec3(1.5F, 1.5F, 0.7F + 0.8F * colour.b / (largest(colour) + 1e-6F)) *
                             surface.translucency;
    // Together with what it reflects, no more than arrives.
    return passed * std::min(1.F, (1 - largest(colour)) / (largest(passed) + 1e-6F));
}

float fresnel(float cosine) {
    const float rest = 1 - std::clamp(cosine, 0.F, 1.F);
    return 0.04F + 0.96F * rest * rest * rest * rest * rest;
}

/// The GGX highlight, relative to a white matte surface.
float highlight(const Surface& surface, glm::vec3 towardsEye, glm::vec3 towardsLight) {
    const glm::vec3 half = glm::normalize(towardsEye + towardsLight + surface.normal * 1e-4F);
    const float width = std::max(surface.roughness * surface.roughness, 0.06F);
    const float cosine = glm::dot(half, surface.normal);
    const float falloff = cosine * cosine * (width * width - 1) + 1;
    const auto masking = [&](glm::vec3 direction) {
        return glm::mix(std::abs(glm::dot(direction, surface.normal)), 1.F, width / 2 + 0.1F);
    };
    return width * width / (falloff * falloff) * fresnel(glm::dot(half, towardsEye)) /
           (4 * masking(towardsEye) * masking(towardsLight));
}

} // namespace

glm::vec2 SampleSequence::next() {
    // Each pair steps by its own irrational amounts, from a start that differs from pixel to pixel.
    static constexpr glm::dvec2 steps[] = {{0.7548776662466927, 0.5698402909980532},
                                           {0.4142135623730951, 0.7320508075688772},
                                           {0.6180339887498949, 0.3027756377319946},
                                           {0.6457513110645906, 0.1622776601683795},
                                           {0.3588989435406736, 0.7958315233127191}};
    const std::uint64_t hash =
        hashPair(m_pixel, m_drawn < std::size(steps) ? m_drawn
                                                     : m_drawn + (static_cast<std::uint64_t>(m_sample) << 8));
    const glm::dvec2 start(unitFromHash(hash), unitFromHash(hash << 24));
    return glm::min(
        glm::vec2(glm::fract(start + steps[m_drawn++ % std::size(steps)] * static_cast<double>(m_sample))),
        0.999999F);
}

Daylight::Daylight(const Tracer& tracer, const Stage& stage)
    : m_tracer(tracer), m_stage(stage),
      m_sunColour(1.7F * glm::mix(glm::vec3(1, 0.58F, 0.3F), glm::vec3(1, 0.94F, 0.82F),
                                  glm::smoothstep(0.F, 0.5F, stage.towardsSun.y))) {}

glm::vec3 Daylight::sky(glm::vec3 direction) const {
    const float nearSun = std::max(glm::dot(direction, m_stage.towardsSun), 0.F);
    return glm::mix(horizon, zenith, std::sqrt(std::max(direction.y, 0.F))) +
           m_sunColour * (0.35F * nearSun * nearSun * nearSun);
}

std::optional<Surface> Daylight::groundAlong(const Ray& ray) const {
    if (!m_stage.ground || ray.direction.y >= -1e-6F || ray.origin.y <= *m_stage.ground)
        return std::nullopt;
    const float distance = (*m_stage.ground - ray.origin.y) / ray.direction.y;
    glm::vec3 position = ray.origin + ray.direction * distance;
    position.y = *m_stage.ground;
    return Surface{position, {0, 1, 0}, {0, 1, 0}, groundColour, 1, 0, distance};
}

glm::vec3 Daylight::sunlight(const Surface& surface, glm::vec3 towardsEye, glm::vec2 place) const {
    const glm::vec3 towardsSun = scattered(m_stage.towardsSun, sunRadius, place);
    const float cosine = glm::dot(surface.normal, towardsSun);
    const glm::vec3 share =
        glm::dot(surface.faceNormal, towardsSun) > 0
            ? (surface.colour + highlight(surface, towardsEye, towardsSun)) * std::max(cosine, 0.F)
            : transmitted(surface) * std::abs(cosine);
    if (share == glm::vec3(0) ||
        m_tracer.isBlocked(m_tracer.leaving(surface.position, surface.faceNormal, towardsSun)))
        return glm::vec3(0);
    return share * m_sunColour;
}

glm::vec3 Daylight::lightFrom(Surface surface, Ray ray, SampleSequence& sequence) const {
    glm::vec3 light(0);
    glm::vec3 carried(1);
    for (int bounce = 0; bounce < mostBounces; ++bounce) {
        light += carried * sunlight(surface, -ray.direction, sequence.next());

        // The sky's sheen goes with the matte reflection, since the sky is too even to be seen in a leaf.
        const float gloss = 1 - surface.roughness;
        const glm::vec3 reflected =
            surface.colour + 0.5F * gloss * fresnel(0.4F - 0.6F * glm::dot(ray.direction, surface.normal));
        const glm::vec3 passed = transmitted(surface);
        const glm::vec2 place = sequence.next();
        const glm::vec2 chance = sequence.next();
        const float passing = surface.translucency / (1 + surface.translucency);
        const bool passes = chance.x < passing;
        carried *= passes ? passed / passing : reflected / (1 - passing);
        // Dim paths end early, and those that go on make up for them.
        const float survival = bounce == 0 ? 1 : std::min(8 * largest(carried), 1.F);
        if (chance.y >= survival)
            break;
        carried /= survival;

        glm::vec3 direction = scattered(passes ? -surface.normal : surface.normal, 1, place);
        if ((glm::dot(direction, surface.faceNormal) < 0) != passes)
            direction = glm::reflect(direction, surface.faceNormal);
        ray = m_tracer.leaving(surface.position, surface.faceNormal, direction);
        const std::optional<Surface> ground = groundAlong(ray);
        ray.reach = ground ? ground->distance : ray.reach;
        if (const std::optional<Surface> next = m_tracer.trace(ray))
            surface = *next;
        else if (ground)
            surface = *ground;
        else
            return light + carried * sky(direction) * (direction.y < 0 ? 0.5F : 1);
    }
    return light;
}

glm::vec4 Daylight::seenAlong(const Ray& ray, SampleSequence& sequence) const {
    // A level orthographic view cuts through the ground.
    if (m_stage.ground && !m_stage.transparent && ray.direction.y == 0 && ray.origin.y < *m_stage.ground)
        return {groundColour * (sky({0, 1, 0}) + m_sunColour * m_stage.towardsSun.y), 1};
    const std::optional<Surface> ground = groundAlong(ray);
    if (const auto plant = m_tracer.trace({ray.origin, ray.direction, ground ? ground->distance : ray.reach}))
        return {lightFrom(*plant, ray, sequence), 1};
    if (m_stage.transparent)
        return glm::vec4(0);
    if (!ground)
        return {sky(ray.direction), 1};
    const float far = glm::length(ground->position) / m_stage.haze;
    return {glm::mix(sky(ray.direction), lightFrom(*ground, ray, sequence), 1 / (1 + far * far)), 1};
}

} // namespace meristem
