#include <xcore/log.hpp>

#include <array>
#include <cstdio>
#include <mutex>
#include <utility>

namespace xcore {
namespace {

struct Log {
    std::recursive_mutex mutex;  // A sink may call code that logs.
    LogSink sink;
};

Log& the_log() {
    static Log instance;
    return instance;
}

}  // namespace

LogSink set_log_sink(LogSink sink) {
    const std::scoped_lock lock(the_log().mutex);
    return std::exchange(the_log().sink, std::move(sink));
}

void log(LogLevel level, std::string_view message) {
    const std::scoped_lock lock(the_log().mutex);
    if (the_log().sink) {
        the_log().sink(level, message);
        return;
    }
    constexpr std::array names{"info", "warning", "error"};
    std::fprintf(stderr, "%s: %.*s\n", names.at(static_cast<std::size_t>(level)),
                 static_cast<int>(message.size()), message.data());
}

}  // namespace xcore
