#include "ui/gallery/render_job.h"

#include "core/texture/texture_image.h"

namespace meristem {
namespace {

/// In place of a count of samples that are done.
constexpr int beforeSketch = -1;
constexpr int sketchSide = 400;
/// About a second's work.
constexpr int pathsPerStage = 2'000'000;

} // namespace

void RenderJob::start(const PictureSettings& settings) {
    advance(settings, std::max(settings.size.x, settings.size.y) > 3 * sketchSide / 2 ? beforeSketch : 0);
}

void RenderJob::advance(const PictureSettings& settings, int samples) {
    m_job.start(
        [=, this](const std::stop_token& stop) {
            return withinMemory([&] { return trace(settings, samples, stop); });
        },
        [=, this](const Result<Stage>& stage) {
            if (stage && stage->samples < settings.samples)
                advance(settings, stage->samples);
            m_receive(stage);
        });
}

Result<RenderJob::Stage> RenderJob::trace(const PictureSettings& settings, int samples,
                                          const std::stop_token& stop) {
    if (!m_scene) {
        Pipeline pipeline;
        Result<Plant> plant = plantToTrace(pipeline, m_document, stop);
        if (!plant || stop.stop_requested())
            return plant.map([](const Plant&) { return Stage{}; });
        m_scene = std::move(plant->scene);
    }
    if (samples == beforeSketch) {
        PictureSettings sketch = settings;
        sketch.size = glm::max(settings.size * sketchSide / std::max(settings.size.x, settings.size.y), 1);
        sketch.samples = 2;
        return Stage{.image = imageOf(renderPicture(*m_scene, sketch, {stop}).value_or(Texture{}))};
    }
    if (samples == 0)
        m_renderer.emplace(*m_scene, settings, stop);
    const int affordable = pathsPerStage / (settings.size.x * settings.size.y);
    const int more = std::clamp(std::min(samples, affordable), 1, settings.samples - samples);
    m_renderer->addSamples(more, stop);
    if (stop.stop_requested())
        return Stage{};
    const auto picture = std::make_shared<Texture>(m_renderer->picture());
    return Stage{picture, imageOf(*picture), samples + more};
}

} // namespace meristem
