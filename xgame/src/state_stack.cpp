#include <xgame/state_stack.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "scoped_flag.hpp"

namespace xgame {

StateStack& GameState::stack() const {
    if (stack_ == nullptr) {
        xcore::reject("a game state is on no stack until its constructor has returned");
    }
    return *stack_;
}

const TickInput& GameState::input() const {
    return stack().input();
}

StateStack::~StateStack() {
    is_busy_ = true;
    is_closing_ = true;
    while (!dropped_.empty() || !pushed_.empty() || !entries_.empty()) {
        destroy_next();
    }
}

void StateStack::pop(std::size_t count) {
    plan_pops(count);
    if (!is_busy_) {
        apply_changes();
    }
}

GameState& StateStack::change(std::size_t pops, std::unique_ptr<GameState> state) {
    plan_pops(pops);
    state->stack_ = this;
    GameState& added = *pushed_.emplace_back(std::move(state));
    if (!is_busy_) {
        apply_changes();
    }
    return added;
}

void StateStack::plan_pops(std::size_t count) {
    if (is_closing_) {
        return;
    }
    if (count > size()) {
        xcore::reject("cannot pop ", count, " of a stack's ", size(), " game states");
    }
    for (; count > 0 && !pushed_.empty(); --count) {
        dropped_.push_back(std::move(pushed_.back()));
        pushed_.pop_back();
    }
    kept_ -= count;
}

// From the top, since a state may refer to those below it. It is out of its list before its
// destructor runs, which may add to the lists.
void StateStack::destroy_next() {
    std::unique_ptr<GameState> leaving;
    if (!dropped_.empty()) {
        leaving = std::move(dropped_.back());
        dropped_.pop_back();
    } else if (is_closing_ && !pushed_.empty()) {
        leaving = std::move(pushed_.back());
        pushed_.pop_back();
    } else {
        leaving = std::move(entries_.back().state);
        entries_.pop_back();
    }
}

// Returns whether the top has changed. A destructor may ask for more changes.
bool StateStack::apply_changes() {
    const ScopedFlag busy(is_busy_);
    const bool changes = entries_.size() > kept_ || !pushed_.empty();
    while (!dropped_.empty() || entries_.size() > kept_) {
        destroy_next();
    }
    for (std::unique_ptr<GameState>& state : pushed_) {
        entries_.push_back({std::move(state), fresh_clock_});
    }
    pushed_.clear();
    kept_ = entries_.size();
    return changes;
}

void StateStack::update(float seconds) {
    if (is_busy_) {
        xcore::reject("a game state cannot update its own stack");
    }
    FixedStep(fresh_clock_).advance(seconds);  // Refuses bad seconds, even with no state.
    const ScopedFlag busy(is_busy_);
    apply_changes();  // Those of an update that threw.
    run_ticks(seconds);
    run_frame(seconds);
    apply_changes();
}

void StateStack::run_ticks(float seconds) {
    const xcore::ProfileScope scope("Game ticks");
    if (entries_.empty()) {
        return;
    }
    Entry& top = entries_.back();
    top.clock.advance(seconds);
    while (top.clock.next_tick()) {
        input_.next_tick();
        top.state->tick({top.clock.tick_seconds()});
        if (apply_changes()) {
            return;
        }
    }
}

void StateStack::run_frame(float seconds) {
    const xcore::ProfileScope scope("Game frame");
    std::size_t lowest = entries_.empty() ? 0 : entries_.size() - 1;
    while (lowest > 0 && entries_[lowest].state->is_overlay()) {
        --lowest;
    }
    for (std::size_t index = lowest; index < entries_.size(); ++index) {
        const Entry& entry = entries_[index];
        entry.state->frame({index + 1 == entries_.size() ? seconds : 0.0F, entry.clock.fraction()});
    }
}

}  // namespace xgame
