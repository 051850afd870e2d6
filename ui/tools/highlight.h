#pragma once

#include "core/editing/plant_parts.h"
#include "ui/viewport/viewport_tool.h"

#include <QImage>

#include <array>

namespace meristem {

/// Tints and outlines some parts, through whatever stands before them. The more there are, the plainer their
/// shapes, and the picture is kept until the camera moves.
class Highlight {
public:
    Highlight() = default;
    /// A part that has been cut away is shown as it would be.
    Highlight(const PlantParts& parts, std::span<const Part> lit, QColor colour);

    void paint(QPainter& painter, const Lens& lens);
    /// What a camera must see to show all of it.
    [[nodiscard]] std::vector<glm::vec3> points() const;

private:
    struct Joint {
        glm::vec3 position;
        float radius;
        bool startsStem;
    };
    using Face = std::array<glm::vec3, 4>;

    void addStems(const PlantParts& parts, std::span<const Part> stems);
    void addOrgans(const Skeleton& skeleton, std::span<const std::uint32_t> organs);
    void redraw(const Lens& lens, qreal pixelRatio);

    std::vector<Joint> m_joints;
    std::vector<Face> m_faces;
    QColor m_colour;
    QImage m_picture;
    QPointF m_corner;
    /// Tells the camera that the picture is for from any other.
    std::array<glm::vec3, 4> m_seenFrom{};
};

} // namespace meristem
