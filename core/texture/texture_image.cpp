#include "core/texture/texture_image.h"

#include "core/base/path_text.h"
#include "core/texture/pixels.h"
#include "core/texture/targa.h"

#include <QBuffer>
#include <QFile>
#include <QFileInfo>
#include <QImageReader>

#include <cstring>

namespace meristem {
namespace {

/// One that is longer than `reducedSide` is scaled down to that, and may be far larger.
Result<Texture> readTexture(QIODevice& file, const std::string& name, std::optional<int> reducedSide = {}) {
    const auto checkSize = [&](glm::ivec2 size, int longestSide = 8192) -> Result<> {
        if (std::max(size.x, size.y) > longestSide)
            return fail({}, "the image {} is {} by {} pixels, and the limit is {} a side", name, size.x,
                        size.y, longestSide);
        return {};
    };
    const auto named = [&](const Error& error) {
        return Error{fmt::format("cannot read the image {}: {}", name, error.message)};
    };
    if (!file.open(QIODevice::ReadOnly))
        return fail(named({file.errorString().toStdString()}));
    // A TGA has no signature, but no other format starts with bytes that would be valid in one.
    if (const auto size = targaSize(file.peek(64).toStdString()))
        return checkSize(*size).and_then(
            [&] { return decodeTarga(file.readAll().toStdString()).map_error(named); });
    QImageReader reader(&file);
    const QSize size = reader.size();
    // Only a JPEG can be reduced while it is decoded.
    const int longestSide = !reducedSide ? 8192 : reader.format() == "jpeg" ? 32768 : 11500;
    if (const auto checked = checkSize({size.width(), size.height()}, longestSide); !checked)
        return fail(checked.error());
    if (reducedSide && std::max(size.width(), size.height()) > *reducedSide)
        reader.setScaledSize(size.scaled(*reducedSide, *reducedSide, Qt::KeepAspectRatio).expandedTo({1, 1}));
    // Room for the largest image at 16 bits a channel.
    QImageReader::setAllocationLimit(520);
    reader.setAutoTransform(true);
    const QImage image = reader.read();
    if (image.isNull())
        return fail(named({reader.errorString().toStdString()}));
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

QImage imageOf(const Texture& texture) {
    return QImage(reinterpret_cast<const uchar*>(texture.pixels.data()), texture.width, texture.height,
                  QImage::Format_RGBA8888)
        .copy();
}

Result<Texture> loadTexture(const std::filesystem::path& path, std::optional<int> reducedSide) {
    if (!QFileInfo(path).isFile())
        return fail({}, "the image {} is missing", pathText(path));
    QFile file(path);
    return readTexture(file, pathText(path), reducedSide);
}

Result<Texture> decodeTexture(std::string_view bytes, const std::string& name) {
    QBuffer buffer;
    buffer.setData(bytes.data(), static_cast<int>(bytes.size()));
    return readTexture(buffer, name);
}

} // namespace meristem
