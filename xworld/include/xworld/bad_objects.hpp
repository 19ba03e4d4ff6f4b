#pragma once

namespace xworld {

class World;

/// Makes `World::tick` warn of an object that it cannot simulate, once, and leave it out. By
/// default it throws, since in C++ that is a programmer's mistake. A world with scripts does this
/// by itself, because no value that a script writes may end the game.
void forgive_bad_objects(World& world);

}  // namespace xworld
