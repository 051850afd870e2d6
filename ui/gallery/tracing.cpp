#include "ui/gallery/tracing.h"

#include "core/evaluate/baking/shading_baker.h"
#include "ui/viewport/view.h"

namespace meristem {

Outlook outlookOf(const Viewport& viewport) {
    const View* view = viewport.view();
    if (!view)
        return {};
    const OrbitCamera& orbit = view->camera;
    const glm::vec3 forward = orbit.ray({0, 0});
    const float halfHeight = glm::distance(orbit.ray({0, 1}), forward);
    return {{.framing = {.azimuth = glm::degrees(std::atan2(-forward.x, -forward.z)),
                         .elevation = glm::degrees(std::atan2(-forward.y, std::hypot(forward.x, forward.z)))},
             .camera = Camera{orbit.eye(), orbit.eye() + forward * orbit.distance(),
                              glm::degrees(2 * std::atan(halfHeight))},
             .sunDirection = static_cast<float>(view->options.sunDirection),
             .sunHeight = static_cast<float>(view->options.sunHeight)},
            glm::distance(orbit.ray({1, 0}), forward) / halfHeight};
}

Result<Plant> plantToTrace(Pipeline& pipeline, const Document& document, const std::stop_token& stop) {
    std::optional<Plant> plant = pipeline.run(withoutBakedShading(document), stop);
    if (!plant)
        return fail({}, "it was cancelled");
    if (!plant->problems.empty())
        return fail(plant->problems.front().error);
    return std::move(*plant);
}

} // namespace meristem
