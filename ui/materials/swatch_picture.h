#pragma once

#include "core/mesh/build_geometry.h"

#include <QImage>

namespace meristem {

enum class SwatchForm {
    /// Half of a trunk, with the texture tiled over it.
    Trunk,
    /// Flat, and one beside the other.
    Leaves,
    Ball
};

struct SwatchSubject {
    SceneMaterial material;
    SwatchForm form = SwatchForm::Ball;
    /// What Leaves shows.
    std::vector<TextureVariant> variants;
};

/// Lit from the top left, over a clear background. The last of the leaves is lit from behind, if light
/// passes.
QImage drawSwatch(const SwatchSubject& subject, QSize size);

} // namespace meristem
