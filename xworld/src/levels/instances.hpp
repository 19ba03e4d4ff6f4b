#pragma once

// Between a blueprint's nodes and a world's objects.

#include "levels/blueprint.hpp"

#include <xworld/world.hpp>

namespace xworld::detail {

/// Finds which objects were made from which nodes, by their `Part`s as they were when it was made.
class PartIndex {
public:
    /// `candidates` are oldest first. Of two that claim the same part, the older has it.
    PartIndex(const xgame::Objects& objects, std::span<const Object> candidates);

    /// Returns an object for each node, which is null if it has gone.
    [[nodiscard]] std::vector<Object> match(const Blueprint& blueprint, Object root) const;

private:
    std::map<std::pair<Object, std::string>, Object> parts_;
};

/// Returns those of `candidates` that have an `Instance`, each after the one whose part it is.
[[nodiscard]] std::vector<Object> outer_instances_first(const xgame::Objects& objects,
                                                        std::span<const Object> candidates);

/// Returns a new object for each node.
[[nodiscard]] std::vector<Object> instantiate(World& world, const Blueprint& blueprint);

/// Changes an instance by what differs between two blueprints, except where it differs from the
/// first itself. Returns an object for each node of the second, and appends new ones to `added`.
std::vector<Object> update_instance(World& world, Object root, const Blueprint& before,
                                    const Blueprint& after, const PartIndex& parts,
                                    std::vector<Object>& added);

[[nodiscard]] bool is_at_or_below(const xgame::Objects& objects, Object object, Object ancestor);

}  // namespace xworld::detail
