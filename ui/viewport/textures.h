#pragma once

#include "ui/viewport/prepared_scene.h"

#include <QImage>
#include <Qt3DRender/QAbstractTexture>

#include <map>

namespace meristem {

/// The scene's textures on the graphics card.
class Textures {
public:
    explicit Textures(Qt3DCore::QNode* owner);

    /// A map that does not tile is clamped, so a leaf's stalk does not bleed round to its tip.
    Qt3DRender::QAbstractTexture* get(const std::shared_ptr<const MipChain>& chain, bool tiles);
    /// Frees the maps that `scene` does not have, apart from the photograph.
    void keepOnly(const PreparedScene& scene, const MipChain* photograph);

    Qt3DRender::QAbstractTexture* upload(const SkyLight& light);
    /// Takes RGBA.
    Qt3DRender::QAbstractTexture* uploadOverlay(const QImage& image);

private:
    Qt3DCore::QNode* m_owner;
    Qt3DRender::QAbstractTexture* m_skyLight;
    Qt3DRender::QAbstractTexture* m_overlay;
    std::map<std::pair<std::shared_ptr<const MipChain>, bool>, Qt3DRender::QAbstractTexture*> m_maps;
};

} // namespace meristem
