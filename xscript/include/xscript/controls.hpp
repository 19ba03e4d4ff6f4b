#pragma once

#include <xgame/actions.hpp>

#include <memory>

namespace xscript {

class Scripts;

/// A mod may define this many actions.
inline constexpr std::size_t max_mod_actions = 16;

/// Lets scripts define and read actions, through the table `input`. It needs no window, so a server
/// or a test can use it. Make it before the scripts run, and keep it for as long as they do.
///
///     input.action("jump", { "Space", "Pad A" })
///     if input.pressed("jump") then ... end
///
/// A press is seen by exactly one tick, and by the drawing of exactly one frame.
class Controls {
public:
    /// A game with a `StateStack` gives that stack's `input()`, which must outlive this.
    explicit Controls(Scripts& scripts, xgame::TickInput* ticks = nullptr);
    Controls(const Controls&) = delete;
    Controls& operator=(const Controls&) = delete;
    ~Controls();

    /// Reads a frame's input. Call it before the frame's ticks. `input` must last until the next
    /// call, since it names the buttons in hints.
    void update(const xcore::Input& input);

    /// Defines an action that scripts can read too. If one has that name, it gets these defaults,
    /// and keeps what the player has bound. Throws if there would be more than 128.
    void add(const xcore::Action& action);
    /// Returns the actions, for a settings file or a menu. The reference stays valid.
    [[nodiscard]] xgame::Actions& actions();
    /// Returns whether the calling script is in a tick, and not in a frame.
    [[nodiscard]] bool is_ticking() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xscript
