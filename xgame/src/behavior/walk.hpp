#pragma once

#include <xgame/detail/behavior_node.hpp>

#include <atomic>

namespace xgame {

struct Semaphore::Count {
    std::atomic<int> free;
};

namespace detail {

/// One pass of one agent over its tree.
class BehaviorWalk {
public:
    /// With no agent, halting calls none of the game's functions.
    BehaviorWalk(BehaviorRun& run, void* agent, float seconds = 0.0F)
        : run_(run), agent_(agent), seconds_(seconds) {}

    Outcome tick() { return tick(root()); }
    void halt() { halt(root()); }

    /// Returns null unless the node is a semaphore.
    [[nodiscard]] static Semaphore::Count* count_of(const BehaviorNode& node);

private:
    // A node, with the agent's memory for it.
    struct Place {
        const BehaviorNode& node;
        NodeMemory& memory;

        [[nodiscard]] Place child(std::size_t index) const {
            return {*node.children[index], (&memory)[node.child_offsets[index]]};
        }
    };

    // A running branch that must be halted if an action starts in the one being tried.
    struct Threatened {
        Place place;
        const Threatened* outer;
    };

    [[nodiscard]] Place root() const { return {*run_.root_, run_.state_.nodes.front()}; }

    Outcome tick(Place place);
    void halt(Place place);
    [[nodiscard]] bool admits(Place place);
    Outcome proceed(Place place, bool is_first);
    void end(Place place, bool counts);
    void halt_threatened();

    Outcome act(Place place, bool is_first);
    Outcome in_turn(Place place, Outcome to_go_on);
    Outcome by_priority(Place place, bool is_first);
    Outcome by_choice(Place place, bool is_first);
    Outcome together(Place place);
    Outcome repeat(Place place, Outcome to_go_on);

    [[nodiscard]] std::optional<std::size_t> best_child(Place place) const;
    [[nodiscard]] std::optional<std::size_t> random_child(Place place);
    [[nodiscard]] bool take_place(Semaphore::Count& count) const;
    [[nodiscard]] static bool holds(Place place, const Semaphore::Count& count);

    void set_timer(Place place, double seconds) const;
    [[nodiscard]] bool time_is_up(Place place) const {
        return run_.state_.clock >= place.memory.time;
    }
    [[nodiscard]] double random_share();

    BehaviorRun& run_;
    void* agent_;
    float seconds_;
    const Threatened* threatened_ = nullptr;
};

}  // namespace detail
}  // namespace xgame
