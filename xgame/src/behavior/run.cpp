#include <xcore/error.hpp>
#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "behavior/walk.hpp"
#include "going_component.hpp"
#include "scoped_flag.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace xgame {
namespace {

std::string path_from(const detail::BehaviorNode& node, const detail::NodeMemory* memory) {
    std::string below;
    int branches = 0;
    for (std::size_t index = 0; index < node.children.size(); ++index) {
        const detail::NodeMemory* child = memory + node.child_offsets[index];
        if (child->running) {
            below += ++branches > 1 ? " | " : "";
            below += path_from(*node.children[index], child);
        }
    }
    if (branches == 0) {
        return node.name;
    }
    return node.name + " > " + (branches > 1 ? "(" + below + ")" : below);
}

}  // namespace

Semaphore::Semaphore(int places) : count_(std::make_shared<Count>()) {
    if (places < 1) {
        xcore::reject("a semaphore needs at least 1 place, not ", places);
    }
    count_->free = places;
}

int Semaphore::free_places() const {
    return std::max(count_->free.load(), 0);
}

namespace detail {

BehaviorRun::BehaviorRun(SharedBehavior root, std::uint64_t seed) : root_(std::move(root)) {
    if (!root_) {
        xcore::reject("a brain's behaviour has been moved from");
    }
    state_ = {.shape = root_->shape, .random = seed, .nodes = std::vector<NodeMemory>(root_->size)};
}

// The agent may be moving too, as when both are in a vector, so its address is not taken along.
BehaviorRun::BehaviorRun(BehaviorRun&& other) noexcept
    : root_(std::move(other.root_)), state_(std::exchange(other.state_, {})) {}

BehaviorRun& BehaviorRun::operator=(BehaviorRun&& other) noexcept {
    if (this != &other) {
        // When a vector closes a gap, another agent may be at the old one's address already.
        forget_agent();
        halt_at_end();
        root_ = std::move(other.root_);
        state_ = std::exchange(other.state_, {});
    }
    return *this;
}

BehaviorRun::~BehaviorRun() {
    if (may_have_gone(agent_)) {
        forget_agent();
    }
    halt_at_end();
}

void BehaviorRun::halt_at_end() noexcept {
    void* agent = std::exchange(agent_, nullptr);
    // An action counts as ended before its `halt` is called, so each round gets further.
    while (is_running()) {
        try {
            const ScopedFlag busy(is_busy_);
            BehaviorWalk(*this, agent).halt();
        } catch (const std::exception& error) {
            xcore::log(xcore::LogLevel::error,
                       xcore::concat("an action's halt threw as its brain ended: ", error.what()));
        }
    }
}

Outcome BehaviorRun::tick(void* agent, float seconds) {
    const xcore::ProfileScope scope("Behaviour trees");
    if (!std::isfinite(seconds) || seconds < 0.0F) {
        xcore::reject("a brain's seconds must be finite and not negative, not ", seconds);
    }
    if (is_busy_) {
        xcore::reject("a brain cannot tick during its own tick");
    }
    if (!root_) {
        xcore::reject(
            "a brain cannot tick without a tree. It has been moved from, or it was "
            "loaded and needs `resume`");
    }
    const ScopedFlag busy(is_busy_);
    agent_ = agent;
    wants_halt_ = false;
    state_.clock += seconds;
    BehaviorWalk walk(*this, agent, seconds);
    Outcome outcome = Outcome::failure;
    try {
        outcome = walk.tick();
    } catch (...) {
        walk.halt();
        throw;
    }
    if (wants_halt_ && outcome == Outcome::running) {
        walk.halt();
        return Outcome::failure;
    }
    return outcome;
}

void BehaviorRun::halt(void* agent) {
    if (is_busy_) {
        wants_halt_ = true;
    } else if (root_) {
        const ScopedFlag busy(is_busy_);
        BehaviorWalk(*this, agent).halt();
    } else if (!state_.nodes.empty()) {
        xcore::reject("a brain that was loaded needs `resume` before it can halt");
    }
}

std::string BehaviorRun::active_path() const {
    return is_running() ? path_from(*root_, state_.nodes.data()) : std::string();
}

}  // namespace detail
}  // namespace xgame
