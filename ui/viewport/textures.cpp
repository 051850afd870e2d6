#include "ui/viewport/textures.h"

#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>

namespace meristem {
namespace {

using namespace Qt3DRender;

void fill(QAbstractTexture* texture, int level, glm::ivec3 size, const QByteArray& bytes) {
    const bool isGrey = texture->format() == QAbstractTexture::R8_UNorm;
    const auto image = QTextureImageDataPtr::create();
    image->setTarget(static_cast<QOpenGLTexture::Target>(texture->target()));
    image->setWidth(size.x);
    image->setHeight(size.y);
    image->setDepth(size.z);
    image->setLayers(1);
    image->setFaces(1);
    image->setMipLevels(1);
    image->setPixelFormat(isGrey ? QOpenGLTexture::Red : QOpenGLTexture::RGBA);
    image->setPixelType(QOpenGLTexture::UInt8);
    image->setData(bytes, isGrey ? 1 : 4);
    QTextureDataUpdate update;
    update.setMipLevel(level);
    update.setData(image);
    texture->updateData(update);
}

} // namespace

Textures::Textures(Qt3DCore::QNode* owner)
    : m_owner(owner), m_skyLight(new QTexture3D(owner)), m_overlay(new QTexture2D(owner)) {
    m_overlay->setFormat(QAbstractTexture::RGBA8_UNorm);
    m_skyLight->setFormat(QAbstractTexture::R8_UNorm);
    m_skyLight->setSize(SkyLight::side, SkyLight::side, SkyLight::side);
    m_skyLight->setMinificationFilter(QAbstractTexture::Linear);
    m_skyLight->setMagnificationFilter(QAbstractTexture::Linear);
}

QAbstractTexture* Textures::get(const std::shared_ptr<const MipChain>& chain, bool tiles) {
    QAbstractTexture*& texture = m_maps[{chain, tiles}];
    if (texture)
        return texture;
    texture = new QTexture2D(m_owner);
    texture->setFormat(QAbstractTexture::RGBA8_UNorm);
    texture->setSize(chain->front().size.x, chain->front().size.y);
    texture->setMipLevels(static_cast<int>(chain->size()));
    texture->setMinificationFilter(QAbstractTexture::LinearMipMapLinear);
    texture->setMagnificationFilter(QAbstractTexture::Linear);
    texture->setWrapMode(QTextureWrapMode(tiles ? QTextureWrapMode::Repeat : QTextureWrapMode::ClampToEdge));
    for (int level = 0; const MipLevel& image : *chain)
        fill(texture, level++, {image.size, 1}, image.pixels);
    return texture;
}

void Textures::keepOnly(const PreparedScene& scene, const MipChain* photograph) {
    std::erase_if(m_maps, [&](const auto& entry) {
        const bool unused = entry.first.first.get() != photograph &&
                            std::ranges::none_of(scene.materials, [&](const PreparedMaterial& material) {
                                return std::ranges::any_of(material.maps(), [&](const auto& map) {
                                    return map.second == entry.first.first;
                                });
                            });
        if (unused)
            delete entry.second;
        return unused;
    });
}

QAbstractTexture* Textures::upload(const SkyLight& light) {
    fill(m_skyLight, 0, glm::ivec3(SkyLight::side), light.cells);
    return m_skyLight;
}

QAbstractTexture* Textures::uploadOverlay(const QImage& image) {
    m_overlay->setSize(image.width(), image.height());
    fill(m_overlay, 0, {image.width(), image.height(), 1},
         {reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes()});
    return m_overlay;
}

} // namespace meristem
