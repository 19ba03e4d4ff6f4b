#pragma once

#include <mingl/caps.hpp>
#include <mingl/image.hpp>

#include <cstdint>
#include <functional>
#include <memory>

namespace mingl {

namespace detail {
struct Access;
class DeviceState;
}  // namespace detail

/// These hold a device back, so that a test can reach every fallback on one machine. The
/// environment variables named here fill in what the game leaves at its default.
struct DeviceOptions {
    /// The highest to use. `XENGINE_TIER`.
    std::optional<Tier> tier{};
    /// Throw on any GL error, which is slow. `XENGINE_VALIDATE=1`.
    bool validate = false;
    /// Act as if the driver lacked these, on a lower tier if need be. `XENGINE_HIDE=dxt,timers`.
    std::vector<Feature> hidden{};
    /// Lower the limits in `Caps`. `XENGINE_MAX_TEXTURE_SIZE` and `XENGINE_MAX_VERTEX_UNIFORMS`.
    std::optional<int> max_texture_size{};
    std::optional<int> max_vertex_uniforms{};
    /// The kind of context that a window makes, by default `Api::gl`. `XENGINE_API=gles`. It has no
    /// effect on an adopted context. OpenGL ES with a tier below `gl3` is an error.
    std::optional<Api> api{};
    /// Lower the limits in `Caps`, so that a `Program` past them throws a `LinkError`.
    /// `XENGINE_MAX_FRAGMENT_TEXTURES` and `XENGINE_MAX_FRAGMENT_UNIFORMS`.
    std::optional<int> max_fragment_textures{};
    std::optional<int> max_fragment_uniforms{};
};

/// Where an adopted context shows its picture.
struct BackBuffer {
    glm::ivec2 size{0};        ///< In pixels.
    unsigned framebuffer = 0;  ///< OpenGL's name for it. Qt has one of its own; most have 0.
};

struct AdoptOptions {
    BackBuffer back_buffer{};
    /// Makes the context current. Needed only if this thread also draws to another.
    std::function<void()> make_current{};
    DeviceOptions device{};
};

/// Totals since the device was made.
struct DeviceStats {
    std::uint64_t draw_calls = 0;
    std::uint64_t triangles = 0;
    std::uint64_t uploaded_bytes = 0;
    std::size_t objects = 0;   ///< Buffers, meshes, textures, programs and the like that exist now.
    std::uint64_t frames = 0;  ///< Started by `Window::next_frame`, so 0 in an adopted context.
    std::uint64_t compiled_programs = 0;  ///< Programs that were made from their source.
    std::uint64_t cached_programs = 0;    ///< Programs that an earlier run had left on disk.
};

/// An OpenGL context. A `Window` owns one. It and its objects are for the thread that made it.
/// Objects may outlive it: destroying them is then harmless, and using them throws.
class Device {
public:
    /// Adopts the context that is current, which the game has made with SDL, Qt or the like.
    /// Destroy the device's objects first, then the device, and the context last.
    explicit Device(const AdoptOptions& options);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    [[nodiscard]] const Caps& caps() const;
    [[nodiscard]] DeviceStats stats() const;

    /// Of the back buffer, in pixels. Zero while the window is minimised.
    [[nodiscard]] glm::ivec2 size() const;
    /// Returns how many samples each pixel of the back buffer has, which is 1 without MSAA.
    [[nodiscard]] int samples() const;

    /// What has been drawn this frame, as `srgba8`. Waits for the GPU. No pixels at size zero.
    [[nodiscard]] Image read_pixels();

    /// Waits until the GPU has done all that was asked.
    void finish();

    /// Completes all drawing, puts OpenGL's state to its defaults, and forgets what was bound. Call
    /// it before other code, such as Dear ImGui, uses the context, and again afterwards.
    void reset_state();

    /// Follows a change in an adopted context's window. Throws for a `Window`'s device.
    void set_back_buffer(const BackBuffer& back_buffer);

    /// Expires with the device: a key for caches, and a way to know that it is still there.
    [[nodiscard]] std::weak_ptr<const void> identity() const { return identity_; }

private:
    friend struct detail::Access;
    explicit Device(std::shared_ptr<detail::DeviceState> state);

    std::shared_ptr<detail::DeviceState> state_;
    std::shared_ptr<const void> identity_ = std::make_shared<char>();
};

}  // namespace mingl
