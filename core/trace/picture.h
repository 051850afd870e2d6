#pragma once

#include "core/base/progress.h"
#include "core/trace/camera.h"
#include "core/trace/tracer.h"

namespace meristem {

inline constexpr int longestPictureSide = 8192;
inline constexpr int mostSamples = 4096;

struct PictureSettings {
    glm::ivec2 size{800, 800};
    /// Paths of light for each pixel.
    int samples = 32;
    Framing framing;
    /// Stands in for the framing.
    std::optional<Camera> camera;
    /// Degrees from +Z towards +X.
    float sunDirection = -50;
    /// Degrees above the horizon.
    float sunHeight = 40;
    bool ground = true;
    bool transparent = false;
};

/// A picture that gets smoother as samples are added. It does not depend on the number of threads.
class PictureRenderer {
public:
    PictureRenderer(const Scene& scene, const PictureSettings& settings, const std::stop_token& stop = {});

    /// Adds up to `count` of the samples that remain. The picture is unusable once `stop` is requested.
    void addSamples(int count, const std::stop_token& stop = {});
    /// From 0 to 1.
    [[nodiscard]] float shareDone() const {
        return static_cast<float>(m_samples) / static_cast<float>(m_settings.samples);
    }
    [[nodiscard]] Texture picture() const;

private:
    PictureSettings m_settings;
    Bounds m_bounds;
    Camera m_camera;
    Tracer m_tracer;
    int m_samples = 0;
    std::vector<glm::vec4> m_sums;
};

/// Empty only if it was stopped.
std::optional<Texture> renderPicture(const Scene& scene, const PictureSettings& settings,
                                     const Progress& progress = {});

} // namespace meristem
