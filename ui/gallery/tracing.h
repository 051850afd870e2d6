#pragma once

#include "core/evaluate/pipeline.h"
#include "core/trace/picture.h"

#include <QImage>

namespace meristem {

class Viewport;

/// How the artist is looking at the plant.
struct Outlook {
    /// Has the viewport's sun, its camera, and a framing from the same side.
    PictureSettings settings;
    /// The viewport's width over its height.
    float aspect = 1;
};

/// Without OpenGL it has no camera, and looks from the front.
Outlook outlookOf(const Viewport& viewport);

/// The whole plant as the tracer wants it, or its first problem.
Result<Plant> plantToTrace(Pipeline& pipeline, const Document& document, const std::stop_token& stop);

/// What `work` gives, or an error if memory runs out.
template <typename Work>
auto withinMemory(const Work& work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return fail({}, "there is not enough memory for this picture");
    }
}

} // namespace meristem
