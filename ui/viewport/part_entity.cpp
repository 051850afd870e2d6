#include "ui/viewport/part_entity.h"

namespace meristem {
namespace {

using Primitive = Drawable::Primitive;

constexpr glm::vec3 clay{0.7F, 0.65F, 0.6F};

std::size_t axisCount(const PreparedPart& part) {
    return part.axes.size() / (2 * sizeof(glm::vec3));
}

std::size_t shareOf(std::size_t count, double share) {
    return static_cast<std::size_t>(std::ceil(static_cast<double>(count) * share));
}

/// Rounds up to a whole stem, unless that stem is huge.
std::size_t trianglesToDraw(const PreparedMesh& mesh, double share) {
    const std::size_t wanted = shareOf(mesh.source->triangleCount(), share);
    return std::min<std::size_t>(*std::ranges::lower_bound(mesh.stemEnds, wanted), wanted + 100'000);
}

DrawRange rangeOf(DrawSlice slice, std::size_t count, std::size_t stride = 1) {
    const std::size_t first = count * slice.index / slice.count;
    return {first * stride, (count * (slice.index + 1) / slice.count - first) * stride};
}

void upload(Qt3DCore::QBuffer* buffer, const QByteArray& bytes) {
    // Qt3D would compare every byte to find that nothing has changed.
    if (!bytes.isSharedWith(buffer->data()))
        buffer->setData(bytes);
}

} // namespace

std::size_t loadOf(const PreparedPart& part, ViewMode mode) {
    if (mode == ViewMode::Skeleton)
        return axisCount(part) + (part.isOrgans ? part.copies() : 0);
    // Starting an instance costs a software renderer as much as a few triangles.
    const std::size_t faces = part.copies() * (part.mesh->source->triangleCount() + 2);
    return mode == ViewMode::Wireframe ? 2 * faces : faces;
}

PartEntity::PartEntity(Qt3DCore::QEntity* parent, Effects& effects, Textures& textures)
    : m_effects(effects), m_textures(textures), m_entity(new Qt3DCore::QEntity(parent)),
      m_vertices(new Qt3DCore::QBuffer(m_entity)), m_indices(new Qt3DCore::QBuffer(m_entity)),
      m_instances(new Qt3DCore::QBuffer(m_entity)), m_edgeIndices(new Qt3DCore::QBuffer(m_entity)),
      m_axisPoints(new Qt3DCore::QBuffer(m_entity)), m_shades(new Qt3DCore::QBuffer(m_entity)),
      m_surface(addDrawable()), m_edges(m_entity, Primitive::Lines), m_axes(m_entity, Primitive::Lines),
      m_organs(m_entity, Primitive::Points) {
    m_surface.useShades(m_shades);
    m_edges.useMesh(m_vertices, m_edgeIndices, m_instances);
    m_axes.usePoints(m_axisPoints, 0, sizeof(glm::vec3));
    m_organs.usePoints(m_instances, offsetof(Instance, position), sizeof(Instance));
}

Drawable PartEntity::addDrawable() {
    Drawable drawable(m_entity, Primitive::Triangles);
    drawable.useMesh(m_vertices, m_indices, m_instances);
    return drawable;
}

void PartEntity::show(const PreparedPart& part, const PartLook& look) {
    const auto ink = [&](Drawable& drawable, Shader shader, glm::vec3 onSky, glm::vec3 onDark) {
        drawable.setEffect(m_effects.get(shader));
        drawable.uniforms().set("colour", look.options.sky ? onSky : onDark);
        drawable.uniforms().set("selected", look.selected ? 1.0F : 0.0F);
    };
    hide();
    setMaps(look.material, part.mesh->tiles);
    upload(m_instances, part.instances);
    if (look.options.mode == ViewMode::Skeleton) {
        upload(m_axisPoints, part.axes);
        m_counts.axes = shareOf(axisCount(part), look.share);
        m_counts.organs = part.isOrgans ? shareOf(part.copies(), look.share) : 0;
        ink(m_axes, Shader::Skeleton, {0.16F, 0.11F, 0.08F}, {0.92F, 0.9F, 0.86F});
        ink(m_organs, Shader::Skeleton, {0.24F, 0.5F, 0.22F}, {0.4F, 0.66F, 0.36F});
        return;
    }

    upload(m_vertices, part.mesh->vertices);
    upload(m_indices, part.mesh->indices);
    m_counts.instances = shareOf(part.copies(), look.share);
    m_counts.triangles = trianglesToDraw(*part.mesh, part.copies() > 1 ? 1 : look.share);
    if (!look.shades.isEmpty())
        upload(m_shades, look.shades);
    styleSurface(look, part.isOrgans);
    // The organs that are left grow, but only part of the way to filling the gaps: their size may be what is
    // being edited.
    const float kept = static_cast<float>(m_counts.instances) / static_cast<float>(part.copies());
    const float growth = std::min(std::pow(kept, -0.25F), 2.0F);
    m_surface.uniforms().set("growth", growth);

    if (look.options.mode == ViewMode::Wireframe) {
        if (m_edgesSource.lock() != part.mesh)
            m_edgeIndices->setData(edgeIndices(*part.mesh));
        m_edgesSource = part.mesh;
        m_counts.edges =
            3 * m_counts.triangles - std::min(m_counts.triangles, 2 * part.mesh->source->quads.size());
        ink(m_edges, Shader::Edges, {0.13F, 0.17F, 0.22F}, {0.72F, 0.8F, 0.86F});
        m_edges.uniforms().set("growth", growth);
    }
}

void PartEntity::styleSurface(const PartLook& look, bool isOrgans) {
    const PreparedMaterial& material = look.material;
    const bool textured = look.options.mode == ViewMode::Textured;
    const bool wireframe = look.options.mode == ViewMode::Wireframe;
    Features features = look.features;
    features.setFlag(Feature::TwoSided, material.source.twoSided);
    features.setFlag(Feature::UnderEdges, wireframe);
    features.setFlag(Feature::Cutout, !wireframe && material.hasCutout());
    features.setFlag(Feature::ColourMap, textured && material.colourMap);
    const bool detailed = textured && !features.testFlag(Feature::Rough);
    features.setFlag(Feature::NormalMap, detailed && material.normalMap);
    features.setFlag(Feature::RoughnessMap, detailed && material.roughnessMap);
    features.setFlag(Feature::TranslucencyMap, detailed && material.translucencyMap);
    features.setFlag(isOrgans ? Feature::BakedInstances : Feature::BakedVertices, !look.shades.isEmpty());
    m_surface.setEffect(m_effects.get(Shader::Surface, features));

    auto& uniforms = m_surface.uniforms();
    const glm::vec3 plain = wireframe && !look.options.sky ? glm::vec3(0.22F) : clay;
    uniforms.set("colour", textured ? material.source.colour : plain);
    uniforms.set("roughness", textured ? material.source.roughness : 0.7F);
    uniforms.set("translucency", textured ? material.source.translucency : 0.0F);
    uniforms.set("selected", look.selected ? 1.0F : 0.0F);
}

void PartEntity::setMaps(const PreparedMaterial& material, bool tiles) {
    for (const auto& [name, chain] : material.maps()) {
        // Qt3D warns about an empty value, so a number stands for no texture.
        if (chain)
            m_surface.uniforms().setTexture(name, m_textures.get(chain, tiles));
        else
            m_surface.uniforms().set(name, QVariant(0));
    }
}

void PartEntity::draw(DrawSlice slice) {
    const bool byInstance = m_counts.instances >= static_cast<std::size_t>(slice.count);
    const DrawSlice faces = byInstance ? DrawSlice() : slice;
    const DrawRange instances = rangeOf(byInstance ? slice : DrawSlice(), m_counts.instances);
    const auto drawAny = [](Drawable& drawable, std::size_t total, DrawRange elements,
                            DrawRange copies = {0, 1}) {
        if (total > 0)
            drawable.draw(elements, copies);
    };
    drawAny(m_surface, m_counts.triangles, rangeOf(faces, m_counts.triangles, 3), instances);
    drawAny(m_edges, m_counts.edges, rangeOf(faces, m_counts.edges, 2), instances);
    drawAny(m_axes, m_counts.axes, rangeOf(slice, m_counts.axes, 2));
    drawAny(m_organs, m_counts.organs, rangeOf(slice, m_counts.organs));
}

void PartEntity::clear() {
    hide();
    m_edgesSource.reset();
    setMaps({}, false);
    // Qt3D does not upload an empty buffer, which would leave the old one on the graphics card.
    for (Qt3DCore::QBuffer* buffer :
         {m_vertices, m_indices, m_instances, m_edgeIndices, m_axisPoints, m_shades})
        buffer->setData(QByteArray(1, 0));
}

void PartEntity::hide() {
    m_counts = {};
    for (Drawable* drawable : {&m_surface, &m_edges, &m_axes, &m_organs})
        drawable->hide();
}

} // namespace meristem
