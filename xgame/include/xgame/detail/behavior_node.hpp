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
    std::uint64_t shape = 0;  // A hash of the kinds and names of this node and all below it.
};

/// Throws if the node is malformed.
[[nodiscard]] SharedBehavior share(BehaviorNode node);
[[nodiscard]] SharedBehavior renamed(const SharedBehavior& node, std::string name);

/// What one agent remembers of one node.
struct NodeMemory {
    double time = 0.0;        // When an action began, or when a timer is up.
    std::uint32_t count = 0;  // Rounds, or a bit for each child that has had its turn.
    std::uint16_t child = 0;
    bool running = false;
    bool failed_at_once = false;  // An action, when it was last started.
};

/// What a save keeps of a brain. The places that it holds follow from which nodes are running.
struct BrainState {
    std::uint64_t shape = 0;  // Of the tree that `nodes` belongs to.
    double clock = 0.0;
    std::uint64_t random = 0;
    std::vector<NodeMemory> nodes{};
};

void describe(xcore::FieldTable<NodeMemory>& table);
void describe(xcore::FieldTable<BrainState>& table);

/// Where one agent is in a tree.
class BehaviorRun {
public:
    BehaviorRun() = default;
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

    [[nodiscard]] const BrainState& state() const { return state_; }
    void set_state(BrainState state);
    bool resume(SharedBehavior root, void* agent);

private:
    friend class BehaviorWalk;

    bool replace(SharedBehavior root, BrainState state);
    [[nodiscard]] bool is_running() const { return root_ && state_.nodes.front().running; }

    SharedBehavior root_;  // While there is one, `state_` fits it.
    BrainState state_;
    void* agent_ = nullptr;
    bool is_busy_ = false;
    bool wants_halt_ = false;
};

}  // namespace xgame::detail
