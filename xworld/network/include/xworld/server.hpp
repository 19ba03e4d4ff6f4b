#pragma once

#include <xworld/multiplayer.hpp>

#include <xnet/host.hpp>

namespace xworld {

struct ServerOptions {
    /// Makes the object that a player steers, which is then given an `Owner`. It is called for each
    /// player who has none, when they join and after a save has been loaded. It may return null.
    std::function<Object(const Player& player)> spawn{};
    /// Whether the objects of a player who has left stay, for the next who gets that number.
    bool keeps_leavers = false;
    bool is_dedicated = false;  ///< Nobody plays at the server, so there is no player 0.
    std::string name = "Host";  ///< That of player 0.

    float snapshot_rate = 20.0F;  ///< Snapshots a second, rounded to a whole number of ticks each.
    double bytes_per_second = 64'000.0;  ///< The budget for each client's snapshots.
    /// A client gets only the objects within this many metres of its player, and keeps them to a
    /// tenth further. Terrains, environments and objects with no `Transform` have no such limit.
    float relevance_radius = FLT_MAX;
    /// With this, a client gets an object that is near only if it also returns true. It is called
    /// for each such object and each client in every snapshot, and must not change the world.
    std::function<bool(PlayerId player, Object object)> is_relevant{};
    float max_rewind = 0.5F;  ///< `Server::raycast` goes back at most this many seconds.
};

/// The figures of one client.
struct ClientStats {
    xnet::Stats link{};
    bool has_world = false;           ///< All that was there when it joined has reached it.
    std::uint64_t objects_sent = 0;   ///< Counts the spawns, changes and removals since the start.
    std::size_t objects_waiting = 0;  ///< So many did not fit into the last snapshot.
    std::uint64_t inputs_missed = 0;  ///< Counts the ticks for which its input came too late.
};

/// Runs a world for the clients that join, and keeps their copies up to date. It links no graphics
/// and no sound. Nothing that a client sends makes it throw: the client is dropped with a reason.
class Server final : public Multiplayer {
public:
    /// Player 0 joins in the first tick. Throws if an option or the controls are not valid.
    Server(World& world, xnet::Host host, Controls controls = {}, ServerOptions options = {});
    /// Sends the messages that still wait, and closes the host.
    ~Server() override;

    /// Sends a declared message to all players, including player 0. Their listeners get it, and so
    /// does `object`, or else it is broadcast. A client gets it when it shows this moment, and only
    /// if it has the object. Throws as `send_to_server` does.
    void send_to_all(xcore::ConstAnyRef message, Object object = {});
    /// Does the same for one player. It does nothing if there is no such player.
    void send_to(PlayerId player, xcore::ConstAnyRef message, Object object = {});

    /// Casts a ray among the colliders as the player saw them when they gave this tick's input. The
    /// player's own collider is left out. The hit's position is where the object was then.
    [[nodiscard]] std::optional<ObjectHit> raycast(PlayerId player, const xcore::Ray& ray,
                                                   float max_distance = FLT_MAX,
                                                   const xgame::CollisionFilter& filter = {});

    /// Drops a guest after the messages that wait for them, and tells them `why`.
    void kick(PlayerId player, std::string_view why = {});
    /// Returns zeros unless the player is a guest.
    [[nodiscard]] ClientStats stats(PlayerId player) const;
    /// Gives the host, for its address and for `announce`. Only the server may poll it.
    [[nodiscard]] xnet::Host& host();

private:
    class Sender;

    void after_restore() override;

    std::unique_ptr<Sender> sender_;
};

}  // namespace xworld
