#pragma once

#include "image.hpp"

namespace xworld::detail {

/// Says which of the server's ticks a client shows. It runs far enough behind the arriving
/// snapshots to bridge one that is lost and the link's jitter, which it estimates as TCP does. It
/// gets there by running up to a tenth faster or slower, which also absorbs the drift of two
/// clocks.
class PlaybackClock {
public:
    void note_snapshot(NetTick tick, NetTick interval);
    /// Is called once in each tick. The clock never goes back, nor past the newest snapshot.
    void advance(float tick_seconds);

    [[nodiscard]] double now() const { return now_; }
    [[nodiscard]] NetTick newest() const { return newest_; }
    /// Returns how many ticks it means to be behind.
    [[nodiscard]] double delay() const;

private:
    void measure(float tick_seconds);

    double now_ = 0.0;
    double arriving_ = 0.0;  // The tick that would arrive now, on average.
    double jitter_ = 0.0;
    NetTick newest_ = 0;
    NetTick measured_ = 0;
    NetTick interval_ = 1;
};

}  // namespace xworld::detail
