#pragma once

#include <xgfx/overlay.hpp>

#include <mingl/window.hpp>

namespace xscript {

class Scripts;

struct ConsoleOptions {
    /// Opens and closes it. With Shift the key types, since Lua needs `~`.
    xcore::Key key = xcore::Key::grave;
    /// While it is closed, a script's fault is shown at the top of the window.
    bool shows_faults = true;
    xgfx::Font font{};
};

/// A panel in which the player types Lua. It also shows what is printed and logged, and each fault.
/// While it is open, the game sees no keys, mouse or gamepads. A game adds it in two lines:
///
///     xscript::Console console(scripts);
///     while (const auto frame = console.next_frame(window)) { ... }
///
/// It passes prints and the log on to the sinks that were there, and puts those back at its end.
class Console {
public:
    /// The scripts must outlive it.
    explicit Console(Scripts& scripts, const ConsoleOptions& options = {});
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console();

    /// Takes the place of `Window::next_frame`. It draws the console over the finished frame, and
    /// calls `update` for the new one. It must always be given the same window.
    [[nodiscard]] std::optional<mingl::Frame> next_frame(mingl::Window& window);

    /// A game that cannot use that calls these two. `update` acts on what was typed, and comes
    /// before anything else reads the input. `end` comes after `Ui::end`, and adds the console to
    /// the overlay if there is one.
    void update(xcore::Input& input, const mingl::Frame& frame);
    void end(xcore::Input& input, xgfx::Overlay* overlay = nullptr);

    [[nodiscard]] bool is_open() const;
    void set_open(bool open);
    /// Runs a line as if it had been typed. One that starts with `@NAME ` runs in that mod.
    void enter(std::string_view line);
    /// Returns what is being typed.
    [[nodiscard]] std::string_view line() const;
    /// Returns the last 1,000 lines that it has shown, each with its newline.
    [[nodiscard]] std::string transcript() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xscript
