#pragma once

#include "peer.hpp"

namespace xworld::detail {

/// The jitter buffer of one player's input. It gives exactly one input for each tick, whatever
/// arrives, so that neither sending more nor sending less changes how fast the player's time runs.
///
/// When it is empty it repeats the last input with its buttons released, and soon gives a neutral
/// one. The late inputs are still applied, so the queue grows to what the link needs. When it has
/// been longer than that for a second, or after a stall, it skips inputs in which no button
/// changes.
class InputQueue {
public:
    /// Reads the inputs that follow a header, and checks them with `value`. Throws an `Error` if
    /// one is not valid.
    void receive(Coder& coder, InputCoder& inputs, std::int64_t first, InputValue& value);
    /// Puts this tick's input in `value`.
    void take(float seconds, InputValue& value);
    /// Counts all that it holds as applied.
    void skip_all();

    [[nodiscard]] std::int64_t received() const { return received_; }
    [[nodiscard]] std::int64_t applied() const { return applied_; }
    [[nodiscard]] std::uint64_t missed() const { return missed_; }
    /// Returns the tick that the player saw when they gave the current input.
    [[nodiscard]] double seen() const {
        return static_cast<double>(last_.timed.seen) / parts_of_a_tick;
    }

private:
    struct Entry {
        TimedInput timed{};
        std::uint64_t buttons = 0;
    };

    [[nodiscard]] Entry& entry(std::int64_t number) {
        return ring_[static_cast<std::size_t>(number % max_queued_inputs)];
    }
    void skip_excess(float seconds);

    std::array<Entry, max_queued_inputs> ring_{};
    Entry last_;
    TimedInput incoming_;
    std::int64_t received_ = 0;
    std::int64_t applied_ = 0;
    std::uint64_t missed_ = 0;
    int waited_ = 0;  // The ticks for which the first input has been held back.
    float starved_seconds_ = FLT_MAX;
    float window_seconds_ = 0.0F;
    std::int64_t shortest_ = max_queued_inputs;  // In this window.
    std::int64_t excess_ = 0;
};

}  // namespace xworld::detail
