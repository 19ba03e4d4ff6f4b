#pragma once

#include <xscript/sandbox.hpp>

#include <chrono>
#include <ctime>

namespace xscript::detail {

/// Keeps account of what one Lua state has spent. It raises nothing: `Vm` asks it.
class Meter {
public:
    /// The first limit that was passed.
    enum class Overrun { none, steps, seconds, memory, string, stack };

    /// Copying or scanning this many bytes counts as one step.
    static constexpr std::size_t bytes_per_step = 16;
    /// The budget is checked after this many steps.
    static constexpr int check_interval = 128;

    Meter(const Budget& budget, bool limits_stack);
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter();

    /// Counts work, and returns whether `check` is due.
    [[nodiscard]] bool spend(std::int64_t steps) { return (until_check_ -= steps) <= 0; }
    /// Settles the steps and the time so far, and returns whether all is within the budget.
    [[nodiscard]] bool check();
    /// Gives back what a tick gives.
    void refill();

    /// Time counts only between these two.
    void start_clock();
    void stop_clock();

    /// Does the job of a `lua_Alloc`.
    [[nodiscard]] void* reallocate(void* block, std::size_t old_size, std::size_t size);
    /// Counts memory that is held outside Lua, or with a negative size, no longer held.
    void hold(std::ptrdiff_t bytes) { memory_ += static_cast<std::size_t>(bytes); }

    /// Records an overrun, unless there is one already.
    void declare(Overrun overrun);
    /// Forgets the overrun, and refills.
    void forgive();

    [[nodiscard]] Overrun overrun() const { return overrun_; }
    /// Says what the overrun was, for a fault.
    [[nodiscard]] std::string explain() const;
    [[nodiscard]] const Budget& budget() const { return budget_; }
    [[nodiscard]] std::size_t memory() const { return memory_; }
    [[nodiscard]] std::int64_t steps_spent() const { return spent_ + unsettled(); }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::int64_t unsettled() const { return check_interval - until_check_; }
    [[nodiscard]] Overrun objection(const void* block, std::size_t old_size,
                                    std::size_t size) const;
    void read_clock();
    void release(void* block, std::size_t size);
    [[nodiscard]] void* take_spare();

    Budget budget_;
    bool limits_stack_;
    Overrun overrun_ = Overrun::none;
    std::size_t memory_ = 0;
    void* spares_ = nullptr;  // Each of these blocks points at the next.
    std::size_t spare_count_ = 0;

    std::int64_t until_check_ = check_interval;
    std::int64_t steps_left_;
    std::int64_t spent_ = 0;

    double seconds_left_;
    Clock::time_point read_at_{};
    Clock::duration lap_{};  // The time in this state since the processor's clock was read.
    std::clock_t processor_before_lap_ = std::clock();
    std::int64_t spent_before_lap_ = 0;
};

}  // namespace xscript::detail
