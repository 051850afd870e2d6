#pragma once

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_precision.hpp>

#include <array>

namespace meristem {

inline glm::vec3 linearOf(glm::u8vec3 srgb) {
    static const std::array<float, 256> table = [] {
        std::array<float, 256> values{};
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = glm::convertSRGBToLinear(glm::vec3(static_cast<float>(i) / 255)).x;
        return values;
    }();
    return {table[srgb.r], table[srgb.g], table[srgb.b]};
}

inline glm::u8vec3 srgbOf(glm::vec3 linear) {
    return glm::round(glm::convertLinearToSRGB(linear) * 255.F);
}

} // namespace meristem
