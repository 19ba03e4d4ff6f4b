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
    bool mipmaps = true;  ///< Make the smaller levels, anew after each change.
};

/// An image on the GPU. The UV (0, 0) is its top left corner.
class Texture {
public:
    /// With undefined pixels. Throws if the device cannot hold that size.
    Texture(Device& device, glm::ivec2 size, PixelFormat format,
            const TextureOptions& options = {});
    Texture(Device& device, const Image& image, const TextureOptions& options = {});
    Texture(Texture&&) noexcept = default;
    Texture& operator=(Texture&&) noexcept = default;
    ~Texture() = default;

    /// Replaces the pixels, the size and the format.
    void load(const Image& image);
    /// Overwrites a rectangle with pixels in the texture's format, top row first.
    /// Throws if it is not inside the texture or `pixels` has the wrong length.
    void update(const Rect& area, xcore::ByteView pixels);

    [[nodiscard]] glm::ivec2 size() const;
    [[nodiscard]] PixelFormat format() const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::TextureState> state_;
};

}  // namespace mingl
