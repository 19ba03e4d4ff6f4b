#pragma once

#include "adventure/lobby.hpp"
#include "adventure/session.hpp"

namespace adventure {

/// What the player has picked in a menu.
enum class Pick { nothing, play, resume, together, restart, next_island, title, quit };

/// The menus of the title, the pause and the ending. The first two lead to the options.
class Menus {
public:
    explicit Menus(Settings& settings) : settings_(&settings) {}

    [[nodiscard]] Pick title(bool has_save);
    [[nodiscard]] Pick pause(Role role);
    [[nodiscard]] Pick ending(Role role);

    [[nodiscard]] bool shows_options() const { return page_ != Page::none; }

    xgfx::Ui ui;
    std::string message;  ///< Each menu shows it, if it is not empty.

private:
    enum class Page { none, sound, picture, controls };

    void show_message();
    void options();
    void sound_page();
    void picture_page();
    void controls_page();

    Settings* settings_;
    Page page_ = Page::none;
};

}  // namespace adventure
