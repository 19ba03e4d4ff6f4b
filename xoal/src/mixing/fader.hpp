#pragma once

#include <algorithm>
#include <cmath>

namespace xoal::detail {

/// A number that moves to its target at a steady rate.
class Fader {
public:
    explicit Fader(float value = 1.0F) : value_(value), target_(value) {}

    /// Asking again for a fade that is under way does not start it anew, so it can be done in
    /// every frame.
    void fade_to(float target, float seconds) {
        if (seconds < 1e-4F) {
            value_ = target;
        } else {
            const float rate = std::abs(target - value_) / seconds;
            rate_ = target == target_ ? std::max(rate, rate_) : rate;
        }
        target_ = target;
    }

    /// Returns the new value.
    float advance(float seconds) {
        if (value_ != target_) {
            const float step = rate_ * seconds;
            value_ = std::clamp(target_, value_ - step, value_ + step);
        }
        return value_;
    }

    [[nodiscard]] float value() const { return value_; }
    [[nodiscard]] float target() const { return target_; }

private:
    float value_;
    float target_;
    float rate_ = 0.0F;
};

}  // namespace xoal::detail
