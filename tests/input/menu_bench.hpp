#pragma once

#include <xgfx/ui.hpp>

#include "support/catch.hpp"

#include <functional>

namespace test {

/// A menu without a device, and a player for it.
struct MenuBench {
    /// Shows one panel of these widgets from now on.
    void show(const std::function<void()>& widgets) {
        menu = [this, widgets] { ui.panel({.title = "Menu"}, widgets); };
        frame();
    }
    /// The game reads the input before the menu does, as it usually will.
    void frame(int count = 1) {
        for (; count > 0; --count) {
            game_saw +=
                input.any_pressed() || !input.text().empty() || input.wheel().y != 0 ? 1 : 0;
            ui.begin(input, {.seconds = 1.0F / 60, .size = size});
            menu();
            ui.end();
            input.begin_frame();
        }
    }
    void tap(mingl::Button button, int count = 1) {
        for (; count > 0; --count) {
            input.send_button(button, true);
            frame();
            input.send_button(button, false);
            frame();
        }
    }
    void tap_with(mingl::Key modifier, mingl::Key key, int count = 1) {
        input.send_button(modifier, true);
        tap(key, count);
        input.send_button(modifier, false);
    }
    void type(std::string_view text) {
        input.send_text(text);
        frame();
    }
    [[nodiscard]] mingl::Rect rect(std::string_view label, int skip = 0) const {
        const std::optional<mingl::Rect> found = ui.rect_of(label, skip);
        INFO(label);
        REQUIRE(found);
        return found.value_or(mingl::Rect());
    }
    /// Moves the cursor to a share of a widget's width.
    void point_at(std::string_view label, float share = 0.5F, int skip = 0) {
        const mingl::Rect area = rect(label, skip);
        input.send_cursor(glm::vec2(area.position) + glm::vec2(area.size) * glm::vec2(share, 0.5F));
    }
    void click(std::string_view label, float share = 0.5F, int skip = 0) {
        point_at(label, share, skip);
        tap(mingl::MouseButton::left);
    }
    [[nodiscard]] std::string focused() const { return std::string(ui.focused()); }

    mingl::Input input;
    xgfx::Ui ui;
    glm::ivec2 size{1280, 720};
    std::function<void()> menu;
    int game_saw = 0;  ///< The frames in which something reached the game.
};

}  // namespace test
