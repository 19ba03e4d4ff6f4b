#pragma once

#include <cstdint>

namespace xgame {

struct FixedStepOptions {
    float rate = 60.0F;  ///< Logic ticks a second.
    /// The most seconds that are caught up in one frame, though never less than one tick. After a
    /// longer stall the game loses time, rather than fall further behind with every frame.
    float max_catch_up = 0.25F;
};

/// One step of logic.
struct Tick {
    float seconds = 0.0F;  ///< The same for every tick.
};

/// One picture.
struct Frame {
    float seconds = 0.0F;   ///< Since the last frame. 0 while paused.
    float fraction = 0.0F;  ///< How far to draw things from their last tick but one to their last.
};

/// Turns frames of any length into logic ticks of one length:
///
///     clock.advance(frame_seconds);
///     while (clock.next_tick()) { simulate(clock.tick_seconds()); }
///     draw(mix(previous, current, clock.fraction()));
class FixedStep {
public:
    /// Throws unless both options are positive and finite.
    explicit FixedStep(const FixedStepOptions& options = {});

    /// Adds a frame's time. Throws if it is negative or not finite.
    void advance(float seconds);
    /// Takes one tick, if one is due.
    [[nodiscard]] bool next_tick();

    [[nodiscard]] float tick_seconds() const { return tick_seconds_; }
    /// How far the present is past the last tick, from 0 to 1.
    [[nodiscard]] float fraction() const;
    /// How many ticks have been taken.
    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

private:
    float tick_seconds_;
    double most_due_;  // In ticks, as is the next.
    double due_ = 0.0;
    std::uint64_t ticks_ = 0;
};

}  // namespace xgame
