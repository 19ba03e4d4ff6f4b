#pragma once

#include <xgame/fixed_step.hpp>
#include <xgame/tick_input.hpp>

#include <memory>
#include <vector>

namespace xgame {

class StateStack;

/// A part of a game, such as its title screen, its play or its pause menu. What it has as members,
/// such as a scene and its `Objects`, lives until it is popped.
class GameState {
public:
    GameState() = default;
    GameState(const GameState&) = delete;
    GameState& operator=(const GameState&) = delete;
    virtual ~GameState() = default;

    /// At the fixed rate, while it is on top.
    virtual void tick(const Tick& /*tick*/) {}
    /// After a frame's ticks, while it is on top or has only overlays above it.
    virtual void frame(const Frame& /*frame*/) {}
    /// Whether the state below still gets frames, in which its time stands still.
    [[nodiscard]] virtual bool is_overlay() const { return false; }

protected:
    /// These throw in the constructor, when it is on no stack yet.
    [[nodiscard]] StateStack& stack() const;
    [[nodiscard]] const TickInput& input() const;

private:
    friend class StateStack;
    StateStack* stack_ = nullptr;
};

/// Owns a game's states and runs the top one at a fixed rate. A change that is asked for during
/// `update` waits until that tick or frame is over, so a state can pop itself.
class StateStack {
public:
    /// Throws as `FixedStep` does.
    explicit StateStack(const FixedStepOptions& options = {}) : fresh_clock_(options) {}
    StateStack(const StateStack&) = delete;
    StateStack& operator=(const StateStack&) = delete;
    /// Destroys the states from the top down. Their destructors find it empty: a pop does nothing,
    /// and a state that they push is destroyed without running.
    ~StateStack();

    /// Makes a `State` from `arguments` at once, and puts it on top.
    template <typename State, typename... Arguments>
    State& push(Arguments&&... arguments) {
        return static_cast<State&>(
            change(0, std::make_unique<State>(std::forward<Arguments>(arguments)...)));
    }
    /// The same, in place of the top one. Throws if there is none.
    template <typename State, typename... Arguments>
    State& replace(Arguments&&... arguments) {
        return static_cast<State&>(
            change(1, std::make_unique<State>(std::forward<Arguments>(arguments)...)));
    }
    /// Throws if there are fewer than `count`.
    void pop(std::size_t count = 1);
    void clear() { pop(size()); }

    /// Runs the ticks that are due after `seconds` more, and then one frame. Throws if they are
    /// negative or not finite, or if called from a state.
    void update(float seconds);

    /// Feed it before `update`.
    [[nodiscard]] TickInput& input() { return input_; }
    /// Counting the changes that wait.
    [[nodiscard]] std::size_t size() const { return is_closing_ ? 0 : kept_ + pushed_.size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }

private:
    // A clock for each state keeps a paused one's fraction where it was.
    struct Entry {
        std::unique_ptr<GameState> state;
        FixedStep clock;
    };

    GameState& change(std::size_t pops, std::unique_ptr<GameState> state);
    void plan_pops(std::size_t count);
    void destroy_next();
    bool apply_changes();
    void run_ticks(float seconds);
    void run_frame(float seconds);

    FixedStep fresh_clock_;
    TickInput input_;
    std::vector<Entry> entries_;
    // The stack to come: the first `kept_` entries, and then `pushed_`.
    std::size_t kept_ = 0;
    std::vector<std::unique_ptr<GameState>> pushed_;
    std::vector<std::unique_ptr<GameState>> dropped_;  // Popped again before they were on it.
    bool is_busy_ = false;
    bool is_closing_ = false;
};

}  // namespace xgame
