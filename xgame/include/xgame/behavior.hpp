#pragma once

#include <xgame/behavior_types.hpp>
#include <xgame/detail/behavior_node.hpp>

#include <xcore/fields/field_table.hpp>

namespace xgame {

template <typename Agent>
class Brain;

/// A behaviour tree, or a branch of one, for agents of the game's own type. It is immutable, cheap
/// to copy, and shared by any number of `Brain`s. A malformed one throws as it is made: no
/// children, an empty function, a negative time, or a count or weight that is not positive.
template <typename Agent>
class Behavior {
public:
    using Act = std::function<Outcome(Agent&, const ActionStep&)>;
    using Effect = std::function<void(Agent&)>;
    using Test = std::function<bool(Agent&)>;
    using Score = std::function<float(Agent&)>;
    using Children = std::vector<Behavior>;

    /// Calls `act` on each tick until it stops saying `running`. If it is cut short, `halt` is
    /// called once.
    static Behavior action(const std::string& name, Act act, Effect halt = {}) {
        Node node{.name = name};
        node.act = erase(std::move(act));
        node.halt = erase(std::move(halt));
        return node;
    }
    /// An action that is over at once, and succeeds.
    static Behavior instant(const std::string& name, const Effect& effect) {
        const auto act = [effect](Agent& agent, const ActionStep& /*step*/) {
            effect(agent);
            return Outcome::success;
        };
        return action(name, effect ? Act(act) : Act());
    }
    /// Succeeds or fails at once. It pre-empts nothing by being asked.
    static Behavior condition(const std::string& name, Test test) {
        Node node{.kind = Kind::condition, .name = name};
        node.test = erase(std::move(test));
        return node;
    }
    static Behavior wait(float seconds) { return wait(seconds, seconds); }
    /// For a random time between the two.
    static Behavior wait(float min_seconds, float max_seconds) {
        return Node{.kind = Kind::wait, .seconds = min_seconds, .max_seconds = max_seconds};
    }

    /// Runs its children in turn, until one fails.
    static Behavior sequence(const Children& children) { return over(children, {Kind::sequence}); }
    /// Tries its children in turn, until one succeeds.
    static Behavior selector(const Children& children) { return over(children, {Kind::selector}); }
    /// A selector that tries the earlier children again on every tick. The running one is halted
    /// when one of them does not fail, or just before an action of theirs starts. If that action
    /// failed at once the last time, it is tried first, and halts nothing if it does so again.
    static Behavior priority(const Children& children) { return over(children, {Kind::priority}); }
    /// A selector that tries the best score first, and never one of 0 or less. It scores them only
    /// when it needs a child.
    static Behavior utility(const std::vector<std::pair<Score, Behavior>>& choices) {
        Node node{Kind::utility};
        for (const auto& [score, child] : choices) {
            node.scores.push_back(erase(score));
            node.children.push_back(child.node_);
        }
        return node;
    }
    /// A selector that tries its children in a random order.
    static Behavior random(const Children& children) {
        return over(children,
                    {.kind = Kind::random, .weights = std::vector(children.size(), 1.0F)});
    }
    /// The same, with each child's chance in proportion to its weight.
    static Behavior weighted(const std::vector<std::pair<float, Behavior>>& choices) {
        Node node{Kind::random};
        for (const auto& [weight, child] : choices) {
            node.weights.push_back(weight);
            node.children.push_back(child.node_);
        }
        return node;
    }
    /// Runs all together, until all have succeeded or one fails. The rest are then halted.
    static Behavior parallel(const Children& children) { return over(children, {Kind::parallel}); }
    /// Runs all together, and ends as the first to end does. The rest are then halted.
    static Behavior race(const Children& children) { return over(children, {Kind::race}); }

    /// Asks `test` before every tick of `child`. Once it is false, halts the child and fails.
    static Behavior guard(const std::string& name, Test test, const Behavior& child) {
        Node node{.kind = Kind::guard, .name = name};
        node.test = erase(std::move(test));
        return over({child}, std::move(node));
    }
    /// Waits, and then runs `child`.
    static Behavior delay(float seconds, const Behavior& child) {
        return sequence({wait(seconds), child}).named("delay");
    }
    /// Fails for `seconds` after `child` has ended or been halted, unless it failed at once.
    static Behavior cooldown(float seconds, const Behavior& child) {
        return over({child}, {.kind = Kind::cooldown, .seconds = seconds});
    }
    /// Halts `child` and fails once it has run for `seconds`.
    static Behavior timeout(float seconds, const Behavior& child) {
        return over({child}, {.kind = Kind::timeout, .seconds = seconds});
    }
    /// Runs `child` again while it succeeds, at most once a tick.
    static Behavior loop(const Behavior& child) { return over({child}, {Kind::loop}); }
    static Behavior loop(int times, const Behavior& child) {
        return over({child}, {.kind = Kind::loop, .times = times});
    }
    /// Runs `child` again while it fails, at most once a tick.
    static Behavior retry(const Behavior& child) { return over({child}, {Kind::retry}); }
    static Behavior retry(int attempts, const Behavior& child) {
        return over({child}, {.kind = Kind::retry, .times = attempts});
    }
    static Behavior invert(const Behavior& child) { return over({child}, {Kind::invert}); }
    static Behavior always_succeed(const Behavior& child) {
        return over({child}, {Kind::always_succeed});
    }
    /// Holds one of the places while `child` runs, and fails if none is free.
    static Behavior semaphore(const Semaphore& places, const Behavior& child) {
        return over({child}, {.kind = Kind::semaphore, .semaphore = places});
    }

    /// The same, with another name in `Brain::active_path`.
    [[nodiscard]] Behavior named(std::string name) const {
        Behavior copy = *this;
        copy.node_ = detail::renamed(node_, std::move(name));
        return copy;
    }

private:
    friend class Brain<Agent>;
    using Node = detail::BehaviorNode;
    using Kind = detail::BehaviorKind;

    Behavior(Node node) : node_(detail::share(std::move(node))) {}

    static Behavior over(const Children& children, Node node) {
        for (const Behavior& child : children) {
            node.children.push_back(child.node_);
        }
        return node;
    }

    template <typename Result, typename... Rest>
    static std::function<Result(void*, Rest...)> erase(
        std::function<Result(Agent&, Rest...)> typed) {
        if (!typed) {
            return {};
        }
        return [typed = std::move(typed)](void* agent, Rest... rest) {
            return typed(*static_cast<Agent*>(agent), rest...);
        };
    }

    detail::SharedBehavior node_;
};

/// One agent's progress through a `Behavior`. It allocates only when it is made. Destroying it
/// halts it with the agent of its last tick, which must then still be at that address. Moving it,
/// or assigning to it, makes it forget that agent.
///
/// It has a field table, so a save keeps all of it but the tree, which is code. See `resume`.
template <typename Agent>
class Brain {
public:
    /// Give each agent another `seed`, or all make the same random choices.
    Brain(const Behavior<Agent>& behavior, std::uint64_t seed) : run_(behavior.node_, seed) {}
    /// Makes one that has no tree, as loading does. It cannot tick until `resume` gives it one.
    Brain() = default;

    /// Gives a loaded brain its tree again. It goes on where it was, takes back its places in
    /// semaphores, and counts `agent` as that of its last tick. If the kinds, names or order of the
    /// nodes have changed, it starts at the root and returns false. Throws during its own tick.
    bool resume(const Behavior<Agent>& behavior, Agent& agent) {
        return run_.resume(behavior.node_, &agent);
    }
    /// The same, for a brain that is to know no agent, as after `forget_agent`.
    bool resume(const Behavior<Agent>& behavior) { return run_.resume(behavior.node_, nullptr); }

    /// Moves its timers on by `seconds`, and runs the tree, which starts again after it has ended.
    /// Throws if they are negative or not finite. If the game's own function throws, the tree is
    /// halted and the exception goes on.
    Outcome tick(Agent& agent, float seconds) { return run_.tick(&agent, seconds); }

    /// Halts what is running, so that the next tick starts at the root. Cooldowns go on. Called
    /// during its own tick, it lets no other action run and halts at the end of it.
    void halt(Agent& agent) { run_.halt(&agent); }

    /// Keeps the brain's destruction from calling any `halt`, until its next tick. Call it if the
    /// agent may go or move before the brain does.
    void forget_agent() { run_.forget_agent(); }

    /// What is running, such as "priority > sees hero > chase". Empty if nothing is.
    [[nodiscard]] std::string active_path() const { return run_.active_path(); }

private:
    // `Objects` calls this while the object's other components, such as the agent, are still whole.
    friend void before_component_goes(Brain& brain) { brain.run_.halt_at_end(); }

    // As a component it is "monster_brain" if its agent's table says "monster", or else "brain".
    friend void describe(xcore::FieldTable<Brain>& table) {
        std::string prefix;
        if constexpr (xcore::Described<Agent>) {
            prefix = xcore::type_of<Agent>().name;
        }
        table.name(prefix.empty() ? "brain" : prefix + "_brain")
            .internal()
            .template stored_as<detail::BrainState>(
                [](const Brain& brain) { return brain.run_.state(); },
                [](Brain& brain, const detail::BrainState& state) { brain.run_.set_state(state); });
    }

    detail::BehaviorRun run_;
};

}  // namespace xgame
