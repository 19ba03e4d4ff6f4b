#include "behavior/walk.hpp"

namespace xgame::detail {
namespace {

using Kind = BehaviorKind;
using enum Outcome;

// Sixty rounded sixtieths may fall just short of a second, and must not cost a tick more.
constexpr double timer_share = 1.0 - 1e-6;

std::uint32_t bit(std::size_t index) {
    return std::uint32_t{1} << index;
}

Outcome inverse_of(Outcome outcome) {
    if (outcome == running) {
        return running;
    }
    return outcome == success ? failure : success;
}

}  // namespace

Outcome BehaviorWalk::tick(Place place) {
    if (run_.wants_halt_) {
        return running;
    }
    const bool is_first = !place.memory.running;
    if (is_first && !admits(place)) {
        return failure;
    }
    place.memory.running = true;
    const Outcome outcome = proceed(place, is_first);
    if (outcome != running) {
        end(place, outcome == success || !is_first);
    }
    return outcome;
}

void BehaviorWalk::halt(Place place) {
    if (place.memory.running) {
        end(place, true);
        if (place.node.halt && agent_ != nullptr) {
            place.node.halt(agent_);
        }
    }
}

// Starts a node, unless it has to fail without starting.
bool BehaviorWalk::admits(Place place) {
    const BehaviorNode& node = place.node;
    switch (node.kind) {
    case Kind::action:
        if (!place.memory.failed_at_once) {
            halt_threatened();
        }
        place.memory.time = run_.state_.clock;
        return true;
    case Kind::wait:
        set_timer(place, node.seconds + (node.max_seconds - node.seconds) * random_share());
        return true;
    case Kind::timeout:
        set_timer(place, node.seconds);
        return true;
    case Kind::cooldown:
        return time_is_up(place);
    default:
        Semaphore::Count* count = count_of(node);
        return count == nullptr || take_place(*count);
    }
}

// Every node that has started comes here once. `counts` is false if it failed at once.
void BehaviorWalk::end(Place place, bool counts) {
    for (std::size_t index = 0; index < place.node.children.size(); ++index) {
        halt(place.child(index));
    }
    place.memory = {.time = place.memory.time, .failed_at_once = place.memory.failed_at_once};
    if (place.node.kind == Kind::cooldown && counts) {
        set_timer(place, place.node.seconds);
    }
    if (Semaphore::Count* count = count_of(place.node)) {
        ++count->free;
    }
}

Outcome BehaviorWalk::proceed(Place place, bool is_first) {
    switch (place.node.kind) {
    case Kind::action:
        return act(place, is_first);
    case Kind::condition:
        return place.node.test(agent_) ? success : failure;
    case Kind::wait:
        return time_is_up(place) ? success : running;
    case Kind::sequence:
        return in_turn(place, success);
    case Kind::selector:
        return in_turn(place, failure);
    case Kind::priority:
        return by_priority(place, is_first);
    case Kind::utility:
    case Kind::random:
        return by_choice(place, is_first);
    case Kind::parallel:
    case Kind::race:
        return together(place);
    case Kind::guard:
        return place.node.test(agent_) ? tick(place.child(0)) : failure;
    case Kind::timeout:
        return time_is_up(place) ? failure : tick(place.child(0));
    case Kind::loop:
        return repeat(place, success);
    case Kind::retry:
        return repeat(place, failure);
    case Kind::invert:
        return inverse_of(tick(place.child(0)));
    case Kind::always_succeed:
        return tick(place.child(0)) == running ? running : success;
    case Kind::cooldown:
    case Kind::semaphore:
        break;
    }
    return tick(place.child(0));
}

void BehaviorWalk::halt_threatened() {
    for (const Threatened* branch = threatened_; branch != nullptr; branch = branch->outer) {
        halt(branch->place);
    }
}

// An action that failed at once the last time is likely to again, so it is tried before anything is
// halted for it. Otherwise a gun without bullets would halt its own reloading in every tick.
Outcome BehaviorWalk::act(Place place, bool is_first) {
    const auto elapsed = static_cast<float>(run_.state_.clock - place.memory.time);
    const Outcome outcome = place.node.act(agent_, {seconds_, elapsed, is_first});
    if (is_first) {
        place.memory.failed_at_once = outcome == failure;
        if (outcome != failure) {
            halt_threatened();
        }
    }
    return outcome;
}

Outcome BehaviorWalk::in_turn(Place place, Outcome to_go_on) {
    for (std::uint16_t& index = place.memory.child; index < place.node.children.size(); ++index) {
        const Outcome outcome = tick(place.child(index));
        if (outcome != to_go_on) {
            return outcome;
        }
    }
    return to_go_on;
}

Outcome BehaviorWalk::by_priority(Place place, bool is_first) {
    const std::size_t current = is_first ? 0 : place.memory.child;
    const Threatened branch{place.child(current), threatened_};
    for (std::size_t index = 0; index < place.node.children.size(); ++index) {
        BehaviorWalk inner = *this;
        inner.threatened_ = index < current ? &branch : threatened_;
        const Outcome outcome = inner.tick(place.child(index));
        if (outcome != failure) {
            if (index < current) {
                halt(branch.place);
            }
            place.memory.child = static_cast<std::uint16_t>(index);
            return outcome;
        }
    }
    return failure;
}

Outcome BehaviorWalk::by_choice(Place place, bool is_first) {
    Outcome outcome = is_first ? failure : tick(place.child(place.memory.child));
    while (outcome == failure) {
        const std::optional<std::size_t> chosen =
            place.node.kind == Kind::utility ? best_child(place) : random_child(place);
        if (!chosen) {
            break;
        }
        place.memory.child = static_cast<std::uint16_t>(*chosen);
        place.memory.count |= bit(*chosen);
        outcome = tick(place.child(*chosen));
    }
    return outcome;
}

Outcome BehaviorWalk::together(Place place) {
    Outcome all = success;
    for (std::size_t index = 0; index < place.node.children.size(); ++index) {
        if ((place.memory.count & bit(index)) != 0) {
            continue;
        }
        const Outcome outcome = tick(place.child(index));
        if (outcome == running) {
            all = running;
        } else if (outcome == failure || place.node.kind == Kind::race) {
            return outcome;
        } else {
            place.memory.count |= bit(index);
        }
    }
    return all;
}

Outcome BehaviorWalk::repeat(Place place, Outcome to_go_on) {
    const Outcome outcome = tick(place.child(0));
    if (outcome != to_go_on) {
        return outcome;
    }
    const std::optional<int> times = place.node.times;
    return times && static_cast<int>(++place.memory.count) == *times ? outcome : running;
}

std::optional<std::size_t> BehaviorWalk::best_child(Place place) const {
    std::optional<std::size_t> best;
    float best_score = 0.0F;
    for (std::size_t index = 0; index < place.node.scores.size(); ++index) {
        const bool is_left = (place.memory.count & bit(index)) == 0;
        const float score = is_left ? place.node.scores[index](agent_) : 0.0F;
        if (score > best_score) {
            best = index;
            best_score = score;
        }
    }
    return best;
}

// Each child that is left takes over from those before it with its share of the weight so far.
std::optional<std::size_t> BehaviorWalk::random_child(Place place) {
    std::optional<std::size_t> chosen;
    double total = 0.0;
    for (std::size_t index = 0; index < place.node.weights.size(); ++index) {
        if ((place.memory.count & bit(index)) == 0) {
            total += place.node.weights[index];
            if (random_share() * total < place.node.weights[index]) {
                chosen = index;
            }
        }
    }
    return chosen;
}

// A branch may borrow the place of one that it would pre-empt, since only one of them will stay.
bool BehaviorWalk::take_place(Semaphore::Count& count) const {
    for (const Threatened* branch = threatened_; branch != nullptr; branch = branch->outer) {
        if (count.free >= 0 && holds(branch->place, count)) {
            --count.free;
            return true;
        }
    }
    int free = count.free;
    while (free > 0 && !count.free.compare_exchange_weak(free, free - 1)) {
    }
    return free > 0;
}

bool BehaviorWalk::holds(Place place, const Semaphore::Count& count) {
    if (!place.memory.running) {
        return false;
    }
    bool found = count_of(place.node) == &count;
    for (std::size_t index = 0; index < place.node.children.size() && !found; ++index) {
        found = holds(place.child(index), count);
    }
    return found;
}

Semaphore::Count* BehaviorWalk::count_of(const BehaviorNode& node) {
    return node.semaphore ? node.semaphore->count_.get() : nullptr;
}

void BehaviorWalk::set_timer(Place place, double seconds) const {
    place.memory.time = run_.state_.clock + seconds * timer_share;
}

// SplitMix64, whose neighbouring seeds give unrelated numbers. From 0 to just under 1.
double BehaviorWalk::random_share() {
    std::uint64_t bits = run_.state_.random += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return static_cast<double>((bits ^ (bits >> 31)) >> 32) * 0x1p-32;
}

}  // namespace xgame::detail
