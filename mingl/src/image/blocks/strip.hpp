#pragma once

#include "image/blocks/kernels.hpp"

#include <vector>

namespace mingl {

/// The four rows of texels behind one row of blocks, with the padding that the kernels need.
class Strip {
public:
    explicit Strip(int width);

    [[nodiscard]] Texel* row(int y) { return &texels_[y * pitch_]; }

    void decode(PixelFormat format, const std::byte* stored);
    void encode(PixelFormat format, Quality quality, std::byte* stored);

    /// Fills what lies past the width or below `rows` with copies from the same block, so that an
    /// encoder sees no colour that the image lacks.
    void pad(int rows);

    /// From X, Y and Z in red, green and blue to the channels of `dxt5nm`, and back.
    void pack_normals();
    void unpack_normals();

private:
    int width_;
    std::size_t blocks_;
    std::size_t pitch_;
    std::vector<Texel> texels_;
    xcore::Bytes stored_;
};

}  // namespace mingl
