#pragma once

#include <mingl/device.hpp>

#include <optional>

namespace mingl {

namespace detail {
class TimerState;
}

/// Measures the time that the GPU spends between two points of each frame. It never waits.
class GpuTimer {
public:
    /// Throws if the device has no `Feature::timers`.
    explicit GpuTimer(Device& device);
    GpuTimer(GpuTimer&&) noexcept = default;
    GpuTimer& operator=(GpuTimer&&) noexcept = default;
    ~GpuTimer() = default;

    /// Each throws unless they take turns. Different timers may overlap. While any runs, the
    /// game cannot have a `GL_TIME_ELAPSED` query of its own.
    void start();
    void stop();

    /// The latest measurement that the GPU has finished, usually a frame or two old.
    [[nodiscard]] std::optional<double> seconds();

private:
    friend struct detail::Access;
    std::shared_ptr<detail::TimerState> state_;
};

}  // namespace mingl
