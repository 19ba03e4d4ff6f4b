#include <xgame/fixed_step.hpp>

#include <xcore/error.hpp>

#include <algorithm>
#include <cmath>

namespace xgame {
namespace {

float checked(const char* name, float value) {
    if (!std::isnormal(value) || value < 0.0F) {
        xcore::reject("a fixed step's ", name, " must be positive and finite, not ", value);
    }
    return value;
}

}  // namespace

FixedStep::FixedStep(const FixedStepOptions& options)
    : tick_seconds_(1.0F / checked("rate", options.rate)),
      most_due_(std::max(
          1.0F, std::floor(checked("max_catch_up", options.max_catch_up) * options.rate))) {}

void FixedStep::advance(float seconds) {
    if (!std::isfinite(seconds) || seconds < 0.0F) {
        xcore::reject("a frame's seconds must be finite and not negative, not ", seconds);
    }
    // Dividing by the rounded length makes frames of 1.0F / rate exactly one tick each.
    due_ += static_cast<double>(seconds) / tick_seconds_;
    if (due_ >= most_due_ + 1.0) {
        due_ = most_due_ + std::fmod(due_, 1.0);
    }
}

bool FixedStep::next_tick() {
    if (due_ < 1.0) {
        return false;
    }
    due_ -= 1.0;
    ++ticks_;
    return true;
}

float FixedStep::fraction() const {
    return static_cast<float>(std::min(due_, 1.0));
}

}  // namespace xgame
