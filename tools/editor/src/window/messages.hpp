#pragma once

#include <xcore/log.hpp>

#include <deque>
#include <mutex>
#include <string>
#include <vector>

namespace xeditor {

/// Keeps what is logged while it lives, and shows the newest of it in a corner for a while.
class Messages {
public:
    struct Message {
        xcore::LogLevel level = xcore::LogLevel::info;
        std::string text{};
        int count = 1;         ///< How often a warning or an error came in a row.
        float seconds = 0.0F;  ///< For how much longer it shows in the corner.
    };

    Messages();
    Messages(const Messages&) = delete;
    Messages& operator=(const Messages&) = delete;
    ~Messages();

    /// Any thread may add one. It joins the others at the next `update`.
    void add(xcore::LogLevel level, std::string_view text);
    void update(float seconds);
    /// Returns the last thousand, oldest first.
    [[nodiscard]] const std::deque<Message>& all() const { return messages_; }
    [[nodiscard]] int count(xcore::LogLevel level) const;
    [[nodiscard]] bool has_toasts() const;
    void clear() { messages_.clear(); }

    /// Draws the toasts at the right, upwards from that height. A click sends one away.
    void draw_toasts(float bottom);
    /// Fills the current window with all the messages.
    void draw_log();

private:
    std::mutex mutex_;
    std::vector<Message> arrived_;
    std::deque<Message> messages_;
    std::string last_printed_;
    xcore::LogSink previous_;
};

}  // namespace xeditor
