#pragma once

#include <mingl/image.hpp>

#include <xcore/thread_pool.hpp>

#include <array>
#include <functional>
#include <optional>

namespace mingl {

/// How hard a block encoder searches.
enum class Quality {
    fast,  ///< For use while a game loads.
    best,  ///< For assets that are compressed once.
};

struct ConvertOptions {
    Quality quality = Quality::fast;
    /// Null: the calling thread works alone. The result does not depend on it.
    xcore::ThreadPool* thread_pool = nullptr;
    /// Told, on the calling thread, what share of the work is done. It may throw to cancel.
    std::function<void(float share)> progress{};
};

/// Every level and face in another format, or the same image if it has that format.
///
/// Stored numbers are kept: no sRGB curve is applied. Channels that the source lacks read as 0, and
/// its missing alpha as 1. `dxt1a` is clear where alpha is under a half. `dxt5nm` is made from, and
/// turns into, a normal map with X, Y and Z in red, green and blue.
/// Throws if the image is empty, or if BC7 would have to be encoded.
[[nodiscard]] Image convert(const Image& image, PixelFormat format,
                            const ConvertOptions& options = {});

struct MipmapOptions {
    /// For cut-outs, from 0 to 1. Every level keeps the share of texels whose alpha reaches it, and
    /// hidden texels next to those take their colour, in level 0 too.
    std::optional<float> alpha_cutoff{};
    /// Red, green and blue are a direction, which keeps unit length and is not weighted by alpha.
    bool normal_map = false;
    /// Set it to false where alpha is a height, say, or unused: it then has no say in the colour.
    bool alpha_is_opacity = true;
};

/// A full chain of levels made from level 0 of each face. sRGB is filtered in linear light, and
/// colour is weighted by alpha. Throws if the image is empty or compressed.
[[nodiscard]] Image with_mipmaps(const Image& image, const MipmapOptions& options = {});

/// Level 0 of each face at another size, filtered as by `with_mipmaps`. Throws if the image is
/// empty or compressed, or if no image can have that size.
[[nodiscard]] Image resized(const Image& image, glm::ivec2 size);

/// Joins +X, -X, +Y, -Y, +Z and -Z. Throws unless they are square and alike in size, format and
/// levels.
[[nodiscard]] Image make_cube(const std::array<Image, 6>& faces);

}  // namespace mingl
