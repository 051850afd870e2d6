#include "core/trace/picture.h"

#include "core/base/parallel.h"
#include "core/math/direction.h"
#include "core/math/srgb.h"
#include "core/mesh/ground.h"
#include "core/trace/daylight.h"

namespace meristem {
namespace {

float groundUnder(const Bounds& bounds) {
    return bounds.empty() || isRootedInGround(bounds) ? 0 : bounds.min.y - 1e-3F * glm::length(bounds.size());
}

/// Leaves all but the brightest tones as they are, and rolls those off as film does.
glm::vec3 developed(glm::vec3 light) {
    constexpr float knee = 0.7F;
    const glm::vec3 over = glm::max(light - knee, 0.F) / (1 - knee);
    return glm::min(light, knee) + (1 - knee) * (1.F - glm::exp(-over));
}

/// The ray through a point that starts in front of the plant, and above the ground if it leads down to that.
Ray parallelRay(glm::vec3 through, glm::vec3 back, const Bounds& plant) {
    float standOff =
        plant.empty() ? 1 : glm::dot(plant.min - through, back) + 1.1F * glm::length(plant.size());
    if (back.y > 1e-6F)
        standOff = std::max(standOff, 1.01F * (groundUnder(plant) - through.y) / back.y + 1e-3F);
    return {through + back * standOff, -back};
}

} // namespace

PictureRenderer::PictureRenderer(const Scene& scene, const PictureSettings& settings,
                                 const std::stop_token& stop)
    : m_settings(settings), m_bounds(scene.geometry->bounds),
      m_camera(settings.camera
                   ? *settings.camera
                   : frame(*scene.geometry, settings.framing,
                           static_cast<float>(settings.size.x) / static_cast<float>(settings.size.y))),
      m_tracer(scene, stop),
      m_sums(static_cast<std::size_t>(settings.size.x) * settings.size.y, glm::vec4(0)) {}

void PictureRenderer::addSamples(int count, const std::stop_token& stop) {
    const Daylight daylight(m_tracer,
                            {glm::normalize(directionOf(m_settings.sunDirection, m_settings.sunHeight)),
                             m_settings.ground ? std::optional(groundUnder(m_bounds)) : std::nullopt,
                             12 * std::max(glm::length(m_bounds.size()), glm::length(m_camera.eye) / 2),
                             m_settings.transparent});
    const glm::vec2 size = m_settings.size;
    const glm::mat3 axes = m_camera.axes();
    const float depth = size.y / 2 / std::tan(glm::radians(m_camera.fieldOfView) / 2);
    const float metresPerPixel = glm::distance(m_camera.eye, m_camera.target) / depth;
    const int last = std::min(m_samples + count, m_settings.samples);
    // A lone highlight would otherwise stay as a white speck.
    constexpr float brightest = 2.5F;
    forEachBlock(m_sums.size(), 256, stop, [&](std::size_t first, std::size_t end) {
        for (std::size_t pixel = first; pixel < end; ++pixel) {
            const glm::vec2 corner(pixel % m_settings.size.x, pixel / m_settings.size.x);
            for (int sample = m_samples; sample < last; ++sample) {
                SampleSequence sequence(pixel, sample);
                const glm::vec2 place = corner + sequence.next() - size / 2.F;
                const Ray ray =
                    m_camera.orthographic
                        ? parallelRay(m_camera.target +
                                          axes * glm::vec3(place.x, -place.y, 0) * metresPerPixel,
                                      axes[2], m_bounds)
                        : Ray{m_camera.eye, glm::normalize(axes * glm::vec3(place.x, -place.y, -depth))};
                m_sums[pixel] += glm::min(daylight.seenAlong(ray, sequence), brightest);
            }
        }
    });
    m_samples = last;
}

Texture PictureRenderer::picture() const {
    Texture picture{m_settings.size.x, m_settings.size.y};
    picture.hasCutout = m_settings.transparent;
    picture.pixels.reserve(m_sums.size());
    for (const glm::vec4& sum : m_sums)
        picture.pixels.emplace_back(srgbOf(developed(glm::vec3(sum) / std::max(sum.a, 1.F))),
                                    std::lround(255 * sum.a / static_cast<float>(std::max(m_samples, 1))));
    return picture;
}

std::optional<Texture> renderPicture(const Scene& scene, const PictureSettings& settings,
                                     const Progress& progress) {
    PictureRenderer renderer(scene, settings, progress.stop);
    while (renderer.shareDone() < 1 && !progress.stop.stop_requested()) {
        renderer.addSamples(4, progress.stop);
        progress.report(renderer.shareDone());
    }
    return progress.stop.stop_requested() ? std::nullopt : std::optional(renderer.picture());
}

} // namespace meristem
