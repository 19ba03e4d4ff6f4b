#pragma once

#include <functional>
#include <string_view>

namespace xcore {

enum class LogLevel { info, warning, error };

/// Receives every message, from any thread but one at a time.
using LogSink = std::function<void(LogLevel level, std::string_view message)>;

/// Replaces the sink and returns the old one. An empty sink prints to standard error.
LogSink set_log_sink(LogSink sink);

/// Sends one line, without its newline, to the sink.
void log(LogLevel level, std::string_view message);

}  // namespace xcore
