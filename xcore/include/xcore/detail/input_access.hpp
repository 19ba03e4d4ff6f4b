#pragma once

#include <xcore/input/input.hpp>

namespace xcore::detail {

/// What a window does to its input beyond sending events.
struct InputAccess {
    /// Starts a frame, whose events `poll` sends. What the game has sent and not yet seen goes on
    /// into this frame, but no further.
    static void next_frame(Input& input, const auto& poll) {
        input.events_ = input.unread_;
        input.age_claim();
        poll();
        input.unread_.clear();
    }

    static void set_cursor_captured(Input& input, bool captured) {
        input.cursor_captured_ = captured;
    }

    /// `read` may return null.
    static void set_clipboard(Input& input, const char* (*read)(), void (*write)(const char*)) {
        input.read_clipboard_ = read;
        input.write_clipboard_ = write;
    }
};

}  // namespace xcore::detail
