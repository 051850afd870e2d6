#include "core/texture/targa.h"

#include "core/texture/pixels.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#include <stb/stb_image.h>

#include <cstring>

namespace meristem {
namespace {

/// stb takes a file that ends early for a whole one, so this counts on its behalf.
struct Source {
    std::string_view rest;
    bool ranOut = false;
};

// Byte by byte would be too slow, so stb asks for a bufferful that it may not need. Any other request is for
// bytes that it does.
int readFrom(void* user, char* into, int wanted) {
    Source& source = *static_cast<Source*>(user);
    const auto count = static_cast<int>(source.rest.copy(into, wanted));
    source.rest.remove_prefix(count);
    source.ranOut |= count == 0 || (count < wanted && wanted != sizeof stbi__context::buffer_start);
    return count;
}

void skipIn(void* user, int count) {
    std::string_view& rest = static_cast<Source*>(user)->rest;
    rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
}

constexpr stbi_io_callbacks reading{
    readFrom, skipIn, [](void* user) -> int { return static_cast<Source*>(user)->rest.empty(); }};

} // namespace

std::optional<glm::ivec2> targaSize(std::string_view bytes) {
    Source source{bytes};
    glm::ivec2 size;
    return stbi_info_from_callbacks(&reading, &source, &size.x, &size.y, nullptr) ? std::optional(size)
                                                                                  : std::nullopt;
}

Result<Texture> decodeTarga(std::string_view bytes) {
    Source source{bytes};
    glm::ivec2 size;
    const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
        stbi_load_from_callbacks(&reading, &source, &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (!rgba || source.ranOut)
        return fail({}, "{}", rgba ? "it ends too soon" : stbi_failure_reason());
    Texture texture = filledTexture(size);
    std::memcpy(texture.pixels.data(), rgba.get(), texture.pixels.size() * sizeof(glm::u8vec4));
    // Some programs fill an unused fourth channel with zeros.
    if (std::ranges::all_of(texture.pixels, [](glm::u8vec4 pixel) { return pixel.a == 0; }))
        for (glm::u8vec4& pixel : texture.pixels)
            pixel.a = 255;
    noteCutout(texture);
    return texture;
}

} // namespace meristem
