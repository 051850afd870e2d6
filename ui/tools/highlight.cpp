#include "ui/tools/highlight.h"

#include <QPainter>

#include <map>

namespace meristem {
namespace {

constexpr std::size_t mostSmoothStems = 300;
constexpr std::size_t mostStems = 12'000;
constexpr std::size_t mostFaces = 16'000;
constexpr std::size_t mostSmoothShapes = 3000;

/// Every how many to take, so as to stay within a limit.
std::size_t strideFor(std::size_t count, std::size_t most) {
    return count / (most + 1) + 1;
}

/// A diamond across the two longest sides of a mesh's box.
std::array<glm::vec3, 4> diamondOf(const Mesh& mesh) {
    Bounds box;
    for (const Vertex& vertex : mesh.vertices)
        box.include(vertex.position);
    const glm::vec3 half = box.size() / 2.F;
    std::array<glm::vec3, 3> arms{{{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}};
    std::ranges::sort(arms, {}, [](glm::vec3 arm) { return glm::length(arm); });
    const glm::vec3 middle = box.empty() ? glm::vec3(0) : box.min + half;
    return {middle + arms[2], middle + arms[1], middle - arms[2], middle - arms[1]};
}

/// A faint fill, a solid rim and a dark one that shows on white petals, from a mask whose border is empty.
QImage outlined(const QImage& mask, QColor colour) {
    std::array<QRgb, 256> shades;
    for (int alpha = 0; alpha < 256; ++alpha)
        shades[alpha] = qPremultiply(qRgba(colour.red(), colour.green(), colour.blue(), alpha));
    QImage picture(mask.size(), QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    const auto row = [&](int y) { return reinterpret_cast<const QRgb*>(mask.constScanLine(y)); };
    for (int y = 2; y + 2 < mask.height(); ++y) {
        const QRgb* top = row(y - 2);
        const QRgb* bottom = row(y + 2);
        const QRgb* above = row(y - 1);
        const QRgb* here = row(y);
        const QRgb* below = row(y + 1);
        auto* out = reinterpret_cast<QRgb*>(picture.scanLine(y));
        for (int x = 2, end = mask.width() - 2; x < end; ++x) {
            const int inner = qAlpha(std::max({above[x], below[x], here[x - 1], here[x], here[x + 1]}));
            const int further = qAlpha(std::max({top[x], bottom[x], here[x - 2], here[x + 2]}));
            out[x] =
                shades[inner - qAlpha(here[x]) * 9 / 16] + qRgba(0, 0, 0, std::max(further - inner, 0) / 2);
        }
    }
    return picture;
}

/// Shapes on the screen, gathered so that the picture need be no larger than they are.
struct Shapes {
    std::vector<std::array<QPointF, 4>> quads;
    std::vector<QLineF> lines;
    std::vector<QRectF> discs;
    Bounds box;

    void include(QPointF point, qreal margin = 0) {
        box.include(glm::vec3(point.x() - margin, point.y() - margin, 0));
        box.include(glm::vec3(point.x() + margin, point.y() + margin, 0));
    }

    void addTube(QPointF from, qreal fromRadius, QPointF to, qreal toRadius) {
        include(from, fromRadius);
        include(to, toRadius);
        const QLineF line(from, to);
        if (std::max(fromRadius, toRadius) < 1 || line.isNull())
            return lines.push_back(line);
        const QPointF side = QPointF(-line.dy(), line.dx()) / line.length();
        quads.push_back(
            {from + side * fromRadius, to + side * toRadius, to - side * toRadius, from - side * fromRadius});
    }

    void addFace(const std::array<QPointF, 4>& corners) {
        for (const QPointF corner : corners)
            include(corner);
        quads.push_back(corners);
        // A needle, or a leaf seen on edge, may cover no pixel's middle.
        lines.emplace_back(corners[0], corners[2]);
    }

    void paint(QPainter& painter) const {
        painter.setRenderHint(QPainter::Antialiasing, quads.size() + lines.size() < mostSmoothShapes);
        // Adding leaves no seam between two smooth edges.
        if (painter.testRenderHint(QPainter::Antialiasing))
            painter.setCompositionMode(QPainter::CompositionMode_Plus);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::white);
        for (const auto& quad : quads)
            painter.drawConvexPolygon(quad.data(), 4);
        for (const QRectF& disc : discs)
            painter.drawEllipse(disc);
        painter.setPen(QPen(Qt::white, 0));
        painter.drawLines(lines.data(), static_cast<int>(lines.size()));
    }
};

} // namespace

Highlight::Highlight(const PlantParts& parts, std::span<const Part> lit, QColor colour) : m_colour(colour) {
    std::vector<Part> stems;
    std::vector<Part> clusters;
    std::vector<std::uint32_t> organs;
    for (const Part part : lit) {
        if (part.kind == Part::Kind::Organ)
            organs.push_back(part.index);
        else
            (part.isStem() ? stems : clusters).push_back(part);
    }
    if (!clusters.empty())
        std::ranges::copy(parts.organsOf(clusters), std::back_inserter(organs));
    addStems(parts, stems);
    addOrgans(parts.skeleton(), organs);
}

void Highlight::addStems(const PlantParts& parts, std::span<const Part> stems) {
    const Skeleton& skeleton = parts.skeleton();
    const auto add = [&](std::span<const StemSample> axis) {
        for (const StemSample& sample : axis)
            m_joints.push_back({sample.position, sample.radius, &sample == axis.data()});
    };
    // The first stems are the largest, and are never passed over.
    const std::size_t stride = strideFor(stems.size(), mostStems);
    for (std::size_t i = 0; i < stems.size(); i += i < mostSmoothStems ? 1 : stride) {
        const Stem& stem = skeleton.stems[stems[i].index];
        const float shown = parts.shownOf(stems[i].index);
        if (shown == 0)
            add(skeleton.samplesOf(stem));
        else if (i < mostSmoothStems)
            add(parts.axisOf(stems[i]));
        else
            add(std::array{skeleton.sampleAt(stem, 0), skeleton.sampleAt(stem, shown / 2),
                           skeleton.sampleAt(stem, shown)});
    }
}

void Highlight::addOrgans(const Skeleton& skeleton, std::span<const std::uint32_t> organs) {
    const auto meshOf = [&](const Organ& organ) -> const Mesh& {
        return *skeleton.prototypes[organ.prototype].mesh;
    };
    std::size_t faces = 0;
    for (const std::uint32_t index : organs)
        faces +=
            meshOf(skeleton.organs[index]).quads.size() + meshOf(skeleton.organs[index]).triangles.size();
    std::map<std::uint32_t, Face> diamonds;
    for (std::size_t i = 0; i < organs.size(); i += strideFor(organs.size(), mostFaces)) {
        const Organ& organ = skeleton.organs[organs[i]];
        const Mesh& mesh = meshOf(organ);
        const auto place = [&](Face face) {
            for (glm::vec3& corner : face)
                corner =
                    organ.placement.position + organ.placement.rotation * (organ.placement.scale * corner);
            m_faces.push_back(face);
        };
        if (faces > mostFaces) {
            const auto [diamond, isNew] = diamonds.try_emplace(organ.prototype);
            if (isNew)
                diamond->second = diamondOf(mesh);
            place(diamond->second);
            continue;
        }
        const auto at = [&](std::uint32_t vertex) { return mesh.vertices[vertex].position; };
        for (const glm::uvec4 quad : mesh.quads)
            place({at(quad.x), at(quad.y), at(quad.z), at(quad.w)});
        for (const glm::uvec3 triangle : mesh.triangles)
            place({at(triangle.x), at(triangle.y), at(triangle.z), at(triangle.z)});
    }
}

std::vector<glm::vec3> Highlight::points() const {
    std::vector<glm::vec3> points;
    for (const Joint& joint : m_joints)
        points.insert(points.end(), {joint.position - joint.radius, joint.position + joint.radius});
    for (const Face& face : m_faces)
        points.insert(points.end(), face.begin(), face.end());
    return points;
}

void Highlight::paint(QPainter& painter, const Lens& lens) {
    if (m_joints.empty() && m_faces.empty())
        return;
    const qreal pixelRatio = painter.device()->devicePixelRatioF();
    const PickRay first = lens.rayAt({0, 0});
    const PickRay last = lens.rayAt({lens.size().width(), lens.size().height()});
    const std::array seenFrom{first.origin, first.direction, last.at(1),
                              glm::vec3(lens.size().width(), lens.size().height(), pixelRatio)};
    if (std::exchange(m_seenFrom, seenFrom) != seenFrom)
        redraw(lens, pixelRatio);
    painter.drawImage(m_corner, m_picture);
}

void Highlight::redraw(const Lens& lens, qreal pixelRatio) {
    Shapes shapes;
    std::optional<QPointF> from;
    qreal fromRadius = 0;
    for (const Joint& joint : m_joints) {
        const std::optional<QPointF> to = lens.project(joint.position);
        const qreal radius = to ? joint.radius / lens.metresPerPixel(joint.position) : 0;
        if (from && to && !joint.startsStem) {
            shapes.addTube(*from, fromRadius, *to, radius);
            if (radius > 2)
                shapes.discs.emplace_back(*to - QPointF(radius, radius), QSizeF(radius, radius) * 2);
        }
        from = to;
        fromRadius = radius;
    }
    for (const Face& face : m_faces) {
        const std::array seen{lens.project(face[0]), lens.project(face[1]), lens.project(face[2]),
                              lens.project(face[3])};
        if (seen[0] && seen[1] && seen[2] && seen[3])
            shapes.addFace({*seen[0], *seen[1], *seen[2], *seen[3]});
    }

    constexpr QMarginsF rim{5, 5, 5, 5};
    const QRectF covered(shapes.box.min.x, shapes.box.min.y, shapes.box.size().x, shapes.box.size().y);
    const QRect area =
        shapes.box.empty() ? QRect() : ((covered + rim) & (QRectF({}, lens.size()) + rim)).toAlignedRect();
    m_picture = {};
    if (area.isEmpty())
        return;
    QImage mask(area.size() * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    mask.setDevicePixelRatio(pixelRatio);
    mask.fill(Qt::transparent);
    QPainter painter(&mask);
    painter.translate(-area.topLeft());
    shapes.paint(painter);
    painter.end();
    m_picture = outlined(mask, m_colour);
    m_picture.setDevicePixelRatio(pixelRatio);
    m_corner = area.topLeft();
}

} // namespace meristem
