#pragma once

#include "ui/viewport/orbit_camera.h"
#include "ui/viewport/photo_card.h"
#include "ui/viewport/viewport.h"

#include <algorithm>

namespace meristem {

/// What the toolbar chooses.
struct ViewOptions {
    ViewMode mode = ViewMode::Textured;
    bool shadows = true;
    bool sky = true;
    bool grid = true;
    bool figure = true;
    bool highlight = true;
    /// Degrees from +Z towards +X.
    int sunDirection = -35;
    /// Degrees above the horizon.
    int sunHeight = 42;

    [[nodiscard]] bool showsShadows() const {
        return shadows && (mode == ViewMode::Textured || mode == ViewMode::Clay);
    }
    [[nodiscard]] glm::vec3 towardsSun() const {
        return directionAt(glm::radians(static_cast<float>(sunDirection)),
                           glm::radians(static_cast<float>(sunHeight)));
    }
};

/// Everything that decides a picture.
struct View {
    std::shared_ptr<const PreparedScene> scene = prepareScene({}, nullptr);
    std::vector<NodeId> selection;
    ViewOptions options;
    OrbitCamera camera;
    std::optional<PhotoCard> photograph;
    QSize pixels{1, 1};
    float pixelRatio = 1;

    /// Whether it is a front, side or top view.
    [[nodiscard]] bool isSquareOn() const { return camera.isOrthographic() && camera.side(); }
    [[nodiscard]] bool selects(NodeId node) const {
        return std::ranges::find(selection, node) != selection.end();
    }
};

} // namespace meristem
