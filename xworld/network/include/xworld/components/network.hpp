#pragma once

// The components and messages of a game that is played over a network.

#include <xgame/object.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace xgame {
class Objects;
}

namespace xworld {

/// Numbers a player. Whoever plays at the server is 0, and a guest gets the lowest free number from
/// 1 on, so it can index a list of colours or starting places.
using PlayerId = std::uint32_t;

/// Gives the object to a player, who may then send it messages. Saves keep it, and a player who
/// joins takes over the objects that already have their number.
struct Owner {
    PlayerId player = 0;
    /// Whether the player's input is applied to it. Of several such objects, the oldest counts.
    bool steered = true;
};

/// Says which clients get an object. Those that do also get its parents.
enum class Audience {
    nearby,    ///< Its owner does, and the players within `Relevance::radius`.
    everyone,  ///< All do, wherever they are.
    owner,     ///< Only its owner does. The others do not get what is below it either.
    nobody,    ///< It stays on the server, with all below it.
};

/// Says who gets an object, and how soon. One without this component has these defaults.
struct Relevance {
    Audience audience = Audience::nearby;
    std::optional<float> radius{};  ///< Replaces `ServerOptions::relevance_radius`.
    /// When bandwidth is short, an object with twice the priority is sent twice as often.
    float priority = 1.0F;
};

/// The message that is broadcast, on the server and on the clients, when a player has joined.
struct PlayerJoined {
    PlayerId player = 0;
    std::string name{};
};

/// The message that is broadcast when a player has left. On the server their objects are still
/// there.
struct PlayerLeft {
    PlayerId player = 0;
    std::string name{};
    std::string reason{};  ///< Why, in words. Only the server knows it.
};

/// The message that an object gets on a client when it has come from the server. `Spawned` is part
/// of the rules, so a client does not get that.
struct Arrived {
    bool is_new = true;  ///< It has just been made, and has not merely come into the client's view.
};

/// Makes these types known by name. A `Server` or a `Client` does so itself, so only a game that
/// loads a level or a save with them before it has one, or plays it alone, has to call this.
void add_network_types(xgame::Objects& objects);

void describe(xcore::FieldTable<Owner>& table);
void describe(xcore::FieldTable<Audience>& table);
void describe(xcore::FieldTable<Relevance>& table);
void describe(xcore::FieldTable<PlayerJoined>& table);
void describe(xcore::FieldTable<PlayerLeft>& table);
void describe(xcore::FieldTable<Arrived>& table);

}  // namespace xworld
