#include <xgame/detail/behavior_node.hpp>

#include <xcore/error.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace xgame::detail {
namespace {

using Kind = BehaviorKind;

constexpr std::uint32_t most_nodes = 65535;
constexpr std::uint32_t most_levels = 128;
constexpr std::size_t most_marked_children = 32;  // The bits of `NodeMemory::count`.

constexpr std::array kind_names{"action",   "condition",      "wait",     "sequence", "selector",
                                "priority", "utility",        "random",   "parallel", "race",
                                "guard",    "cooldown",       "timeout",  "loop",     "retry",
                                "invert",   "always_succeed", "semaphore"};
static_assert(kind_names.size() == static_cast<std::size_t>(Kind::semaphore) + 1);

bool is_among(Kind kind, std::initializer_list<Kind> kinds) {
    return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

bool lacks_function(const BehaviorNode& node) {
    return (node.kind == Kind::action && !node.act) ||
           (is_among(node.kind, {Kind::condition, Kind::guard}) && !node.test) ||
           std::any_of(node.scores.begin(), node.scores.end(),
                       [](const auto& score) { return !score; });
}

void check_numbers(const BehaviorNode& node) {
    for (const float seconds : {node.seconds, node.max_seconds}) {
        if (!std::isfinite(seconds) || seconds < 0.0F) {
            xcore::reject("its seconds must be finite and not negative, not ", seconds);
        }
    }
    if (node.kind == Kind::wait && node.max_seconds < node.seconds) {
        xcore::reject("its least seconds are more than its most");
    }
    if (node.times && *node.times < 1) {
        xcore::reject("its count must be at least 1, not ", *node.times);
    }
    for (const float weight : node.weights) {
        if (!std::isfinite(weight) || weight <= 0.0F) {
            xcore::reject("its weights must be positive and finite, not ", weight);
        }
    }
}

void lay_out(BehaviorNode& node) {
    if (node.children.empty() &&
        !is_among(node.kind, {Kind::action, Kind::condition, Kind::wait})) {
        xcore::reject("it has no children");
    }
    if (node.children.size() > most_marked_children &&
        is_among(node.kind, {Kind::utility, Kind::random, Kind::parallel, Kind::race})) {
        xcore::fail(xcore::ErrorCode::too_large, "it has over ", most_marked_children, " children");
    }
    for (const SharedBehavior& child : node.children) {
        if (!child) {
            xcore::reject("a child has been moved from");
        }
        node.child_offsets.push_back(node.size);
        node.size += child->size;
        node.depth = std::max(node.depth, child->depth + 1);
        if (node.size > most_nodes || node.depth > most_levels) {
            xcore::fail(xcore::ErrorCode::too_large, "it has over ", most_nodes, " nodes or ",
                        most_levels, " levels");
        }
    }
}

// The hash is FNV-1a, and saves hold it. Times, counts and weights are left out, so that a game can
// tune them without restarting the brains in its players' saves.
std::uint64_t shape_of(const BehaviorNode& node) {
    std::string text = xcore::concat(kind_names.at(static_cast<std::size_t>(node.kind)), " ",
                                     node.name.size(), " ", node.name);
    for (const SharedBehavior& child : node.children) {
        text += " " + std::to_string(child->shape);
    }
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
    }
    return hash;
}

}  // namespace

SharedBehavior share(BehaviorNode node) {
    if (node.name.empty()) {
        node.name = kind_names.at(static_cast<std::size_t>(node.kind));
    }
    xcore::with_context("cannot make the behaviour '" + node.name + "'", [&] {
        if (lacks_function(node)) {
            xcore::reject("its function is empty");
        }
        check_numbers(node);
        lay_out(node);
    });
    node.shape = shape_of(node);
    return std::make_shared<const BehaviorNode>(std::move(node));
}

SharedBehavior renamed(const SharedBehavior& node, std::string name) {
    if (!node) {
        xcore::reject("cannot name a behaviour that has been moved from");
    }
    auto copy = std::make_shared<BehaviorNode>(*node);
    copy->name = std::move(name);
    copy->shape = shape_of(*copy);
    return copy;
}

}  // namespace xgame::detail
