#pragma once

#include <xcore/log.hpp>

#include <deque>
#include <mutex>
#include <string>
#include <vector>

namespace xscript::detail {

enum class LineKind { typed, result, printed, hint, warning, error };

struct TranscriptLine {
    LineKind kind = LineKind::printed;
    std::string text{};
};

/// The lines that a console shows. It hears all that is logged while it lives, from any thread.
class Transcript {
public:
    Transcript();
    Transcript(const Transcript&) = delete;
    Transcript& operator=(const Transcript&) = delete;
    ~Transcript();

    /// Adds each line of the text, and cuts off those that are very long.
    void add(LineKind kind, std::string_view text);
    /// Adds what has been logged since the last call, and returns that.
    std::vector<TranscriptLine> take_logged();
    void clear() { lines_.clear(); }
    [[nodiscard]] const std::deque<TranscriptLine>& lines() const { return lines_; }

private:
    static void tell_all(xcore::LogLevel level, std::string_view message);
    void hear(xcore::LogLevel level, std::string_view message);

    std::deque<TranscriptLine> lines_;
    std::mutex mutex_;
    std::deque<TranscriptLine> logged_;
};

/// Returns the start of a text, without half a character at its end.
[[nodiscard]] std::string_view first_bytes(std::string_view text, std::size_t count);

}  // namespace xscript::detail
