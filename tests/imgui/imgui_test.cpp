#include <xgfx/imgui.hpp>
#include <xgfx/overlay.hpp>

#include <mingl/pass.hpp>

#include "support/catch.hpp"
#include "support/drawing.hpp"

namespace {

using mingl::Key;
using mingl::MouseButton;

struct Gui {
    /// Runs a frame with a window over the left half.
    void frame(const std::function<void()>& fill) {
        gui.begin_frame(window.next_frame().value_or(mingl::Frame()));
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({100, 100});
        ImGui::Begin("Test", nullptr, ImGuiWindowFlags_NoDecoration);
        fill();
        ImGui::End();
        gui.end_frame();
    }

    mingl::Image picture(const std::function<void(ImDrawList&)>& fill,
                         const glm::vec4& background = {0, 0, 0, 1}) {
        gui.begin_frame(window.next_frame().value_or(mingl::Frame()));
        fill(*ImGui::GetForegroundDrawList());
        const mingl::Pass clear(window.device(), {.clear_color = background});
        gui.draw();
        return window.device().read_pixels();
    }

    void tap(mingl::Button button) {
        input.send_button(button, true);
        input.send_button(button, false);
    }

    mingl::Window window = test::headless({200, 100});
    mingl::Input& input = window.input();
    xgfx::ImGuiLayer gui{window};
};

float largest_difference(const mingl::Image& first, const mingl::Image& second, int from_x = 0,
                         int to_x = 200) {
    float largest = 0.0F;
    for (int y = 0; y < 100; ++y) {
        for (int x = from_x; x < to_x; ++x) {
            largest = std::max(largest, std::abs(first.pixel({x, y}).g - second.pixel({x, y}).g));
        }
    }
    return largest;
}

}  // namespace

TEST_CASE_METHOD(Gui, "ImGui's colours are sRGB, and its clip rectangles count from the top left") {
    const mingl::Image shown = picture([](ImDrawList& list) {
        list.PushClipRect({10, 20}, {50, 40});
        list.AddRectFilled({0, 0}, {200, 100}, IM_COL32(51, 102, 153, 255));
        list.PopClipRect();
    });
    for (const glm::ivec2 inside : {glm::ivec2(10, 20), glm::ivec2(49, 39)}) {
        CHECK_NEAR(shown.pixel(inside), glm::vec4(0.2F, 0.4F, 0.6F, 1.0F), 0.01F);
    }
    for (const glm::ivec2 outside : {glm::ivec2(9, 20), {10, 19}, {50, 39}, {49, 40}}) {
        CHECK(shown.pixel(outside) == glm::vec4(0, 0, 0, 1));
    }
}

TEST_CASE_METHOD(Gui, "ImGui's faint colours mix with a dark window about as they would in sRGB") {
    const mingl::Image shown = picture(
        [](ImDrawList& list) {
            list.AddRectFilled({0, 0}, {100, 100}, IM_COL32(255, 255, 255, 51));
            list.AddRectFilled({100, 0}, {200, 100}, IM_COL32(0, 0, 0, 102));
        },
        mingl::srgb(0x333333));
    CHECK(shown.pixel({50, 50}).g == Approx(0.8 * 0.2 + 0.2).margin(0.03));
    CHECK(shown.pixel({150, 50}).g == Approx(0.6 * 0.2).margin(0.03));
}

TEST_CASE_METHOD(Gui, "ImGui draws a glyph as the overlay does, at any size, and can cut it") {
    const float scale = GENERATE(1.0F, 3.0F);
    const mingl::Image whole = picture([&](ImDrawList& list) {
        list.AddText(nullptr, 16 * scale, {20, 10}, IM_COL32_WHITE, "Å");
    });
    const ImVec4 clip(0, 0, 20 + 4 * scale, 100);
    const mingl::Image cut = picture([&](ImDrawList& list) {
        list.AddText(nullptr, 16 * scale, {20, 10}, IM_COL32_WHITE, "Å", nullptr, 0, &clip);
    });
    const mingl::Image black = picture([](ImDrawList& /*list*/) {});
    // An em is 14 of a line's 16 pixels, and the baseline is at 13.
    xgfx::Overlay overlay(window.device());
    overlay.text("Å", {20, 10 + 13 * scale - xgfx::Font().baseline(14 * scale)},
                 {.size = 14 * scale});
    overlay.draw();
    CHECK(largest_difference(whole, black) > 0.8F);
    CHECK(largest_difference(whole, window.device().read_pixels()) < 0.02F);
    CHECK(largest_difference(whole, cut, 0, static_cast<int>(clip.z)) < 0.02F);
    CHECK(largest_difference(black, cut, static_cast<int>(clip.z)) == 0.0F);
}

TEST_CASE_METHOD(Gui, "ImGui shows an image upright, after more vertices than 16 bits count") {
    const mingl::Image image = test::image_of({1, 2}, {0xFF0000FF, 0x0000FFFF});
    const mingl::Image shown = picture([&](ImDrawList& list) {
        for (int index = 0; index < 17'000; ++index) {
            list.AddRectFilled({150, 0}, {151, 1}, IM_COL32_WHITE);
        }
        list.AddImage(gui.texture_id(image), {0, 0}, {100, 100});
    });
    CHECK(shown.pixel({50, 5}) == glm::vec4(1, 0, 0, 1));
    CHECK(shown.pixel({50, 95}) == glm::vec4(0, 0, 1, 1));
    CHECK_ERROR(gui.texture_id(mingl::Image()), invalid_argument, "empty");
}

TEST_CASE_METHOD(Gui,
                 "A click between two frames presses a button, and the game gets only others") {
    int clicks = 0;
    int shots = 0;
    for (const float x : {30.0F, 150.0F}) {
        input.send_cursor({x, 30});
        for (int index = 0; index < 7; ++index) {
            if (index == 3) {
                tap(MouseButton::left);
            }
            frame([&] { clicks += ImGui::Button("Go", {60, 60}) ? 1 : 0; });
            shots += input.pressed(MouseButton::left) ? 1 : 0;
        }
        CHECK(clicks == 1);
        CHECK(shots == (x > 100 ? 1 : 0));
    }
}

TEST_CASE_METHOD(Gui, "A field takes keys in their order, by the layout, and from the game") {
    std::array<char, 32> text{};
    const auto run = [&](int count) {
        for (int index = 0; index < count; ++index) {
            frame([&] {
                if (ImGui::IsWindowAppearing()) {
                    ImGui::SetKeyboardFocusHere();
                }
                ImGui::InputText("Name", text.data(), text.size());
            });
            CHECK((input.text().empty() && !input.pressed(Key::backspace)));
        }
    };
    run(4);
    input.send_text("Zoëx");
    tap(Key::backspace);
    input.send_text("模型");
    run(4);
    CHECK(std::string(text.data()) == "Zoë模型");

    input.send_key_name(Key::q, "a");  // As in France.
    input.send_button(Key::left_control, true);
    tap(Key::q);
    tap(Key::x);
    input.send_button(Key::left_control, false);
    run(4);
    CHECK(text[0] == 0);
    CHECK(input.clipboard() == "Zoë模型");
    tap(Key::enter);
    run(3);
    tap(Key::w);
    CHECK(input.pressed(Key::w));
}

TEST_CASE_METHOD(Gui, "ImGui's text and style follow the display's scale") {
    const float padding = ImGui::GetStyle().WindowPadding.x;
    gui.begin_frame({.seconds = 0.0F, .size = {200, 100}, .display_scale = 2.0F});
    CHECK(ImGui::GetFontSize() == 32.0F);
    CHECK(ImGui::GetStyle().WindowPadding.x == 2 * padding);
    gui.begin_frame({});  // It is minimised, and the frame before was never drawn.
    gui.draw();
    CHECK_ERROR(gui.set_font_size(0), invalid_argument, "4 to 128");
}

TEST_CASE_METHOD(Gui, "A steady frame of ImGui allocates nothing") {
    const auto run = [this] {
        frame([] { ImGui::Button("Go"); });
        gui.draw();
    };
    for (int index = 0; index < 3; ++index) {
        run();
    }
    CHECK(test::count_allocations(run) == 0);
}
