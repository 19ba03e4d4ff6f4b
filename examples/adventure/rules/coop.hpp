#pragma once

// Sharing a world. The engine keeps the guests' copies up to date, from the field tables.

#include <xworld/network.hpp>

#include "adventure/rules/world.hpp"

namespace adventure {

/// Returns the options of the game's hosts, guests and finders.
[[nodiscard]] xnet::Options link_options(const std::string& password = {},
                                         const xnet::Conditions& conditions = {});

/// Lets guests into a game, which waits until it has that many players. With an empty name, a
/// player is called as their hero is.
xworld::Server& host(World& world, xnet::Host link, const std::string& name = {}, int players = 1);
/// Makes the world the replica of a host's.
xworld::Client& join(World& world, xnet::Guest link, const std::string& name = {});

/// Takes a host's party to a new game without dropping anybody. `fresh` is an empty world on the
/// new island.
void start_again(World& world, World& fresh);

/// Returns whether the world has all that a player needs to see it.
[[nodiscard]] bool has_arrived(World& world);
/// Returns why a guest was refused or has been cut off, or nothing.
[[nodiscard]] std::optional<std::string> why_cut_off(const World& world);

}  // namespace adventure
