#include "server/input_queue.hpp"

#include <xcore/error.hpp>

namespace xworld::detail {
namespace {

// So many inputs are kept in hand, which covers two lost packets or a frame of three ticks.
constexpr int cushion = 2;
constexpr float repeat_seconds = 0.25F;
constexpr float stall_seconds = 0.5F;  // A longer queue is no jitter, and is cut short at once.

}  // namespace

// What does not fit is not acknowledged, so an honest client sends it again.
void InputQueue::receive(Coder& coder, InputCoder& inputs, std::int64_t first, InputValue& value) {
    inputs.reset();
    for (std::int64_t number = first; inputs.more(coder, false); ++number) {
        if (number >= first + max_queued_inputs) {
            xcore::fail(xcore::ErrorCode::too_large, "a packet has too many inputs");
        }
        inputs.code(coder, incoming_);
        if (number == received_ + 1 && number - applied_ <= max_queued_inputs) {
            xcore::with_context("an input is not valid", [&] { value.read(incoming_.words); });
            entry(number).timed = incoming_;
            entry(number).buttons = value.buttons();
            received_ = number;
        }
    }
}

void InputQueue::skip_excess(float seconds) {
    shortest_ = std::min(shortest_, received_ - applied_);
    window_seconds_ += seconds;
    if (static_cast<float>(received_ - applied_) * seconds > stall_seconds) {
        excess_ = 2 * max_queued_inputs;  // The client may hold as many again.
        window_seconds_ = 0.0F;
    }
    if (window_seconds_ >= 1.0F) {
        excess_ = shortest_ > 2 * cushion + 1 ? shortest_ - cushion - 1 : 0;
        shortest_ = max_queued_inputs;
        window_seconds_ = 0.0F;
    }
    while (excess_ > 0 && received_ - applied_ > cushion + 1 &&
           entry(applied_ + 1).buttons == last_.buttons &&
           entry(applied_ + 2).buttons == last_.buttons) {
        ++applied_;
        --excess_;
        --shortest_;
    }
}

void InputQueue::take(float seconds, InputValue& value) {
    skip_excess(seconds);
    const bool has_one = received_ > applied_;
    if (has_one && waited_ == cushion) {
        last_ = entry(++applied_);
        starved_seconds_ = 0.0F;
        value.read(last_.timed.words);
        return;
    }
    missed_ += waited_ == cushion ? 1 : 0;
    waited_ += has_one ? 1 : 0;
    starved_seconds_ += seconds;
    value.read(starved_seconds_ <= repeat_seconds ? last_.timed.words : value.neutral());
    value.release();
}

void InputQueue::skip_all() {
    applied_ = received_;
    waited_ = 0;
    starved_seconds_ = FLT_MAX;
}

}  // namespace xworld::detail
