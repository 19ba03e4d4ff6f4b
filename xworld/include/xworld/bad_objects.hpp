#pragma once

#include <exception>
#include <functional>
#include <memory>

namespace xworld {

class World;

/// Makes `World::tick` warn of an object that it cannot simulate, once, and leave it out. By
/// default it throws, since in C++ that is a programmer's mistake. A world with scripts does this
/// by itself, because no value that a script writes may end the game.
///
/// While the result lives, `forgives` is shown what a system throws. If it returns true, the tick
/// goes on with the next system.
[[nodiscard]] std::shared_ptr<const void> forgive_bad_objects(
    World& world, std::function<bool(const std::exception& error)> forgives);

}  // namespace xworld
