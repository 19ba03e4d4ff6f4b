#pragma once

// The nodes of behaviour trees. In Lua a node is a table of what its constructor was given.

#include <xgame/behavior.hpp>

#include "runtime.hpp"

#include <map>

namespace xscript::detail {

/// The limits of one tree. A node that is used twice counts twice.
inline constexpr int max_tree_nodes = 1024;
inline constexpr int max_tree_depth = 64;

/// What the functions of a tree work on.
struct TreeAgent {
    /// An action may kill the object or take its tree away, and the rest of that tick's walk must
    /// then call nothing.
    [[nodiscard]] bool has_tree() const;

    xgame::Objects* objects = nullptr;
    Object object{};
};

using TreeBehavior = xgame::Behavior<TreeAgent>;
/// Semaphores by their names and places.
using Semaphores = std::map<std::pair<std::string, int>, xgame::Semaphore>;

struct BuiltTree {
    TreeBehavior root;
    std::size_t nodes = 0;
};

/// Makes a tree from the node at `index`, and adds the semaphores that are new. Throws if it is
/// malformed or too large.
[[nodiscard]] BuiltTree build_tree(lua_State* lua, int index, Semaphores& semaphores);

/// Makes the action that walks the object's `nav_agent`, and fails where there is no place.
[[nodiscard]] TreeBehavior walk_to(
    const std::function<std::optional<glm::vec3>(TreeAgent&)>& place_of, float patience);

/// Adds the table `bt`.
void add_tree_nodes(Runtime& runtime);

}  // namespace xscript::detail
