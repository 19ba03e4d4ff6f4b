#pragma once

#include <mingl/device.hpp>
#include <mingl/image.hpp>
#include <mingl/rect.hpp>
#include <mingl/sampler.hpp>

namespace mingl {

namespace detail {
class TextureState;
}

struct TextureOptions {
    /// Use the image's smaller levels or, unless it is compressed, make them after each change.
    bool mipmaps = true;
    /// For cut-outs: the levels that are made keep the share of texels whose alpha reaches this.
    std::optional<float> alpha_cutoff{};
};

/// A 2D image or a cube map on the GPU. The UV (0, 0) is the top left corner. A size or a format
/// that the device cannot hold is converted to one that it can; only floats without
/// `Feature::float_textures` throw.
class Texture {
public:
    /// With undefined pixels.
    Texture(Device& device, glm::ivec2 size, PixelFormat format,
            const TextureOptions& options = {});
    Texture(Device& device, const Image& image, const TextureOptions& options = {});
    Texture(Texture&&) noexcept = default;
    Texture& operator=(Texture&&) noexcept = default;
    ~Texture() = default;

    /// Replaces the pixels, the size and the format. Throws if only one of the two is a cube map.
    void load(const Image& image);
    /// Overwrites a rectangle of one face with pixels in the texture's format, top row first.
    /// Throws if it is not inside the texture, `pixels` has the wrong length, or the format is
    /// compressed and the rectangle cuts a block. A compressed texture loses its smaller levels.
    void update(const Rect& area, xcore::ByteView pixels, int face = 0);

    /// Returns one level of one face as the GPU has it, uncompressed. Waits for the GPU. Throws if
    /// there is no such face or level.
    [[nodiscard]] Image read_pixels(int face = 0, int level = 0) const;

    [[nodiscard]] glm::ivec2 size() const;
    [[nodiscard]] PixelFormat format() const;
    /// OpenGL's name for it.
    [[nodiscard]] unsigned native_handle() const;

private:
    friend struct detail::Access;
    explicit Texture(std::shared_ptr<detail::TextureState> state) : state_(std::move(state)) {}

    std::shared_ptr<detail::TextureState> state_;
};

}  // namespace mingl
