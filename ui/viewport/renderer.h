#pragma once

#include "ui/viewport/frame_pacer.h"
#include "ui/viewport/overlay.h"
#include "ui/viewport/view.h"

class QWindow;

namespace meristem {

/// What a finished picture of the view costs, in triangles.
std::size_t loadOf(const View& view);

/// Draws views into a window with Qt3D, which does nothing between calls. A picture is made off screen, so
/// the last one stays in the window until the next is complete.
class Renderer {
public:
    Renderer(QWindow& window, int samples);
    ~Renderer();

    /// Starts a picture, and abandons any that is incomplete.
    void begin(const View& view, const FramePlan& plan);
    /// Returns true once the picture is complete and on screen.
    bool drawStep();
    /// Whether this picture used new shaders, so that its time says little about the next.
    [[nodiscard]] bool compiledShaders() const;

    /// It appears with the next step, or with showPicture().
    void setOverlay(const Overlay& overlay);
    void showPicture();
    /// The picture that has just been completed.
    QImage readPicture();

private:
    class Engine;
    std::unique_ptr<Engine> m_engine;
};

} // namespace meristem
