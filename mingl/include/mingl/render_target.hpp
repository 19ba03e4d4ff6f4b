#pragma once

#include <mingl/texture.hpp>

#include <array>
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
    /// Further textures, for a fragment shader's outputs at locations 1 to 3. They need `color`,
    /// and `Feature::multiple_targets`.
    std::array<std::optional<PixelFormat>, 3> extra_colors{};
    /// Mip levels, from 1 to `full_level_count(size)`. Each holds only what a pass draws into it.
    /// Several levels, or a cube, need native `Feature::render_targets` and one sample.
    int levels = 1;
    bool cube = false;  ///< Six square faces, which share one `DepthStorage::buffer`.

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

    /// Returns the size of a level in pixels. Throws if there is no such level.
    [[nodiscard]] glm::ivec2 size(int level = 0) const;
    /// Returns how many samples each pixel really has, which is 1 without MSAA.
    [[nodiscard]] int samples() const;
    /// Each throws if the target has no such texture. A pass into this target can read them only
    /// with a `Sampled::level` other than its own. `location` is that of the shader's output.
    [[nodiscard]] const Texture& color(int location = 0) const;
    [[nodiscard]] const Texture& depth() const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::TargetState> state_;
};

/// Returns the view matrix for drawing a face of a cube from the origin, with a square projection
/// of 90 degrees. A cube map is laid out as seen in a mirror, so the matrix mirrors too: draw with
/// `RenderState::clockwise` reversed. Throws unless `face` is from 0 to 5.
[[nodiscard]] glm::mat4 cube_face_view(int face);

}  // namespace mingl
