#pragma once

#include <mingl/texture.hpp>
#include <xcore/containers/carray.hpp>
#include <xcore/geometry/grid_rect.hpp>

namespace xgfx::detail {

/// A texture that follows a grid of pixels, by the rectangles that have changed.
class FollowingTexture {
public:
    FollowingTexture(mingl::Device& device, glm::ivec2 size, mingl::PixelFormat format,
                     bool mipmaps);

    /// What it has caught up with.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Of the grid.
    [[nodiscard]] glm::ivec2 size() const { return size_; }

    /// `pixels` is the whole grid. `edit`, if any, changes the bytes of an area on their way.
    const mingl::Texture& catch_up(std::uint64_t revision, std::span<const xcore::GridRect> changes,
                                   xcore::ByteView pixels,
                                   void (*edit)(std::span<std::byte>) = nullptr);

private:
    void send(const xcore::GridRect& area, xcore::ByteView pixels,
              void (*edit)(std::span<std::byte>));
    [[nodiscard]] xcore::GridRect stretch(const xcore::GridRect& area, xcore::ByteView pixels);

    glm::ivec2 size_;
    mingl::Texture texture_;
    bool mipmaps_;
    std::uint64_t revision_ = 0;
    xcore::CArray<std::byte> scratch_;
};

}  // namespace xgfx::detail
