#include "core/growth/weber_penn/outline.h"

#include "core/math/rotation.h"

#include <algorithm>
#include <cmath>

namespace meristem::weber_penn {

float Envelope::radiusAt(float depth) const {
    if (depth < 0 || depth > 1)
        return 0;
    // Arbaro measures both parts by the upper one's height, so they meet in a step unless the peak is
    // halfway.
    const float upperPart = std::max(1 - peak, 1e-3F);
    return depth < upperPart ? std::pow(depth / upperPart, upperPower)
                             : std::pow((1 - depth) / upperPart, lowerPower);
}

bool Envelope::holds(glm::vec3 point) const {
    const glm::vec3 place = (point - foot) / height;
    return glm::length(glm::vec2(place.x, place.z)) < width * radiusAt((1 - place.y) / (1 - bare));
}

float widthOf(Outline outline, float depth, const Envelope& envelope) {
    const auto flame = [&] { return depth <= 0.7F ? depth / 0.7F : (1 - depth) / 0.3F; };
    switch (outline) {
    case Outline::Conical:
        return depth;
    case Outline::Spherical:
        return 0.2F + 0.8F * sinCos(180 * depth).sin;
    case Outline::Hemispherical:
        return 0.2F + 0.8F * sinCos(90 * depth).sin;
    case Outline::TaperedCylindrical:
        return 0.5F + 0.5F * depth;
    case Outline::Flame:
        return flame();
    case Outline::InverseConical:
        return 1 - 0.8F * depth;
    case Outline::TendFlame:
        return 0.5F + 0.5F * flame();
    case Outline::Envelope:
        return envelope.radiusAt(depth);
    case Outline::Receding:
        return 0.4F + 0.6F * depth;
    default:
        return 1;
    }
}

float Girth::radiusAt(float distance) const {
    const float along = std::clamp(distance / length, 0.F, 1.F);
    const float narrowing = taper <= 1 ? taper : std::max(2 - taper, 0.F);
    float here = radius * (1 - narrowing * along);
    if (const float toTip = (1 - along) * length; taper > 1 && here > 0 && (taper > 2 || toTip < here)) {
        const float offCentre = std::fmod(toTip, 2 * here) - here;
        const float bead = std::sqrt(std::max(here * here - offCentre * offCentre, 0.F));
        here = toTip < here ? bead : glm::mix(here, bead, taper - 2);
    }
    if (pinch > 0)
        here *= 1 - pinch * (std::pow(100.F, std::max(1 - 8 * along, 0.F)) - 1) / 100;
    return here * swell;
}

float Girth::radiusAtEnd(float distance, float stride) const {
    return radiusAt(taper > 1 ? distance - std::min(stride / 3, radius * std::min(taper - 1, 1.F))
                              : distance);
}

float Girth::stepsNeeded() const {
    constexpr float stepsPerBead = 6;
    constexpr float stepsForFoot = 48;
    return std::max(taper > 2 ? stepsPerBead * length / (2 * radius) : 1, pinch > 0 ? stepsForFoot : 1);
}

} // namespace meristem::weber_penn
