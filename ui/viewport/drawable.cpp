#include "ui/viewport/drawable.h"

#include "ui/viewport/prepared_part.h"

#include <Qt3DCore/QGeometry>

namespace meristem {

using Qt3DCore::QAttribute;

Drawable::Drawable(Qt3DCore::QEntity* parent, Primitive primitive)
    : m_entity(new Qt3DCore::QEntity(parent)), m_renderer(new Qt3DRender::QGeometryRenderer(m_entity)),
      m_material(new Qt3DRender::QMaterial(m_entity)), m_uniforms(m_material) {
    m_renderer->setPrimitiveType(primitive);
    m_renderer->setGeometry(new Qt3DCore::QGeometry(m_renderer));

    // Nothing is culled, so one point stands in for bounds that Qt3D would measure from every vertex.
    auto* origin = new Qt3DCore::QBuffer;
    origin->setData(QByteArray(sizeof(glm::vec3), 0));
    m_renderer->geometry()->setBoundingVolumePositionAttribute(
        addStream(origin, "bounds", 3, 0, sizeof(glm::vec3)).attribute);

    m_entity->addComponent(m_renderer);
    m_entity->addComponent(m_material);
    hide();
}

void Drawable::useMesh(Qt3DCore::QBuffer* vertices, Qt3DCore::QBuffer* indices,
                       Qt3DCore::QBuffer* instances) {
    addStream(vertices, "position", 3, offsetof(Vertex, position), sizeof(Vertex));
    addStream(vertices, "normal", 3, offsetof(Vertex, normal), sizeof(Vertex));
    addStream(vertices, "uv", 2, offsetof(Vertex, uv), sizeof(Vertex));
    m_instanceStreams = {
        addStream(instances, "rotation", 4, offsetof(Instance, rotation), sizeof(Instance)),
        addStream(instances, "offsetAndScale", 4, offsetof(Instance, position), sizeof(Instance))};
    for (const Stream& stream : m_instanceStreams)
        stream.attribute->setDivisor(1);

    m_elements = addStream(indices, {}, 1, 0, sizeof(std::uint32_t));
    m_elements.attribute->setAttributeType(QAttribute::IndexAttribute);
    m_elements.attribute->setVertexBaseType(QAttribute::UnsignedInt);
}

void Drawable::useShades(Qt3DCore::QBuffer* shades) {
    const Stream ofVertices = addStream(shades, "vertexShade", 4, 0, sizeof(Shade));
    const Stream ofInstances = addStream(shades, "instanceShade", 4, 0, sizeof(Shade));
    for (const Stream& stream : {ofVertices, ofInstances})
        stream.attribute->setVertexBaseType(QAttribute::UnsignedByte);
    ofInstances.attribute->setDivisor(1);
    m_instanceStreams.push_back(ofInstances);
}

void Drawable::usePoints(Qt3DCore::QBuffer* points, std::size_t offset, std::size_t stride) {
    m_elements = addStream(points, "position", 3, offset, stride);
}

void Drawable::draw(DrawRange elements, DrawRange instances) {
    m_entity->setEnabled(elements.count > 0 && instances.count > 0);
    m_renderer->setVertexCount(static_cast<int>(elements.count));
    m_renderer->setInstanceCount(static_cast<int>(instances.count));

    // OpenGL 3.3 cannot start at a given instance, so the attributes move instead.
    const auto startAt = [](const Stream& stream, std::size_t first) {
        stream.attribute->setByteOffset(static_cast<uint>(stream.offset + first * stream.stride));
        // Qt3D keeps a vertex array for each shader, and updates only those in use when an attribute changes.
        // The count is otherwise unused: changing it brings this frame's arrays up to date.
        stream.attribute->setCount(stream.attribute->count() == 1 ? 2 : 1);
    };
    startAt(m_elements, elements.first);
    for (const Stream& stream : m_instanceStreams)
        startAt(stream, instances.first);
}

Drawable::Stream Drawable::addStream(Qt3DCore::QBuffer* buffer, const QString& name, unsigned floats,
                                     std::size_t offset, std::size_t stride) {
    auto* attribute = new QAttribute(buffer, name, QAttribute::Float, floats, 1, static_cast<uint>(offset),
                                     static_cast<uint>(stride));
    m_renderer->geometry()->addAttribute(attribute);
    return {attribute, offset, stride};
}

} // namespace meristem
