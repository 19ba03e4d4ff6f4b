#pragma once

#include <xgame/behaviour_types.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// Behaviour trees without the agent's type, so that they compile once. Nothing here is part of the
// API.

namespace xgame::detail {

struct BehaviourNode;
using SharedBehaviour = std::shared_ptr<const BehaviourNode>;

enum class BehaviourKind : std::uint8_t {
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

struct BehaviourNode {
    BehaviourKind kind = BehaviourKind::action;
    std::string name{};
    std::vector<SharedBehaviour> children{};
    std::function<Outcome(void* agent, const ActionStep&)> act{};
    std::function<bool(void* agent)> test{};
    std::function<void(void* agent)> halt{};
    std::vector<std::function<float(void* agent)>> scores{};
    std::vector<float> weights{};
    float seconds = 0.0F;
    float most_seconds = 0.0F;
    std::optional<int> times{};  // Empty for ever.
    std::optional<Semaphore> semaphore{};

    // `share` fills these in. An agent has a row of memory for each node, parents first.
    std::vector<std::uint32_t> child_offsets{};
    std::uint32_t size = 1;
    std::uint32_t depth = 1;
};

/// Throws if the node is malformed.
[[nodiscard]] SharedBehaviour share(BehaviourNode node);
[[nodiscard]] SharedBehaviour renamed(const SharedBehaviour& node, std::string name);

/// Where one agent is in a tree.
class BehaviourRun {
public:
    BehaviourRun(SharedBehaviour root, std::uint64_t seed);
    BehaviourRun(BehaviourRun&& other) noexcept = default;
    BehaviourRun& operator=(BehaviourRun&& other) noexcept;
    ~BehaviourRun();

    Outcome tick(void* agent, float seconds);
    void halt(void* agent);
    [[nodiscard]] std::string active_path() const;

private:
    friend class BehaviourWalk;

    struct Memory {
        double time = 0.0;        // When an action began, or when a timer is up.
        std::uint32_t count = 0;  // Rounds, or a bit for each child that has had its turn.
        std::uint16_t child = 0;
        bool running = false;
    };

    SharedBehaviour root_;
    std::vector<Memory> memory_;
    double clock_ = 0.0;
    std::uint64_t random_;
    bool is_busy_ = false;
    bool wants_halt_ = false;
};

}  // namespace xgame::detail
