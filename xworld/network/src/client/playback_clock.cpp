#include "client/playback_clock.hpp"

#include <cmath>

namespace xworld::detail {
namespace {

// An error of more seconds than this is a pause or a stall, and is not caught up gently.
constexpr double leap_seconds = 0.5;

}  // namespace

double PlaybackClock::delay() const {
    return 2.0 * static_cast<double>(interval_) + 0.5 + 3.0 * jitter_;
}

void PlaybackClock::note_snapshot(NetTick tick, NetTick interval) {
    if (tick > newest_) {
        newest_ = tick;
        interval_ = interval;
    }
}

// Only a tick's newest snapshot counts, or those that piled up in a stall would pass for jitter.
void PlaybackClock::measure(float tick_seconds) {
    const double error = static_cast<double>(newest_) - arriving_;
    if (measured_ == 0 || std::abs(error) * tick_seconds > leap_seconds) {
        arriving_ = static_cast<double>(newest_);
    } else {
        arriving_ += error / 8;
        jitter_ += (std::abs(error) - jitter_) / 16;
    }
    measured_ = newest_;
}

void PlaybackClock::advance(float tick_seconds) {
    if (newest_ == 0) {
        return;
    }
    if (measured_ != newest_) {
        measure(tick_seconds);
    }
    const double target = arriving_ - delay();
    const double error = target - (now_ + 1.0);
    if (now_ == 0.0 || error * tick_seconds > leap_seconds) {
        now_ = std::max(target, 0.5);
    } else {
        const double slowest = error < -delay() ? -0.5 : -0.1;
        now_ += 1.0 + std::clamp(error * 2.0 * tick_seconds, slowest, 0.1);
    }
    now_ = std::min(now_, static_cast<double>(newest_));
    arriving_ += 1.0;
}

}  // namespace xworld::detail
