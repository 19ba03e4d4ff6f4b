#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "behavior/walk.hpp"
#include "scoped_flag.hpp"

#include <algorithm>
#include <cmath>

namespace xgame {
namespace {

template <typename Memory>
std::string path_from(const detail::BehaviorNode& node, const Memory* memory) {
    std::string below;
    int branches = 0;
    for (std::size_t index = 0; index < node.children.size(); ++index) {
        const Memory* child = memory + node.child_offsets[index];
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

BehaviorRun::BehaviorRun(SharedBehavior root, std::uint64_t seed)
    : root_(std::move(root)), random_(seed) {
    if (!root_) {
        xcore::reject("a brain's behaviour has been moved from");
    }
    memory_.resize(root_->size);
}

BehaviorRun& BehaviorRun::operator=(BehaviorRun&& other) noexcept {
    // What this held leaves with `taken`, which frees its places.
    BehaviorRun taken(std::move(other));
    std::swap(root_, taken.root_);
    std::swap(memory_, taken.memory_);
    clock_ = taken.clock_;
    random_ = taken.random_;
    return *this;
}

BehaviorRun::~BehaviorRun() {
    if (root_) {
        BehaviorWalk(*this, nullptr).halt();
    }
}

Outcome BehaviorRun::tick(void* agent, float seconds) {
    const xcore::ProfileScope scope("Behaviour trees");
    if (!std::isfinite(seconds) || seconds < 0.0F) {
        xcore::reject("a brain's seconds must be finite and not negative, not ", seconds);
    }
    if (is_busy_ || !root_) {
        xcore::reject("a brain cannot tick during its own tick, or after being moved from");
    }
    const ScopedFlag busy(is_busy_);
    wants_halt_ = false;
    clock_ += seconds;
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
    }
}

std::string BehaviorRun::active_path() const {
    return root_ && memory_.front().running ? path_from(*root_, memory_.data()) : std::string();
}

}  // namespace detail
}  // namespace xgame
