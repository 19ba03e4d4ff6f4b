#pragma once

#include <xcore/bytes.hpp>
#include <xcore/geometry/math.hpp>

#include <memory>

namespace mingl {

enum class PixelFormat {
    r8,
    rg8,
    rgba8,    ///< Linear: data such as normals.
    srgba8,   ///< Colour on the sRGB curve, with linear alpha.
    rgba16f,  ///< Four `xcore::Half`.
    rgba32f,
};

/// The most pixels on either side of an image.
inline constexpr int max_image_size = 16384;

/// The bytes that `size` pixels take, with no padding between rows.
[[nodiscard]] std::size_t byte_size(PixelFormat format, glm::ivec2 size);

/// Pixels in memory, top row first. Immutable and cheap to copy. A default image has no pixels.
class Image {
public:
    Image() = default;
    /// Throws if a side is outside 1 to `max_image_size`, or `pixels` has the wrong length.
    Image(glm::ivec2 size, PixelFormat format, xcore::Bytes pixels);

    /// Whether it has pixels.
    explicit operator bool() const { return data_ != nullptr; }

    [[nodiscard]] glm::ivec2 size() const;
    [[nodiscard]] PixelFormat format() const;
    [[nodiscard]] xcore::ByteView pixels() const;

    /// One pixel as it is stored, with bytes scaled to 0 to 1. Missing channels are 0, and missing
    /// alpha is 1. Throws outside the image.
    [[nodiscard]] glm::vec4 pixel(glm::ivec2 position) const;

    /// The same for all copies, and expired with the last: a key for caches.
    [[nodiscard]] std::weak_ptr<const void> identity() const { return data_; }

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

}  // namespace mingl
