#pragma once

#include <mingl/texture.hpp>

#include "device/device_state.hpp"

namespace mingl::detail {

class TextureState : public GlObject {
public:
    TextureState(const Device& device, const TextureOptions& options);

    /// `pixels` may be null.
    void allocate(glm::ivec2 size, PixelFormat format, const std::byte* pixels);
    void update(const Rect& area, xcore::ByteView pixels);

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] PixelFormat format() const { return format_; }

private:
    void finish_upload(std::size_t bytes);

    TextureOptions options_;
    glm::ivec2 size_{0};
    PixelFormat format_ = PixelFormat::srgba8;
};

}  // namespace mingl::detail
