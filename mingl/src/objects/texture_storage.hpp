#pragma once

#include <mingl/caps.hpp>
#include <mingl/image.hpp>

#include <GL/glew.h>

namespace mingl::detail {

/// How an image is kept on a device: as it is, or as the nearest thing that the device has.
struct TextureStorage {
    glm::ivec2 size{0};
    PixelFormat format = PixelFormat::srgba8;  ///< Of the bytes that are sent.
    bool linearised = false;                   ///< sRGB colours are kept as linear ones.
    GLenum internal_format = 0;
    GLenum channels = 0;
    GLenum type = 0;
};

[[nodiscard]] TextureStorage plan_storage(const ImageDesc& desc, const Caps& caps);

/// Whether a texture of that format needs `Feature::float_textures`.
[[nodiscard]] bool is_float_color(PixelFormat format);

/// Whether the device can draw into, and filter, what is stored in that uncompressed format.
[[nodiscard]] bool is_renderable(PixelFormat stored, const Caps& caps);
[[nodiscard]] bool is_filterable(PixelFormat stored, const Caps& caps);

/// The same pixels as a shader would read them, without compression.
[[nodiscard]] Image decompressed(const Image& image);

/// An image of the storage's size in the storage's format, and back to `format`.
[[nodiscard]] Image to_stored(const Image& image, const TextureStorage& storage);
[[nodiscard]] Image from_stored(const Image& image, const TextureStorage& storage,
                                PixelFormat format);

/// The format that `decompressed` gives.
[[nodiscard]] PixelFormat uncompressed_format(PixelFormat format);

}  // namespace mingl::detail
