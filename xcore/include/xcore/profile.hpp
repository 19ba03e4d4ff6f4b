#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

namespace xcore {

namespace detail {
/// False once it is known that nobody wants any times.
extern std::atomic<bool> may_be_profiling;
}  // namespace detail

/// Times the block that it is declared in, on any thread. The time goes to `profile_times` while
/// profiling is on, and to the trace file if `XENGINE_TRACE` names one. Otherwise it costs a test.
class ProfileScope {
public:
    /// `name` must live until the program ends, as a literal does.
    explicit ProfileScope(const char* name) {
        if (detail::may_be_profiling.load(std::memory_order_relaxed)) [[unlikely]] {
            begin(name);
        }
    }
    ProfileScope(const ProfileScope&) = delete;
    ProfileScope& operator=(const ProfileScope&) = delete;
    ~ProfileScope() {
        if (is_recording()) [[unlikely]] {
            end();
        }
    }

    /// Says whether anybody wants this scope's times, and so whether to run a GPU timer for it.
    [[nodiscard]] bool is_recording() const { return entry_ >= 0; }
    /// Reports how many seconds the GPU took for the block's work, as `mingl::GpuTimer` gives them.
    void set_gpu_seconds(double seconds) { gpu_seconds_ = seconds; }

private:
    void begin(const char* name);
    void end() noexcept;

    int entry_ = -1;
    std::int64_t start_ = 0;
    std::optional<double> gpu_seconds_;
};

/// What the scopes of one name, inside one other scope, take in a frame. Both times are sums over
/// the frame, averaged over about the last ten frames.
struct ProfileTime {
    const char* name = "";
    int depth = 0;  ///< How many scopes it is inside.
    double cpu_seconds = 0.0;
    std::optional<double> gpu_seconds{};
};

/// Starts or stops the gathering of `profile_times`. It is off at the start.
void set_profiling(bool on);

/// Ends a frame of the profile, and flushes the trace file. `mingl::Window::next_frame` calls it,
/// so only a program without such a window has to.
void end_profile_frame();

/// Lists the scopes that have run lately, each followed by those inside it. The list is empty while
/// profiling is off, and is valid until the frame ends or profiling is switched.
[[nodiscard]] std::span<const ProfileTime> profile_times();

}  // namespace xcore
