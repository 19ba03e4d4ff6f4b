#pragma once

#include <xcore/bytes.hpp>
#include <xcore/geometry/math.hpp>

#include <memory>
#include <string_view>

namespace mingl {

/// From `dxt1` on, the formats are compressed in blocks of 4 x 4 pixels.
enum class PixelFormat {
    r8,
    rg8,
    rgba8,    ///< Linear: data such as normals.
    srgba8,   ///< Colour on the sRGB curve, with linear alpha.
    rgba16f,  ///< Four `xcore::Half`.
    rgba32f,
    r16,
    rgba16,
    r32f,
    depth,  ///< One `float` a pixel in memory.
    dxt1,   ///< Opaque colour, 4 bits a pixel.
    dxt1_srgb,
    dxt1a,  ///< Colour or clear black, 4 bits a pixel.
    dxt1a_srgb,
    dxt3,  ///< Colour and 16 levels of alpha, 8 bits a pixel.
    dxt3_srgb,
    dxt5,  ///< Colour and smooth alpha, 8 bits a pixel.
    dxt5_srgb,
    dxt5nm,  ///< A normal map in `dxt5`: X in alpha, Y in green.
    bc4,     ///< Red, 4 bits a pixel.
    bc5,     ///< Red and green, 8 bits a pixel.
    bc7,     ///< Colour and alpha, 8 bits a pixel. It is decoded, but not encoded.
    bc7_srgb,
};

/// The most pixels on either side of an image.
inline constexpr int max_image_size = 16384;

/// The name that the format has in code.
[[nodiscard]] std::string_view to_string(PixelFormat format);
[[nodiscard]] bool is_compressed(PixelFormat format);
/// Whether red, green and blue are on the sRGB curve.
[[nodiscard]] bool is_srgb(PixelFormat format);

/// The bytes that `size` pixels take, with no padding between rows. A compressed format rounds up
/// to whole blocks.
[[nodiscard]] std::size_t byte_size(PixelFormat format, glm::ivec2 size);

/// The number of mip levels from `size` down to 1 x 1.
[[nodiscard]] int full_level_count(glm::ivec2 size);

struct ImageDesc {
    glm::ivec2 size{0};  ///< Of level 0. Each further level has half, rounded down, and at least 1.
    PixelFormat format = PixelFormat::srgba8;
    int levels = 1;     ///< From 1 to `full_level_count(size)`.
    bool cube = false;  ///< Six square faces: +X, -X, +Y, -Y, +Z, -Z.
};

namespace detail {
class SharedImages;
}

/// Pixels in memory, top row first. Immutable and cheap to copy. A default image has no pixels.
class Image {
public:
    Image() noexcept;
    /// Throws if a side is outside 1 to `max_image_size`, or `pixels` has the wrong length.
    Image(glm::ivec2 size, PixelFormat format, xcore::Bytes pixels);
    /// `pixels` holds every level of the first face, then of the next. Also throws if there are
    /// too many levels or a cube's faces are not square.
    Image(const ImageDesc& desc, xcore::Bytes pixels);

    Image(const Image&) = default;
    Image(Image&&) noexcept = default;
    Image& operator=(const Image&) = default;
    Image& operator=(Image&&) noexcept = default;
    // Not inline, or GCC 12 warns falsely about option structs that hold one.
    ~Image();

    /// Whether it has pixels.
    explicit operator bool() const { return data_ != nullptr; }

    [[nodiscard]] PixelFormat format() const;
    [[nodiscard]] int levels() const;
    [[nodiscard]] bool is_cube() const;
    /// 6 for a cube, or else 1.
    [[nodiscard]] int faces() const;

    /// Throws if there is no such level.
    [[nodiscard]] glm::ivec2 size(int level = 0) const;
    /// Throws if there is no such level or face.
    [[nodiscard]] xcore::ByteView pixels(int level = 0, int face = 0) const;

    /// One pixel of the first level and face as it is stored, with integers scaled to 0 to 1.
    /// Missing channels are 0, and missing alpha is 1. Throws outside the image.
    [[nodiscard]] glm::vec4 pixel(glm::ivec2 position) const;

    /// The same for all copies, and expired with the last: a key for caches.
    [[nodiscard]] std::weak_ptr<const void> identity() const { return data_; }

private:
    friend class detail::SharedImages;

    struct Data;
    std::shared_ptr<const Data> data_;
};

}  // namespace mingl
