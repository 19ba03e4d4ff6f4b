#pragma once

#include <memory>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xgame {

namespace detail {
class BehaviorWalk;
}

/// What a node of a behaviour tree says when it is ticked.
enum class Outcome { success, failure, running };

void describe(xcore::FieldTable<Outcome>& table);

/// What an action is told on each tick.
struct ActionStep {
    float seconds = 0.0F;  ///< The length of this tick.
    float elapsed = 0.0F;  ///< Since the action's first tick.
    bool is_first = false;
};

/// Limits how many agents are in some branches at once, such as how many attack. Copies share one
/// count. Agents on different threads may share it.
class Semaphore {
public:
    /// Throws unless `places` is at least 1.
    explicit Semaphore(int places);
    Semaphore(const Semaphore&) = default;
    Semaphore& operator=(const Semaphore&) = default;

    [[nodiscard]] int free_places() const;

private:
    friend class detail::BehaviorWalk;
    struct Count;
    std::shared_ptr<Count> count_;
};

}  // namespace xgame
