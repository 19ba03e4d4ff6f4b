#pragma once

#include <xworld/world.hpp>

namespace xscript::detail {

/// The JSON files that a mod is about to replace. The game loads those itself, and would fail on a
/// bad one, so each must still be what it was: a quest, a level or a prefab, or at least JSON.
class Overrides {
public:
    /// Call it before the mod is mounted.
    Overrides(xworld::World& world, std::span<const std::string> paths);

    /// Call it afterwards. Throws an `Error` that names the first bad file and the cause.
    void check() const;

private:
    using Check = void (*)(xworld::World& world, std::string_view path);

    xworld::World& world_;
    std::vector<std::pair<std::string, Check>> checks_;
};

}  // namespace xscript::detail
