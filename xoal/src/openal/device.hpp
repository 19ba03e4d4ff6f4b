#pragma once

#include <xoal/space.hpp>

#include "openal/efx.hpp"
#include "openal/source.hpp"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace xoal::detail {

struct DeviceOptions {
    bool loopback = false;  ///< It mixes into memory, when `render` is called.
    int sources = 0;
    bool hrtf = false;
};

/// An OpenAL device with its context, its effects and its sources.
class Device {
public:
    /// Makes a device current on this thread while it lives, so that mixers do not meet.
    class Scope {
    public:
        explicit Scope(const Device& device);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        void* previous_;
    };

    /// Opens the system's default device or a loopback device. Throws if it cannot.
    explicit Device(const DeviceOptions& options);
    ~Device();

    /// Starts OpenAL Soft without a real back end, so that only loopback devices can be opened. It
    /// does nothing once a device has been opened, or if the user has named the back ends.
    static void avoid_sound_server();
    /// Returns the names of the system's devices, as one text that changes when they do.
    [[nodiscard]] static std::string list();

    [[nodiscard]] const DeviceOptions& options() const { return options_; }
    [[nodiscard]] std::string name() const;
    [[nodiscard]] bool is_connected() const;
    [[nodiscard]] Efx& efx() { return *efx_; }
    [[nodiscard]] Source& source(int index) { return sources_[index]; }

    void set_hrtf(bool enabled);
    /// The listener and the changes between these two calls reach the device's thread together.
    void begin_changes(const Listener& listener);
    void end_changes();
    /// Scales all sources.
    void set_gain(float gain);
    /// Mixes interleaved stereo at `headless_rate`.
    void render(std::span<float> samples);

private:
    struct Handles;

    DeviceOptions options_;
    float gain_ = 1.0F;
    std::unique_ptr<Handles> handles_;
    std::unique_ptr<Efx> efx_;
    std::vector<Source> sources_;
};

}  // namespace xoal::detail
