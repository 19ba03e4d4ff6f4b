#pragma once

#include <mingl/image.hpp>

#include "image/digest.hpp"

#include <functional>
#include <mutex>

namespace mingl {

struct Image::Data {
    Data(const ImageDesc& shape, xcore::Bytes bytes) : desc(shape), pixels(std::move(bytes)) {}

    ImageDesc desc;
    xcore::Bytes pixels;

    /// The digest of what the image was made from, or else of the image. It is set when needed.
    mutable Digest name{};
    mutable std::once_flag named;
};

/// Returns the live image that was made from the same file with the same `options`, or else what
/// `decode` gives.
[[nodiscard]] Image shared_file_image(xcore::ByteView file, std::string_view options,
                                      const std::function<Image()>& decode);

}  // namespace mingl
