#include "core/texture/leaf_figure.h"

#include "core/texture/painters.h"

#include <QImage>
#include <QPainter>

namespace meristem {
namespace {

glm::vec2 pixelOf(const LeafFigure& figure, glm::vec2 place, glm::ivec2 size) {
    const glm::vec2 uv = (place - figure.corner) / figure.extent;
    return glm::vec2(uv.x, 1 - uv.y) * glm::vec2(size);
}

} // namespace

Field LeafFigure::blade(glm::ivec2 size) const {
    QImage image(size.x, size.y, QImage::Format_Alpha8);
    image.fill(outline.empty() ? 255 : 0);
    QPolygonF polygon;
    for (const glm::vec2 point : outline) {
        const glm::vec2 pixel = pixelOf(*this, point, size);
        polygon.emplace_back(pixel.x, pixel.y);
    }
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::black);
    painter.drawPolygon(polygon, Qt::WindingFill);
    Field cover(size);
    for (int row = 0; row < size.y; ++row)
        std::transform(image.constScanLine(row), image.constScanLine(row) + size.x, &cover[{0, row}],
                       [](uchar level) { return static_cast<float>(level) / 255; });
    return cover;
}

// QPainter cannot taper a line, and draws one that is thinner than a pixel too strongly.
Field LeafFigure::lines(std::span<const Vein> veins, glm::ivec2 size) const {
    Field cover(size);
    const glm::vec2 texel = extent / glm::vec2(size);
    for (const Vein& vein : veins)
        for (std::size_t i = 1; i < vein.path.size(); ++i) {
            const glm::vec2 start = pixelOf(*this, vein.path[i - 1], size);
            const glm::vec2 end = pixelOf(*this, vein.path[i], size);
            const glm::vec2 run = (end - start) * texel;
            const float squared = glm::dot(run, run);
            if (squared < 1e-14F)
                continue;
            const float filter = 0.6F * glm::length(glm::vec2(run.y, run.x) * texel) / std::sqrt(squared);
            const glm::vec2 reach = std::max(vein.from, vein.to) / texel + 1.F;
            const glm::ivec2 low = glm::max(glm::ivec2(glm::min(start, end) - reach), 0);
            const glm::ivec2 high = glm::min(glm::ivec2(glm::max(start, end) + reach), size - 1);
            for (int y = low.y; y <= high.y; ++y)
                for (int x = low.x; x <= high.x; ++x) {
                    const glm::vec2 offset = (glm::vec2(x, y) + 0.5F - start) * texel;
                    const float along = glm::clamp(glm::dot(offset, run) / squared, 0.F, 1.F);
                    const float away = glm::length(offset - along * run);
                    const float half = glm::mix(vein.from, vein.to,
                                                (static_cast<float>(i - 1) + along) /
                                                    static_cast<float>(vein.path.size() - 1));
                    float& covered = cover[{x, y}];
                    covered =
                        std::max(covered, (std::min(away + filter, half) - std::max(away - filter, -half)) /
                                              (2 * filter));
                }
        }
    return cover;
}

Field LeafFigure::softened(const Field& field, float radius) const {
    return blurred(field, radius * glm::vec2(field.size) / extent, Edges::Extend);
}

Field LeafFigure::inward(const Field& cover) const {
    Field depth = outline.empty() ? cover : softened(cover, 0.12F * extent.x);
    forEachPixel(cover.size, [&](glm::ivec2 pixel, std::size_t) {
        const float past = std::max(2 * depth[pixel] - 0.9F, 0.F) / 1.1F;
        depth[pixel] = std::min(inwardOfCard(shareOf(pixel, cover.size)),
                                outline.empty() ? 1 : 0.3F * past + 0.7F * std::pow(past, 12.F));
    });
    return depth;
}

} // namespace meristem
