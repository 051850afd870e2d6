#pragma once

#include "core/trace/tracer.h"

namespace meristem {

/// Evenly spread numbers for one sample of one pixel.
class SampleSequence {
public:
    SampleSequence(std::uint64_t pixel, int sample) : m_pixel(pixel), m_sample(sample) {}

    /// Two numbers from 0 to 1.
    glm::vec2 next();

private:
    std::uint64_t m_pixel;
    int m_sample;
    std::uint64_t m_drawn = 0;
};

/// Follows light back from the camera to the sun and the sky. Colours are linear.
class Daylight {
public:
    struct Stage {
        glm::vec3 towardsSun;
        /// The height of the ground, if there is any.
        std::optional<float> ground;
        /// The ground fades into the sky over this distance.
        float haze;
        /// Neither the sky nor the ground shows, though both light the plant.
        bool transparent;
    };

    Daylight(const Tracer& tracer, const Stage& stage);

    /// The light that comes back along a ray from the camera, and in alpha whether anything shows there.
    [[nodiscard]] glm::vec4 seenAlong(const Ray& ray, SampleSequence& sequence) const;

private:
    [[nodiscard]] glm::vec3 sky(glm::vec3 direction) const;
    [[nodiscard]] std::optional<Surface> groundAlong(const Ray& ray) const;
    [[nodiscard]] glm::vec3 sunlight(const Surface& surface, glm::vec3 towardsEye, glm::vec2 place) const;
    [[nodiscard]] glm::vec3 lightFrom(Surface surface, Ray ray, SampleSequence& sequence) const;

    const Tracer& m_tracer;
    Stage m_stage;
    glm::vec3 m_sunColour;
};

} // namespace meristem
