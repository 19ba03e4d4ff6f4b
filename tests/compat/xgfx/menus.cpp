// Widgets, as docs/menus.md shows them.

#include <xgfx/xgfx.hpp>

#include "compat/check.hpp"

TEST_CASE("A menu edits its variables, and keeps its input from the game") {
    mingl::Window window({.size = {64, 64}, .headless = true});
    mingl::Input& input = window.input();
    xgfx::Overlay overlay(window.device());
    xgfx::Ui ui({.scale = 0.5F, .button = {.radius = 2}});
    xcore::Keymap keys({{"jump", {mingl::Key::space}}});
    std::string name;
    float volume = 0.5F;
    int number = 1;
    bool is_on = false;
    bool went_back = false;
    const auto frame_after = [&](mingl::Key key) {
        input.send_button(key, true);
        input.send_button(key, false);
        ui.begin(input, window.next_frame().value_or(mingl::Frame()));
        ui.panel(
            {.title = "Options", .background = false, .modal = true, .takes_focus = true}, [&] {
                ui.toggle("On", is_on);
                ui.slider("Volume", volume,
                          {.lowest = 0, .highest = 2, .step = 0.25F, .text = "Loud"});
                ui.text_field("Name", name, {.placeholder = "Nobody", .max_length = 3});
                ui.row({.width = 90, .enabled = false}, [&] {
                    ui.label("Text",
                             {.size = 9.0F, .color = compat::red, .align = xgfx::TextAlign::right});
                    ui.space();
                    ui.progress_bar("Loading", 0.5F);
                    ui.slider("Lives", number, 1, 3);
                    ui.choice("Size", number, {"Small", "Large"});
                    ui.key_binder(keys, "jump", {.keys = 1, .gamepad_buttons = 0});
                });
                went_back = ui.back();
            });
        ui.end(overlay);
        overlay.set_clip(mingl::Rect{.size = {9, 9}});
        overlay.box({}, {20, 20}, {.radius = 4, .edge = compat::red, .edge_width = 1, .blur = 2});
        overlay.draw();
    };
    for (const mingl::Key key :
         {mingl::Key::enter, mingl::Key::enter, mingl::Key::down, mingl::Key::right}) {
        frame_after(key);
    }
    CHECK((is_on && volume == 0.75F && ui.feedback() == xgfx::UiFeedback::changed));
    frame_after(mingl::Key::tab);
    input.set_clipboard("Zoë B");
    input.send_text(input.clipboard());
    frame_after(mingl::Key::enter);
    CHECK((name == "Zoë" && input.text().empty() && ui.focused() == "Name" && ui.rect_of("Name")));
    frame_after(mingl::Key::escape);
    CHECK((went_back && !input.pressed(mingl::Key::escape) && input.cursor_claimed()));
}
