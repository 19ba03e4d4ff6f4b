#pragma once

#include <xworld/multiplayer.hpp>

#include <xnet/guest.hpp>

namespace xworld {

struct ClientOptions {
    std::string name = "Guest";  ///< What the other players see.
    /// Without this the player's own object is interpolated as the others are, which suits one that
    /// physics moves.
    bool predicts = true;
    float smoothing = 0.1F;     ///< A correction loses two thirds of its size in this many seconds.
    float max_smoothed = 4.0F;  ///< One of more metres than this is made at once.
};

enum class ClientStatus {
    joining,  ///< It waits for the server's answer.
    loading,  ///< It has been let in, and the world is on its way.
    playing,  ///< The world is there.
    left,     ///< It was refused, or the connection has ended. The world stays as it last was.
};

/// The figures of a client's own connection.
struct ReplicaStats {
    xnet::Stats link{};
    float delay = 0.0F;  ///< Others are shown this many seconds behind the arriving snapshots.
    /// Counts the times that the player's object was not where it had been predicted to be.
    std::uint64_t corrections = 0;
    float last_correction = 0.0F;  ///< The metres by which that was so.
};

/// Makes a world the replica of a server's, for as long as the client lives. The server's objects
/// have the same ids here. Objects that the game spawns meanwhile are local, and are left alone.
/// Nothing that a server sends makes it throw: it leaves with a reason.
class Client final : public Multiplayer {
public:
    /// Kills all objects in the world, as loading a save does, and joins in the next ticks. Throws
    /// during a tick, and if an option or the controls are not valid.
    Client(World& world, xnet::Guest guest, Controls controls = {}, ClientOptions options = {});
    /// Kills the local objects, whose ids no server could send. The world runs its rules again.
    ~Client() override;

    [[nodiscard]] ClientStatus status() const;
    /// Returns why it has left, in words that are fit to show to a player.
    [[nodiscard]] const std::string& reason() const;
    [[nodiscard]] ReplicaStats stats() const;
    /// Gives the connection, for `close`. Only the client may poll it.
    [[nodiscard]] xnet::Guest& guest();
};

}  // namespace xworld
