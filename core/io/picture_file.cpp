#include "core/io/picture_file.h"

#include "core/base/path_text.h"
#include "core/io/export_plant.h"
#include "core/io/staged_files.h"

#include <QtCore/QBuffer>
#include <QtGui/QImage>

namespace meristem {

Result<> checkPicturePath(const std::filesystem::path& path, bool transparent) {
    const bool isJpeg = hasExtension(path, ".jpg") || hasExtension(path, ".jpeg");
    if (!isJpeg && !hasExtension(path, ".png"))
        return fail({.file = pathText(path)}, "the name must end in .png or .jpg");
    if (isJpeg && transparent)
        return fail({.file = pathText(path)}, "a JPEG cannot be transparent. End the name in .png");
    return StagedFiles().write(path);
}

Result<> savePicture(const Texture& picture, const std::filesystem::path& path) {
    if (const Result<> checked = checkPicturePath(path, picture.hasCutout); !checked)
        return checked;
    const QImage image(reinterpret_cast<const uchar*>(picture.pixels.data()), picture.width, picture.height,
                       picture.hasCutout ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888);
    QBuffer bytes;
    constexpr int jpegQuality = 88;
    if (!(hasExtension(path, ".png") ? image.save(&bytes, "PNG") : image.save(&bytes, "JPEG", jpegQuality)))
        return fail({.file = pathText(path)}, "the picture could not be encoded");
    StagedFiles files;
    return files.write(path, bytes.data().toStdString()).and_then([&] {
        return files.commit().map([](const auto&) {});
    });
}

} // namespace meristem
