#pragma once

#include "ui/gallery/tracing.h"
#include "ui/model/latest_job.h"

namespace meristem {

/// Traces a document off the UI thread, and hands over ever smoother pictures.
class RenderJob {
public:
    struct Stage {
        /// Null for the small picture that comes first.
        std::shared_ptr<const Texture> picture;
        QImage image;
        int samples = 0;
    };
    /// Called on the UI thread.
    using Receiver = std::function<void(const Result<Stage>&)>;

    RenderJob(Document document, Receiver receive)
        : m_document(std::move(document)), m_receive(std::move(receive)) {}

    /// Drops the picture that is under way.
    void start(const PictureSettings& settings);
    void stop() { m_job.cancel(); }
    [[nodiscard]] bool isRunning() const { return m_job.isBusy(); }

private:
    void advance(const PictureSettings& settings, int samples);
    Result<Stage> trace(const PictureSettings& settings, int samples, const std::stop_token& stop);

    const Document m_document;
    Receiver m_receive;
    // Only the job touches these two.
    std::optional<Scene> m_scene;
    std::optional<PictureRenderer> m_renderer;
    LatestJob m_job;
};

} // namespace meristem
