#include <xcore/error.hpp>
#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "base/trace_file.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <mutex>
#include <utility>
#include <vector>

namespace xcore {

std::atomic<bool> detail::may_be_profiling = true;

namespace {

constexpr int frames_to_average = 10;
constexpr int frames_to_keep_listed = 60;

thread_local int innermost_entry = -1;

/// All scopes of one name inside one other entry.
struct ProfileEntry {
    ProfileTime mean;
    int parent = -1;
    int frames_idle = frames_to_keep_listed;
    double cpu_seconds = 0.0;  // So far in this frame.
    std::optional<double> gpu_seconds{};

    /// `share` is the weight of this frame in the means.
    void end_frame(double share) {
        const double cpu = std::exchange(cpu_seconds, 0.0);
        const std::optional<double> gpu = std::exchange(gpu_seconds, std::nullopt);
        frames_idle = std::min(frames_idle + 1, frames_to_keep_listed);
        mean.cpu_seconds = std::lerp(mean.cpu_seconds, cpu, share);
        if (gpu || mean.gpu_seconds) {
            const double latest = gpu.value_or(0.0);
            mean.gpu_seconds = std::lerp(mean.gpu_seconds.value_or(latest), latest, share);
        }
    }
    [[nodiscard]] bool is_listed() const { return frames_idle < frames_to_keep_listed; }
};

struct Profiler {
    Profiler() {
        if (const char* path = std::getenv("XENGINE_TRACE"); path != nullptr && *path != '\0') {
            try {
                trace.emplace(path);
            } catch (const Error& error) {
                log(LogLevel::error, concat("XENGINE_TRACE: ", error.what()));
            }
        }
        detail::may_be_profiling = trace.has_value();
    }
    Profiler(const Profiler&) = delete;
    Profiler& operator=(const Profiler&) = delete;
    ~Profiler() { detail::may_be_profiling = false; }

    [[nodiscard]] std::int64_t now() const {
        return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
    }

    void list_entries_inside(int parent) {
        for (int index = 0; index < std::ssize(entries); ++index) {
            if (entries[index].parent == parent && entries[index].is_listed()) {
                times.push_back(entries[index].mean);
                list_entries_inside(index);
            }
        }
    }

    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    std::mutex mutex;
    std::optional<detail::TraceFile> trace;
    bool keeps_times = false;
    int frames_averaged = 0;
    int threads = 0;
    std::vector<ProfileEntry> entries;
    std::vector<ProfileTime> times;
};

Profiler& the_profiler() {
    static Profiler instance;
    return instance;
}

}  // namespace

void ProfileScope::begin(const char* name) {
    Profiler& profiler = the_profiler();
    if (!detail::may_be_profiling) {
        return;
    }
    const std::scoped_lock lock(profiler.mutex);
    std::vector<ProfileEntry>& entries = profiler.entries;
    auto entry = std::ranges::find_if(entries, [name](const ProfileEntry& other) {
        return other.parent == innermost_entry && std::string_view(other.mean.name) == name;
    });
    if (entry == entries.end()) {
        const int depth = innermost_entry >= 0 ? entries[innermost_entry].mean.depth + 1 : 0;
        entry = entries.insert(entry, {{name, depth}, innermost_entry});
    }
    innermost_entry = entry_ = static_cast<int>(entry - entries.begin());
    start_ = profiler.now();
}

void ProfileScope::end() noexcept {
    Profiler& profiler = the_profiler();
    const std::int64_t now = profiler.now();
    const std::scoped_lock lock(profiler.mutex);
    ProfileEntry& entry = profiler.entries[entry_];
    innermost_entry = entry.parent;
    entry.frames_idle = 0;
    entry.cpu_seconds += static_cast<double>(now - start_) * 1e-9;
    if (gpu_seconds_) {
        entry.gpu_seconds = entry.gpu_seconds.value_or(0.0) + *gpu_seconds_;
    }
    if (profiler.trace) {
        thread_local const int thread = ++profiler.threads;
        profiler.trace->add_slice(entry.mean.name, thread, start_, now);
        if (gpu_seconds_) {
            profiler.trace->add_gpu_time(entry.mean.name, start_, *gpu_seconds_);
        }
    }
}

void set_profiling(bool on) {
    Profiler& profiler = the_profiler();
    const std::scoped_lock lock(profiler.mutex);
    if (std::exchange(profiler.keeps_times, on) != on) {
        detail::may_be_profiling = on || profiler.trace;
        profiler.frames_averaged = 0;
        profiler.times.clear();
        for (ProfileEntry& entry : profiler.entries) {
            entry = {{entry.mean.name, entry.mean.depth}, entry.parent};
        }
    }
}

void end_profile_frame() {
    if (!detail::may_be_profiling) {
        return;
    }
    Profiler& profiler = the_profiler();
    const std::scoped_lock lock(profiler.mutex);
    if (profiler.trace) {
        profiler.trace->flush();
    }
    if (profiler.keeps_times) {
        profiler.frames_averaged = std::min(profiler.frames_averaged + 1, frames_to_average);
        for (ProfileEntry& entry : profiler.entries) {
            entry.end_frame(1.0 / profiler.frames_averaged);
        }
        profiler.times.clear();
        profiler.list_entries_inside(-1);
    }
}

std::span<const ProfileTime> profile_times() {
    return the_profiler().times;
}

}  // namespace xcore
