#pragma once

#include <xgame/behavior_types.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// Behaviour trees without the agent's type, so that they compile once. Nothing here is part of the
// API.

namespace xgame::detail {

struct BehaviorNode;
using SharedBehavior = std::shared_ptr<const BehaviorNode>;

enum class BehaviorKind : std::uint8_t {
    action,
    condition,
    wait,
    sequence,
    selector,
    priority,
    utility,
    random,
    parallel,
    race,
    guard,
    cooldown,
    timeout,
    loop,
    retry,
    invert,
    always_succeed,
    semaphore,
};

struct BehaviorNode {
    BehaviorKind kind = BehaviorKind::action;
    std::string name{};
    std::vector<SharedBehavior> children{};
    std::function<Outcome(void* agent, const ActionStep&)> act{};
    std::function<bool(void* agent)> test{};
    std::function<void(void* agent)> halt{};
    std::vector<std::function<float(void* agent)>> scores{};
    std::vector<float> weights{};
    float seconds = 0.0F;
    float max_seconds = 0.0F;
    std::optional<int> times{};  // Empty for ever.
    std::optional<Semaphore> semaphore{};

    // `share` fills these in. An agent has a row of memory for each node, parents first.
    std::vector<std::uint32_t> child_offsets{};
    std::uint32_t size = 1;
    std::uint32_t depth = 1;
};

/// Throws if the node is malformed.
[[nodiscard]] SharedBehavior share(BehaviorNode node);
[[nodiscard]] SharedBehavior renamed(const SharedBehavior& node, std::string name);

/// Where one agent is in a tree.
class BehaviorRun {
public:
    BehaviorRun(SharedBehavior root, std::uint64_t seed);
    BehaviorRun(BehaviorRun&& other) noexcept;
    BehaviorRun& operator=(BehaviorRun&& other) noexcept;
    ~BehaviorRun();

    Outcome tick(void* agent, float seconds);
    void halt(void* agent);
    /// Halts with the agent of the last tick, if that is known, and logs what the game throws.
    void halt_at_end() noexcept;
    void forget_agent() { agent_ = nullptr; }
    [[nodiscard]] std::string active_path() const;

private:
    friend class BehaviorWalk;

    struct Memory {
        double time = 0.0;        // When an action began, or when a timer is up.
        std::uint32_t count = 0;  // Rounds, or a bit for each child that has had its turn.
        std::uint16_t child = 0;
        bool running = false;
        bool failed_at_once = false;  // An action, when it was last started.
    };

    SharedBehavior root_;
    std::vector<Memory> memory_;
    void* agent_ = nullptr;
    double clock_ = 0.0;
    std::uint64_t random_;
    bool is_busy_ = false;
    bool wants_halt_ = false;
};

}  // namespace xgame::detail
