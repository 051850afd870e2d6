#pragma once

#include "core/texture/patterns.h"
#include "core/texture/texture_image.h"

#include <QtGui/QImage>
#include <QtGui/QPainter>

namespace meristem {

struct SheetLeaf {
    LeafRecipe recipe;
    Colouring colouring;
    /// In the sheet's pixels.
    glm::dvec2 centre;
    double turn;
};

inline constexpr glm::ivec2 sheetPixels(900, 600);
inline constexpr double sheetLeafLength = 230;

/// A red, a green, a blue and a yellow one, from the top down.
inline const std::array<SheetLeaf, 4> sheetLeaves{
    {{{.shape = LeafShape::Palmate, .stalk = 0.4F}, {{150, 40, 30}}, {160, 140}, 20},
     {{.shape = LeafShape::Ovate, .teeth = 30}, {{50, 120, 40}}, {640, 190}, 170},
     {{.shape = LeafShape::Lobed, .stalk = 0.12F}, {{40, 60, 150}}, {250, 420}, -75},
     {{.shape = LeafShape::Lanceolate, .stalk = 0.15F}, {{190, 170, 40}}, {680, 480}, 110}}};

/// On paper, each leaf casts a shadow.
inline QImage leafSheet(QColor paper) {
    QImage sheet(sheetPixels.x, sheetPixels.y, QImage::Format_ARGB32_Premultiplied);
    sheet.fill(paper);
    QPainter painter(&sheet);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (const SheetLeaf& leaf : sheetLeaves) {
        const PatternRecipe recipe{leaf.recipe, 256};
        const PatternMaps maps = makePattern(recipe);
        const QSizeF size(sheetLeafLength * proportionOf(recipe), sheetLeafLength);
        const auto lay = [&](const Colouring& colouring, double shift, double opacity) {
            painter.setTransform(
                QTransform::fromTranslate(leaf.centre.x + shift, leaf.centre.y + shift).rotate(leaf.turn));
            painter.setOpacity(opacity);
            painter.drawImage(QRectF(QPointF(size.width(), size.height()) / -2, size),
                              imageOf(colourPattern(maps, colouring)));
        };
        lay({}, 4, 0.25 * paper.alphaF());
        lay(leaf.colouring, 0, 1);
    }
    return sheet;
}

} // namespace meristem
