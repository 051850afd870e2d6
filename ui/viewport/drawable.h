#pragma once

#include "ui/viewport/uniforms.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QMaterial>

namespace meristem {

struct DrawRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// One draw call. Its Qt3D nodes belong to `parent`.
class Drawable {
public:
    using Primitive = Qt3DRender::QGeometryRenderer::PrimitiveType;

    Drawable(Qt3DCore::QEntity* parent, Primitive primitive);

    /// Reads Vertex, 32-bit indices and Instance.
    void useMesh(Qt3DCore::QBuffer* vertices, Qt3DCore::QBuffer* indices, Qt3DCore::QBuffer* instances);
    /// Reads a Shade for each vertex or for each instance, whichever the shader asks for.
    void useShades(Qt3DCore::QBuffer* shades);
    /// Reads bare positions.
    void usePoints(Qt3DCore::QBuffer* points, std::size_t offset, std::size_t stride);

    void setEffect(Qt3DRender::QEffect* effect) { m_material->setEffect(effect); }
    Uniforms<Qt3DRender::QMaterial>& uniforms() { return m_uniforms; }

    /// Chooses what the next frame draws. `elements` are indices, or else points.
    void draw(DrawRange elements, DrawRange instances = {0, 1});
    void hide() { m_entity->setEnabled(false); }

private:
    /// An attribute whose start moves with a range.
    struct Stream {
        Qt3DCore::QAttribute* attribute;
        std::size_t offset;
        std::size_t stride;
    };

    Stream addStream(Qt3DCore::QBuffer* buffer, const QString& name, unsigned floats, std::size_t offset,
                     std::size_t stride);

    Qt3DCore::QEntity* m_entity;
    Qt3DRender::QGeometryRenderer* m_renderer;
    Qt3DRender::QMaterial* m_material;
    Uniforms<Qt3DRender::QMaterial> m_uniforms;
    Stream m_elements{};
    std::vector<Stream> m_instanceStreams;
};

} // namespace meristem
