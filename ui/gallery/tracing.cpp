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
    const glm::vec3 target = orbit.target();
    const float halfHeight = orbit.heightAt(target) / 2;
    const bool flat = orbit.isOrthographic();
    return {{.framing = {.azimuth = glm::degrees(std::atan2(-orbit.right().z, orbit.right().x)),
                         .elevation = glm::degrees(std::atan2(-forward.y, std::hypot(forward.x, forward.z))),
                         .orthographic = flat},
             .camera = Camera{target - forward * orbit.distance(), target,
                              glm::degrees(2 * std::atan(halfHeight / orbit.distance())), flat},
             .sunDirection = static_cast<float>(view->options.sunDirection),
             .sunHeight = static_cast<float>(view->options.sunHeight)},
            static_cast<float>(view->pixels.width()) / static_cast<float>(view->pixels.height())};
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
