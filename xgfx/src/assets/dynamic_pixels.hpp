#pragma once

#include <mingl/image.hpp>
#include <xcore/detail/change_log.hpp>

namespace xgfx::detail {

/// The pixels of an uncompressed image that changes.
struct DynamicPixels {
    glm::ivec2 size;
    mingl::PixelFormat format;
    xcore::Bytes bytes;
    xcore::detail::ChangeLog changes{size};
};

}  // namespace xgfx::detail
