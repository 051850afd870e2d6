#include "core/texture/texture_image.h"

#include "core/base/path_text.h"
#include "core/texture/pixels.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>

#include <cstring>

namespace meristem {
namespace {

Result<Texture> readTexture(QImageReader& reader, const std::string& name) {
    constexpr int longestSide = 8192;
    if (const QSize size = reader.size(); std::max(size.width(), size.height()) > longestSide)
        return fail({}, "the image {} is {} by {} pixels, and the limit is {} a side", name, size.width(),
                    size.height(), longestSide);
    // Room for the largest image at 16 bits a channel.
    QImageReader::setAllocationLimit(520);
    reader.setAutoTransform(true);
    const QImage image = reader.read();
    if (image.isNull())
        return fail({}, "cannot read the image {}: {}", name, reader.errorString().toStdString());
    return textureFromImage(image);
}

} // namespace

Texture textureFromImage(const QImage& image) {
    const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
    Texture texture{rgba.width(), rgba.height()};
    texture.pixels.resize(rgba.sizeInBytes() / sizeof(glm::u8vec4));
    std::memcpy(texture.pixels.data(), rgba.constBits(), rgba.sizeInBytes());
    noteCutout(texture);
    return texture;
}

Result<Texture> loadTexture(const std::filesystem::path& path) {
    const QFileInfo file(path);
    if (!file.isFile())
        return fail({}, "the image {} is missing", pathText(path));
    QImageReader reader(file.filePath());
    return readTexture(reader, pathText(path));
}

Result<Texture> decodeTexture(std::string_view bytes, const std::string& name) {
    QBuffer buffer;
    buffer.setData(bytes.data(), static_cast<int>(bytes.size()));
    QImageReader reader(&buffer);
    return readTexture(reader, name);
}

} // namespace meristem
