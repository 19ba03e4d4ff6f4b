#pragma once

#include <mingl/image_processing.hpp>

namespace mingl {

/// One uncompressed level of one face, in memory that it does not own.
template <typename Byte>
struct BasicLevel {
    glm::ivec2 size;
    PixelFormat format;
    Byte* pixels;

    [[nodiscard]] Byte* at(int x, int y) const {
        return pixels + byte_size(format, {y * size.x + x, 1});
    }
};

using Level = BasicLevel<std::byte>;
using ConstLevel = BasicLevel<const std::byte>;

/// Fills `target`. Along a side that shrinks, a texel is the mean of the area that it covers; along
/// one that grows, it is interpolated.
void resample(const ConstLevel& source, const Level& target, const MipmapOptions& options);

/// The share of texels whose alpha is at least `cutoff`.
[[nodiscard]] double coverage(const Level& level, float cutoff);

/// Changes alpha so that the coverage comes as close to `share` as the number of texels allows.
void set_coverage(const Level& level, float cutoff, double share);

/// Gives texels under the cutoff the colour of their neighbours that reach it, since bilinear
/// filtering mixes the two.
void bleed_colors(const Level& level, float cutoff);

}  // namespace mingl
