#pragma once

#include <mingl/caps.hpp>
#include <mingl/image.hpp>

#include <cstdint>
#include <memory>

namespace mingl {

namespace detail {
struct Access;
class DeviceState;
}  // namespace detail

struct DeviceOptions {
    std::optional<Tier> tier{};  ///< Instead of the driver's best. `XENGINE_TIER` also sets it.
    bool validate = false;  ///< Throw on any GL error; slow. `XENGINE_VALIDATE=1` also sets it.
};

/// Totals since the device was made.
struct DeviceStats {
    std::uint64_t draw_calls = 0;
    std::uint64_t triangles = 0;
    std::uint64_t uploaded_bytes = 0;
    std::size_t objects = 0;  ///< Buffers, meshes, textures and programs that exist now.
};

/// An OpenGL context. A `Window` owns one. It and its objects are for the thread that made it.
/// Objects may outlive it: destroying them is then harmless, and using them throws.
class Device {
public:
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    [[nodiscard]] const Caps& caps() const;
    [[nodiscard]] DeviceStats stats() const;

    /// Of the back buffer, in pixels. Zero while the window is minimised.
    [[nodiscard]] glm::ivec2 size() const;

    /// What has been drawn this frame, as `srgba8`. Waits for the GPU. No pixels at size zero.
    [[nodiscard]] Image read_pixels();

    /// Waits until the GPU has done all that was asked.
    void finish();

    /// Expires with the device: a key for caches, and a way to know that it is still there.
    [[nodiscard]] std::weak_ptr<const void> identity() const { return identity_; }

private:
    friend struct detail::Access;
    explicit Device(std::shared_ptr<detail::DeviceState> state);

    std::shared_ptr<detail::DeviceState> state_;
    std::shared_ptr<const void> identity_ = std::make_shared<char>();
};

}  // namespace mingl
