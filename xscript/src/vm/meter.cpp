// Work is counted wherever it can be: instructions by Lua's hook, allocations by their size, and
// library calls by their loops. That leaves instructions that are slow in themselves, such as a
// comparison of long strings or a search among colliding keys, and a clock catches those.
//
// The clock must not stop a well-behaved script, so it errs on the script's side. It takes the
// lesser of the time on the wall and the processor's time, so a busy, swapping or suspended machine
// costs nothing. It allows each counted step ten times its usual time. And no single stall takes
// more than an eighth of the allowance, since some systems give the wall's time for both clocks.

#include "meter.hpp"

#include <xcore/text.hpp>

#include <lua.hpp>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace xscript::detail {

namespace {

constexpr std::chrono::milliseconds lap_length{5};  // The processor's clock is slow to read.
constexpr double seconds_per_step = 50e-9;
constexpr double time_shares = 8.0;
constexpr std::int64_t steps_per_allocation = 8;
// Most of a game's garbage is vectors, so a few megabytes of their blocks are kept for the next.
// Each is the header of a userdata and 20 bytes.
constexpr std::size_t spare_size = 4 * sizeof(void*) + 20;
constexpr std::size_t most_spares = 65536;
constexpr std::size_t string_header_bytes = 32;
constexpr std::size_t least_stack_bytes = std::size_t{256} << 10U;

// A table grows to a power of two of 16-byte values or 24-byte nodes. A stack doubles and then
// adds five values, so it never has such a size.
bool is_size_of_table(std::size_t size) {
    return std::has_single_bit(size) || (size % 3 == 0 && std::has_single_bit(size / 3));
}

}  // namespace

Meter::Meter(const Budget& budget, bool limits_stack)
    : budget_(budget),
      limits_stack_(limits_stack),
      steps_left_(budget.steps),
      seconds_left_(budget.uncounted_seconds) {}

bool Meter::check() {
    spent_ += unsettled();
    steps_left_ -= unsettled();
    until_check_ = check_interval;
    if (steps_left_ < 0) {
        declare(Overrun::steps);
    }
    read_clock();
    return overrun_ == Overrun::none;
}

void Meter::refill() {
    steps_left_ = std::max(steps_left_, std::int64_t{0});
    steps_left_ += std::min(budget_.steps_per_tick, budget_.steps - steps_left_);
    seconds_left_ = std::min(std::max(seconds_left_, 0.0) + budget_.uncounted_seconds / time_shares,
                             budget_.uncounted_seconds);
}

void Meter::start_clock() {
    read_at_ = Clock::now();
}

void Meter::stop_clock() {
    read_clock();
}

void Meter::read_clock() {
    const Clock::time_point now = Clock::now();
    lap_ += now - read_at_;
    read_at_ = now;
    if (lap_ < lap_length) {
        return;
    }
    const std::clock_t processor = std::clock();
    const double taken =
        std::min(std::chrono::duration<double>(lap_).count(),
                 (static_cast<double>(processor) - static_cast<double>(processor_before_lap_)) /
                     CLOCKS_PER_SEC);
    const double counted = static_cast<double>(spent_ - spent_before_lap_) * seconds_per_step;
    seconds_left_ -=
        std::min(std::max(taken - counted, 0.0), budget_.uncounted_seconds / time_shares);
    if (seconds_left_ < 0.0) {
        declare(Overrun::seconds);
    }
    lap_ = {};
    processor_before_lap_ = processor;
    spent_before_lap_ = spent_;
}

// Without a block, Lua passes the type of the new object as the old size, or zero for an array.
Meter::Overrun Meter::objection(const void* block, std::size_t old_size, std::size_t size) const {
    const bool is_object = block == nullptr && old_size != 0;
    if (is_object && old_size == LUA_TSTRING &&
        size - std::min(size, string_header_bytes) > budget_.string_bytes) {
        return Overrun::string;
    }
    // Calling a table whose `__call` is itself moves the whole stack once for each free slot of it,
    // all within one instruction. Only a small stack keeps that short.
    if (limits_stack_ && !is_object && size > least_stack_bytes &&
        size / 2 > budget_.string_bytes && !is_size_of_table(size)) {
        return Overrun::stack;
    }
    // Lua collects garbage and tries again after any refusal but that of a string's buffer. So
    // arrays get some room above the limit, which garbage cannot have taken.
    const std::size_t room =
        is_object ? 0 : std::min(budget_.string_bytes, budget_.memory_bytes / 32) * 4;
    const std::size_t growth = size - (block == nullptr ? 0 : old_size);
    const std::size_t total = memory_ + growth;
    return total < growth || total - std::min(total, room) > budget_.memory_bytes ? Overrun::memory
                                                                                  : Overrun::none;
}

Meter::~Meter() {
    while (spares_ != nullptr) {
        std::free(take_spare());
    }
}

void Meter::release(void* block, std::size_t size) {
    if (size == spare_size && spare_count_ < most_spares) {
        *static_cast<void**>(block) = std::exchange(spares_, block);
        ++spare_count_;
    } else {
        std::free(block);
    }
}

void* Meter::take_spare() {
    --spare_count_;
    return std::exchange(spares_, *static_cast<void**>(spares_));
}

void* Meter::reallocate(void* block, std::size_t old_size, std::size_t size) {
    const std::size_t held = block == nullptr ? 0 : old_size;
    if (size == 0) {
        release(block, held);
        memory_ -= held;
        return nullptr;
    }
    if (size > held) {
        if (const Overrun found = objection(block, old_size, size); found != Overrun::none) {
            // A refusal costs a whole collection.
            until_check_ -= static_cast<std::int64_t>(memory_ / bytes_per_step);
            if (found != Overrun::memory) {
                declare(found);
            } else if (unsettled() > steps_left_) {
                declare(Overrun::memory);
            }
            return nullptr;
        }
        until_check_ -= steps_per_allocation + static_cast<std::int64_t>(size / bytes_per_step);
    }
    void* moved = block == nullptr && size == spare_size && spares_ != nullptr
                      ? take_spare()
                      : std::realloc(block, size);
    if (moved != nullptr) {
        memory_ += size - held;
    }
    return moved;
}

void Meter::declare(Overrun overrun) {
    if (overrun_ == Overrun::none) {
        overrun_ = overrun;
    }
}

void Meter::forgive() {
    overrun_ = Overrun::none;
    spent_ += unsettled();
    until_check_ = check_interval;
    refill();
}

std::string Meter::explain() const {
    switch (overrun_) {
    case Overrun::steps:
        return xcore::concat("it overran its time budget of ", budget_.steps, " steps at once and ",
                             budget_.steps_per_tick, " in each tick; is there an endless loop?");
    case Overrun::seconds:
        return xcore::concat("it overran its time budget of ", budget_.uncounted_seconds,
                             " seconds for slow operations");
    case Overrun::memory:
        return xcore::concat("it overran its memory budget of ", budget_.memory_bytes, " bytes");
    case Overrun::string:
        return xcore::concat("it overran its memory budget with a string of more than ",
                             budget_.string_bytes, " bytes");
    case Overrun::stack:
        return "it overran its memory budget with a stack overflow or a huge value; is there "
               "an endless recursion?";
    case Overrun::none:
        break;
    }
    return {};
}

}  // namespace xscript::detail
