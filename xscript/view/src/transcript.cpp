#include "transcript.hpp"

#include <array>
#include <cstdio>
#include <utility>

namespace xscript::detail {
namespace {

constexpr std::size_t most_lines = 1000;
constexpr std::size_t longest_line = 1000;
constexpr std::size_t longest_message = 32'000;

// All transcripts share one sink, so that they can go in any order.
std::mutex listeners_mutex;
std::vector<Transcript*> listeners;
xcore::LogSink next_sink;

}  // namespace

std::string_view first_bytes(std::string_view text, std::size_t count) {
    while (count > 0 && count < text.size() &&
           (static_cast<unsigned char>(text[count]) & 0xC0U) == 0x80U) {
        --count;
    }
    return text.substr(0, count);
}

Transcript::Transcript() {
    std::unique_lock lock(listeners_mutex);
    listeners.push_back(this);
    if (listeners.size() == 1) {
        lock.unlock();  // A thread that logs takes the log's lock before this one.
        xcore::LogSink old = xcore::set_log_sink(tell_all);
        lock.lock();
        next_sink = std::move(old);
    }
}

Transcript::~Transcript() {
    std::unique_lock lock(listeners_mutex);
    std::erase(listeners, this);
    if (listeners.empty()) {
        xcore::LogSink old = std::exchange(next_sink, {});
        lock.unlock();
        xcore::set_log_sink(std::move(old));
    }
}

void Transcript::hear(xcore::LogLevel level, std::string_view message) {
    constexpr std::array kinds{LineKind::printed, LineKind::warning, LineKind::error};
    const std::scoped_lock lock(mutex_);
    logged_.push_back({kinds.at(static_cast<std::size_t>(level)),
                       std::string(first_bytes(message, longest_message))});
    if (logged_.size() > most_lines) {
        logged_.pop_front();
    }
}

void Transcript::tell_all(xcore::LogLevel level, std::string_view message) {
    constexpr std::array names{"info", "warning", "error"};
    const auto number = static_cast<std::size_t>(level);
    std::unique_lock lock(listeners_mutex);
    for (Transcript* listener : listeners) {
        listener->hear(level, message);
    }
    const xcore::LogSink sink = next_sink;
    lock.unlock();
    if (sink) {
        sink(level, message);
    } else {
        std::fprintf(stderr, "%s: %.*s\n", names.at(number), static_cast<int>(message.size()),
                     message.data());
    }
}

void Transcript::add(LineKind kind, std::string_view text) {
    do {
        const std::string_view line = text.substr(0, text.find('\n'));
        lines_.push_back({kind, std::string(first_bytes(line, longest_line))});
        lines_.back().text += line.size() > longest_line ? "..." : "";
        if (lines_.size() > most_lines) {
            lines_.pop_front();
        }
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    } while (!text.empty());
}

std::vector<TranscriptLine> Transcript::take_logged() {
    const std::scoped_lock lock(mutex_);
    std::vector<TranscriptLine> taken(std::move_iterator(logged_.begin()),
                                      std::move_iterator(logged_.end()));
    logged_.clear();
    for (const TranscriptLine& line : taken) {
        add(line.kind, line.text);
    }
    return taken;
}

}  // namespace xscript::detail
