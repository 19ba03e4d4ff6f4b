#include "support/catch.hpp"
#include "window/display_rules.hpp"

TEST_CASE("A window is shrunk and moved until its title bar is inside the work area") {
    using mingl::Rect;
    using mingl::detail::fit_window;
    const mingl::detail::WindowBorders borders{{8, 52}, {8, 8}};
    const Rect work_area{{1920, 0}, {1920, 1005}};
    // 1280 x 720 at a scale of 150%.
    CHECK(fit_window({{1920, 0}, {1920, 1080}}, borders, work_area) ==
          Rect{{1928, 52}, {1680, 945}});
    CHECK(fit_window({{3500, 900}, {640, 480}}, borders, work_area) ==
          Rect{{3192, 517}, {640, 480}});
    const Rect inside{{2000, 100}, {640, 480}};
    CHECK(fit_window(inside, borders, work_area) == inside);
    CHECK(fit_window(inside, borders, {}) == inside);
}

TEST_CASE(
    "Without vsync from the display, frames keep its rate and do not catch up after a stall") {
    using namespace std::chrono_literals;
    const std::chrono::steady_clock::time_point start;
    CHECK(mingl::detail::next_frame_time(start, start + 3ms, 50) == start + 20ms);
    CHECK(mingl::detail::next_frame_time(start, start + 500ms, 50) == start + 500ms);
}
