#pragma once

#include <mingl/texture.hpp>

#include <optional>

namespace mingl {

namespace detail {
class TargetState;
}

enum class DepthStorage {
    none,
    buffer,   ///< For the depth test only.
    texture,  ///< Can be read by later draws as well.
};

struct RenderTargetDesc {
    glm::ivec2 size{0};
    /// Uncompressed. Empty for depth alone.
    std::optional<PixelFormat> color = PixelFormat::srgba8;
    DepthStorage depth = DepthStorage::buffer;
    int samples = 1;  ///< More than 1 smooths edges, and is lowered to what the format allows.

    friend bool operator==(const RenderTargetDesc&, const RenderTargetDesc&) = default;
};

/// Textures to draw into with a `Pass`, upright like any other. Only the device that made it can
/// draw into it. Where targets are emulated, the format must be `rgba8` or `srgba8`, the textures
/// are no finer than the window, and depth lasts only until something else is drawn into.
class RenderTarget {
public:
    /// Throws an `Error` that names the capability if the device cannot do that.
    RenderTarget(Device& device, const RenderTargetDesc& desc);
    RenderTarget(RenderTarget&&) noexcept = default;
    RenderTarget& operator=(RenderTarget&&) noexcept = default;
    ~RenderTarget() = default;

    [[nodiscard]] glm::ivec2 size() const;
    /// Returns how many samples each pixel really has, which is 1 without MSAA.
    [[nodiscard]] int samples() const;
    /// Each throws if the target has no such texture. A pass into this target cannot read them.
    [[nodiscard]] const Texture& color() const;
    [[nodiscard]] const Texture& depth() const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::TargetState> state_;
};

}  // namespace mingl
