#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string_view>

namespace xcore::detail {

/// Writes events in the JSON array form of the Trace Event Format, which Perfetto and Chrome open.
/// They accept an array without its end, so the trace of a program that crashes opens too.
class TraceFile {
public:
    /// Throws if the file cannot be made.
    explicit TraceFile(const std::filesystem::path& path);
    TraceFile(const TraceFile&) = delete;
    TraceFile& operator=(const TraceFile&) = delete;
    ~TraceFile();

    /// Times are in nanoseconds from the start of the trace.
    void add_slice(std::string_view name, int thread, std::int64_t start, std::int64_t end);
    void add_gpu_time(std::string_view name, std::int64_t time, double seconds);
    void flush() { file_.flush(); }

private:
    void begin_event(std::string_view prefix, std::string_view name, std::int64_t time);

    std::ofstream file_;
};

}  // namespace xcore::detail
