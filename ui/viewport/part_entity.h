#pragma once

#include "ui/viewport/drawable.h"
#include "ui/viewport/effects.h"
#include "ui/viewport/textures.h"
#include "ui/viewport/view.h"

namespace meristem {

/// Step `index` of the `count` that draw a picture's geometry.
struct DrawSlice {
    int index = 0;
    int count = 1;
};

/// How a part is drawn in one picture.
struct PartLook {
    const ViewOptions& options;
    const PreparedMaterial& material;
    Features features;
    bool selected = false;
    /// The share of the part that is drawn.
    double share = 1;
    /// As prepareShade() gives it.
    QByteArray shades;
};

/// What drawing a part costs, in triangles.
std::size_t loadOf(const PreparedPart& part, ViewMode mode);

/// Draws one part after another in the same buffers.
class PartEntity {
public:
    PartEntity(Qt3DCore::QEntity* parent, Effects& effects, Textures& textures);

    void show(const PreparedPart& part, const PartLook& look);
    void draw(DrawSlice slice);
    /// Draws nothing, and frees the buffers' memory.
    void clear();

    /// Another way to draw the same mesh and instances.
    Drawable addDrawable();

private:
    void styleSurface(const PartLook& look, bool isOrgans);
    void setMaps(const PreparedMaterial& material, bool tiles);
    void hide();

    Effects& m_effects;
    Textures& m_textures;
    Qt3DCore::QEntity* m_entity;
    Qt3DCore::QBuffer* m_vertices;
    Qt3DCore::QBuffer* m_indices;
    Qt3DCore::QBuffer* m_instances;
    Qt3DCore::QBuffer* m_edgeIndices;
    Qt3DCore::QBuffer* m_axisPoints;
    Qt3DCore::QBuffer* m_shades;
    Drawable m_surface;
    Drawable m_edges;
    Drawable m_axes;
    Drawable m_organs;
    std::weak_ptr<const PreparedMesh> m_edgesSource;

    /// How much of each kind the picture draws.
    struct Counts {
        std::size_t triangles = 0;
        std::size_t edges = 0;
        std::size_t instances = 0;
        std::size_t axes = 0;
        std::size_t organs = 0;
    };
    Counts m_counts;
};

} // namespace meristem
