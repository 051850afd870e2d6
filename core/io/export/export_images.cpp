#include "core/io/export/export_images.h"

#include <QtCore/QBuffer>
#include <QtGui/QImage>

namespace meristem {
namespace {

/// For formats that cannot state a cut-off. Blender reads opacity from an image's alpha, and other tools from
/// its brightness, so an opacity map holds it in both.
std::vector<glm::u8vec4> cutOff(const ExportImage& image) {
    std::vector<glm::u8vec4> pixels = image.texture->pixels;
    for (glm::u8vec4& pixel : pixels) {
        pixel.a = pixel.a < 128 ? 0 : 255;
        if (image.role == ImageRole::Opacity)
            pixel = glm::u8vec4(pixel.a);
    }
    return pixels;
}

} // namespace

std::string encodePng(const ExportImage& image, const ExportPlan& plan) {
    const Texture& texture = *image.texture;
    const bool isCutout =
        texture.hasCutout && (image.role == ImageRole::Colour || image.role == ImageRole::Opacity);
    std::vector<glm::u8vec4> pixels = isCutout && !plan.isGltf() ? cutOff(image) : texture.pixels;
    // glTF reads translucency from alpha.
    const bool greyInAlpha = image.role == ImageRole::Translucency && plan.isGltf();
    if (greyInAlpha)
        for (glm::u8vec4& pixel : pixels)
            pixel.a = pixel.g;
    QImage picture(reinterpret_cast<const uchar*>(pixels.data()), texture.width, texture.height,
                   QImage::Format_RGBA8888);
    // Some importers make a material transparent as soon as its image has an alpha channel.
    if (!isCutout && !greyInAlpha)
        picture.convertTo(QImage::Format_RGB888);
    // The default follows the screen, which would make the editor's files differ from the command line's.
    constexpr int dotsPerMetre = 2835;
    picture.setDotsPerMeterX(dotsPerMetre);
    picture.setDotsPerMeterY(dotsPerMetre);

    // For PNG, "quality" only trades size for speed.
    constexpr int quickCompression = 70;
    QBuffer png;
    if (!picture.save(&png, "PNG", quickCompression))
        throw std::bad_alloc();
    return png.data().toStdString();
}

} // namespace meristem
