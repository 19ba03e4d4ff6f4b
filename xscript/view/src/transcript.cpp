#include "transcript.hpp"

#include <array>
#include <cstdio>

namespace xscript::detail {
namespace {

constexpr std::size_t most_lines = 1000;
constexpr std::size_t longest_line = 1000;
constexpr std::size_t longest_message = 32'000;

}  // namespace

std::string_view first_bytes(std::string_view text, std::size_t count) {
    while (count > 0 && count < text.size() &&
           (static_cast<unsigned char>(text[count]) & 0xC0U) == 0x80U) {
        --count;
    }
    return text.substr(0, count);
}

Transcript::Transcript() {
    const std::scoped_lock lock(mutex_);
    next_sink_ = xcore::set_log_sink(
        [this](xcore::LogLevel level, std::string_view message) { hear(level, message); });
}

Transcript::~Transcript() {
    xcore::set_log_sink(next_sink_);
}

void Transcript::hear(xcore::LogLevel level, std::string_view message) {
    constexpr std::array kinds{LineKind::printed, LineKind::warning, LineKind::error};
    constexpr std::array names{"info", "warning", "error"};
    const auto number = static_cast<std::size_t>(level);
    {
        const std::scoped_lock lock(mutex_);
        logged_.push_back({kinds.at(number), std::string(first_bytes(message, longest_message))});
        if (logged_.size() > most_lines) {
            logged_.pop_front();
        }
    }
    if (next_sink_) {
        next_sink_(level, message);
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
