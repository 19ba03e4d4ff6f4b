// docs/debug-windows.md

#include <xgfx/imgui.hpp>

#include "compat/check.hpp"

TEST_CASE("A debug window is drawn over the back buffer, and takes the clicks on it") {
    mingl::Window window({.size = {64, 64}, .headless = true});
    xgfx::ImGuiLayer gui(window, {.font = xgfx::Font(), .font_size = 20});
    const mingl::Image red({1, 1}, mingl::PixelFormat::srgba8,
                           {std::byte{255}, std::byte{0}, std::byte{0}, std::byte{255}});
    window.input().send_cursor({32, 32});
    for (int index = 0; index < 3; ++index) {
        gui.begin_frame(window.next_frame().value_or(mingl::Frame()));
        ImGui::SetNextWindowPos({0, 0});
        ImGui::Begin("Debug", nullptr, ImGuiWindowFlags_NoDecoration);
        ImGui::Image(gui.texture_id(red), {48, 48});
        ImGui::End();
        gui.draw();
    }
    CHECK(compat::looks_like(window.device().read_pixels().pixel({32, 32}), compat::red));
    window.input().send_button(mingl::MouseButton::left, true);
    CHECK_FALSE(window.input().pressed(mingl::MouseButton::left));
}
