#pragma once

#include <mingl/rect.hpp>

#include <algorithm>
#include <chrono>

namespace mingl::detail {

/// The thickness of a window's title bar and borders.
struct WindowBorders {
    glm::ivec2 top_left{0};
    glm::ivec2 bottom_right{0};
};

/// Returns where a window's `content` must be for it and its borders to lie inside `work_area`. It
/// moves no further than it must, and keeps its shape if it has to shrink.
[[nodiscard]] inline Rect fit_window(Rect content, const WindowBorders& borders,
                                     const Rect& work_area) {
    const glm::ivec2 corner = work_area.position + borders.top_left;
    const glm::ivec2 room = work_area.size - borders.top_left - borders.bottom_right;
    if (room.x < 1 || room.y < 1) {
        return content;  // The system does not know its work area.
    }
    if (content.size.x > room.x || content.size.y > room.y) {
        const glm::dvec2 shares = glm::dvec2(room) / glm::dvec2(content.size);
        content.size = glm::max(
            glm::ivec2(glm::round(glm::dvec2(content.size) * glm::min(shares.x, shares.y))), 1);
    }
    content.position = glm::clamp(content.position, corner, corner + room - content.size);
    return content;
}

/// Returns when the next frame is due on a display of `refresh_rate` Hz, given when the last was.
/// A late frame is due at once, and the ones after it do not hurry to catch up.
[[nodiscard]] inline std::chrono::steady_clock::time_point next_frame_time(
    std::chrono::steady_clock::time_point last, std::chrono::steady_clock::time_point now,
    int refresh_rate) {
    return std::max(now, last + std::chrono::nanoseconds(1'000'000'000 / refresh_rate));
}

}  // namespace mingl::detail
