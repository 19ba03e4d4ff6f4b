#include "adventure/menus.hpp"

namespace adventure {
namespace {

void offer(xgfx::Ui& ui, const char* label, Pick meaning, Pick& pick) {
    pick = ui.button(label) ? meaning : pick;
}

const char* way_out(Role role) {
    constexpr std::array labels{"Back to the title", "End the game for all", "Leave the game"};
    return labels.at(static_cast<std::size_t>(role));
}

}  // namespace

void Menus::show_message() {
    if (!message.empty()) {
        ui.label(message, {.size = 17.0F, .align = xgfx::TextAlign::center});
    }
}

Pick Menus::title(bool has_save) {
    Pick pick = Pick::nothing;
    if (shows_options()) {
        options();
        return pick;
    }
    ui.panel({.anchor = xgfx::Anchor::bottom, .offset = {0, -48}, .width = 300}, [&] {
        show_message();
        pick = ui.button("Continue", {.enabled = has_save}) ? Pick::resume : pick;
        offer(ui, "Set out", Pick::play, pick);
        offer(ui, "Play together", Pick::together, pick);
        ui.row([&] {
            page_ = ui.button("Options") ? Page::sound : page_;
            offer(ui, "Quit", Pick::quit, pick);
        });
    });
    return pick;
}

Pick Menus::pause(Role role) {
    Pick pick = Pick::nothing;
    if (shows_options()) {
        options();
        return pick;
    }
    ui.panel(
        {.title = role == Role::alone ? "Paused" : "The game goes on", .width = 340, .modal = true},
        [&] {
            show_message();
            offer(ui, "Go on", Pick::play, pick);
            page_ = ui.button("Options") ? Page::sound : page_;
            if (role != Role::guest) {
                offer(ui, "Start again", Pick::restart, pick);
            }
            offer(ui, way_out(role), Pick::title, pick);
            offer(ui, "Quit", Pick::quit, pick);
        });
    return ui.back() ? Pick::play : pick;
}

Pick Menus::ending(Role role) {
    Pick pick = Pick::nothing;
    ui.panel({.anchor = xgfx::Anchor::bottom, .offset = {0, -48}, .width = 300}, [&] {
        if (role == Role::guest) {
            ui.label("The host picks what comes next.",
                     {.size = 17.0F, .align = xgfx::TextAlign::center});
        } else {
            offer(ui, "A new island", Pick::next_island, pick);
            offer(ui, "This one again", Pick::restart, pick);
        }
        offer(ui, way_out(role), Pick::title, pick);
    });
    return pick;
}

// It hangs from the top, so that its tabs stay where they are from page to page.
void Menus::options() {
    const auto tab = [&](const char* label, Page page) {
        page_ = ui.button(label, {.selected = page_ == page}) ? page : page_;
    };
    ui.panel({.title = "Options",
              .anchor = xgfx::Anchor::top,
              .offset = {0, 50},
              .width = 680,
              .modal = true},
             [&] {
                 ui.row([&] {
                     tab("Sound", Page::sound);
                     tab("Picture", Page::picture);
                     tab("Controls", Page::controls);
                 });
                 ui.space(6);
                 if (page_ == Page::sound) {
                     sound_page();
                 } else if (page_ == Page::picture) {
                     picture_page();
                 } else {
                     controls_page();
                 }
                 ui.space(6);
                 ui.row([&] {
                     if (page_ == Page::controls && ui.button("Default controls")) {
                         settings_->actions.reset();
                     }
                     if (ui.button("Back") || ui.back()) {
                         page_ = Page::none;
                     }
                 });
             });
}

void Menus::sound_page() {
    ui.slider("Volume", settings_->master_volume);
    ui.slider("Music", settings_->music_volume);
    ui.slider("Effects", settings_->effects_volume);
}

void Menus::picture_page() {
    ui.choice("Camera", settings_->camera, {"Isometric", "Perspective", "Over the shoulder"});
    ui.slider("Camera shake", settings_->shake, {.highest = 2.0F, .step = 0.1F});
    ui.toggle("Shadows", settings_->shadows);
    ui.toggle("Smooth edges, from the next start", settings_->smooth_edges);
    ui.toggle("Full screen", settings_->fullscreen);
}

void Menus::controls_page() {
    ui.list({.height = 330}, [&] { ui.key_binders(settings_->actions); });
    ui.label("Pick a key to change it. Delete, a right click or X on a gamepad clears it.",
             {.size = 15.0F, .color = ui.theme().dim_text, .align = xgfx::TextAlign::center});
}

}  // namespace adventure
