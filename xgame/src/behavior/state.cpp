// Taking a brain's state from outside, as from a save. The walk trusts its memory, so that is
// checked against the tree before the two are put together.

#include <xcore/error.hpp>
#include <xcore/fields/field_table.hpp>

#include "behavior/walk.hpp"

#include <cmath>

namespace xgame {

void describe(xcore::FieldTable<Outcome>& table) {
    table.name("outcome").values({"success", "failure", "running"});
}

namespace detail {
namespace {

// An action is told its age as a float, which this keeps finite.
bool is_sound_clock(double clock) {
    return clock >= 0.0 && clock <= FLT_MAX;
}

bool is_sound_memory(const BehaviorNode& node, const NodeMemory* memory, double clock) {
    const bool is_timed = node.kind == BehaviorKind::action
                              ? memory->time >= 0.0 && memory->time <= clock
                              : std::isfinite(memory->time);
    const bool is_in_range =
        memory->running
            ? memory->child < std::max<std::size_t>(node.children.size(), 1) &&
                  (!node.times || memory->count < static_cast<std::uint32_t>(*node.times))
            : memory->child == 0 && memory->count == 0;
    bool is_sound = is_timed && is_in_range;
    for (std::size_t index = 0; is_sound && index < node.children.size(); ++index) {
        const NodeMemory* child = memory + node.child_offsets[index];
        is_sound = (memory->running || !child->running) &&
                   is_sound_memory(*node.children[index], child, clock);
    }
    return is_sound;
}

// A semaphore that has lost places since the save is overbooked until enough branches have ended.
void add_free_places(const BehaviorNode& node, const NodeMemory* memory, int change) {
    if (!memory->running) {
        return;
    }
    if (auto* count = BehaviorWalk::count_of(node)) {
        count->free += change;
    }
    for (std::size_t index = 0; index < node.children.size(); ++index) {
        add_free_places(*node.children[index], memory + node.child_offsets[index], change);
    }
}

}  // namespace

void describe(xcore::FieldTable<NodeMemory>& table) {
    table.field("time", &NodeMemory::time)
        .field("count", &NodeMemory::count)
        .field("child", &NodeMemory::child)
        .field("running", &NodeMemory::running)
        .field("failed_at_once", &NodeMemory::failed_at_once);
}

void describe(xcore::FieldTable<BrainState>& table) {
    table.field("shape", &BrainState::shape, {.edited = false})
        .field("clock", &BrainState::clock, {.edited = false})
        .field("random", &BrainState::random, {.edited = false})
        .field("nodes", &BrainState::nodes, {.edited = false});
}

void BehaviorRun::set_state(BrainState state) {
    replace(root_, std::move(state));
}

bool BehaviorRun::resume(SharedBehavior root, void* agent) {
    if (!root) {
        xcore::reject("a brain's behaviour has been moved from");
    }
    if (root_ && root_->shape != root->shape && !is_busy_) {
        halt(agent);
    }
    const bool goes_on = replace(std::move(root), state_);
    agent_ = agent;
    return goes_on;
}

// Returns whether the state fits the tree.
bool BehaviorRun::replace(SharedBehavior root, BrainState state) {
    if (is_busy_) {
        xcore::reject("a brain's tree and state cannot be replaced during its own tick");
    }
    const bool fits = root && state.shape == root->shape && state.nodes.size() == root->size &&
                      is_sound_clock(state.clock) &&
                      is_sound_memory(*root, state.nodes.data(), state.clock);
    if (root && !fits) {
        state = {root->shape, 0.0, state.random, std::vector<NodeMemory>(root->size)};
    }
    if (root_) {
        add_free_places(*root_, state_.nodes.data(), 1);
    }
    root_ = std::move(root);
    state_ = std::move(state);
    if (root_) {
        add_free_places(*root_, state_.nodes.data(), -1);
    }
    return fits;
}

}  // namespace detail
}  // namespace xgame
